// Folders. Paths are UTF-8.
#ifndef LB_PLATFORM_FOLDER_H
#define LB_PLATFORM_FOLDER_H

#include "core/arena.h"

/// The most files that are listed, and how deep.
#define LB_MAX_LISTED_FILES 1000000
#define LB_MAX_FOLDER_DEPTH 64

bool lb_is_folder(const char *path);

/// Makes relative paths start from this folder, for the whole process.
bool lb_enter_folder(const char *path, lb_error *error);

/// Creates the folders that the file `path` lies in, where they are missing.
bool lb_make_folders_for(const char *path, lb_arena *arena, lb_error *error);

typedef struct lb_file_list {
    /// Relative to the folder, in the order of their bytes.
    const char **paths;
    int32_t count;
} lb_file_list;

/// Lists the files in a folder and in those below it. It leaves out names that begin with a dot, links to folders, and
/// the folder `skipped`, which may be NULL.
bool lb_list_files(const char *folder, const char *skipped, lb_arena *arena, lb_file_list *list, lb_error *error);

/// The relative path by which a file at `path` refers to `target`. The folders of both must exist.
char *lb_path_from(lb_arena *arena, const char *path, const char *target, lb_error *error);

#endif
