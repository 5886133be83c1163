// Operations on a path as a whole.
#include "author/edit/paths/path_edit.h"

#include "core/quaternion.h"

typedef enum mirror_axis {
    MIRROR_X,
    MIRROR_Y,
    MIRROR_Z
} mirror_axis;

typedef struct path_options {
    const char *block;
    double from, to;
    lb_vec3 move, scale;
    float turn;
    int32_t parts;
    mirror_axis axis;
    lb_path_timing by;
    bool open, has_from, has_to;
} path_options;

#define BLOCK LB_PATH_BLOCK_FIELD(path_options)
#define NO_MOVE ((lb_vec3){0, 0, 0})

static bool close_path(const void *given, lb_edit *edit) {
    const path_options *options = given;
    lb_path_edit opened;
    return lb_open_path(edit, options->block, 2, &opened) && lb_path_draft_close(&opened.draft, !options->open) &&
           lb_keep_path(&opened);
}

static const lb_field close_fields[] = {BLOCK, {LB_FIELD(path_options, open, BOOL), .help = "Opens it instead."}};

const lb_operation lb_path_close_operation = {
    .table = LB_TABLE("path-close", path_options, close_fields, "Joins a path's last point to its first."),
    .details = "If its points have times, they shrink to leave time for the way back.",
    .example = "path-close --block route",
    .traits = LB_EDITS_ASSET,
    .apply = close_path,
};

static bool reverse_path(const void *given, lb_edit *edit) {
    const path_options *options = given;
    lb_path_edit opened;
    return lb_open_path(edit, options->block, 1, &opened) && lb_path_draft_reverse(&opened.draft) &&
           lb_keep_path(&opened);
}

static const lb_field reverse_fields[] = {BLOCK};

const lb_operation lb_path_reverse_operation = {
    .table = LB_TABLE("path-reverse", path_options, reverse_fields, "Makes a path go the other way."),
    .details = "It stays where it is, and its times are reversed too. A closed path keeps its first point.",
    .example = "path-reverse --block route",
    .traits = LB_EDITS_ASSET,
    .apply = reverse_path,
};

static bool time_path(const void *given, lb_edit *edit) {
    const path_options *options = given;
    lb_path_edit opened;
    return lb_open_path(edit, options->block, 1, &opened) && lb_path_draft_time(&opened.draft, options->by) &&
           lb_keep_path(&opened);
}

static const char *const timing_names[] = {"steady", "length", "even", NULL};
static const lb_field timing_fields[] = {
    BLOCK, {LB_FIELD(path_options, by, CHOICE), .choices = timing_names, .help = "What the times follow."}};

const lb_operation lb_path_timing_operation = {
    .table = LB_TABLE("path-timing", path_options, timing_fields, "Evens out the times of a path's points."),
    .details =
        "\"steady\" removes them, so that the speed stays even as points move. \"length\" writes those of an even "
        "speed. \"even\" gives each segment as long.",
    .example = "path-timing --block route --by even",
    .traits = LB_EDITS_ASSET,
    .apply = time_path,
};

static bool subdivide_path(const void *given, lb_edit *edit) {
    const path_options *options = given;
    lb_path_edit opened;
    return lb_open_path(edit, options->block, 2, &opened) && lb_path_draft_subdivide(&opened.draft, options->parts) &&
           lb_keep_path(&opened);
}

static const lb_field subdivide_fields[] = {
    BLOCK, {LB_FIELD(path_options, parts, INT), .low = 2, .high = 64, .initial = "2", .help = "Of each segment."}};

const lb_operation lb_path_subdivide_operation = {
    .table =
        LB_TABLE("path-subdivide", path_options, subdivide_fields, "Cuts each segment of a path into equal parts."),
    .details = "Its shape and timing stay as they are, so its tangents become split.",
    .example = "path-subdivide --block route",
    .traits = LB_EDITS_ASSET,
    .apply = subdivide_path,
};

static bool mirror_path(const void *given, lb_edit *edit) {
    const path_options *options = given;
    mirror_axis axis = options->axis;
    lb_vec3 scale = {axis == MIRROR_X ? -1 : 1, axis == MIRROR_Y ? -1 : 1, axis == MIRROR_Z ? -1 : 1};
    lb_path_edit opened;
    return lb_open_path(edit, options->block, 1, &opened) &&
           lb_path_draft_transform(&opened.draft, NO_MOVE, scale, LB_QUAT_IDENTITY) && lb_keep_path(&opened);
}

static const char *const axis_names[] = {"x", "y", "z", NULL};
static const lb_field mirror_fields[] = {
    BLOCK, {LB_FIELD(path_options, axis, CHOICE), .choices = axis_names, .help = "The coordinate that changes sign."}};

const lb_operation lb_path_mirror_operation = {
    .table = LB_TABLE("path-mirror", path_options, mirror_fields, "Reflects a path along an axis of its own space."),
    .details = "Along X, left and right change places.",
    .example = "path-mirror --block route --axis x",
    .traits = LB_EDITS_ASSET,
    .apply = mirror_path,
};

static bool transform_path(const void *given, lb_edit *edit) {
    const path_options *options = given;
    lb_quat turn = lb_quat_from_axis_angle((lb_vec3){0, 1, 0}, options->turn);
    lb_path_edit opened;
    return lb_open_path(edit, options->block, 1, &opened) &&
           lb_path_draft_transform(&opened.draft, NO_MOVE, options->scale, turn) &&
           lb_path_draft_transform(&opened.draft, options->move, (lb_vec3){1, 1, 1}, LB_QUAT_IDENTITY) &&
           lb_keep_path(&opened);
}

static const lb_field transform_fields[] = {
    BLOCK,
    {LB_FIELD(path_options, scale, VEC3), .initial = "1,1,1", .help = "Along each axis."},
    {LB_FIELD(path_options, turn, FLOAT), .unit = LB_UNIT_ANGLE, .low = -360, .high = 360,
     .help = "About Y, to the left."},
    {LB_FIELD(path_options, move, VEC3), .unit = LB_UNIT_METRES, .help = "Added to every point."},
};

const lb_operation lb_path_transform_operation = {
    .table = LB_TABLE("path-transform", path_options, transform_fields, "Scales, turns and moves a path."),
    .details = "In that order, about the origin of its space.",
    .example = "path-transform --block route --turn 90 --move 0,0,1",
    .traits = LB_EDITS_ASSET,
    .apply = transform_path,
};

// Cuts the path down to what the block travels, and stretches the progress to match.
static bool extract_travelled(lb_path_edit *opened) {
    lb_error *error = opened->draft.error;
    lb_journey journey = lb_block_journey(opened->block);
    double least, greatest;
    lb_journey_extent(&journey, &least, &greatest);
    if (greatest - least >= 1) {
        return lb_fail(error, LB_ERROR_ARGUMENT,
                       "block \"%.100s\" travels all of its path; trim it, or give --from or --to",
                       opened->block->name);
    }
    if (greatest == least) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "block \"%.100s\" travels none of its path", opened->block->name);
    }
    lb_ramp *progress = &opened->block->trajectory.progress;
    lb_ramp_point *points =
        lb_arena_copy(opened->draft.arena, progress->points, (size_t)progress->count, sizeof *points, error);
    if (!points) {
        return false;
    }
    for (int32_t i = 0; i < progress->count; i++) {
        points[i].value = (float)((points[i].value - least) / (greatest - least));
    }
    progress->points = points;
    return lb_path_draft_extract(&opened->draft, least, greatest);
}

static bool extract_path(const void *given, lb_edit *edit) {
    const path_options *options = given;
    lb_path_edit opened;
    if (!lb_open_path(edit, options->block, 2, &opened)) {
        return false;
    }
    if (!options->has_from && !options->has_to) {
        return extract_travelled(&opened) && lb_keep_path(&opened);
    }
    return lb_path_draft_extract(&opened.draft, options->from, options->has_to ? options->to : 1) &&
           lb_keep_path(&opened);
}

static const lb_field extract_fields[] = {
    BLOCK,
    {LB_OPTIONAL(path_options, from, has_from, DOUBLE), .high = 1, .help = "The progress at which the part begins."},
    {LB_OPTIONAL(path_options, to, has_to, DOUBLE), .high = 2,
     .help = "That at which it ends; past 1, in a closed path's next lap."},
};

const lb_operation lb_path_extract_operation = {
    .table = LB_TABLE("path-extract", path_options, extract_fields, "Keeps a part of a path, with its exact shape."),
    .details =
        "With neither end given, it keeps what a trimmed trajectory still travels, and the character moves as it "
        "did. Otherwise the part takes the whole path's place.",
    .example = "path-extract --block route --from 0.25 --to 0.75",
    .traits = LB_EDITS_ASSET,
    .apply = extract_path,
};
