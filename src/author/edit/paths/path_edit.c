#include "author/edit/paths/path_edit.h"

#include "author/edit/timeline/places.h"

bool lb_open_path(lb_edit *edit, const char *block, int32_t least, lb_path_edit *opened) {
    opened->block = lb_edit_block(edit, block, NULL);
    if (!opened->block) {
        return false;
    }
    const lb_spline *path = lb_block_path(opened->block);
    if (!path) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "block \"%.100s\" is neither a trajectory nor an effect", block);
    }
    opened->draft = (lb_path_draft){*path, edit->document->arena, edit->error};
    return path->count >= least ||
           lb_fail(edit->error, LB_ERROR_ARGUMENT,
                   "the path of block \"%.100s\" has too few points; \"path-preset\" and \"path-add\" make them",
                   block);
}

bool lb_keep_path(const lb_path_edit *opened) {
    *(lb_spline *)lb_block_path(opened->block) = opened->draft.path;
    return true;
}

bool lb_check_path_point(const lb_path_edit *opened, int32_t point) {
    return point < opened->draft.path.count ||
           lb_fail(opened->draft.error, LB_ERROR_ARGUMENT, "the path of block \"%.100s\" has points 0 to %d, and no %d",
                   opened->block->name, opened->draft.path.count - 1, point);
}
