// Opening a pack: its header, its checksum and its list of sections.
#include "core/definition.h"
#include "core/hash.h"
#include "runtime/pack/section.h"

#include <string.h>

#define LEAST_ALIGNMENT 8
// Times are shared between curves, so an honest section is read up to three times over.
#define ALLOWANCE_FACTOR 4

static const struct {
    const char *name;
    void (*read)(lb_section *section);
} kinds[LB_SECTION_KIND_COUNT] = {
    [LB_SECTION_SKELETON] = {"skeleton", lb_read_skeleton_section},
    [LB_SECTION_SKIN] = {"skin", lb_read_skin_section},
    [LB_SECTION_IMAGE] = {"image", lb_read_image_section},
    [LB_SECTION_MATERIAL] = {"material", lb_read_material_section},
    [LB_SECTION_MESH] = {"mesh", lb_read_mesh_section},
    [LB_SECTION_CLIP] = {"clip", lb_read_clip_section},
    [LB_SECTION_MIRROR] = {"mirror", lb_read_mirror_section},
    [LB_SECTION_MASK] = {"mask", lb_read_mask_section},
    [LB_SECTION_ACTION] = {"action", lb_read_action_section},
    [LB_SECTION_BLEND] = {"blend", lb_read_blend_section},
    [LB_SECTION_GRAPH] = {"graph", lb_read_graph_section},
    [LB_SECTION_OVERRIDES] = {"overrides", lb_read_overrides_section},
    [LB_SECTION_MOTION] = {"motion", lb_read_motion_section},
    [LB_SECTION_PROPERTY_CLIP] = {"property_clip", lb_read_property_clip_section},
    [LB_SECTION_SCENE_CLIP] = {"scene_clip", lb_read_scene_clip_section},
    [LB_SECTION_CUTSCENE] = {"cutscene", lb_read_cutscene_section},
    [LB_SECTION_RIG] = {"rig", lb_read_rig_section},
    [LB_SECTION_RETARGET] = {"retarget", lb_read_described_section},
    [LB_SECTION_MANIFEST] = {"manifest", lb_read_described_section},
    [LB_SECTION_REGISTRY] = {"registry", lb_read_described_section},
};

const char *lb_section_name(lb_section_kind kind) {
    return kinds[kind].name;
}

uint64_t lb_pack_checksum(const void *bytes, size_t size) {
    uint64_t seed = lb_hash(bytes, offsetof(lb_stored_header, checksum), 0);
    return lb_hash((const uint8_t *)bytes + sizeof(lb_stored_header), size - sizeof(lb_stored_header), seed);
}

static bool check_header(const void *bytes, size_t size, bool verify_checksum, lb_error *error) {
    const uint16_t byte_order = 1;
    if (*(const uint8_t *)&byte_order != 1) {
        return lb_fail(error, LB_ERROR_UNSUPPORTED, "packs need a little-endian processor");
    }
    const lb_stored_header *header = bytes;
    if (!bytes || size < sizeof *header || memcmp(bytes, LB_PACK_MAGIC, sizeof header->magic) != 0) {
        return lb_fail(error, LB_ERROR_INVALID, "not a pack: it does not begin with a pack's header");
    }
    if ((uintptr_t)bytes % LEAST_ALIGNMENT != 0) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "the bytes must lie at a multiple of %d", LEAST_ALIGNMENT);
    }
    if (header->version != LB_PACK_VERSION) {
        return lb_fail(error, LB_ERROR_UNSUPPORTED, "header: the pack has version %u, and Limber %s reads version %d",
                       header->version, lb_version(), LB_PACK_VERSION);
    }
    if (header->size != size) {
        return lb_fail(error, LB_ERROR_INVALID, "header: the pack should have %llu bytes, but has %zu",
                       (unsigned long long)header->size, size);
    }
    if (verify_checksum && header->checksum != lb_pack_checksum(bytes, size)) {
        return lb_fail(error, LB_ERROR_INVALID, "header: the checksum does not match, so the pack is damaged");
    }
    return header->section_count <= (size - sizeof *header) / sizeof(lb_stored_section) ||
           lb_fail(error, LB_ERROR_INVALID, "header: the list of sections runs past the end");
}

static bool count_sections(const lb_stored_header *header, size_t counts[LB_SECTION_KIND_COUNT], lb_error *error) {
    const lb_stored_section *sections = (const lb_stored_section *)(header + 1);
    uint64_t end = 0;
    for (uint32_t i = 0; i < header->section_count; i++) {
        const lb_stored_section *section = &sections[i];
        if (!lb_section_lies_after(header, section, end)) {
            return lb_fail(error, LB_ERROR_INVALID, "section %u: it lies outside the pack, or over another", i);
        }
        end = section->offset + section->size;
        if (section->kind >= LB_SECTION_KIND_COUNT) {
            continue;
        }
        if (section->version != LB_SECTION_VERSION) {
            return lb_fail(error, LB_ERROR_UNSUPPORTED, "section %u: the %s has version %u, and Limber %s reads %d", i,
                           kinds[section->kind].name, section->version, lb_version(), LB_SECTION_VERSION);
        }
        counts[section->kind]++;
    }
    return counts[LB_SECTION_SKELETON] <= 1 || lb_fail(error, LB_ERROR_INVALID, "header: there are several skeletons");
}

static bool read_sections(lb_pack *pack, const lb_stored_header *header, lb_error *error) {
    const lb_stored_section *sections = (const lb_stored_section *)(header + 1);
    for (uint32_t kind = 0; kind < LB_SECTION_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < header->section_count; i++) {
            if (sections[i].kind != kind || !kinds[kind].read) {
                continue;
            }
            lb_section section = {.bytes = (const uint8_t *)header + sections[i].offset,
                                  .size = (size_t)sections[i].size,
                                  .allowance = ALLOWANCE_FACTOR * sections[i].size,
                                  .pack = pack,
                                  .error = error};
            if (kind == LB_SECTION_CLIP) {
                pack->clip_sections[pack->clip_count] =
                    (lb_packed_asset){LB_SECTION_CLIP, .head = section.bytes, section.size};
            } else if (kind >= LB_SECTION_MASK) {
                lb_index_asset(&section, kind);
            }
            kinds[kind].read(&section);
            if (section.failed) {
                return lb_fail_in(error, "section %u (%s)", i, kinds[kind].name);
            }
        }
    }
    return true;
}

static bool fill_pack(lb_pack *pack, const void *bytes, size_t size, const lb_pack_def *def, lb_error *error) {
    pack->kernels = lb_select_kernels(def->simd);
    if (!pack->kernels) {
        return lb_fail(error, LB_ERROR_UNSUPPORTED, "%s is not available here", lb_simd_name(def->simd));
    }
    size_t counts[LB_SECTION_KIND_COUNT] = {0};
    if (!check_header(bytes, size, def->verify_checksum, error) || !count_sections(bytes, counts, error)) {
        return false;
    }
    pack->clips = LB_NEW(pack->arena, lb_clip, counts[LB_SECTION_CLIP], error);
    pack->skins = LB_NEW(pack->arena, lb_skin_entry, counts[LB_SECTION_SKIN], error);
    pack->materials = LB_NEW(pack->arena, lb_material, counts[LB_SECTION_MATERIAL], error);
    pack->images = LB_NEW(pack->arena, lb_image, counts[LB_SECTION_IMAGE], error);
    size_t asset_count = 0;
    for (size_t kind = LB_SECTION_MASK; kind < LB_SECTION_KIND_COUNT; kind++) {
        asset_count += counts[kind];
    }
    pack->assets = LB_NEW(pack->arena, lb_packed_asset, asset_count, error);
    pack->clip_sections = LB_NEW(pack->arena, lb_packed_asset, counts[LB_SECTION_CLIP], error);
    pack->property_clips = LB_NEW(pack->arena, const lb_property_clip *, counts[LB_SECTION_PROPERTY_CLIP], error);
    return pack->property_clips && pack->assets && pack->clip_sections && pack->clips && pack->skins &&
           pack->materials && pack->images && read_sections(pack, bytes, error);
}

void lb_init_pack_def(lb_pack_def *def, uint32_t size) {
    const lb_pack_def defaults = {.verify_checksum = true};
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

lb_result lb_open_pack(const void *bytes, size_t size, const lb_pack_def *def, lb_pack **pack, lb_error *error) {
    *pack = NULL;
    lb_error failure;
    lb_pack_def options = lb_default_pack_def();
    if (!lb_definition_read(&options, sizeof options, def, &failure)) {
        return lb_report(false, &failure, error);
    }
    lb_arena *arena = lb_arena_create(&options.allocator, &failure);
    lb_pack *opened = arena ? LB_NEW(arena, lb_pack, 1, &failure) : NULL;
    if (opened) {
        opened->arena = arena;
    }
    if (opened && fill_pack(opened, bytes, size, &options, &failure)) {
        *pack = opened;
        return LB_OK;
    }
    lb_arena_release(arena);
    if (options.name) {
        lb_error_prefix(&failure, "%s", options.name);
    }
    return lb_report(false, &failure, error);
}

void lb_close_pack(lb_pack *pack) {
    if (pack) {
        lb_arena_release(pack->arena);
    }
}
