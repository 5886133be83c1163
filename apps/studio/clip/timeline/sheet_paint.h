// Drawing the dope sheet. It needs no display.
#ifndef ST_CLIP_TIMELINE_SHEET_PAINT_H
#define ST_CLIP_TIMELINE_SHEET_PAINT_H

#include "clip/timeline/sheet_rows.h"
#include "timeline/paint.h"

#define ST_ROW_HEIGHT 18

/// Left of here, a click in the gutter opens or closes a row.
#define ST_ARROW_WIDTH 22

/// The summary stays at the top, and the other rows lie `scroll` pixels higher.
void st_paint_sheet(const st_painter *painter, const st_sheet *sheet, double scroll);

#endif
