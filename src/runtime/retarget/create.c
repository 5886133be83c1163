// Making a retargeter of a map and two skeletons.
#include "core/definition.h"
#include "runtime/pack/stored_fields.h"
#include "runtime/retarget/retargeter.h"

#include <stdio.h>
#include <string.h>

#define MOST_LISTED 8

/// The joints that one side of a map names, and its skeleton lacks.
typedef struct absences {
    const lb_retarget_figure *figure;
    int32_t count;
    char text[MOST_LISTED * 48];
} absences;

static void expect_joint(absences *list, const char *label) {
    if (lb_figure_joint(list->figure, label) == LB_NONE && list->count++ < MOST_LISTED) {
        size_t used = strlen(list->text);
        (void)snprintf(list->text + used, sizeof list->text - used, "%s\"%.40s\"", used ? ", " : "", label);
    }
}

static bool find_joints(const lb_retarget_figure *figure, const lb_retarget_map *map, bool is_target, lb_error *error) {
    const lb_retarget_side *side = is_target ? &map->target : &map->source;
    absences list = {.figure = figure};
    expect_joint(&list, side->hips);
    if (side->root[0]) {
        expect_joint(&list, side->root);
    }
    for (int32_t c = 0; c < map->chain_count; c++) {
        const lb_retarget_chain *chain = &map->chains[c];
        for (int32_t i = 0; i < (is_target ? chain->target_count : chain->source_count); i++) {
            expect_joint(&list, is_target ? chain->target[i] : chain->source[i]);
        }
    }
    for (int32_t i = 0; is_target && i < map->twist_count; i++) {
        expect_joint(&list, map->twists[i].joint);
    }
    for (int32_t i = 0; i < side->pose_count; i++) {
        if (!side->pose[i].has_rotation) {
            expect_joint(&list, side->pose[i].joint);
        }
    }
    return list.count == 0 ||
           lb_fail(error, LB_ERROR_INVALID, "the %s skeleton lacks %d of the map's joints: %s%s",
                   is_target ? "target" : "source", list.count, list.text, list.count > MOST_LISTED ? " and more" : "");
}

static bool link_figure(lb_retargeter *self, const lb_retarget_map *map, bool is_target, const lb_skeleton *skeleton,
                        lb_error *error) {
    lb_retarget_figure *figure = is_target ? &self->target : &self->source;
    figure->pose = lb_new_rest_pose(skeleton, self->arena, error);
    return figure->pose && lb_label_joints(skeleton, self->arena, &figure->labels, error) &&
           find_joints(figure, map, is_target, error) &&
           (lb_pose_figure(figure, is_target ? &map->target : &map->source, self->arena, error) ||
            lb_fail_in(error, is_target ? "/target" : "/source"));
}

lb_retargeter *lb_link_retargeter(const lb_retarget_map *map, const lb_skeleton *source, const lb_skeleton *target,
                                  const lb_allocator *allocator, lb_error *error) {
    lb_arena *arena = lb_arena_create(allocator, error);
    lb_retargeter *self = arena ? LB_NEW(arena, lb_retargeter, 1, error) : NULL;
    if (self) {
        *self = (lb_retargeter){.arena = arena, .foot_lock = map->foot_lock};
    }
    if (self && lb_check_retarget_map(map, arena, error) && link_figure(self, map, false, source, error) &&
        link_figure(self, map, true, target, error) && lb_link_bones(self, map, error) &&
        lb_link_sources(self, error) && lb_link_proportions(self, map, error) && lb_link_curves(self, map, error)) {
        return self;
    }
    lb_arena_release(arena);
    return NULL;
}

void lb_init_retargeter_def(lb_retargeter_def *def, uint32_t size) {
    const lb_retargeter_def defaults = {0};
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

static const lb_packed_asset *find_map(const lb_retargeter_def *def, lb_error *error) {
    if (!def->pack || !def->source || !def->target) {
        lb_error_set(error, LB_ERROR_ARGUMENT, "a retargeter needs a pack with a map, and two skeletons");
        return NULL;
    }
    for (const lb_packed_asset *asset = def->pack->assets; asset && asset < def->pack->assets + def->pack->asset_count;
         asset++) {
        if (asset->kind == LB_SECTION_RETARGET && (!def->map || asset->id == def->map)) {
            return asset;
        }
    }
    lb_error_set(error, LB_ERROR_ARGUMENT, "the pack has no retarget map%s", def->map ? " of that name" : "");
    return NULL;
}

lb_result lb_create_retargeter(const lb_retargeter_def *def, lb_retargeter **retargeter, lb_error *error) {
    *retargeter = NULL;
    lb_error failure;
    lb_retargeter_def options = lb_default_retargeter_def();
    const lb_packed_asset *asset =
        lb_definition_read(&options, sizeof options, def, &failure) ? find_map(&options, &failure) : NULL;
    lb_arena *scratch = asset ? lb_arena_create(&options.allocator, &failure) : NULL;
    lb_retarget_map map = {0};
    if (scratch &&
        lb_load_stored_fields(asset, ((const lb_stored_described *)asset->head)->fields, &lb_retarget_map_table, &map,
                              scratch, &failure) &&
        lb_table_validate(&lb_retarget_map_table, &map, &failure)) {
        *retargeter = lb_link_retargeter(&map, options.source, options.target, &options.allocator, &failure);
    }
    lb_arena_release(scratch);
    if (asset && !*retargeter) {
        lb_error_prefix(&failure, "retarget map \"%.200s\"", asset->name);
    }
    return lb_report(*retargeter != NULL, &failure, error);
}

void lb_destroy_retargeter(lb_retargeter *retargeter) {
    if (retargeter) {
        lb_arena_release(retargeter->arena);
    }
}

float lb_retargeter_scale(const lb_retargeter *retargeter) {
    return retargeter->scale;
}
