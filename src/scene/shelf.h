// The packs that a scene names, each opened once.
#ifndef LB_SCENE_SHELF_H
#define LB_SCENE_SHELF_H

#include "author/assets/asset.h"
#include "core/name_map.h"
#include "core/names.h"
#include "limber/pack.h"

typedef struct lb_pack_list {
    const lb_pack **items;
    int32_t count;
} lb_pack_list;

typedef struct lb_shelf {
    /// The scene's file.
    const char *holder;
    /// The packs and the lists live as long as its arena. It gives their places by their real paths.
    lb_name_map indices;
    lb_pack_list opened;
    /// Of each that is open, as it was first named.
    const char **paths;
} lb_shelf;

/// Appends a pack, unless it is there already.
bool lb_list_pack(lb_pack_list *list, const lb_pack *pack, lb_arena *arena, lb_error *error);

/// Whether a pack has a "clip", or an asset of another type, by the typed name. The others of that kind are offered.
bool lb_pack_holds(const lb_pack *pack, const char *kind, lb_suggestion *name);

/// NULL on failure.
const lb_pack *lb_shelf_open(lb_shelf *shelf, const char *path, lb_error *error);

/// The file of a pack that it has opened.
const char *lb_shelf_path(const lb_shelf *shelf, const lb_pack *pack);

/// Lists the packs that an asset's references name, after any that are listed already. If there are then any, it may
/// name no source file, and `names` gets a copy whose references are names in them. An error begins with a JSON
/// Pointer.
bool lb_shelf_gather(lb_shelf *shelf, const lb_doc_asset *asset, lb_pack_list *packs, const void **names,
                     const lb_context *context);

/// Fails if one of the asset's references, all of which are names, is in none of the packs.
bool lb_check_packed_names(const lb_doc_asset *asset, const lb_pack_list *packs, const lb_context *context);

#endif
