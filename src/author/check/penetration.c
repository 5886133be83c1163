// Floor penetration: a stretch of time in which a heel or a toe is below the floor.
#include "author/check/inspection.h"

#include "core/scalar.h"

/// Leg lengths between the lowest contact and the highest, past which they are on steps and not on one floor.
#define MOST_UNEVEN 0.2

static double depth_at(const lb_foot_path *foot, int32_t sample, double floor) {
    return floor - lb_min(lb_sole_height(foot, LB_HEEL, sample), lb_sole_height(foot, LB_TOE, sample));
}

static bool is_level(const lb_contacts *contacts) {
    const lb_foot_paths *paths = &contacts->paths;
    double low = INFINITY, high = -INFINITY;
    for (int32_t i = 0; i < contacts->count; i++) {
        const lb_contact *contact = &contacts->items[i];
        double depth =
            depth_at(&paths->feet[contact->leg], lb_wrap_step(paths, (contact->first + contact->last) / 2), 0);
        low = lb_min(low, depth);
        high = lb_max(high, depth);
    }
    return high - low <= MOST_UNEVEN * paths->leg_length;
}

static bool report(lb_inspection *inspection, lb_finding found, double floor) {
    found.mend = (lb_mend){.operation = "lift-feet"};
    lb_finding *finding = lb_add_finding(inspection, found);
    if (finding) {
        lb_mend_joint(inspection, finding, "bones");
    }
    return finding && lb_mend_number(inspection, finding, "floor", floor) && lb_mend_span(inspection, finding, 0.1);
}

bool lb_find_penetration(lb_inspection *inspection, const lb_footwork *feet) {
    const lb_foot_paths *paths = &feet->contacts.paths;
    const lb_check_def *def = inspection->def;
    if (!def->has_floor_height && feet->contacts.count == 0) {
        return true;
    }
    if (!def->has_floor_height && !is_level(&feet->contacts)) {
        inspection->findings->skipped[LB_FAULT_PENETRATION] =
            "the feet stand at several heights and no floor-height is given";
        return true;
    }
    double floor = def->has_floor_height ? def->floor_height : feet->contacts.floor;
    double threshold = def->floor_depth * inspection->scale.factor, offset = inspection->findings->start;
    for (int32_t leg = 0; leg < paths->foot_count; leg++) {
        lb_finding found = {.kind = LB_FAULT_PENETRATION,
                            .node = feet->body.legs[leg].ankle,
                            .track = LB_NONE,
                            .threshold = threshold,
                            .unit = LB_UNIT_METRES};
        // A stretch lasts while the foot is half as deep, so that one that wavers is found once.
        for (int32_t sample = 0; sample <= paths->step_count + 1; sample++) {
            double depth = sample <= paths->step_count ? depth_at(&paths->feet[leg], sample, floor) : 0;
            double time = offset + sample * paths->interval;
            if (depth > threshold / 2) {
                found.start = found.size > 0 ? found.start : time;
                found.end = lb_min(time, inspection->clip->duration);
                found.time = depth > found.size ? found.end : found.time;
                found.size = lb_max(found.size, depth);
            } else if (found.size > threshold && !report(inspection, found, floor)) {
                return false;
            } else {
                found.size = 0;
            }
        }
    }
    return true;
}
