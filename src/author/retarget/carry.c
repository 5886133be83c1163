// What a retargeted clip keeps as it is: morph weights, custom values, events and markers.
#include "author/expression_morphs.h"
#include "author/node_path.h"
#include "author/retarget/retarget_clip.h"
#include "author/stretch.h"

#include <string.h>

static bool copy_track(const lb_track *track, const char *path, const char *property, lb_doc_clip *result,
                       lb_error *error) {
    lb_track *copy = lb_doc_clip_add_track(result, path, property, track->type, track->curve_count, error);
    if (!copy) {
        return false;
    }
    *copy = *track;
    copy->path = path;
    copy->property = property;
    return lb_table_own(&lb_track_table, copy, result->arena, error);
}

/// Sets `is_kept`, by track, for the weights that drive a morph of the target.
static bool carry_morphs(const lb_retargeting *job, const lb_doc_clip *clip, bool *is_kept, lb_arena *scratch,
                         lb_doc_clip *result) {
    lb_error *error = job->context->error;
    const lb_skeleton_plan *source = &job->source.plan, *target = &job->target.plan;
    const lb_track **tracks = LB_NEW(scratch, const lb_track *, (size_t)source->curve_count, error);
    for (const lb_track *track = clip->tracks; tracks && track < clip->tracks + clip->track_count; track++) {
        const char *name =
            lb_track_morph_name(track) ? lb_binding_curve_name(&source->binding, track, 0, scratch, error) : "";
        if (!name) {
            return false;
        }
        lb_curve_id curve = lb_name_map_find(&source->binding.curves, name);
        if (name[0] && curve != LB_NONE) {
            tracks[curve] = track;
        }
    }
    bool succeeded = tracks != NULL;
    for (lb_curve_id curve = 0; succeeded && curve < target->curve_count; curve++) {
        lb_curve_id from = job->retargeter->curve_sources[curve];
        if (from != LB_NONE && tracks[from]) {
            is_kept[tracks[from] - clip->tracks] = true;
            succeeded =
                copy_track(tracks[from], target->curves[curve].path, target->curves[curve].property, result, error);
        }
    }
    return succeeded;
}

static lb_joint_id joint_at(const lb_retarget_character *character, const char *path) {
    int32_t node = path[0] ? lb_model_find_node(character->model, path) : LB_NONE;
    return node == LB_NONE ? LB_NONE : character->plan.binding.joint_of_node[node];
}

static const lb_node *target_node(const lb_retargeting *job, lb_joint_id joint) {
    return &job->target.model->nodes[job->target.plan.node_of_joint[joint]];
}

/// The path in the target for a custom value: the joint that the map gives its own, or else one of the same name.
static const char *custom_path(const lb_retargeting *job, const lb_track *track) {
    lb_joint_id from = joint_at(&job->source, track->path), to = joint_at(&job->target, track->path);
    if (from != LB_NONE && job->retargeter->bone_of_source[from] != LB_STAGE_BONE) {
        to = lb_retarget_place(job->retargeter, from, NULL);
    }
    return to != LB_NONE ? target_node(job, to)->path : track->path[0] ? NULL : "";
}

static bool carry_tracks(const lb_retargeting *job, const lb_doc_clip *clip, lb_arena *scratch, lb_doc_clip *result) {
    lb_error *error = job->context->error;
    bool *is_kept = LB_NEW(scratch, bool, (size_t)clip->track_count, error);
    if (!is_kept || !carry_morphs(job, clip, is_kept, scratch, result)) {
        return false;
    }
    lb_name_map taken = {.arena = scratch};
    const lb_track *example = NULL;
    int32_t lost = 0;
    for (const lb_track *track = clip->tracks; track && track < clip->tracks + clip->track_count; track++) {
        if (is_kept[track - clip->tracks] || lb_track_moves_node(track)) {
            continue;
        }
        // The feet were placed for the target's own lengths, which stretch metadata would change.
        const char *path = lb_track_morph_name(track) || lb_is_stretch_track(track) ? NULL : custom_path(job, track);
        const char *key = path ? lb_arena_format(scratch, error, "%zu:%s%s", strlen(path), path, track->property) : "";
        int32_t *slot = key ? lb_name_map_slot(&taken, key, error) : NULL;
        if (!slot || (path && *slot == LB_NONE && !copy_track(track, path, track->property, result, error))) {
            return false;
        }
        if ((!path || *slot != LB_NONE) && !lost++) {
            example = track;
        }
        *slot = 0;
    }
    if (example) {
        lb_note(job->context, LB_NOTE_DROPPED,
                "clip \"%s\": the target has no place for %d of its morphs and values, such as %s of \"%s\"",
                clip->name, lost, example->property, lb_short_name(example->path));
    }
    return lb_add_expression_morphs(result, job->target.model, error);
}

/// An event stays on a socket or another node that both have and the map does not drive. Otherwise it moves to the
/// joint that stands for its own, at the same place on the body.
static void place_event(const lb_retargeting *job, lb_doc_event *event) {
    lb_joint_id from = joint_at(&job->source, event->socket), same = joint_at(&job->target, event->socket);
    bool is_mapped = from != LB_NONE && job->retargeter->bone_of_source[from] != LB_STAGE_BONE;
    if (!lb_event_is_placed(event) || (event->socket[0] && from == LB_NONE)) {
        return;
    }
    lb_transform offset = {event->position, event->rotation, event->scale};
    lb_joint_id to = same != LB_NONE && !is_mapped ? same : lb_retarget_place(job->retargeter, from, &offset);
    const lb_node *node = to == LB_NONE ? NULL : target_node(job, to);
    event->socket = !node ? "" : joint_at(&job->target, node->name) == to ? node->name : node->path;
    if (lb_transform_is_finite(&offset)) {
        event->position = offset.translation;
        event->rotation = offset.rotation;
        event->scale = offset.scale;
    }
}

/// The root goes on carrying the travel where both sides have one, and otherwise the hips do.
static const char *travel_joint(const lb_retargeting *job, const char *path) {
    const lb_retargeter *retargeter = job->retargeter;
    lb_joint_id from = joint_at(&job->source, path), hips = retargeter->source.hips;
    bool is_above = from != LB_NONE && lb_joint_is_below(job->source.skeleton, hips, from);
    int32_t bone = is_above && retargeter->root_bone != LB_STAGE_BONE ? retargeter->root_bone : LB_HIPS_BONE;
    return target_node(job, retargeter->bones[bone].joint)->path;
}

bool lb_carry_retargeted_rest(const lb_retargeting *job, const lb_doc_clip *clip, lb_arena *scratch,
                              lb_doc_clip *result) {
    lb_error *error = job->context->error;
    const char **joint = &result->settings.root_motion.joint;
    *joint = (*joint)[0] ? lb_arena_string(result->arena, travel_joint(job, *joint), error) : *joint;
    bool succeeded = *joint && carry_tracks(job, clip, scratch, result);
    for (int32_t i = 0; succeeded && i < clip->event_count; i++) {
        lb_doc_event event = clip->events[i];
        place_event(job, &event);
        succeeded = lb_doc_clip_add_event(result, event, error);
    }
    return succeeded;
}
