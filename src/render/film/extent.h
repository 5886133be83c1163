// How far posed figures reach in a camera's view, and the camera that just takes them in. No OpenGL.
#ifndef LB_RENDER_FILM_EXTENT_H
#define LB_RENDER_FILM_EXTENT_H

#include "limber/pack.h"
#include "render/camera.h"
#include "render/figure/bones.h"

/// A camera that follows keeps to a Gaussian average of the path, with this deviation.
#define LB_FOLLOW_SECONDS 0.3
#define LB_MAX_FRAMING_SAMPLES 2000

typedef struct lb_framing_def {
    /// As in lb_camera.
    double yaw, pitch;
    /// Width over height.
    double aspect;
    double zoom;
    /// What must fit. Where no mesh is shown, the bone figure is.
    bool shows_meshes, shows_bones;
    /// A time of the reel that must fit exactly. The others are sampled.
    double key_time;
} lb_framing_def;

/// The directions in which an extent is measured. Those from LB_LEFT are the view's side planes.
enum {
    LB_HIGH_X,
    LB_HIGH_Y,
    LB_HIGH_Z,
    LB_LOW_X,
    LB_LOW_Y,
    LB_LOW_Z,
    LB_NEAR,
    LB_LEFT,
    LB_RIGHT,
    LB_BOTTOM,
    LB_TOP,
    LB_DIRECTION_COUNT
};

typedef struct lb_sight {
    const lb_framing_def *def;
    lb_vec3 directions[LB_DIRECTION_COUNT];
} lb_sight;

typedef struct lb_extent {
    double along[LB_DIRECTION_COUNT];
} lb_extent;

/// What is drawn of a pack.
typedef struct lb_outline {
    const lb_pack *pack;
    /// Either may be NULL.
    lb_deformer **deformers;
    lb_bones *bones;
    double vertex_count;
    /// As in lb_actor.
    const bool *hidden_meshes;
} lb_outline;

/// Which points count, and what they are measured from, in the space of a pose's matrices.
typedef struct lb_point_region {
    lb_vec3 centre;
    float reach;
    lb_place shift;
} lb_point_region;

lb_sight lb_sight_of(const lb_framing_def *def);

bool lb_create_outline(lb_arena *arena, const lb_pack *pack, const lb_framing_def *def, lb_outline *outline,
                       lb_error *error);

lb_extent lb_measure_outline(const lb_outline *outline, const lb_sight *sight, const lb_matrix *model,
                             const float *curves, const lb_point_region *region);

lb_extent lb_empty_extent(void);
void lb_include_place(lb_extent *bounds, const lb_sight *sight, lb_place place, double radius);

/// Takes in `other`, as it is seen from `from`.
void lb_join_extent(lb_extent *bounds, const lb_sight *sight, const lb_extent *other, lb_place from);

/// 0 where nothing was included.
double lb_extent_diagonal(const lb_extent *bounds);
lb_place lb_extent_centre(const lb_extent *bounds);

/// The nearest camera whose side planes have the whole extent within them. Sets the radius that a scene needs with it.
lb_camera lb_fit_camera(const lb_extent *bounds, const lb_sight *sight, double size, double *radius);

/// How many moments to measure, where each costs about as much as deforming `cost` vertices. At least 2.
int32_t lb_count_framing_samples(double duration, double cost);

/// A round number of metres, for a subject of this size.
double lb_grid_spacing(double size);

/// The ground is at 0 for a character made to stand there. Otherwise it is where the feet mostly reach down to.
/// `lowest` has the character's lowest height at some times, and is sorted.
double lb_ground_height(double *lowest, int32_t count, double lowest_at_rest, double size);

#endif
