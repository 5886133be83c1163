// One request for a picture, checked, and the five ways to carry it out.
#ifndef LB_RENDER_FILM_JOB_H
#define LB_RENDER_FILM_JOB_H

#include "platform/file.h"
#include "render/film/stage.h"

typedef struct lb_picture_job {
    lb_arena *arena;
    const lb_context *context;
    const lb_picture_def *def;
    /// What it shows: `footage`, or else a reel of a pack's clips. Footage is one shot with no clip.
    const lb_footage *footage;
    /// May be NULL.
    lb_sound_recorder *record;
    const lb_pack *pack;
    lb_reel *reel;
    const lb_shot *shots;
    int32_t shot_count;
    /// Of all that plays. `frame_rate` is what times in frames count by.
    double duration, frame_rate;
    bool loops;
    /// Of the picture, or of one cell.
    lb_viewport viewport;
    /// To fill, but not to commit.
    lb_pending_file *file;
    /// If set, a PNG goes here, and there is no file.
    lb_buffer *png;
} lb_picture_job;

lb_framing_def lb_job_view(const lb_picture_job *job, lb_viewport viewport, double key_time);

/// Makes a context current until the job's arena dies. `key_time` is sure to be in view.
lb_stage *lb_create_stage(const lb_picture_job *job, lb_viewport viewport, double key_time);

bool lb_make_still(const lb_picture_job *job);
bool lb_make_sheet(const lb_picture_job *job);
bool lb_make_gif(const lb_picture_job *job);
bool lb_make_video(const lb_picture_job *job);
bool lb_make_soundtrack(const lb_picture_job *job);

/// Writes the name of the photographed shot's clip on the canvas, where the job has several and wants labels.
void lb_caption_shot(const lb_picture_job *job, lb_stage *stage);

#endif
