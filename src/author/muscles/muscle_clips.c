#include "author/muscles/muscle_clips.h"

#include "author/anatomy/human_names.h"
#include "author/keying/overwrite.h"
#include "author/muscles/follow_timing.h"
#include "author/muscles/steady_twists.h"
#include "core/names.h"
#include <stdio.h>
#include <string.h>

enum {
    MUSCLE_SLOTS = LB_HUMAN_BONE_COUNT * LB_MUSCLES_PER_BONE,
    SLOT_COUNT = MUSCLE_SLOTS + 7 * LB_PLACE_COUNT
};

/// In heights of the centre of mass.
#define NOTED_STRETCH 0.03f
/// Two measurements of a muscle or a place that differ by less than this are of the same motion.
#define MEASURING_NOISE 1e-4

typedef struct conversion {
    const lb_avatar *avatar;
    const lb_doc_clip *source;
    const lb_context *context;
    lb_arena *scratch;
    lb_human_figure figure;
    lb_sample_times times;
    /// By node: whether the conversion replaces its tracks.
    bool *is_replaced;
    /// By slot: what the muscles of bones that the model lacks do while the others are measured. May be NULL.
    const lb_curve *const *held;
} conversion;

/// The numbers of a pose in one row: the muscles, then the places.
static float *slot_of(lb_muscle_pose *pose, int slot) {
    return slot < MUSCLE_SLOTS ? &pose->muscles[slot / LB_MUSCLES_PER_BONE][slot % LB_MUSCLES_PER_BONE]
                               : &pose->places[(slot - MUSCLE_SLOTS) / 7][(slot - MUSCLE_SLOTS) % 7];
}

static const char *slot_name(const lb_muscle_table *table, int slot, char room[16]) {
    if (slot < MUSCLE_SLOTS) {
        return table->muscles[slot / LB_MUSCLES_PER_BONE][slot % LB_MUSCLES_PER_BONE].name;
    }
    int part = (slot - MUSCLE_SLOTS) % 7;
    (void)snprintf(room, 16, "%s%c.%c", lb_place_names[(slot - MUSCLE_SLOTS) / 7], "TTTQQQQ"[part], "xyzxyzw"[part]);
    return room;
}

static bool is_humanoid_curve(const lb_track *track) {
    return !track->path[0] && track->type == LB_TRACK_FLOAT &&
           (lb_human_bone_of_muscle(track->property) != LB_HUMAN_NONE ||
            lb_fits_pattern(track->property, strlen(track->property), "Motion?.?"));
}

static int find_slot(const lb_muscle_table *table, const lb_track *track) {
    char room[16];
    bool is_candidate = is_humanoid_curve(track) && track->curves[0];
    for (int slot = 0; is_candidate && slot < SLOT_COUNT; slot++) {
        if (strcmp(slot_name(table, slot, room), track->property) == 0) {
            return slot;
        }
    }
    return LB_NONE;
}

bool lb_clip_has_muscles(const lb_doc_clip *clip) {
    lb_muscle_table table;
    bool is_filled = false;
    for (const lb_track *track = clip->tracks; track && track < clip->tracks + clip->track_count; track++) {
        if (!is_filled && is_humanoid_curve(track)) {
            lb_fill_muscle_table(&table);
            is_filled = true;
        }
        int slot = is_filled ? find_slot(&table, track) : LB_NONE;
        if (slot != LB_NONE && slot < MUSCLE_SLOTS) {
            return true;
        }
    }
    return false;
}

/// The node whose transform a track moves, or LB_NONE.
static int32_t moved_node(const lb_model *model, const lb_track *track) {
    static const char *const channels[] = {LB_TRANSLATION, LB_ROTATION, LB_SCALE, NULL};
    return lb_is_listed(track->property, channels) ? lb_model_find_node(model, track->path) : LB_NONE;
}

static bool moves_avatar(const lb_avatar *avatar, const lb_doc_clip *clip) {
    for (int32_t i = 0; i < clip->track_count; i++) {
        int32_t node = moved_node(avatar->model, &clip->tracks[i]);
        if (node != LB_NONE && avatar->bones[node]) {
            return true;
        }
    }
    return false;
}

static bool begin(conversion *work, const lb_doc_clip *played) {
    const lb_doc_clip *clip = work->source;
    const lb_model *model = work->avatar->model;
    lb_error *error = work->context->error;
    if (clip->duration * clip->frame_rate > LB_MOST_MUSCLE_FRAMES) {
        return lb_fail(error, LB_ERROR_LIMIT, "muscles are converted for up to %d frames; crop the clip",
                       LB_MOST_MUSCLE_FRAMES);
    }
    work->scratch = lb_arena_create(&work->context->allocator, error);
    work->is_replaced = work->scratch ? LB_NEW(work->scratch, bool, (size_t)model->node_count, error) : NULL;
    return work->is_replaced &&
           lb_frame_times(0, clip->duration, clip->frame_rate, work->scratch, &work->times, error) &&
           lb_make_human_figure(model, &work->avatar->humanoid, played, work->scratch, &work->figure, error);
}

/// Marks the human bones and every node above one.
static void replace_whole_body(const conversion *work) {
    const lb_model *model = work->avatar->model;
    for (int32_t i = model->node_count - 1; i >= 0; i--) {
        int32_t node = model->order[i], parent = model->nodes[node].parent;
        work->is_replaced[node] |= work->avatar->bones[node] != LB_HUMAN_NONE;
        if (work->is_replaced[node] && parent != LB_NONE) {
            work->is_replaced[parent] = true;
        }
    }
}

static lb_doc_clip *copy_the_rest(const conversion *work, lb_arena *owner) {
    lb_doc_clip draft = *work->source;
    draft.tracks = LB_NEW(work->scratch, lb_track, (size_t)draft.track_count, work->context->error);
    draft.track_count = 0;
    for (int32_t i = 0; draft.tracks && i < work->source->track_count; i++) {
        const lb_track *track = &work->source->tracks[i];
        int32_t node = moved_node(work->avatar->model, track);
        if (!is_humanoid_curve(track) && (node == LB_NONE || !work->is_replaced[node])) {
            draft.tracks[draft.track_count++] = *track;
        }
    }
    return draft.tracks ? lb_doc_clip_copy(owner, &draft, work->context->error) : NULL;
}

static void find_curves(const conversion *work, const lb_curve *curves[SLOT_COUNT]) {
    for (int32_t i = 0; i < work->source->track_count; i++) {
        const lb_track *track = &work->source->tracks[i];
        int slot = find_slot(&work->avatar->table, track);
        if (slot == LB_NONE) {
            continue;
        }
        curves[slot] = track->curves[0];
        int bone = slot / LB_MUSCLES_PER_BONE;
        if (slot >= MUSCLE_SLOTS) {
            if (slot < MUSCLE_SLOTS + 7) {
                replace_whole_body(work);
            }
            continue;
        }
        // A limb's twist also shows on the next bone.
        for (int last = bone + (bone > LB_HUMAN_JAW && slot % LB_MUSCLES_PER_BONE == LB_TWIST); bone <= last; bone++) {
            if (work->figure.nodes[bone] != LB_NONE) {
                work->is_replaced[work->figure.nodes[bone]] = true;
            }
        }
    }
}

/// Notes the muscles that turn nothing, and fails if that is all of them.
static bool report_missing_bones(const conversion *work, const lb_curve *const *curves) {
    bool carries[LB_HUMAN_BONE_COUNT] = {false}, moves = false;
    int32_t lost = 0;
    for (int bone = LB_HUMAN_BONE_COUNT - 1; bone > LB_HUMAN_NONE; bone--) {
        int32_t node = work->figure.nodes[bone];
        moves |= node != LB_NONE && work->is_replaced[node];
        carries[bone] |= node != LB_NONE;
        carries[lb_human_parent((lb_human_bone)bone)] |= carries[bone];
        for (int part = 0; part < LB_MUSCLES_PER_BONE; part++) {
            lost += !carries[bone] && curves[bone * LB_MUSCLES_PER_BONE + part];
        }
    }
    if (moves && lost > 0) {
        lb_note(work->context, LB_NOTE_DROPPED, "muscles of bones that the model lacks, such as fingers: %d", lost);
    }
    return moves ||
           lb_fail(work->context->error, LB_ERROR_INVALID, "the model has none of the bones that its muscles move");
}

/// Writes each channel with keys at the ends alone if it never changes.
static bool key_node(const conversion *work, lb_doc_clip *clip, int32_t node, const lb_transform *samples,
                     int32_t count) {
    bool moves = false, turns = false;
    for (int32_t i = 1; i < count; i++) {
        moves |= lb_vec3_distance(samples[i].translation, samples[0].translation) > 0;
        turns |= lb_quat_angle(samples[i].rotation, samples[0].rotation) > 1e-6;
    }
    unsigned moving = (moves ? LB_CHANNEL_TRANSLATION : 0) | (turns ? LB_CHANNEL_ROTATION : 0);
    lb_error *error = work->context->error;
    lb_sample_times ends = {(const double[]){0, clip->duration}, work->times.count > 1 ? 2 : 1};
    return lb_overwrite_node(clip, work->avatar->model, node, LB_ALL_CHANNELS & ~moving, ends,
                             (const lb_transform[]){samples[0], samples[0]}, error) &&
           (!moving || lb_overwrite_node(clip, work->avatar->model, node, moving, work->times, samples, error));
}

static bool key_joints(conversion *work, lb_avatar *avatar, const lb_curve *const *curves, lb_doc_clip *clip) {
    lb_error *error = work->context->error;
    int32_t node_count = avatar->model->node_count, frames = work->times.count;
    lb_transform **samples =
        (lb_transform **)lb_arena_allocate(work->scratch, (size_t)node_count, sizeof(void *), error);
    for (int32_t node = 0; samples && node < node_count; node++) {
        if (work->is_replaced[node] && avatar->bones[node] &&
            (samples[node] = LB_NEW(work->scratch, lb_transform, (size_t)frames, error)) == NULL) {
            return false;
        }
    }
    lb_muscle_pose pose = lb_muscles_at_rest(avatar);
    for (int32_t frame = 0; samples && frame < frames; frame++) {
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            *slot_of(&pose, slot) =
                curves[slot] ? (float)lb_curve_evaluate(curves[slot], work->times.times[frame]) : *slot_of(&pose, slot);
        }
        lb_pose_by_muscles(avatar, &pose, &work->figure);
        for (int32_t node = 0; node < node_count; node++) {
            if (samples[node]) {
                samples[node][frame] = work->figure.poser->locals[node];
            }
        }
        if (!lb_progress(work->context, "Posing by muscles", (size_t)frame, (size_t)frames)) {
            return false;
        }
    }
    bool succeeded = samples != NULL;
    for (int32_t node = 0; succeeded && node < node_count; node++) {
        succeeded = !work->is_replaced[node] ||
                    key_node(work, clip, node, samples[node] ? samples[node] : &avatar->t_pose.locals[node],
                             samples[node] ? frames : 1);
    }
    return succeeded;
}

lb_doc_clip *lb_clip_from_muscles(lb_avatar *avatar, const lb_doc_clip *clip, lb_arena *owner,
                                  const lb_context *context) {
    conversion work = {avatar, clip, .context = context};
    const lb_curve *curves[SLOT_COUNT] = {0};
    lb_doc_clip *result = NULL;
    if (begin(&work, NULL)) {
        find_curves(&work, curves);
        result = report_missing_bones(&work, curves) ? copy_the_rest(&work, owner) : NULL;
    }
    bool succeeded = result && key_joints(&work, avatar, curves, result) && lb_doc_clip_finish(result, context->error);
    lb_arena_release(work.scratch);
    return succeeded ? result : NULL;
}

static bool key_slot(const conversion *work, lb_muscle_pose *poses, int slot, lb_doc_clip *clip) {
    char room[16];
    const char *name = slot_name(&work->avatar->table, slot, room);
    if (!name[0] || (slot < MUSCLE_SLOTS && work->figure.nodes[slot / LB_MUSCLES_PER_BONE] == LB_NONE)) {
        return true;
    }
    lb_curve_source keys = {.count = 1,
                            .times = work->times.times,
                            .values = slot_of(poses, slot),
                            .value_stride = sizeof *poses / sizeof(float)};
    for (int32_t i = 1; i < work->times.count; i++) {
        keys.count = fabsf(*slot_of(&poses[i], slot) - keys.values[0]) < 1e-5f ? keys.count : work->times.count;
    }
    lb_track *track = lb_doc_clip_add_track(clip, "", name, LB_TRACK_FLOAT, 1, work->context->error);
    return track && lb_track_set_curves(track, clip->arena, &keys, work->context->error);
}

/// The least and the greatest distance of each bone from the one above it, so far.
typedef struct bone_spans {
    float shortest[LB_HUMAN_BONE_COUNT], longest[LB_HUMAN_BONE_COUNT];
} bone_spans;

static void widen_spans(const lb_human_figure *figure, bool is_first, bone_spans *spans) {
    for (lb_human_bone bone = LB_HUMAN_SPINE; bone < LB_HUMAN_BONE_COUNT; bone++) {
        if (figure->nodes[bone] == LB_NONE) {
            continue;
        }
        lb_human_bone above = lb_human_parent(bone);
        while (figure->nodes[above] == LB_NONE) {
            above = lb_human_parent(above);
        }
        float length = lb_vec3_distance(lb_bone_place(figure, (int)bone), lb_bone_place(figure, (int)above));
        spans->shortest[bone] = is_first ? length : fminf(spans->shortest[bone], length);
        spans->longest[bone] = fmaxf(spans->longest[bone], length);
    }
}

static void report_stretch(const conversion *work, const bone_spans *spans) {
    float most = NOTED_STRETCH * work->avatar->height;
    int32_t node = LB_NONE;
    for (int bone = 0; bone < LB_HUMAN_BONE_COUNT; bone++) {
        if (spans->longest[bone] - spans->shortest[bone] > most) {
            most = spans->longest[bone] - spans->shortest[bone];
            node = work->figure.nodes[bone];
        }
    }
    if (node != LB_NONE) {
        lb_note(work->context, LB_NOTE_DROPPED, "bones' stretching, which muscles cannot hold: up to %.2f m, at \"%s\"",
                most, work->avatar->model->nodes[node].name);
    }
}

static bool key_muscles(const conversion *work, lb_doc_clip *clip) {
    lb_muscle_pose *poses = LB_NEW(work->scratch, lb_muscle_pose, (size_t)work->times.count, work->context->error);
    bone_spans spans = {0};
    bool succeeded = poses != NULL;
    for (int32_t i = 0; succeeded && i < work->times.count; i++) {
        poses[i] = i ? poses[i - 1] : lb_muscles_at_rest(work->avatar);
        for (int slot = 0; work->held && slot < MUSCLE_SLOTS; slot++) {
            if (work->held[slot]) {
                *slot_of(&poses[i], slot) = (float)lb_curve_evaluate(work->held[slot], work->times.times[i]);
            }
        }
        lb_poser_evaluate(work->figure.poser, work->times.times[i]);
        lb_measure_muscles(work->avatar, &work->figure, &poses[i]);
        widen_spans(&work->figure, i == 0, &spans);
        succeeded = lb_progress(work->context, "Measuring muscles", (size_t)i, (size_t)work->times.count);
    }
    report_stretch(work, &spans);
    succeeded = succeeded && lb_steady_twists(&work->avatar->table, poses, work->times.count, clip->frame_rate,
                                              work->scratch, work->context->error);
    for (int i = 0; succeeded && i < SLOT_COUNT; i++) {
        succeeded = key_slot(work, poses, (i + MUSCLE_SLOTS) % SLOT_COUNT, clip);
    }
    clip->settings.root_motion = (lb_root_motion){.joint = ""};
    return succeeded;
}

static lb_doc_clip *measure_clip(const lb_avatar *avatar, const lb_doc_clip *clip, const lb_curve *const *held,
                                 lb_arena *owner, const lb_context *context) {
    conversion work = {avatar, clip, .context = context, .held = held};
    lb_doc_clip *result = NULL;
    if (begin(&work, clip)) {
        replace_whole_body(&work);
        result = copy_the_rest(&work, owner);
    }
    bool succeeded = result && key_muscles(&work, result) && lb_doc_clip_finish(result, context->error);
    lb_arena_release(work.scratch);
    return succeeded ? result : NULL;
}

lb_doc_clip *lb_clip_to_muscles(const lb_avatar *avatar, const lb_doc_clip *clip, lb_arena *owner,
                                const lb_context *context) {
    return measure_clip(avatar, clip, NULL, owner, context);
}

static bool has_curve(const lb_doc_clip *clip, const char *property) {
    for (int32_t i = 0; i < clip->track_count; i++) {
        if (!clip->tracks[i].path[0] && strcmp(clip->tracks[i].property, property) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_same_keys(const lb_curve *a, const lb_curve *b) {
    bool is_same =
        a && b ? lb_curve_same_times(a, b) && lb_curve_segment_kinds(a) == lb_curve_segment_kinds(b) : a == b;
    for (int32_t i = 0; is_same && a && i < lb_curve_key_count(a); i++) {
        is_same = lb_curve_key(a, i).value == lb_curve_key(b, i).value;
    }
    return is_same;
}

/// Whether each track of `a` that the conversion replaces is in `b` too.
static bool has_tracks_of(const conversion *work, const lb_doc_clip *a, const lb_doc_clip *b) {
    for (const lb_track *track = a->tracks; track < a->tracks + a->track_count; track++) {
        int32_t node = moved_node(work->avatar->model, track);
        bool is_found = node == LB_NONE || !work->is_replaced[node];
        for (const lb_track *other = b->tracks; !is_found && other < b->tracks + b->track_count; other++) {
            is_found = other->type == track->type && strcmp(other->path, track->path) == 0 &&
                       strcmp(other->property, track->property) == 0;
            for (int32_t c = 0; is_found && c < track->curve_count; c++) {
                is_found = has_same_keys(track->curves[c], other->curves[c]);
            }
        }
        if (!is_found) {
            return false;
        }
    }
    return true;
}

static bool add_humanoid_curves(lb_doc_clip *clip, const lb_doc_clip *original, lb_error *error) {
    for (const lb_track *track = original->tracks; track < original->tracks + original->track_count; track++) {
        if (is_humanoid_curve(track)) {
            lb_track *copy = lb_doc_clip_add_track(clip, "", track->property, LB_TRACK_FLOAT, 1, error);
            if (!copy) {
                return false;
            }
            *copy = *track;
        }
    }
    return lb_arena_hold(clip->arena, original->arena, error) && lb_doc_clip_finish(clip, error);
}

/// Puts an edited clip's muscles together from those measured anew and the original's.
typedef struct restoring {
    lb_avatar *avatar;
    const lb_doc_clip *clip, *original;
    lb_arena *arena;
    /// Whether the original's keys still lie at the right times.
    bool keeps_times;
    /// By slot: the original's curves that stay, of bones that the model lacks.
    const lb_curve *held[SLOT_COUNT];
    /// The clip with the original's curves, if no joint was edited. Otherwise, the original as it would be measured.
    const lb_doc_clip *untouched, *unedited;
    /// The original as joints. May be NULL.
    const lb_doc_clip *played;
    /// By the first slot of a group: whether the edit left all of its curves as they were.
    bool is_unchanged[SLOT_COUNT];
} restoring;

static bool lacks_bone(const lb_avatar *avatar, int slot) {
    return slot < MUSCLE_SLOTS && avatar->humanoid.nodes[slot / LB_MUSCLES_PER_BONE] == LB_NONE;
}

/// The first of the slots that have a meaning only together: those of a place, of a bone, or of a limb, whose bones
/// share their twists in more ways than one.
static int group_of(int slot) {
    static const int limbs[] = {LB_HUMAN_LEFT_UPPER_LEG, LB_HUMAN_RIGHT_UPPER_LEG, LB_HUMAN_LEFT_UPPER_ARM,
                                LB_HUMAN_RIGHT_UPPER_ARM};
    if (slot >= MUSCLE_SLOTS) {
        return slot - (slot - MUSCLE_SLOTS) % 7;
    }
    int bone = slot / LB_MUSCLES_PER_BONE;
    for (size_t i = 0; i < LB_COUNT_OF(limbs); i++) {
        bone = bone > limbs[i] && bone <= limbs[i] + 2 ? limbs[i] : bone;
    }
    return bone * LB_MUSCLES_PER_BONE;
}

static bool is_level(const lb_curve *curve) {
    bool is_same = true;
    for (int32_t i = 1; is_same && i < lb_curve_key_count(curve); i++) {
        is_same = fabsf(lb_curve_key(curve, i).value - lb_curve_key(curve, 0).value) < 1e-5f;
    }
    return is_same;
}

static void list_curves(const lb_avatar *avatar, const lb_doc_clip *clip, const lb_curve *curves[SLOT_COUNT]) {
    for (int32_t i = 0; i < clip->track_count; i++) {
        int slot = find_slot(&avatar->table, &clip->tracks[i]);
        if (slot != LB_NONE) {
            curves[slot] = clip->tracks[i].curves[0];
        }
    }
}

static void find_held_curves(restoring *work) {
    list_curves(work->avatar, work->original, work->held);
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const lb_curve *curve = work->held[slot];
        bool stays = curve && lacks_bone(work->avatar, slot) && (work->keeps_times || is_level(curve));
        work->held[slot] = stays ? curve : NULL;
    }
}

/// Sets `untouched` or `unedited`, where it can. Fails only if memory runs out, or the work is cancelled.
static bool replay_original(restoring *state, const lb_context *context) {
    lb_error cause = {0};
    const lb_context quiet = {
        context->allocator, {NULL, context->listener.progress, context->listener.user}, &cause, NULL};
    const lb_doc_clip *clip = state->clip;
    const lb_doc_clip *played = lb_clip_from_muscles(state->avatar, state->original, state->arena, &quiet);
    state->played = played;
    conversion work = {state->avatar, state->original, .context = &quiet};
    if (played && begin(&work, NULL)) {
        find_curves(&work, (const lb_curve *[SLOT_COUNT]){0});
        work.source = clip;
        lb_doc_clip *rest = has_tracks_of(&work, played, clip) && has_tracks_of(&work, clip, played)
                                ? copy_the_rest(&work, state->arena)
                                : NULL;
        // In a gesture, another bone may have been keyed.
        if (rest && !moves_avatar(state->avatar, rest) && add_humanoid_curves(rest, state->original, &cause)) {
            state->untouched = rest;
        } else if (state->keeps_times && cause.code == LB_OK) {
            state->unedited = measure_clip(state->avatar, played, state->held, state->arena, &quiet);
        }
    }
    lb_arena_release(work.scratch);
    return (cause.code != LB_ERROR_MEMORY && cause.code != LB_ERROR_CANCELLED) ||
           lb_fail(context->error, cause.code, "%s", cause.message);
}

/// After a crop or a stretch of the whole clip, starts again from an original that has had the same.
static bool catch_up(restoring *work, const lb_context *context) {
    if (work->keeps_times || work->untouched || !work->played ||
        work->clip->duration * work->clip->frame_rate > LB_MOST_MUSCLE_FRAMES) {
        return true;
    }
    const lb_doc_clip *retimed =
        lb_follow_timing(work->original, work->played, work->clip, work->arena, context->error);
    if (!retimed || retimed == work->original) {
        return retimed != NULL;
    }
    lb_note(context, LB_NOTE_RESAMPLED, "the muscles, to follow the clip's new length");
    *work = (restoring){work->avatar, work->clip, retimed, work->arena, .keeps_times = true};
    find_held_curves(work);
    return replay_original(work, context);
}

static bool passes_through(const lb_curve *curve, const lb_curve *other) {
    bool is_near = true;
    for (int32_t i = 0; is_near && i < lb_curve_key_count(other); i++) {
        lb_key key = lb_curve_key(other, i);
        is_near = fabs(lb_curve_evaluate(curve, key.time) - key.value) < MEASURING_NOISE;
    }
    return is_near;
}

static void find_unchanged(restoring *work, const lb_doc_clip *measured) {
    const lb_curve *before[SLOT_COUNT] = {0}, *after[SLOT_COUNT] = {0};
    list_curves(work->avatar, work->unedited, before);
    list_curves(work->avatar, measured, after);
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        bool is_same = !before[slot] || !after[slot] ||
                       (passes_through(before[slot], after[slot]) && passes_through(after[slot], before[slot]));
        int group = group_of(slot);
        work->is_unchanged[group] = is_same && (group == slot || work->is_unchanged[group]);
    }
}

static void drop_needless_curves(const restoring *work, lb_doc_clip *measured) {
    bool is_gesture = !has_curve(work->original, "RootT.y");
    int32_t kept = 0;
    for (int32_t i = 0; i < measured->track_count; i++) {
        const lb_track *track = &measured->tracks[i];
        int slot = find_slot(&work->avatar->table, track);
        if (slot == LB_NONE ||
            (!work->is_unchanged[group_of(slot)] && (!is_gesture || has_curve(work->original, track->property)))) {
            measured->tracks[kept++] = *track;
        }
    }
    measured->track_count = kept;
}

/// Whether one of the original's humanoid curves, which was not measured anew, still fits the clip.
static bool still_fits(const restoring *work, const lb_track *track) {
    if (strncmp(track->property, "Motion", strlen("Motion")) == 0) {
        return work->is_unchanged[MUSCLE_SLOTS];
    }
    return work->keeps_times || (track->curves[0] && is_level(track->curves[0]));
}

static bool add_original_curve(const restoring *work, const lb_track *track, lb_doc_clip *clip, lb_error *error) {
    lb_track *copy = lb_doc_clip_add_track(clip, "", track->property, LB_TRACK_FLOAT, 1, error);
    if (copy && work->keeps_times) {
        *copy = *track;
        return true;
    }
    const float value = (float)lb_curve_evaluate(track->curves[0], 0);
    const lb_curve_source level = {.count = 1, .times = (const double[]){0}, .values = &value, .value_stride = 1};
    return copy && lb_track_set_curves(copy, clip->arena, &level, error);
}

static bool add_original_curves(const restoring *work, lb_doc_clip *clip, const lb_context *context) {
    const lb_doc_clip *original = work->original;
    int32_t lost = 0, apart = 0;
    for (const lb_track *track = original->tracks; track < original->tracks + original->track_count; track++) {
        if (!is_humanoid_curve(track) || !track->curves[0] || has_curve(clip, track->property)) {
            continue;
        }
        int slot = find_slot(&work->avatar->table, track);
        if (!still_fits(work, track)) {
            lost++;
        } else if (add_original_curve(work, track, clip, context->error)) {
            apart += slot != LB_NONE && work->held[slot];
        } else {
            return false;
        }
    }
    lb_note(context, LB_NOTE_RESAMPLED,
            "the edited joints, as muscles again; without a model a humanoid clip keeps its keys");
    if (apart > 0) {
        lb_note(context, LB_NOTE_INFO, "muscles that the model has no bone for keep their motion, unedited: %d", apart);
    }
    if (lost > 0) {
        lb_note(context, LB_NOTE_DROPPED,
                "humanoid curves that the model has no bone for, and that the edit has put out of step: %d", lost);
    }
    return lb_arena_hold(clip->arena, original->arena, context->error) && lb_doc_clip_finish(clip, context->error);
}

const lb_doc_clip *lb_restore_muscles(const lb_model *model, const lb_doc_clip *clip, const lb_doc_clip *original,
                                      lb_arena *arena, const lb_context *context) {
    if (!lb_clip_has_muscles(original) || lb_clip_has_muscles(clip)) {
        return clip;
    }
    lb_error cause = {0};
    lb_avatar *avatar = lb_avatar_create(model, NULL, 0, arena, &cause);
    if (!avatar && cause.code == LB_ERROR_MEMORY) {
        *context->error = cause;
        return NULL;
    }
    if (!avatar || !moves_avatar(avatar, clip)) {
        return clip;
    }
    restoring work = {avatar, clip, original, arena,
                      .keeps_times =
                          clip->duration == original->duration && clip->source_start == original->source_start};
    find_held_curves(&work);
    if (!replay_original(&work, context) || !catch_up(&work, context) || work.untouched) {
        return work.untouched;
    }
    lb_doc_clip *restored = measure_clip(avatar, clip, work.held, arena, context);
    if (!restored) {
        return NULL;
    }
    if (work.unedited) {
        find_unchanged(&work, restored);
    }
    drop_needless_curves(&work, restored);
    return add_original_curves(&work, restored, context) ? restored : NULL;
}

static bool pass_over(const lb_doc_clip *clip, const lb_error *cause, const lb_context *context) {
    bool has_more = false;
    for (int32_t i = 0; i < clip->track_count; i++) {
        has_more |= clip->tracks[i].path[0] && !clip->tracks[i].is_stray;
    }
    if (!has_more || cause->code != LB_ERROR_ARGUMENT) {
        return lb_fail(context->error, cause->code, "clip \"%s\" has muscle curves, but %s", clip->name,
                       cause->message);
    }
    lb_note(context, LB_NOTE_WARNING, "the muscle curves of \"%s\" move nothing, since %s", clip->name, cause->message);
    return true;
}

bool lb_play_muscles(lb_document *document, int32_t first, const lb_document *original, const lb_context *context) {
    lb_arena *scratch = NULL;
    lb_avatar *avatar = NULL;
    lb_error cause = {0};
    bool succeeded = true;
    for (int32_t i = first; succeeded && i < document->clip_count; i++) {
        const lb_doc_clip *clip = document->clips[i];
        if (!lb_clip_has_muscles(clip)) {
            continue;
        }
        if (!scratch && (scratch = lb_arena_create(&context->allocator, &cause)) != NULL) {
            avatar = lb_avatar_create(document->model, original->clips, original->clip_count, scratch, &cause);
        }
        if (!avatar) {
            succeeded = pass_over(clip, &cause, context);
            continue;
        }
        const lb_doc_clip *played = lb_clip_from_muscles(avatar, clip, document->arena, context);
        succeeded = played || lb_fail_in(context->error, "clip \"%s\"", clip->name);
        if (played) {
            document->clips[i] = played;
            lb_note(context, LB_NOTE_RESAMPLED, "the muscles of \"%s\", as the model's joints; this is approximate",
                    clip->name);
        }
    }
    lb_arena_release(scratch);
    return succeeded;
}
