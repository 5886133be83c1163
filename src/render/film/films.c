// GIFs and videos, drawn and encoded a frame at a time, and their sound.
#include "render/film/job.h"

#include "core/scalar.h"
#include "render/limits.h"
#include "render/output/gif.h"
#include "render/output/video.h"

#define GIF_RATE 25
// Browsers slow down a frame that is shorter than two hundredths of a second.
#define MAX_GIF_RATE 50
#define VIDEO_RATE 30
#define PALETTE_FRAMES 10

typedef struct schedule {
    int32_t count;
    /// Seconds from one frame to the next.
    double step;
} schedule;

// With `fits_reel` the step bends a little, so that the reel is a whole number of steps long.
static bool plan_frames(const lb_picture_job *job, double rate, bool fits_reel, int32_t limit, schedule *plan) {
    double duration = job->duration, steps = floor(duration * rate + 0.5);
    if (fits_reel) {
        steps = lb_min(steps, floor(duration * MAX_GIF_RATE + 1e-6));
    }
    // The end of a loop is its start, and showing both would be a stutter.
    double count = lb_max(job->loops ? steps : steps + 1, 1);
    *plan = (schedule){(int32_t)lb_min(count, limit), fits_reel && steps > 0 ? duration / steps : 1 / rate};
    return count <= limit || lb_fail(job->context->error, LB_ERROR_LIMIT,
                                     "the film would have %.0f frames, and the most is %d; use --start and --end, or "
                                     "a lower --fps",
                                     count, limit);
}

static bool shoot_frame(const lb_picture_job *job, lb_stage *stage, schedule plan, int32_t frame) {
    if (!lb_photograph(stage, frame * plan.step, job->context->error)) {
        return false;
    }
    lb_caption_shot(job, stage);
    return true;
}

// One palette for the whole film, so that nothing flickers.
static lb_palette *choose_palette(const lb_picture_job *job, lb_stage *stage, schedule plan) {
    lb_palette *palette = lb_create_palette(job->arena, job->context->error);
    int32_t count = plan.count < PALETTE_FRAMES ? plan.count : PALETTE_FRAMES;
    for (int32_t i = 0; palette && i < count; i++) {
        if (!shoot_frame(job, stage, plan, (2 * i + 1) * plan.count / (2 * count)) ||
            !lb_progress(job->context, "Choosing colours", (size_t)i + 1, (size_t)count)) {
            return NULL;
        }
        lb_palette_study(palette, &stage->canvas);
    }
    if (palette) {
        lb_palette_choose(palette);
    }
    return palette;
}

bool lb_make_gif(const lb_picture_job *job) {
    lb_error *error = job->context->error;
    double rate = job->def->has_fps ? job->def->fps : GIF_RATE;
    if (rate > MAX_GIF_RATE) {
        lb_note(job->context, LB_NOTE_WARNING, "a GIF plays at most %d frames a second; an .mp4 can have more",
                MAX_GIF_RATE);
    }
    schedule plan;
    if (!plan_frames(job, lb_min(rate, MAX_GIF_RATE), true, LB_MAX_GIF_FRAMES, &plan)) {
        return false;
    }
    lb_stage *stage = lb_create_stage(job, job->viewport, 0);
    lb_palette *palette = stage ? choose_palette(job, stage, plan) : NULL;
    lb_gif *gif = palette ? lb_begin_gif(job->arena, job->viewport.width, job->viewport.height, palette, error) : NULL;
    for (int32_t frame = 0; gif && frame < plan.count; frame++) {
        // Rounding each frame's end, and not its length, keeps the whole in time.
        long hundredths = lround(100 * plan.step * (frame + 1)) - lround(100 * plan.step * frame);
        if (!shoot_frame(job, stage, plan, frame) || !lb_add_gif_frame(gif, &stage->canvas, (int)hundredths, error) ||
            !lb_progress(job->context, "Rendering", (size_t)frame + 1, (size_t)plan.count)) {
            return false;
        }
    }
    return gif && lb_finish_gif(gif, job->file, error);
}

bool lb_make_soundtrack(const lb_picture_job *job) {
    if (job->footage->sound_count == 0) {
        lb_note(job->context, LB_NOTE_WARNING, "%s has no audio effects, so its soundtrack is silent",
                job->footage->name);
    }
    const lb_framing_def view = lb_job_view(job, job->viewport, 0);
    const lb_footage_framing *framing =
        lb_frame_footage(job->arena, job->footage, job->shots->start, job->shots->end, &view, job->context);
    return framing && job->record(framing, job->file->temporary, job->context);
}

// The file is never committed, and so goes with the job.
static bool record_sound(const lb_picture_job *job, const lb_stage *stage, const char **path) {
    if (!job->footage || job->footage->sound_count == 0 || job->duration <= 0) {
        return true;
    }
    if (!job->record) {
        lb_note(job->context, LB_NOTE_WARNING,
                "the video is silent, since this build has no sound; turn LIMBER_AUDIO on");
        return true;
    }
    const lb_pending_file *file = lb_pending_file_begin(job->arena, job->file->target, job->context->error);
    *path = file ? file->temporary : NULL;
    return file && job->record(stage->footage, *path, job->context);
}

bool lb_make_video(const lb_picture_job *job) {
    lb_error *error = job->context->error;
    double rate = job->def->has_fps ? job->def->fps : VIDEO_RATE;
    int32_t width = job->viewport.width + job->viewport.width % 2,
            height = job->viewport.height + job->viewport.height % 2;
    if (width != job->viewport.width || height != job->viewport.height) {
        lb_note(job->context, LB_NOTE_INFO, "a video's sides are even, so this one is %d by %d", width, height);
    }
    schedule plan;
    if (!plan_frames(job, rate, false, LB_MAX_VIDEO_FRAMES, &plan)) {
        return false;
    }
    lb_stage *stage = lb_create_stage(job, (lb_viewport){width, height, job->viewport.supersampling}, 0);
    const char *sound = NULL;
    lb_process *encoder = stage && record_sound(job, stage, &sound)
                              ? lb_start_video_encoder(job->arena, width, height, rate, sound, job->file, error)
                              : NULL;
    for (int32_t frame = 0; encoder && frame < plan.count; frame++) {
        if (!shoot_frame(job, stage, plan, frame) ||
            !lb_process_write(encoder, lb_canvas_bytes(&stage->canvas), error) ||
            !lb_progress(job->context, "Rendering", (size_t)frame + 1, (size_t)plan.count)) {
            return false;
        }
    }
    return encoder && lb_process_finish(encoder, error);
}
