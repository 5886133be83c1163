#include "clip/timeline/sheet_edits.h"

#include "base/messages.h"
#include "settings/settings.h"

/// What to do once an edit is done. The page may have closed by then.
typedef struct sequel {
    st_sheet *sheet;
    GObject *lifetime;
    int32_t clip;
    double time;
    /// Of st_curve: those that gain a key. NULL for a move.
    GArray *curves;
} sequel;

static void follow_edit(void *user, bool is_applied) {
    sequel *next = user;
    st_clip_editor *editor = next->lifetime ? next->sheet->editor : NULL;
    is_applied = is_applied && editor && st_session_clip_index(editor->session) == next->clip;
    if (editor && !next->curves) {
        if (is_applied) {
            st_shift_chosen_keys(editor->choice, next->sheet->shift);
        }
        next->sheet->shift = 0;
        next->sheet->is_previewing = false;
        st_announce(editor->changes, ST_KEYS_CHOSEN);
    } else if (is_applied && st_settings()->interaction.select_new_items) {
        st_clear_keys(editor->choice);
        for (guint i = 0; i < next->curves->len; i++) {
            st_choose_keys(editor->choice, g_array_index(next->curves, st_curve, i),
                           (lb_interval){next->time, next->time}, true);
        }
    }
    g_clear_weak_pointer(&next->lifetime);
    g_clear_pointer(&next->curves, g_array_unref);
    g_free(next);
}

static void follow(st_sheet *sheet, st_edit *edit, double time, GArray *curves) {
    sequel *next = g_new(sequel, 1);
    *next = (sequel){sheet, NULL, st_session_clip_index(sheet->editor->session), time, curves};
    g_set_weak_pointer(&next->lifetime, sheet->lifetime);
    st_edit_then(edit, follow_edit, next);
}

static st_edit *begin_move(const st_sheet *sheet) {
    st_edit *edit = st_edit_new("Move Keys");
    st_edit_add(edit, "move-keys");
    st_edit_set(edit, "by", "%.17g", sheet->shift);
    return edit;
}

void st_shift_sheet_keys(st_sheet *sheet, double shift) {
    st_session *session = sheet->editor->session;
    const bool is_new = shift != sheet->shift;
    sheet->shift = shift;
    if (!is_new || (st_session_is_previewing(session) && !sheet->is_previewing)) {
        return;
    }
    st_edit *edit = shift != 0 ? begin_move(sheet) : NULL;
    if (edit && !st_edit_chosen_keys(edit, sheet->editor->choice)) {
        g_clear_pointer(&edit, st_edit_free);
    }
    sheet->is_previewing = edit != NULL;
    st_session_preview(session, edit);
}

void st_move_sheet_keys(st_sheet *sheet) {
    st_edit *edit = begin_move(sheet);
    follow(sheet, edit, 0, NULL);
    if (st_edit_chosen_keys(edit, sheet->editor->choice)) {
        st_session_apply(sheet->editor->session, edit);
    } else {
        st_edit_free(edit);
    }
}

void st_add_sheet_key(st_sheet *sheet, const st_sheet_row *row, double time) {
    const lb_doc_clip *clip = st_session_clip(sheet->editor->session);
    if (time < 0) {
        st_say("That is before the clip's start.");
        return;
    }
    char name[128];
    st_name_row(sheet, row, true, name, sizeof name);
    st_edit *edit = row->kind == ST_SUMMARY_ROW ? st_edit_new("Add Keys") : st_edit_new("Add Key to %s", name);
    st_edit_add(edit, "add-key");
    st_edit_set(edit, "at", "%.17g", time);
    GArray *curves = g_array_new(FALSE, FALSE, sizeof(st_curve));
    for (st_row_curve at = {0}; st_next_curve(sheet, row, &at);) {
        g_array_append_val(curves, at.curve);
        // With no curve named, the operation takes them all.
        if (row->count < clip->track_count || row->component != LB_NONE) {
            st_edit_curve(edit, clip, at.curve);
        }
    }
    follow(sheet, edit, time, curves);
    st_session_apply(sheet->editor->session, edit);
}
