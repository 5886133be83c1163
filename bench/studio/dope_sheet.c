// Times the dope sheet of a file's first clip, by CPU time, from the whole clip down to two frames.
// Usage: bench_studio_dope_sheet FILE [WIDTH HEIGHT [SCALE]]
// As in the window, the drawing is recorded and then played into pixels. It needs no display.
#include "base/jobs.h"
#include "clip/timeline/sheet_paint.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define PLACES 9

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double time_drawing(const st_sheet *sheet, cairo_surface_t *screen, int32_t scale) {
    const cairo_rectangle_t area = {0, 0, (double)cairo_image_surface_get_width(screen) / scale,
                                    (double)cairo_image_surface_get_height(screen) / scale};
    const clock_t start = clock();
    cairo_surface_t *record = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &area);
    cairo_t *cairo = cairo_create(record);
    st_painter painter = st_begin_painting(NULL, cairo, area.width, area.height);
    painter.scale = scale;
    st_paint_sheet(&painter, sheet, 0);
    st_end_painting(&painter);
    cairo_destroy(cairo);
    cairo = cairo_create(screen);
    cairo_set_source_surface(cairo, record, 0, 0);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(record);
    return (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
}

/// At each zoom it takes the median of several places in the clip, so that no drawing finds the last one's keys cached.
static void time_zooms(const char *title, const st_sheet *sheet, cairo_surface_t *screen, int32_t scale) {
    st_transport *transport = &sheet->editor->transport;
    double slowest = 0, slowest_length = 0, whole = 0;
    for (int halvings = 0; ldexp(transport->duration, -halvings) >= 2 / transport->frame_rate; halvings++) {
        const double length = ldexp(transport->duration, -halvings);
        double times[PLACES];
        for (int i = 0; i < PLACES; i++) {
            const double start = (transport->duration - length) * i / (PLACES - 1);
            st_transport_set_span(transport, (lb_interval){start, start + length});
            times[i] = time_drawing(sheet, screen, scale);
        }
        qsort(times, PLACES, sizeof *times, compare);
        whole = halvings == 0 ? times[PLACES / 2] : whole;
        slowest_length = times[PLACES / 2] > slowest ? length : slowest_length;
        slowest = MAX(slowest, times[PLACES / 2]);
    }
    printf("%-28s whole clip %5.2f ms, slowest %5.2f ms with %.3g s on show\n", title, whole, slowest, slowest_length);
}

static void time_sheet(st_sheet *sheet, int width, int height, int32_t scale) {
    cairo_surface_t *screen = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width * scale, height * scale);
    cairo_surface_set_device_scale(screen, scale, scale);
    time_zooms("No key chosen:", sheet, screen, scale);
    st_choose_row_keys(sheet, st_sheet_row_at(sheet, 0), (lb_interval){0, sheet->editor->transport.duration}, true);
    time_zooms("All keys chosen:", sheet, screen, scale);
    sheet->shift = 3 / sheet->editor->transport.frame_rate;
    time_zooms("All keys being dragged:", sheet, screen, scale);
    sheet->shift = 0;
    st_open_row(sheet, 0, true);
    time_zooms("All chosen, every row open:", sheet, screen, scale);
    printf("%" G_GINT64_FORMAT " keys in %u tracks, in %d by %d pixels at scale %d\n",
           st_chosen_key_count(sheet->editor->choice), sheet->tracks->len, width, height, scale);
    cairo_surface_destroy(screen);
}

int main(int count, char **arguments) {
    const int width = count > 3 ? atoi(arguments[2]) : 1920, height = count > 3 ? atoi(arguments[3]) : 540;
    const int32_t scale = count > 4 ? atoi(arguments[4]) : 1;
    lb_document *document;
    lb_error error;
    if (count < 2 || width < 1 || width > 8000 || height < 1 || height > 8000 || scale < 1 || scale > 4) {
        fputs("usage: bench_studio_dope_sheet FILE [WIDTH HEIGHT [SCALE]]\n", stderr);
        return 2;
    }
    if (lb_load_document(arguments[1], NULL, &document, &error) != LB_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    st_session *session = st_session_new(document, NULL);
    st_clip_editor *editor = st_clip_editor_new(session);
    const bool has_keys = st_sheet_of(editor)->rows->len > 0;
    if (has_keys) {
        time_sheet(st_sheet_of(editor), width, height, scale);
    } else {
        fprintf(stderr, "%s has no keys\n", arguments[1]);
    }
    st_clip_editor_free(editor);
    st_session_free(session);
    st_finish_jobs();
    return has_keys ? 0 : 1;
}
