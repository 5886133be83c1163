#include "session/disk.h"

#include <gio/gio.h>

st_stamp st_stamp_of(const char *path) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, "standard::size,time::*,unix::inode", 0, NULL, NULL);
    if (!info) {
        return (st_stamp){0};
    }
    return (st_stamp){(uint64_t)g_file_info_get_size(info),
                      g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_TIME_MODIFIED),
                      g_file_info_get_attribute_uint32(info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC),
                      g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_UNIX_INODE)};
}

bool st_stamps_equal(st_stamp a, st_stamp b) {
    return a.size == b.size && a.seconds == b.seconds && a.microseconds == b.microseconds && a.inode == b.inode;
}
