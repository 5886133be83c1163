// Moving the foot solver's state on: contacts, rays and locks.
#include "runtime/rig/feet/feet.h"

#include "runtime/rig/feet/easing.h"

#include <string.h>

// Speeds, in legs' lengths a second.
/// Out of a step that a foot has swung into; also the fastest that ground moves and still carries a foot.
#define CLIMBING_SPEED 4
#define SHUFFLING_SPEED 1.5f
/// A planted foot stays so up to this multiple of the limits for becoming so.
#define STICKINESS 1.5f
/// How far a swinging foot goes to gain one length on the hip, which moves on at a third of its speed.
#define SWING_OVER_LEAD 1.5f
/// Seconds. It ends every easing.
#define FOREVER 1e6

typedef struct stepping {
    const lb_solver_call *call;
    const lb_feet_def *def;
    const lb_leg_setup *setup;
    const lb_posed_leg *leg;
    lb_foot_state *foot;
    double seconds;
    bool is_first;
    /// Of the slowest point of the sole over the ground, and of the lowest point upward, as the clip has them.
    lb_vec3 velocity;
    float climb;
    /// How far the ground under an anchored foot has risen, and how much higher it is ahead of a swinging one.
    float carried, ahead;
} stepping;

static bool has(const stepping *self, lb_foot_flag flag) {
    return self->foot->flags & flag;
}

static void set(const stepping *self, lb_foot_flag flag, bool is_set) {
    self->foot->flags = is_set ? self->foot->flags | flag : self->foot->flags & ~(uint32_t)flag;
}

static lb_foot_goal goal_of(const stepping *self) {
    return lb_place_foot(self->def, self->leg, self->foot);
}

// An update of no time shows no speeds, and so leaves the contact as it was.
static void detect_swing(stepping *self) {
    const lb_feet_def *def = self->def;
    lb_foot_state *foot = self->foot;
    if (!(self->seconds > 1e-6)) {
        return;
    }
    const float rate = self->is_first ? 0 : (float)(1 / self->seconds);
    for (int i = 0; i < LB_SOLE_POINTS; i++) {
        lb_vec3 velocity = lb_vec3_scale(lb_level(lb_vec3_subtract(self->leg->sole[i], foot->sole[i])), rate);
        if (i == 0 || lb_vec3_length(velocity) < lb_vec3_length(self->velocity)) {
            self->velocity = velocity;
        }
        foot->sole[i] = self->leg->sole[i];
    }
    const float clearance = (float)lb_max(self->leg->clearance, 0);
    const float allowance = has(self, LB_FOOT_IS_PLANTED) ? STICKINESS : 1;
    self->climb = (clearance - foot->clearance) * rate;
    foot->clearance = clearance;
    set(self, LB_FOOT_IS_PLANTED,
        clearance <= def->contact_height * allowance && fabsf(self->climb) <= def->swing_speed * allowance &&
            lb_vec3_length(self->velocity) <= def->slip_speed * allowance);
}

static bool stays_down(const stepping *self) {
    return has(self, LB_FOOT_IS_PLANTED) && self->climb <= self->def->unlock_speed;
}

static bool may_lock(const stepping *self) {
    return self->def->lock && self->call->own.weight >= self->def->lock_weight && stays_down(self) &&
           has(self, LB_FOOT_HAS_GROUND);
}

static void hold_or_free(const stepping *self) {
    const lb_feet_def *def = self->def;
    lb_foot_state *foot = self->foot;
    if (has(self, LB_FOOT_IS_ANCHORED) && may_lock(self)) {
        const lb_foot_goal goal = goal_of(self);
        if (lb_vec3_length(goal.slide) <= def->max_drift && fabsf(goal.twist) <= def->max_twist) {
            foot->slide = goal.slide;
            foot->twist = goal.twist;
            return;
        }
        set(self, LB_FOOT_IS_RETURNING, true);
    }
    foot->flags &= ~(uint32_t)(LB_FOOT_IS_ANCHORED | LB_FOOT_SHUFFLES);
    const float slide = lb_vec3_length(foot->slide), twist = fabsf(foot->twist);
    foot->slide = lb_vec3_scale(foot->slide, lb_share_left(slide, def->max_drift, def->lock_blend, self->seconds));
    foot->twist *= lb_share_left(twist, def->max_twist, def->lock_blend, self->seconds);
    if (slide == 0 && twist == 0) {
        set(self, LB_FOOT_IS_RETURNING, false);
    }
}

// The foot is laid flat about its lowest point, so the footprint covers all that it will roll over.
static void lay_footprint(const stepping *self) {
    lb_foot_state *foot = self->foot;
    const lb_foot_goal goal = goal_of(self);
    foot->heading = lb_quat_rotate(lb_quat_from_axis_angle(LB_UP, foot->twist), self->leg->heading);
    foot->footprint = lb_vec3_step(goal.sole[goal.lowest], foot->heading, -self->setup->along[goal.lowest]);
}

// Returns the footing's shuffles.
static uint32_t take_footing(stepping *self) {
    lb_foot_state *foot = self->foot;
    const lb_footing footing = lb_feel_footing(self->call, self->setup, foot);
    const float before = goal_of(self).ankle.y;
    foot->ground = footing.ground;
    foot->normal = footing.normal;
    set(self, LB_FOOT_HAS_GROUND, footing.is_found);
    const float jump = goal_of(self).ankle.y - before;
    if (has(self, LB_FOOT_IS_ANCHORED) && fabsf(jump) <= CLIMBING_SPEED * self->leg->length * self->seconds) {
        self->carried = jump;
    } else {
        foot->lift -= jump;
    }
    return footing.shuffles;
}

// It looks no farther than the foot is likely to land: a little past the hip.
static void look_ahead(stepping *self) {
    const lb_posed_leg *leg = self->leg;
    const lb_foot_state *foot = self->foot;
    const lb_vec3 way = lb_vec3_normalize(self->velocity, foot->heading);
    const float lead = lb_vec3_dot(lb_vec3_subtract(leg->ankle, leg->hip), way);
    const double speed = lb_max(lb_vec3_length(self->velocity), 2 * leg->length);
    const float left = SWING_OVER_LEAD * (0.35f * leg->length - lead);
    const float distance = (float)lb_max(lb_min(speed * self->def->anticipation, left), 0);
    if (stays_down(self) || !has(self, LB_FOOT_HAS_GROUND) || self->def->anticipation == 0) {
        return;
    }
    const float front = lb_vec3_dot(way, foot->heading) > 0 ? self->setup->sole_length : 0;
    const lb_vec3 point = lb_vec3_step(lb_vec3_step(foot->footprint, foot->heading, front), way, distance);
    lb_vec3 ground, normal;
    if (lb_find_ground(self->call, point, &ground, &normal)) {
        self->ahead = ground.y - lb_ground_under(foot, point);
    }
}

static void ease_height(const stepping *self) {
    const lb_feet_def *def = self->def;
    lb_foot_state *foot = self->foot;
    lb_spring_to(&foot->lift, &foot->lift_speed, (float)lb_max(self->ahead, 0), def->smoothing, self->seconds);
    if (stays_down(self)) {
        const float left = lb_share_left(fabsf(foot->lift), 0.2f * self->leg->length, def->smoothing, self->seconds);
        foot->lift *= left;
        foot->lift_speed *= left;
    }
    const float lowest = -foot->clearance * (1 - foot->grip);
    if (foot->lift < lowest && has(self, LB_FOOT_HAS_GROUND)) {
        foot->lift = (float)lb_min(foot->lift + CLIMBING_SPEED * self->leg->length * self->seconds, lowest);
    }
}

// Returns whether the sole has finished turning.
static bool ease_tilt(const stepping *self) {
    const lb_feet_def *def = self->def;
    lb_foot_state *foot = self->foot;
    const float share = def->rotation_weight * (has(self, LB_FOOT_IS_PLANTED) ? 1 : def->swing_weight);
    const lb_vec3 wanted = lb_quat_rotate(lb_share_of_turn(lb_quat_between(LB_UP, foot->normal), share), LB_UP);
    const float left = lb_share_left(lb_vec3_distance(foot->tilt, wanted), 0.5f, def->swing_blend, self->seconds);
    foot->tilt = lb_vec3_normalize(lb_vec3_lerp(wanted, foot->tilt, left), LB_UP);
    return left == 0;
}

static float held_gap(const lb_foot_state *foot, uint32_t point) {
    return foot->held[point].y - lb_ground_under(foot, foot->held[point]);
}

// The hold passes to a point that is clearly lower, where that was at the moment between two updates when it touched.
static void pass_hold(const stepping *self) {
    lb_foot_state *foot = self->foot;
    const lb_foot_goal goal = goal_of(self);
    const float below = goal.gaps[foot->pivot] - goal.gaps[goal.lowest];
    if (below > 1e-4f * self->leg->length) {
        const float above = (float)lb_max(held_gap(foot, goal.lowest) - held_gap(foot, foot->pivot), 0);
        foot->pivot = goal.lowest;
        foot->held[goal.lowest] =
            lb_vec3_lerp(foot->held[goal.lowest], goal.sole[goal.lowest], above / (above + below));
    }
}

static void anchor(const stepping *self) {
    lb_foot_state *foot = self->foot;
    const bool was_anchored = has(self, LB_FOOT_IS_ANCHORED);
    const bool holds = may_lock(self) && !has(self, LB_FOOT_IS_RETURNING);
    const double change = self->def->lock_blend > 0 ? 3 * self->seconds / self->def->lock_blend : 1;
    foot->grip = (float)lb_clamp(foot->grip + (holds ? change : -change), 0, 1);
    if (was_anchored) {
        pass_hold(self);
    }
    if (!holds && !was_anchored) {
        return;
    }
    const lb_foot_goal goal = goal_of(self);
    foot->pivot = was_anchored ? foot->pivot : goal.lowest;
    for (uint32_t i = 0; i < LB_SOLE_POINTS; i++) {
        // Rounding must not walk the pivot away.
        const bool stays = was_anchored && i == foot->pivot;
        foot->held[i] = stays ? (lb_vec3){foot->held[i].x, goal.sole[i].y, foot->held[i].z} : goal.sole[i];
    }
    set(self, LB_FOOT_IS_ANCHORED, true);
}

static float sign_of(uint32_t ways, lb_foot_flag plus, lb_foot_flag minus) {
    return ways & plus ? 1.0f : ways & minus ? -1.0f : 0;
}

// Returns whether it moved.
static bool shuffle(const stepping *self, uint32_t ways) {
    lb_foot_state *foot = self->foot;
    if (!has(self, LB_FOOT_IS_ANCHORED) || !ways) {
        return false;
    }
    foot->flags |= ways;
    const lb_vec3 way =
        lb_vec3_step(lb_vec3_scale(foot->heading, sign_of(ways, LB_FOOT_WENT_FORWARD, LB_FOOT_WENT_BACK)),
                     lb_vec3_cross(LB_UP, foot->heading), sign_of(ways, LB_FOOT_WENT_LEFT, LB_FOOT_WENT_RIGHT));
    const double most = 0.1 * self->setup->sole_length;
    const float distance = (float)lb_min(SHUFFLING_SPEED * self->leg->length * self->seconds, most);
    for (int i = 0; i < LB_SOLE_POINTS; i++) {
        foot->held[i] = lb_vec3_step(foot->held[i], way, distance);
    }
    foot->footprint = lb_vec3_step(foot->footprint, way, distance);
    return true;
}

static void step_foot(stepping *self) {
    lb_foot_state *foot = self->foot;
    detect_swing(self);
    hold_or_free(self);
    if (!has(self, LB_FOOT_IS_ANCHORED)) {
        lay_footprint(self);
    }
    const uint32_t ways = take_footing(self);
    look_ahead(self);
    ease_height(self);
    const bool has_turned = ease_tilt(self);
    anchor(self);
    const bool shuffles = shuffle(self, ways);
    const bool is_at_rest = has_turned && foot->grip == 1 && foot->lift == 0 && !shuffles;
    set(self, LB_FOOT_IS_LOCKED, has(self, LB_FOOT_IS_ANCHORED) && is_at_rest);
}

void lb_step_feet(const lb_solver_call *call, void *state, double seconds) {
    const lb_feet_setup *setup = call->own.solver->setup;
    lb_feet_state *self = state;
    const bool is_first = call->is_airborne || !lb_move_feet_state(self, setup, &call->placement);
    if (is_first) {
        memset(self, 0, sizeof *self);
        if (call->is_airborne) {
            return;
        }
        self->placement = call->placement;
        self->is_known = true;
        seconds = FOREVER;
    }
    lb_posed_leg legs[LB_MAX_FEET];
    float ahead[LB_MAX_FEET], carried = 0;
    int32_t anchors = 0;
    for (int32_t i = 0; i < setup->def.leg_count; i++) {
        legs[i] = lb_read_leg(call, &setup->legs[i]);
        stepping foot = {call, &setup->def, &setup->legs[i], &legs[i], &self->feet[i], seconds, .is_first = is_first};
        anchors += has(&foot, LB_FOOT_IS_ANCHORED);
        step_foot(&foot);
        ahead[i] = foot.ahead;
        carried += foot.carried;
    }
    self->rise += anchors > 0 ? carried / (float)anchors : 0;
    lb_step_pelvis(&setup->def, self, legs, ahead, seconds);
    lb_check_feet_state(self);
}
