#include "scene/showing/preview.h"

#include "core/matrix.h"
#include "core/scalar.h"
#include "runtime/effects/manifest.h"
#include "scene/showing/shake.h"
#include "scene/showing/spray.h"

// Effects are sampled on this grid, so that they do not depend on the times that are shown.
#define STEP_RATE 60
// Seconds forward past which it is quicker to start again.
#define LONGEST_STRIDE 1

/// Where an effect's joint was at its start.
typedef struct starting_place {
    lb_placement placement;
    lb_matrix joint;
    bool is_known;
} starting_place;

struct lb_preview {
    lb_preview_def def;
    /// The longest that any particle lives.
    double memory;
    /// The last time that was sought, and the step of the grid that effects have been told up to.
    double time;
    int64_t step;
    /// The effects that have started and not stopped, and the first that has not started.
    int32_t *running;
    int32_t running_count, next;
    /// By effect; the effect that the stage is being asked about; and a pose in which only that one's joint is set.
    starting_place *starts;
    int32_t asking;
    lb_matrix *joints;
};

/// Seconds after its end for which anything of it may show.
static double afterlife_of(const lb_effect_def *effect) {
    lb_effect_def def = *effect;
    if (def.kind == LB_EFFECT_VFX) {
        lb_preview_vfx(&def);
    }
    const double by_kind[] = {[LB_EFFECT_AUDIO] = LB_RINGING_SECONDS,
                              [LB_EFFECT_SHAKE] = lb_max(def.fade_out, LB_SHAKE_TAIL),
                              [LB_EFFECT_PARTICLES] = def.lifetime,
                              [LB_EFFECT_VFX] = def.lifetime,
                              [LB_EFFECT_SPAWN] = def.stop_at_end && (def.duration > 0 || def.loop) ? 0 : INFINITY,
                              [LB_EFFECT_SCRIPT] = -INFINITY};
    return by_kind[def.kind];
}

lb_preview *lb_create_preview(lb_arena *arena, const lb_preview_def *def, lb_error *error) {
    int32_t count = lb_manifest_effect_count(def->manifest);
    lb_preview *preview = LB_NEW(arena, lb_preview, 1, error);
    int32_t *running = preview ? LB_NEW(arena, int32_t, (size_t)count, error) : NULL;
    starting_place *starts = running ? LB_NEW(arena, starting_place, (size_t)count, error) : NULL;
    size_t joint_count = def->manifest->skeleton ? (size_t)lb_skeleton_joint_count(def->manifest->skeleton) : 0;
    lb_matrix *joints = starts ? LB_NEW(arena, lb_matrix, joint_count, error) : NULL;
    if (!joints) {
        return NULL;
    }
    *preview = (lb_preview){*def, .time = INFINITY, .running = running, .starts = starts, .joints = joints};
    for (int32_t i = 0; i < count; i++) {
        const lb_effect_def *effect = lb_manifest_effect(def->manifest, i);
        if (!lb_showing_prepare(def->showing, effect, def->holder)) {
            return NULL;
        }
        if (effect->kind == LB_EFFECT_PARTICLES || effect->kind == LB_EFFECT_VFX) {
            preview->memory = lb_max(preview->memory, afterlife_of(effect));
        }
    }
    return preview;
}

static double end_of(const lb_preview *preview, const lb_effect_def *def) {
    return lb_is_endless(def) ? lb_max(preview->def.duration, def->start) : (double)def->start + def->duration;
}

// An effect that stands asks for its start at every step, and a simulation is slow to go back there.
static const lb_matrix *pose_at(void *user, double time, lb_placement *placement) {
    const lb_preview *preview = user;
    const lb_effect_stage stage = preview->def.stage;
    const lb_linked_effect *effect = &preview->def.manifest->effects[preview->asking];
    if (time != effect->def.start) {
        return stage.pose_at(stage.user, time, placement);
    }
    starting_place *start = &preview->starts[preview->asking];
    lb_joint_id joint = effect->anchor.joint;
    if (!start->is_known) {
        const lb_matrix *model = stage.pose_at(stage.user, time, placement);
        *start = (starting_place){*placement, model && joint != LB_NONE ? model[joint] : LB_MATRIX_IDENTITY, true};
    }
    if (joint != LB_NONE) {
        preview->joints[joint] = start->joint;
    }
    *placement = start->placement;
    return preview->joints;
}

static bool tell(lb_preview *preview, int32_t index, double time, lb_effect_command command) {
    const lb_preview_def *def = &preview->def;
    preview->asking = index;
    command.manifest = def->manifest;
    command.effect = lb_manifest_effect_at(def->manifest, index, time, (lb_effect_stage){pose_at, preview});
    return lb_showing_tell(def->showing, def->owner, def->holder, &command, time);
}

static double time_of_change(const lb_preview *preview, const lb_effect_def *def, const lb_effect_change *change) {
    return lb_min(def->start + (change->in_seconds ? change->at : (double)change->at * def->duration),
                  end_of(preview, def));
}

// Those of a stretch are told in order of time, whatever their order in the list.
static bool tell_changes(lb_preview *preview, int32_t index, double from, double to) {
    const lb_effect_def *def = lb_manifest_effect(preview->def.manifest, index);
    bool succeeded = true;
    while (succeeded && from < to) {
        double next = INFINITY;
        for (int32_t i = 0; i < def->change_count; i++) {
            double time = time_of_change(preview, def, &def->changes[i]);
            next = time > from ? lb_min(next, time) : next;
        }
        for (int32_t i = 0; succeeded && next <= to && i < def->change_count; i++) {
            succeeded =
                time_of_change(preview, def, &def->changes[i]) != next ||
                tell(preview, index, next, (lb_effect_command){.step = LB_EFFECT_CHANGE, .change = &def->changes[i]});
        }
        from = next;
    }
    return succeeded;
}

// Effects that are gone by `shown` are passed over.
static bool tell_stretch(lb_preview *preview, double from, double to, double shown) {
    const lb_manifest *manifest = preview->def.manifest;
    bool succeeded = true;
    for (const lb_effect_def *def; succeeded && (def = lb_manifest_effect(manifest, preview->next)) && def->start <= to;
         preview->next++) {
        if (end_of(preview, def) + afterlife_of(def) >= shown) {
            preview->running[preview->running_count++] = preview->next;
            succeeded = tell(preview, preview->next, def->start, (lb_effect_command){.step = LB_EFFECT_START});
        }
    }
    int32_t kept = 0;
    for (int32_t i = 0; succeeded && i < preview->running_count; i++) {
        int32_t index = preview->running[i];
        const lb_effect_def *def = lb_manifest_effect(manifest, index);
        double end = end_of(preview, def);
        bool is_taken = def->stop_at_end && end > def->start;
        lb_effect_command command = {.step = end <= to ? LB_EFFECT_STOP : LB_EFFECT_UPDATE,
                                     .ending = is_taken ? LB_EFFECT_FINISHED : LB_EFFECT_RELEASED};
        succeeded = tell_changes(preview, index, from, to) && tell(preview, index, lb_min(end, to), command);
        preview->running[kept] = index;
        kept += end > to;
    }
    preview->running_count = kept;
    return succeeded;
}

bool lb_preview_seek(lb_preview *preview, double time) {
    int64_t last = (int64_t)ceil(time * STEP_RATE);
    bool succeeded = true;
    if (time < preview->time || time > preview->time + preview->memory + LONGEST_STRIDE) {
        lb_showing_clear(preview->def.showing);
        preview->running_count = preview->next = 0;
        preview->step = (int64_t)lb_max(floor((time - preview->memory) * STEP_RATE) - 1, 0);
        succeeded = tell_stretch(preview, -INFINITY, (double)preview->step / STEP_RATE, time);
    }
    for (; succeeded && preview->step < last; preview->step++) {
        succeeded =
            tell_stretch(preview, (double)preview->step / STEP_RATE, (double)(preview->step + 1) / STEP_RATE, time);
    }
    preview->time = succeeded ? time : INFINITY;
    return succeeded;
}
