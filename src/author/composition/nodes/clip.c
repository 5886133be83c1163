#include "author/composition/nodes/clip.h"

#include "author/composition/node.h"
#include "core/scalar.h"

#define FIELD(member, kind) LB_FIELD(lb_clip_node_def, member, kind)
#define MOST_SPEED 1e6

static const char *const beyond_names[] = {"auto", "hold", "loop", "ping_pong", "none", NULL};
static const char *const travel_names[] = {"auto", "turning", "in_place", "in_pose", NULL};
const char *const lb_additive_base_names[] = {"first_frame", "rest", NULL};

static const lb_field fields[] = {
    {FIELD(clip, STRING), .refers_to = "clip", .required = true,
     .help = "FILE, FILE#CLIP, another composition, or #NAME for an embedded clip."},
    {FIELD(offset, DOUBLE), .unit = LB_UNIT_SECONDS, .low = -1e9, .high = 1e9,
     .help = "How far into the clip it begins, from the end that it plays from. It may count whole loops."},
    {FIELD(speed, DOUBLE), .low = -MOST_SPEED, .high = MOST_SPEED, .initial = "1",
     .help = "Seconds of the clip in each second. Below 0, it plays from the other end."},
    {LB_RAMP_FIELD(lb_clip_node_def, speed_curve),
     .help = "Multiplies the speed, over the block from 0 to 1. Below 0, the clip runs back."},
    {FIELD(reverse, BOOL), .help = "Whether it plays from the clip's end."},
    {FIELD(extrapolation, CHOICE), .choices = beyond_names,
     .help = "What happens beyond the clip's ends. Auto loops a cycle and holds any other; none shows what is below."},
    {FIELD(travel, CHOICE), .choices = travel_names,
     .help = "Auto moves the character by the clip's root motion, or else by its movement over the ground. Turning "
             "turns it too, in_place drops that movement, and in_pose leaves it in the joints."},
    {FIELD(additive_base, CHOICE), .choices = lb_additive_base_names,
     .help = "On an additive layer, what a clip that is not additive is measured from."},
    {FIELD(mute_events, BOOL), .help = "Whether its events are left out."},
    {FIELD(event_start_loop, INT), .high = 1e9, .help = "The first loop that fires events, from 0."},
    {FIELD(event_max_loops, INT), .high = 1e9, .help = "How many loops fire events; 0 for all."},
    {FIELD(event_offset, DOUBLE), .unit = LB_UNIT_SECONDS, .low = -1e6, .high = 1e6,
     .help = "Is added to every event's time."},
    {FIELD(event_loop_delay, DOUBLE), .unit = LB_UNIT_SECONDS, .high = 1e6,
     .help = "Each loop's events come this much later again than those of the loop before."},
};
const lb_table lb_clip_node_table = LB_TABLE("clip_node", lb_clip_node_def, fields, "Plays a clip.");

// The area under an easing, from 0 to t.
static double eased_area(lb_easing easing, double t) {
    double left = 1 - t;
    switch (easing) {
    case LB_EASE_IN:
        return t * t * t / 3;
    case LB_EASE_OUT:
        return t * t - t * t * t / 3;
    case LB_EASE_IN_OUT:
        return t < 0.5 ? 2 * t * t * t / 3 : t - 0.5 + 2 * left * left * left / 3;
    case LB_EASE_SMOOTH:
        return t * t * t * (1 - t / 2);
    default:
        return t * t / 2;
    }
}

// The area under a ramp, from its first point.
static double area_to(lb_ramp ramp, double at) {
    const lb_ramp_point *from = ramp.points, *last = from + ramp.count - 1;
    double area = lb_min(at - from->at, 0) * from->value + lb_max(at - last->at, 0) * last->value;
    for (; from < last && from->at < at; from++) {
        double width = (double)from[1].at - from->at, share = width > 0 ? lb_min((at - from->at) / width, 1) : 0;
        area += width * (from->value * share + ((double)from[1].value - from->value) * eased_area(from->easing, share));
    }
    return area;
}

double lb_clip_node_progress(const lb_clip_node_def *def, double duration, double since) {
    if (def->speed_curve.count > 0 && duration > 0) {
        since = duration * (area_to(def->speed_curve, since / duration) - area_to(def->speed_curve, 0));
    }
    return def->offset + fabs(def->speed) * since;
}

static bool check(const void *value, const lb_comp_block *block, lb_error *error) {
    const lb_clip_node_def *def = value;
    (void)block;
    if (!def->clip[0]) {
        return lb_fail(error, LB_ERROR_INVALID, "/clip: it names no clip");
    }
    return lb_ramp_check(def->speed_curve, error) || lb_fail_under(error, "/speed_curve");
}

static bool trim(void *value, const lb_comp_block *block, double start, double end, lb_arena *arena, lb_error *error) {
    lb_clip_node_def *def = value;
    def->offset = lb_clip_node_progress(def, block->duration, start);
    return lb_ramp_trim(&def->speed_curve, start / block->duration, end / block->duration, arena, error);
}

static void scale(void *value, double factor) {
    lb_clip_node_def *def = value;
    def->speed /= factor;
    def->event_offset *= factor;
    def->event_loop_delay *= factor;
}

const lb_node_type lb_clip_node = {.check = check, .trim = trim, .scale = scale, .plays_clip = true};
