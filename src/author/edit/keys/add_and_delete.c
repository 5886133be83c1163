// Operations that add and delete keys.
#include "author/edit/keys/keys.h"

#include "author/edit/keys/chosen_keys.h"
#include "author/edit/keys/key_time.h"
#include "author/edit/keys/typed_value.h"
#include "author/keying/overwrite.h"
#include "author/keying/put_key.h"
#include "author/poser.h"

typedef struct keying_options {
    lb_moment at;
    const char *value;
    bool has_value;
} keying_options;

static const lb_field keying_fields[] = {
    {LB_FIELD(keying_options, at, MOMENT), .required = true, .help = "The time."},
    {LB_OPTIONAL(keying_options, value, has_value, STRING), .help = LB_VALUE_HELP},
};

static bool add_key(const void *flags, lb_edit *edit) {
    const keying_options *options = flags;
    double time;
    if (!lb_time_to_key(edit, options->at, &time) || (options->has_value && !lb_require_one_kind(edit))) {
        return false;
    }
    for (int32_t t = 0; t < edit->scope.track_count; t++) {
        lb_track *track = &edit->clip->tracks[t];
        unsigned components = edit->scope.tracks[t].components;
        float values[4];
        if (components &&
            ((options->has_value && !lb_parse_value(track, options->value, edit->clip->arena, values, edit->error)) ||
             !lb_put_key(edit->clip, track, edit->document->model, components, time, options->has_value ? values : NULL,
                         edit->error))) {
            return lb_fail_in_track(track, edit->error);
        }
    }
    return true;
}

const lb_operation lb_add_key_operation = {
    .table = LB_TABLE("add-key", keying_options, keying_fields, "Keys the chosen curves at a time."),
    .details = "With no value their shape stays. With one, a key that is there takes it, and a new key is of its "
               "neighbours' kind. A time past the clip's end lengthens it.",
    .example = "add-key --at 10f --curves Hips:translation.y --value 90cm",
    .traits = LB_TAKES_CURVES,
    .apply = add_key,
};

static bool key_missing_channels(lb_edit *edit, int32_t node, double time) {
    static const char *const properties[] = {LB_TRANSLATION, LB_ROTATION, LB_SCALE};
    const lb_model *model = edit->document->model;
    for (unsigned i = 0; i < 3; i++) {
        if (lb_find_node_track(edit->source, model, node, properties[i]) != LB_NONE) {
            continue;
        }
        lb_track *track =
            lb_doc_clip_add_track(edit->clip, model->nodes[node].path, properties[i],
                                  i == 1 ? LB_TRACK_QUATERNION : LB_TRACK_VECTOR, i == 1 ? 4 : 3, edit->error);
        if (!track || !lb_provide_curves(edit->clip, track, model, LB_ALL_COMPONENTS, time, edit->error)) {
            return false;
        }
    }
    return true;
}

static bool key_pose(const void *options, lb_edit *edit) {
    const lb_model *model = edit->document->model;
    double time;
    bool succeeded = lb_time_to_key(edit, ((const keying_options *)options)->at, &time);
    for (int32_t t = 0; succeeded && t < edit->scope.track_count; t++) {
        lb_track *track = &edit->clip->tracks[t];
        unsigned components = edit->scope.tracks[t].components;
        succeeded = !components || (lb_provide_curves(edit->clip, track, model, components, time, edit->error) &&
                                    lb_put_key(edit->clip, track, model, components, time, NULL, edit->error));
    }
    for (int32_t node = 0; succeeded && edit->scope.has_whole_bones && node < model->node_count; node++) {
        bool is_wanted = edit->scope.nodes[node] && (model->nodes[node].is_bone || !edit->scope.is_every_curve);
        succeeded = !is_wanted || key_missing_channels(edit, node, time);
    }
    return succeeded;
}

const lb_operation lb_key_pose_operation = {
    .table = {"key-pose", "Keys the pose as it is at a time.", sizeof(keying_options), keying_fields, 1},
    .details = "No motion changes. Unlike add-key, it also keys the channels of the chosen bones that have no curve. A "
               "time past the clip's end lengthens it.",
    .example = "key-pose --at 0.25 --branches LeftArm",
    .traits = LB_TAKES_CURVES | LB_ADDS_CURVES,
    .apply = key_pose,
};

static bool remove_chosen(const void *options, lb_chosen_keys *keys) {
    (void)options;
    for (int32_t c = 0; c < keys->track->curve_count; c++) {
        lb_key_list *list = &keys->draft.lists[c];
        int32_t kept = 0;
        for (int32_t i = 0; i < list->count; i++) {
            if (!lb_is_key_chosen(keys, c, i)) {
                list->keys[kept++] = list->keys[i];
            }
        }
        list->count = kept;
    }
    return true;
}

static bool delete_keys(const void *options, lb_edit *edit) {
    (void)options;
    if (edit->scope.is_whole_clip && edit->scope.is_every_curve) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "choose the keys, with --keys, a range, --curves or --bones");
    }
    return lb_change_chosen_keys(edit, &(lb_key_change){.apply = remove_chosen});
}

const lb_operation lb_delete_keys_operation = {
    .table = LB_NO_OPTIONS("delete-keys", "Deletes the chosen keys."),
    .details = "Their neighbours join up. A curve that loses all its keys goes.",
    .example = "delete-keys --keys Hips:translation@5f..10f",
    .traits = LB_TAKES_SELECTION,
    .apply = delete_keys,
};

static bool unkey_pose(const void *options, lb_edit *edit) {
    double time, reach = 0.499 / edit->source->frame_rate;
    return lb_time_in_clip(edit->source, ((const keying_options *)options)->at, "--at", &time, edit->error) &&
           lb_choose_span(edit, time - reach, time + reach) &&
           lb_change_chosen_keys(edit, &(lb_key_change){.apply = remove_chosen});
}

const lb_operation lb_unkey_pose_operation = {
    .table = {"unkey-pose", "Deletes the keys on one frame.", sizeof(keying_options), keying_fields, 1},
    .details = "Every key of the chosen curves within half a frame of the time goes.",
    .example = "unkey-pose --at 10f",
    .traits = LB_TAKES_CURVES,
    .apply = unkey_pose,
};
