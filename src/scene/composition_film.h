// A composition as footage for the renderer: its character, its objects and its effects.
#ifndef LB_SCENE_COMPOSITION_FILM_H
#define LB_SCENE_COMPOSITION_FILM_H

#include "author/composition/evaluator.h"
#include "render/footage.h"

/// Lives as long as `arena`, which the evaluator must too. `path` is the composition's, and `load` reads spawned
/// models. Where the evaluator keeps debug lines, they are drawn.
const lb_footage *lb_film_composition(lb_evaluator *evaluator, const char *path, const lb_load_def *load,
                                      lb_arena *arena, const lb_context *context);

#endif
