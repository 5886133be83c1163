// What an editor shows of a path: its line, length, speeds and the times of its points. All is in the path's space.
#ifndef LB_AUTHOR_COMPOSITION_PATHS_SURVEY_H
#define LB_AUTHOR_COMPOSITION_PATHS_SURVEY_H

#include "limber/ramp.h"
#include "runtime/spline/spline.h"

/// A path, and how it is travelled.
typedef struct lb_journey {
    lb_spline path;
    /// The progress over the journey from 0 to 1; with no points, a steady one. On a closed path, each 1 is a lap.
    lb_ramp progress;
    double duration;
} lb_journey;

/// The ramp's value some seconds in, with all its laps. Kept from 0 to 1 on an open path.
double lb_journey_progress(const lb_journey *journey, double seconds);

/// The place at such a progress.
lb_spline_sample lb_journey_place(const lb_journey *journey, const double *distances, double progress);

/// The least and the greatest progress that it has.
void lb_journey_extent(const lb_journey *journey, double *least, double *greatest);

/// A vertex of the line that shows a path.
typedef struct lb_survey_vertex {
    lb_vec3 position;
    float progress;
    /// The seconds at which it is first reached, or -1 if it never is.
    float time;
    /// Metres a second then; and the same from 0, the journey's slowest, to 1, its fastest. A steady one has 0.
    float speed, heat;
} lb_survey_vertex;

enum {
    LB_SURVEY_STEPS = 16
};

typedef struct lb_path_survey {
    double length;
    /// The path's points, with the handles that they use.
    lb_spline_point *points;
    /// Point i is vertex i * LB_SURVEY_STEPS.
    lb_survey_vertex *vertices;
    int32_t point_count, vertex_count;
} lb_path_survey;

bool lb_survey_path(const lb_journey *journey, lb_arena *arena, lb_path_survey *survey, lb_error *error);

/// The progress of the place nearest to the line through `origin` along `direction`, such as a click's, and how far
/// from it that is. With a direction of 0, the place nearest to `origin`.
double lb_survey_nearest(const lb_path_survey *survey, lb_vec3 origin, lb_vec3 direction, float *distance);

#endif
