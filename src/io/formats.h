// The file formats, and reading and writing them in memory. limber/document.h does the same with files.
#ifndef LB_IO_FORMATS_H
#define LB_IO_FORMATS_H

#include "io/source.h"
#include "platform/file.h"
#include "platform/path.h"

typedef enum lb_format_trait {
    /// The reader applies lb_load_def's `scale` itself.
    LB_FORMAT_APPLIES_SCALE = 1,
    LB_FORMAT_HOLDS_ONE_CLIP = 2,
    LB_FORMAT_HOLDS_NO_CLIP = 4,
    /// It is played on a model from another file, so the model is no loss.
    LB_FORMAT_HOLDS_MOTION_ALONE = 8,
    /// It has no place for stretch metadata: see stretch_file.h.
    LB_FORMAT_KEEPS_STRETCH_BESIDE = 16
} lb_format_trait;

typedef struct lb_format {
    /// In lower case, with its dot.
    const char *extension;
    /// What lb_document's `format` becomes.
    const char *name;
    lb_reader *read;
    /// NULL for a format that is only read.
    lb_writer *write;
    unsigned traits;
} lb_format;

/// Every format.
const lb_format *lb_formats(size_t *count);

/// The format that a path's extension names, in any case, or NULL. Ask for an output's format before doing long work.
/// An error begins with the path, and says what would do.
const lb_format *lb_format_to_read(const char *path, lb_error *error);
const lb_format *lb_format_to_write(const char *path, lb_error *error);

/// Whether its files are playback assets, such as masks and graphs. `format` may be NULL.
bool lb_is_asset_format(const lb_format *format);

/// Whether writing it keeps one clip of a document, as a clip or as an asset. `format` may be NULL.
bool lb_format_takes_one_clip(const lb_format *format);

/// The file's name without its folder and its format's extension.
char *lb_format_stem(const lb_format *format, const char *path, lb_arena *arena, lb_error *error);

/// Reads `source->bytes` as if they were the file `path`, which gives the format and begins every message. The source's
/// `stem` comes from the path, and its `options` may be NULL. Free the result with lb_destroy_document().
lb_document *lb_read_document(const char *path, const lb_source *source, lb_error *error);

/// Appends to `sink->contents` what the file `path` would hold. The sink's `stem` comes from the path, and its
/// `options` may be NULL. With no `add_file`, a format that needs other files fails.
bool lb_write_document(const lb_document *document, const char *path, const lb_sink *sink, lb_error *error);

typedef struct lb_saved_file {
    const char *path;
    size_t size;
    /// Valid while the list's `waiting` lives.
    lb_pending_file *pending;
} lb_saved_file;

/// Start from `{.arena = arena}`.
typedef struct lb_saved_files {
    lb_arena *arena;
    lb_saved_file *items;
    int32_t count;
    /// If set, files are left for the caller to commit, and those that it does not are removed when this dies.
    lb_arena *waiting;
} lb_saved_files;

/// lb_save_document(), which also adds every file that it writes to `saved`, the main one last. `saved` may be NULL.
bool lb_save_files(const lb_document *document, const char *path, const lb_save_def *def, lb_saved_files *saved,
                   lb_error *error);

/// For a format that holds one clip: the one that the options ask for, or else the first, noting the others as
/// dropped. NULL if the document has none.
const lb_doc_clip *lb_only_clip(const lb_document *document, const lb_context *context, const lb_sink *sink);

#endif
