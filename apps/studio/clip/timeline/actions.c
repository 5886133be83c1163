// The actions of the clip editor's timeline that other timelines do not have.
#include "base/messages.h"
#include "clip/timeline/clip_timeline.h"
#include "clip/timeline/sheet_rows.h"

#include <math.h>

static void go_to_key(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_transport *transport = &editor->transport;
    const st_sheet *sheet = st_sheet_of(editor);
    st_transport_play(transport, false);
    double time = NAN;
    for (int32_t i = 0; i < (int32_t)sheet->rows->len; i++) {
        const st_sheet_row *row = st_sheet_row_at(sheet, i);
        if (row->kind == ST_BONE_ROW && row->node != LB_NONE && st_is_bone_chosen(editor->choice, row->node)) {
            time =
                (action->value > 0 ? fmin : fmax)(time, st_row_key_beside(sheet, row, transport->time, action->value));
        }
    }
    const bool is_of_bones = !isnan(time);
    if (!is_of_bones && sheet->rows->len > 0) {
        time = st_row_key_beside(sheet, st_sheet_row_at(sheet, 0), transport->time, action->value);
    }
    if (isfinite(time)) {
        st_transport_seek(transport, time);
        st_transport_reveal(transport, transport->time);
    } else {
        st_say("%s no key %s the playhead.", is_of_bones ? "The selected bones have" : "There is",
               action->value > 0 ? "after" : "before");
    }
}

static const st_action key_step_actions[] = {
    {"playback.previous-key", "Previous Key", "Goes to the key before the playhead: of the selected bones, or of any.",
     go_to_key, "Up", "limber-previous-key-symbolic", .value = -1},
    {"playback.next-key", "Next Key", "Goes to the key after the playhead: of the selected bones, or of any.",
     go_to_key, "Down", "limber-next-key-symbolic", .value = 1},
    {0},
};

const st_action_group st_key_step_actions = {"Playback", "Going to Keys", key_step_actions};

static void show_pane(void *editor, const st_action *action) {
    st_timeline_show_pane(editor, action->value ? "curves" : "sheet");
}

static void open_rows(void *editor, const st_action *action) {
    st_sheet *sheet = st_sheet_of(editor);
    if (sheet->rows->len == 0) {
        st_say("The dope sheet has no rows.");
        return;
    }
    st_timeline_show_pane(editor, "sheet");
    st_open_row(sheet, 0, action->value);
}

static void choose_all(void *editor, const st_action *action) {
    (void)action;
    const st_sheet *sheet = st_sheet_of(editor);
    if (sheet->rows->len == 0) {
        st_say("The dope sheet has no keys.");
        return;
    }
    st_choose_row_keys(sheet, st_sheet_row_at(sheet, 0), (lb_interval){-G_MAXFLOAT, G_MAXFLOAT}, true);
    st_favour_action("keys.delete");
}

static const st_action sheet_actions[] = {
    {"sheet.select-all", "Select All Keys", "Selects every key in the dope sheet.", choose_all, .keys = "<Control>a"},
    {"sheet.show", "Show Dope Sheet", "Shows when each bone has keys.", show_pane, "d", .value = false},
    {"sheet.show-curves", "Show Curve View", "Shows values over time.", show_pane, "g", .value = true},
    {"sheet.open-all", "Expand All Rows", "Shows a row for every curve in the dope sheet.", open_rows, .value = true},
    {"sheet.close-all", "Collapse All Rows", "Shows one row for each bone in the dope sheet.", open_rows,
     .value = false},
    {0},
};

const st_action_group st_sheet_actions = {"View/Timeline", "Dope Sheet", sheet_actions};
