// Timing a pane of the timeline on a file's first clip, by CPU time, from the whole clip down to two frames.
// As in the window, the drawing is recorded and then played into pixels. It needs no display.
#ifndef LB_BENCH_STUDIO_ZOOMS_H
#define LB_BENCH_STUDIO_ZOOMS_H

#include "base/jobs.h"
#include "clip/editor.h"
#include "timeline/paint.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define PLACES 9

typedef struct stage {
    st_clip_editor *editor;
    cairo_surface_t *screen;
    int width, height;
    int32_t scale;
    void (*paint)(const struct stage *on, const st_painter *painter);
    void *user;
} stage;

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double time_drawing(const stage *on) {
    const cairo_rectangle_t area = {0, 0, on->width, on->height};
    const clock_t start = clock();
    cairo_surface_t *record = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &area);
    cairo_t *cairo = cairo_create(record);
    st_painter painter = st_begin_painting(NULL, cairo, area.width, area.height);
    painter.scale = on->scale;
    on->paint(on, &painter);
    st_end_painting(&painter);
    cairo_destroy(cairo);
    cairo = cairo_create(on->screen);
    cairo_set_source_surface(cairo, record, 0, 0);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(record);
    return (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
}

/// At each zoom it takes the median of several places in the clip, so that no drawing finds the last one's keys cached.
static void time_zooms(const char *title, const stage *on) {
    st_transport *transport = &on->editor->transport;
    double slowest = 0, slowest_length = 0, whole = 0;
    for (int halvings = 0; ldexp(transport->duration, -halvings) >= 2 / transport->frame_rate; halvings++) {
        const double length = ldexp(transport->duration, -halvings);
        double times[PLACES];
        for (int i = 0; i < PLACES; i++) {
            const double start = (transport->duration - length) * i / (PLACES - 1);
            st_transport_set_span(transport, (lb_interval){start, start + length});
            times[i] = time_drawing(on);
        }
        qsort(times, PLACES, sizeof *times, compare);
        whole = halvings == 0 ? times[PLACES / 2] : whole;
        slowest_length = times[PLACES / 2] > slowest ? length : slowest_length;
        slowest = MAX(slowest, times[PLACES / 2]);
    }
    printf("%-28s whole clip %5.2f ms, slowest %5.2f ms with %.3g s on show\n", title, whole, slowest, slowest_length);
}

/// The whole program: FILE [WIDTH HEIGHT [SCALE]].
static int run_stage(int count, char **arguments, void (*time_pane)(stage *on)) {
    const int width = count > 3 ? atoi(arguments[2]) : 1920, height = count > 3 ? atoi(arguments[3]) : 540;
    const int32_t scale = count > 4 ? atoi(arguments[4]) : 1;
    lb_document *document;
    lb_error error;
    if (count < 2 || width < 1 || width > 8000 || height < 1 || height > 8000 || scale < 1 || scale > 4) {
        fprintf(stderr, "usage: %s FILE [WIDTH HEIGHT [SCALE]]\n", arguments[0]);
        return 2;
    }
    if (lb_load_document(arguments[1], NULL, &document, &error) != LB_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    st_session *session = st_session_new(document, NULL);
    st_clip_editor *editor = st_clip_editor_new(session);
    const bool has_keys = st_session_clip(session) && st_session_clip(session)->track_count > 0;
    if (has_keys) {
        stage on = {editor, cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width * scale, height * scale), width,
                    height, .scale = scale};
        cairo_surface_set_device_scale(on.screen, scale, scale);
        time_pane(&on);
        cairo_surface_destroy(on.screen);
    } else {
        fprintf(stderr, "%s has no keys\n", arguments[1]);
    }
    st_clip_editor_free(editor);
    st_session_free(session);
    st_finish_jobs();
    return has_keys ? 0 : 1;
}

#endif
