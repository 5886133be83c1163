// The files that commands read: documents and packs alike, with the clip and the model that the user named.
#ifndef LB_CLI_INPUT_H
#define LB_CLI_INPUT_H

#include "author/clip_choice.h"
#include "author/composition/evaluator.h"
#include "author/definitions.h"
#include "author/difference.h"
#include "command.h"
#include "io/pack_file.h"

/// What a composition is read as.
typedef enum lb_composition_use {
    LB_COMPOSITION_AS_ASSET,
    /// It is evaluated at each time.
    LB_COMPOSITION_LIVE,
    /// A document of its model and one clip.
    LB_COMPOSITION_RECORDED
} lb_composition_use;

typedef struct lb_input_options {
    /// Empty where not given.
    const char *clip, *model;
    /// The other packs that a game loads with `model`.
    const char **with;
    int32_t with_count;
    /// Whether an input that has a skeleton ignores `model` where either is a pack.
    bool pack_keeps_skeleton;
    bool keep_names;
    /// Whether all clips go on `model`, and not the named one alone.
    bool keeps_other_clips;
    lb_composition_use composition_use;
    lb_load_def load;
} lb_input_options;

/// These describe `clip`, `model` and `with`. Commands that do more with them have rows of their own.
extern const lb_table lb_clip_flag_table;
extern const lb_table lb_model_flag_table;
extern const lb_table lb_with_flag_table;

/// The flag groups for reading, in options whose member `input` is an lb_input_options.
// clang-format off
#define LB_READING_FLAGS(options)                                                                                      \
    {"Reading", &lb_model_flag_table, offsetof(options, input)},                                                    \
    {NULL, &lb_load_def_table, offsetof(options, input.load)}
// clang-format on

/// All of it lives as long as the invocation.
typedef struct lb_input {
    /// Without the "#CLIP".
    const char *path;
    /// The clip that "#CLIP" or --clip names, or "".
    const char *typed_clip;
    lb_clip_names clips;
    /// NULL for a pack.
    const lb_document *document;
    /// The pack that holds the clips, and the one that holds the skeleton and the meshes: the same but for a pack
    /// with --model. For a document they are NULL until lb_view_input().
    const lb_pack *pack, *character;
    /// Whether its clips were put on --model, which reported the tracks that match nothing.
    bool is_bound;
    /// What plays in place of the pack's one clip, for a composition that is live.
    lb_live_motion *live;
} lb_input;

/// Reads "FILE" or "FILE#CLIP". With a model among the options, the clips are put on that file's model.
bool lb_read_input(const char *operand, const lb_input_options *options, lb_input *input, lb_invocation *call);

/// Reads the file that the options name as the model, and fails unless it has nodes. --scale applies to it only if
/// `clips` is NULL or has its format.
bool lb_read_model(const lb_input_options *options, const lb_document *clips, lb_input *model, lb_invocation *call);

/// The evaluator of an input that is a composition, on any model that the options name.
lb_evaluator *lb_evaluate_input(const lb_input *input, const lb_input_options *options, int32_t line_capacity,
                                lb_invocation *call);

/// Lists `base`, unless it is NULL, and then the packs of --with.
bool lb_read_earlier_packs(const lb_input_options *options, const lb_pack *base, const lb_pack *const **packs,
                           int32_t *count, lb_invocation *call);

/// Takes over a document that was not read from a file.
bool lb_adopt_document(lb_document *document, lb_input *input, lb_invocation *call);

/// Gives a document its packs, through which it plays.
bool lb_view_input(lb_input *input, lb_invocation *call);

/// Reads and views an input, and fails unless it has a skeleton to play on. A composition is live.
bool lb_open_playable(const char *operand, const lb_input_options *options, lb_input *input, lb_invocation *call);

/// The index of the clip that the user named, or LB_NONE if none was named.
bool lb_named_clip(const lb_input *input, int32_t *index, lb_error *error);

/// The clip that the user named, or else the first, of a viewed input. NULL if there are no clips.
bool lb_input_clip(const lb_input *input, const lb_clip **clip, lb_error *error);

/// Fails if the clip, which may be NULL, was packed for another skeleton than the input's.
bool lb_check_clip_fits(const lb_input *input, const lb_clip *clip, lb_error *error);

/// The document with only those clips that `kept` marks.
const lb_document *lb_keep_clips(const lb_document *whole, const bool *kept, lb_invocation *call);

/// An input's document, with no clip but the one that the user named, if one was.
const lb_document *lb_named_clip_document(const lb_input *input, lb_invocation *call);

#endif
