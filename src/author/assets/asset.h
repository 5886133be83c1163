// Assets: files of settings that field tables describe. Those that a game plays by are held in documents, and packed.
#ifndef LB_AUTHOR_ASSETS_ASSET_H
#define LB_AUTHOR_ASSETS_ASSET_H

#include "author/document.h"

#define LB_MAX_ASSET_FIELDS 64

typedef struct lb_asset_packer lb_asset_packer;

/// A list whose items are of several kinds, each with a table of its own. Its asset reads and writes it.
typedef struct lb_varied_list {
    /// The list's key, and that of the member that names an item's kind.
    const char *name, *kind_key;
    const char *help;
    /// Sets the table of one kind, which is named for it and may point into `rows`. False past the last.
    bool (*table_at)(size_t index, lb_field rows[LB_MAX_ASSET_FIELDS], lb_table *table);
} lb_varied_list;

typedef struct lb_asset_type {
    /// Named for the type. Describes the members that only the file has.
    const lb_table *own;
    /// Describes a struct at the start of `own`'s, whose members lie beside those. May be NULL.
    const lb_table *base;
    /// May be NULL.
    const lb_varied_list *varied;

    // The rest is for the types of types.h, which have neither `base` nor `varied`. An error of any function begins
    // with a JSON Pointer, and the caller adds the file.

    /// Completes a value that was just read or copied into `arena`, before it is checked. May be NULL.
    bool (*finish)(void *value, lb_arena *arena, lb_error *error);
    /// Checks what the table cannot say, from the file alone. May be NULL.
    bool (*check)(const void *value, lb_arena *scratch, const lb_context *context);
    /// Writes its one section: see author/pack/asset_packer.h. NULL for a type that packs do not hold.
    bool (*pack)(lb_asset_packer *packer, const void *value);
    /// The lb_section_kind that `pack` writes.
    int section;
    /// Fills a value that has its defaults from a clip, whose parts it may share. NULL for a type that no clip becomes.
    bool (*from_clip)(const lb_doc_clip *clip, void *value, lb_arena *arena, const lb_context *context);
} lb_asset_type;

/// The row for a member `const char *name`.
#define LB_ASSET_NAME_FIELD(owner)                                                                                     \
    { LB_FIELD(owner, name, STRING), .help = "What the game knows it by. Without it, the NAME of its file." }

struct lb_doc_asset {
    const lb_asset_type *type;
    /// The file that it was read from, and that file's name without folder or extension.
    const char *path, *stem;
    /// The struct that its type's table describes.
    const void *value;
};

/// The playback asset type of this name, or NULL.
const lb_asset_type *lb_playback_asset_type(const char *name);

/// What the game knows it by: its member "name", or else its file's stem.
const char *lb_asset_name(const lb_doc_asset *asset);

/// Gives an empty document a model with no nodes and one asset, whose value it returns with its defaults. For readers.
void *lb_document_begin_asset(lb_document *document, const lb_asset_type *type, const char *path, const char *stem,
                              lb_error *error);

/// Appends an asset, whose strings and value the document must keep alive.
bool lb_document_add_asset(lb_document *document, lb_doc_asset asset, lb_error *error);

/// The asset of a document that is one asset's file, or NULL.
const lb_doc_asset *lb_lone_asset(const lb_document *document);

/// A copy of the asset's value that may be changed. NULL on failure.
void *lb_copy_asset_value(const lb_doc_asset *asset, lb_arena *arena, lb_error *error);

/// Enters a name in the map, with the count of those before it, and fails if it is there already. For checks.
bool lb_list_once(lb_name_map *listed, const char *name, lb_error *error);

/// A member of an asset that has `refers_to` and is not empty: "FILE", "FILE#CLIP", or "#NAME" for what a pack holds.
typedef struct lb_reference {
    const char *refers_to;
    /// The member itself, which only the owner of a copy may set.
    const char **text;
    /// Its JSON Pointer, valid during the call.
    const char *pointer;
} lb_reference;

typedef bool lb_reference_visitor(void *user, const lb_reference *reference);

/// Visits them in the table's order. If the visitor fails, the reference's pointer is put before its error.
bool lb_visit_references(const lb_asset_type *type, const void *value, lb_reference_visitor *visit, void *user,
                         const lb_context *context);

/// How much of "FILE" or "FILE#CLIP" is the file.
size_t lb_reference_file_length(const char *reference);

/// Spells a reference to the file at a relative path. `suffix` is "" or "#CLIP".
char *lb_spell_reference(lb_arena *arena, const char *relative, const char *suffix, lb_error *error);

typedef bool lb_field_test(const lb_field *field);

/// The same for any strings that are not empty. For one that is no reference, `refers_to` is its field's name.
bool lb_visit_texts(const lb_table *table, const void *value, lb_field_test *selects, lb_reference_visitor *visit,
                    void *user, const lb_context *context);

/// Selects the files that only a host opens, such as sounds.
bool lb_is_host_file_field(const lb_field *field);

/// Selects those and the references.
static inline bool lb_is_file_field(const lb_field *field) {
    return field->refers_to || field->is_path;
}

/// Whether such a text is a path from the asset's folder, and not a name of the host's, such as "event:/step".
bool lb_is_relative_file(const char *text);

/// Looks for each relative file that a struct names for the host, as seen from the file `path`. The error begins with a
/// JSON Pointer.
bool lb_check_host_files(const lb_table *table, const void *value, const char *path, lb_arena *scratch,
                         const lb_context *context);

/// Has the plain paths in a copy of the asset's value, such as its sounds', lead from the file `destination`.
bool lb_move_asset_paths(const lb_doc_asset *asset, void *value, const char *destination, lb_arena *arena,
                         const lb_context *context);

/// The NAME of "#NAME", or "" for "".
static inline const char *lb_reference_name(const char *text) {
    return text + (text[0] == '#');
}

#endif
