#include "playback_hash.h"

#include "running_hash.h"
#include "support/random_input.h"
#include "support/rig_scenario.h"

#define CHARACTERS 4
#define FRAMES 1000
#define FRAMES_PER_ROLLBACK 40
#define ROLLBACK_FRAMES 7

static void hash_placement(uint64_t *hash, lb_placement placement) {
    hash_number(hash, placement.position.x);
    hash_number(hash, placement.position.y);
    hash_number(hash, placement.position.z);
    hash_floats(hash, &placement.rotation, 4);
}

// The goal follows from the hash so far, and is as often out of reach as not.
static void bend_leg(uint64_t *hash, const lb_skeleton *skeleton, lb_pose *pose) {
    dice d = {*hash};
    lb_two_bone_def leg = lb_default_two_bone_def();
    leg.start = lb_skeleton_find_joint(skeleton, "LeftUpLeg");
    leg.mid = lb_skeleton_find_joint(skeleton, "LeftLeg");
    leg.end = lb_skeleton_find_joint(skeleton, roll_index(&d, 2) ? "LeftFoot" : "LeftToeBase");
    leg.hinge.x = (float)roll_index(&d, 2);
    leg.softness = (float)roll_index(&d, 3) / 8;
    leg.end_rotation = (lb_end_rotation)roll_index(&d, 3);
    lb_ik_goal goal = lb_default_ik_goal();
    goal.position = roll_vec3(&d, -0.3, 0.7);
    goal.rotation = roll_rotation(&d);
    goal.pole = roll_vec3(&d, -2, 2);
    goal.has_pole = roll_index(&d, 2);
    goal.weight = roll_index(&d, 2) ? 1 : (float)roll(&d, 0, 1);
    float miss;
    insist(lb_pose_solve_two_bone(pose, &leg, &goal, &miss) == LB_OK);
    hash_number(hash, miss);
}

static void hash_rig(uint64_t *hash, const lb_rig *rig) {
    for (int32_t i = 0; i < lb_rig_constraint_count(rig); i++) {
        const lb_constraint_status status = lb_rig_constraint(rig, lb_rig_constraint_at(rig, i));
        hash_number(hash, status.weight);
        hash_number(hash, status.reach.error);
        hash_bits(hash, status.reach.reached);
    }
    int32_t count;
    const lb_debug_line *lines = lb_rig_lines(rig, &count);
    for (int32_t i = 0; i < count; i++) {
        hash_floats(hash, &lines[i].from, 3);
        hash_floats(hash, &lines[i].to, 3);
    }
}

uint64_t hash_update(lb_animator *animator, const lb_skeleton *skeleton, lb_pose *pose, uint64_t hash) {
    hash_bits(&hash, lb_animator_hash(animator));
    int32_t count;
    const lb_fired_event *events = lb_animator_events(animator, &count);
    for (int32_t i = 0; i < count; i++) {
        hash_bits(&hash, events[i].id);
        hash_number(&hash, events[i].offset);
        hash_number(&hash, events[i].weight);
    }
    float share = hash % 2 ? 1 : 0.3f;
    hash_placement(&hash, lb_animator_movement(animator));
    hash_placement(&hash, lb_animator_placement_between(animator, share));
    insist(lb_animator_pose_between(animator, share, pose) == LB_OK);
    if (lb_animator_rig(animator)) {
        hash_rig(&hash, lb_animator_rig(animator));
    }
    bend_leg(&hash, skeleton, pose);
    hash_floats(&hash, lb_pose_to_model(pose), 12 * (size_t)lb_skeleton_joint_count(skeleton));
    return hash;
}

static uint64_t hash_effects(lb_effect_player *player, lb_pose *pose, uint64_t hash) {
    hash_bits(&hash, lb_effect_player_update(player, lb_pose_to_model(pose), NULL));
    int32_t count;
    const lb_effect_command *commands = lb_effect_player_commands(player, &count);
    for (const lb_effect_command *command = commands; command < commands + count; command++) {
        const lb_effect *effect = &command->effect;
        const float numbers[] = {command->offset,   command->play_weight, effect->age,     effect->progress,
                                 effect->weight,    effect->volume,       effect->pitch,   effect->amplitude,
                                 effect->frequency, effect->emission,     effect->property};
        const uint64_t whole[] = {effect->id,    effect->seed, command->step, command->ending, (uint32_t)command->slot,
                                  command->pools};
        for (size_t i = 0; i < sizeof whole / sizeof *whole; i++) {
            hash_bits(&hash, whole[i]);
        }
        hash_floats(&hash, numbers, sizeof numbers / sizeof *numbers);
        hash_placement(&hash, effect->placement);
        hash_floats(&hash, &effect->scale, 3);
        hash_floats(&hash, &effect->direction, 3);
        hash_floats(&hash, &effect->local, 12);
    }
    return hash;
}

static uint64_t hash_character(const lb_library *library, lb_pose *pose, int index, uint64_t hash) {
    lb_animator_def def = workout_def();
    def.inertia = index > 0;
    lb_animator *animator = NULL;
    insist(lb_create_animator(library, &def, &animator, NULL) == LB_OK);
    insist(index % 2 == 1 || add_workout_rig(animator, NULL) == LB_OK);
    lb_effect_player *effects = index > 0 ? add_workout_effects(animator) : NULL;
    insist(effects || index == 0);
    size_t capacity = lb_animator_snapshot_capacity(animator), size = 0;
    uint8_t *saved = malloc(capacity);
    insist(saved != NULL);
    dice d = {(uint64_t)index};
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % FRAMES_PER_ROLLBACK == 0) {
            insist(lb_animator_save(animator, saved, capacity, &size) == LB_OK);
            for (size_t i = 0; i < size; i++) {
                hash_bits(&hash, saved[i]);
            }
        } else if (frame % FRAMES_PER_ROLLBACK == ROLLBACK_FRAMES) {
            insist(lb_animator_restore(animator, saved, size, NULL) == LB_OK);
        }
        hash_bits(&hash, play_random_frame(animator, &d));
        hash = hash_update(animator, lb_library_skeleton(library), pose, hash);
        hash = effects ? hash_effects(effects, pose, hash) : hash;
    }
    free(saved);
    lb_destroy_animator(animator);
    return hash;
}

uint64_t hash_retargeting(const lb_pack *pack, lb_retargeter *retargeter, lb_pose *const poses[2], uint64_t hash) {
    dice d = {CHARACTERS};
    lb_retarget_state state = {0};
    double cycles = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const lb_clip *clip = lb_pack_clip(pack, frame / 100 % lb_pack_clip_count(pack));
        double step = roll_index(&d, 20) ? roll(&d, 0, 0.04) : roll_index(&d, 2), duration = lb_clip_duration(clip);
        lb_root_step motion = lb_clip_root_step(clip, LB_LOOP_REPEAT, cycles, cycles + step);
        motion.yaw += step / 3;
        cycles += step;
        insist(lb_pose_sample(poses[0], clip, (cycles - floor(cycles)) * duration) == LB_OK);
        insist(lb_retarget_next_pose(retargeter, &state, poses[0], step * duration, &motion, poses[1]) == LB_OK);
        hash_number(&hash, motion.z);
        hash_floats(&hash, state.feet, LB_MOST_RETARGET_LEGS * (sizeof(lb_retarget_foot) / sizeof(float)));
        hash_floats(&hash, lb_pose_to_model(poses[1]), 12 * (size_t)lb_skeleton_joint_count(lb_pack_skeleton(pack)));
    }
    return hash;
}

static uint64_t hash_retargeter(const lb_pack *pack, lb_pose *source, uint64_t hash) {
    lb_retargeter_def def = lb_default_retargeter_def();
    def.pack = pack;
    def.source = def.target = lb_pack_skeleton(pack);
    lb_retargeter *retargeter = NULL;
    lb_pose *poses[2] = {source, NULL};
    insist(lb_create_retargeter(&def, &retargeter, NULL) == LB_OK);
    insist(lb_create_pose(def.target, NULL, &poses[1], NULL) == LB_OK);
    hash = hash_retargeting(pack, retargeter, poses, hash);
    lb_destroy_pose(poses[1]);
    lb_destroy_retargeter(retargeter);
    return hash;
}

static uint64_t hash_rays(uint64_t hash) {
    dice d = {hash};
    lb_vec3 corners[300];
    for (int i = 0; i < 300; i++) {
        corners[i] = roll_vec3(&d, -5, 5);
    }
    lb_collision_part part = lb_default_collision_part();
    part.positions = corners;
    part.vertex_count = 300;
    part.triangle_count = 100;
    part.matrix.rows[0][1] = 0.3f;
    lb_collision_mesh *mesh = NULL;
    insist(lb_create_collision_mesh((const lb_collision_part *[]){&part}, 1, NULL, &mesh, NULL) == LB_OK);
    for (int i = 0; i < 1000; i++) {
        const lb_vec3 from = roll_vec3(&d, -5, 5);
        lb_mesh_hit hit = {0};
        lb_collision_mesh_cast_ray(mesh, &(lb_ray){{from.x, from.y, from.z}, roll_vec3(&d, -1, 1), 4, 1}, &hit);
        hash_number(&hash, hit.distance);
        hash_floats(&hash, &hit.normal, 3);
        hash_bits(&hash, (uint32_t)hit.triangle);
    }
    lb_destroy_collision_mesh(mesh);
    return hash;
}

uint64_t hash_playback(const lb_pack *pack) {
    lb_library_def def = lb_default_library_def();
    def.packs = &pack;
    def.pack_count = 1;
    lb_library *library = NULL;
    lb_pose *pose = NULL;
    insist(lb_create_library(&def, &library, NULL) == LB_OK);
    insist(lb_create_pose(lb_pack_skeleton(pack), NULL, &pose, NULL) == LB_OK);
    uint64_t hash = 0;
    for (int i = 0; i < CHARACTERS; i++) {
        hash = hash_character(library, pose, i, hash);
    }
    hash = hash_rays(hash_retargeter(pack, pose, hash));
    lb_destroy_pose(pose);
    lb_destroy_library(library);
    return hash;
}
