// A headless renderer set up to photograph one reel, or one stretch of footage.
#ifndef LB_RENDER_FILM_STAGE_H
#define LB_RENDER_FILM_STAGE_H

#include "render/film/footage_framing.h"
#include "render/film/framing.h"
#include "render/output/canvas.h"
#include "render/pictures.h"
#include "render/renderer.h"

typedef struct lb_stage {
    lb_renderer *renderer;
    /// The second is NULL for a reel.
    lb_framing framing;
    lb_footage_framing *footage;
    lb_viewport viewport;
    /// These lack only what changes with time.
    lb_scene scene;
    lb_actor actor;
    /// For footage: a figure for each pack that it has shown, and the lb_actor of each player that shows now.
    struct lb_staged_figure *figures;
    int32_t figure_count;
    lb_buffer actors;
    const struct lb_picture_job *job;
    /// The last photograph, and the shot that it is from or what its footage says of it.
    lb_canvas canvas;
    int32_t shot;
    char caption[LB_CAPTION_CAPACITY];
} lb_stage;

/// Draws a time, from the start of what plays, on the canvas.
bool lb_photograph(lb_stage *stage, double time, lb_error *error);

#endif
