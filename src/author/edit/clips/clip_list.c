// Operations on the document's list of clips.
#include "author/edit/clips/clips.h"

#include "author/clip_names.h"
#include "author/keying/draft.h"
#include "author/limits.h"

#include <string.h>

typedef struct list_options {
    const char *name, *from;
    lb_moment at, duration;
    double rate;
} list_options;

static const lb_field name_fields[] = {
    {LB_FIELD(list_options, name, STRING), .required = true, .help = "A name that no other clip has."},
};

static bool check_name(const lb_edit *edit, const char *name) {
    return name[0] || lb_fail(edit->error, LB_ERROR_ARGUMENT, "--name is empty");
}

static const lb_field new_fields[] = {
    {LB_FIELD(list_options, name, STRING), .required = true, .help = "A name that no other clip has."},
    {LB_FIELD(list_options, duration, MOMENT), .initial = "2", .help = "Its length."},
    {LB_FIELD(list_options, rate, DOUBLE), .unit = LB_UNIT_HERTZ, .low = 1, .high = 1000, .initial = "30",
     .help = "Its frames a second."},
};

static bool new_clip(const void *flags, lb_edit *edit) {
    const list_options *options = flags;
    lb_doc_clip *clip = check_name(edit, options->name) ? lb_doc_clip_create(edit->scratch, "", edit->error) : NULL;
    if (!clip) {
        return false;
    }
    clip->duration = lb_moment_seconds(options->duration, options->rate);
    if (clip->duration < 0 || clip->duration > LB_MAX_CLIP_SECONDS) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "--duration is %g s; it takes 0 to %d s", clip->duration,
                       LB_MAX_CLIP_SECONDS);
    }
    clip->frame_rate = options->rate;
    clip->has_chosen_name = true;
    return lb_edit_add_clip(edit, clip, options->name);
}

const lb_operation lb_new_clip_operation = {
    .table = LB_TABLE("new-clip", list_options, new_fields, "Adds a clip with no curves."),
    .details = "Later operations act on it.",
    .example = "new-clip --name Nod --duration 24f --rate 24 then set-pose --bone Head --at 12f --rotation 20,0,0",
    .traits = LB_MAKES_NO_COPY | LB_NEEDS_NO_CLIP,
    .apply = new_clip,
};

static bool add_copy(lb_edit *edit, const lb_doc_clip *clip, const char *name) {
    lb_doc_clip *copy = check_name(edit, name) ? lb_doc_clip_copy(edit->scratch, clip, edit->error) : NULL;
    if (copy) {
        copy->has_chosen_name = true;
    }
    return copy && lb_edit_add_clip(edit, copy, name);
}

static bool duplicate(const void *options, lb_edit *edit) {
    return add_copy(edit, edit->source, ((const list_options *)options)->name);
}

const lb_operation lb_duplicate_operation = {
    .table = LB_TABLE("duplicate", list_options, name_fields, "Adds a copy of the clip."),
    .details = "Later operations act on the copy. With --only and a .clip.json as the output, that is an editable copy "
               "of a clip inside a model file, which stays as it is.",
    .example = "duplicate --name Stroll then stretch --factor 1.4",
    .traits = LB_MAKES_NO_COPY,
    .apply = duplicate,
};

static bool rename_clip(const void *options, lb_edit *edit) {
    const char *name = ((const list_options *)options)->name;
    if (!check_name(edit, name) || (strcmp(name, edit->source->name) != 0 && !lb_edit_check_clip_name(edit, name))) {
        return false;
    }
    edit->clip->has_chosen_name = true;
    edit->clip->name = lb_arena_string(edit->clip->arena, name, edit->error);
    return edit->clip->name != NULL;
}

const lb_operation lb_rename_clip_operation = {
    .table = LB_TABLE("rename-clip", list_options, name_fields, "Gives the clip another name."),
    .details = "It keeps its place among the clips.",
    .example = "rename-clip --name Stride",
    .traits = LB_MAKES_NO_COPY,
    .apply = rename_clip,
};

static bool delete_clip(const void *options, lb_edit *edit) {
    (void)options;
    lb_document *document = edit->document;
    const lb_doc_clip **gone = &document->clips[edit->clip_index];
    memmove(gone, gone + 1, (size_t)(--document->clip_count - edit->clip_index) * sizeof(void *));
    edit->clip = NULL;
    edit->clip_index -= edit->clip_index > 0 && edit->clip_index == document->clip_count;
    return true;
}

const lb_operation lb_delete_clip_operation = {
    .table = LB_NO_OPTIONS("delete-clip", "Removes the clip."),
    .details = "Later operations act on the next one, or on the one before if it was the last.",
    .example = "delete-clip",
    .traits = LB_MAKES_NO_COPY,
    .apply = delete_clip,
};

static const lb_field replace_fields[] = {
    {LB_FIELD(list_options, from, STRING), .is_path = true, .help = LB_OTHER_CLIP_HELP},
};

static bool replace(const void *options, lb_edit *edit) {
    const lb_doc_clip *other;
    if (!lb_edit_bound_clip(edit, ((const list_options *)options)->from, &other)) {
        return false;
    }
    lb_doc_clip merged = *other;
    merged.name = edit->source->name;
    merged.has_chosen_name = edit->source->has_chosen_name;
    edit->clip = lb_doc_clip_copy(edit->document->arena, &merged, edit->error);
    return edit->clip != NULL;
}

const lb_operation lb_replace_operation = {
    .table = LB_TABLE("replace", list_options, replace_fields, "Gives the clip the whole content of another."),
    .details = "It keeps its name and its place. A clip of another model is bound to this one.",
    .example = "copy --end 10f then replace",
    .apply = replace,
};

static const lb_field paste_fields[] = {
    {LB_FIELD(list_options, name, STRING),
     .help = "A name that no other clip has; by default its own, numbered if that is taken."},
    {LB_FIELD(list_options, from, STRING), .is_path = true, .help = LB_OTHER_CLIP_HELP},
};

static const char *free_name(const lb_edit *edit, const char *wanted) {
    lb_name_map taken = {.arena = edit->scratch};
    for (int32_t i = 0; i < edit->document->clip_count; i++) {
        if (!lb_unique_name(&taken, edit->document->clips[i]->name, false, edit->error)) {
            return NULL;
        }
    }
    return lb_unique_name(&taken, wanted[0] ? wanted : "Clip", false, edit->error);
}

static bool paste_new(const void *flags, lb_edit *edit) {
    const list_options *options = flags;
    const lb_doc_clip *other;
    if (!lb_edit_bound_clip(edit, options->from, &other)) {
        return false;
    }
    const char *name = options->name[0] ? options->name : free_name(edit, other->name);
    return name && add_copy(edit, other, name);
}

const lb_operation lb_paste_new_operation = {
    .table =
        LB_TABLE("paste-new", list_options, paste_fields, "Adds the clipboard, or another file's clip, as a clip."),
    .details = "A clip of another model is bound to this one. Later operations act on the new clip.",
    .example = "copy --end 10f then paste-new --name Step",
    .traits = LB_MAKES_NO_COPY | LB_NEEDS_NO_CLIP,
    .apply = paste_new,
};

static const lb_field pose_fields[] = {
    {LB_FIELD(list_options, name, STRING), .required = true, .help = "The new clip's name."},
    {LB_FIELD(list_options, at, MOMENT), .help = "The time of the pose."},
};

// Leaves each chosen curve one key, and the others none.
static bool freeze_track(lb_track *track, unsigned components, double time, lb_arena *owner, lb_error *error) {
    float values[4] = {0};
    for (int32_t c = 0; c < track->curve_count; c++) {
        components &= track->curves[c] ? ~0u : ~(1u << c);
        values[c] = track->curves[c] ? (float)lb_curve_evaluate(track->curves[c], time) : 0;
    }
    if (track->type == LB_TRACK_QUATERNION) {
        lb_quat rotation = lb_track_rotation(track, time);
        memcpy(values, &rotation, sizeof rotation);
    }
    lb_curve_source source = {.count = 1, .times = &(double){0}, .values = values};
    source.segment = lb_track_is_discrete(track) ? LB_SEGMENT_HOLD : LB_SEGMENT_LINEAR;
    bool succeeded = lb_track_set_curves(track, owner, &source, error);
    for (int32_t c = 0; c < track->curve_count; c++) {
        track->curves[c] = components >> c & 1 ? track->curves[c] : NULL;
    }
    return succeeded;
}

static bool export_pose(const void *flags, lb_edit *edit) {
    const list_options *options = flags;
    double time;
    if (!lb_time_in_clip(edit->source, options->at, "--at", &time, edit->error) ||
        !add_copy(edit, edit->source, options->name)) {
        return false;
    }
    lb_doc_clip *pose = edit->clip;
    pose->duration = pose->source_start = 0;
    pose->event_count = 0;
    pose->settings.looping = false;
    pose->settings.root_motion = (lb_root_motion){.joint = ""};
    for (int32_t t = 0; t < pose->track_count; t++) {
        if (!freeze_track(&pose->tracks[t], edit->scope.tracks[t].components, time, pose->arena, edit->error)) {
            return false;
        }
    }
    return true;
}

const lb_operation lb_export_pose_operation = {
    .table = LB_TABLE("export-pose", list_options, pose_fields, "Makes a new clip of one moment."),
    .details = "It has no length, no events, and one key on each chosen curve. Later operations act on it.",
    .example = "export-pose --at 8f --name Passing",
    .traits = LB_TAKES_CURVES | LB_MAKES_NO_COPY,
    .apply = export_pose,
};
