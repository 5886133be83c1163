#include "render/film/job.h"

#include "render/figure/figure.h"
#include "render/gl/headless.h"
#include "render/limits.h"
#include <stdlib.h>
#include <string.h>

// A larger picture gets less supersampling, so that it needs no more graphics memory than this many pixels do.
#define MAX_SUPERSAMPLED_PIXELS (1 << 24)

static bool choose_theme(const lb_picture_def *def, lb_theme *theme, lb_error *error) {
    const char *digits = def->background + (def->background[0] == '#');
    if (!def->background[0]) {
        *theme = lb_named_theme(def->theme);
    } else if (strlen(digits) == 6 && strspn(digits, "0123456789abcdefABCDEF") == 6) {
        *theme = lb_plain_theme((uint32_t)strtoul(digits, NULL, 16));
    } else {
        return lb_fail(error, LB_ERROR_ARGUMENT, "the background is six hexadecimal digits, such as ffffff, not \"%s\"",
                       def->background);
    }
    return true;
}

static lb_viewport choose_viewport(int32_t width, int32_t height, int32_t factor) {
    while (factor > 1 && ((int64_t)width * height * factor * factor > MAX_SUPERSAMPLED_PIXELS ||
                          (width > height ? width : height) * factor > LB_MAX_PICTURE_SIDE)) {
        factor--;
    }
    return (lb_viewport){width, height, factor};
}

static bool set_reel(lb_stage *stage, const lb_picture_job *job, const lb_framing_def *view) {
    lb_error *error = job->context->error;
    if (!lb_frame_reel(job->reel, job->pack, view, &job->context->allocator, &stage->framing, error)) {
        return false;
    }
    stage->actor.figure = lb_create_figure(job->arena, job->pack, job->context);
    stage->scene.radius = stage->framing.radius;
    stage->scene.ground = stage->framing.ground;
    stage->scene.actors = &stage->actor;
    stage->scene.actor_count = 1;
    return stage->actor.figure != NULL;
}

typedef struct lb_staged_figure {
    const lb_pack *pack;
    lb_figure *figure;
} lb_staged_figure;

static lb_figure *figure_of(lb_stage *stage, const lb_pack *pack) {
    for (int32_t i = 0; i < stage->figure_count; i++) {
        if (stage->figures[i].pack == pack) {
            return stage->figures[i].figure;
        }
    }
    const lb_picture_job *job = stage->job;
    lb_figure *figure = lb_create_figure(job->arena, pack, job->context);
    lb_staged_figure *grown = figure ? lb_arena_grow(job->arena, stage->figures, (size_t)stage->figure_count,
                                                     sizeof *grown, job->context->error)
                                     : NULL;
    if (!grown) {
        return NULL;
    }
    stage->figures = grown;
    grown[stage->figure_count++] = (lb_staged_figure){pack, figure};
    return figure;
}

static void free_actors(void *actors) {
    lb_buffer_free(actors);
}

static bool set_footage(lb_stage *stage, const lb_picture_job *job, const lb_framing_def *view) {
    stage->job = job;
    stage->actors = lb_buffer_make(&job->context->allocator);
    stage->footage = lb_frame_footage(job->arena, job->footage, job->shots->start, job->shots->end, view, job->context);
    stage->scene.ground = stage->footage ? stage->footage->ground : stage->scene.ground;
    return stage->footage && lb_arena_defer(job->arena, free_actors, &stage->actors, job->context->error);
}

lb_framing_def lb_job_view(const lb_picture_job *job, lb_viewport viewport, double key_time) {
    const lb_picture_def *def = job->def;
    double aspect = (double)viewport.width / viewport.height;
    return (lb_framing_def){def->yaw, def->pitch, aspect, def->zoom, def->mesh, def->bones, key_time};
}

lb_stage *lb_create_stage(const lb_picture_job *job, lb_viewport viewport, double key_time) {
    const lb_picture_def *def = job->def;
    lb_error *error = job->context->error;
    int32_t width = viewport.width, height = viewport.height;
    const lb_framing_def view = lb_job_view(job, viewport, key_time);
    lb_stage *stage = LB_NEW(job->arena, lb_stage, 1, error);
    if (!stage || !choose_theme(def, &stage->scene.theme, error) ||
        !lb_create_canvas(job->arena, width, height, &stage->canvas, error) ||
        !lb_begin_headless_gl(job->arena, error)) {
        return NULL;
    }
    stage->renderer = lb_create_renderer(job->arena, error);
    stage->viewport = choose_viewport(width, height, viewport.supersampling);
    stage->actor = (lb_actor){.skinning = def->skinning, .hide_meshes = !def->mesh, .overlay_bones = def->bones};
    if (!stage->renderer || !(job->footage ? set_footage : set_reel)(stage, job, &view)) {
        return NULL;
    }
    stage->scene.ground.is_shown = def->ground;
    return stage;
}

static void show_reel(lb_stage *stage, double time) {
    stage->scene.camera = lb_framed_camera(&stage->framing, time);
    lb_reel_moment moment = lb_reel_at(stage->framing.reel, time);
    stage->actor.model = moment.model;
    stage->actor.curves = moment.curves;
    stage->actor.origin = moment.origin;
    stage->shot = moment.shot;
}

static bool add_actors(lb_stage *stage, const lb_player *players, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const lb_player *player = &players[i];
        if (!player->is_shown) {
            continue;
        }
        lb_actor actor = stage->actor;
        actor.figure = figure_of(stage, player->pack);
        actor.model = player->model;
        actor.curves = player->curves;
        actor.hidden_meshes = player->hidden_meshes;
        actor.lines = player->lines;
        actor.line_count = player->line_count;
        actor.origin = player->origin;
        if (!actor.figure) {
            return false;
        }
        lb_buffer_append(&stage->actors, &actor, sizeof actor);
    }
    return true;
}

static bool show_footage(lb_stage *stage, double time, lb_error *error) {
    const lb_footage *footage = stage->footage->footage;
    lb_footage_view view = {0};
    time = fmin(stage->footage->start + time, stage->footage->end);
    if (!footage->show(footage->user, time, &view, error)) {
        return false;
    }
    const lb_shown *shown = &view.shown;
    stage->scene.camera = lb_shake_camera(lb_footage_camera(stage->footage, time, &view, &stage->scene.radius),
                                          shown->shakes, shown->shake_count);
    stage->scene.particles = shown->particles;
    stage->scene.particle_count = shown->particle_count;
    memcpy(stage->caption, view.caption, sizeof stage->caption);
    lb_buffer_truncate(&stage->actors, 0);
    bool succeeded = add_actors(stage, footage->players, footage->player_count) &&
                     add_actors(stage, shown->models, shown->model_count);
    stage->scene.actors = (const lb_actor *)stage->actors.data;
    stage->scene.actor_count = (int32_t)(stage->actors.size / sizeof(lb_actor));
    return succeeded && lb_buffer_check(&stage->actors, error);
}

bool lb_photograph(lb_stage *stage, double time, lb_error *error) {
    if (!stage->footage) {
        show_reel(stage, time);
    }
    return (!stage->footage || show_footage(stage, time, error)) &&
           lb_render_pixels(stage->renderer, &stage->scene, stage->viewport, stage->canvas.pixels, error);
}
