// Runs pose jobs on the kernels.
#include "runtime/playback/jobs.h"

#include "core/memory.h"
#include "runtime/playback/model_space.h"
#include "runtime/pose/clip.h"
#include "runtime/pose/pose.h"
#include "runtime/pose/stretch.h"

#include <string.h>

/// A numbered pose. Its constant units stay in their clip until something writes them.
typedef struct slot {
    lb_pose_view view;
    float *rows;
} slot;

struct lb_workspace {
    lb_model_turns *turns;
    int32_t stretch_step;
    slot slots[];
};

lb_workspace *lb_workspace_create(const lb_skeleton *skeleton, int32_t pose_count, const lb_allocator *allocator,
                                  lb_error *error) {
    size_t head = lb_round_up(sizeof(lb_workspace) + (size_t)pose_count * sizeof(slot), LB_CACHE_LINE);
    size_t pose = lb_round_up(skeleton->shape.size * sizeof(float), LB_CACHE_LINE);
    size_t before_turns = head + (size_t)(pose_count - 1) * pose;
    size_t size = before_turns + (size_t)skeleton->shape.joint_count * sizeof(lb_model_turns);
    lb_workspace *workspace = lb_allocate_lines(allocator, 1, size, error);
    if (workspace) {
        workspace->stretch_step = LB_STRETCH_IN_FULL;
        workspace->turns = (lb_model_turns *)((char *)workspace + before_turns);
        for (int32_t i = 1; i < pose_count; i++) {
            workspace->slots[i].rows = (float *)((char *)workspace + head + (size_t)(i - 1) * pose);
        }
    }
    return workspace;
}

int32_t *lb_workspace_stretch_step(lb_workspace *workspace) {
    return &workspace->stretch_step;
}

static lb_pose_view sample(const lb_pose_job *job, const lb_workspace *workspace, const lb_pose *result, float *rows) {
    return lb_sample_stretched(result->skeleton, job->clip, job->stretch ? job->stretch : job->clip, job->time,
                               workspace->stretch_step, rows);
}

static lb_pose_view whole(const lb_skeleton *skeleton, const float *rows) {
    return (lb_pose_view){{rows, rows}, skeleton->one_part};
}

// Brings all of a pose into its own rows.
static void settle(const lb_skeleton *skeleton, slot *pose) {
    if (pose->view.rows[0] != pose->rows) {
        skeleton->kernels->gather(&skeleton->shape, &pose->view, pose->rows);
        pose->view = whole(skeleton, pose->rows);
    }
}

static void set_identity(const lb_pose_shape *shape, float *rows) {
    memset(rows, 0, shape->size * sizeof(float));
    for (size_t i = 0; i < shape->group_count * LB_LANES; i++) {
        rows[lb_rotation_offset((lb_joint_id)i) + 3 * LB_LANES] = 1;
    }
    for (size_t i = shape->scales; i < shape->curves; i++) {
        rows[i] = 1;
    }
}

static lb_shares shares_of(const lb_pose_job *job, const lb_pose *result) {
    const lb_mask *first = job->masks[0] ? job->masks[0] : job->masks[1],
                  *second = job->masks[0] ? job->masks[1] : NULL;
    if (!first || (!second && job->weight == 1)) {
        return (lb_shares){first ? first->weights : NULL, job->weight};
    }
    size_t count = result->skeleton->shape.weight_count;
    lb_scale_weights(first, job->weight, result->shares);
    for (size_t i = 0; second && i < count; i++) {
        result->shares[i] *= second->weights[i];
    }
    return (lb_shares){result->shares, job->weight};
}

// Adding the result to a pose's mirror image gives the mirror image of their sum. What the two sides' mirror images
// have in common cancels: the rotation before, the translation's offset and the scale's factors.
static void mirror_difference(const lb_skeleton *skeleton, float *scratch, float *rows) {
    const lb_pose_shape *shape = &skeleton->shape;
    memcpy(scratch, rows, shape->size * sizeof(float));
    for (lb_joint_id joint = 0; joint < shape->joint_count; joint++) {
        lb_joint_mirror mirror = skeleton->joint_mirrors[joint];
        mirror.before = lb_quat_inverse(mirror.after);
        for (int axis = 0; axis < 3; axis++) {
            mirror.translation.rows[axis][3] = 0;
            mirror.scale_factors[axis] = 1;
        }
        lb_transform source = lb_rows_get(shape, scratch, mirror.source);
        lb_transform mirrored = lb_joint_mirror_apply(&mirror, &source);
        lb_rows_set(shape, rows, joint, &mirrored);
    }
    for (lb_curve_id curve = 0; curve < shape->curve_count; curve++) {
        lb_curve_mirror mirror = skeleton->curve_mirrors[curve];
        rows[shape->curves + (size_t)curve] = mirror.factor * scratch[shape->curves + (size_t)mirror.source];
    }
}

static void run_mirror(lb_job_kind kind, const lb_pose *result, slot *target) {
    const lb_skeleton *skeleton = result->skeleton;
    if (!skeleton->mirror.sources) {
        return;
    }
    settle(skeleton, target);
    if (kind == LB_JOB_MIRROR) {
        skeleton->kernels->mirror(&skeleton->shape, &skeleton->mirror, result->scratch, target->rows);
    } else {
        mirror_difference(skeleton, result->scratch, target->rows);
    }
}

static void run_join(const lb_pose_job *job, lb_workspace *workspace, const lb_pose *result) {
    const lb_skeleton *skeleton = result->skeleton;
    const lb_kernels *kernels = skeleton->kernels;
    slot *target = &workspace->slots[job->target];
    lb_pose_view source =
        job->clip ? sample(job, workspace, result, result->scratch) : workspace->slots[job->source].view;
    lb_shares shares = shares_of(job, result);
    if (job->kind == LB_JOB_MIX || job->kind == LB_JOB_MIX_PART) {
        kernels->mix(&skeleton->shape, &target->view, &source, shares, job->kind == LB_JOB_MIX, target->rows);
        target->view = whole(skeleton, target->rows);
        return;
    }
    settle(skeleton, target);
    if (job->kind == LB_JOB_ADD) {
        kernels->add(&skeleton->shape, &source, shares, target->rows);
    } else if (job->kind == LB_JOB_MIX_MODEL) {
        lb_mix_in_model_space(skeleton, &source, shares, workspace->turns, target->rows);
    } else {
        lb_add_in_model_space(skeleton, &source, shares, workspace->turns, target->rows);
    }
}

void lb_run_jobs(const lb_pose_job *jobs, int32_t count, lb_workspace *workspace, lb_pose *result) {
    const lb_skeleton *skeleton = result->skeleton;
    workspace->slots[0] = (slot){whole(skeleton, result->rows), result->rows};
    for (const lb_pose_job *job = jobs; job < jobs + count; job++) {
        slot *target = &workspace->slots[job->target];
        switch (job->kind) {
        case LB_JOB_SET:
            if (job->clip) {
                target->view = sample(job, workspace, result, target->rows);
            } else {
                target->view = workspace->slots[job->source].view;
                settle(skeleton, target);
            }
            break;
        case LB_JOB_REST:
            target->view = whole(skeleton, skeleton->rest);
            break;
        case LB_JOB_IDENTITY:
            set_identity(&skeleton->shape, target->rows);
            target->view = whole(skeleton, target->rows);
            break;
        case LB_JOB_MIRROR:
        case LB_JOB_MIRROR_DIFFERENCE:
            run_mirror(job->kind, result, target);
            break;
        default:
            run_join(job, workspace, result);
            break;
        }
    }
    settle(skeleton, &workspace->slots[0]);
}
