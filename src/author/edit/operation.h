// Operations: what each is made of, and what it works with. Flags, help, recipes and references follow from this.
#ifndef LB_AUTHOR_EDIT_OPERATION_H
#define LB_AUTHOR_EDIT_OPERATION_H

#include "author/edit/selection.h"
#include "limber/edit.h"

/// What an operation takes and needs, as bits.
typedef enum lb_trait {
    LB_TAKES_RANGE = 1,
    LB_TAKES_KEYS = 2,
    LB_TAKES_CURVES = 4,
    LB_TAKES_SELECTION = 7,
    /// It is refused without nodes to pose.
    LB_NEEDS_MODEL = 8,
    /// It is refused for a range of no length.
    LB_NEEDS_SPAN = 16,
    /// It also acts on chosen bones that have no curves yet.
    LB_ADDS_CURVES = 32,
    /// It also runs on a document with no clip, and then has no `source`, `clip` or `scope`.
    LB_NEEDS_NO_CLIP = 1024,
    /// It acts on the document's list of clips, or only reads, so it has no --as.
    LB_MAKES_NO_COPY = 64,
    /// It is for an asset's file, and no clip: see lb_edit_asset().
    LB_EDITS_ASSET = 2048 | LB_NEEDS_NO_CLIP | LB_MAKES_NO_COPY
} lb_trait;

typedef struct lb_edit lb_edit;

typedef struct lb_operation {
    /// Its name, such as "extract-root", its one line of help, and its own options, of which there may be none.
    lb_table table;
    /// A paragraph for its help, and what would follow "limber edit IN -o OUT".
    const char *details, *example;
    unsigned traits;
    /// May fail at any point: the edit is then thrown away. `options` has passed the table's checks.
    bool (*apply)(const void *options, lb_edit *edit);
} lb_operation;

/// The `table` of an operation with no options.
#define LB_NO_OPTIONS(name, help)                                                                                      \
    { name, help, 0, &(const lb_field){0}, 0 }

typedef struct lb_operation_group {
    const char *heading;
    /// Ends in NULL.
    const lb_operation *const *operations;
} lb_operation_group;

/// Every operation, in the order that the help lists them. Ends in a zeroed group.
extern const lb_operation_group lb_operation_groups[];

/// Fails with a suggestion if there is none of that name.
const lb_operation *lb_find_operation(const char *name, lb_error *error);

/// One use of an operation.
typedef struct lb_step {
    const lb_operation *operation;
    void *options;
    lb_selection selection;
    /// If not empty, the operation changes a new copy of the clip, which has this name.
    const char *as;
} lb_step;

/// A table of a step's parameters, and the struct that it describes.
typedef struct lb_step_part {
    const lb_table *table;
    void *object;
} lb_step_part;

#define LB_MOST_STEP_PARTS 5

/// A step with the operation's defaults, on the whole clip.
lb_step *lb_step_create(const lb_operation *operation, lb_arena *arena, lb_error *error);

/// Lists the tables that the step's operation takes, its own first, and returns how many there are.
int32_t lb_step_parts(lb_step *step, lb_step_part parts[LB_MOST_STEP_PARTS]);

#define LB_MOST_STEP_FIELDS 48

/// One table of all those, for a step from lb_step_create(). It points into `rows`.
lb_table lb_step_table(const lb_operation *operation, lb_field rows[LB_MOST_STEP_FIELDS]);

/// Every operation in turn, from index 0. NULL past the last.
const lb_operation *lb_operation_at(size_t index);

/// Sets one parameter of a step from lb_step_create(), or adds to its list.
bool lb_step_set(lb_step *step, lb_argument argument, lb_arena *arena, lb_error *error);

/// Makes a step from lb_step_create() a copy of another of its operation. lb_step_set() may add to the copy's lists.
bool lb_step_copy(lb_step *copy, const lb_step *step, lb_arena *arena, lb_error *error);

/// The step that a name and arguments spell. Fails for an unknown, wrong or missing one.
lb_step *lb_step_from_arguments(const char *operation, const lb_argument *arguments, int32_t count, lb_arena *arena,
                                lb_error *error);

/// One operation at work on a private copy of a document.
struct lb_edit {
    const lb_context *context;
    lb_error *error;
    /// Freed when the step ends.
    lb_arena *scratch;
    /// The result so far. Its model and its list of clips may be replaced; call lb_edit_open_clip() afterwards.
    lb_document *document;
    int32_t clip_index;
    /// The clip as it was, to read, and an unfinished copy with the same tracks in the same order, to change. New parts
    /// go in the copy's arena. A track that is left with no curve is removed afterwards.
    const lb_doc_clip *source;
    lb_doc_clip *clip;
    lb_scope scope;
    /// A document of one clip, or NULL. Set it to one that `scratch` keeps alive to copy to it.
    const lb_document *clipboard;
    lb_loader loader;
    /// The copy that lb_edit_asset() gave, or NULL.
    void *asset;
};

/// Applies a step to the clip at `clip_index`, and leaves the document whole. An error begins with the operation's
/// name.
bool lb_edit_apply(lb_edit *edit, const lb_step *step);

/// Applies a step inside another: the copy is finished, and afterwards `source` and `clip` are those of the result.
/// `scope` is then the inner step's, and may no longer fit the tracks.
bool lb_edit_run(lb_edit *edit, const lb_step *step);

/// Finishes the copy, so that the document is whole: before giving it to code that reads all of it.
bool lb_edit_close_clip(lb_edit *edit);

/// Makes the clip at `index`, which must be finished, the one that this and later steps act on, with a fresh copy.
bool lb_edit_open_clip(lb_edit *edit, int32_t index);

/// A copy of the value of a document that is one asset's file, to change. New parts go in the document's arena. When
/// the step ends it is checked as a file would be, and takes the old value's place. Each call in a step gives the same.
void *lb_edit_asset(lb_edit *edit);

/// Fails if a clip has this name.
bool lb_edit_check_clip_name(const lb_edit *edit, const char *name);

/// Adds an unfinished clip under a name that no other has, and opens it.
bool lb_edit_add_clip(lb_edit *edit, lb_doc_clip *clip, const char *name);

/// Another file, opened with the loader. It lasts as long as `scratch`.
const lb_document *lb_edit_other_document(lb_edit *edit, const char *reference);

/// The clip that `reference` names, and the model that it was made for: "FILE" or "FILE#CLIP", "#CLIP" in this
/// document, or for "" the clipboard. Both last as long as `scratch`.
bool lb_edit_other_clip(lb_edit *edit, const char *reference, const lb_doc_clip **clip, const lb_model **model);

/// The same clip, bound to the edit's model if it was made for another.
bool lb_edit_bound_clip(lb_edit *edit, const char *reference, const lb_doc_clip **clip);

/// The help of an option that lb_edit_other_clip() reads.
#define LB_OTHER_CLIP_HELP "FILE, FILE#CLIP, or #CLIP of this document; the clipboard by default."

#endif
