// Mirroring and reversing an effector's path, and changing its space.
#include "author/edit/ik_paths/effector_edit.h"

#include "author/anatomy/sides.h"

static const char *const plane_names[] = {"world", "root", NULL};

typedef struct mirror_options {
    lb_effector_choice choice;
    lb_ik_space plane;
    bool swap;
} mirror_options;

static bool swap_sides(lb_effector_edit *opened) {
    lb_ik_effector *effector = opened->effector;
    const char **names[] = {&effector->chain, &effector->def.start, &effector->def.mid, &effector->def.end};
    lb_roll_bone *rolls = (lb_roll_bone *)effector->def.roll_bones;
    const int32_t count = (int32_t)LB_COUNT_OF(names);
    for (int32_t i = 0; i < count + effector->def.roll_bone_count; i++) {
        const char **name = i < count ? names[i] : &rolls[i - count].joint;
        *name = lb_opposite_name(*name, opened->edit->document->arena, opened->edit->error);
        if (!*name) {
            return false;
        }
    }
    effector->def.pole.x = 0 - effector->def.pole.x;
    const lb_joint_id before = opened->end;
    return lb_relink_effector(opened) &&
           (opened->end != before ||
            lb_fail(opened->edit->error, LB_ERROR_ARGUMENT, "the chain has no side in its name to swap"));
}

static lb_quat reflected(lb_quat rotation) {
    return (lb_quat){rotation.x, -rotation.y, -rotation.z, rotation.w};
}

// The end's turn from rest is reflected. A stored pose may be lopsided, so the other side counts from its mirror image.
static bool find_rests(lb_effector_edit *opened, bool swaps, lb_quat *from, lb_quat *to) {
    lb_pose *rest = lb_new_pose(opened->linking.skeleton, opened->edit->scratch, opened->edit->error);
    if (!rest) {
        return false;
    }
    *from = lb_matrix_to_transform(&lb_pose_to_model(rest)[opened->end]).rotation;
    if (swaps) {
        if (!swap_sides(opened)) {
            return false;
        }
        lb_pose_mirror(rest);
    }
    *to = lb_matrix_to_transform(&lb_pose_to_model(rest)[opened->end]).rotation;
    return true;
}

static bool mirror(const void *given, lb_edit *edit) {
    const mirror_options *options = given;
    if (options->swap && options->choice.key_count > 0) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "--swap is for the whole path, and takes no --key");
    }
    lb_effector_edit opened;
    lb_quat from, to;
    if (!lb_pose_effector(edit, &options->choice, false, &opened) || !find_rests(&opened, options->swap, &from, &to)) {
        return false;
    }
    for (int32_t i = 0; i < opened.effector->key_count; i++) {
        lb_ik_key *key = &opened.effector->keys[i];
        if (!opened.is_chosen[i]) {
            continue;
        }
        const lb_placement frame = lb_effector_frame(&opened, key->time);
        const lb_placement plane =
            options->plane == LB_IK_ON_ROOT ? lb_character_frame(&opened, key->time) : LB_NO_MOVE;
        *key = lb_move_key(*key, frame, plane);
        key->position.x = 0 - key->position.x;
        key->pole.x = 0 - key->pole.x;
        if (key->has_rotation) {
            key->rotation = lb_quat_multiply(reflected(lb_quat_multiply(key->rotation, lb_quat_inverse(from))), to);
        }
        *key = lb_move_key(*key, plane, frame);
    }
    return true;
}

static const lb_field mirror_fields[] = {
    LB_EFFECTOR_FIELDS,
    LB_IK_KEYS_FIELD,
    {LB_FIELD(mirror_options, plane, CHOICE), .choices = plane_names, .initial = "root",
     .help = "Whose X is flipped: the world's, or the character's at each key."},
    {LB_FIELD(mirror_options, swap, BOOL), .help = "Also gives the path to the limb of the other side."},
};

const lb_operation lb_ik_mirror_operation = {
    LB_TABLE("ik-mirror", mirror_options, mirror_fields, "Reflects an effector's keys from left to right."),
    .details = "Positions, poles and rotations are reflected.", .example = "ik-mirror --block reach --swap",
    .traits = LB_EDITS_ASSET, .apply = mirror};

static bool reverse(const void *options, lb_edit *edit) {
    lb_effector_edit opened;
    if (!lb_open_effector(edit, options, false, &opened)) {
        return false;
    }
    const int32_t count = opened.effector->key_count;
    const lb_ik_key *old = opened.effector->keys;
    lb_ik_key *keys = LB_NEW(edit->document->arena, lb_ik_key, (size_t)count, edit->error);
    for (int32_t i = 0; keys && i < count; i++) {
        const lb_easing easing = old[(2 * count - 2 - i) % count].easing;
        keys[i] = old[count - 1 - i];
        keys[i].time = 1 - keys[i].time;
        keys[i].easing = easing == LB_EASE_IN ? LB_EASE_OUT : easing == LB_EASE_OUT ? LB_EASE_IN : easing;
    }
    opened.effector->keys = keys;
    return keys != NULL;
}

static const lb_field reverse_fields[] = {LB_EFFECTOR_FIELDS};

const lb_operation lb_ik_reverse_operation = {
    LB_TABLE("ik-reverse", lb_effector_choice, reverse_fields, "Runs an effector's path backwards."),
    .details = "Times are flipped within the block, and each easing goes with its part of the path.",
    .example = "ik-reverse --block reach", .traits = LB_EDITS_ASSET, .apply = reverse};

typedef struct space_options {
    lb_effector_choice choice;
    const char *object;
    lb_ik_space space;
} space_options;

static bool change_space(const void *given, lb_edit *edit) {
    const space_options *options = given;
    lb_effector_edit opened;
    if (!lb_pose_effector(edit, &options->choice, true, &opened)) {
        return false;
    }
    lb_ik_effector *effector = opened.effector, old_effector = *effector;
    lb_effector_edit old = opened;
    old.effector = &old_effector;
    effector->space = options->space;
    effector->object = lb_arena_string(edit->document->arena, options->object, edit->error);
    if (!effector->object || !lb_relink_effector(&opened)) {
        return false;
    }
    for (int32_t i = 0; i < effector->key_count; i++) {
        lb_ik_key *key = &effector->keys[i];
        *key = lb_move_key(*key, lb_effector_frame(&old, key->time), lb_effector_frame(&opened, key->time));
    }
    return true;
}

static const lb_field space_fields[] = {
    LB_EFFECTOR_FIELDS,
    {LB_FIELD(space_options, space, CHOICE), .choices = plane_names,
     .help = "Whether the keys stay in the world, or go with the character."},
    {LB_FIELD(space_options, object, STRING), .help = "An object that they go with instead."},
};

const lb_operation lb_ik_space_operation = {
    LB_TABLE("ik-space", space_options, space_fields, "Changes what an effector's keys go with."),
    .details = "Each key stays where it is in the world at its time. A chain that has no effector gets one.",
    .example = "ik-space --block reach --space root", .traits = LB_EDITS_ASSET, .apply = change_space};
