// A scene as footage for the renderer.
#ifndef LB_SCENE_FILMING_H
#define LB_SCENE_FILMING_H

#include "render/footage.h"
#include "scene/host.h"
#include "scene/showing/showing.h"

/// Lives as long as `arena`, and runs a host of its own. With a `followed` object that is not LB_NONE, the camera
/// frames only that and what it carries. With `draws_rigs`, players have their rigs' debug lines. The showing is the
/// footage's alone.
const lb_footage *lb_film_scene(const lb_cast *cast, lb_showing *showing, double tick_rate, double duration,
                                int32_t followed, bool draws_rigs, lb_arena *arena, lb_error *error);

#endif
