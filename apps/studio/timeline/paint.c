#include "timeline/paint.h"

#include <math.h>

static GdkRGBA rgb(unsigned hex) {
    return (GdkRGBA){(float)(hex >> 16) / 255, (float)(hex >> 8 & 255) / 255, (float)(hex & 255) / 255, 1};
}

static GdkRGBA theme_color(GtkWidget *widget, const char *name, unsigned fallback) {
    GdkRGBA color;
    return widget && gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &color) ? color
                                                                                                        : rgb(fallback);
}

st_inks st_inks_of(GtkWidget *widget) {
    const GdkRGBA background = theme_color(widget, "view_bg_color", 0x1e1e1e);
    const bool is_dark = background.green < 0.5f;
    return (st_inks){.background = background,
                     .panel = theme_color(widget, "window_bg_color", 0x242424),
                     .text = theme_color(widget, "view_fg_color", 0xffffff),
                     .accent = theme_color(widget, "accent_color", 0x78aeed),
                     .key = rgb(is_dark ? 0x7fa6d4 : 0x5b86b8),
                     .reference_key = rgb(is_dark ? 0xdc8add : 0x9141ac),
                     .chosen = rgb(is_dark ? 0xffbe4f : 0xe66100),
                     .event = rgb(is_dark ? 0xf0cf4a : 0xc88800),
                     .playhead = rgb(is_dark ? 0xe8434b : 0xd8232c),
                     .loop = rgb(is_dark ? 0x57c78a : 0x26a269)};
}

st_painter st_begin_painting(GtkWidget *widget, cairo_t *cairo, double width, double height) {
    PangoLayout *layout = widget ? gtk_widget_create_pango_layout(widget, NULL) : pango_cairo_create_layout(cairo);
    PangoFontDescription *font =
        pango_font_description_copy(pango_context_get_font_description(pango_layout_get_context(layout)));
    pango_font_description_set_absolute_size(font, 11.5 * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_auto_dir(layout, FALSE);
    return (st_painter){cairo, layout, st_inks_of(widget),
                        width, height, widget ? gtk_widget_get_scale_factor(widget) : 1};
}

void st_end_painting(st_painter *painter) {
    g_clear_object(&painter->layout);
}

void st_use_ink(const st_painter *painter, GdkRGBA ink, double opacity) {
    cairo_set_source_rgba(painter->cairo, ink.red, ink.green, ink.blue, ink.alpha * opacity);
}

void st_paint_box(const st_painter *painter, double left, double top, double right, double bottom) {
    left = round(fmax(left, 0));
    top = round(fmax(top, 0));
    right = round(fmin(right, painter->width));
    bottom = round(fmin(bottom, painter->height));
    if (right > left && bottom > top) {
        cairo_rectangle(painter->cairo, left, top, right - left, bottom - top);
        cairo_fill(painter->cairo);
    }
}

void st_trace_diamond(const st_painter *painter, double x, double y, double radius) {
    cairo_move_to(painter->cairo, x - radius, y);
    cairo_line_to(painter->cairo, x, y - radius);
    cairo_line_to(painter->cairo, x + radius, y);
    cairo_line_to(painter->cairo, x, y + radius);
    cairo_close_path(painter->cairo);
}

double st_lay_text(const st_painter *painter, const char *text, double most) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)MIN(strlen(text), 400));
    int width;
    pango_layout_set_width(painter->layout, (int)fmin(fmax(most, 1), 10000) * PANGO_SCALE);
    pango_layout_set_text(painter->layout, valid, -1);
    pango_layout_get_pixel_size(painter->layout, &width, NULL);
    return width;
}

void st_paint_text(const st_painter *painter, double x, double y) {
    int height;
    pango_layout_get_pixel_size(painter->layout, NULL, &height);
    cairo_move_to(painter->cairo, round(x), round(y - height / 2.0));
    pango_cairo_show_layout(painter->cairo, painter->layout);
    cairo_new_path(painter->cairo);
}

void st_paint_backdrop(const st_painter *painter, const st_transport *transport) {
    const st_axis axis = st_axis_of(transport, painter->width);
    const st_ticks ticks = st_axis_ticks(&axis, transport);
    const double step = ticks.seconds * ticks.per_label, height = painter->height;
    st_use_ink(painter, painter->inks.background, 1);
    st_paint_box(painter, axis.left, 0, painter->width, height);
    st_use_ink(painter, painter->inks.text, 0.08);
    for (int64_t i = (int64_t)ceil(axis.span.start / step); (double)i * step <= axis.span.end; i++) {
        const double x = floor(st_axis_x(&axis, (double)i * step));
        st_paint_box(painter, x, 0, x + 1, height);
    }
    st_use_ink(painter, rgb(0), painter->inks.background.green < 0.5f ? 0.3 : 0.06);
    st_paint_box(painter, axis.left, 0, st_axis_x(&axis, 0), height);
    st_paint_box(painter, fmax(st_axis_x(&axis, transport->duration), axis.left), 0, painter->width, height);
    st_use_ink(painter, painter->inks.panel, 1);
    st_paint_box(painter, 0, 0, axis.left, height);
    st_use_ink(painter, painter->inks.text, 0.15);
    st_paint_box(painter, axis.left - 1, 0, axis.left, height);
}
