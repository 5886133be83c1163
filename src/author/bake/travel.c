// Putting the character's travel into the clip: on the root, and on whatever hangs beside that.
#include "author/edit/travel/travel.h"
#include "author/bake/bakery.h"
#include "author/carriers.h"
#include "author/edit/curve_choice.h"
#include "author/edit/travel/course.h"
#include "core/scalar.h"
#include "runtime/playback/placement.h"

/// Metres and radians within which the travel counts as none.
#define NO_TRAVEL 1e-4

typedef struct kept_parts {
    bool x, y, z, yaw;
} kept_parts;

typedef struct carrying {
    lb_bakery *work;
    const lb_model *model;
    /// By node: whether it moves with the character, and no node above it does.
    const bool *carries;
    /// The one of those that has most under it, or LB_NONE.
    int32_t root;
    kept_parts kept;
} carrying;

static kept_parts parts_to_keep(const lb_bake_def *def) {
    bool ground = def->root_mode == LB_BAKE_ROOT_STANDARD, rest = def->root_mode != LB_BAKE_ROOT_IN_PLACE;
    return (kept_parts){ground && !def->strip_x, rest && !def->strip_y, ground && !def->strip_z,
                        rest && !def->strip_yaw};
}

static bool carry(const carrying *self, const lb_placement *moves) {
    lb_bakery *work = self->work;
    return lb_carry_nodes(work->clip, self->model, self->carries, work->frames, moves, work->scratch, work->error);
}

// What is left of a placement: as seen from `origin`, and without the parts that are stripped.
static lb_placement kept_of(lb_placement placement, const lb_placement *origin, kept_parts kept) {
    if (origin) {
        const lb_quat back = lb_yaw_turn(-lb_yaw_of(origin->rotation));
        placement = (lb_placement){lb_travel_rotate(back, lb_travel_add(placement.position, origin->position, -1)),
                                   lb_turn(back, placement.rotation)};
    }
    const lb_travel at = placement.position;
    return (lb_placement){{kept.x ? at.x : 0, kept.y ? at.y : 0, kept.z ? at.z : 0},
                          kept.yaw ? placement.rotation
                                   : lb_turn(lb_yaw_turn(-lb_yaw_of(placement.rotation)), placement.rotation)};
}

static kept_parts parts_that_move(const lb_placement *moves, int32_t count) {
    kept_parts moving = {0};
    for (const lb_placement *move = moves; move < moves + count; move++) {
        const lb_travel way = lb_travel_add(move->position, moves->position, -1);
        moving.x = moving.z = moving.x || fabs(way.x) + fabs(way.z) > NO_TRAVEL;
        moving.y |= fabs(way.y) > NO_TRAVEL;
        moving.yaw |= fabs(lb_least_angle(lb_yaw_of(move->rotation) - lb_yaw_of(moves->rotation))) > NO_TRAVEL;
    }
    return moving;
}

// The clip's settings have a game take the same parts out of the pose again.
static bool follow_travel(const carrying *self) {
    lb_bakery *work = self->work;
    const lb_placement first = work->placements[0];
    for (int32_t frame = 0; frame < work->frames.count; frame++) {
        work->placements[frame] = kept_of(work->placements[frame], work->def->world_space ? NULL : &first, self->kept);
    }
    const kept_parts moving = parts_that_move(work->placements, work->frames.count);
    lb_root_motion motion = {"", moving.x && self->kept.x, moving.y, moving.z && self->kept.z, moving.yaw};
    if (lb_root_motion_is_on(&motion) && self->root != LB_NONE) {
        motion.joint = lb_arena_string(work->clip->arena, self->model->nodes[self->root].path, work->error);
        work->clip->settings.root_motion = motion;
    }
    return motion.joint && carry(self, work->placements);
}

// Turns `placements` into the moves that take the hips' own course to what is kept of it.
static bool plan_by_hips(const carrying *self) {
    lb_bakery *work = self->work;
    lb_figure figure;
    lb_course course;
    if (!lb_find_figure(self->model, work->clip, "", work->scratch, &figure, work->error)) {
        return false;
    }
    if (figure.hips == LB_NONE) {
        return lb_fail(work->error, LB_ERROR_ARGUMENT, "the root is to follow the hips, but there are none");
    }
    const lb_course_def def = {figure.hips, 0, work->clip->duration, 0, LB_STRIDE_SECONDS};
    if (!lb_measure_course(&figure, def, work->scratch, &course, work->error)) {
        return false;
    }
    lb_placement first = {0};
    for (int32_t frame = 0; frame < work->frames.count; frame++) {
        const lb_stance stance = lb_course_at(&course, work->frames.times[frame]);
        const lb_placement now = {{stance.position.x, work->placements[frame].position.y, stance.position.z},
                                  lb_yaw(stance.heading)};
        first = frame ? first : now;
        const lb_placement kept = kept_of(now, work->def->world_space ? NULL : &first, self->kept);
        const lb_quat turn = lb_yaw_turn(lb_yaw_of(kept.rotation) - lb_yaw_of(now.rotation));
        work->placements[frame] =
            (lb_placement){lb_travel_add(kept.position, lb_travel_rotate(turn, now.position), -1), turn};
    }
    return true;
}

static bool follow_hips(const carrying *self) {
    lb_bakery *work = self->work;
    const lb_argument axes[] = {{"position", lb_axes_names[self->kept.x * LB_AXIS_X + self->kept.z * LB_AXIS_Z]},
                                {"rotation", self->kept.yaw ? "y" : "none"}};
    if (work->def->root_joint[0]) {
        return lb_fail(work->error, LB_ERROR_ARGUMENT, "a root that follows the hips is found, so name no root joint");
    }
    return carry(self, work->placements) && plan_by_hips(self) && carry(self, work->placements) &&
           (!(self->kept.x || self->kept.z || self->kept.yaw) || lb_bakery_run(work, "extract-root", axes, 2));
}

bool lb_bake_travel(lb_bakery *work) {
    carrying self = {work, work->document->model, .kept = parts_to_keep(work->def)};
    int32_t chosen = LB_NONE;
    if (work->def->root_joint[0] && !lb_choose_node(self.model, work->def->root_joint, &chosen, work->error)) {
        return lb_fail_in(work->error, "the root joint");
    }
    self.carries =
        lb_find_carriers(lb_evaluator_model(work->evaluator), chosen, &self.root, work->scratch, work->error);
    return self.carries && (work->def->root_driver == LB_BAKE_BY_HIPS ? follow_hips(&self) : follow_travel(&self));
}
