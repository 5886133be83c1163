// Joints that hang beside the one that travels, as feet and IK goals do beside the hips.
#ifndef LB_AUTHOR_COMPOSITION_EVALUATION_OUTSIDERS_H
#define LB_AUTHOR_COMPOSITION_EVALUATION_OUTSIDERS_H

#include "author/pack/binding.h"
#include "runtime/pose/clip.h"

/// The clip with its view's travel taken out of those that it moves, which would otherwise travel twice. That is
/// `clip` itself if there are none, and else lives in `arena`. NULL on failure.
const lb_doc_clip *lb_hold_back_outsiders(const lb_doc_clip *clip, const lb_clip *view, const lb_binding *binding,
                                          lb_arena *arena, lb_error *error);

#endif
