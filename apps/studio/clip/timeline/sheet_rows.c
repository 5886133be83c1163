#include "clip/timeline/sheet_rows.h"

#include "author/keying/draft.h"
#include "author/node_path.h"

#include <math.h>
#include <string.h>

static int32_t track_index(const st_sheet *sheet, int32_t place) {
    return g_array_index(sheet->tracks, int32_t, place);
}

static const lb_track *track_at(const st_sheet *sheet, int32_t place) {
    const st_session *session = sheet->editor->session;
    const lb_doc_clip *shown = st_session_clip(session), *stored = st_session_document_clip(session);
    const bool draws_stored = sheet->is_previewing && stored && stored->track_count == shown->track_count;
    return &(draws_stored ? stored : shown)->tracks[track_index(sheet, place)];
}

static void add_curve_rows(st_sheet *sheet, int32_t place, int32_t node) {
    const lb_track *track = track_at(sheet, place);
    const bool is_one_row = track->type == LB_TRACK_QUATERNION || track->curve_count == 1;
    for (int32_t i = 0; i < (is_one_row ? 1 : track->curve_count); i++) {
        const st_sheet_row row = {ST_CURVE_ROW, place, 1, is_one_row ? LB_NONE : i, node, false};
        if (track->curves[i]) {
            g_array_append_val(sheet->rows, row);
        }
    }
}

static void list_rows(st_sheet *sheet) {
    const lb_model *model = st_session_shown(sheet->editor->session)->model;
    const int32_t count = (int32_t)sheet->tracks->len;
    const st_sheet_row summary = {ST_SUMMARY_ROW, 0, count, LB_NONE, LB_NONE, false};
    g_array_set_size(sheet->rows, 0);
    g_array_append_vals(sheet->rows, &summary, count > 0);
    for (int32_t first = 0, end = 0; first < count; first = end) {
        const char *path = track_at(sheet, first)->path;
        while (end < count && strcmp(track_at(sheet, end)->path, path) == 0) {
            end++;
        }
        const int32_t node = *path ? lb_model_find_node(model, path) : LB_NONE;
        const bool is_open = g_hash_table_contains(sheet->open_paths, path);
        const st_sheet_row row = {ST_BONE_ROW, first, end - first, LB_NONE, node, is_open};
        g_array_append_val(sheet->rows, row);
        g_array_index(sheet->rows, st_sheet_row, 0).is_open |= is_open;
        for (int32_t place = first; is_open && place < end; place++) {
            add_curve_rows(sheet, place, node);
        }
    }
}

static void list_tracks(void *user, unsigned what) {
    (void)what;
    st_sheet *sheet = user;
    int32_t count;
    const int32_t *tracks = st_listed_tracks(sheet->editor->choice, &count);
    g_array_set_size(sheet->tracks, 0);
    g_array_append_vals(sheet->tracks, tracks, (guint)count);
    list_rows(sheet);
}

static void *create_sheet(st_clip_editor *editor) {
    st_sheet *sheet = g_new(st_sheet, 1);
    *sheet = (st_sheet){editor,
                        g_array_new(FALSE, FALSE, sizeof(int32_t)),
                        g_array_new(FALSE, FALSE, sizeof(st_sheet_row)),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        0,
                        .lifetime = g_object_new(G_TYPE_OBJECT, NULL)};
    st_watch(editor->changes, ST_DOCUMENT_CHANGED | ST_CURVES_CHOSEN, list_tracks, sheet, sheet->lifetime);
    list_tracks(sheet, 0);
    return sheet;
}

static void free_sheet(gpointer data) {
    st_sheet *sheet = data;
    g_object_unref(sheet->lifetime);
    g_array_unref(sheet->tracks);
    g_array_unref(sheet->rows);
    g_hash_table_unref(sheet->open_paths);
    g_free(sheet);
}

st_sheet *st_sheet_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "sheet", create_sheet, free_sheet);
}

void st_open_row(st_sheet *sheet, int32_t index, bool is_open) {
    const st_sheet_row *row = st_sheet_row_at(sheet, index);
    for (int32_t place = row->first; place < row->first + row->count; place++) {
        if (is_open) {
            g_hash_table_add(sheet->open_paths, g_strdup(track_at(sheet, place)->path));
        } else {
            g_hash_table_remove(sheet->open_paths, track_at(sheet, place)->path);
        }
    }
    list_rows(sheet);
    st_announce(sheet->editor->changes, ST_MODE_CHANGED);
}

void st_name_row(const st_sheet *sheet, const st_sheet_row *row, bool is_whole, char *text, size_t capacity) {
    const lb_model *model = st_session_shown(sheet->editor->session)->model;
    const lb_track *track = track_at(sheet, row->first);
    if (row->kind == ST_SUMMARY_ROW) {
        g_strlcpy(text, "Summary", capacity);
    } else if (row->kind == ST_BONE_ROW) {
        const char *name = row->node != LB_NONE ? model->nodes[row->node].name : lb_short_name(track->path);
        g_strlcpy(text, *name ? name : *track->path ? track->path : "Properties", capacity);
    } else if (is_whole) {
        st_name_curve(st_session_clip(sheet->editor->session),
                      (st_curve){track_index(sheet, row->first), row->component}, text, capacity);
    } else if (row->component == LB_NONE) {
        g_strlcpy(text, track->property, capacity);
    } else {
        g_snprintf(text, capacity, "%s.%c", track->property,
                   (track->type == LB_TRACK_COLOR ? "rgba" : "xyzw")[row->component]);
    }
}

bool st_next_curve(const st_sheet *sheet, const st_sheet_row *row, st_row_curve *cursor) {
    for (int32_t component = cursor->track ? cursor->curve.component + 1 : 0; cursor->place < row->count;
         cursor->place++, component = 0) {
        const lb_track *track = track_at(sheet, row->first + cursor->place);
        for (; component < track->curve_count; component++) {
            if (track->curves[component] && (row->component == LB_NONE || row->component == component)) {
                cursor->curve = (st_curve){track_index(sheet, row->first + cursor->place), component};
                cursor->track = track;
                cursor->keys = lb_curve_keys(track->curves[component]);
                return true;
            }
        }
    }
    return false;
}

int32_t st_first_key_from(const lb_keys *keys, double time) {
    const int32_t last = lb_keys_find(keys, time);
    return last != LB_NONE && lb_is_at(lb_keys_at(keys, last).time, time) ? last : last + 1;
}

int32_t st_first_key_after(const lb_keys *keys, double time) {
    const int32_t next = lb_keys_find(keys, time) + 1;
    return next < keys->count && lb_is_at(lb_keys_at(keys, next).time, time) ? next + 1 : next;
}

double st_row_key_beside(const st_sheet *sheet, const st_sheet_row *row, double time, int direction) {
    double best = direction > 0 ? INFINITY : -INFINITY;
    for (st_row_curve at = {0}; st_next_curve(sheet, row, &at);) {
        const int32_t index = direction > 0 ? st_first_key_after(at.keys, time) : st_first_key_from(at.keys, time) - 1;
        if (index >= 0 && index < at.keys->count) {
            best = (direction > 0 ? fmin : fmax)(best, lb_keys_at(at.keys, index).time);
        }
    }
    return best;
}

double st_row_key_near(const st_sheet *sheet, const st_sheet_row *row, double time) {
    double best = INFINITY;
    for (st_row_curve at = {0}; st_next_curve(sheet, row, &at);) {
        const int32_t before = lb_keys_find(at.keys, time);
        for (int32_t index = MAX(before, 0); index <= before + 1 && index < at.keys->count; index++) {
            const double found = lb_keys_at(at.keys, index).time;
            best = fabs(found - time) < fabs(best - time) ? found : best;
        }
    }
    return best;
}

bool st_is_row_key_chosen(const st_sheet *sheet, const st_sheet_row *row, double time) {
    for (st_row_curve at = {0}; st_next_curve(sheet, row, &at);) {
        const lb_intervals spans = st_chosen_keys(sheet->editor->choice, at.curve);
        if (spans.count > 0 && lb_intervals_contain(spans, time) &&
            st_first_key_from(at.keys, time) < st_first_key_after(at.keys, time)) {
            return true;
        }
    }
    return false;
}

void st_choose_row_keys(const st_sheet *sheet, const st_sheet_row *row, lb_interval stretch, bool is_chosen) {
    for (st_row_curve at = {0}; st_next_curve(sheet, row, &at);) {
        const int32_t first = st_first_key_from(at.keys, stretch.start), end = st_first_key_after(at.keys, stretch.end);
        if (first < end) {
            const lb_interval span = {lb_keys_at(at.keys, first).time, lb_keys_at(at.keys, end - 1).time};
            st_choose_keys(sheet->editor->choice, at.curve, span, is_chosen);
        }
    }
}

bool st_chosen_stretch(st_clip_editor *editor, lb_interval *stretch) {
    const lb_doc_clip *clip = st_session_clip(editor->session);
    lb_interval found = {INFINITY, -INFINITY};
    for (int32_t track = 0; clip && track < clip->track_count; track++) {
        for (int32_t component = 0; component < clip->tracks[track].curve_count; component++) {
            const lb_curve *curve = clip->tracks[track].curves[component];
            const lb_intervals spans = st_chosen_keys(editor->choice, (st_curve){track, component});
            if (!curve || spans.count == 0) {
                continue;
            }
            const int32_t first = st_first_key_from(lb_curve_keys(curve), spans.items[0].start);
            const int32_t end = st_first_key_after(lb_curve_keys(curve), spans.items[spans.count - 1].end);
            if (first < end) {
                found.start = fmin(found.start, lb_curve_key(curve, first).time);
                found.end = fmax(found.end, lb_curve_key(curve, end - 1).time);
            }
        }
    }
    *stretch = found.start <= found.end ? found : *stretch;
    return found.start <= found.end;
}
