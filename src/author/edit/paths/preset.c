// The operation that gives a path a ready shape.
#include "author/edit/paths/path_edit.h"

#include "author/composition/paths/presets.h"

typedef struct preset_options {
    const char *block;
    lb_path_shape shape;
    float length, width, height;
    int32_t turns;
    bool has_length, has_width, has_height, has_turns;
} preset_options;

#define SIZE(member)                                                                                                   \
    LB_OPTIONAL(preset_options, member, has_##member, FLOAT), .unit = LB_UNIT_METRES, .low = -1e5, .high = 1e5

static const lb_field fields[] = {
    LB_PATH_BLOCK_FIELD(preset_options),
    {LB_FIELD(preset_options, shape, CHOICE), .choices = lb_path_shape_names, .required = true, .help = "Which."},
    {SIZE(length), .help = "Along Z, ahead."},
    {SIZE(width), .help = "Along X, to the left; below 0, to the right."},
    {SIZE(height), .help = "Along Y, up."},
    {LB_OPTIONAL(preset_options, turns, has_turns, INT), .low = 1, .high = 200,
     .help = "How many turns, waves or hops."},
};

static bool apply_preset(const void *given, lb_edit *edit) {
    const preset_options *options = given;
    lb_path_size size = lb_path_shape_size(options->shape);
    const struct {
        const char *name;
        bool is_idle;
    } flags[] = {{"length", options->has_length && size.length == 0},
                 {"width", options->has_width && size.width == 0},
                 {"height", options->has_height && size.height == 0},
                 {"turns", options->has_turns && size.turns == 0}};
    for (size_t i = 0; i < LB_COUNT_OF(flags); i++) {
        if (flags[i].is_idle) {
            return lb_fail(edit->error, LB_ERROR_ARGUMENT, "the shape \"%s\" takes no --%s",
                           lb_path_shape_names[options->shape], flags[i].name);
        }
    }
    size.length = options->has_length ? options->length : size.length;
    size.width = options->has_width ? options->width : size.width;
    size.height = options->has_height ? options->height : size.height;
    size.turns = options->has_turns ? options->turns : size.turns;
    lb_path_edit opened;
    return lb_open_path(edit, options->block, 0, &opened) && lb_path_draft_shape(&opened.draft, options->shape, size) &&
           lb_keep_path(&opened);
}

const lb_operation lb_path_preset_operation = {
    .table = LB_TABLE("path-preset", preset_options, fields, "Replaces a path with a ready shape."),
    .details = "Each shape begins at the origin, and has sizes of its own for those that are not given.",
    .example = "path-preset --block route --shape sine --length 8 --turns 2",
    .traits = LB_EDITS_ASSET,
    .apply = apply_preset,
};
