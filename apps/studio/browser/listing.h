// What a folder holds that the studio can open. It needs no display, and runs on any thread.
#ifndef ST_BROWSER_LISTING_H
#define ST_BROWSER_LISTING_H

#include "author/context.h"

#include <glib.h>

/// A search stops after looking at this many names.
#define ST_MOST_SEARCHED 200000

typedef struct st_listing {
    /// Paths relative to the folder, ending in NULL. Folders come first and end in "/"; numbers sort by their value.
    char **names;
    bool is_cut_short;
} st_listing;

/// With `search` empty, lists the folder's own folders and readable files. Otherwise lists the readable files in and
/// below it whose paths hold each word. Hidden names are left out. Free `names` with g_strfreev().
bool st_list_folder(const char *folder, const char *search, const lb_context *context, st_listing *listing);

#endif
