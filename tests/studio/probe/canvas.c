// Finding things on a canvas by asking for its tooltip at every few pixels.
#include "studio/probe/probe.h"

#include <dlfcn.h>
#include <math.h>

enum {
    COARSE_STEP = 3,
    /// How far around a point its surroundings count, in steps.
    REACH = 3,
    MOST_LISTED = 60
};

static bool is_asking;
static char heard[512];

// A tooltip's text cannot be read back, so this stands in front of GTK's function.
__attribute__((visibility("default"))) void gtk_tooltip_set_text(GtkTooltip *tooltip, const char *text) {
    if (is_asking) {
        g_strlcpy(heard, text ? text : "", sizeof heard);
        return;
    }
    void (*original)(GtkTooltip *, const char *) = NULL;
    *(void **)&original = dlsym(RTLD_NEXT, "gtk_tooltip_set_text");
    original(tooltip, text);
}

bool probe_is_canvas(GtkWidget *widget) {
    return gtk_widget_get_has_tooltip(widget) &&
           g_signal_has_handler_pending(widget, g_signal_lookup("query-tooltip", GTK_TYPE_WIDGET), 0, FALSE);
}

const char *probe_describe(GtkWidget *canvas, int x, int y) {
    static GtkTooltip *tooltip;
    static guint signal;
    if (!tooltip) {
        tooltip = g_object_new(GTK_TYPE_TOOLTIP, NULL);
        signal = g_signal_lookup("query-tooltip", GTK_TYPE_WIDGET);
    }
    gboolean has_text = FALSE;
    heard[0] = 0;
    is_asking = true;
    g_signal_emit(canvas, signal, 0, x, y, FALSE, tooltip, &has_text);
    is_asking = false;
    return has_text && heard[0] ? heard : NULL;
}

static bool is_described(const probe_spot *spot, int x, int y) {
    return x >= 0 && y >= 0 && x < gtk_widget_get_width(spot->widget) && y < gtk_widget_get_height(spot->widget) &&
           g_strcmp0(probe_describe(spot->widget, x, y), spot->description) == 0;
}

/// The points of a grid where the first thing that fits lies.
typedef struct hits {
    int columns, rows, count;
    double sum_x, sum_y;
    bool *cells;
} hits;

static hits scan(const char *pattern, int step, probe_spot *spot) {
    hits found = {.columns = gtk_widget_get_width(spot->widget) / step,
                  .rows = gtk_widget_get_height(spot->widget) / step};
    found.cells = g_new0(bool, (size_t)found.columns *(size_t)found.rows + 1);
    g_autoptr(GPatternSpec) wanted = g_pattern_spec_new(pattern);
    for (int y = 0; y < found.rows; y++) {
        for (int x = 0; x < found.columns; x++) {
            const char *text = probe_describe(spot->widget, x * step, y * step);
            if (text && found.count == 0 && g_pattern_spec_match_string(wanted, text)) {
                g_strlcpy(spot->description, text, sizeof spot->description);
            }
            if (text && g_str_equal(text, spot->description)) {
                found.cells[y * found.columns + x] = true;
                found.count++;
                found.sum_x += x;
                found.sum_y += y;
            }
        }
    }
    return found;
}

// A ring's centre is not on it, so being well inside counts first, and being central second.
static double merit(const hits *found, int x, int y) {
    int around = 0;
    for (int row = MAX(y - REACH, 0); row <= MIN(y + REACH, found->rows - 1); row++) {
        for (int column = MAX(x - REACH, 0); column <= MIN(x + REACH, found->columns - 1); column++) {
            around += found->cells[row * found->columns + column];
        }
    }
    return around * 1e5 - hypot(x - found->sum_x / found->count, y - found->sum_y / found->count);
}

static void centre_along(probe_spot *spot, int step_x, int step_y) {
    int x = (int)spot->point.x;
    int y = (int)spot->point.y;
    int runs[2] = {0, 0};
    for (int side = 0; side < 2; side++) {
        int sign = side ? 1 : -1;
        while (runs[side] < 40 &&
               is_described(spot, x + sign * (runs[side] + 1) * step_x, y + sign * (runs[side] + 1) * step_y)) {
            runs[side]++;
        }
    }
    int shift = (runs[1] - runs[0]) / 2;
    spot->point = (graphene_point_t){(float)(x + shift * step_x), (float)(y + shift * step_y)};
}

static bool find_on_grid(const char *pattern, int step, probe_spot *spot) {
    hits found = scan(pattern, step, spot);
    double best = 0;
    for (int y = 0; y < found.rows; y++) {
        for (int x = 0; x < found.columns; x++) {
            double score = found.cells[y * found.columns + x] ? merit(&found, x, y) : 0;
            if (score > best) {
                best = score;
                spot->point = (graphene_point_t){(float)(x * step), (float)(y * step)};
            }
        }
    }
    g_free(found.cells);
    return found.count > 0;
}

bool probe_find_on_canvas(GtkWidget *canvas, const char *pattern, probe_spot *spot) {
    *spot = (probe_spot){.widget = canvas};
    // A strip such as the ruler can say something new at each pixel, and is cheap to go over.
    bool is_strip = gtk_widget_get_height(canvas) < 80;
    if (!find_on_grid(pattern, is_strip ? 1 : COARSE_STEP, spot)) {
        return false;
    }
    centre_along(spot, 1, 0);
    centre_along(spot, 0, 1);
    return true;
}

void probe_list_canvas(GtkWidget *canvas, GString *lines) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int y = 0; y < gtk_widget_get_height(canvas); y += COARSE_STEP) {
        for (int x = 0; x < gtk_widget_get_width(canvas); x += COARSE_STEP) {
            const char *text = probe_describe(canvas, x, y);
            if (text && g_hash_table_add(seen, g_strdup(text)) && g_hash_table_size(seen) <= MOST_LISTED) {
                g_string_append_printf(lines, "  @ %s\n", text);
            }
        }
    }
    if (g_hash_table_size(seen) > MOST_LISTED) {
        g_string_append_printf(lines, "  and %u more\n", g_hash_table_size(seen) - MOST_LISTED);
    }
}
