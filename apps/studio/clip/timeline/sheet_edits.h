// The edits that the dope sheet makes.
#ifndef ST_CLIP_TIMELINE_SHEET_EDITS_H
#define ST_CLIP_TIMELINE_SHEET_EDITS_H

#include "clip/timeline/sheet_rows.h"

/// Sets `sheet->shift`, and shows the character as that move would leave it, unless a tool has the preview.
void st_shift_sheet_keys(st_sheet *sheet, double shift);

/// Moves the chosen keys by `sheet->shift`, which is 0 again once they have moved or failed to.
void st_move_sheet_keys(st_sheet *sheet);

/// Keys each of the row's curves, and keeps their shapes.
void st_add_sheet_key(st_sheet *sheet, const st_sheet_row *row, double time);

#endif
