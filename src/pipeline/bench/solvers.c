#include "pipeline/bench/solvers.h"

#include "author/demo/demo.h"
#include "io/formats.h"
#include "limber/effect_player.h"
#include "limber/retarget.h"
#include "runtime/rig/constraint.h"

#include <string.h>

#define FRAMES 64
#define FRAME_SECONDS (1.0 / 60)
#define WALKING_SPEED 1.3
/// The sine and the cosine of the ground's slope.
#define RISE 0.28
#define RUN 0.96

/// Each is the text of a constraint, named for its row, in which ' stands for ". They end in NULL.
static const char *const constraints[] = {
    // Control rigs.
    "{'name': 'control rig, 3 nodes', 'control': {'controls': [{'name': 'hand', 'joint': 'LeftHand'},"
    "{'name': 'elbow', 'joint': 'LeftForeArm', 'position': [0, 0, -0.4]}, {'name': 'hips'}], 'nodes': ["
    "{'name': 'hips', 'parent': {'target': 'Hips', 'sources': ['hips']}},"
    "{'name': 'arm', 'ik': {'joints': ['LeftArm', 'LeftForeArm', 'LeftHand'], 'goal': 'hand', 'pole': 'elbow'}},"
    "{'name': 'head', 'aim': {'target': 'Head', 'at': 'hand', 'forward': [0, 0, 1]}}]}}",

    // Pulls.
    "{'name': 'pull and limb', 'pull': {'root': 'Hips', 'spine': 'Spine'}}",

    // Feet.
    "{'name': 'feet, 2 legs', 'feet': {'legs': ["
    "{'hip': 'LeftUpLeg', 'knee': 'LeftLeg', 'foot': 'LeftFoot', 'toe': 'LeftToeBase'},"
    "{'hip': 'RightUpLeg', 'knee': 'RightLeg', 'foot': 'RightFoot', 'toe': 'RightToeBase'}]}}",

    // Aims.
    "{'name': 'aim, 4 joints', 'aim': {'joints': ['Spine1', 'Spine2', 'Neck', 'Head']}}",

    // Limbs.
    "{'name': 'two-bone IK', 'two_bone': {'start': 'LeftArm', 'mid': 'LeftForeArm', 'end': 'LeftHand'}}",

    // Chains.
    "{'name': 'FABRIK, 6 bones', 'fabrik': {'start': 'Spine', 'end': 'LeftHand'}}",

    // Jiggle.
    "{'name': 'jiggle, 5 bones', 'jiggle': {'joints': ['Spine', 'Spine1', 'Spine2', 'Neck', 'Head']}}",
    "{'name': 'jiggle, 5 bones, 4 colliders', 'jiggle': {'joints': ['Spine', 'Spine1', 'Spine2', 'Neck', 'Head'],"
    " 'colliders': [{'joint': 'Hips'}, {'shape': 'capsule', 'joint': 'LeftUpLeg', 'end_joint': 'LeftLeg'},"
    " {'shape': 'box', 'joint': 'RightUpLeg'}, {'shape': 'plane'}]}}",

    NULL};

/// A walk's effects: two footsteps with their dust, and a torch all the way.
static const char manifest_text[] =
    "{'limber': 1, 'type': 'manifest', 'effects': ["
    "{'name': 'left', 'socket': 'LeftFoot', 'pitch_variance': 0.1}, {'name': 'right', 'start': 0.5, 'socket': "
    "'RightFoot'},"
    "{'name': 'left dust', 'kind': 'particles', 'duration': 0.5, 'socket': 'LeftFoot', 'space': 'stand'},"
    "{'name': 'right dust', 'kind': 'particles', 'start': 0.5, 'duration': 0.5, 'socket': 'RightFoot', 'space': "
    "'stand'},"
    "{'name': 'torch', 'kind': 'spawn', 'loop': true, 'socket': 'RightHand'},"
    "{'name': 'flame', 'kind': 'vfx', 'loop': true, 'socket': 'RightHand', 'position': [0, 0.4, 0]}]}";
static const char action_text[] = "{'limber': 1, 'type': 'action', 'clip': '#Walk', 'manifest': '#bench'}";

/// What all the workloads share.
typedef struct stage {
    lb_document *documents[5];
    lb_build *build;
    lb_pack *pack;
    lb_library *library;
    lb_pose *frames[FRAMES], *pose;
    /// The first frame's model-space matrices.
    const lb_matrix *walking;
} stage;

struct lb_solver_workload {
    const stage *stage;
    lb_rig *rig;
    lb_id constraint;
    /// The constraint that gets the target, and how far before the character that is.
    lb_id aimed;
    double distance;
    uint32_t frame;
    /// In place of a rig: the demo onto itself, which is no less work than onto any figure of as many joints.
    lb_retargeter *retargeter;
    lb_retarget_state feet;
    /// Or an animator that walks with effects, and is not posed.
    lb_animator *animator;
};

static void clear_stage(void *object) {
    stage *self = object;
    lb_destroy_library(self->library);
    lb_close_pack(self->pack);
    lb_destroy_build(self->build);
    for (size_t i = 0; i < LB_COUNT_OF(self->documents); i++) {
        lb_destroy_document(self->documents[i]);
    }
}

static lb_document *read_text(const char *path, const char *sketch, lb_arena *arena, lb_error *error) {
    char *text = lb_arena_string(arena, sketch, error);
    if (!text) {
        return NULL;
    }
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    const lb_load_def options = lb_default_load_def();
    return lb_read_document(path, &(lb_source){{(const uint8_t *)text, strlen(text)}, .options = &options}, error);
}

static lb_document *read_rig(lb_arena *arena, lb_error *error) {
    const char *text = "{'limber': 1, 'type': 'rig', 'constraints': [";
    for (const char *const *constraint = constraints; text && *constraint; constraint++) {
        text = lb_arena_format(arena, error, "%s%s%s", text, *constraint, constraint[1] ? "," : "]}");
    }
    return text ? read_text("bench.rig.json", text, arena, error) : NULL;
}

static bool set_stage(stage *self, lb_arena *arena, lb_error *error) {
    self->documents[0] = lb_create_demo(NULL, error);
    self->documents[1] = self->documents[0] ? read_rig(arena, error) : NULL;
    self->documents[3] = self->documents[1] ? read_text("bench.manifest.json", manifest_text, arena, error) : NULL;
    self->documents[4] = self->documents[3] ? read_text("bench.action.json", action_text, arena, error) : NULL;
    lb_build_def packing = lb_default_build_def();
    packing.meshes = false;
    lb_library_def contents = lb_default_library_def();
    contents.packs = (const lb_pack *const *)&self->pack;
    contents.pack_count = 1;
    if (!self->documents[4] ||
        lb_make_retarget_map(self->documents[0], self->documents[0], NULL, &self->documents[2], error) != LB_OK ||
        lb_build_pack((const lb_document *const *)self->documents, LB_COUNT_OF(self->documents), &packing, &self->build,
                      error) != LB_OK ||
        lb_open_pack(lb_build_bytes(self->build), lb_build_size(self->build), NULL, &self->pack, error) != LB_OK ||
        lb_create_library(&contents, &self->library, error) != LB_OK) {
        return false;
    }
    const lb_clip *walk = lb_pack_find_clip(self->pack, "Walk");
    for (int i = 0; i < FRAMES; i++) {
        self->frames[i] = lb_new_pose(lb_pack_skeleton(self->pack), arena, error);
        if (!self->frames[i]) {
            return false;
        }
        lb_pose_sample(self->frames[i], walk, lb_clip_duration(walk) * i / FRAMES);
    }
    self->walking = lb_pose_to_model(self->frames[0]);
    self->pose = lb_new_pose(lb_pack_skeleton(self->pack), arena, error);
    return self->pose != NULL;
}

static bool cast_on_slope(void *user, const lb_ray *ray, lb_ray_hit *hit) {
    (void)user;
    double distance = (ray->origin.z * RISE - ray->origin.y * RUN) / (ray->direction.y * RUN - ray->direction.z * RISE);
    *hit = (lb_ray_hit){(float)distance, {0, (float)RUN, (float)-RISE}};
    return distance >= 0 && distance <= ray->length;
}

static void destroy_rig(void *rig) {
    lb_destroy_rig(rig);
}

static lb_solver_workload *create_workload(const stage *set, const lb_constraint *constraint, lb_arena *arena,
                                           lb_error *error) {
    lb_rig_def def = lb_default_rig_def();
    // A pull has work only when a limb falls short.
    const lb_constraint *aimed = constraint;
    const bool is_pull = constraint->def.kind == LB_SOLVER_PULL;
    while (is_pull && aimed->def.kind != LB_SOLVER_TWO_BONE) {
        aimed++;
    }
    def.constraints = (const lb_constraint_def *[]){&constraint->def, &aimed->def};
    def.constraint_count = is_pull ? 2 : 1;
    def.world.cast = cast_on_slope;
    lb_solver_workload *work = LB_NEW(arena, lb_solver_workload, 1, error);
    if (!work || lb_create_rig(lb_pack_skeleton(set->pack), &def, &work->rig, error) != LB_OK ||
        !lb_arena_defer(arena, destroy_rig, work->rig, error)) {
        return NULL;
    }
    work->stage = set;
    work->constraint = constraint->id;
    work->aimed = aimed->id;
    work->distance = is_pull ? 1 : 0.35;
    lb_step_solver(work);
    lb_rig_finish_fades(work->rig);
    return work;
}

static void destroy_retargeter(void *retargeter) {
    lb_destroy_retargeter(retargeter);
}

static lb_solver_workload *create_retargeting(const stage *set, lb_arena *arena, lb_error *error) {
    lb_retargeter_def def = lb_default_retargeter_def();
    def.pack = set->pack;
    def.source = def.target = lb_pack_skeleton(set->pack);
    lb_solver_workload *work = LB_NEW(arena, lb_solver_workload, 1, error);
    if (!work || lb_create_retargeter(&def, &work->retargeter, error) != LB_OK ||
        !lb_arena_defer(arena, destroy_retargeter, work->retargeter, error)) {
        return NULL;
    }
    work->stage = set;
    return work;
}

static void destroy_animator(void *animator) {
    lb_destroy_animator(animator);
}

static lb_solver_workload *create_effects(const stage *set, lb_arena *arena, lb_error *error) {
    lb_solver_workload *work = LB_NEW(arena, lb_solver_workload, 1, error);
    lb_effect_player *player;
    if (!work || lb_create_animator(set->library, NULL, &work->animator, error) != LB_OK ||
        !lb_arena_defer(arena, destroy_animator, work->animator, error) ||
        lb_animator_add_effects(work->animator, NULL, &player, error) != LB_OK) {
        return NULL;
    }
    work->stage = set;
    lb_animator_play(work->animator, lb_id_of("bench"));
    return work;
}

lb_solver_workload **lb_create_solver_workloads(lb_arena *arena, int32_t *count, lb_error *error) {
    stage *set = LB_NEW(arena, stage, 1, error);
    if (!set || !lb_arena_defer(arena, clear_stage, set, error) || !set_stage(set, arena, error)) {
        return NULL;
    }
    const lb_linked_rig *rig = lb_library_rig(set->library, lb_id_of("bench"));
    lb_solver_workload **all = LB_NEW(arena, lb_solver_workload *, (size_t)rig->count + 2, error);
    for (*count = 0; all && *count < rig->count + 2; ++*count) {
        all[*count] = *count < rig->count    ? create_workload(set, &rig->constraints[*count], arena, error)
                      : *count == rig->count ? create_retargeting(set, arena, error)
                                             : create_effects(set, arena, error);
        if (!all[*count]) {
            return NULL;
        }
    }
    return all;
}

const char *lb_solver_workload_name(const lb_solver_workload *work) {
    return work->animator     ? "advance, 6 effects"
           : work->retargeter ? "retarget"
                              : lb_rig_constraint(work->rig, work->constraint).name;
}

// The target goes to and fro before the left shoulder, within an arm's reach.
void lb_step_solver(lb_solver_workload *work) {
    lb_pose *pose = work->stage->pose;
    uint32_t frame = work->frame++ % FRAMES;
    if (work->animator) {
        lb_animator_advance(work->animator, FRAME_SECONDS);
        lb_effect_player_update(lb_animator_effects(work->animator), work->stage->walking, NULL);
        return;
    }
    if (work->retargeter) {
        lb_root_step step = {.z = FRAME_SECONDS * WALKING_SPEED};
        lb_retarget_next_pose(work->retargeter, &work->feet, work->stage->frames[frame], FRAME_SECONDS, &step, pose);
        return;
    }
    memcpy(pose->rows, work->stage->frames[frame]->rows, pose->skeleton->shape.size * sizeof(float));
    double sway = fabs(2.0 * frame / FRAMES - 1), way = work->frame * FRAME_SECONDS * WALKING_SPEED;
    lb_target target = lb_target_at(0.1 + 0.3 * sway, 1.2 + 0.3 * sway, work->distance);
    target.space = LB_TARGET_MODEL;
    lb_rig_set_target(work->rig, work->aimed, 0, &target);
    lb_rig_update(work->rig, pose, &(lb_placement){{0, way * RISE, way * RUN}, {0, 0, 0, 1}}, FRAME_SECONDS);
}
