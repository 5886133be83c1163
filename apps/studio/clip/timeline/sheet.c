#include "clip/timeline/sheet.h"

#include "clip/timeline/sheet_edits.h"
#include "clip/timeline/sheet_paint.h"
#include "timeline/canvas.h"

#include <math.h>

#define KEY_REACH 6
/// Where keys are closer than this there is no room between them, so a drag from one that is not chosen draws a box.
#define CROWDED_PIXELS 13

typedef enum gesture {
    NO_GESTURE,
    BOX,
    MOVE
} gesture;

typedef struct spot {
    /// LB_NONE below the last.
    int32_t row;
    bool is_gutter, has_key;
    /// The key's, or else the pointer's.
    double time;
} spot;

typedef struct sheet_view {
    st_clip_editor *editor;
    st_sheet *sheet;
    GtkWidget *canvas;
    GtkAdjustment *scroll;

    gesture gesture;
    spot held;
    GdkModifierType modifiers;
    /// Where the press was and where the pointer is. Heights count from the first row, however far it has scrolled.
    lb_interval times, heights;
    /// The earliest chosen key, which cannot pass 0.
    double earliest;
} sheet_view;

static st_axis axis_of(const sheet_view *view) {
    return st_axis_of(&view->editor->transport, gtk_widget_get_width(view->canvas));
}

static double height_at(const sheet_view *view, double y) {
    return y < ST_ROW_HEIGHT ? y : y + round(gtk_adjustment_get_value(view->scroll));
}

static double y_of(const sheet_view *view, double height) {
    return height < ST_ROW_HEIGHT ? height
                                  : fmax(height - round(gtk_adjustment_get_value(view->scroll)), ST_ROW_HEIGHT);
}

static const st_sheet_row *row_of(const sheet_view *view, spot place) {
    return st_sheet_row_at(view->sheet, place.row);
}

static spot spot_at(const sheet_view *view, double x, double y) {
    const st_axis axis = axis_of(view);
    const double row = floor(height_at(view, y) / ST_ROW_HEIGHT);
    spot found = {row >= 0 && row < view->sheet->rows->len ? (int32_t)row : LB_NONE, x < axis.left, false,
                  st_axis_time(&axis, x)};
    if (found.row != LB_NONE && !found.is_gutter) {
        const double key = st_row_key_near(view->sheet, row_of(view, found), found.time);
        found.has_key = fabs(key - found.time) * axis.pixels_per_second <= KEY_REACH;
        found.time = found.has_key ? key : found.time;
    }
    return found;
}

static bool is_crowded(const sheet_view *view, spot key) {
    const double before = st_row_key_beside(view->sheet, row_of(view, key), key.time, -1);
    const double after = st_row_key_beside(view->sheet, row_of(view, key), key.time, 1);
    return fmin(key.time - before, after - key.time) * axis_of(view).pixels_per_second < CROWDED_PIXELS;
}

static bool is_key_chosen(const sheet_view *view, spot key) {
    return key.has_key && st_is_row_key_chosen(view->sheet, row_of(view, key), key.time);
}

static bool adds(GdkModifierType modifiers) {
    return modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK);
}

/// A bone's row chooses the bone, and any row but the summary its curves.
static void choose_row(const sheet_view *view, const st_sheet_row *row, bool is_added) {
    st_choice *choice = view->editor->choice;
    st_row_curve first = {0};
    const bool was_chosen = st_next_curve(view->sheet, row, &first) && st_is_curve_chosen(choice, first.curve);
    // Choosing one bone would take the others' rows from a list of the chosen bones.
    const bool takes_bone = row->kind == ST_BONE_ROW && !st_is_listed_by_bones(choice);
    const bool is_chosen = !(is_added && was_chosen);
    if (!is_added) {
        st_clear_curves(choice);
    }
    if (takes_bone && !is_added) {
        st_clear_bones(choice);
    }
    if (takes_bone && row->node != LB_NONE) {
        st_choose_bone(choice, row->node, is_chosen);
    }
    for (st_row_curve at = {0}; row->kind != ST_SUMMARY_ROW && st_next_curve(view->sheet, row, &at);) {
        st_choose_curve(choice, at.curve, is_chosen);
    }
}

static void choose_key(const sheet_view *view, spot key, bool is_added) {
    const bool is_chosen = !(is_added && is_key_chosen(view, key));
    if (!is_added) {
        st_clear_keys(view->editor->choice);
    }
    if (key.has_key) {
        st_choose_row_keys(view->sheet, row_of(view, key), (lb_interval){key.time, key.time}, is_chosen);
    }
}

static void press_gutter(sheet_view *view, spot place, st_touch touch) {
    const st_sheet_row *row = row_of(view, place);
    if (touch.x < ST_ARROW_WIDTH && row->kind != ST_CURVE_ROW) {
        st_open_row(view->sheet, place.row, !row->is_open);
    } else {
        choose_row(view, row, adds(touch.modifiers));
    }
}

static void press(void *user, st_touch touch) {
    sheet_view *view = user;
    const st_axis axis = axis_of(view);
    const spot place = spot_at(view, touch.x, touch.y);
    view->held = place;
    view->modifiers = touch.modifiers;
    view->times.start = view->times.end = st_axis_time(&axis, touch.x);
    view->heights.start = view->heights.end = height_at(view, touch.y);
    view->gesture = NO_GESTURE;
    if (place.is_gutter && place.row != LB_NONE) {
        press_gutter(view, place, touch);
    }
    // The choice stays as it is until the last move has been made.
    if (place.is_gutter || view->sheet->shift != 0) {
        return;
    }
    const bool is_chosen = is_key_chosen(view, place);
    const bool takes_hold = place.has_key && !adds(touch.modifiers) && (is_chosen || !is_crowded(view, place));
    if (takes_hold && !is_chosen) {
        choose_key(view, place, false);
    }
    lb_interval chosen = {0, 0};
    view->gesture = takes_hold && st_chosen_stretch(view->editor, &chosen) ? MOVE : BOX;
    view->earliest = chosen.start;
}

static void drag(void *user, st_touch touch) {
    sheet_view *view = user;
    const st_axis axis = axis_of(view);
    const double overshoot = touch.y - gtk_widget_get_height(view->canvas);
    if (view->gesture == BOX && (overshoot > 0 || touch.y < 0)) {
        gtk_adjustment_set_value(view->scroll,
                                 gtk_adjustment_get_value(view->scroll) + fmax(overshoot, fmin(touch.y, 0)) / 2);
    }
    view->times.end = st_axis_time(&axis, fmax(touch.x, axis.left));
    view->heights.end = height_at(view, touch.y);
    if (view->gesture == MOVE) {
        const double time = view->held.time + view->times.end - view->times.start;
        const double shift = st_snap_in_clip(view->editor, &axis, time, touch.modifiers) - view->held.time;
        const bool has_moved = fabs(shift) > 1e-6 * fmax(view->held.time, 1);
        st_shift_sheet_keys(view->sheet, has_moved ? fmax(shift, fmin(-view->earliest, 0)) : 0);
    }
}

static lb_interval ordered(lb_interval ends) {
    return (lb_interval){fmin(ends.start, ends.end), fmax(ends.start, ends.end)};
}

static void choose_box(const sheet_view *view) {
    const lb_interval heights = ordered(view->heights);
    const int32_t last = (int32_t)fmin(floor(heights.end / ST_ROW_HEIGHT), view->sheet->rows->len - 1.0);
    if (!adds(view->modifiers)) {
        st_clear_keys(view->editor->choice);
    }
    for (int32_t index = (int32_t)fmax(heights.start / ST_ROW_HEIGHT, 0); index <= last; index++) {
        const st_sheet_row *row = st_sheet_row_at(view->sheet, index);
        st_choose_row_keys(view->sheet, row, ordered(view->times), !(view->modifiers & GDK_CONTROL_MASK));
        if (row->kind == ST_SUMMARY_ROW) {
            break;
        }
    }
}

static void release(void *user, st_release how) {
    sheet_view *view = user;
    const gesture ended = view->gesture;
    view->gesture = NO_GESTURE;
    if (ended != NO_GESTURE && how == ST_CLICKED && view->held.row < (int32_t)view->sheet->rows->len) {
        choose_key(view, view->held, adds(view->modifiers));
    } else if (ended == BOX && how == ST_DROPPED) {
        choose_box(view);
    } else if (ended == MOVE && how == ST_DROPPED && view->sheet->shift != 0) {
        st_move_sheet_keys(view->sheet);
    } else if (ended == MOVE) {
        st_shift_sheet_keys(view->sheet, 0);
    }
}

static void double_click(void *user, st_touch touch) {
    sheet_view *view = user;
    st_transport *transport = &view->editor->transport;
    const st_axis axis = axis_of(view);
    const spot place = spot_at(view, touch.x, touch.y);
    if (place.row == LB_NONE) {
        return;
    }
    const st_sheet_row *row = row_of(view, place);
    if (place.is_gutter && touch.x >= ST_ARROW_WIDTH && row->kind != ST_CURVE_ROW) {
        st_open_row(view->sheet, place.row, !row->is_open);
    } else if (place.has_key) {
        st_transport_play(transport, false);
        st_transport_seek(transport, place.time);
    } else if (!place.is_gutter) {
        st_add_sheet_key(view->sheet, row, st_snap_in_clip(view->editor, &axis, place.time, touch.modifiers));
    }
}

static void open_menu(void *user, st_touch touch) {
    static const char *const of_rows[] = {"sheet.open-all", "sheet.close-all", NULL};
    static const char *const of_keys[] = {"keys.earlier",
                                          "keys.later",
                                          "keys.delete",
                                          "",
                                          "interpolation.linear",
                                          "interpolation.cubic",
                                          "interpolation.constant",
                                          "",
                                          "sheet.select-all",
                                          "keys.select-none",
                                          "timeline.fit",
                                          NULL};
    const sheet_view *view = user;
    const spot place = spot_at(view, touch.x, touch.y);
    if (place.has_key && !is_key_chosen(view, place) && view->sheet->shift == 0) {
        choose_key(view, place, false);
    }
    st_popup_actions(view->canvas, touch.x, touch.y, place.is_gutter ? of_rows : of_keys);
}

static bool describe(void *user, double x, double y, char *text, size_t capacity) {
    const sheet_view *view = user;
    const spot place = spot_at(view, x, y);
    if (place.row == LB_NONE || !(place.is_gutter || place.has_key)) {
        return false;
    }
    const st_sheet_row *row = row_of(view, place);
    char name[256], time[32];
    st_name_row(view->sheet, row, true, name, sizeof name);
    st_format_time(&view->editor->transport, place.time, time, sizeof time);
    if (place.has_key) {
        g_snprintf(text, capacity, "Key of %s at %s", name, time);
    } else if (x < ST_ARROW_WIDTH && row->kind != ST_CURVE_ROW) {
        g_snprintf(text, capacity, "%s %s", row->is_open ? "Collapse" : "Expand",
                   row->kind == ST_SUMMARY_ROW ? "all rows" : name);
    } else {
        g_snprintf(text, capacity, "Row of %s", name);
    }
    return true;
}

static const char *cursor(void *user, double x, double y) {
    const spot place = spot_at(user, x, y);
    return place.has_key && (is_key_chosen(user, place) || !is_crowded(user, place)) ? "grab" : NULL;
}

static void paint_box(const st_painter *painter, const sheet_view *view) {
    const st_axis axis = axis_of(view);
    const lb_interval times = ordered(view->times), heights = ordered(view->heights);
    const double left = fmax(st_axis_x(&axis, times.start), axis.left), right = st_axis_x(&axis, times.end);
    const double top = y_of(view, heights.start), bottom = y_of(view, heights.end);
    st_use_ink(painter, painter->inks.accent, 0.2);
    st_paint_box(painter, left, top, right, bottom);
    st_use_ink(painter, painter->inks.accent, 1);
    st_paint_box(painter, left, top, right, top + 1);
    st_paint_box(painter, left, bottom, right + 1, bottom + 1);
    st_paint_box(painter, left, top, left + 1, bottom);
    st_paint_box(painter, right, top, right + 1, bottom);
}

static void paint_landing(const st_painter *painter, const sheet_view *view) {
    const st_axis axis = axis_of(view);
    const double shift = view->sheet->shift, x = floor(st_axis_x(&axis, view->held.time + shift));
    char by[32], to[32];
    st_format_time(&view->editor->transport, shift, by, sizeof by);
    st_format_time(&view->editor->transport, view->held.time + shift, to, sizeof to);
    g_autofree char *text = g_strdup_printf("%s (%s%s)", to, shift > 0 ? "+" : "", by);
    const double width = st_lay_text(painter, text, 300), left = fmin(x + 14, painter->width - width - 20);
    st_use_ink(painter, painter->inks.chosen, 0.5);
    st_paint_box(painter, fmax(x, axis.left), 0, x + 1, painter->height);
    st_use_ink(painter, painter->inks.text, 0.9);
    st_paint_box(painter, left - 5, 1, left + width + 5, ST_ROW_HEIGHT - 1);
    st_use_ink(painter, painter->inks.background, 1);
    st_paint_text(painter, left, ST_ROW_HEIGHT / 2.0);
}

static void paint(void *user, const st_painter *painter) {
    const sheet_view *view = user;
    st_paint_sheet(painter, view->sheet, gtk_adjustment_get_value(view->scroll));
    if (view->gesture == BOX && (view->times.start != view->times.end || view->heights.start != view->heights.end)) {
        paint_box(painter, view);
    } else if (view->gesture == MOVE && view->sheet->shift != 0) {
        paint_landing(painter, view);
    }
}

GtkWidget *st_sheet_canvas_new(st_clip_editor *editor, GtkAdjustment *scroll) {
    sheet_view *view = g_new(sheet_view, 1);
    *view = (sheet_view){.editor = editor, .sheet = st_sheet_of(editor), .scroll = scroll};
    view->canvas = st_canvas_new(&(st_canvas_def){
        .name = "Dope sheet",
        .user = view,
        .changes = editor->changes,
        .redraw_on = ST_DOCUMENT_CHANGED | ST_TRANSPORT_CHANGED | ST_SPAN_CHANGED | ST_BONES_CHOSEN | ST_CURVES_CHOSEN |
                     ST_KEYS_CHOSEN | ST_MODE_CHANGED,
        .paint = paint,
        .describe = describe,
        .cursor = cursor,
        .press = press,
        .drag = drag,
        .release = release,
        .double_click = double_click,
        .menu = open_menu,
        .destroy = g_free,
    });
    return view->canvas;
}
