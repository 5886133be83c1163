#include "clip/range/range.h"

#include "base/messages.h"
#include "clip/clips/clips.h"
#include "clip/export.h"
#include "clip/forms.h"
#include "settings/settings.h"

#include <math.h>

static const char *const paste_modes[] = {"overwrite", "merge", "insert", NULL};
static const char *const blends[] = {"smooth", "linear", NULL};

static const lb_field option_fields[] = {
    {LB_FIELD(st_range_options, paste_mode, CHOICE), .choices = paste_modes,
     .help = "Whether what is pasted replaces the keys there, joins them, or moves them later."},
    {LB_FIELD(st_range_options, align, BOOL), .help = "Moves and turns what is pasted to begin where the figure is."},
    {LB_FIELD(st_range_options, factor, DOUBLE), .low = 0.001, .high = 1000, .initial = "2",
     .help = "How many times as long Stretch makes the range: 2 is half the speed."},
    {LB_FIELD(st_range_options, by, MOMENT), .initial = "1f",
     .help = "How much later Shift puts it; below 0 for earlier."},
    {LB_OPTIONAL(st_range_options, duration, has_duration, MOMENT),
     .help = "The length of the blend. Leave it empty to keep the range's."},
    {LB_FIELD(st_range_options, blend, CHOICE), .choices = blends,
     .help = "A smooth blend leaves and arrives at the speeds beside it. A linear one has one speed."},
    {LB_FIELD(st_range_options, keep_place, BOOL),
     .help = "Leaves what follows where it is in the world, and has the blend cover the way there."},
};

const lb_table st_range_options_table = LB_TABLE("range", st_range_options, option_fields, "Options of range edits.");

static void *create_options(st_clip_editor *editor G_GNUC_UNUSED) {
    st_range_options *options = g_new0(st_range_options, 1);
    lb_table_init(&st_range_options_table, options);
    return options;
}

st_range_options *st_range_options_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "range", create_options, g_free);
}

/// Where the range goes once an edit has moved its motion. One of no length is cleared.
typedef struct range_after {
    st_clip_editor *editor;
    lb_interval range;
    /// Where the playhead goes, or NaN if it stays.
    double time;
} range_after;

static void move_range(void *user, bool is_applied) {
    g_autofree range_after *after = user;
    const lb_doc_clip *clip = is_applied ? st_session_clip(after->editor->session) : NULL;
    if (clip) {
        st_transport *transport = &after->editor->transport;
        st_transport_set_length(transport, clip->duration, transport->frame_rate);
        st_transport_set_range(transport, after->range.end > after->range.start ? &after->range : NULL);
        if (!isnan(after->time)) {
            st_transport_seek(transport, fmin(after->time, clip->duration));
        }
    }
}

static void apply_and_move(st_edit *edit, range_after after) {
    st_edit_then(edit, move_range, g_memdup2(&after, sizeof after));
    st_session_apply(after.editor->session, edit);
}

static void apply_and_move_range(st_clip_editor *editor, st_edit *edit, double start, double length) {
    apply_and_move(edit, (range_after){editor, {start, start + length}, NAN});
}

/// For an edit after which the clip starts at what was `start`. The playhead stays on its pose.
static void apply_and_start_at(st_clip_editor *editor, st_edit *edit, double start, double length) {
    apply_and_move(edit, (range_after){editor, {0, length}, editor->transport.time - start});
}

static double range_length(const st_clip_editor *editor) {
    return editor->transport.range.end - editor->transport.range.start;
}

/// NULL, after saying why, where there is nothing to act on.
static st_edit *edit_of_range(st_clip_editor *editor, const char *operation, const char *label) {
    if (!st_need_clip(editor)) {
        return NULL;
    }
    st_edit *edit = st_edit_new("%s", label);
    st_edit_add(edit, operation);
    if (!st_edit_range(edit, editor)) {
        g_clear_pointer(&edit, st_edit_free);
    }
    return edit;
}

// An action's name ends in its operation's.
static st_edit *edit_of_action(st_clip_editor *editor, const st_action *action) {
    return edit_of_range(editor, strchr(action->name, '.') + 1, action->label);
}

/// For an operation that takes a time and no range. NULL, after saying why, where no curve is chosen for it.
static st_edit *edit_at(st_clip_editor *editor, const st_action *action, double time) {
    st_edit *edit = st_edit_new("%s", action->label);
    st_edit_add(edit, strchr(action->name, '.') + 1);
    st_edit_set(edit, "at", "%.17g", time);
    if (editor->only_chosen_curves && !st_edit_chosen_curves(edit, editor->choice)) {
        g_clear_pointer(&edit, st_edit_free);
    }
    return edit;
}

static void edit_in_place(void *user, const st_action *action) {
    st_edit *edit = edit_of_action(user, action);
    if (edit) {
        st_session_apply(((st_clip_editor *)user)->session, edit);
    }
}

static void say_copied(void *unused G_GNUC_UNUSED, bool is_applied) {
    if (is_applied) {
        st_say("Copied the range.");
    }
}

static void copy(void *user, const st_action *action) {
    st_edit *edit = edit_of_action(user, action);
    if (edit) {
        st_edit_then(edit, say_copied, NULL);
        st_session_apply(((st_clip_editor *)user)->session, edit);
    }
}

static void remove_range(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_edit *edit = edit_of_action(editor, action);
    if (edit) {
        bool ripples = st_settings()->general.ripple_delete;
        st_edit_set(edit, "ripple", "%s", ripples ? "true" : "false");
        apply_and_move_range(editor, edit, editor->transport.range.start, ripples ? 0 : range_length(editor));
    }
}

static void paste(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_edit *edit =
        st_need_clip(editor) && st_need_clipboard() ? edit_at(editor, action, editor->transport.time) : NULL;
    if (edit) {
        const st_range_options *options = st_range_options_of(editor);
        st_edit_set(edit, "mode", "%s", paste_modes[options->paste_mode]);
        st_edit_set(edit, "align", "%s", options->align ? "true" : "false");
        st_session_apply(editor->session, edit);
    }
}

static void crop(void *user, const st_action *action) {
    st_edit *edit = edit_of_action(user, action);
    if (edit) {
        apply_and_start_at(user, edit, ((st_clip_editor *)user)->transport.range.start, 0);
    }
}

// With no range, the playhead is the place.
static void trim(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    const st_transport *transport = &editor->transport;
    bool is_head = action->value;
    double time = !transport->has_range ? transport->time : is_head ? transport->range.start : transport->range.end;
    st_edit *edit = st_need_clip(editor) ? edit_at(editor, action, time) : NULL;
    if (edit && is_head) {
        apply_and_start_at(editor, edit, time, range_length(editor));
    } else if (edit) {
        apply_and_move_range(editor, edit, transport->range.start, range_length(editor));
    }
}

static void stretch(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_edit *edit = edit_of_action(editor, action);
    if (edit) {
        double factor = st_range_options_of(editor)->factor;
        st_edit_set(edit, "factor", "%.17g", factor);
        apply_and_move_range(editor, edit, editor->transport.range.start, range_length(editor) * factor);
    }
}

static void shift(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_edit *edit = edit_of_action(editor, action);
    if (edit) {
        double by = st_moment_seconds(editor, st_range_options_of(editor)->by);
        st_edit_set(edit, "by", "%.17g", by);
        apply_and_move_range(editor, edit, editor->transport.range.start + by, range_length(editor));
    }
}

static void extract(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_edit *edit = edit_of_range(editor, "extract", action->label);
    if (!edit) {
        return;
    }
    g_autofree char *name = st_free_clip_name(editor->session, st_session_clip(editor->session)->name, " Part");
    st_edit_set(edit, "name", "%s", name);
    if (action->value) {
        st_export_clip(editor, edit, &(st_export_def){"Export the Range", "_part", NULL});
    } else {
        apply_and_start_at(editor, edit, editor->transport.range.start, 0);
    }
}

static void bridge(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_edit *edit = edit_of_range(editor, "bridge", action->label);
    if (!edit) {
        return;
    }
    const st_range_options *options = st_range_options_of(editor);
    double length = options->has_duration ? st_moment_seconds(editor, options->duration) : range_length(editor);
    if (options->has_duration) {
        st_edit_set(edit, "duration", "%.17g", length);
    }
    st_edit_set(edit, "blend", "%s", blends[options->blend]);
    st_edit_set(edit, "keep-place", "%s", options->keep_place ? "true" : "false");
    if (action->value) {
        st_export_clip(editor, edit, &(st_export_def){"Export a Bridged Copy", "_bridged", NULL});
    } else {
        apply_and_move_range(editor, edit, editor->transport.range.start, length);
    }
}

static const st_action clipboard_actions[] = {
    {"range.cut", "Cut Range", "Puts the range on the clipboard, and deletes it.", remove_range, .keys = "<Control>x"},
    {"range.copy", "Copy Range", "Puts the range on the clipboard, for any open document.", copy, .keys = "<Control>c"},
    {"range.paste", "Paste", "Puts the clipboard in at the playhead.", paste, .keys = "<Control>v"},
    {"range.delete", "Delete Range", "Removes the range, with its events.", remove_range, .keys = "Delete"},
    {0},
};

static const st_action range_actions[] = {
    {"range.crop", "Crop", "Keeps the range alone.", .run = crop},
    {"range.trim-head", "Trim Head", "Removes all before the range, or with none, before the playhead.", trim,
     .value = true},
    {"range.trim-tail", "Trim Tail", "Removes all after the range, or with none, after the playhead.", .run = trim},
    {"range.extract", "Extract Clip", "Adds the range to the document as a new clip.", .run = extract},
    {"range.export", "Export Range…", "Writes the range to a new file.", extract, .value = true},
    {"range.stretch", "Stretch", "Slows the range down or speeds it up, by the Range panel's factor.", .run = stretch},
    {"range.shift", "Shift", "Moves the range in time, as far as the Range panel says.", .run = shift},
    {"range.reverse", "Reverse", "Plays the range backwards.", .run = edit_in_place},
    {"range.snap", "Snap to Frames", "Moves the range's keys to their nearest frames.", .run = edit_in_place},
    {"range.bake", "Bake", "Gives the range a key on every frame, and none between.", .run = edit_in_place},
    {"range.bridge", "Bridge Range", "Replaces the range with a blend of the motion on its two sides.", .run = bridge},
    {"range.export-bridged", "Export Bridged…", "Writes the bridged clip to a new file, and leaves this one as it is.",
     bridge, .value = true},
    {0},
};

const st_action_group st_range_clipboard_actions = {"Edit", "Clipboard", clipboard_actions};
const st_action_group st_range_actions = {"Range", "Editing a Range", range_actions};
