// The files that assets refer to.
#ifndef LB_IO_ASSETS_REFERENCE_H
#define LB_IO_ASSETS_REFERENCE_H

#include "author/assets/asset.h"

typedef struct lb_referent {
    /// As the asset spells it, and as seen from the working folder. Both are NULL for "#NAME".
    const char *relative, *path;
    /// What follows the '#', or "".
    const char *name;
    /// Only a scene can use a pack.
    bool is_pack;
} lb_referent;

/// Takes apart a reference of the file `holder`, without looking at the disk. Fails for a URL, an absolute path, or a
/// file of another type than it should be.
bool lb_parse_reference(const char *holder, const lb_reference *reference, lb_arena *arena, lb_referent *target,
                        lb_error *error);

/// Checks an asset against the files that it refers to, as packing it would. `options` may name the model that it is
/// for.
bool lb_check_asset(const lb_document *document, const lb_gather_def *options, lb_error *error);

/// The same for a composition: it links every block, and looks for its sounds and spawned models.
bool lb_check_composition_files(const lb_document *document, const lb_gather_def *options, lb_error *error);

#endif
