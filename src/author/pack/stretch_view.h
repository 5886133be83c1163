// A clip's stretch metadata as the runtime holds it.
#ifndef LB_AUTHOR_PACK_STRETCH_VIEW_H
#define LB_AUTHOR_PACK_STRETCH_VIEW_H

#include "author/pack/binding.h"
#include "runtime/pose/clip.h"

/// Samples it at the clip's frames and at its own keys. The view has its travel already.
bool lb_view_stretch(const lb_doc_clip *clip, const lb_binding *binding, lb_arena *arena, lb_clip *view,
                     lb_error *error);

#endif
