// A composition's effect blocks, as the effects that a game plays.
#ifndef LB_AUTHOR_COMPOSITION_EFFECT_BLOCKS_H
#define LB_AUTHOR_COMPOSITION_EFFECT_BLOCKS_H

#include "author/composition/evaluator.h"

bool lb_is_effect_block(const lb_comp_block *block);

/// An effect block as a whole definition, with the block's name and times. It shares the block's strings and lists.
lb_effect_def lb_block_effect(const lb_comp_block *block);

/// Fails for a bone or a socket that the character lacks. A human bone that no joint is named for, such as "leftFoot",
/// gets its joint's name. The error begins with a JSON Pointer.
bool lb_resolve_effect_bones(lb_effect_def *effect, const lb_evaluator *evaluator, lb_arena *arena, lb_error *error);

/// Both of those, with the weights of the layer and the block in the curve of its volume, amplitude, emission or scale.
/// Its files are as the composition names them. An error names the layer and the block.
bool lb_compile_effect(const lb_evaluator *evaluator, const lb_comp_layer *layer, const lb_comp_block *block,
                       lb_arena *arena, lb_effect_def *effect, lb_error *error);

/// The same for every effect block that plays from `start` to `end`, with times from `start`, in order. What lasts is
/// cut to that range, and what happens once is kept only if it begins there.
bool lb_compile_effects(const lb_evaluator *evaluator, double start, double end, lb_arena *arena,
                        lb_effect_def **effects, int32_t *count, lb_error *error);

/// Fails, naming the layer and the block, for a sound or a spawned model that is not there. `path` is the
/// composition's.
bool lb_check_block_files(const lb_doc_composition *composition, const char *path, const lb_comp_layer *layer,
                          const lb_comp_block *block, lb_arena *scratch, const lb_context *context);

#endif
