#include "clip/view/view.h"

#include "author/bind/bind.h"
#include "base/messages.h"
#include "clip/view/preview_model.h"
#include "session/files.h"
#include "settings/settings.h"
#include "viewport/compass.h"

static void frame(void *editor, const st_action *action) {
    if (!st_character_puppet(((st_clip_editor *)editor)->character)) {
        st_say("There is no character to frame.");
    }
    st_viewport_frame(st_clip_viewport(editor), action->value);
}

static void look(void *editor, const st_action *action) {
    st_look_from(st_clip_viewport(editor), (st_viewpoint)action->value);
}

// A toggle's value is where its flag lies in the viewport's settings.
static bool is_set(void *editor, const st_action *action) {
    (void)editor;
    return *(const bool *)((const char *)&st_settings()->viewport + action->value);
}

static void toggle(void *editor, const st_action *action) {
    const st_physique *physique = st_character_physique(((st_clip_editor *)editor)->character);
    st_all_settings settings = *st_settings();
    *(bool *)((char *)&settings.viewport + action->value) = !is_set(editor, action);
    if (settings.viewport.contacts && !st_settings()->viewport.contacts && (!physique || !physique->body.leg_count)) {
        st_say("No legs were found on this model, so it has no contacts to show.");
    }
    st_set_settings(&settings);
}

#define TOGGLE(flag) .run = toggle, .is_on = is_set, .value = offsetof(st_viewport_settings, flag)

// `user` is a weak reference to the viewport, as the tab may close while the question is open.
static void take_model(void *user, const char *path) {
    g_autofree GWeakRef *reference = user;
    g_autoptr(GObject) viewport = g_weak_ref_get(reference);
    g_weak_ref_clear(reference);
    st_clip_editor *editor = viewport && path ? st_editor_of_viewport(GTK_WIDGET(viewport)) : NULL;
    if (editor && lb_document_has_pose(st_session_document(editor->session))) {
        st_set_preview_model(editor, path);
    } else if (editor) {
        st_lend_model(editor->session, path);
    }
}

static void choose_model(void *editor, const st_action *action) {
    (void)action;
    GWeakRef *reference = g_new(GWeakRef, 1);
    g_weak_ref_init(reference, st_clip_viewport(editor));
    st_ask_path("Choose a Model", ST_PATH_TO_OPEN, NULL, take_model, reference);
}

static void use_mannequin(void *editor, const st_action *action) {
    (void)action;
    if (lb_document_has_pose(st_session_document(((st_clip_editor *)editor)->session))) {
        st_set_preview_model(editor, NULL);
    } else {
        st_say("This file has no skeleton to retarget from. Choose the model that it was made for.");
    }
}

static void use_own_model(void *editor, const st_action *action) {
    (void)action;
    if (!st_preview_model(editor)) {
        st_say("No preview model is on show.");
    }
    st_clear_preview_model(editor);
}

static const st_action camera[] = {
    {"view.frame", "Frame Selected", "Fills the view with the selected bones, or else with the character.", frame, "f",
     "limber-frame-symbolic", .value = true},
    {"view.frame-all", "Frame Character", "Fills the view with the whole character.", frame, "a", .value = false},
    {"view.follow", "Follow Character", "Moves the camera along with a character that travels.", TOGGLE(follow)},
    {0}};

static const st_action viewpoints[] = {
    {"view.front", "Front View", "Looks at the front, from +Z.", look, "1 KP_1", .value = ST_FROM_FRONT},
    {"view.back", "Back View", "Looks at the back, from -Z.", look, "<Control>1 <Control>KP_1", .value = ST_FROM_BACK},
    {"view.left", "Left View", "Looks at the character's left, from +X.", look, "3 KP_3", .value = ST_FROM_LEFT},
    {"view.right", "Right View", "Looks at the character's right, from -X.", look, "<Control>3 <Control>KP_3",
     .value = ST_FROM_RIGHT},
    {"view.top", "Top View", "Looks down, from +Y.", look, "7 KP_7", .value = ST_FROM_TOP},
    {"view.bottom", "Bottom View", "Looks up, from -Y.", look, "<Control>7 <Control>KP_7", .value = ST_FROM_BOTTOM},
    {"view.corner", "Corner View", "Looks from in front, to one side and a little above.", look, "5 KP_5",
     .value = ST_FROM_CORNER},
    {0}};

static const st_action overlays[] = {
    {"view.character", "Show Character", "Draws the meshes, or a solid figure where there are none.",
     TOGGLE(show_character)},
    {"view.ground", "Show Ground", "Draws the floor and its grid.", TOGGLE(show_ground)},
    {"view.bones", "Show Bones", "Draws the skeleton.", .keys = "b", .icon = "limber-bone-symbolic",
     TOGGLE(show_bones)},
    {"view.animated-only", "Animated Bones Only", "Draws only the bones that have curves.", TOGGLE(animated_only)},
    {"view.x-ray", "X-Ray", "Draws bones over the mesh.", .keys = "<Alt>z", .icon = "limber-x-ray-symbolic",
     TOGGLE(x_ray)},
    {"view.names", "Bone Names", "Writes each bone's name beside it.", TOGGLE(show_names)},
    {"view.axes", "Bone Axes", "Draws each bone's own axes.", TOGGLE(show_axes)},
    {"view.onion-skins", "Onion Skins", "Draws ghosts of earlier poses in red, and of later ones in green.",
     .icon = "limber-onion-symbolic", TOGGLE(onion_skins)},
    {"view.trails", "Motion Trails", "Draws the paths of the selected bones, or else of the hands and feet.",
     .icon = "limber-trail-symbolic", TOGGLE(trails)},
    {"view.root-path", "Root Path", "Draws the character's way over the ground.", .icon = "limber-path-symbolic",
     TOGGLE(root_path)},
    {"view.contacts", "Foot Contacts", "Marks where the feet stand, in red where they slide.",
     .icon = "limber-contacts-symbolic", TOGGLE(contacts)},
    {0}};

static const st_action models[] = {
    {"view.choose-model", "Choose Model…", "Shows the clip on another file's model.", .run = choose_model},
    {"view.mannequin", "Use Mannequin", "Shows the clip on the demo's mannequin.", .run = use_mannequin},
    {"view.own-model", "Use Own Model", "Shows the file's own model again.", .run = use_own_model},
    {0}};

const st_action_group st_camera_actions = {"View", "Camera", camera};
const st_action_group st_viewpoint_actions = {"View/Look From", "Camera", viewpoints};
const st_action_group st_overlay_actions = {"View/Overlays", "Overlays", overlays};
const st_action_group st_preview_model_actions = {"View/Preview Model", "Preview Model", models};
