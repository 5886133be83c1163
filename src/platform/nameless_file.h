// Files that have no name until they are linked into their folder, and so vanish with the process.
#ifndef LB_PLATFORM_NAMELESS_FILE_H
#define LB_PLATFORM_NAMELESS_FILE_H

#define LB_NAMELESS_PATH_CAPACITY 64

/// Returns its descriptor, and sets a path by which this process can open or link it. -1 where the system or the file
/// system has no such files.
int lb_create_nameless_file(const char *folder, unsigned mode, char path[LB_NAMELESS_PATH_CAPACITY]);

#endif
