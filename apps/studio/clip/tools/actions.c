// Actions that open an operation as a tool, apply it and put it down.
#include "clip/tools/tools.h"

#include "base/messages.h"
#include "clip/tools/catalogue.h"
#include "clip/tools/tool.h"

#define MOST_OPERATIONS 255

// The action's name ends in the operation's.
static void open_tool(void *editor, const st_action *action) {
    st_tool_open(st_tool_of(editor), lb_find_operation(strchr(action->name, '.') + 1, NULL));
    st_show_panel(st_tools_panel.name);
}

static st_tool *open_tool_of(void *editor) {
    st_tool *tool = st_tool_of(editor);
    if (!st_tool_operation(tool)) {
        st_say("No tool is open.");
        return NULL;
    }
    return tool;
}

static void apply(void *editor, const st_action *action G_GNUC_UNUSED) {
    // Leaving an entry takes what was typed in it.
    if (GTK_IS_TEXT(gtk_window_get_focus(st_window()))) {
        gtk_window_set_focus(st_window(), NULL);
    }
    st_tool_apply(st_tool_of(editor));
}

static void cancel(void *editor, const st_action *action G_GNUC_UNUSED) {
    st_tool *tool = open_tool_of(editor);
    if (tool) {
        st_tool_open(tool, NULL);
    }
}

static bool is_previewing(void *editor, const st_action *action G_GNUC_UNUSED) {
    return st_tool_is_previewing(st_tool_of(editor));
}

static void toggle_preview(void *editor, const st_action *action G_GNUC_UNUSED) {
    st_tool *tool = open_tool_of(editor);
    if (tool && !st_tool_can_preview(st_tool_operation(tool))) {
        st_say("This operation has no preview.");
    } else if (tool) {
        st_tool_set_previewing(tool, !st_tool_is_previewing(tool));
    }
}

#define TOOL(operation, title, sentence)                                                                               \
    { .name = "tools." operation, .label = title "…", .help = (sentence), .run = open_tool }

static const st_action tool_actions[] = {
    TOOL("mirror", "Mirror", "Swaps left and right, for a pose, a range or the whole clip."),
    TOOL("tween", "Tween", "Keys a pose between the neighbouring keys."),
    TOOL("reduce", "Reduce", "Removes the keys that the motion can do without."),
    TOOL("smooth", "Smooth", "Filters out jitter and spikes."),
    TOOL("bridge", "Bridge", "Replaces the range with a blend, which is shown first."),
    TOOL("loop", "Loop", "Makes one closed cycle that still travels."),
    TOOL("extract-root", "Root Motion", "Has the root bone carry the travel."),
    TOOL("in-place", "In Place", "Takes out the travel."),
    {.name = "tools.preview",
     .label = "Preview Tool",
     .help = "Shows the open tool's result, or the clip as it is.",
     .run = toggle_preview,
     .is_on = is_previewing},
    {.name = "tools.apply",
     .label = "Apply Tool",
     .help = "Applies the open tool, as one step to undo.",
     .run = apply,
     .keys = "<Control>Return"},
    {.name = "tools.cancel", .label = "Cancel Tool", .help = "Closes the tool, and changes nothing.", .run = cancel},
    {0},
};

const st_action_group st_tool_actions = {.menu = "Tools", .title = "Tools", .actions = tool_actions};

static st_action operation_actions[MOST_OPERATIONS + 1];

const st_action_group st_operation_actions = {.title = "Operations", .actions = operation_actions};

// These, and the one operation on motion curves, have nothing to act on in a clip.
static bool is_for_assets(const lb_operation *operation) {
    return (operation->traits & LB_EDITS_ASSET) == LB_EDITS_ASSET ||
           strcmp(operation->table.name, "motion-duration") == 0;
}

void st_list_operations(void) {
    size_t count = 0;
    const lb_operation *operation;
    for (size_t i = 0; count < MOST_OPERATIONS && (operation = lb_operation_at(i)) != NULL; i++) {
        if (!st_listed_tool_of(operation) && !is_for_assets(operation)) {
            g_autofree char *name = g_strconcat("operation.", operation->table.name, NULL);
            g_autofree char *label = g_strconcat("Operation: ", st_operation_title(operation), "…", NULL);
            operation_actions[count++] = (st_action){.name = g_intern_string(name),
                                                     .label = g_intern_string(label),
                                                     .help = operation->table.help,
                                                     .run = open_tool};
        }
    }
}
