// The assets round a file, which its reference keys may name. It needs no display.
#ifndef ST_BROWSER_ASSETS_H
#define ST_BROWSER_ASSETS_H

#include "browser/listing.h"

typedef struct st_assets st_assets;

/// Looks in and below the file's folder, or the Unity project's Assets folder that holds it, at up to ST_MOST_SEARCHED
/// names. For a .anim file the assets are what .meta files describe, and otherwise all files. Runs on any thread.
st_assets *st_find_assets(const char *file, const lb_context *context);
void st_assets_free(st_assets *assets);

/// These accept NULL assets. What they do not know comes back as it was given.
const char *st_asset_name(st_assets *assets, const char *reference);
const char *st_asset_reference(const st_assets *assets, const char *name);

/// Adds every name to a set that does not own its strings.
void st_offer_assets(const st_assets *assets, GHashTable *names);

#endif
