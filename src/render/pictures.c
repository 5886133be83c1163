#include "render/pictures.h"

#include "core/names.h"
#include "core/scalar.h"
#include "render/film/job.h"

#define DEFAULT_FADE 0.25
// In a film of several clips, how long a loop repeats for, and how long a single pose is held.
#define LOOP_SECONDS 2
#define POSE_SECONDS 1

typedef struct picture_kind {
    const char *name;
    /// The side of the picture, or of a cell, unless one is given.
    int32_t side;
    bool is_film;
    bool (*make)(const lb_picture_job *job);
} picture_kind;

static const picture_kind still = {"a single picture", 800, false, lb_make_still};
static const picture_kind sheet = {"a contact sheet", 320, false, lb_make_sheet};
static const picture_kind gif = {"a GIF", 480, true, lb_make_gif};
static const picture_kind video = {"a video", 720, true, lb_make_video};
static const picture_kind soundtrack = {"a soundtrack", 720, true, lb_make_soundtrack};

static const picture_kind *choose_kind(const lb_picture_job *job, const char *path) {
    const lb_picture_def *def = job->def;
    if (lb_has_ending(path, ".png")) {
        bool has_motion = job->shot_count > 1 || job->shots->end > job->shots->start;
        return has_motion && !def->has_time ? &sheet : &still;
    }
    const picture_kind *kind = lb_has_ending(path, ".gif") ? &gif : lb_has_ending(path, ".mp4") ? &video : NULL;
    kind = job->record && lb_has_ending(path, ".wav") ? &soundtrack : kind;
    if (!kind) {
        lb_error_set(job->context->error, LB_ERROR_ARGUMENT, "%s: a picture's name ends in .png, .gif or .mp4", path);
    } else if (def->has_time) {
        lb_error_set(job->context->error, LB_ERROR_ARGUMENT,
                     "--time is one moment, for a .png; --start and --end choose a part for %s", kind->name);
    }
    return def->has_time ? NULL : kind;
}

static void warn_of_idle_flags(const lb_picture_job *job, const picture_kind *kind) {
    const lb_picture_def *def = job->def;
    bool is_one_clip = job->shot_count == 1;
    const struct {
        const char *flag;
        bool is_idle;
    } flags[] = {{"fps", def->has_fps && (!kind->is_film || kind == &soundtrack)},
                 {"cycles", def->has_cycles && !kind->is_film},
                 {"fade", def->has_fade && (!kind->is_film || is_one_clip)},
                 {"frames", def->has_frames && (kind != &sheet || !is_one_clip)},
                 {"columns", def->has_columns && kind != &sheet}};
    for (size_t i = 0; i < LB_COUNT_OF(flags); i++) {
        if (flags[i].is_idle) {
            lb_note(job->context, LB_NOTE_WARNING, "--%s has no effect on %s of %s", flags[i].flag, kind->name,
                    job->footage  ? "a scene or a composition"
                    : is_one_clip ? "one clip"
                                  : "several clips");
        }
    }
}

static double frame_rate_of(const lb_picture_job *job, const lb_clip *clip) {
    return job->footage ? job->footage->frame_rate : clip ? lb_clip_frame_rate(clip) : 1;
}

static bool cut_shot(const lb_picture_job *job, const lb_clip *clip, lb_shot *shot) {
    const lb_picture_def *def = job->def;
    double duration = job->footage ? job->footage->duration
                      : clip       ? lb_clip_duration(clip)
                                   : 0,
           rate = frame_rate_of(job, clip);
    *shot = (lb_shot){.clip = clip, .end = duration, .cycles = 1};
    shot->start = def->has_start ? lb_clamp(lb_moment_seconds(def->start, rate), 0, duration) : 0;
    shot->end = def->has_end ? lb_clamp(lb_moment_seconds(def->end, rate), 0, duration) : duration;
    return shot->end > shot->start || (!def->has_start && !def->has_end) ||
           lb_fail(job->context->error, LB_ERROR_ARGUMENT,
                   "--start and --end leave nothing of \"%s\", which lasts %lld ms",
                   job->footage ? job->footage->name
                   : clip       ? lb_clip_name(clip)
                                : "the rest pose",
                   llround(1000 * duration));
}

static lb_shot *cut_shots(const lb_picture_job *job, const lb_clip *const *clips) {
    lb_error *error = job->context->error;
    lb_shot *shots = LB_NEW(job->arena, lb_shot, (size_t)job->shot_count, error);
    for (int32_t i = 0; shots && i < job->shot_count; i++) {
        if (clips[i] ? lb_clip_signature(clips[i]) != lb_skeleton_signature(lb_pack_skeleton(job->pack))
                     : job->shot_count > 1) {
            lb_error_set(error, LB_ERROR_ARGUMENT, "clip %d is not for this skeleton", i);
            return NULL;
        }
        if (!cut_shot(job, clips[i], &shots[i])) {
            return NULL;
        }
    }
    return shots;
}

static void set_lengths(lb_shot *shots, int32_t count, const lb_picture_def *def, bool is_film) {
    for (int32_t i = 0; i < count; i++) {
        shots[i].cycles = is_film && def->has_cycles ? def->cycles : 1;
        if (count > 1 && shots[i].end == shots[i].start) {
            shots[i].least_seconds = POSE_SECONDS;
        } else if (count > 1 && is_film && !def->has_cycles) {
            shots[i].least_seconds = LOOP_SECONDS;
        }
    }
}

static bool time_job(lb_picture_job *job, const picture_kind *kind) {
    job->frame_rate = frame_rate_of(job, job->shots->clip);
    if (job->footage) {
        job->duration = job->shots->end - job->shots->start;
        return true;
    }
    double fade = !kind->is_film ? 0 : job->def->has_fade ? job->def->fade : DEFAULT_FADE;
    job->reel =
        lb_create_reel(job->arena, lb_pack_skeleton(job->pack), job->shots, job->shot_count, fade, job->context->error);
    job->duration = job->reel ? lb_reel_duration(job->reel) : 0;
    job->loops = job->reel && lb_reel_loops(job->reel);
    return job->reel != NULL;
}

static bool run_job(lb_picture_job *job, const lb_clip *const *clips, const char *path) {
    const lb_picture_def *def = job->def;
    lb_error *error = job->context->error;
    lb_shot *shots = cut_shots(job, clips);
    job->shots = shots;
    const picture_kind *kind = shots ? choose_kind(job, path) : NULL;
    if (!kind) {
        return false;
    }
    warn_of_idle_flags(job, kind);
    set_lengths(shots, job->shot_count, def, kind->is_film);
    job->viewport.width = def->has_width ? def->width : def->has_height ? def->height : kind->side;
    job->viewport.height = def->has_height ? def->height : job->viewport.width;
    job->viewport.supersampling = def->has_supersampling ? def->supersampling : kind->is_film ? 1 : 2;
    if (!time_job(job, kind)) {
        return false;
    }
    if (job->png) {
        return kind->make(job);
    }
    job->file = lb_pending_file_begin(job->arena, path, error);
    if (!job->file) {
        return false;
    }
    return kind->make(job) ? lb_pending_file_commit(job->file, error) : lb_fail_in(error, "%s", path);
}

static bool render(lb_picture_job job, const lb_clip *const *clips, const char *path) {
    const lb_context *context = job.context;
    if ((!job.footage && !lb_pack_skeleton(job.pack)) || job.shot_count < 1) {
        return lb_fail(context->error, LB_ERROR_ARGUMENT, "there is no %s to draw",
                       job.shot_count < 1 ? "clip" : "skeleton");
    }
    if (!lb_table_validate(&lb_picture_def_table, job.def, context->error)) {
        return false;
    }
    job.arena = lb_arena_create(&context->allocator, context->error);
    bool is_done = job.arena && run_job(&job, clips, path);
    lb_arena_release(job.arena);
    return is_done;
}

bool lb_render_clips_to_file(const lb_pack *pack, const lb_clip *const *clips, int32_t count, const lb_picture_def *def,
                             const char *path, const lb_context *context) {
    return render((lb_picture_job){.context = context, .pack = pack, .def = def, .shot_count = count}, clips, path);
}

bool lb_render_footage(const lb_footage *footage, lb_sound_recorder *record, const lb_picture_def *def,
                       const char *path, const lb_context *context) {
    return render(
        (lb_picture_job){.context = context, .footage = footage, .record = record, .def = def, .shot_count = 1},
        &(const lb_clip *){NULL}, path);
}

bool lb_render_to_png(const lb_pack *pack, const lb_clip *clip, const lb_picture_def *def, lb_buffer *png,
                      const lb_context *context) {
    return render((lb_picture_job){.context = context, .pack = pack, .def = def, .shot_count = 1, .png = png}, &clip,
                  ".png");
}

bool lb_render_to_file(const lb_pack *pack, const lb_clip *clip, const lb_picture_def *def, const char *path,
                       const lb_context *context) {
    int32_t count = lb_pack_clip_count(pack);
    if (!def->all_clips || count == 0) {
        return lb_render_clips_to_file(pack, &clip, 1, def, path, context);
    }
    const lb_clip **clips = lb_allocate(&context->allocator, (size_t)count, sizeof(const lb_clip *), context->error);
    for (int32_t i = 0; clips && i < count; i++) {
        clips[i] = lb_pack_clip(pack, i);
    }
    bool is_done = clips && lb_render_clips_to_file(pack, clips, count, def, path, context);
    lb_release(&context->allocator, clips);
    return is_done;
}
