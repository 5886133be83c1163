// Times the dope sheet at every zoom.
// Usage: bench_studio_dope_sheet FILE [WIDTH HEIGHT [SCALE]]
#include "clip/timeline/sheet_paint.h"
#include "zooms.h"

static void paint(const stage *on, const st_painter *painter) {
    st_paint_sheet(painter, on->user, 0);
}

static void time_sheet(stage *on) {
    st_sheet *sheet = st_sheet_of(on->editor);
    on->paint = paint;
    on->user = sheet;
    time_zooms("No key chosen:", on);
    st_choose_row_keys(sheet, st_sheet_row_at(sheet, 0), (lb_interval){0, sheet->editor->transport.duration}, true);
    time_zooms("All keys chosen:", on);
    sheet->shift = 3 / sheet->editor->transport.frame_rate;
    time_zooms("All keys being dragged:", on);
    sheet->shift = 0;
    st_open_row(sheet, 0, true);
    time_zooms("All chosen, every row open:", on);
    printf("%" G_GINT64_FORMAT " keys in %u tracks, in %d by %d pixels at scale %d\n",
           st_chosen_key_count(sheet->editor->choice), sheet->tracks->len, on->width, on->height, on->scale);
}

int main(int count, char **arguments) {
    return run_stage(count, arguments, time_sheet);
}
