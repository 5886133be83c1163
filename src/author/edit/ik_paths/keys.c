// Making and deleting an effector's keys.
#include "author/edit/ik_paths/effector_edit.h"

#include "core/ramp.h"
#include "core/scalar.h"

/// Seconds within which a key is at a time.
#define SAME_MOMENT 1e-6

typedef struct key_options {
    lb_effector_choice choice;
    lb_moment at;
    double time;
    lb_vec3 position, pole;
    lb_quat rotation;
    float stretch;
    lb_easing easing;
    bool has_at, has_time, has_position, has_pole, has_rotation, has_stretch, has_easing;
} key_options;

static bool find_time(const key_options *options, const lb_effector_edit *opened, double *time) {
    const lb_comp_block *block = opened->block;
    lb_error *error = opened->edit->error;
    if (options->has_at && options->has_time) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "give --at or --time, not both");
    }
    if (!options->has_at) {
        *time = options->has_time ? options->time : *time;
        return options->has_time || options->choice.key_count > 0 ||
               lb_fail(error, LB_ERROR_ARGUMENT, "give --at, --time or --key");
    }
    double at = lb_moment_seconds(options->at, lb_composition_of(opened->edit->document)->frame_rate);
    *time = lb_clamp((at - block->start) / block->duration, 0, 1);
    return fabs(block->start + *time * block->duration - at) < SAME_MOMENT ||
           lb_fail(error, LB_ERROR_ARGUMENT, "%g s is outside block \"%.100s\", which lasts from %g to %g s", at,
                   block->name, block->start, block->start + block->duration);
}

// Puts a key in its place in time, and leaves out the one at `old`, which may be LB_NONE.
static bool put_key(const lb_effector_edit *opened, lb_ik_key key, int32_t old) {
    lb_ik_effector *effector = opened->effector;
    lb_ik_key *keys =
        LB_NEW(opened->edit->document->arena, lb_ik_key, (size_t)effector->key_count + 1, opened->edit->error);
    if (!keys) {
        return false;
    }
    int32_t count = 0;
    bool is_placed = false;
    for (int32_t i = 0; i <= effector->key_count; i++) {
        if (!is_placed && (i == effector->key_count || effector->keys[i].time > key.time ||
                           (i == old && effector->keys[i].time == key.time))) {
            keys[count++] = key;
            is_placed = true;
        }
        if (i < effector->key_count && i != old) {
            keys[count++] = effector->keys[i];
        }
    }
    effector->keys = keys;
    effector->key_count = count;
    return true;
}

static lb_ik_key with_options(lb_ik_key key, const key_options *options) {
    key.position = options->has_position ? options->position : key.position;
    key.pole = options->has_pole ? options->pole : key.pole;
    key.rotation = options->has_rotation ? options->rotation : key.rotation;
    key.stretch = options->has_stretch ? options->stretch : key.stretch;
    key.easing = options->has_easing ? options->easing : key.easing;
    key.has_pole |= options->has_pole;
    key.has_rotation |= options->has_rotation;
    return key;
}

// A key that is dragged needs no pose. Only a new path opens the character, and a first pole or stretch.
static bool open_for_key(const key_options *options, lb_edit *edit, lb_effector_edit *opened) {
    if (options->choice.key_count > 1) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "give one --key");
    }
    if (!lb_open_effector(edit, &options->choice, true, opened)) {
        return false;
    }
    const bool needs_limb = options->has_pole || options->has_stretch;
    for (int32_t i = 0; i < opened->effector->key_count; i++) {
        if (!needs_limb || opened->effector->keys[i].has_pole || opened->effector->keys[i].stretch != 1) {
            return true;
        }
    }
    return lb_pose_effector(edit, &options->choice, true, opened) &&
           (!needs_limb || opened->mid != LB_NONE ||
            lb_fail(edit->error, LB_ERROR_ARGUMENT, "only a limb of two bones has a pole or a stretch"));
}

static bool set_key(const void *given, lb_edit *edit) {
    const key_options *options = given;
    lb_effector_edit opened;
    if (!open_for_key(options, edit, &opened)) {
        return false;
    }
    const lb_ik_effector *effector = opened.effector;
    int32_t old = options->choice.key_count > 0 ? options->choice.key[0] : LB_NONE;
    double time = old == LB_NONE ? 0 : effector->keys[old].time;
    if (!find_time(options, &opened, &time)) {
        return false;
    }
    for (int32_t i = 0; old == LB_NONE && i < effector->key_count; i++) {
        old = fabs(effector->keys[i].time - time) * opened.block->duration < SAME_MOMENT ? i : LB_NONE;
    }
    lb_ik_key key = old != LB_NONE            ? effector->keys[old]
                    : effector->key_count > 0 ? lb_sample_effector(effector, time)
                                              : lb_posed_key(&opened, time);
    if (effector->key_count == 0 && options->has_position) {
        key = (lb_ik_key){.rotation.w = 1, .stretch = 1};
    }
    key.time = time;
    return put_key(&opened, with_options(key, options), old);
}

#define GIVEN(member, kind) LB_OPTIONAL(key_options, member, has_##member, kind)
static const lb_field key_fields[] = {
    LB_EFFECTOR_FIELDS,
    {LB_LIST(lb_effector_choice, key, key_count, INT), .high = LB_MOST_IK_KEYS, .help = "A key to change, from 0."},
    {GIVEN(at, MOMENT), .help = "Its time in the composition."},
    {GIVEN(time, DOUBLE), .high = 1, .help = "The same, from 0 to 1 over the block."},
    {GIVEN(position, VEC3), .unit = LB_UNIT_METRES, .help = "In the effector's space."},
    {GIVEN(rotation, QUAT), .help = "Of the chain's end, in that space."},
    {GIVEN(pole, VEC3), .unit = LB_UNIT_METRES, .help = "A point there that the knee or elbow turns towards."},
    {GIVEN(stretch, FLOAT), .low = 0.1, .high = 10, .initial = "1", .help = "Multiplies the limb's length."},
    {GIVEN(easing, CHOICE), .choices = lb_easing_names, .help = "Of the way to the next key."},
};

const lb_operation lb_ik_key_operation = {
    LB_TABLE("ik-key", key_options, key_fields, "Adds or changes a key of an effector's path."),
    .details = "A new key begins on the path. The first one is as the layers below pose the chain, unless it is given "
               "a position. A chain that has no effector gets one.",
    .example = "ik-key --block reach --chain left_arm --at 1 --position 0.3,1.4,0.4", .traits = LB_EDITS_ASSET,
    .apply = set_key};

static bool delete_keys(const void *options, lb_edit *edit) {
    lb_effector_edit opened;
    if (!lb_open_effector(edit, options, false, &opened)) {
        return false;
    }
    int32_t count = 0;
    for (int32_t i = 0; i < opened.effector->key_count; i++) {
        if (!opened.is_chosen[i]) {
            opened.effector->keys[count++] = opened.effector->keys[i];
        }
    }
    opened.effector->key_count = count;
    return true;
}

static const lb_field chosen_fields[] = {LB_EFFECTOR_FIELDS, LB_IK_KEYS_FIELD};

const lb_operation lb_ik_delete_operation = {
    LB_TABLE("ik-delete", lb_effector_choice, chosen_fields, "Deletes keys of an effector's path."),
    .details = "The effector and its settings stay.", .example = "ik-delete --block reach --key 0",
    .traits = LB_EDITS_ASSET, .apply = delete_keys};

static bool reset_keys(const void *options, lb_edit *edit) {
    lb_effector_edit opened;
    if (!lb_pose_effector(edit, options, false, &opened)) {
        return false;
    }
    for (int32_t i = 0; i < opened.effector->key_count; i++) {
        lb_ik_key *key = &opened.effector->keys[i];
        const lb_easing easing = key->easing;
        *key = opened.is_chosen[i] ? lb_posed_key(&opened, key->time) : *key;
        key->easing = easing;
    }
    return true;
}

const lb_operation lb_ik_reset_operation = {
    LB_TABLE("ik-reset", lb_effector_choice, chosen_fields, "Puts an effector's keys back on the animation."),
    .details = "Each takes the position, the rotation and the pole that the layers below give the chain at its time, "
               "and loses its stretch.",
    .example = "ik-reset --block reach", .traits = LB_EDITS_ASSET, .apply = reset_keys};

typedef struct bake_options {
    lb_effector_choice choice;
    int32_t count;
    bool has_count;
} bake_options;

static bool bake_keys(const void *given, lb_edit *edit) {
    const bake_options *options = given;
    lb_effector_edit opened;
    if (!lb_pose_effector(edit, &options->choice, true, &opened)) {
        return false;
    }
    double frames = ceil(opened.block->duration * lb_composition_of(edit->document)->frame_rate - SAME_MOMENT);
    if (!options->has_count && frames >= LB_MOST_IK_KEYS) {
        return lb_fail(edit->error, LB_ERROR_LIMIT, "a path has at most %d keys; give a --count", LB_MOST_IK_KEYS);
    }
    const int32_t count = options->has_count ? options->count : (int32_t)lb_max(frames, 1) + 1;
    lb_ik_key *keys = LB_NEW(edit->document->arena, lb_ik_key, (size_t)count, edit->error);
    for (int32_t i = 0; keys && i < count; i++) {
        keys[i] = lb_posed_key(&opened, (double)i / (count - 1));
    }
    opened.effector->keys = keys;
    opened.effector->key_count = count;
    return keys != NULL;
}

static const lb_field bake_fields[] = {
    LB_EFFECTOR_FIELDS,
    {LB_OPTIONAL(bake_options, count, has_count, INT), .low = 2, .high = LB_MOST_IK_KEYS, .initial = "2",
     .help = "How many keys; one for each frame by default."},
};

const lb_operation lb_ik_bake_operation = {
    LB_TABLE("ik-bake", bake_options, bake_fields, "Records a chain's animation as an effector's path."),
    .details = "Evenly spaced keys replace any that there were, and follow the chain as the layers below pose it. A "
               "chain that has no effector gets one.",
    .example = "ik-bake --block reach --chain right_leg --count 9", .traits = LB_EDITS_ASSET, .apply = bake_keys};
