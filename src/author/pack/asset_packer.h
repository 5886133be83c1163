// What an asset type is given to write its section with.
#ifndef LB_AUTHOR_PACK_ASSET_PACKER_H
#define LB_AUTHOR_PACK_ASSET_PACKER_H

#include "author/assets/asset.h"
#include "author/pack/binding.h"
#include "author/pack/writer.h"
#include "runtime/pack/asset_format.h"

struct lb_asset_packer {
    lb_pack_writer *writer;
    /// Its skeleton has no joints in a pack of assets alone.
    const lb_binding *binding;
    /// Lives until the asset is written.
    lb_arena *scratch;
    /// Its subject is the asset's file.
    const lb_context *context;
    const lb_doc_asset *asset;
};

/// Starts the asset's section, and gives the first member of its head, with a signature of 0.
lb_stored_asset lb_begin_asset_section(lb_asset_packer *packer, size_t head_size);

/// Appends the name that a member with `refers_to` leads to, which is known to exist; or "".
lb_span lb_write_reference(lb_asset_packer *packer, const char *reference);

/// Returns true: a failure to write shows when the pack is finished.
bool lb_end_asset_section(lb_asset_packer *packer, const void *head, size_t head_size);

/// Writes the section of a type that is all fields, which the runtime reads by the same table.
bool lb_pack_described(lb_asset_packer *packer, const void *value);

/// The documents whose assets a pack is to hold, and the packs that it will be loaded with.
typedef struct lb_asset_batch {
    const lb_document *const *documents;
    int32_t document_count;
    const lb_pack *const *earlier_packs;
    int32_t earlier_pack_count;
    const lb_binding *binding;
} lb_asset_batch;

/// Checks a definition's list of earlier packs, and sets the first skeleton among them, or NULL.
bool lb_find_earlier_skeleton(const lb_pack *const *packs, int32_t count, const lb_skeleton **skeleton,
                              lb_error *error);

size_t lb_count_assets(const lb_document *const *documents, int32_t count);

/// Writes a section for each asset, once its references are found among the documents and the earlier packs.
bool lb_write_asset_sections(lb_pack_writer *writer, const lb_asset_batch *batch, const lb_context *context);

/// Makes the libraries and the sequencer that a game would make of the new pack and the earlier ones, so that what it
/// would refuse is refused now, with the name of the asset's file.
bool lb_check_assets_link(const lb_pack *pack, const lb_asset_batch *batch, const lb_context *context);

#endif
