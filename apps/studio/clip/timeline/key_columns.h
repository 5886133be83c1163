// Which columns of pixels hold a row's keys. The cost follows the columns, however many keys there are.
#ifndef ST_CLIP_TIMELINE_KEY_COLUMNS_H
#define ST_CLIP_TIMELINE_KEY_COLUMNS_H

#include "clip/timeline/sheet_rows.h"

enum {
    ST_PLAIN_KEY = 1,
    ST_REFERENCE_KEY = 2,
    ST_CHOSEN_KEY = 4
};

typedef struct st_key_columns {
    /// When the first column begins.
    double start, columns_per_second;
    /// For each, the kinds of key that lie in it.
    uint8_t *kinds;
    int32_t count;
} st_key_columns;

/// Fills `kinds`. Chosen keys count as lying later by the sheet's shift.
void st_find_key_columns(const st_sheet *sheet, const st_sheet_row *row, const st_key_columns *columns);

#endif
