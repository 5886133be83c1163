// The character of a composition: its model, and the blocks' clips and masks on it.
#include "author/assets/mask.h"
#include "author/assets/types.h"
#include "author/composition/evaluation/outsiders.h"
#include "author/composition/evaluation/parts.h"
#include "author/pack/clip_view.h"
#include "core/heading.h"
#include "core/scalar.h"
#include "runtime/pack/pack.h"
#include "runtime/rig/rig_pose.h"

#include <string.h>

// A clip with no root motion of its own travels if, in shares of the character's size, it ends this far from where it
// began or is ever that far from where the model stands.
#define LEAST_WAY 0.02
#define LEAST_STRAYING 0.15
#define STRAYING_SAMPLES 32

/// One clip with each kind of travel, made when a block first needs it.
typedef struct clip_forms {
    const lb_clip *views[LB_TRAVEL_IN_POSE + 1];
} clip_forms;

typedef struct linker {
    lb_evaluator *evaluator;
    const lb_context *context;
    lb_error *error;
    /// By reference.
    lb_name_map clip_indices, mask_indices;
    const lb_mask **masks;
    clip_forms *forms;
    lb_binding binding;
    /// The first block's clip, whose start shows which way is ahead.
    const lb_clip *leading;
    lb_pose *rest, *trial;
    const lb_matrix *rest_joints;
    /// Of the rest pose, in metres.
    double size;
} linker;

static bool fail_in_clip(const linker *self, const lb_live_block *live) {
    lb_error_prefix_pointer(self->error, "/clip");
    return lb_fail_in_node(self->evaluator->composition, live->layer, live->block, self->error);
}

// The first file of clips that has nodes. Where no model is named, that is the character.
static const lb_document *find_model(linker *self) {
    lb_evaluator *evaluator = self->evaluator;
    for (int32_t i = 0; i < evaluator->order.count; i++) {
        const lb_live_block *live = evaluator->order.items[i];
        if (!live->type->plays_clip || live->clip.def.clip[0] == '#') {
            continue;
        }
        const lb_document *take = lb_open_clip(evaluator, live->clip.def.clip, NULL, self->context);
        if (!take) {
            fail_in_clip(self, live);
        }
        if (!take || take->model->node_count > 0) {
            return take;
        }
    }
    lb_error_set(self->error, LB_ERROR_INVALID, "/model: it names no model, and has no clip from a file that has one");
    return NULL;
}

static bool begin_character(linker *self) {
    lb_evaluator *evaluator = self->evaluator;
    const char *reference = evaluator->composition->model;
    const lb_document *model = evaluator->def.model;
    if (!model && reference[0]) {
        model = lb_open_reference(evaluator, reference, self->context);
        if (!model || (model->model->node_count == 0 &&
                       !lb_fail(self->error, LB_ERROR_INVALID, "%.200s has no joints", reference))) {
            return lb_fail_in(self->error, "/model");
        }
    }
    model = model ? model : find_model(self);
    lb_document *character = model ? lb_document_of_model(&self->context->allocator, model, self->error) : NULL;
    bool succeeded = character && lb_arena_hold(evaluator->arena, character->arena, self->error);
    if (succeeded) {
        character->assets = NULL;
        character->asset_count = 0;
        evaluator->character = character;
    }
    lb_destroy_document(character);
    return succeeded;
}

static bool add_clip(linker *self, lb_live_clip *clip) {
    lb_document *character = self->evaluator->character;
    int32_t *index = lb_name_map_slot(&self->clip_indices, clip->def.clip, self->error);
    if (index && *index == LB_NONE) {
        const lb_document *take = lb_open_clip(self->evaluator, clip->def.clip, character, self->context);
        if (!take || !lb_add_bound_clip(character, take, self->context)) {
            return false;
        }
        *index = character->clip_count - 1;
    }
    clip->index = index ? *index : LB_NONE;
    return index != NULL;
}

// In the view, a mask goes by its reference, since two files may give the same name.
static bool add_mask(linker *self, const char *reference, int32_t *found) {
    lb_document *character = self->evaluator->character;
    int32_t *index = reference[0] ? lb_name_map_slot(&self->mask_indices, reference, self->error) : NULL;
    *found = index ? *index : LB_NONE;
    if (!index || *index != LB_NONE) {
        return index || !reference[0];
    }
    const lb_document *file = lb_open_reference(self->evaluator, reference, self->context);
    const lb_doc_asset *asset = file ? lb_lone_asset(file) : NULL;
    if (!asset || asset->type != &lb_mask_asset) {
        return file && lb_fail(self->error, LB_ERROR_INVALID, "%.200s is no mask", reference);
    }
    lb_doc_asset copy = *asset;
    lb_doc_mask *mask = lb_copy_asset_value(asset, self->evaluator->arena, self->error);
    if (!mask) {
        return false;
    }
    mask->name = reference;
    copy.value = mask;
    *found = *index = character->asset_count;
    return lb_document_add_asset(character, copy, self->error);
}

static bool gather_block(linker *self, lb_live_block *live) {
    const lb_comp_layer *layer = live->layer;
    int layer_index = (int)(layer - self->evaluator->composition->layers);
    if (!add_mask(self, layer->mask, &live->layer_mask_index)) {
        return lb_fail_in(self->error, "layer \"%.80s\": /layers/%d/mask", layer->name, layer_index);
    }
    if (!add_mask(self, live->block->mask, &live->mask_index)) {
        return lb_fail_in(self->error, "layer \"%.80s\", block \"%.80s\": /layers/%d/blocks/%d/mask", layer->name,
                          live->block->name, layer_index, (int)(live->block - layer->blocks));
    }
    return !live->type->plays_clip || add_clip(self, &live->clip) || fail_in_clip(self, live);
}

static void destroy_mask(void *mask) {
    lb_destroy_mask(mask);
}

static lb_mask *new_mask(const linker *self) {
    lb_mask *mask;
    return lb_create_mask(self->evaluator->skeleton, 1, &self->context->allocator, &mask, self->error) == LB_OK &&
                   lb_arena_defer(self->evaluator->arena, destroy_mask, mask, self->error)
               ? mask
               : NULL;
}

static bool read_masks(linker *self) {
    const lb_pack *pack = self->evaluator->pack;
    self->masks = lb_arena_allocate(self->evaluator->arena, (size_t)pack->asset_count, sizeof(void *), self->error);
    for (int32_t i = 0; self->masks && i < pack->asset_count; i++) {
        lb_mask *mask = new_mask(self);
        if (!mask) {
            return false;
        }
        lb_read_stored_mask(&pack->assets[i], mask);
        self->masks[lb_name_map_find(&self->mask_indices, pack->assets[i].name)] = mask;
    }
    return self->masks != NULL;
}

static bool link_masks(const linker *self, lb_live_block *live) {
    live->layer_mask = live->layer_mask_index == LB_NONE ? NULL : self->masks[live->layer_mask_index];
    live->own_mask = live->mask_index == LB_NONE ? NULL : self->masks[live->mask_index];
    if (!live->layer_mask || !live->own_mask) {
        live->mask = live->layer_mask ? live->layer_mask : live->own_mask;
        return true;
    }
    lb_mask *product = new_mask(self);
    for (size_t i = 0; product && i < product->skeleton->shape.weight_count; i++) {
        product->weights[i] = live->layer_mask->weights[i] * live->own_mask->weights[i];
    }
    live->mask = product;
    return product != NULL;
}

static bool prepare_clips(linker *self) {
    lb_evaluator *evaluator = self->evaluator;
    self->forms = LB_NEW(evaluator->arena, clip_forms, (size_t)evaluator->character->clip_count, self->error);
    self->rest = self->forms ? lb_new_pose(evaluator->skeleton, evaluator->arena, self->error) : NULL;
    self->trial = self->rest ? lb_new_pose(evaluator->skeleton, evaluator->arena, self->error) : NULL;
    if (!self->trial) {
        return false;
    }
    self->rest_joints = lb_pose_to_model(self->rest);
    for (lb_joint_id joint = 0; joint < evaluator->skeleton->shape.joint_count; joint++) {
        self->size = lb_max(self->size, lb_vec3_length(lb_matrix_column(&self->rest_joints[joint], 3)));
    }
    return lb_binding_from_skeleton(&self->binding, evaluator->skeleton, evaluator->arena, self->error);
}

// What there is to say of the clip was said when the pack viewed it.
static lb_clip *view_with(const linker *self, const lb_doc_clip *clip, lb_root_motion motion) {
    lb_context quiet = *self->context;
    quiet.listener = (lb_listener){0};
    lb_doc_clip changed = *clip;
    changed.settings.root_motion = motion;
    lb_clip *view = LB_NEW(self->evaluator->arena, lb_clip, 1, self->error);
    return view && lb_view_clip(&changed, &self->binding, self->evaluator->arena, &quiet, view) ? view : NULL;
}

static double level_distance(lb_travel a, lb_travel b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

static bool travels(const linker *self, const lb_clip *view) {
    if (!view->travel) {
        return false;
    }
    lb_vec3 stands = lb_matrix_column(&self->rest_joints[view->travel->joint], 3);
    double straying = 0;
    for (int i = 0; i <= STRAYING_SAMPLES; i++) {
        lb_travel at = lb_clip_travel(view, view->duration * i / STRAYING_SAMPLES);
        straying = lb_max(straying, level_distance(at, (lb_travel){stands.x, 0, stands.z}));
    }
    return straying > LEAST_STRAYING * self->size ||
           level_distance(lb_clip_travel(view, 0), lb_clip_travel(view, view->duration)) > LEAST_WAY * self->size;
}

static lb_quat first_rotation(const linker *self, const lb_clip *view, lb_joint_id joint) {
    lb_pose_sample(self->trial, view, 0);
    return lb_matrix_to_transform(&lb_pose_to_model(self->trial)[joint]).rotation;
}

// Takes begin facing any way. What this one differs by from the first clip leaves the pose with the rest of its
// heading.
static bool face_ahead(const linker *self, lb_clip *view) {
    if (!self->leading || !lb_travel_turns(view->travel)) {
        return true;
    }
    lb_arena *arena = self->evaluator->arena;
    lb_joint_id joint = view->travel->joint;
    lb_quat ahead = first_rotation(self, self->leading, joint);
    const lb_curve_mapping shift = {
        .time_scale = 1,
        .value_scale = 1,
        .value_shift = lb_yaw_of(lb_quat_multiply(first_rotation(self, view, joint), lb_quat_inverse(ahead)))};
    const lb_curve *heading = lb_curve_join(arena, &view->travel->keys[LB_HEADING], 1, NULL, self->error);
    heading = heading ? lb_curve_map(arena, heading, &shift, self->error) : NULL;
    lb_travel_track *travel = heading ? lb_arena_copy(arena, view->travel, 1, sizeof *travel, self->error) : NULL;
    if (travel) {
        travel->keys[LB_HEADING] = *lb_curve_keys(heading);
        view->travel = travel;
    }
    return travel != NULL;
}

// Changes `motion` from the clip's own settings to those of the view.
static const lb_clip *make_view(const linker *self, int32_t index, lb_block_travel travel, lb_root_motion *motion) {
    const lb_doc_clip *clip = self->evaluator->character->clips[index];
    const lb_clip *plain = lb_pack_clip(self->evaluator->pack, index);
    bool is_set = lb_root_motion_is_on(motion);
    if (travel == LB_TRAVEL_IN_POSE) {
        *motion = (lb_root_motion){.joint = ""};
        return is_set ? view_with(self, clip, *motion) : plain;
    }
    if (plain->additive || (travel == LB_TRAVEL_TURNING ? motion->yaw : is_set)) {
        return plain;
    }
    motion->x = motion->z = true;
    motion->yaw = travel == LB_TRAVEL_TURNING;
    lb_clip *view = view_with(self, clip, *motion);
    if (view && motion->yaw) {
        return face_ahead(self, view) ? view : NULL;
    }
    if (!view || travels(self, view)) {
        return view;
    }
    *motion = clip->settings.root_motion;
    return plain;
}

// The travel is that of the view with no outsiders held back, whose heading may have been turned to face ahead.
static const lb_clip *make_whole_view(const linker *self, int32_t index, lb_block_travel travel) {
    const lb_doc_clip *clip = self->evaluator->character->clips[index];
    lb_root_motion motion = clip->settings.root_motion;
    const lb_clip *view = make_view(self, index, travel, &motion);
    if (!view || !view->travel) {
        return view;
    }
    const lb_doc_clip *held = lb_hold_back_outsiders(clip, view, &self->binding, self->evaluator->arena, self->error);
    if (!held || held == clip) {
        return held ? view : NULL;
    }
    lb_clip *whole = view_with(self, held, motion);
    if (whole && lb_clip_travel_joint(whole) != view->travel->joint) {
        return view;
    }
    if (whole) {
        whole->travel = view->travel;
    }
    return whole;
}

static bool link_clip(linker *self, lb_live_block *live) {
    lb_evaluator *evaluator = self->evaluator;
    lb_live_clip *clip = &live->clip;
    clip_forms *forms = &self->forms[clip->index];
    const lb_clip **view = &forms->views[clip->def.travel];
    clip->view = *view = *view ? *view : make_whole_view(self, clip->index, clip->def.travel);
    if (!clip->view) {
        return false;
    }
    clip->beyond = clip->def.extrapolation != LB_BEYOND_AUTO ? clip->def.extrapolation
                   : clip->view->looping                     ? LB_BEYOND_LOOP
                                                             : LB_BEYOND_STAY;
    clip->adds = clip->view->additive || live->layer->mode == LB_LAYER_ADDS;
    self->leading = self->leading || clip->adds ? self->leading : clip->view;
    if (evaluator->travel_joint == LB_NONE) {
        evaluator->travel_joint = lb_clip_travel_joint(clip->view);
    }
    if (!clip->adds || clip->view->additive || clip->def.additive_base == LB_BASE_REST) {
        clip->base = clip->adds && !clip->view->additive ? self->rest : NULL;
        return true;
    }
    lb_pose *first_frame = lb_new_pose(evaluator->skeleton, evaluator->arena, self->error);
    clip->base = first_frame;
    return first_frame && lb_pose_sample(first_frame, clip->view, 0) == LB_OK;
}

bool lb_link_character(lb_evaluator *evaluator, const lb_context *context) {
    linker self = {evaluator, context, context->error, .clip_indices = {.arena = evaluator->arena},
                   .mask_indices = {.arena = evaluator->arena}};
    bool succeeded = begin_character(&self);
    for (int32_t i = 0; succeeded && i < evaluator->order.count; i++) {
        succeeded = gather_block(&self, evaluator->order.items[i]);
    }
    evaluator->pack = succeeded ? lb_view_for(evaluator, evaluator->character, context) : NULL;
    if (!evaluator->pack) {
        return false;
    }
    evaluator->character->assets = NULL;
    evaluator->character->asset_count = 0;
    evaluator->skeleton = lb_pack_skeleton(evaluator->pack);
    evaluator->travel_joint = LB_NONE;
    succeeded = read_masks(&self) && prepare_clips(&self);
    for (int32_t i = 0; succeeded && i < evaluator->order.count; i++) {
        lb_live_block *live = evaluator->order.items[i];
        succeeded = link_masks(&self, live) && (!live->type->plays_clip || link_clip(&self, live));
    }
    return succeeded;
}
