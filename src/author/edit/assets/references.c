// References as they are typed, and as an asset holds them.
#include "author/edit/assets/assets.h"

#include "platform/file.h"
#include "platform/path.h"

#include <string.h>

const char *lb_edit_stored_reference(lb_edit *edit, const char *typed) {
    lb_arena *arena = edit->document->arena;
    if (strchr("#", typed[0])) {
        return lb_arena_string(arena, typed, edit->error);
    }
    const char *path = lb_arena_text(edit->scratch, typed, lb_reference_file_length(typed), edit->error);
    if (path && !lb_file_exists(path)) {
        lb_error_set(edit->error, LB_ERROR_ARGUMENT, "%.300s: there is no such file", path);
        return NULL;
    }
    const char *holder = edit->document->assets->path;
    const char *relative = path ? lb_path_between(edit->scratch, holder, path, edit->error) : NULL;
    if (relative && !relative[0]) {
        lb_error_set(edit->error, LB_ERROR_ARGUMENT, "the folder of %.300s is not there", holder);
        return NULL;
    }
    return relative ? lb_spell_reference(arena, relative, typed + strlen(path), edit->error) : NULL;
}
