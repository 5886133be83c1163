// Pose jobs: the flat list of work that an animator's state comes to.
#ifndef LB_RUNTIME_PLAYBACK_JOBS_H
#define LB_RUNTIME_PLAYBACK_JOBS_H

#include "limber/pose.h"

typedef enum lb_job_kind {
    /// The target becomes the source.
    LB_JOB_SET,
    LB_JOB_REST,
    /// The target becomes the difference that changes nothing.
    LB_JOB_IDENTITY,
    /// The target moves to the source, or has it added, by the weight and the masks.
    LB_JOB_MIX,
    LB_JOB_ADD,
    /// A mix that another follows. Rotations stay unnormalised, so that together they give the weighted average.
    LB_JOB_MIX_PART,
    /// A mix and an addition with rotations taken in model space. See model_space.h.
    LB_JOB_MIX_MODEL,
    LB_JOB_ADD_MODEL,
    /// The target, a pose or a difference, is mirrored in place.
    LB_JOB_MIRROR,
    LB_JOB_MIRROR_DIFFERENCE
} lb_job_kind;

/// Jobs work on numbered poses, of which 0 is the result. Each is written before it is read.
typedef struct lb_pose_job {
    lb_job_kind kind;
    /// The source is `clip` at `time` or, where that is NULL, the pose `source`.
    uint16_t target, source;
    const lb_clip *clip;
    double time;
    /// Above 0. For a mix, at most 1.
    float weight;
    /// Either may be NULL. They multiply.
    const lb_mask *masks[2];
    /// The clip whose stretch metadata is applied to `clip` in place of its own, or NULL.
    const lb_clip *stretch;
} lb_pose_job;

/// Room for the poses other than the result.
typedef struct lb_workspace lb_workspace;

/// Room for poses 1 up to `pose_count`. One block, which lb_release() frees.
lb_workspace *lb_workspace_create(const lb_skeleton *skeleton, int32_t pose_count, const lb_allocator *allocator,
                                  lb_error *error);

/// How the jobs that run in it apply stretch: see runtime/pose/stretch.h. At first, in full.
int32_t *lb_workspace_stretch_step(lb_workspace *workspace);

/// Runs the jobs into `result`, whose scratch room it may use too.
void lb_run_jobs(const lb_pose_job *jobs, int32_t count, lb_workspace *workspace, lb_pose *result);

#endif
