// Finding the stretch metadata in files, and hiding, showing or deleting it there.
#ifndef LB_PIPELINE_STRETCH_FILES_H
#define LB_PIPELINE_STRETCH_FILES_H

#include "author/stretch.h"

/// One clip's metadata.
typedef struct lb_found_stretch {
    /// The file that holds it: the clip's, or one beside that.
    const char *path;
    /// "" for a file beside the clip's.
    const char *clip;
    int32_t joint_count;
    bool is_hidden;
    /// Whether it lies beside a file that is gone.
    bool is_orphan;
} lb_found_stretch;

/// Start from zero.
typedef struct lb_stretch_list {
    lb_found_stretch *items;
    int32_t count;
} lb_stretch_list;

/// Appends what one file holds, which is nothing for a file of another kind.
bool lb_find_stretch_in_file(const char *path, lb_stretch_list *list, lb_arena *arena, const lb_context *context);

/// Saves the file with the change made to all its clips. Deleting removes a file that holds nothing else.
bool lb_change_stretch_in_file(const char *path, lb_stretch_change change, const lb_context *context);

#endif
