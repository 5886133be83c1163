#include "platform/folder.h"

#include "platform/file.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool lb_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool lb_enter_folder(const char *path, lb_error *error) {
    return chdir(path) == 0 || lb_fail_system(error, path, "enter");
}

bool lb_make_folders_for(const char *path, lb_arena *arena, lb_error *error) {
    char *copy = lb_arena_string(arena, path, error);
    for (char *slash = copy && copy[0] ? strchr(copy + 1, '/') : NULL; slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!lb_is_folder(copy) && mkdir(copy, 0777) != 0 && (errno != EEXIST || !lb_is_folder(copy))) {
            return lb_fail_system(error, copy, "create the folder");
        }
        *slash = '/';
    }
    return copy != NULL;
}

typedef struct listing {
    const char *skipped;
    /// The length of the top folder's path, with its slash.
    size_t top_length;
    lb_arena *arena;
    lb_file_list *list;
    lb_error *error;
} listing;

static bool list_folder(const listing *work, const char *folder, int depth);

static bool list_entry(const listing *work, const char *folder, const char *name, int depth) {
    const char *path = lb_arena_format(work->arena, work->error, "%s/%s", folder, name);
    struct stat status;
    if (!path) {
        return false;
    }
    if (lb_is_folder(path)) {
        bool is_link = lstat(path, &status) != 0 || S_ISLNK(status.st_mode);
        return is_link || (work->skipped && lb_is_same_file(path, work->skipped)) || list_folder(work, path, depth + 1);
    }
    lb_file_list *list = work->list;
    if (list->count == LB_MAX_LISTED_FILES) {
        return lb_fail(work->error, LB_ERROR_LIMIT, "%s: there are more files than the limit of %d", folder,
                       LB_MAX_LISTED_FILES);
    }
    list->paths = lb_arena_grow(work->arena, list->paths, (size_t)list->count, sizeof(char *), work->error);
    if (list->paths) {
        list->paths[list->count++] = path + work->top_length;
    }
    return list->paths != NULL;
}

static bool list_folder(const listing *work, const char *folder, int depth) {
    if (depth > LB_MAX_FOLDER_DEPTH) {
        return lb_fail(work->error, LB_ERROR_LIMIT, "%s: folders nest deeper than the limit of %d", folder,
                       LB_MAX_FOLDER_DEPTH);
    }
    DIR *stream = opendir(folder);
    if (!stream) {
        return lb_fail_system(work->error, folder, "list the folder");
    }
    bool succeeded = true;
    for (const struct dirent *entry = readdir(stream); entry && succeeded; entry = readdir(stream)) {
        succeeded = entry->d_name[0] == '.' || list_entry(work, folder, entry->d_name, depth);
    }
    closedir(stream);
    return succeeded;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool lb_list_files(const char *folder, const char *skipped, lb_arena *arena, lb_file_list *list, lb_error *error) {
    *list = (lb_file_list){0};
    if (!list_folder(&(listing){skipped, strlen(folder) + 1, arena, list, error}, folder, 0)) {
        return false;
    }
    if (list->count > 0) {
        qsort(list->paths, (size_t)list->count, sizeof(char *), compare_paths);
    }
    return true;
}

// The absolute path of the folder that a file lies in, ending in a slash.
static char *real_folder(lb_arena *arena, const char *path, lb_error *error) {
    const char *folder = lb_path_beside(arena, path, ".", error);
    char real[PATH_MAX];
    if (!folder || !(realpath(folder, real) || lb_fail_system(error, path, "find its folder"))) {
        return NULL;
    }
    return lb_arena_format(arena, error, "%s%s", real, real[1] ? "/" : "");
}

char *lb_path_from(lb_arena *arena, const char *path, const char *target, lb_error *error) {
    const char *from = real_folder(arena, path, error), *to = from ? real_folder(arena, target, error) : NULL;
    if (!to) {
        return NULL;
    }
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    char *relative = lb_arena_format(arena, error, "%s%s", to + shared, lb_path_name(target));
    for (const char *slash = strchr(from + shared, '/'); slash && relative; slash = strchr(slash + 1, '/')) {
        relative = lb_arena_format(arena, error, "../%s", relative);
    }
    return relative;
}
