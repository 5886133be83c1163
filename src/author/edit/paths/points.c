// Operations on the points of a path.
#include "author/edit/paths/path_edit.h"

#include "author/limits.h"
#include "core/vector.h"

typedef struct point_options {
    const char *block;
    double progress, at;
    lb_vec3 position, in, out;
    int32_t point;
    lb_spline_tangents tangents;
    bool has_progress, has_at, has_position, has_in, has_out, has_tangents, aligned;
} point_options;

#define GIVEN(member, kind) LB_OPTIONAL(point_options, member, has_##member, kind)
#define POINT_FIELD                                                                                                    \
    { LB_FIELD(point_options, point, INT), .high = LB_MAX_SPLINE_POINTS, .required = true, .help = "From 0." }
#define WHEN_FIELDS                                                                                                    \
    {GIVEN(progress, DOUBLE), .high = 1, .help = "When it is reached, as a progress along the path."}, {               \
        GIVEN(at, DOUBLE), .unit = LB_UNIT_SECONDS, .high = LB_MAX_CLIP_SECONDS,                                       \
                           .help = "The same, as a time of the composition."                                           \
    }

static bool find_progress(const point_options *options, const lb_path_edit *opened, double *progress) {
    *progress = options->progress;
    if (!options->has_at) {
        return true;
    }
    const lb_comp_block *block = opened->block;
    if (options->has_progress) {
        return lb_fail(opened->draft.error, LB_ERROR_ARGUMENT, "give --progress or --at, not both");
    }
    if (options->at < block->start || options->at > block->start + block->duration + 1e-9) {
        return lb_fail(opened->draft.error, LB_ERROR_ARGUMENT,
                       "%g s is outside block \"%.100s\", which lasts from %g to %g s", options->at, block->name,
                       block->start, block->start + block->duration);
    }
    lb_journey journey = lb_block_journey(block);
    *progress = lb_journey_progress(&journey, options->at - block->start);
    *progress -= journey.path.closed ? floor(*progress) : 0;
    return true;
}

static bool add_point(const void *given, lb_edit *edit) {
    const point_options *options = given;
    bool inserts = options->has_progress || options->has_at;
    lb_path_edit opened;
    if (!lb_open_path(edit, options->block, inserts ? 2 : 0, &opened)) {
        return false;
    }
    if (!inserts) {
        return (options->has_position ||
                lb_fail(edit->error, LB_ERROR_ARGUMENT, "give --position, --progress or --at")) &&
               lb_path_draft_append(&opened.draft, options->position) && lb_keep_path(&opened);
    }
    double progress;
    int32_t index;
    lb_spline old = opened.draft.path;
    if (!find_progress(options, &opened, &progress) || !lb_path_draft_insert(&opened.draft, progress, &index)) {
        return false;
    }
    if (options->has_position) {
        // The shape changes anyway, so the neighbours keep the tangents that they had.
        lb_spline_point *points = lb_path_draft_points(&opened.draft, old.count + 1);
        if (!points) {
            return false;
        }
        points[index] = (lb_spline_point){.position = options->position, .time = points[index].time};
        points[index - 1] = old.points[index - 1];
        points[(index + 1) % (old.count + 1)] = old.points[index % old.count];
    }
    return lb_keep_path(&opened);
}

static const lb_field add_fields[] = {
    LB_PATH_BLOCK_FIELD(point_options),
    {GIVEN(position, VEC3), .unit = LB_UNIT_METRES, .help = "Where it lies."},
    WHEN_FIELDS,
};

const lb_operation lb_path_add_operation = {
    .table = LB_TABLE("path-add", point_options, add_fields, "Adds a point to a path."),
    .details =
        "With only a position, it comes after the last point. With no position, it lies on the path, whose shape "
        "and timing stay as they are.",
    .example = "path-add --block route --position 2,0,6",
    .traits = LB_EDITS_ASSET,
    .apply = add_point,
};

static bool set_time(const point_options *options, lb_path_edit *opened) {
    double progress;
    lb_path_draft *draft = &opened->draft;
    if (!find_progress(options, opened, &progress) ||
        (!lb_spline_is_timed(&draft->path) && !lb_path_draft_time(draft, LB_TIMING_LENGTH))) {
        return false;
    }
    lb_spline_point *points = lb_path_draft_points(draft, draft->path.count);
    if (!points) {
        return false;
    }
    float earliest = options->point > 0 ? points[options->point - 1].time : 0;
    float latest = options->point + 1 < draft->path.count ? points[options->point + 1].time : 1;
    points[options->point].time = (float)progress;
    if ((float)progress < earliest || (float)progress > latest) {
        return lb_fail(draft->error, LB_ERROR_ARGUMENT,
                       "point %d must have a progress between its neighbours', %g and %g", options->point, earliest,
                       latest);
    }
    return lb_spline_is_timed(&draft->path) ||
           lb_fail(draft->error, LB_ERROR_ARGUMENT, "the last point must have a progress above 0");
}

// A handle of the same length, opposite another.
static lb_vec3 opposite(lb_vec3 handle, lb_vec3 other) {
    return lb_vec3_length(other) > 0 ? lb_vec3_scale(other, -lb_vec3_length(handle) / lb_vec3_length(other)) : handle;
}

static void set_handles(const point_options *options, const lb_spline *path, lb_spline_point *point) {
    if (options->has_tangents && options->tangents == LB_SPLINE_AUTO) {
        *point = (lb_spline_point){.position = point->position, .time = point->time};
    } else if (options->has_tangents || options->has_in || options->has_out) {
        *point = lb_spline_resolve(path, options->point);
        point->tangents = LB_SPLINE_SPLIT;
        point->in = options->has_in ? options->in : (options->aligned ? opposite(point->in, options->out) : point->in);
        point->out =
            options->has_out ? options->out : (options->aligned ? opposite(point->out, options->in) : point->out);
    }
}

static bool set_point(const void *given, lb_edit *edit) {
    const point_options *options = given;
    if (options->has_tangents && options->tangents == LB_SPLINE_AUTO && (options->has_in || options->has_out)) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "automatic tangents take neither --in nor --out");
    }
    if (options->aligned && options->has_in == options->has_out) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "--aligned needs one of --in and --out");
    }
    lb_path_edit opened;
    if (!lb_open_path(edit, options->block, 1, &opened) || !lb_check_path_point(&opened, options->point)) {
        return false;
    }
    lb_spline_point *points = lb_path_draft_points(&opened.draft, opened.draft.path.count);
    if (!points) {
        return false;
    }
    if (options->has_position) {
        points[options->point].position = options->position;
    }
    set_handles(options, &opened.draft.path, &points[options->point]);
    return (!(options->has_progress || options->has_at) || set_time(options, &opened)) && lb_keep_path(&opened);
}

static const lb_field set_fields[] = {
    LB_PATH_BLOCK_FIELD(point_options),
    POINT_FIELD,
    {GIVEN(position, VEC3), .unit = LB_UNIT_METRES, .help = "Where it lies."},
    {GIVEN(tangents, CHOICE), .choices = lb_spline_tangent_names, .help = "Where its handles come from."},
    {GIVEN(in, VEC3), .unit = LB_UNIT_METRES, .help = "The handle before it, as an offset."},
    {GIVEN(out, VEC3), .unit = LB_UNIT_METRES, .help = "The handle after it, as an offset."},
    {LB_FIELD(point_options, aligned, BOOL), .help = "Turns the other handle too, so that there is no corner."},
    WHEN_FIELDS,
};

const lb_operation lb_path_set_operation = {
    .table =
        LB_TABLE("path-set", point_options, set_fields, "Moves a point of a path, or sets its handles or its time."),
    .details =
        "Giving a handle splits the tangents, which start from the automatic ones. Giving one point a time gives "
        "the others those at which they are now reached.",
    .example = "path-set --block route --point 1 --position 1,0,2 --out 0,0,1 --aligned",
    .traits = LB_EDITS_ASSET,
    .apply = set_point,
};

static bool delete_point(const void *given, lb_edit *edit) {
    const point_options *options = given;
    lb_path_edit opened;
    return lb_open_path(edit, options->block, 1, &opened) && lb_check_path_point(&opened, options->point) &&
           lb_path_draft_delete(&opened.draft, options->point) && lb_keep_path(&opened);
}

static const lb_field delete_fields[] = {LB_PATH_BLOCK_FIELD(point_options), POINT_FIELD};

const lb_operation lb_path_delete_operation = {
    .table = LB_TABLE("path-delete", point_options, delete_fields, "Removes a point of a path."),
    .details = "A point that becomes an end takes the old end's time.",
    .example = "path-delete --block route --point 1",
    .traits = LB_EDITS_ASSET,
    .apply = delete_point,
};

static bool smooth_points(const void *given, lb_edit *edit) {
    const point_options *options = given;
    lb_path_edit opened;
    lb_spline_point *points = lb_open_path(edit, options->block, 1, &opened)
                                  ? lb_path_draft_points(&opened.draft, opened.draft.path.count)
                                  : NULL;
    for (int32_t i = 0; points && i < opened.draft.path.count; i++) {
        points[i] = (lb_spline_point){.position = points[i].position, .time = points[i].time};
    }
    return points && lb_keep_path(&opened);
}

static const lb_field smooth_fields[] = {LB_PATH_BLOCK_FIELD(point_options)};

const lb_operation lb_path_smooth_operation = {
    .table = LB_TABLE("path-smooth", point_options, smooth_fields, "Makes every tangent of a path automatic."),
    .details = "The path goes through the same points, with no corners.",
    .example = "path-smooth --block route",
    .traits = LB_EDITS_ASSET,
    .apply = smooth_points,
};
