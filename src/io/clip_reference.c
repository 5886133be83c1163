#include "io/clip_reference.h"

#include "io/formats.h"
#include "io/pack_file.h"

#include <string.h>

static bool has_known_extension(const char *path) {
    return lb_is_pack_path(path) || lb_format_to_read(path, NULL);
}

/// Cuts `path` at one '#' after another, from its end, until it passes the test.
static bool cut_until(char *path, bool (*test)(const char *path)) {
    while (!test(path)) {
        char *mark = strrchr(path, '#');
        if (!mark) {
            return false;
        }
        *mark = '\0';
    }
    return true;
}

bool lb_split_clip_reference(const char *reference, lb_arena *arena, const char **path, const char **clip,
                             lb_error *error) {
    char *existing = lb_arena_string(arena, reference, error);
    char *likely = lb_arena_string(arena, reference, error);
    if (!existing || !likely) {
        return false;
    }
    *path = cut_until(existing, lb_file_exists)      ? existing
            : cut_until(likely, has_known_extension) ? likely
                                                     : reference;
    const char *rest = reference + strlen(*path);
    *clip = rest[0] ? rest + 1 : "";
    return true;
}
