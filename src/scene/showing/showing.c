#include "scene/showing/showing.h"

#include "core/matrix.h"
#include "core/scalar.h"
#include "scene/showing/shake.h"
#include "scene/showing/spray.h"

#include <string.h>
#include <strings.h>

// Seconds for which a run that has faded is kept, so that a mixer hears it fall silent.
#define AFTERMATH 0.25

enum {
    RUNS,
    SPRAY,
    // What lb_showing_at() gives.
    PARTICLES,
    SHAKES,
    MODELS,
    JOINTS,
    CURVES,
    VOICES,
    LIST_COUNT
};

struct lb_showing {
    lb_context context;
    lb_effect_files files;
    /// Runs are oldest first.
    lb_buffer lists[LIST_COUNT];
    uint64_t run_count;
    bool ignores_changes;
};

static void free_lists(void *object) {
    for (int i = 0; i < LIST_COUNT; i++) {
        lb_buffer_free(&((lb_showing *)object)->lists[i]);
    }
}

static bool check_lists(const lb_showing *showing) {
    bool succeeded = true;
    for (int i = 0; succeeded && i < LIST_COUNT; i++) {
        succeeded = lb_buffer_check(&showing->lists[i], showing->context.error);
    }
    return succeeded;
}

lb_showing *lb_create_showing(lb_arena *arena, const lb_load_def *load, const lb_context *context) {
    lb_showing *showing = LB_NEW(arena, lb_showing, 1, context->error);
    if (!showing) {
        return NULL;
    }
    showing->context = *context;
    showing->files = (lb_effect_files){&showing->context, load ? *load : lb_default_load_def(), .indices.arena = arena};
    showing->files.load.size = sizeof showing->files.load;
    showing->files.load.allocator = context->allocator;
    showing->files.load.listener = context->listener;
    for (int i = 0; i < LIST_COUNT; i++) {
        showing->lists[i] = lb_buffer_make(&context->allocator);
    }
    return lb_arena_defer(arena, free_lists, showing, context->error) ? showing : NULL;
}

void lb_showing_allow_changes(lb_showing *showing, bool allows) {
    showing->ignores_changes = !allows;
}

static bool find_file(lb_showing *showing, const lb_effect_def *def, const char *holder, lb_effect_file *file) {
    const char *relative = def->kind == LB_EFFECT_AUDIO ? def->sound : def->kind == LB_EFFECT_SPAWN ? def->model : "";
    const lb_effect_file *found =
        !relative[0] ? &(lb_effect_file){0}
                     : (def->kind == LB_EFFECT_AUDIO ? lb_find_sound_file : lb_find_model_file)(&showing->files, holder,
                                                                                                relative);
    if (!found) {
        return lb_fail_in(showing->context.error, "effect \"%.200s\"", def->name);
    }
    *file = *found;
    return true;
}

bool lb_showing_prepare(lb_showing *showing, const lb_effect_def *def, const char *holder) {
    return find_file(showing, def, holder, &(lb_effect_file){0});
}

const char *const *lb_showing_sounds(const lb_showing *showing, int32_t *count) {
    *count = showing->files.sound_count;
    return showing->files.sounds;
}

static lb_effect_run *runs_of(const lb_showing *showing, size_t *count) {
    *count = showing->lists[RUNS].size / sizeof(lb_effect_run);
    return (lb_effect_run *)showing->lists[RUNS].data;
}

static lb_effect_run *find_run(const lb_showing *showing, const lb_effect_owner *owner, uint64_t id) {
    size_t count;
    lb_effect_run *runs = runs_of(showing, &count);
    while (count-- > 0) {
        if (runs[count].owner == owner && runs[count].now.effect.id == id) {
            return &runs[count];
        }
    }
    return NULL;
}

static bool make_way(lb_showing *showing, bool is_model) {
    size_t count, model_count = 0;
    lb_effect_run *runs = runs_of(showing, &count);
    for (size_t i = 0; is_model && i < count; i++) {
        model_count += runs[i].file.model.pack != NULL;
    }
    bool needs_model = model_count >= LB_MAX_SHOWN_MODELS;
    if (!needs_model && count < LB_MAX_SHOWN_EFFECTS) {
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if (isfinite(runs[i].stop) && (!needs_model || runs[i].file.model.pack)) {
            memmove(&runs[i], &runs[i + 1], (count - i - 1) * sizeof *runs);
            lb_buffer_truncate(&showing->lists[RUNS], (count - 1) * sizeof *runs);
            return true;
        }
    }
    return false;
}

static bool has_particles(const lb_effect_def *def) {
    return def->kind == LB_EFFECT_PARTICLES || def->kind == LB_EFFECT_VFX;
}

static void update_run(lb_showing *showing, lb_effect_run *run, const lb_effect *effect, double time, bool is_first) {
    run->def = *effect->def;
    if (run->def.kind == LB_EFFECT_VFX) {
        lb_preview_vfx(&run->def);
    }
    bool is_later = time > run->now.time;
    run->before = is_later ? run->now : run->before;
    run->now = (lb_effect_sample){lb_max(time, run->now.time), *effect};
    if (has_particles(&run->def) && (is_later || is_first)) {
        lb_emit_motes(&showing->lists[SPRAY], run, is_first);
    }
}

static bool start_run(lb_showing *showing, const lb_effect_owner *owner, const char *holder,
                      const lb_effect_command *command, double time) {
    const lb_effect *effect = &command->effect;
    lb_effect_run run = {++showing->run_count, owner, .start = time - effect->age, .stop = INFINITY};
    if (!find_file(showing, effect->def, holder, &run.file)) {
        return false;
    }
    run.now = (lb_effect_sample){time, *effect};
    // A burst that is joined late has flown for a while. A stream begins now, since its earlier places are unknown.
    if (command->step == LB_EFFECT_START && effect->def->kind == LB_EFFECT_PARTICLES && !effect->def->continuous) {
        run.now.time = run.start;
        run.now.effect.age = 0;
    }
    run.before = run.now;
    if ((run.file.path || has_particles(effect->def) || effect->def->kind == LB_EFFECT_SHAKE) &&
        make_way(showing, run.file.model.pack != NULL)) {
        update_run(showing, &run, effect, time, command->step == LB_EFFECT_START);
        lb_buffer_append(&showing->lists[RUNS], &run, sizeof run);
    }
    return true;
}

static double tail_of(const lb_effect_def *def, lb_effect_ending ending) {
    if (ending != LB_EFFECT_RELEASED || (def->kind == LB_EFFECT_AUDIO && def->loop)) {
        return ending == LB_EFFECT_INTERRUPTED ? def->fade_out : 0;
    }
    return def->kind != LB_EFFECT_SHAKE ? INFINITY : def->fade_out > 0 ? def->fade_out : LB_SHAKE_TAIL;
}

static void stop_run(lb_showing *showing, lb_effect_run *run, lb_effect_ending ending, double time) {
    run->stop = time;
    run->tail = tail_of(&run->def, ending);
    if (has_particles(&run->def) && (!run->def.wait_for_completion || ending == LB_EFFECT_CANCELLED)) {
        lb_cut_motes(&showing->lists[SPRAY], run);
    }
}

static void change_run(lb_effect_run *run, const lb_effect_change *change) {
    const lb_effect_value *value = &change->value;
    if (change->calls || change->target != LB_CHANGE_SPAWNED) {
        return;
    }
    if (value->type == LB_EFFECT_BOOL && strcasecmp(value->name, "visible") == 0) {
        run->is_hidden = !value->flag;
    } else if (value->type == LB_EFFECT_COLOR && strcasecmp(value->name, "color") == 0) {
        run->has_color = true;
        run->color = value->vector;
    }
}

bool lb_showing_tell(lb_showing *showing, const lb_effect_owner *owner, const char *holder,
                     const lb_effect_command *command, double time) {
    lb_effect_run *run = command->step == LB_EFFECT_START ? NULL : find_run(showing, owner, command->effect.id);
    if (!run) {
        bool starts = command->step == LB_EFFECT_START || command->step == LB_EFFECT_RESUME;
        return !starts || (start_run(showing, owner, holder, command, time) && check_lists(showing));
    }
    bool is_cancelled = command->step == LB_EFFECT_STOP && command->ending == LB_EFFECT_CANCELLED;
    run->stop = command->step == LB_EFFECT_RESUME ? INFINITY : run->stop;
    if (!is_cancelled && !isfinite(run->stop)) {
        update_run(showing, run, &command->effect, time, false);
    }
    if (command->step == LB_EFFECT_STOP) {
        stop_run(showing, run, command->ending, time);
    } else if (command->step == LB_EFFECT_CHANGE && !showing->ignores_changes) {
        change_run(run, command->change);
    }
    return check_lists(showing);
}

void lb_showing_forget(lb_showing *showing, double time) {
    size_t count, kept = 0;
    lb_effect_run *runs = runs_of(showing, &count);
    for (size_t i = 0; i < count; i++) {
        const lb_effect_def *def = &runs[i].def;
        double longest = def->kind == LB_EFFECT_AUDIO ? LB_RINGING_SECONDS
                         : has_particles(def)         ? def->lifetime
                                                      : INFINITY;
        if (time < runs[i].stop + lb_min(runs[i].tail, longest) + AFTERMATH) {
            memmove(&runs[kept++], &runs[i], sizeof *runs);
        }
    }
    lb_buffer_truncate(&showing->lists[RUNS], kept * sizeof *runs);
    lb_forget_motes(&showing->lists[SPRAY], time);
}

void lb_showing_clear(lb_showing *showing) {
    lb_buffer_truncate(&showing->lists[RUNS], 0);
    lb_buffer_truncate(&showing->lists[SPRAY], 0);
}

static lb_voice voice_of(const lb_effect_run *run, double time) {
    const lb_effect_def *def = &run->def;
    const lb_effect effect = lb_run_at(run, time);
    lb_travel origin;
    const lb_matrix place = lb_run_matrix(run, time, &origin);
    return (lb_voice){.id = run->serial,
                      .path = run->file.path,
                      .start = run->start,
                      .position = lb_place_move(origin, lb_matrix_column(&place, 3)),
                      .volume = effect.volume * lb_left_after(run->stop, run->tail, time),
                      .pitch = effect.pitch,
                      .spatial_blend = def->spatial_blend,
                      .pan = def->pan,
                      .min_distance = def->min_distance,
                      .max_distance = def->max_distance,
                      .loops = def->loop,
                      .rings_out = isinf(run->tail)};
}

// A model has no opacity of its own, so its fades scale it.
static void show_model(lb_showing *showing, const lb_effect_run *run, double time) {
    float share = lb_run_at(run, time).weight * lb_left_after(run->stop, run->tail, time);
    lb_matrix *joints =
        share > 0 && !run->is_hidden
            ? lb_buffer_extend(&showing->lists[JOINTS], (size_t)run->file.model.joint_count * sizeof *joints)
            : NULL;
    if (joints) {
        lb_travel origin;
        const lb_matrix place = lb_run_matrix(run, time, &origin);
        const lb_matrix shrink =
            lb_matrix_from_transform(&(lb_transform){.rotation = {0, 0, 0, 1}, .scale = {share, share, share}});
        const lb_matrix frame = lb_matrix_multiply(&place, &shrink);
        const lb_still_model model = lb_spawned_model_at(&run->file, time - run->start, run->def.loop);
        const lb_player player = lb_place_still_model(&model, &frame, origin, joints);
        lb_buffer_append(&showing->lists[CURVES], model.curves,
                         (size_t)lb_skeleton_curve_count(lb_pack_skeleton(model.pack)) * sizeof *model.curves);
        lb_buffer_append(&showing->lists[MODELS], &player, sizeof player);
    }
}

static void show_run(lb_showing *showing, const lb_effect_run *run, double time) {
    if (run->def.kind == LB_EFFECT_AUDIO) {
        const lb_voice voice = voice_of(run, time);
        lb_buffer_append(&showing->lists[VOICES], &voice, sizeof voice);
    } else if (run->def.kind == LB_EFFECT_SHAKE) {
        const lb_shake shake = lb_shake_at(run, time);
        lb_buffer_append(&showing->lists[SHAKES], &shake, sizeof shake);
    } else if (run->def.kind == LB_EFFECT_SPAWN) {
        show_model(showing, run, time);
    }
}

bool lb_showing_at(lb_showing *showing, double time, lb_shown *shown) {
    lb_buffer *lists = showing->lists;
    lb_showing_forget(showing, time);
    for (int i = PARTICLES; i < LIST_COUNT; i++) {
        lb_buffer_truncate(&lists[i], 0);
    }
    size_t count;
    const lb_effect_run *runs = runs_of(showing, &count);
    for (size_t i = 0; i < count; i++) {
        if (time >= runs[i].start) {
            show_run(showing, &runs[i], time);
        }
    }
    lb_show_motes(&lists[SPRAY], time, &lists[PARTICLES]);
    // The joints and the curves may have moved as their lists grew.
    lb_player *models = (lb_player *)lists[MODELS].data;
    int32_t model_count = (int32_t)(lists[MODELS].size / sizeof *models);
    for (int32_t i = 0, first = 0, first_curve = 0; i < model_count; i++) {
        const lb_skeleton *skeleton = lb_pack_skeleton(models[i].pack);
        models[i].model = (const lb_matrix *)lists[JOINTS].data + first;
        models[i].curves = lists[CURVES].size > 0 ? (const float *)lists[CURVES].data + first_curve : models[i].curves;
        first += lb_skeleton_joint_count(skeleton);
        first_curve += lb_skeleton_curve_count(skeleton);
    }
    *shown = (lb_shown){(const lb_particle *)lists[PARTICLES].data,
                        (const lb_shake *)lists[SHAKES].data,
                        models,
                        (const lb_voice *)lists[VOICES].data,
                        (int32_t)(lists[PARTICLES].size / sizeof(lb_particle)),
                        (int32_t)(lists[SHAKES].size / sizeof(lb_shake)),
                        model_count,
                        (int32_t)(lists[VOICES].size / sizeof(lb_voice))};
    return check_lists(showing);
}
