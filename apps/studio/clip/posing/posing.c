#include "clip/posing/posing.h"

#include "author/keying/overwrite.h"
#include "author/poser.h"
#include "base/messages.h"

/// The channels of a bone that the character holds apart from the clip.
typedef struct posed_bone {
    char *path;
    lb_transform local;
    unsigned channels;
} posed_bone;

static void clear_posed_bone(void *bone) {
    g_free(((posed_bone *)bone)->path);
}

char *st_bone_label(const lb_model *model, int32_t node) {
    const char *name = model->nodes[node].name;
    return name[0] ? g_utf8_make_valid(name, -1) : g_strdup_printf("Node %d", node);
}

static GArray *list_posed_bones(st_clip_editor *editor) {
    GArray *bones = g_array_new(false, false, sizeof(posed_bone));
    g_array_set_clear_func(bones, clear_posed_bone);
    const lb_document *document = st_session_shown(editor->session);
    const lb_model *model = document->model;
    lb_error error = {0};
    lb_arena *arena = lb_arena_create(lb_arena_allocator(document->arena), &error);
    const lb_poser *poser =
        arena ? lb_poser_create(model, st_session_clip(editor->session), NULL, arena, &error) : NULL;
    if (!poser) {
        st_complain("The pose cannot be read", &error);
    }
    for (int32_t node = 0; poser && node < model->node_count; node++) {
        if (!st_character_is_held(editor->character, node)) {
            continue;
        }
        const lb_transform keyed = lb_poser_local(poser, node, st_transport_shown_time(&editor->transport));
        posed_bone bone = {.local = st_character_local(editor->character, node)};
        bone.channels = st_differing_channels(&keyed, &bone.local);
        if (bone.channels) {
            bone.path = g_strdup(model->nodes[node].path);
            g_array_append_val(bones, bone);
        }
    }
    lb_arena_release(arena);
    return bones;
}

static void key_before_closing(void *posing) {
    st_key_pose(posing);
}

static void set_unkeyed(st_posing *posing, bool is_unkeyed) {
    st_session_set_unkeyed(posing->editor->session, is_unkeyed ? key_before_closing : NULL, posing);
    posing->is_unkeyed = is_unkeyed;
    st_announce(posing->editor->changes, ST_MODE_CHANGED);
}

static bool holds_any(const st_clip_editor *editor) {
    const int32_t count = st_session_shown(editor->session)->model->node_count;
    int32_t node = 0;
    while (node < count && !st_character_is_held(editor->character, node)) {
        node++;
    }
    return node < count;
}

static void notice_dropped_pose(void *user, unsigned what) {
    (void)what;
    st_posing *posing = user;
    if (posing->is_unkeyed && !posing->is_dragging && !holds_any(posing->editor)) {
        set_unkeyed(posing, false);
        st_say("The pose was not keyed. Restore Unkeyed Pose brings it back.");
    }
}

static void *create(st_clip_editor *editor) {
    st_posing *posing = g_new0(st_posing, 1);
    *posing = (st_posing){editor, ST_TOOL_ROTATE, .is_local = true, .uses_ik = true};
    posing->owner = g_object_new(G_TYPE_OBJECT, NULL);
    st_watch(editor->changes, ST_POSE_CHANGED, notice_dropped_pose, posing, posing->owner);
    return posing;
}

static void destroy(void *user) {
    st_posing *posing = user;
    st_session_set_unkeyed(posing->editor->session, NULL, NULL);
    g_object_unref(posing->owner);
    st_pose_drag_free(posing->drag);
    g_clear_pointer(&posing->unkeyed, g_array_unref);
    g_free(posing);
}

st_posing *st_posing_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "posing", create, destroy);
}

static void stop_on_frame(st_transport *transport) {
    if (transport->is_playing) {
        st_transport_play(transport, false);
        st_transport_seek(transport, st_transport_on_frame(transport, transport->time));
    }
}

st_pose_drag *st_begin_posing(st_posing *posing) {
    stop_on_frame(&posing->editor->transport);
    st_pose_drag_free(posing->drag);
    posing->drag = st_pose_drag_new(posing->editor, posing->uses_ik);
    posing->is_dragging = true;
    return posing->drag;
}

static void add_channel(st_edit *edit, const st_clip_editor *editor, const GArray *bones, lb_channel channel) {
    bool has_step = false;
    for (guint i = 0; i < bones->len; i++) {
        const posed_bone *bone = &g_array_index(bones, posed_bone, i);
        if (!(bone->channels & channel)) {
            continue;
        }
        if (!has_step) {
            has_step = true;
            st_edit_add(edit, "set-pose");
            st_edit_set(edit, "at", "%.17g", editor->transport.time);
            st_edit_set(edit, "offset", "%s", editor->offset_mode ? "true" : "false");
        }
        st_edit_set(edit, "bone", "%s", bone->path);
        const lb_quat q = bone->local.rotation;
        const lb_vec3 v = channel == LB_CHANNEL_SCALE ? bone->local.scale : bone->local.translation;
        if (channel == LB_CHANNEL_ROTATION) {
            st_edit_set(edit, "rotation", "%.9g,%.9g,%.9g,%.9g", q.x, q.y, q.z, q.w);
        } else {
            st_edit_set(edit, channel == LB_CHANNEL_SCALE ? "scale" : "translation", "%.9g,%.9g,%.9g", v.x, v.y, v.z);
        }
    }
}

// The character keeps the pose until the edit has taken effect, so that it does not flicker.
static void key_bones(st_posing *posing, st_edit *edit, const GArray *bones) {
    add_channel(edit, posing->editor, bones, LB_CHANNEL_TRANSLATION);
    add_channel(edit, posing->editor, bones, LB_CHANNEL_ROTATION);
    add_channel(edit, posing->editor, bones, LB_CHANNEL_SCALE);
    set_unkeyed(posing, false);
    st_session_apply(posing->editor->session, edit);
}

int32_t st_chosen_bone_count(const st_clip_editor *editor) {
    const lb_model *model = st_session_shown(editor->session)->model;
    int32_t count = 0;
    for (int32_t node = 0; node < model->node_count; node++) {
        count += st_is_bone_chosen(editor->choice, node);
    }
    return count;
}

static char *name_chosen_bones(const st_clip_editor *editor) {
    const int32_t count = st_chosen_bone_count(editor);
    return count == 1 ? st_bone_label(st_session_shown(editor->session)->model, st_active_bone(editor->choice))
                      : g_strdup_printf("%d Bones", count);
}

static void keep_unkeyed(st_posing *posing, GArray *bones) {
    if (bones->len > 0) {
        g_clear_pointer(&posing->unkeyed, g_array_unref);
        posing->unkeyed = g_array_ref(bones);
    }
    set_unkeyed(posing, bones->len > 0);
}

static void settle(st_posing *posing, const char *verb, const char *subject) {
    st_clip_editor *editor = posing->editor;
    g_autoptr(GArray) bones = list_posed_bones(editor);
    keep_unkeyed(posing, bones);
    if (bones->len > 0 && editor->auto_key && st_need_clip(editor)) {
        g_autofree char *chosen = subject ? NULL : name_chosen_bones(editor);
        const char *mode = editor->offset_mode ? " (Offset)" : "";
        key_bones(posing, st_edit_new("%s %s%s", verb, subject ? subject : chosen, mode), bones);
    }
}

void st_end_posing(st_posing *posing, const char *verb, const char *subject) {
    if (posing->is_dragging) {
        posing->is_dragging = false;
        st_show_pose_drag(posing->drag);
        settle(posing, verb, subject);
    }
}

void st_cancel_posing(st_posing *posing) {
    if (posing->is_dragging) {
        posing->is_dragging = false;
        st_cancel_pose_drag(posing->drag);
        g_clear_pointer(&posing->drag, st_pose_drag_free);
        set_unkeyed(posing, posing->is_unkeyed && holds_any(posing->editor));
    }
}

void st_solve_posing(st_posing *posing) {
    if (posing->is_unkeyed && posing->drag) {
        st_solve_pose_drag(posing->drag);
        g_autoptr(GArray) bones = list_posed_bones(posing->editor);
        // At a blend of 0 nothing differs, but the slider may come back.
        keep_unkeyed(posing, bones);
        set_unkeyed(posing, true);
    }
}

static st_edit *begin_key_pose(st_clip_editor *editor, const char *subject) {
    stop_on_frame(&editor->transport);
    st_edit *edit = st_edit_new("Key %s", subject);
    st_edit_add(edit, "key-pose");
    st_edit_set(edit, "at", "%.17g", editor->transport.time);
    return edit;
}

void st_key_pose(st_posing *posing) {
    st_clip_editor *editor = posing->editor;
    if (!st_need_clip(editor)) {
        return;
    }
    g_autoptr(GArray) bones = list_posed_bones(editor);
    if (bones->len > 0) {
        key_bones(posing, st_edit_new("%s Pose", editor->offset_mode ? "Offset" : "Key"), bones);
        return;
    }
    g_autofree char *chosen = name_chosen_bones(editor);
    st_edit *edit = begin_key_pose(editor, chosen);
    if (st_edit_chosen_bones(edit, editor->choice)) {
        key_bones(posing, edit, bones);
    } else {
        st_edit_free(edit);
    }
}

void st_key_whole_pose(st_posing *posing) {
    if (st_need_clip(posing->editor)) {
        g_autoptr(GArray) bones = list_posed_bones(posing->editor);
        key_bones(posing, begin_key_pose(posing->editor, "Whole Pose"), bones);
    }
}

void st_revert_pose(st_posing *posing) {
    if (!holds_any(posing->editor)) {
        st_say("There is no unkeyed pose.");
    }
    set_unkeyed(posing, false);
    st_character_let_go(posing->editor->character);
}

void st_restore_pose(st_posing *posing) {
    st_clip_editor *editor = posing->editor;
    if (!posing->unkeyed || posing->is_dragging) {
        st_say("There is no pose to restore.");
        return;
    }
    stop_on_frame(&editor->transport);
    g_clear_pointer(&posing->drag, st_pose_drag_free);
    for (guint i = 0; i < posing->unkeyed->len; i++) {
        const posed_bone *bone = &g_array_index(posing->unkeyed, posed_bone, i);
        const int32_t node = lb_model_find_node(st_session_shown(editor->session)->model, bone->path);
        if (node != LB_NONE) {
            const lb_transform now = st_character_local(editor->character, node), was = bone->local;
            st_character_hold(
                editor->character, node,
                (lb_transform){bone->channels & LB_CHANNEL_TRANSLATION ? was.translation : now.translation,
                               bone->channels & LB_CHANNEL_ROTATION ? was.rotation : now.rotation,
                               bone->channels & LB_CHANNEL_SCALE ? was.scale : now.scale});
        }
    }
    settle(posing, "Restore", "Pose");
}
