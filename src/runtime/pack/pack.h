// The inside of an open pack.
#ifndef LB_RUNTIME_PACK_PACK_H
#define LB_RUNTIME_PACK_PACK_H

#include "limber/pack.h"
#include "limber/pose.h"
#include "limber/properties.h"
#include "runtime/pack/asset_format.h"
#include "runtime/pose/clip.h"
#include "runtime/pose/mesh.h"
#include "runtime/pose/skeleton.h"

/// A section that has a name, and was checked when its pack was opened.
typedef struct lb_packed_asset {
    lb_section_kind kind;
    lb_id id;
    const char *name;
    /// The section's bytes, which begin with its kind's stored struct.
    const void *head;
    size_t size;
} lb_packed_asset;

struct lb_pack {
    /// Owns the pack and its index.
    lb_arena *arena;
    const lb_kernels *kernels;
    lb_skeleton *skeleton;
    lb_clip *clips;
    lb_skin_entry *skins;
    lb_mesh_entry *meshes;
    lb_material *materials;
    lb_image *images;
    int32_t clip_count, skin_count, mesh_count, material_count, image_count;
    /// See LB_PACK_MAX_PLACED.
    int64_t placed_count;
    /// In order of kind.
    lb_packed_asset *assets;
    int32_t asset_count;
    /// The bytes of each clip, with no name or id. NULL in a view of a document.
    lb_packed_asset *clip_sections;
    const lb_property_clip **property_clips;
    int32_t property_clip_count;
};

/// Such as "clip" or "graph".
const char *lb_section_name(lb_section_kind kind);

/// The first with this id, or NULL. It looks at each.
const lb_packed_asset *lb_pack_find_asset(const lb_pack *pack, lb_section_kind kind, lb_id id);

/// Sets a mask's weights from a mask's section.
void lb_read_stored_mask(const lb_packed_asset *asset, lb_mask *mask);

/// These read a span that opening checked.
static inline const void *lb_asset_array(const lb_packed_asset *asset, lb_span span) {
    return (const char *)asset->head + span.offset;
}

static inline const char *lb_asset_text(const lb_packed_asset *asset, lb_span span) {
    return lb_asset_array(asset, span);
}

#endif
