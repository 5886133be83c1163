// The six effect nodes. Each is the part of an lb_effect_def that its kind has; its block gives its name and its times.
#ifndef LB_AUTHOR_COMPOSITION_NODES_EFFECT_H
#define LB_AUTHOR_COMPOSITION_NODES_EFFECT_H

#include "runtime/effects/tables.h"

/// Has an effect of `duration` seconds do, over its new length, what it did from `start` to `end`. Either may lie
/// outside it. Changes that fall outside are dropped. It shares what stays, and new parts go in `arena`.
bool lb_trim_effect(lb_effect_def *effect, double duration, double start, double end, lb_arena *arena, lb_error *error);

#endif
