// Where paths lead.
#ifndef LB_PLATFORM_PATH_H
#define LB_PLATFORM_PATH_H

#include "core/arena.h"

/// One spelling for all the paths that lead to a file. A path that leads nowhere is its own.
char *lb_real_path(lb_arena *arena, const char *path, lb_error *error);

/// The same for a file that is yet to be made, even in folders that are yet to be made.
char *lb_future_path(lb_arena *arena, const char *path, lb_error *error);

/// The relative path by which the file `path` would name `target`. Neither need exist, but if either's folder does not,
/// the result is "".
char *lb_path_between(lb_arena *arena, const char *path, const char *target, lb_error *error);

/// The path of what the file `holder` refers to as `relative`. Refuses URLs and absolute paths.
const char *lb_resolve_reference(lb_arena *arena, const char *holder, const char *relative, lb_error *error);

#endif
