// The dope sheet's rows, and finding and choosing the keys in them. It needs no display.
#ifndef ST_CLIP_TIMELINE_SHEET_ROWS_H
#define ST_CLIP_TIMELINE_SHEET_ROWS_H

#include "clip/editor.h"

typedef enum st_row_kind {
    ST_SUMMARY_ROW,
    ST_BONE_ROW, ///< All the tracks of one path.
    ST_CURVE_ROW
} st_row_kind;

typedef struct st_sheet_row {
    st_row_kind kind;
    /// Its part of the sheet's `tracks`.
    int32_t first, count;
    /// LB_NONE for all of them. A quaternion's four share a row.
    int32_t component;
    /// Of the model, or LB_NONE.
    int32_t node;
    bool is_open;
} st_sheet_row;

typedef struct st_sheet {
    st_clip_editor *editor;
    /// The listed tracks, and the rows. The first row is the summary, unless there are no tracks.
    GArray *tracks, *rows;
    /// The paths of the open bones.
    GHashTable *open_paths;
    /// How many seconds later the chosen keys are drawn, while they are dragged and until they have moved.
    double shift;
    /// Whether the session previews that move. The sheet then draws the document's keys, and not the preview's.
    bool is_previewing;
    /// Owns its watch on the changes.
    GObject *lifetime;
} st_sheet;

/// The editor's own. It follows the document and the list of curves.
st_sheet *st_sheet_of(st_clip_editor *editor);

static inline const st_sheet_row *st_sheet_row_at(const st_sheet *sheet, int32_t index) {
    return &g_array_index(sheet->rows, st_sheet_row, index);
}

/// Opens or closes a bone's row, or through the summary every bone's.
void st_open_row(st_sheet *sheet, int32_t index, bool is_open);

/// With `is_whole`, a curve's name begins with its bone's.
void st_name_row(const st_sheet *sheet, const st_sheet_row *row, bool is_whole, char *text, size_t capacity);

/// One of a row's curves. Start from zero, and call st_next_curve() until it fails.
typedef struct st_row_curve {
    st_curve curve;
    const lb_track *track;
    const lb_keys *keys;
    int32_t place;
} st_row_curve;

bool st_next_curve(const st_sheet *sheet, const st_sheet_row *row, st_row_curve *cursor);

/// The index of the first key that is at `time` or after it, and of the first that is after it.
int32_t st_first_key_from(const lb_keys *keys, double time);
int32_t st_first_key_after(const lb_keys *keys, double time);

/// The time of the row's nearest key after `time`, or for a direction below 0 before it. Infinite if there is none.
double st_row_key_beside(const st_sheet *sheet, const st_sheet_row *row, double time, int direction);

/// The time of the row's key that is nearest to `time`. Infinite if there is none.
double st_row_key_near(const st_sheet *sheet, const st_sheet_row *row, double time);

/// Whether any of the row's keys at that time is chosen.
bool st_is_row_key_chosen(const st_sheet *sheet, const st_sheet_row *row, double time);

void st_choose_row_keys(const st_sheet *sheet, const st_sheet_row *row, lb_interval stretch, bool is_chosen);

/// From the first chosen key of the clip to the last. False if none is chosen.
bool st_chosen_stretch(st_clip_editor *editor, lb_interval *stretch);

#endif
