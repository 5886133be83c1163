#include "platform/path.h"

#include "core/error.h"
#include "platform/file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

char *lb_real_path(lb_arena *arena, const char *path, lb_error *error) {
    char real[PATH_MAX];
    return lb_arena_string(arena, realpath(path, real) ? real : path, error);
}

char *lb_future_path(lb_arena *arena, const char *path, lb_error *error) {
    char real[PATH_MAX];
    if (realpath(path[0] ? path : ".", real)) {
        return lb_arena_string(arena, real, error);
    }
    const char *name = lb_path_name(path);
    if (!path[0] || strlen(path) >= PATH_MAX) {
        return lb_arena_string(arena, path, error);
    }
    const char *parent = lb_arena_text(arena, path, (size_t)(name - path) - (name > path + 1), error);
    char *folder = parent ? lb_future_path(arena, parent, error) : NULL;
    if (!folder || !name[0] || strcmp(name, ".") == 0) {
        return folder;
    }
    char *slash = strrchr(folder, '/');
    if (slash && strcmp(name, "..") == 0) {
        slash[slash == folder] = '\0';
        return folder;
    }
    return lb_arena_format(arena, error, "%s%s%s", folder, strcmp(folder, "/") == 0 ? "" : "/", name);
}

/// Ends in a slash, or is "" if there is no such folder.
static const char *real_folder(lb_arena *arena, const char *path, lb_error *error) {
    char real[PATH_MAX];
    const char *folder = lb_path_beside(arena, path, ".", error);
    if (!folder || !realpath(folder, real)) {
        return folder ? "" : NULL;
    }
    return lb_arena_format(arena, error, "%s%s", real, real[1] ? "/" : "");
}

char *lb_path_between(lb_arena *arena, const char *path, const char *target, lb_error *error) {
    const char *from = real_folder(arena, path, error), *to = from ? real_folder(arena, target, error) : NULL;
    if (!to || !from[0] || !to[0]) {
        return to ? lb_arena_string(arena, "", error) : NULL;
    }
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    char *result = lb_arena_format(arena, error, "%s%s", to + shared, lb_path_name(target));
    for (const char *slash = strchr(from + shared, '/'); result && slash; slash = strchr(slash + 1, '/')) {
        result = lb_arena_format(arena, error, "../%s", result);
    }
    return result;
}

const char *lb_resolve_reference(lb_arena *arena, const char *holder, const char *relative, lb_error *error) {
    // A colon in the first part is a URL's scheme or a drive's letter.
    size_t first_part = strcspn(relative, "/\\");
    if (first_part == 0 || memchr(relative, ':', first_part)) {
        lb_error_set(error, LB_ERROR_INVALID,
                     "\"%.200s\" is not a relative path; URLs and absolute paths are never followed", relative);
        return NULL;
    }
    char *portable = lb_arena_string(arena, relative, error);
    if (!portable) {
        return NULL;
    }
    for (char *slash = strchr(portable, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return lb_path_beside(arena, holder, portable, error);
}
