#include "author/pack/clip_view.h"

#include "author/additive.h"
#include "author/pack/event_view.h"
#include "author/pack/stretch_view.h"
#include "author/pack/travel.h"
#include "author/stretch.h"

#include <string.h>

typedef struct viewer {
    const lb_binding *binding;
    lb_arena *arena, *scratch;
    lb_error *error;
    lb_clip *view;
    float *base;
    lb_keyed_track *tracks;
    /// For each float of a pose, whether a track has set it.
    bool *is_bound;
    int32_t unbound_count, reference_count;
    const lb_track *first_unbound;
    bool has_failed;
} viewer;

static void count_unbound(viewer *work, const lb_track *track) {
    if (!track->is_stray && work->unbound_count++ == 0) {
        work->first_unbound = track;
    }
}

// A track that never changes goes into the base pose.
static void add_track(viewer *work, const lb_keyed_track *track) {
    bool is_constant = true;
    for (int32_t i = 0; i < lb_keyed_key_count(track->kind); i++) {
        is_constant = is_constant && lb_keys_are_constant(&track->keys[i], 0);
    }
    work->is_bound[track->offset] = true;
    lb_keyed_track_evaluate(work->view, track, 0, work->base + track->offset, LB_LANES);
    if (!is_constant) {
        work->tracks[work->view->track_count++] = *track;
    }
}

// False if the place is taken.
static bool add_scalar(viewer *work, const lb_curve *curve, size_t offset) {
    if (work->is_bound[offset]) {
        return false;
    }
    const lb_pose_shape *shape = &work->view->shape;
    if (work->view->additive && !work->has_failed) {
        bool is_scale = offset >= shape->scales && offset < shape->curves;
        lb_curve_mapping mapping = lb_rebasing(work->binding->skeleton->rest[offset], is_scale, is_scale);
        mapping.times_like = curve;
        curve = lb_curve_map(work->arena, curve, &mapping, work->error);
        work->has_failed = !curve;
    }
    if (work->has_failed) {
        return true;
    }
    add_track(work,
              &(lb_keyed_track){.kind = LB_KEYED_SCALAR, .offset = (uint32_t)offset, .keys = lb_curve_keys(curve)});
    return true;
}

static bool bind_rotation(viewer *work, const lb_track *track, size_t offset) {
    lb_keys *keys = LB_NEW(work->arena, lb_keys, (size_t)track->curve_count, work->error);
    for (int32_t i = 0; keys && i < track->curve_count; i++) {
        keys[i] = track->curves[i] ? *lb_curve_keys(track->curves[i]) : (lb_keys){0};
    }
    if (keys) {
        add_track(work,
                  &(lb_keyed_track){track->type == LB_TRACK_EULER ? LB_KEYED_EULER : LB_KEYED_QUATERNION,
                                    (uint32_t)offset, keys, track->order, track->pre_rotation, track->post_rotation});
    }
    return keys != NULL;
}

static bool bind_rotation_difference(viewer *work, const lb_track *track, lb_joint_id joint) {
    const lb_curve *curves[4];
    lb_track difference = *track;
    difference.curves = memcpy(curves, track->curves, (size_t)track->curve_count * sizeof(void *));
    lb_quat rest = lb_rows_get(&work->view->shape, work->binding->skeleton->rest, joint).rotation;
    return lb_rebase_rotation(&difference, rest, LB_QUAT_IDENTITY, work->view->duration, work->arena, work->error) &&
           bind_rotation(work, &difference, lb_rotation_offset(joint));
}

static bool bind_to_joint(viewer *work, const lb_track *track, lb_joint_id joint) {
    const lb_pose_shape *shape = &work->view->shape;
    bool is_free = true;
    if (strcmp(track->property, LB_ROTATION) == 0) {
        is_free = !work->is_bound[lb_rotation_offset(joint)];
        if (is_free) {
            return work->view->additive ? bind_rotation_difference(work, track, joint)
                                        : bind_rotation(work, track, lb_rotation_offset(joint));
        }
    } else {
        bool is_scale = strcmp(track->property, LB_SCALE) == 0;
        size_t offset = is_scale ? lb_scale_offset(shape, joint) : lb_translation_offset(shape, joint);
        for (size_t c = 0; c < 3; c++) {
            is_free &= !track->curves[c] || add_scalar(work, track->curves[c], offset + c * LB_LANES);
        }
    }
    if (!is_free) {
        count_unbound(work, track);
    }
    return true;
}

static bool bind_to_curves(viewer *work, const lb_track *track) {
    bool is_whole = true;
    for (int32_t c = 0; c < track->curve_count; c++) {
        const char *name = lb_binding_curve_name(work->binding, track, c, work->scratch, work->error);
        if (!name) {
            return false;
        }
        lb_curve_id curve = lb_name_map_find(&work->binding->curves, name);
        is_whole &= !track->curves[c] ||
                    (curve != LB_NONE && add_scalar(work, track->curves[c], work->view->shape.curves + (size_t)curve));
    }
    if (!is_whole) {
        count_unbound(work, track);
    }
    return true;
}

static bool bind_track(viewer *work, const lb_track *track, int32_t node) {
    if (track->type == LB_TRACK_REFERENCE) {
        work->reference_count++;
        return true;
    }
    if (!lb_track_moves_node(track)) {
        return lb_is_hidden_stretch(track) || bind_to_curves(work, track);
    }
    if (node == LB_NONE) {
        count_unbound(work, track);
        return true;
    }
    lb_joint_id joint = work->binding->joint_of_node[node];
    return joint == LB_NONE || bind_to_joint(work, track, joint);
}

// Tracks that match a node by their whole path go first, and so win over those that match it by name.
static bool bind_tracks(viewer *work, const lb_doc_clip *clip) {
    const lb_model *model = work->binding->model;
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < clip->track_count; i++) {
            int32_t node = lb_model_find_node(model, clip->tracks[i].path);
            bool is_exact = node != LB_NONE && strcmp(model->nodes[node].path, clip->tracks[i].path) == 0;
            if (is_exact == (pass == 0) && (!bind_track(work, &clip->tracks[i], node) || work->has_failed)) {
                return false;
            }
        }
    }
    return true;
}

static void report(const viewer *work, const lb_doc_clip *clip, const lb_context *context) {
    if (work->first_unbound) {
        lb_note(context, LB_NOTE_DROPPED,
                "clip \"%s\": %d of %d tracks match nothing in the skeleton, such as the %s of \"%s\"", clip->name,
                work->unbound_count, clip->track_count, work->first_unbound->property, work->first_unbound->path);
    }
    if (work->reference_count > 0) {
        lb_note(context, LB_NOTE_DROPPED, "clip \"%s\": a pose has no place for its %d reference tracks", clip->name,
                work->reference_count);
    }
}

static void clear_differences(const lb_pose_shape *shape, float *rows) {
    for (lb_joint_id joint = 0; joint < shape->joint_count; joint++) {
        lb_rows_set(shape, rows, joint, &LB_TRANSFORM_IDENTITY);
    }
    memset(rows + shape->curves, 0, (shape->size - shape->curves) * sizeof *rows);
}

bool lb_view_clip(const lb_doc_clip *clip, const lb_binding *binding, lb_arena *arena, const lb_context *context,
                  lb_clip *view) {
    const lb_skeleton *skeleton = binding->skeleton;
    lb_error *error = context->error;
    *view = (lb_clip){.signature = skeleton->signature,
                      .shape = skeleton->shape,
                      .duration = clip->duration,
                      .name = clip->name,
                      .frame_rate = clip->frame_rate,
                      .layout = LB_LAYOUT_CURVES,
                      .looping = clip->settings.looping,
                      .additive = clip->settings.additive};
    // Travel may add two.
    size_t most_tracks = 2;
    for (int32_t i = 0; i < clip->track_count; i++) {
        most_tracks += (size_t)clip->tracks[i].curve_count;
    }
    viewer work = {.binding = binding, .arena = arena, .error = error, .view = view};
    view->base = work.base = lb_arena_copy(arena, skeleton->rest, view->shape.size, sizeof(float), error);
    if (work.base && view->additive) {
        clear_differences(&view->shape, work.base);
    }
    view->tracks = work.tracks = LB_NEW(arena, lb_keyed_track, most_tracks, error);
    work.scratch = lb_arena_create(lb_arena_allocator(arena), error);
    work.is_bound = work.scratch ? LB_NEW(work.scratch, bool, view->shape.size, error) : NULL;
    bool succeeded = work.base && work.tracks && work.is_bound && lb_arena_hold(arena, clip->arena, error) &&
                     bind_tracks(&work, clip) &&
                     (view->additive || lb_extract_travel(clip, binding, work.tracks, arena, context, view)) &&
                     lb_view_events(clip, binding, arena, view, error) &&
                     (view->additive || lb_view_stretch(clip, binding, arena, view, error)) &&
                     lb_clip_prepare(view, arena, error);
    if (succeeded) {
        report(&work, clip, context);
    }
    lb_arena_release(work.scratch);
    return succeeded;
}

bool lb_check_clip_binds(const lb_doc_clip *clip, const lb_binding *binding, lb_error *error) {
    int32_t stray = LB_NONE;
    for (int32_t i = clip->track_count - 1; i >= 0; i--) {
        if (!lb_track_moves_node(&clip->tracks[i])) {
            continue;
        }
        if (lb_model_find_node(binding->model, clip->tracks[i].path) != LB_NONE) {
            return true;
        }
        stray = i;
    }
    return stray == LB_NONE ||
           lb_fail(error, LB_ERROR_INVALID, "the skeleton has none of the joints that it moves, such as \"%s\"",
                   clip->tracks[stray].path);
}
