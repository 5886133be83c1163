#include "author/composition/effect_blocks.h"
#include "author/composition/node.h"
#include "author/composition/paths/draft.h"
#include "core/scalar.h"

#include <string.h>

static bool trim_curves(lb_effect_def *effect, double from, double to, lb_arena *arena, lb_error *error) {
    for (const lb_field *row = lb_effect_table.fields; row < lb_effect_table.fields + lb_effect_table.field_count;
         row++) {
        if (row->table == &lb_ramp_point_table &&
            !lb_ramp_trim((lb_ramp *)((char *)effect + row->offset), from, to, arena, error)) {
            return false;
        }
    }
    return true;
}

// Where the effect grows, it waits at its path's ends.
static bool trim_path(lb_spline *path, double from, double to, lb_arena *arena, lb_error *error) {
    double first = lb_clamp(from, 0, 1), last = lb_clamp(to, 0, 1);
    if (path->count < 2 || (from == 0 && to == 1) || last <= first) {
        return true;
    }
    lb_path_draft draft = {*path, arena, error};
    if (!lb_path_draft_extract(&draft, first, last)) {
        return false;
    }
    if (from < 0 || to > 1) {
        bool is_timed =
            draft.path.points[draft.path.count - 1].time > 0 || lb_path_draft_time(&draft, LB_TIMING_LENGTH);
        lb_spline_point *points = is_timed ? lb_path_draft_points(&draft, draft.path.count) : NULL;
        if (!points) {
            return false;
        }
        for (int32_t i = 0; i < draft.path.count; i++) {
            points[i].time = (float)((first + points[i].time * (last - first) - from) / (to - from));
        }
    }
    *path = draft.path;
    return true;
}

// A change at a cut belongs to the part that begins there.
static bool trim_changes(lb_effect_def *effect, double duration, double start, double end, lb_arena *arena,
                         lb_error *error) {
    lb_effect_change *kept = LB_NEW(arena, lb_effect_change, (size_t)effect->change_count, error);
    int32_t count = 0;
    for (int32_t i = 0; kept && i < effect->change_count; i++) {
        lb_effect_change change = effect->changes[i];
        double time = change.in_seconds ? lb_min(change.at, duration) : change.at * duration;
        if (time >= start && (time < end || end >= duration)) {
            change.at = (float)(change.in_seconds ? time - start : lb_min((time - start) / (end - start), 1));
            kept[count++] = change;
        }
    }
    effect->changes = kept;
    effect->change_count = count;
    return kept != NULL;
}

bool lb_trim_effect(lb_effect_def *effect, double duration, double start, double end, lb_arena *arena,
                    lb_error *error) {
    if (duration <= 0 || end <= start) {
        return true;
    }
    effect->fade_in = (float)lb_max(effect->fade_in - lb_max(start, 0), 0);
    effect->fade_out = (float)lb_max(effect->fade_out - lb_max(duration - end, 0), 0);
    return trim_curves(effect, start / duration, end / duration, arena, error) &&
           trim_path(&effect->path, start / duration, end / duration, arena, error) &&
           trim_changes(effect, duration, start, end, arena, error);
}

static bool trim(void *def, const lb_comp_block *block, double start, double end, lb_arena *arena, lb_error *error) {
    return lb_trim_effect(def, block->duration, start, end, arena, error);
}

// The definition is a copy with lists of its own.
static void scale(void *def, double factor) {
    lb_effect_def *effect = def;
    lb_effect_change *changes;
    memcpy((void *)&changes, (const void *)&effect->changes, sizeof(void *));
    effect->fade_in *= (float)factor;
    effect->fade_out *= (float)factor;
    for (int32_t i = 0; i < effect->change_count; i++) {
        changes[i].at *= changes[i].in_seconds ? (float)factor : 1;
    }
}

static bool check(const void *def, const lb_comp_block *block, lb_error *error) {
    (void)def;
    const lb_effect_def whole = lb_block_effect(block);
    return lb_check_effect(&whole, error);
}

static bool link(lb_linked_node *node, const void *def, const lb_node_linking *linking) {
    (void)node, (void)def;
    lb_effect_def whole = lb_block_effect(linking->block);
    return lb_resolve_effect_bones(&whole, linking->evaluator, linking->arena, linking->context->error);
}

const lb_node_type lb_effect_node = {.check = check, .link = link, .trim = trim, .scale = scale};
