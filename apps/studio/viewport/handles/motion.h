// What a gizmo does. It needs no display.
#ifndef ST_VIEWPORT_HANDLES_MOTION_H
#define ST_VIEWPORT_HANDLES_MOTION_H

#include "core/quaternion.h"

typedef enum st_tool {
    ST_TOOL_MOVE,
    ST_TOOL_ROTATE,
    ST_TOOL_SCALE
} st_tool;

/// All that a drag has done since it began. The first two are in the world, and `factors` is along the gizmo's axes.
typedef struct st_motion {
    lb_vec3 shift;
    lb_quat turn;
    lb_vec3 factors;
} st_motion;

#define ST_NO_MOTION ((st_motion){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})

#endif
