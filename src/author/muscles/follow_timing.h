// Giving a clip's own curves the crop or the stretch that the joints made from it were given.
#ifndef LB_AUTHOR_MUSCLES_FOLLOW_TIMING_H
#define LB_AUTHOR_MUSCLES_FOLLOW_TIMING_H

#include "author/clip.h"

/// `played` is `original` as joints, and `edited` is what became of that. If most of its moving curves are those of
/// `played`, cropped or else stretched as a whole, this gives the original's float curves of no node, sampled at the
/// edited clip's frames. Otherwise `original` itself. NULL on failure.
const lb_doc_clip *lb_follow_timing(const lb_doc_clip *original, const lb_doc_clip *played, const lb_doc_clip *edited,
                                    lb_arena *arena, lb_error *error);

#endif
