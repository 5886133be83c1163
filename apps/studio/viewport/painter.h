// The thread that draws shots, with an OpenGL context of its own, so that a heavy model or a slow driver never holds up
// the UI. All of this is called on the UI thread. It needs no display.
#ifndef ST_VIEWPORT_PAINTER_H
#define ST_VIEWPORT_PAINTER_H

#include "viewport/shot.h"

typedef struct st_painting {
    st_lens lens;
    /// As from lb_render_bgra(). NULL after a failure, which `error` describes.
    GBytes *pixels;
    int32_t width, height;
    lb_error error;
} st_painting;

/// One viewport's place at the painter. It keeps the figures of its last shot on the GPU.
typedef struct st_easel st_easel;

/// `painted` is called from the main loop when there is a painting to take.
st_easel *st_easel_new(void (*painted)(void *user), void *user);
void st_easel_free(st_easel *easel);

/// Takes the shot, in place of one that has not been begun.
void st_easel_request(st_easel *easel, st_shot *shot);

/// Takes the newest painting, whose pixels are then the caller's. False if there is none. Where the last was quicker
/// than `patience` seconds, it waits that long for the one in hand, so that picture and layers agree.
bool st_easel_take(st_easel *easel, double patience, st_painting *painting);

/// Starts the thread, which otherwise starts with the first easel, so that the driver loads meanwhile.
void st_start_painter(void);

/// Ends the thread: before the program exits.
void st_stop_painter(void);

#endif
