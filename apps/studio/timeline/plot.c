// Each column of a line adds its coverage where it begins and takes it away where it ends. One sum down the picture
// then fills all lines at once. A cell counts for four inks, in 16 bits each.
#include "timeline/plot.h"

#include "core/scalar.h"

/// Steps of coverage in a pixel's height.
#define LEVELS 16
/// What a quick picture may cost, in keys read; what a column costs in those; and how many columns a draft has.
#define QUICK_COST 800000
#define COLUMN_COST 16
#define DRAFT_COLUMNS 80000
#define LEAST_DRAFT_WIDTH 48
/// The pixels that count as inked or clear together.
#define TILE_WIDTH 64
#define TILE_HEIGHT 12

typedef struct sheet {
    const st_plot *plot;
    st_plot_grain grain;
    /// Two rows more than the picture. `marks` is NULL until a line needs it.
    uint64_t *cells, *marks;
} sheet;

st_plot_grain st_finest_grain(const st_plot *plot) {
    return (st_plot_grain){plot->width, plot->line_count * 3 <= ST_MOST_PLOT_LINES ? 3 : 1, false};
}

st_plot_grain st_quick_grain(const st_plot *plot) {
    for (int32_t samples = 3; samples > 0; samples -= 2) {
        int64_t cost = (int64_t)plot->line_count * plot->width * samples * COLUMN_COST;
        for (int32_t i = 0; i < plot->line_count && cost <= QUICK_COST; i++) {
            cost += st_trace_cost(plot->lines[i].keys, plot->span, plot->width * samples);
        }
        if (cost <= QUICK_COST && plot->line_count * samples <= ST_MOST_PLOT_LINES) {
            return (st_plot_grain){plot->width, samples, false};
        }
    }
    return (st_plot_grain){MIN(plot->width, MAX(DRAFT_COLUMNS / plot->line_count, LEAST_DRAFT_WIDTH)), 1, true};
}

static inline int32_t level_of(float level, float bottom) {
    level = level > 0 ? level : 0;
    return (int32_t)(level < bottom ? level : bottom);
}

static void add_columns(const sheet *on, const st_plot_line *line, const st_extent *columns, st_key_range range,
                        uint64_t *cells, uint64_t unit) {
    float scale = (float)(line->scale * LEVELS), bottom = (float)(on->plot->height * LEVELS);
    float reach = (float)(on->plot->thickness * LEVELS / 2), origin = (float)(-line->shift / line->scale);
    size_t width = (size_t)on->grain.width;
    bool is_fine = on->grain.samples == 3;
    for (int32_t i = range.first; i < range.end; i++) {
        float a = (columns[i].high - origin) * scale, b = (columns[i].low - origin) * scale;
        int32_t top = level_of((a < b ? a : b) - reach, bottom), end = level_of((a < b ? b : a) + reach, bottom);
        uint64_t *column = cells + (is_fine ? i / 3 : i);
        uint64_t *first = column + (size_t)(top / LEVELS) * width, *last = column + (size_t)(end / LEVELS) * width;
        first[0] += unit * (uint64_t)(LEVELS - top % LEVELS);
        first[width] += unit * (uint64_t)(top % LEVELS);
        last[0] -= unit * (uint64_t)(LEVELS - end % LEVELS);
        last[width] -= unit * (uint64_t)(end % LEVELS);
    }
}

// Gives steep stretches the width that flat ones get from their thickness.
static void broaden(st_extent *columns, int32_t count, int32_t by) {
    for (int32_t pass = 0; pass < by; pass++) {
        for (int32_t step = 1; step < count; step++) {
            st_extent *to = &columns[pass % 2 ? count - step : step - 1], *from = pass % 2 ? to - 1 : to + 1;
            *to = (st_extent){MIN(to->low, from->low), MAX(to->high, from->high)};
        }
    }
}

static uint64_t *new_cells(const sheet *on) {
    return g_new0(uint64_t, (size_t)on->grain.width * ((size_t)on->plot->height + 2));
}

static void add_line(sheet *on, const st_plot_line *line, st_extent *columns) {
    lb_interval span = on->plot->span;
    int32_t count = on->grain.width * on->grain.samples, done = 0;
    double rate = count / (span.end - span.start);
    st_trace(line->keys, span, on->grain.is_draft, columns, count);
    broaden(columns, count, on->grain.is_draft ? 0 : (int32_t)(on->plot->thickness * on->grain.samples) - 2);
    uint64_t unit = (uint64_t)1 << 16 * line->ink;
    for (int32_t i = 0; i < line->marked.count && done < count; i++) {
        double from = (line->marked.items[i].start - span.start) * rate;
        double to = (line->marked.items[i].end - span.start) * rate + 1;
        st_key_range range = {(int32_t)lb_clamp(from, done, count), (int32_t)lb_clamp(to, done, count)};
        if (range.first < range.end) {
            on->marks = on->marks ? on->marks : new_cells(on);
            add_columns(on, line, columns, (st_key_range){done, range.first}, on->cells, unit);
            add_columns(on, line, columns, range, on->marks, 1);
            done = range.end;
        }
    }
    add_columns(on, line, columns, (st_key_range){done, count}, on->cells, unit);
}

// Inks that meet in a pixel mix.
static uint32_t mix(const uint32_t *inks, uint64_t counts, uint32_t marked, uint32_t full) {
    uint32_t red = 0, green = 0, blue = 0, total = 0;
    marked = MIN(marked, full);
    for (int32_t ink = 0; ink <= ST_PLOT_INKS; ink++, counts >>= 16) {
        uint32_t share = ink < ST_PLOT_INKS ? MIN((uint32_t)(counts & 0xffff), full) * (full - marked) : marked * full;
        red += share * (inks[ink] >> 16 & 0xff);
        green += share * (inks[ink] >> 8 & 0xff);
        blue += share * (inks[ink] & 0xff);
        total += share;
    }
    uint32_t each = (1u << 23) / MAX(total, full * full);
    return (255 * total * each + (1u << 22)) >> 23 << 24 | (red * each + (1u << 22)) >> 23 << 16 |
           (green * each + (1u << 22)) >> 23 << 8 | (blue * each + (1u << 22)) >> 23;
}

static uint32_t *develop(const sheet *on) {
    size_t width = (size_t)on->grain.width;
    uint32_t *pixels = g_new(uint32_t, width * (size_t)on->plot->height), full = LEVELS * (uint32_t)on->grain.samples;
    uint64_t *sums = g_new0(uint64_t, 2 * width), *marks = sums + width;
    uint32_t *colors = g_new0(uint32_t, width);
    for (size_t row = 0; row < (size_t)on->plot->height; row++) {
        const uint64_t *cells = on->cells + row * width, *marked = on->marks ? on->marks + row * width : NULL;
        for (size_t x = 0; x < width; x++) {
            uint64_t mark = marked ? marked[x] : 0;
            if (cells[x] | mark) {
                sums[x] += cells[x];
                marks[x] += mark;
                colors[x] = sums[x] | marks[x] ? mix(on->plot->inks, sums[x], (uint32_t)marks[x], full) : 0;
            }
        }
        memcpy(pixels + row * width, colors, width * sizeof *colors);
    }
    g_free(colors);
    g_free(sums);
    return pixels;
}

uint32_t *st_draw_plot(const st_plot *plot, st_plot_grain grain, const lb_context *context) {
    sheet on = {plot, grain, NULL, NULL};
    on.cells = new_cells(&on);
    st_extent *columns = g_new(st_extent, (size_t)grain.width * (size_t)grain.samples);
    bool goes_on = true;
    for (int32_t i = 0; goes_on && i < plot->line_count; i++) {
        add_line(&on, &plot->lines[i], columns);
        goes_on = !context || lb_progress(context, "drawing curves", (size_t)i, (size_t)plot->line_count);
    }
    uint32_t *pixels = goes_on ? develop(&on) : NULL;
    g_free(columns);
    g_free(on.cells);
    g_free(on.marks);
    return pixels;
}

static bool has_ink(const uint32_t *pixels, int32_t width, st_plot_box tile) {
    static const uint32_t clear[TILE_WIDTH];
    const size_t size = (size_t)(tile.right - tile.left) * sizeof *pixels;
    for (int32_t row = tile.top; row < tile.bottom; row++) {
        if (memcmp(pixels + (size_t)row * (size_t)width + tile.left, clear, size) != 0) {
            return true;
        }
    }
    return false;
}

GArray *st_inked_boxes(const uint32_t *pixels, int32_t width, int32_t height) {
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(st_plot_box));
    for (int32_t top = 0; top < height; top += TILE_HEIGHT) {
        bool is_open = false;
        for (int32_t left = 0; left < width; left += TILE_WIDTH) {
            st_plot_box tile = {left, top, MIN(left + TILE_WIDTH, width), MIN(top + TILE_HEIGHT, height)};
            const bool is_inked = has_ink(pixels, width, tile);
            if (is_inked && is_open) {
                g_array_index(boxes, st_plot_box, boxes->len - 1).right = tile.right;
            } else if (is_inked) {
                g_array_append_val(boxes, tile);
            }
            is_open = is_inked;
        }
    }
    return boxes;
}
