#include "clip/timeline/sheet_paint.h"

#include "clip/timeline/key_columns.h"

#include <math.h>

/// Keys are diamonds. They shrink as they crowd, until they are a line.
#define KEY_RADIUS 5.0f
#define CROWDED_RADIUS 2.0f
#define KEY_BAND 13

/// A row's keys in the screen's pixels. They are drawn as a mask, which costs the same for any number.
typedef struct strip {
    st_key_columns columns;
    /// By column: the radius of a key there, and how far the shapes being drawn reach above the row's middle.
    float *radii, *heights;
} strip;

/// Returns the kinds of key that the row has.
static unsigned size_keys(const strip *keys, int32_t scale) {
    unsigned present = 0;
    const st_key_columns *columns = &keys->columns;
    const float most = KEY_RADIUS * (float)scale, least = CROWDED_RADIUS * (float)scale;
    for (int32_t x = 0, last = LB_NONE; x < columns->count; x++) {
        if (columns->kinds[x]) {
            keys->radii[x] = last == LB_NONE ? most : CLAMP(0.5f * (float)(x - last) + 0.5f * least, least, most);
            if (last != LB_NONE) {
                keys->radii[last] = MIN(keys->radii[last], keys->radii[x]);
            }
            last = x;
            present |= columns->kinds[x];
        }
    }
    return present;
}

/// Sets the heights to the outline of the diamonds of one kind.
static void outline_keys(const strip *keys, uint8_t kind, int32_t scale) {
    const st_key_columns *columns = &keys->columns;
    float height = -1;
    for (int32_t x = 0; x < columns->count; x++) {
        height -= 1;
        if (columns->kinds[x] & kind) {
            // A chosen key is larger, unless others in its place are not chosen: those then show around it.
            const float plain = keys->radii[x];
            const float chosen = columns->kinds[x] == kind ? plain + 0.75f * (float)scale : 0.65f * plain;
            height = MAX(height, kind == ST_CHOSEN_KEY ? chosen : plain);
        }
        keys->heights[x] = height;
    }
    for (int32_t x = columns->count - 1; x > 0; x--) {
        keys->heights[x - 1] = MAX(keys->heights[x - 1], keys->heights[x] - 1);
    }
}

static void fill_outline(const st_painter *painter, const strip *keys, double top) {
    const int32_t width = keys->columns.count, height = KEY_BAND * painter->scale;
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    uint8_t *pixels = cairo_image_surface_get_data(mask);
    const ptrdiff_t stride = cairo_image_surface_get_stride(mask);
    for (int32_t x = 0; pixels && x < width; x++) {
        float cover = keys->heights[x] + (height % 2 ? 0.5f : 0);
        for (int32_t y = height / 2; y < height && cover > 0; y++) {
            pixels[y * stride + x] = pixels[(height - 1 - y) * stride + x] = (uint8_t)(255 * MIN(cover, 1));
            cover -= 1;
        }
    }
    cairo_surface_mark_dirty(mask);
    cairo_surface_set_device_scale(mask, painter->scale, painter->scale);
    cairo_mask_surface(painter->cairo, mask, ST_GUTTER_WIDTH, top + floor((ST_ROW_HEIGHT - KEY_BAND) / 2.0));
    cairo_surface_destroy(mask);
}

static void paint_keys(const st_painter *painter, const strip *keys, double top) {
    const uint8_t kinds[] = {ST_PLAIN_KEY, ST_REFERENCE_KEY, ST_CHOSEN_KEY};
    const GdkRGBA inks[] = {painter->inks.key, painter->inks.reference_key, painter->inks.chosen};
    const unsigned present = size_keys(keys, painter->scale);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (present & kinds[i]) {
            outline_keys(keys, kinds[i], painter->scale);
            st_use_ink(painter, inks[i], 1);
            fill_outline(painter, keys, top);
        }
    }
}

static bool is_row_chosen(const st_sheet *sheet, const st_sheet_row *row) {
    st_choice *choice = sheet->editor->choice;
    st_row_curve first = {0};
    if (row->kind == ST_BONE_ROW && row->node != LB_NONE) {
        return st_is_bone_chosen(choice, row->node);
    }
    return row->kind != ST_SUMMARY_ROW && st_next_curve(sheet, row, &first) && st_is_curve_chosen(choice, first.curve);
}

static void paint_arrow(const st_painter *painter, double middle, bool is_open) {
    cairo_t *cairo = painter->cairo;
    cairo_move_to(cairo, is_open ? 8 : 10, middle - (is_open ? 2 : 4));
    cairo_rel_line_to(cairo, is_open ? 8 : 0, is_open ? 0 : 8);
    cairo_rel_line_to(cairo, is_open ? -4 : 4.5, is_open ? 4.5 : -4);
    st_use_ink(painter, painter->inks.text, 0.55);
    cairo_fill(cairo);
}

static void paint_heading(const st_painter *painter, const st_sheet *sheet, const st_sheet_row *row, double top) {
    const bool is_chosen = is_row_chosen(sheet, row), is_curve = row->kind == ST_CURVE_ROW;
    const double bottom = top + ST_ROW_HEIGHT, middle = top + ST_ROW_HEIGHT / 2.0 - 0.5;
    const double left = ST_ARROW_WIDTH + (is_curve ? 12 : 0);
    if (is_chosen || row->is_open || row->kind == ST_SUMMARY_ROW) {
        st_use_ink(painter, is_chosen ? painter->inks.accent : painter->inks.text, is_chosen ? 0.16 : 0.05);
        st_paint_box(painter, 0, top, painter->width, bottom);
    }
    st_use_ink(painter, painter->inks.text, row->kind == ST_SUMMARY_ROW ? 0.15 : 0.05);
    st_paint_box(painter, 0, bottom - 1, painter->width, bottom);
    if (!is_curve) {
        paint_arrow(painter, middle, row->is_open);
    }
    char name[256];
    st_name_row(sheet, row, false, name, sizeof name);
    st_lay_text(painter, name, ST_GUTTER_WIDTH - left - 6);
    st_use_ink(painter, painter->inks.text, is_curve && !is_chosen ? 0.7 : 0.95);
    st_paint_text(painter, left, middle);
}

static void paint_chosen_count(const st_painter *painter, const st_sheet *sheet) {
    const int64_t count = st_chosen_key_count(sheet->editor->choice);
    if (count > 0) {
        g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT " selected", count);
        const double width = st_lay_text(painter, text, 130);
        st_use_ink(painter, painter->inks.text, 0.55);
        st_paint_text(painter, ST_GUTTER_WIDTH - 8 - width, ST_ROW_HEIGHT / 2.0 - 0.5);
    }
}

static void paint_hint(const st_painter *painter, const st_sheet *sheet) {
    const lb_doc_clip *clip = st_session_clip(sheet->editor->session);
    const char *hint = !clip                    ? "This file has no clip."
                       : clip->track_count == 0 ? "This clip has no keys. Select a bone and press K."
                                                : "No curve fits the filters in the Curves panel.";
    const double width = st_lay_text(painter, hint, painter->width - ST_GUTTER_WIDTH);
    st_use_ink(painter, painter->inks.text, 0.55);
    st_paint_text(painter, (ST_GUTTER_WIDTH + painter->width - width) / 2, painter->height / 2);
}

void st_paint_sheet(const st_painter *painter, const st_sheet *sheet, double scroll) {
    const st_axis axis = st_axis_of(&sheet->editor->transport, painter->width);
    st_paint_backdrop(painter, &sheet->editor->transport);
    if (sheet->rows->len == 0) {
        paint_hint(painter, sheet);
        return;
    }
    const int32_t count = (int32_t)fmax(painter->width - axis.left, 1) * painter->scale;
    uint8_t *kinds = g_new(uint8_t, (gsize)count);
    float *sizes = g_new0(float, 2 * (gsize)count);
    const strip keys = {{axis.span.start, axis.pixels_per_second * painter->scale, kinds, count}, sizes, sizes + count};
    cairo_save(painter->cairo);
    for (int32_t index = 0; index < (int32_t)sheet->rows->len;) {
        const double top = index == 0 ? 0 : (double)index * ST_ROW_HEIGHT - round(scroll);
        if (top >= painter->height) {
            break;
        }
        paint_heading(painter, sheet, st_sheet_row_at(sheet, index), top);
        st_find_key_columns(sheet, st_sheet_row_at(sheet, index), &keys.columns);
        paint_keys(painter, &keys, top);
        if (index == 0) {
            paint_chosen_count(painter, sheet);
            cairo_rectangle(painter->cairo, 0, ST_ROW_HEIGHT, painter->width, painter->height);
            cairo_clip(painter->cairo);
            index = (int32_t)(scroll / ST_ROW_HEIGHT);
        }
        index++;
    }
    cairo_restore(painter->cairo);
    g_free(kinds);
    g_free(sizes);
}
