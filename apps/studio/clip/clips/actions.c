#include "clip/clips/clips.h"

#include "base/messages.h"
#include "clip/export.h"
#include "settings/settings.h"

char *st_free_clip_name(const st_session *session, const char *base, const char *suffix) {
    const lb_document *document = st_session_document(session);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (int32_t i = 0; i < document->clip_count; i++) {
        g_hash_table_add(taken, (char *)document->clips[i]->name);
    }
    char *name = g_strconcat(base, suffix, NULL);
    for (int number = 2; g_hash_table_contains(taken, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s%s %d", base, suffix, number);
    }
    return name;
}

static void step_clip(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    int32_t count = st_session_document(editor->session)->clip_count;
    if (count < 2) {
        st_say("The document has no other clip.");
        return;
    }
    st_session_set_clip(editor->session, (st_session_clip_index(editor->session) + action->value + count) % count);
}

static void new_clip(void *user, const st_action *action G_GNUC_UNUSED) {
    st_clip_editor *editor = user;
    g_autofree char *name = st_free_clip_name(editor->session, "Clip", "");
    st_edit *edit = st_edit_new("New Clip");
    st_edit_add(edit, "new-clip");
    st_edit_set(edit, "name", "%s", name);
    st_edit_set(edit, "rate", "%.17g", st_settings()->general.default_frame_rate);
    st_session_apply(editor->session, edit);
}

static void duplicate(void *user, const st_action *action G_GNUC_UNUSED) {
    st_clip_editor *editor = user;
    const lb_doc_clip *clip = st_need_clip(editor);
    if (clip) {
        g_autofree char *name = st_free_clip_name(editor->session, clip->name, " Copy");
        st_edit *edit = st_edit_new("Duplicate %s", clip->name);
        st_edit_add(edit, "duplicate");
        st_edit_set(edit, "name", "%s", name);
        st_session_apply(editor->session, edit);
    }
}

static void say_copied(void *unused G_GNUC_UNUSED, bool is_applied) {
    if (is_applied) {
        st_say("Copied the clip.");
    }
}

static void copy(void *user, const st_action *action G_GNUC_UNUSED) {
    st_clip_editor *editor = user;
    if (st_need_clip(editor)) {
        st_edit *edit = st_edit_new("Copy clip");
        st_edit_add(edit, "copy");
        st_edit_then(edit, say_copied, NULL);
        st_session_apply(editor->session, edit);
    }
}

bool st_need_clipboard(void) {
    if (!st_clipboard()) {
        st_say("Copy a clip or a range first.");
    }
    return st_clipboard() != NULL;
}

static void paste_new(void *user, const st_action *action G_GNUC_UNUSED) {
    st_clip_editor *editor = user;
    if (!st_need_clipboard()) {
        return;
    }
    g_autofree char *name = st_free_clip_name(editor->session, st_clipboard()->clips[0]->name, "");
    st_edit *edit = st_edit_new("Paste as a new clip");
    st_edit_add(edit, "paste-new");
    st_edit_set(edit, "name", "%s", name);
    st_session_apply(editor->session, edit);
}

/// An edit that waits for an answer. Dialogs are modal, so the editor outlasts it.
typedef struct asked_edit {
    st_clip_editor *editor;
    st_edit *edit;
} asked_edit;

static void apply_if_confirmed(void *user, int choice) {
    g_autofree asked_edit *asked = user;
    if (choice == 0) {
        st_session_apply(asked->editor->session, asked->edit);
    } else {
        st_edit_free(asked->edit);
    }
}

typedef enum loss {
    REPLACE,
    CUT,
    DELETE
} loss;

static void lose_clip(void *user, const st_action *action) {
    static const struct {
        const char *verb, *body;
    } losses[] = {
        [REPLACE] = {"Replace", "Its curves and events give way to the clipboard's. Undo brings them back."},
        [CUT] = {"Cut", "It goes to the clipboard, and leaves this document. Undo brings it back."},
        [DELETE] = {"Delete", "It leaves this document. Undo brings it back."},
    };
    const lb_doc_clip *clip = st_need_clip(user);
    if (!clip || (action->value == REPLACE && !st_need_clipboard())) {
        return;
    }
    const char *verb = losses[action->value].verb;
    asked_edit *asked = g_new(asked_edit, 1);
    *asked = (asked_edit){user, st_edit_new("%s %s", verb, clip->name)};
    if (action->value == CUT) {
        st_edit_add(asked->edit, "copy");
    }
    st_edit_add(asked->edit, action->value == REPLACE ? "replace" : "delete-clip");
    g_autofree char *name = g_utf8_make_valid(clip->name, -1);
    g_autofree char *heading = g_strdup_printf("%s the clip “%s”?", verb, name);
    st_ask(&(st_question){heading, losses[action->value].body, {verb}, 1}, apply_if_confirmed, asked);
}

static void add_from(void *user, const char *path) {
    st_clip_editor *editor = user;
    if (path) {
        g_autofree char *name = g_path_get_basename(path);
        st_edit *edit = st_edit_new("Add a clip from %s", name);
        st_edit_add(edit, "paste-new");
        st_edit_set(edit, "from", "%s", path);
        st_session_apply(editor->session, edit);
    }
}

static void load(void *user, const st_action *action G_GNUC_UNUSED) {
    st_ask_path("Add a Clip from a File", ST_PATH_TO_OPEN, NULL, add_from, user);
}

static void save_copy(void *user, const st_action *action G_GNUC_UNUSED) {
    if (st_need_clip(user)) {
        st_export_clip(user, NULL, &(st_export_def){"Save an Editable Copy", "_copy", st_show_session});
    }
}

static void export_pose(void *user, const st_action *action G_GNUC_UNUSED) {
    st_clip_editor *editor = user;
    const lb_doc_clip *clip = st_need_clip(editor);
    if (clip) {
        st_edit *edit = st_edit_new("Export pose");
        st_edit_add(edit, "export-pose");
        st_edit_set(edit, "name", "%s Pose", clip->name);
        st_edit_set(edit, "at", "%.17g", editor->transport.time);
        st_export_clip(editor, edit, &(st_export_def){"Export the Pose", "_pose", NULL});
    }
}

static const st_action clip_actions[] = {
    {"clip.previous", "Previous Clip", "Shows the clip before this one.", step_clip, "Page_Up", "go-previous-symbolic",
     .value = -1},
    {"clip.next", "Next Clip", "Shows the clip after this one.", step_clip, "Page_Down", "go-next-symbolic",
     .value = 1},
    {"clip.new", "New Clip", "Adds an empty clip of 2 s, at the default frame rate.", new_clip, .keys = "<Control>n"},
    {"clip.duplicate", "Duplicate Clip", "Adds a copy of the clip to the document.", duplicate, .keys = "<Control>d"},
    {"clip.copy", "Copy Clip", "Puts the whole clip on the clipboard, for any open document.", .run = copy},
    {"clip.cut", "Cut Clip…", "Puts the whole clip on the clipboard, and deletes it.", lose_clip, .value = CUT},
    {"clip.paste-new", "Paste as Clip", "Adds the clipboard to the document as a new clip.", .run = paste_new},
    {"clip.replace", "Replace Clip…", "Gives the clip the clipboard's curves and events.", lose_clip, .value = REPLACE},
    {"clip.delete", "Delete Clip…", "Removes the clip from the document.", lose_clip, .value = DELETE},
    {0},
};

static const st_action file_actions[] = {
    {"clip.load", "Add from File…", "Adds another file's first clip, bound to this model.", .run = load},
    {"clip.editable-copy", "Editable Copy…", "Writes this clip alone to a new file, and opens that.", .run = save_copy},
    {"clip.export-pose", "Export Pose…", "Writes the pose at the playhead to a new file.", .run = export_pose},
    {0},
};

const st_action_group st_clip_actions = {"Clip", "Clips", clip_actions};
const st_action_group st_clip_file_actions = {"Clip", "Clip Files", file_actions};
