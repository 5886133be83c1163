// Playing the composition frame by frame, and keying what comes out.
#include "author/anatomy/body.h"
#include "author/bake/bakery.h"
#include "author/composition/node.h"
#include "author/stretch.h"

#include <stddef.h>
#include <string.h>

/// Values that are nearer than this share of their size are one.
#define SAME_VALUE 1e-6f
#define TRANSFORM_FLOATS (sizeof(lb_transform) / sizeof(float))

/// Each joint's and each curve's frames lie side by side.
typedef struct recording {
    lb_bakery *work;
    size_t frame_count;
    lb_transform *locals;
    float *curves;
    /// The first curve with a key at every frame, whose times the others share.
    const lb_curve *dense;
} recording;

static bool record(recording *self) {
    lb_bakery *work = self->work;
    for (size_t frame = 0; frame < self->frame_count; frame++) {
        if (frame % 256 == 255 && !lb_progress(work->context, "Baking", frame, self->frame_count)) {
            return false;
        }
        const lb_composed moment = lb_evaluate(work->evaluator, work->start + work->frames.times[frame]);
        work->placements[frame] = moment.placement;
        for (lb_joint_id joint = 0; joint < work->plan.joint_count; joint++) {
            lb_transform *local = &self->locals[(size_t)joint * self->frame_count + frame];
            *local = lb_pose_local(moment.pose, joint);
            local->rotation = frame ? lb_quat_align(local->rotation, local[-1].rotation) : local->rotation;
        }
        const float *curves = lb_pose_curves(moment.pose);
        for (size_t curve = 0; curve < (size_t)work->plan.curve_count; curve++) {
            self->curves[curve * self->frame_count + frame] = curves[curve];
        }
    }
    return true;
}

static bool stays_at(const float *values, size_t stride, size_t count, const float *value, int32_t width) {
    float size = 0;
    for (int32_t c = 0; c < width; c++) {
        size = fmaxf(size, fabsf(value[c]));
    }
    for (size_t i = 0; i < count; i++) {
        for (int32_t c = 0; c < width; c++) {
            if (fabsf(values[i * stride + (size_t)c] - value[c]) > SAME_VALUE * size) {
                return false;
            }
        }
    }
    return true;
}

static lb_curve_source keys_of(const recording *self, const float *values, size_t stride, bool is_still) {
    return (lb_curve_source){is_still ? 1 : self->work->frames.count,
                             self->work->frames.times,
                             values,
                             .value_stride = stride,
                             .segment = LB_SEGMENT_LINEAR,
                             .times_like = self->dense};
}

// A channel that stays still has one key, or none if it is at rest.
static bool key_channel(recording *self, const char *path, const char *property, const float *values,
                        const float *rest) {
    lb_doc_clip *clip = self->work->clip;
    int32_t width = strcmp(property, LB_ROTATION) == 0 ? 4 : 3;
    bool is_still = stays_at(values, TRANSFORM_FLOATS, self->frame_count, values, width);
    if (is_still && stays_at(values, 0, 1, rest, width)) {
        return true;
    }
    const lb_curve_source keys = keys_of(self, values, TRANSFORM_FLOATS, is_still);
    lb_track *track = lb_doc_clip_add_track(clip, path, property, width == 4 ? LB_TRACK_QUATERNION : LB_TRACK_VECTOR,
                                            width, self->work->error);
    if (!track || !lb_track_set_curves(track, clip->arena, &keys, self->work->error)) {
        return false;
    }
    self->dense = self->dense || is_still ? self->dense : track->curves[0];
    return true;
}

static const lb_transform *frames_of(const recording *self, int32_t node) {
    return self->locals + (size_t)self->work->plan.binding.joint_of_node[node] * self->frame_count;
}

static const float *floats_at(const lb_transform *transform, size_t offset) {
    return (const float *)((const char *)transform + offset);
}

static bool key_joints(recording *self) {
    static const struct {
        const char *property;
        size_t offset;
    } channels[] = {{LB_TRANSLATION, offsetof(lb_transform, translation)},
                    {LB_ROTATION, offsetof(lb_transform, rotation)},
                    {LB_SCALE, offsetof(lb_transform, scale)}};
    const lb_model *model = self->work->document->model;
    for (int32_t node = 0; node < model->node_count; node++) {
        const lb_transform *frames = frames_of(self, node);
        lb_transform rest = model->nodes[node].rest;
        rest.rotation = lb_quat_align(lb_quat_normalize(rest.rotation), frames->rotation);
        for (size_t i = 0; i < LB_COUNT_OF(channels); i++) {
            if (!key_channel(self, model->nodes[node].path, channels[i].property, floats_at(frames, channels[i].offset),
                             floats_at(&rest, channels[i].offset))) {
                return false;
            }
        }
    }
    return true;
}

static bool is_stretch_curve(const lb_planned_curve *curve) {
    return lb_is_stretch_track(
        &(lb_track){.property = curve->property, .type = curve->type, .curve_count = curve->component_count});
}

// The components of one track are consecutive curves.
static bool key_value(const recording *self, int32_t first, int32_t count) {
    const lb_bakery *work = self->work;
    const lb_planned_curve *curve = &work->plan.curves[first];
    const float *values = self->curves + (size_t)first * self->frame_count;
    bool is_at_rest = true;
    for (int32_t c = 0; c < count; c++) {
        is_at_rest &= stays_at(values + (size_t)c * self->frame_count, 1, self->frame_count, &curve[c].rest, 1);
    }
    if (is_at_rest || is_stretch_curve(curve)) {
        return true;
    }
    lb_track *track = lb_doc_clip_add_track(work->clip, curve->path, curve->property, curve->type,
                                            curve->component_count, work->error);
    for (int32_t c = 0; track && c < count; c++) {
        float *own = self->curves + (size_t)(first + c) * self->frame_count;
        for (size_t i = 0; curve->type == LB_TRACK_SWITCH && i < self->frame_count; i++) {
            own[i] = own[i] >= 0.5f ? 1 : 0;
        }
        lb_curve_source keys = keys_of(self, own, 1, stays_at(own, 1, self->frame_count, own, 1));
        keys.segment = curve->type == LB_TRACK_SWITCH ? LB_SEGMENT_HOLD : LB_SEGMENT_LINEAR;
        track->curves[curve[c].component] = lb_curve_create(work->clip->arena, &keys, work->error);
        track = track->curves[curve[c].component] ? track : NULL;
    }
    return track != NULL;
}

static bool key_values(const recording *self) {
    const lb_skeleton_plan *plan = &self->work->plan;
    for (int32_t first = 0, end = 1; first < plan->curve_count; first = end++) {
        while (end < plan->curve_count && plan->curves[end].path == plan->curves[first].path &&
               plan->curves[end].property == plan->curves[first].property) {
            end++;
        }
        if (!key_value(self, first, end - first)) {
            return false;
        }
    }
    return true;
}

// What plain clips do to lengths is in their tracks alone, unless it is to become muscles or was metadata already.
static bool may_stretch(const lb_bakery *work) {
    const lb_doc_composition *composition = lb_evaluator_composition(work->evaluator);
    bool found = work->def->muscles;
    for (int32_t i = 0; i < work->plan.curve_count; i++) {
        found |= is_stretch_curve(&work->plan.curves[i]);
    }
    for (int32_t i = 0; i < composition->layer_count; i++) {
        for (int32_t j = 0; !found && j < composition->layers[i].block_count; j++) {
            const lb_comp_block *block = &composition->layers[i].blocks[j];
            found = lb_block_node_type(block)->apply && lb_evaluator_plays(work->evaluator, block);
        }
    }
    return found;
}

// The distance of the hips, or of a topmost bone, from its parent is motion and no length.
static bool has_length(const lb_model *model, int32_t hips, int32_t node) {
    int32_t above = model->nodes[node].parent;
    while (hips != LB_NONE && above != LB_NONE && above != hips) {
        above = model->nodes[above].parent;
    }
    return model->nodes[node].is_bone && above != LB_NONE && (above == hips || model->nodes[above].is_bone);
}

static bool key_stretch(const recording *self) {
    const lb_bakery *work = self->work;
    const lb_model *model = work->document->model;
    lb_body body;
    bool succeeded = lb_find_body(model, work->scratch, &body, work->error);
    for (int32_t node = 0; succeeded && node < model->node_count; node++) {
        lb_stretch_samples samples = {model->nodes[node].path, model->nodes[node].rest, work->frames.count,
                                      work->frames.times,      frames_of(self, node),   1};
        // No length at rest leaves the scale alone to be recorded.
        samples.rest.translation = has_length(model, body.hips, node) ? samples.rest.translation : (lb_vec3){0, 0, 0};
        succeeded = !model->nodes[node].is_bone || lb_add_stretch(work->clip, &samples, work->error);
    }
    return succeeded;
}

static void note_references(const lb_bakery *work) {
    const lb_document *character = lb_evaluator_model(work->evaluator);
    for (int32_t i = 0; i < character->clip_count; i++) {
        const lb_doc_clip *clip = character->clips[i];
        for (int32_t t = 0; t < clip->track_count; t++) {
            if (clip->tracks[t].type == LB_TRACK_REFERENCE) {
                lb_note(work->context, LB_NOTE_DROPPED, "reference tracks, which no pose holds, such as %s of \"%s\"",
                        clip->tracks[t].property, clip->name);
                return;
            }
        }
    }
}

bool lb_bake_poses(lb_bakery *work) {
    recording self = {work, .frame_count = (size_t)work->frames.count};
    lb_arena *arena = lb_arena_create(&work->context->allocator, work->error);
    size_t joints = (size_t)work->plan.joint_count, curves = (size_t)work->plan.curve_count;
    self.locals = arena ? LB_NEW(arena, lb_transform, (joints * self.frame_count), work->error) : NULL;
    self.curves = self.locals ? LB_NEW(arena, float, (curves * self.frame_count), work->error) : NULL;
    work->placements = self.curves ? LB_NEW(work->scratch, lb_placement, self.frame_count, work->error) : NULL;
    bool succeeded = work->placements && record(&self) && key_joints(&self) && key_values(&self) &&
                     (!work->def->stretch || !may_stretch(work) || key_stretch(&self));
    lb_arena_release(arena);
    note_references(work);
    return succeeded;
}
