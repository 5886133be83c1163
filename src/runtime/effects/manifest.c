#include "runtime/effects/manifest.h"

#include "core/definition.h"
#include "core/hash.h"
#include "core/matrix.h"
#include "core/name_map.h"
#include "core/names.h"
#include "core/scalar.h"
#include "runtime/pose/skeleton.h"

#include <stdlib.h>

static const lb_field fields[] = {
    {LB_FIELD(lb_manifest_file, name, STRING), .help = "What the game knows it by. Without it, the NAME of its file."},
    {LB_FIELD(lb_manifest_file, seed, INT), .help = "For all variance."},
    {LB_LIST(lb_manifest_file, effects, effect_count, STRUCT), .table = &lb_effect_table, .help = "In any order."},
};
const lb_table lb_manifest_table = LB_TABLE("manifest", lb_manifest_file, fields, "The effects that go with a clip.");

static bool check_name(const lb_effect_def *def, int32_t index, lb_name_map *names, lb_error *error) {
    int32_t *first = lb_name_map_slot(names, def->name, error);
    if (first && (*first != LB_NONE || !def->name[0])) {
        return lb_fail(error, LB_ERROR_INVALID, "/name: %s", def->name[0] ? "another effect has it" : "it is empty");
    }
    if (first) {
        *first = index;
    }
    return first != NULL;
}

static bool fail_in_effect(const lb_manifest_file *file, int32_t index, lb_error *error) {
    const char *name = file->effects[index].name;
    const lb_error cause = *error;
    lb_error_set(error, cause.code, "%s (in the effect \"%.200s\")", cause.message, name ? name : "");
    return lb_fail_under(error, "/effects/%d", index);
}

bool lb_check_manifest(const lb_manifest_file *file, lb_arena *scratch, lb_error *error) {
    if (file->effect_count > LB_MOST_EFFECTS) {
        return lb_fail(error, LB_ERROR_LIMIT, "/effects: a manifest has at most %d", LB_MOST_EFFECTS);
    }
    lb_name_map names = {.arena = scratch};
    for (int32_t i = 0; i < file->effect_count; i++) {
        if (!lb_check_effect(&file->effects[i], error) || !check_name(&file->effects[i], i, &names, error)) {
            return fail_in_effect(file, i, error);
        }
    }
    return true;
}

static bool refuse_socket(const lb_skeleton *skeleton, const char *name, lb_error *error) {
    lb_suggestion suggestion = {.typed = name};
    for (lb_joint_id joint = 0; joint < lb_skeleton_joint_count(skeleton); joint++) {
        lb_suggestion_offer(&suggestion, lb_skeleton_joint(skeleton, joint).name);
    }
    const char *best = suggestion.best;
    return lb_fail(error, LB_ERROR_INVALID, "there is no bone or socket \"%.200s\"%s%.200s%s", name,
                   best ? "; did you mean \"" : "", best ? best : "", best ? "\"?" : "");
}

// Many rigs are in centimetres under a scaled root, and an effect is not to shrink with them.
static void undo_rest_scale(const lb_skeleton *skeleton, lb_effect_anchor *anchor) {
    const lb_matrix joint = lb_rest_matrix(skeleton, anchor->joint), rest = lb_matrix_multiply(&joint, &anchor->offset);
    for (int axis = 0; axis < 3; axis++) {
        float length = lb_vec3_length(lb_matrix_column(&rest, axis));
        for (int row = 0; row < 3 && length > 1e-9f; row++) {
            anchor->offset.rows[row][axis] /= length;
        }
    }
}

// With no skeleton any name will do, so that a manifest can be checked alone.
static bool find_anchor(const lb_skeleton *skeleton, const char *name, lb_effect_anchor *anchor, lb_error *error) {
    *anchor = (lb_effect_anchor){LB_NONE, LB_MATRIX_IDENTITY};
    if (!name[0] || !skeleton || lb_skeleton_joint_count(skeleton) == 0) {
        return true;
    }
    const lb_socket *socket = lb_skeleton_find_socket(skeleton, name);
    anchor->joint = socket ? socket->joint : lb_skeleton_find_joint(skeleton, name);
    anchor->offset = socket ? socket->offset : anchor->offset;
    if (anchor->joint == LB_NONE) {
        return refuse_socket(skeleton, name, error);
    }
    undo_rest_scale(skeleton, anchor);
    return true;
}

const char *lb_effect_asset(const lb_effect_def *def, lb_effect_kind kind) {
    const char *const assets[] = {def->sound, def->source, def->system, def->graph, def->model, def->tag};
    return assets[kind];
}

static bool link_lists(lb_linked_effect *effect, const lb_skeleton *skeleton, lb_arena *arena, lb_error *error) {
    const lb_effect_def *def = &effect->def;
    lb_id *keys = LB_NEW(arena, lb_id, (size_t)def->value_count + (size_t)def->change_count, error);
    if (!keys) {
        return false;
    }
    effect->value_keys = keys;
    for (int32_t i = 0; i < def->value_count; i++) {
        *keys++ = lb_id_of(def->values[i].name);
    }
    effect->change_keys = keys;
    for (int32_t i = 0; i < def->change_count; i++) {
        const lb_effect_change *change = &def->changes[i];
        lb_effect_anchor anchor;
        if (!find_anchor(skeleton, change->bone, &anchor, error)) {
            return lb_fail_in(error, "/changes/%d/bone", i);
        }
        const lb_id parts[] = {lb_id_of(change->component), lb_id_of(change->value.name), lb_id_of(change->bone),
                               change->target, change->calls};
        *keys++ = (lb_id)lb_hash(parts, sizeof parts, 0);
    }
    return true;
}

bool lb_link_effect(lb_linked_effect *effect, const lb_effect_def *def, const lb_skeleton *skeleton, lb_arena *arena,
                    lb_error *error) {
    *effect = (lb_linked_effect){.def = *def, .id = lb_id_of(def->name), .group = lb_id_of(def->group)};
    effect->def.size = sizeof *def;
    effect->def.rotation = lb_quat_normalize(def->rotation);
    double *distances = LB_NEW(arena, double, (size_t)def->path.count + 1, error);
    if (!distances || !lb_table_own(&lb_effect_table, &effect->def, arena, error)) {
        return false;
    }
    if (def->kind == LB_EFFECT_SCRIPT && !def->tag[0]) {
        effect->def.tag = effect->def.name;
    }
    effect->asset = lb_id_of(lb_effect_asset(&effect->def, def->kind));
    effect->distances = distances;
    lb_measure_spline(&effect->def.path, distances);
    return (find_anchor(skeleton, def->socket, &effect->anchor, error) || lb_fail_in(error, "/socket")) &&
           link_lists(effect, skeleton, arena, error);
}

// Until it is worked out, the reach holds the place in the file.
static int compare_starts(const void *a, const void *b) {
    const lb_linked_effect *first = a, *second = b;
    return first->def.start != second->def.start ? (first->def.start > second->def.start ? 1 : -1)
                                                 : (first->reach > second->reach) - (first->reach < second->reach);
}

lb_manifest *lb_make_manifest(const lb_manifest_file *file, const lb_skeleton *skeleton, lb_arena *arena,
                              lb_error *error) {
    lb_manifest *manifest = lb_check_manifest(file, arena, error) ? LB_NEW(arena, lb_manifest, 1, error) : NULL;
    lb_linked_effect *effects = manifest ? LB_NEW(arena, lb_linked_effect, (size_t)file->effect_count, error) : NULL;
    if (!effects) {
        return NULL;
    }
    for (int32_t i = 0; i < file->effect_count; i++) {
        if (!lb_link_effect(&effects[i], &file->effects[i], skeleton, arena, error)) {
            (void)fail_in_effect(file, i, error);
            return NULL;
        }
        effects[i].reach = i;
    }
    qsort(effects, (size_t)file->effect_count, sizeof *effects, compare_starts);
    double reach = 0;
    for (lb_linked_effect *effect = effects; effect < effects + file->effect_count; effect++) {
        reach =
            lb_is_endless(&effect->def) ? INFINITY : lb_max(reach, (double)effect->def.start + effect->def.duration);
        effect->reach = reach;
    }
    *manifest = (lb_manifest){.skeleton = skeleton,
                              .effects = effects,
                              .count = file->effect_count,
                              .seed = file->seed,
                              .signature = lb_table_hash(&lb_manifest_table, file, 0)};
    return manifest;
}

void lb_effects_between(const lb_manifest *manifest, double earliest, double latest, int32_t range[2]) {
    for (int end = 0; end < 2; end++) {
        int32_t low = end ? range[0] : 0, high = manifest->count;
        while (low < high) {
            int32_t middle = (low + high) / 2;
            const lb_linked_effect *effect = &manifest->effects[middle];
            bool is_before = end ? effect->def.start <= latest : effect->reach < earliest;
            low = is_before ? middle + 1 : low;
            high = is_before ? high : middle;
        }
        range[end] = low;
    }
}

void lb_init_manifest_def(lb_manifest_def *def, uint32_t size) {
    const lb_manifest_def defaults = {0};
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

static lb_manifest *make_defined(const lb_manifest_def *def, lb_arena *arena, lb_error *error) {
    if (!def->skeleton || def->effect_count > LB_MOST_EFFECTS || (def->effect_count > 0 && !def->effects)) {
        lb_error_set(error, LB_ERROR_ARGUMENT, "a manifest takes a skeleton, and up to %d effects", LB_MOST_EFFECTS);
        return NULL;
    }
    const lb_manifest_file file = {"", LB_NEW(arena, lb_effect_def, def->effect_count, error),
                                   (int32_t)def->effect_count, def->seed};
    const lb_effect_def defaults = lb_default_effect_def();
    for (int32_t i = 0; file.effects && i < file.effect_count; i++) {
        file.effects[i] = defaults;
        if (!lb_definition_read(&file.effects[i], sizeof defaults, def->effects[i], error)) {
            lb_error_prefix(error, "/effects/%d", i);
            return NULL;
        }
    }
    return file.effects ? lb_make_manifest(&file, def->skeleton, arena, error) : NULL;
}

lb_result lb_create_manifest(const lb_manifest_def *def, lb_manifest **manifest, lb_error *error) {
    lb_error failure;
    lb_manifest_def options = lb_default_manifest_def();
    lb_arena *arena = lb_definition_read(&options, sizeof options, def, &failure)
                          ? lb_arena_create(&options.allocator, &failure)
                          : NULL;
    *manifest = arena ? make_defined(&options, arena, &failure) : NULL;
    if (*manifest) {
        (*manifest)->arena = arena;
    } else {
        lb_arena_release(arena);
    }
    return lb_report(*manifest != NULL, &failure, error);
}

void lb_destroy_manifest(lb_manifest *manifest) {
    lb_arena_release(manifest ? manifest->arena : NULL);
}

int32_t lb_manifest_effect_count(const lb_manifest *manifest) {
    return manifest->count;
}

const lb_effect_def *lb_manifest_effect(const lb_manifest *manifest, int32_t index) {
    return index >= 0 && index < manifest->count ? &manifest->effects[index].def : NULL;
}
