// What all asset files share: a version, a type, and members that field tables describe.
#ifndef LB_IO_ASSETS_ASSET_TYPE_H
#define LB_IO_ASSETS_ASSET_TYPE_H

#include "author/assets/asset.h"
#include "io/json/tree.h"

#define LB_ASSET_VERSION 1

extern const lb_asset_type lb_clip_asset;
extern const lb_asset_type lb_skeleton_asset;
extern const lb_asset_type lb_import_asset;
extern const lb_asset_type lb_recipe_asset;
extern const lb_asset_type lb_queue_asset;
extern const lb_asset_type lb_stretch_asset;

/// Every type, ending in NULL.
extern const lb_asset_type *const lb_asset_types[];

/// One table of all the type's members but "limber" and "type". It points into `rows`.
lb_table lb_asset_table(const lb_asset_type *type, lb_field rows[LB_MAX_ASSET_FIELDS]);

/// Checks a file's version and type, and sets the fields that it has in `object`, which holds its defaults.
bool lb_read_asset(const lb_asset_type *type, lb_bytes file, void *object, lb_arena *arena, const lb_context *context);

/// Failure shows in the buffer.
void lb_write_asset(const lb_asset_type *type, const void *object, lb_buffer *out);

/// The halves of those that concern every type: parsing a file and taking its checked version and type out of the tree,
/// which `arena` owns; and opening an object with them.
json_t *lb_parse_asset(const lb_asset_type *type, lb_bytes file, lb_arena *arena, lb_error *error);
lb_json_writer lb_begin_asset(const lb_asset_type *type, lb_buffer *out);

#endif
