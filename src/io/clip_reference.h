// "FILE" or "FILE#CLIP", as people name a clip.
#ifndef LB_IO_CLIP_REFERENCE_H
#define LB_IO_CLIP_REFERENCE_H

#include "core/arena.h"

/// Both file names and clip names may hold a '#', so the file is the longest beginning that exists. Where none does,
/// it is the one that an error had best name. `clip` is "" for none. Both may point into `reference`.
bool lb_split_clip_reference(const char *reference, lb_arena *arena, const char **path, const char **clip,
                             lb_error *error);

#endif
