#include "author/composition/nodes/trajectory.h"

#include "author/composition/node.h"
#include "author/composition/paths/draft.h"
#include "core/heading.h"
#include "core/scalar.h"
#include "runtime/playback/placement.h"

#define GRAVITY 9.80665
#define UP ((lb_vec3){0, 1, 0})
// How far a ray looks for ground, in metres.
#define DEEPEST 1000.0f

enum {
    HEADINGS_PER_SEGMENT = 16
};

static const char *const space_names[] = {"relative", "absolute", NULL};

#define ROW(member, kind) LB_FIELD(lb_trajectory_def, member, kind)
static const lb_field fields[] = {
    {ROW(path, STRUCT), .table = &lb_spline_table, .help = "Where the character goes; with no points, where it would."},
    {ROW(space, CHOICE), .choices = space_names,
     .help = "Whether the path is seen from the character as the block begins, or lies in the world."},
    {LB_RAMP_FIELD(lb_trajectory_def, progress),
     .help =
         "How far along the path it is, over the block from 0 to 1; steady if empty. On a closed path, 2 is two laps."},
    {ROW(facing, FLOAT), .high = 1, .initial = "1", .help = "From the clips' heading, at 0, to the path's."},
    {ROW(keep_heading, BOOL),
     .help = "Enters with the heading that it has, and turns only as the path does from there."},
    {ROW(pitch, FLOAT), .high = 1, .help = "How much it tips up and down with the path."},
    {ROW(bank, FLOAT), .low = -10, .high = 10, .help = "How much it leans into bends; 1 balances gravity."},
    {ROW(max_bank, FLOAT), .unit = LB_UNIT_ANGLE, .high = 90, .initial = "45", .help = "The farthest that it leans."},
    {ROW(bank_time, FLOAT), .unit = LB_UNIT_SECONDS, .low = 0.02, .high = 5, .initial = "0.25",
     .help = "How far ahead and behind it feels a bend."},
    {ROW(snap_to_ground, BOOL), .help = "Takes its height from the ground."},
    {ROW(ground_offset, FLOAT), .unit = LB_UNIT_METRES, .low = -1000, .high = 1000, .help = "Added to that height."},
    {ROW(ground_layers, INT), .high = INT32_MAX, .initial = "2147483647",
     .help = "The bits of objects that are ground."},
    {ROW(ground_above, FLOAT), .unit = LB_UNIT_METRES, .high = 1000, .initial = "100",
     .help = "What lies higher than this over the path is a roof, and no ground."},
    {ROW(align_to_ground, FLOAT), .high = 1, .takes_bool = true, .help = "How much it tilts with the ground."},
    {ROW(ground_radius, FLOAT), .unit = LB_UNIT_METRES, .high = 100, .initial = "0.3",
     .help = "The slope is measured this far to each side; 0 takes that of the triangle."},
};
const lb_table lb_trajectory_table = LB_TABLE("trajectory", lb_trajectory_def, fields,
                                              "Moves the character along a path, in place of its clips' travel.");

typedef struct route {
    const lb_trajectory_def *def;
    lb_journey journey;
    const double *distances;
    // The path's heading at even steps of each segment's parameter, counting whole turns; and the turn of one lap.
    const double *headings;
    double lap_turn;
    // In the composition.
    double start;
    lb_ray_query world;
} route;

static bool is_steep(lb_vec3 way) {
    return way.x * way.x + way.z * way.z <= 1e-8f * way.y * way.y;
}

// The heading of a direction, within half a turn of `near`. One that is straight up or down has that.
static double heading_near(lb_vec3 way, double near) {
    return is_steep(way) ? near : near + lb_least_angle(lb_atan2(way.x, way.z) - near);
}

static bool plan_route(route *planned, const lb_trajectory_def *def, const lb_comp_block *block, lb_arena *arena,
                       lb_error *error) {
    int32_t segments = lb_spline_segment_count(&def->path);
    double *headings = LB_NEW(arena, double, (size_t)segments *HEADINGS_PER_SEGMENT + 1, error), heading = 0;
    *planned = (route){.def = def, .journey = {def->path, def->progress, block->duration}, .start = block->start};
    planned->headings = headings;
    planned->distances = headings ? lb_spline_distances(&def->path, arena, error) : NULL;
    if (!planned->distances) {
        return false;
    }
    for (int32_t segment = 0; segment < segments; segment++) {
        lb_bezier bezier = lb_spline_segment(&def->path, segment);
        for (int32_t step = 0; step < HEADINGS_PER_SEGMENT; step++) {
            heading = heading_near(lb_bezier_velocity(&bezier, (step + 0.5) / HEADINGS_PER_SEGMENT), heading);
            headings[segment * HEADINGS_PER_SEGMENT + step] = heading;
        }
    }
    planned->lap_turn = heading + lb_least_angle(headings[0] - heading) - headings[0];
    return true;
}

static lb_spline_sample place_at(const route *on, double seconds) {
    return lb_journey_place(&on->journey, on->distances, lb_journey_progress(&on->journey, seconds));
}

static double path_heading(const route *on, double seconds) {
    double progress = lb_journey_progress(&on->journey, seconds);
    lb_spline_sample place = lb_journey_place(&on->journey, on->distances, progress);
    int32_t step = (int32_t)lb_min(place.parameter * HEADINGS_PER_SEGMENT, HEADINGS_PER_SEGMENT - 1);
    double heading = heading_near(place.direction, on->headings[place.segment * HEADINGS_PER_SEGMENT + step]);
    return heading + (on->def->path.closed ? floor(progress) * on->lap_turn : 0);
}

// How far the path has turned a character that entered with a heading of `entry` in its space, with whole turns, so
// that a part of it is as smooth as the whole.
static double path_turn(const route *on, double seconds, double entry) {
    double first = path_heading(on, 0);
    return path_heading(on, seconds) - first + (on->def->keep_heading ? 0 : lb_least_angle(first - entry));
}

// To the left of the path. It comes from three places and not from the curvature, which jumps at points.
static double bank_angle(const route *on, double seconds, lb_vec3 here) {
    double reach = on->def->bank_time;
    lb_vec3 came = lb_vec3_subtract(here, place_at(on, seconds - reach).position);
    lb_vec3 goes = lb_vec3_subtract(place_at(on, seconds + reach).position, here);
    double chord = lb_vec3_length(lb_vec3_across(lb_vec3_add(came, goes), UP));
    double leftward = chord > 1e-6 ? 2 * lb_vec3_cross(came, goes).y / (chord * reach * reach) : 0;
    bool backward =
        lb_journey_progress(&on->journey, seconds + reach) < lb_journey_progress(&on->journey, seconds - reach);
    double angle = on->def->bank * lb_atan2(backward ? -leftward : leftward, GRAVITY);
    return lb_clamp(angle, -on->def->max_bank, on->def->max_bank);
}

static bool cast_down(const route *on, lb_travel from, float above, float below, double *height, lb_vec3 *normal) {
    from.y += above;
    lb_ray ray = {from, {0, -1, 0}, above + below, (uint32_t)on->def->ground_layers};
    lb_ray_hit hit;
    if (!on->world.cast || !on->world.cast(on->world.user, &ray, &hit)) {
        return false;
    }
    *height = from.y - hit.distance;
    *normal = hit.normal;
    return true;
}

// The ground's rise in a metre along a level axis. Past an edge, that of the triangle at `foot` stands in.
static float slope_along(const route *on, lb_travel foot, lb_vec3 normal, lb_vec3 axis) {
    float radius = on->def->ground_radius, own = -lb_vec3_dot(normal, axis) / (float)lb_max(normal.y, 1e-3);
    double sum = 0;
    for (int side = -1; side <= 1; side += 2) {
        lb_travel beside = lb_travel_add(foot, (lb_travel){axis.x, 0, axis.z}, (double)side * radius);
        double height;
        lb_vec3 unused;
        bool met = radius > 1e-3f && cast_down(on, beside, 2 * radius, 2 * radius, &height, &unused);
        sum += met ? side * (height - foot.y) / radius : own;
    }
    return (float)(sum / 2);
}

// Snaps the position, and returns the tilt.
static lb_quat meet_ground(const route *on, lb_travel *position) {
    const lb_trajectory_def *def = on->def;
    lb_travel foot = *position;
    lb_vec3 normal;
    if ((!def->snap_to_ground && def->align_to_ground == 0) ||
        !cast_down(on, *position, def->ground_above + 1e-3f, DEEPEST, &foot.y, &normal)) {
        return LB_QUAT_IDENTITY;
    }
    position->y = def->snap_to_ground ? foot.y + def->ground_offset : position->y;
    if (def->align_to_ground == 0) {
        return LB_QUAT_IDENTITY;
    }
    lb_vec3 up = {-slope_along(on, foot, normal, (lb_vec3){1, 0, 0}), 1,
                  -slope_along(on, foot, normal, (lb_vec3){0, 0, 1})};
    return lb_quat_slerp(LB_QUAT_IDENTITY, lb_quat_between(UP, lb_vec3_normalize(up, UP)), def->align_to_ground);
}

// The character's up in the path's space, banked and pitched.
static lb_vec3 leaning_up(const route *on, double seconds, const lb_spline_sample *place) {
    if (on->def->bank == 0 && on->def->pitch == 0) {
        return UP;
    }
    double bank = on->def->bank != 0 ? bank_angle(on, seconds, place->position) : 0;
    double pitch = on->def->pitch * lb_atan2(place->direction.y, lb_vec3_length(lb_vec3_across(place->direction, UP)));
    lb_vec3 up = {(float)lb_sin(bank), (float)(lb_cos(bank) * lb_cos(pitch)), (float)(-lb_cos(bank) * lb_sin(pitch))};
    return lb_quat_rotate(lb_yaw(path_heading(on, seconds)), up);
}

lb_placement lb_trajectory_frame(const lb_trajectory_def *def, const lb_placement *start) {
    if (def->space == LB_TRAJECTORY_ABSOLUTE) {
        return (lb_placement){{0, 0, 0}, LB_QUAT_IDENTITY};
    }
    return (lb_placement){start->position, lb_yaw_turn(lb_yaw_of(start->rotation))};
}

static lb_placement steer(void *setup, double time, const lb_placement *start, const lb_placement *below) {
    const route *on = setup;
    if (on->def->path.count == 0) {
        return *below;
    }
    double seconds = time - on->start, entry = lb_yaw_of(start->rotation);
    lb_placement frame = lb_trajectory_frame(on->def, start);
    lb_spline_sample place = place_at(on, seconds);
    lb_travel local = {place.position.x, place.position.y, place.position.z};
    lb_travel position = lb_travel_add(frame.position, lb_travel_rotate(frame.rotation, local), 1);
    lb_quat slope = meet_ground(on, &position);

    double by_path = path_turn(on, seconds, entry - lb_yaw_of(frame.rotation));
    double by_clips = lb_least_angle(lb_yaw_of(below->rotation) - entry);
    double heading = entry + by_clips + (by_path - by_clips) * on->def->facing;
    // One tilt about a level axis, so that the heading can be read back exactly by the block that follows.
    lb_vec3 up = lb_quat_rotate(slope, lb_quat_rotate(frame.rotation, leaning_up(on, seconds, &place)));
    return (lb_placement){position, lb_quat_multiply(lb_quat_between(UP, lb_vec3_normalize(up, UP)), lb_yaw(heading))};
}

static bool check_trajectory(const void *def, const lb_comp_block *block, lb_error *error) {
    (void)block;
    const lb_trajectory_def *trajectory = def;
    if (!lb_spline_check(&trajectory->path, error)) {
        return lb_fail_under(error, "/path");
    }
    return lb_ramp_check(trajectory->progress, error) || lb_fail_under(error, "/progress");
}

static bool link_trajectory(lb_linked_node *node, const void *def, const lb_node_linking *linking) {
    lb_error *error = linking->context->error;
    route *planned = LB_NEW(linking->arena, route, 1, error);
    if (!planned || !plan_route(planned, def, linking->block, linking->arena, error)) {
        return false;
    }
    planned->world = lb_evaluator_world(linking->evaluator);
    node->setup = planned;
    return true;
}

// A later start finds the character where the path had brought it, so a relative path is seen anew from there.
static bool move_start(lb_trajectory_def *def, const lb_comp_block *block, double seconds, lb_arena *arena,
                       lb_error *error) {
    route old;
    if (!plan_route(&old, def, block, arena, error)) {
        return false;
    }
    lb_path_draft draft = {def->path, arena, error};
    if (def->space == LB_TRAJECTORY_RELATIVE &&
        !lb_path_draft_transform(&draft, lb_vec3_scale(place_at(&old, seconds).position, -1), (lb_vec3){1, 1, 1},
                                 lb_yaw_turn(-def->facing * path_turn(&old, seconds, 0)))) {
        return false;
    }
    def->path = draft.path;
    def->keep_heading |= def->facing > 0 && def->facing < 1;
    return true;
}

// The whole path stays, and only the progress is trimmed, so that trimming back restores it.
static bool trim_trajectory(void *def, const lb_comp_block *block, double start, double end, lb_arena *arena,
                            lb_error *error) {
    static const lb_ramp_point steady[] = {{0, 0, LB_EASE_LINEAR}, {1, 1, LB_EASE_LINEAR}};
    lb_trajectory_def *trajectory = def;
    lb_journey journey = {trajectory->path, trajectory->progress, block->duration};
    bool moved = start > 0 || lb_journey_progress(&journey, start) != lb_journey_progress(&journey, 0);
    if (moved && !move_start(trajectory, block, start, arena, error)) {
        return false;
    }
    if (trajectory->progress.count == 0) {
        trajectory->progress = (lb_ramp){steady, LB_COUNT_OF(steady)};
    }
    return lb_ramp_trim(&trajectory->progress, start / block->duration, end / block->duration, arena, error);
}

const lb_node_type lb_trajectory_node = {
    .check = check_trajectory,
    .link = link_trajectory,
    .steer = steer,
    .trim = trim_trajectory,
};
