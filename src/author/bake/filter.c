// Leaving joints and properties out of a baked clip.
#include "author/anatomy/find_humanoid.h"
#include "author/anatomy/human_names.h"
#include "author/assets/types.h"
#include "author/bake/bakery.h"
#include "author/composition/node.h"
#include "author/stretch.h"
#include "runtime/pack/pack.h"
#include "runtime/pose/pose.h"

#include <string.h>

typedef struct filter {
    const lb_bakery *work;
    /// The mask's section, and the skeleton that it is for. NULL without a mask.
    lb_mask *mask;
    lb_binding binding;
    lb_humanoid humanoid;
} filter;

static void close_pack(void *pack) {
    lb_close_pack(pack);
}

static void destroy_mask(void *mask) {
    lb_destroy_mask(mask);
}

// The mask is viewed with the result, whose skeleton may have gained a root, and has the result's curves.
static lb_pack *view_with_mask(const lb_bakery *work) {
    const lb_node_linking linking = {.evaluator = work->evaluator, .context = work->context};
    const lb_document *file = lb_link_document(&linking, work->def->mask);
    const lb_doc_asset *asset = file ? lb_lone_asset(file) : NULL;
    if (file && (!asset || asset->type != &lb_mask_asset)) {
        lb_error_set(work->error, LB_ERROR_INVALID, "%.200s is no mask", work->def->mask);
    }
    if (!asset || asset->type != &lb_mask_asset || !lb_doc_clip_finish(work->clip, work->error)) {
        return NULL;
    }
    lb_doc_asset mask = *asset;
    lb_document both = *work->document;
    both.assets = &mask;
    both.asset_count = 1;
    lb_pack_def def = lb_default_pack_def();
    def.allocator = work->context->allocator;
    lb_pack *pack;
    return lb_view_document(&both, &def, &work->context->listener, &pack, work->error) == LB_OK &&
                   lb_arena_defer(work->scratch, close_pack, pack, work->error)
               ? pack
               : NULL;
}

static bool read_mask(filter *self) {
    const lb_bakery *work = self->work;
    const lb_pack *pack = view_with_mask(work);
    if (!pack || lb_create_mask(pack->skeleton, 1, &work->context->allocator, &self->mask, work->error) != LB_OK ||
        !lb_arena_defer(work->scratch, destroy_mask, self->mask, work->error)) {
        return false;
    }
    lb_read_stored_mask(&pack->assets[0], self->mask);
    return lb_binding_from_skeleton(&self->binding, pack->skeleton, work->scratch, work->error) &&
           (!work->def->muscles ||
            lb_find_humanoid(work->document->model, work->scratch, &self->humanoid, work->error));
}

static lb_human_bone bone_of_muscle(const lb_bake_def *def, const lb_track *track) {
    return def->muscles && !track->path[0] ? lb_human_bone_of_muscle(track->property) : LB_HUMAN_NONE;
}

// Of muscle curves, those such as "RootT.x" are positions.
static bool has_kept_property(const lb_bake_def *def, const lb_track *track) {
    if (bone_of_muscle(def, track) != LB_HUMAN_NONE) {
        return strstr(track->property, "T.") ? def->positions : def->rotations;
    }
    if (lb_is_stretch_track(track)) {
        return lb_stretch_track_axis(track) == LB_STRETCH_OF_LENGTH ? def->positions : def->scales;
    }
    return strcmp(track->property, LB_TRANSLATION) == 0 ? def->positions
           : strcmp(track->property, LB_ROTATION) == 0  ? def->rotations
                                                        : def->scales || strcmp(track->property, LB_SCALE) != 0;
}

static bool weigh_track(const filter *self, const lb_track *track, float *weight) {
    const lb_bakery *work = self->work;
    lb_human_bone bone = bone_of_muscle(work->def, track);
    if (bone != LB_HUMAN_NONE || lb_track_moves_node(track) || lb_is_stretch_track(track)) {
        int32_t node =
            bone != LB_HUMAN_NONE ? self->humanoid.nodes[bone] : lb_model_find_node(self->binding.model, track->path);
        *weight = node != LB_NONE ? self->mask->weights[self->binding.joint_of_node[node]] : 1;
        return true;
    }
    const char *name = lb_binding_curve_name(&self->binding, track, 0, work->scratch, work->error);
    lb_curve_id curve = name ? lb_name_map_find(&self->binding.curves, name) : LB_NONE;
    const float *weights = self->mask->weights + self->mask->skeleton->shape.group_count * LB_LANES;
    *weight = curve != LB_NONE ? weights[curve] : 1;
    return name != NULL;
}

bool lb_filter_baked_tracks(const lb_bakery *work) {
    filter self = {.work = work};
    lb_doc_clip *clip = work->clip;
    if (work->def->mask[0] && !read_mask(&self)) {
        return lb_fail_in(work->error, "the bake's mask");
    }
    int32_t kept = 0;
    bool keeps_root = false;
    for (int32_t i = 0; i < clip->track_count; i++) {
        const lb_track track = clip->tracks[i];
        float weight = 1;
        if (self.mask && !weigh_track(&self, &track, &weight)) {
            return false;
        }
        if (weight > 0 && has_kept_property(work->def, &track)) {
            keeps_root |= strcmp(track.path, clip->settings.root_motion.joint) == 0;
            clip->tracks[kept++] = track;
        }
    }
    clip->track_count = kept;
    clip->settings.root_motion = keeps_root ? clip->settings.root_motion : (lb_root_motion){.joint = ""};
    return true;
}
