// The folder that every Files panel shows, kept up to date off the UI thread. It needs no display.
#ifndef ST_BROWSER_FOLDER_H
#define ST_BROWSER_FOLDER_H

#include "base/changes.h"
#include "browser/listing.h"

/// Read the members freely.
typedef struct st_folder {
    /// Announces ST_FILE_CHANGED.
    st_changes *changes;
    char *path, *search;
    /// Its names are NULL until it has been listed, and after a failure, which `failure` then describes.
    st_listing listing;
    char *failure;
} st_folder;

/// At first it is the one that was browsed last, or else the working folder.
const st_folder *st_browsed_folder(void);

/// Going elsewhere ends the search.
void st_go_to_folder(const char *path);
void st_search_folder(const char *search);

/// Stops listing and watching, before the program ends.
void st_leave_folder(void);

#endif
