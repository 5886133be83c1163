// The settings as a JSON file, which people, other runs and newer versions may also write.
#ifndef ST_SETTINGS_FILE_H
#define ST_SETTINGS_FILE_H

#include "settings/settings.h"

/// Sets each member that the file has a valid value for, with memory from `arena`. No file is no failure. Otherwise it
/// reads all that it can, and gives the first fault.
bool st_read_settings(const char *path, st_all_settings *settings, lb_arena *arena, lb_error *error);

/// Writes the members that differ from `before`, and keeps all else that the file now has. A file that is not a JSON
/// object is first renamed to PATH.damaged, with a number if that is taken.
bool st_write_settings(const char *path, const st_all_settings *settings, const st_all_settings *before,
                       lb_error *error);

#endif
