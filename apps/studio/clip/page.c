// The clip editor as a page: which widgets, panels and actions it has.
#include "shell/page.h"

#include "browser/browser.h"
#include "clip/clips/clips.h"
#include "clip/curves/curves.h"
#include "clip/editor.h"
#include "clip/events/events.h"
#include "clip/posing/parts.h"
#include "clip/problems/problems.h"
#include "clip/range/range.h"
#include "clip/timeline/clip_timeline.h"
#include "clip/tools/tools.h"
#include "clip/view/view.h"
#include "widgets/history_list.h"

static GtkWidget *create_history(void *editor) {
    return st_history_list_new(((st_clip_editor *)editor)->session);
}

static const st_panel history_panel = {"history",      "History",    "limber-history-symbolic",
                                       create_history, ST_LEFT_SIDE, true};

// clang-format off
static const st_panel *const panels[] = {
    // Left.
    &st_files_panel,
    &st_bones_panel,
    &st_curves_panel,
    &history_panel,

    // Right.
    &st_clip_panel,
    &st_range_panel,
    &st_key_panel,
    &st_events_panel,
    &st_tools_panel,
    &st_ik_panel,
    &st_view_panel,
    &st_problems_panel,

    NULL,
};

static const st_action_group *const action_groups[] = {
    // Clip, Range and Events.
    &st_range_clipboard_actions,
    &st_clip_actions,
    &st_ruler_range_actions,
    &st_range_actions,
    &st_event_actions,
    &st_clip_file_actions,

    // Keys and Curves.
    &st_key_actions,
    &st_interpolation_actions,
    &st_tangent_actions,
    &st_extrapolation_actions,
    &st_curve_actions,

    // Pose.
    &st_pose_tool_actions,
    &st_pose_key_actions,
    &st_bone_actions,
    &st_ik_actions,

    // Tools.
    &st_tool_actions,
    &st_problem_actions,
    &st_operation_actions,

    // Playback.
    &st_playback_actions,
    &st_key_step_actions,
    &st_speed_actions,

    // View.
    &st_camera_actions,
    &st_viewpoint_actions,
    &st_overlay_actions,
    &st_preview_model_actions,

    // The timeline.
    &st_zoom_actions,
    &st_sheet_actions,
    &st_time_format_actions,
    &st_snap_actions,

    NULL,
};
// clang-format on

static const st_gesture gestures[] = {
    {"Mouse in the Viewport", "Select bones", "Click or Drag"},
    {"Mouse in the Viewport", "Orbit", "Alt+Drag, Right Drag"},
    {"Mouse in the Viewport", "Pan", "Middle Drag"},
    {"Mouse in the Viewport", "Zoom", "Wheel"},
    {"Mouse in the Viewport", "Move a handle finely", "Shift+Drag"},
    {"Mouse in the Viewport", "Switch snapping", "Ctrl+Drag"},
    {"Mouse in the Timeline", "Range on the ruler", "Shift+Drag"},
    {"Mouse in the Timeline", "Add a key or an event", "Double Click"},
    {"Mouse in the Timeline", "Move with no snapping", "Alt+Drag"},
    {"Mouse in the Timeline", "Zoom in time", "Ctrl+Wheel"},
    {"Mouse in the Timeline", "Zoom in value", "Shift+Ctrl+Wheel"},
    {"Mouse in the Timeline", "Pan", "Middle Drag, Shift+Wheel"},
    {0},
};

static bool takes(const lb_document *document) {
    return document->asset_count == 0 || document->clip_count > 0 || document->model->node_count > 0;
}

static void *create_editor(st_session *session) {
    st_list_operations();
    return st_clip_editor_new(session);
}

static void destroy_editor(void *editor) {
    st_clip_editor_free(editor);
}

static GtkWidget *create_middle(void *editor) {
    GtkWidget *middle = st_clip_viewport_new(editor);
    st_add_posing_layers(st_clip_viewport(editor), editor);
    return middle;
}

const st_page_kind st_clip_page = {
    .takes = takes,
    .create_editor = create_editor,
    .destroy_editor = destroy_editor,

    .create_toolbar = st_posing_toolbar_new,

    .create_middle = create_middle,

    .create_bottom = st_clip_timeline_new,

    .panels = panels,
    .action_groups = action_groups,
    .gestures = gestures,
};
