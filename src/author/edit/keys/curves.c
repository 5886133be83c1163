// Operations that make, delete and extend whole curves.
#include "author/edit/keys/keys.h"

#include "author/anatomy/human_names.h"
#include "author/edit/curve_choice.h"
#include "author/edit/keys/typed_value.h"
#include "author/keying/put_key.h"
#include "author/keying/split.h"

#include <string.h>

typedef struct new_curve_options {
    const char *property, *bone, *value;
    lb_track_type type;
    bool has_value;
} new_curve_options;

static const lb_field new_curve_fields[] = {
    {LB_FIELD(new_curve_options, property, STRING), .required = true,
     .help = "Its name: any for a custom value, or morph.NAME."},
    {LB_FIELD(new_curve_options, bone, STRING), .help = "The node that it belongs to; by default none."},
    {LB_FIELD(new_curve_options, type, CHOICE), .choices = lb_track_type_names, .help = "What it holds."},
    {LB_OPTIONAL(new_curve_options, value, has_value, STRING),
     .help = "Its first key, at 0; by default the rest value. A vector or a colour has as many curves as this has "
             "numbers, or else three."},
};

static int32_t count_curves(const new_curve_options *options) {
    static const int32_t usual[] = {1, 3, 4, 3, 3, 1, 1};
    lb_numbers numbers;
    bool is_open = options->has_value && (options->type == LB_TRACK_VECTOR || options->type == LB_TRACK_COLOR);
    return is_open && lb_parse_numbers(options->value, LB_UNIT_NONE, &numbers, &(lb_error){0}) && numbers.count > 1
               ? numbers.count
               : usual[options->type];
}

static bool add_curve(const void *flags, lb_edit *edit) {
    const new_curve_options *options = flags;
    const lb_model *model = edit->document->model;
    int32_t node = LB_NONE;
    if (options->bone[0] && model->node_count > 0 && !lb_choose_node(model, options->bone, &node, edit->error)) {
        return false;
    }
    if (options->type == LB_TRACK_REFERENCE && !options->has_value) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "a reference has no rest value; give --value");
    }
    const char *path = node != LB_NONE ? model->nodes[node].path : options->bone;
    for (const lb_track *old = edit->source->tracks; old && old < edit->source->tracks + edit->source->track_count;
         old++) {
        if (strcmp(old->property, options->property) == 0 &&
            (node != LB_NONE ? lb_model_find_node(model, old->path) == node : strcmp(old->path, path) == 0)) {
            lb_error_set(edit->error, LB_ERROR_ARGUMENT, "the clip has this curve already; add-key keys it");
            return lb_fail_in_track(old, edit->error);
        }
    }
    lb_doc_clip *clip = edit->clip;
    lb_track *track =
        lb_doc_clip_add_track(clip, path, options->property, options->type, count_curves(options), edit->error);
    float values[4];
    return track &&
           (options->has_value ? lb_parse_value(track, options->value, clip->arena, values, edit->error) &&
                                     lb_put_key(clip, track, model, LB_ALL_COMPONENTS, 0, values, edit->error)
                               : lb_provide_curves(clip, track, model, LB_ALL_COMPONENTS, 0, edit->error)) &&
           lb_track_check(track, edit->error);
}

const lb_operation lb_add_curve_operation = {
    .table = LB_TABLE("add-curve", new_curve_options, new_curve_fields, "Adds a track of one key."),
    .details = "Give it more with add-key. Those of a switch or a reference hold, and others are linear.",
    .example = "add-curve --property Grip --value 1",
    .apply = add_curve,
};

typedef struct extrapolation_options {
    lb_extrapolation before, after;
    bool has_before, has_after;
} extrapolation_options;

static const lb_field extrapolation_fields[] = {
    {LB_OPTIONAL(extrapolation_options, before, has_before, CHOICE), .choices = lb_typed_extrapolation_names,
     .help = "The value before the first key."},
    {LB_OPTIONAL(extrapolation_options, after, has_after, CHOICE), .choices = lb_typed_extrapolation_names,
     .help = "The value after the last key."},
};

static bool extrapolate(const extrapolation_options *options, lb_track *track, int32_t component, lb_edit *edit) {
    const lb_keys *keys = lb_curve_keys(track->curves[component]);
    lb_extrapolation modes[2] = {options->has_before ? options->before : keys->before,
                                 options->has_after ? options->after : keys->after};
    // Neither a quaternion's components nor an index can be added up.
    for (int i = 0; i < 2 && (track->type == LB_TRACK_QUATERNION || lb_track_is_discrete(track)); i++) {
        modes[i] = modes[i] == LB_EXTRAPOLATE_CYCLE_OFFSET ? LB_EXTRAPOLATE_CYCLE : modes[i];
    }
    if (modes[0] != keys->before || modes[1] != keys->after) {
        track->curves[component] =
            lb_curve_extrapolated(edit->clip->arena, track->curves[component], modes[0], modes[1], edit->error);
    }
    return track->curves[component] != NULL;
}

static bool set_extrapolation(const void *flags, lb_edit *edit) {
    const extrapolation_options *options = flags;
    bool succeeded = options->has_before || options->has_after ||
                     lb_fail(edit->error, LB_ERROR_ARGUMENT, "give --before, --after or both");
    for (int32_t t = 0; succeeded && t < edit->scope.track_count; t++) {
        lb_track *track = &edit->clip->tracks[t];
        for (int32_t c = 0; succeeded && c < track->curve_count; c++) {
            succeeded = !(edit->scope.tracks[t].components >> c & 1) || !track->curves[c] ||
                        extrapolate(options, track, c, edit);
        }
    }
    return succeeded;
}

const lb_operation lb_set_extrapolation_operation = {
    .table = LB_TABLE("set-extrapolation", extrapolation_options, extrapolation_fields,
                      "Sets what curves do beyond their keys."),
    .details = "With cycle-offset each cycle starts where the last ended; quaternions, switches and references just "
               "cycle.",
    .example = "set-extrapolation --after cycle-offset --curves Hips:translation",
    .traits = LB_TAKES_CURVES,
    .apply = set_extrapolation,
};

static int32_t remove_curves(lb_track *track, unsigned components) {
    int32_t count = 0;
    for (int32_t c = 0; c < track->curve_count; c++) {
        if (components >> c & 1 && track->curves[c]) {
            track->curves[c] = NULL;
            count++;
        }
    }
    return count;
}

static bool note_removal(const lb_edit *edit, int32_t count) {
    if (count > 0) {
        lb_note(edit->context, LB_NOTE_INFO, "deleted %d curve%s", count, count == 1 ? "" : "s");
    }
    return count > 0 || lb_fail(edit->error, LB_ERROR_ARGUMENT, "what is chosen has no curves in this clip");
}

static bool delete_curves(const void *options, lb_edit *edit) {
    (void)options;
    if (edit->scope.is_every_curve) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "choose the curves with --curves, --bones or --branches");
    }
    int32_t count = 0;
    for (int32_t t = 0; t < edit->scope.track_count; t++) {
        count += remove_curves(&edit->clip->tracks[t], edit->scope.tracks[t].components);
    }
    return note_removal(edit, count);
}

const lb_operation lb_delete_curves_operation = {
    .table = LB_NO_OPTIONS("delete-curves", "Deletes the chosen curves."),
    .details = "What they moved returns to rest. One angle of three becomes 0.",
    .example = "delete-curves --curves Hips:translation.x",
    .traits = LB_TAKES_CURVES,
    .apply = delete_curves,
};

// Its bones need not be nodes, so it reads the selection's flags itself.
static const lb_field clearing_fields[] = {
    {LB_LIST(lb_selection, bones, bone_count, STRING),
     .help = "A bone's name or path, which may have * and ?, or a humanoid's bone, such as LeftUpperArm."},
    {LB_LIST(lb_selection, branches, branch_count, STRING), .help = "The same, with all below it."},
};

typedef struct clearing {
    /// By track; and by human bone, whether it goes, and whether all below it does.
    bool *tracks;
    bool alone[LB_HUMAN_BONE_COUNT], branch[LB_HUMAN_BONE_COUNT];
} clearing;

static void mark_parts(const lb_model *model, const bool *nodes, bool *parts) {
    bool is_mapped = lb_model_is_humanoid(model);
    for (int32_t i = 0; i < model->node_count; i++) {
        if (nodes[i]) {
            parts[is_mapped ? model->nodes[i].human_bone : lb_human_bone_of_name(model->nodes[i].name)] = true;
        }
    }
}

static bool choose_bone(lb_edit *edit, const char *name, bool with_children, clearing *chosen) {
    const lb_model *model = edit->document->model;
    bool *parts = with_children ? chosen->branch : chosen->alone;
    bool *nodes = LB_NEW(edit->scratch, bool, (size_t)model->node_count, edit->error);
    if (!nodes) {
        return false;
    }
    if (!lb_choose_bones(model, edit->source, name, with_children, nodes, chosen->tracks, edit->error)) {
        lb_human_bone part = lb_human_bone_of_name(name);
        bool has_muscles = false;
        for (int32_t t = 0; t < edit->source->track_count; t++) {
            has_muscles |= lb_human_bone_of_muscle(edit->source->tracks[t].property) != LB_HUMAN_NONE;
        }
        parts[part] = true;
        return edit->error->code == LB_ERROR_ARGUMENT && has_muscles && part != LB_HUMAN_NONE;
    }
    mark_parts(model, nodes, parts);
    return true;
}

static bool is_chosen_muscle(const clearing *chosen, const lb_track *track) {
    lb_human_bone own = track->path[0] ? LB_HUMAN_NONE : lb_human_bone_of_muscle(track->property);
    for (lb_human_bone bone = own; bone != LB_HUMAN_NONE; bone = lb_human_parent(bone)) {
        if (chosen->branch[bone] || chosen->alone[own]) {
            return true;
        }
    }
    return false;
}

static bool clear_bones(const void *flags, lb_edit *edit) {
    const lb_selection *options = flags;
    if (options->bone_count + options->branch_count == 0 && edit->scope.is_every_curve) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "choose the bones with --bones or --branches");
    }
    clearing chosen = {.tracks = LB_NEW(edit->scratch, bool, (size_t)edit->source->track_count, edit->error)};
    bool succeeded = chosen.tracks != NULL;
    if (!edit->scope.is_every_curve) {
        mark_parts(edit->document->model, edit->scope.nodes, chosen.alone);
    }
    for (int32_t i = 0; succeeded && i < options->bone_count; i++) {
        succeeded = choose_bone(edit, options->bones[i], false, &chosen);
    }
    for (int32_t i = 0; succeeded && i < options->branch_count; i++) {
        succeeded = choose_bone(edit, options->branches[i], true, &chosen);
    }
    int32_t count = 0;
    for (int32_t t = 0; succeeded && t < edit->source->track_count; t++) {
        lb_track *track = &edit->clip->tracks[t];
        // A program picks its bones in the step's selection.
        chosen.tracks[t] |= !edit->scope.is_every_curve && edit->scope.tracks[t].components;
        count += chosen.tracks[t] || is_chosen_muscle(&chosen, track) ? remove_curves(track, LB_ALL_COMPONENTS) : 0;
    }
    return succeeded && note_removal(edit, count);
}

const lb_operation lb_clear_bones_operation = {
    .table = LB_TABLE("clear-bones", lb_selection, clearing_fields, "Deletes all the curves of some bones."),
    .details = "The muscle curves of a Unity humanoid go with their bones, which are known by the model's humanoid "
               "map or else by their names.",
    .example = "clear-bones --branches LeftArm",
    .traits = LB_ADDS_CURVES,
    .apply = clear_bones,
};
