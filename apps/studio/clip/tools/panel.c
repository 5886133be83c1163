// The Tools panel: a list of tools, or the open one's form above its status and buttons.
#include "clip/tools/tools.h"

#include "clip/tools/catalogue.h"
#include "clip/tools/tool.h"
#include "widgets/form.h"
#include "widgets/name_picker.h"
#include "widgets/pieces.h"

#define TIME_COUNT (ST_TOOL_THIS_FRAME + 1)

/// The scope as its form has it: `time` counts only the choices that the operation takes.
typedef struct scope_choice {
    int time, curves;
} scope_choice;

typedef struct panel {
    st_clip_editor *editor;
    st_tool *tool;
    GtkWidget *list, *sheet, *title, *scroller, *status, *preview, *options, *scope;
    /// What the sheet was made for.
    const lb_operation *operation;
    st_tool_time times[TIME_COUNT];
    const char *time_names[TIME_COUNT + 1];
    lb_field scope_rows[2];
    lb_table scope_table;
} panel;

static void on_options(void *user, const lb_field *field G_GNUC_UNUSED, const void *step, bool is_final G_GNUC_UNUSED) {
    const panel *state = user;
    if (state->operation == st_tool_operation(state->tool)) {
        st_tool_set_step(state->tool, step);
    }
}

static void on_scope(void *user, const lb_field *field G_GNUC_UNUSED, const void *object, bool is_final G_GNUC_UNUSED) {
    const panel *state = user;
    const scope_choice *choice = object;
    st_tool_set_scope(state->tool, (st_tool_scope){state->times[choice->time], (st_tool_curves)choice->curves});
}

static char **suggest(void *user, const lb_field *field) {
    static const char *const of_bones[] = {"bone", "bones", "branches", "socket", "root_joint", "parent", NULL};
    const panel *state = user;
    const lb_document *document = st_session_document(state->editor->session);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    if (g_strv_contains(of_bones, field->name) && document->model->node_count > 0) {
        for (int32_t i = 0; i < document->model->node_count; i++) {
            if (document->model->nodes[i].name[0]) {
                g_strv_builder_add(names, document->model->nodes[i].name);
            }
        }
    } else if (strstr(field->help, "#CLIP")) {
        for (int32_t i = 0; i < document->clip_count; i++) {
            g_autofree char *reference = g_strconcat("#", document->clips[i]->name, NULL);
            g_strv_builder_add(names, reference);
        }
    } else {
        return NULL;
    }
    return g_strv_builder_end(names);
}

static GtkWidget *create_scope(panel *state) {
    static const char *const time_names[] = {"whole_clip", "range", "selected_keys", "current_frame"};
    static const char *const curve_names[] = {"all", "selected_curves", "selected_bones", NULL};
    static const st_field_look looks[] = {{.name = "time", .label = "Acts on"}, {0}};
    int count = 0;
    for (int time = 0; time < TIME_COUNT; time++) {
        if (st_tool_takes_time(state->operation, (st_tool_time)time)) {
            state->times[count] = (st_tool_time)time;
            state->time_names[count++] = time_names[time];
        }
    }
    state->time_names[count] = NULL;
    state->scope_rows[0] = (lb_field){LB_FIELD(scope_choice, time, CHOICE), .choices = state->time_names,
                                      .help = "The stretch of time that it changes."};
    state->scope_rows[1] = (lb_field){LB_FIELD(scope_choice, curves, CHOICE), .choices = curve_names,
                                      .help = "The curves that it changes."};
    state->scope_table = (lb_table)LB_TABLE("scope", scope_choice, state->scope_rows, "What a tool acts on.");
    GtkWidget *form =
        st_form_new(&(st_form_def){.table = &state->scope_table, .changed = on_scope, .user = state, .looks = looks});
    st_form_reveal(form, "time", count > 1);
    return form;
}

static GtkWidget *create_options(panel *state) {
    const lb_operation *operation = state->operation;
    const char *fields[LB_MOST_STEP_FIELDS + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < operation->table.field_count && count < LB_MOST_STEP_FIELDS; i++) {
        const char *name = operation->table.fields[i].name;
        if (strcmp(name, "at") != 0 || !st_tool_takes_time(operation, ST_TOOL_THIS_FRAME)) {
            fields[count++] = name;
        }
    }
    const st_listed_tool *listed = st_listed_tool_of(operation);
    return st_form_new(&(st_form_def){.table = st_tool_table(state->tool),
                                      .fields = fields,
                                      .changed = on_options,
                                      .suggest = suggest,
                                      .user = state,
                                      .looks = listed ? listed->looks : NULL});
}

static void fill_sheet(panel *state) {
    const lb_operation *operation = state->operation;
    gtk_label_set_text(GTK_LABEL(state->title), st_operation_title(operation));
    gtk_widget_set_tooltip_text(state->title, operation->table.help);
    GtkWidget *column = st_column();
    state->scope = create_scope(state);
    state->options = create_options(state);
    gtk_box_append(GTK_BOX(column), state->scope);
    gtk_box_append(GTK_BOX(column), state->options);
    g_autofree char *words = g_strjoin(" ", operation->table.help, operation->details, NULL);
    g_autofree char *about = st_without_flags(words, operation);
    GtkWidget *hint = st_hint(about);
    gtk_widget_add_css_class(hint, "caption");
    gtk_widget_set_margin_top(hint, 6);
    gtk_box_append(GTK_BOX(column), hint);
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(state->scroller), column);
    gtk_widget_set_visible(state->preview, st_tool_can_preview(operation));
}

static void show_sheet(panel *state) {
    st_tool_scope scope = st_tool_current_scope(state->tool);
    scope_choice choice = {.curves = (int)scope.curves};
    while (choice.time + 1 < TIME_COUNT && state->times[choice.time] != scope.time) {
        choice.time++;
    }
    st_form_show(state->scope, &choice);
    st_form_reveal(state->scope, "curves",
                   state->operation->traits & LB_TAKES_CURVES && scope.time != ST_TOOL_CHOSEN_KEYS);
    st_form_set_frame_rate(state->options, state->editor->transport.frame_rate);
    st_form_show(state->options, st_tool_step(state->tool));
    bool is_problem;
    g_autofree char *status = st_tool_status(state->tool, &is_problem);
    gtk_label_set_text(GTK_LABEL(state->status), status);
    gtk_widget_set_css_classes(state->status, (const char *[]){"caption", is_problem ? "warning" : "dim-label", NULL});
}

static void show(void *user, unsigned what G_GNUC_UNUSED) {
    panel *state = user;
    const lb_operation *operation = st_tool_operation(state->tool);
    if (operation != state->operation) {
        gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(state->scroller), NULL);
        state->operation = operation;
        if (operation) {
            fill_sheet(state);
        }
    }
    gtk_widget_set_visible(state->list, !operation);
    gtk_widget_set_visible(state->sheet, operation != NULL);
    if (operation) {
        show_sheet(state);
    }
}

static void on_tool_clicked(const st_listed_tool *tool) {
    g_autofree char *action = g_strconcat("tools.", tool->operation, NULL);
    st_run_action(action);
}

static GtkWidget *create_tool_button(const st_listed_tool *tool) {
    GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *summary = st_label(tool->summary, "dim-label");
    gtk_widget_add_css_class(summary, "caption");
    gtk_box_append(GTK_BOX(lines), st_label(tool->title, "heading"));
    gtk_box_append(GTK_BOX(lines), summary);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", lines, "has-frame", false, NULL);
    gtk_widget_add_css_class(button, "two-lines");
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_tool_clicked), (void *)tool);
    return st_named(button, tool->title, lb_find_operation(tool->operation, NULL)->table.help);
}

static const char *plain_title(const st_action *action) {
    return st_operation_title(lb_find_operation(strchr(action->name, '.') + 1, NULL));
}

static char **other_operations(void *unused G_GNUC_UNUSED) {
    g_autoptr(GStrvBuilder) titles = g_strv_builder_new();
    for (const st_action *action = st_operation_actions.actions; action->name; action++) {
        g_strv_builder_add(titles, plain_title(action));
    }
    return g_strv_builder_end(titles);
}

static void open_other_operation(void *unused G_GNUC_UNUSED, const char *title) {
    for (const st_action *action = st_operation_actions.actions; action->name; action++) {
        if (strcmp(plain_title(action), title) == 0) {
            st_run_action(action->name);
        }
    }
}

static GtkWidget *create_scroller(GtkWidget *child) {
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand",
                        true, NULL);
}

static GtkWidget *create_list(void) {
    GtkWidget *column = st_column();
    gtk_box_set_spacing(GTK_BOX(column), 2);
    for (const st_listed_tool *tool = st_listed_tools; tool->operation; tool++) {
        gtk_box_append(GTK_BOX(column), create_tool_button(tool));
    }
    GtkWidget *more =
        st_name_picker_new("Operation", &(st_name_picker_def){other_operations, open_other_operation, NULL});
    gtk_menu_button_set_label(GTK_MENU_BUTTON(more), "Other Operations");
    gtk_box_append(GTK_BOX(column), st_named(more, "Other Operations", "Opens any other operation as a tool."));
    return create_scroller(column);
}

static GtkWidget *short_button(const char *action, const char *label, const char *help) {
    GtkWidget *button = st_action_button(action);
    gtk_button_set_label(GTK_BUTTON(button), label);
    return st_named(button, label, help);
}

static GtkWidget *create_sheet(panel *state) {
    GtkWidget *sheet = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
              *head = g_object_new(GTK_TYPE_BOX, "spacing", 4, "margin-start", 4, NULL), *foot = st_column();
    GtkWidget *buttons = g_object_new(GTK_TYPE_BOX, "spacing", 4, "homogeneous", true, NULL);
    GtkWidget *back = g_object_new(GTK_TYPE_BUTTON, "icon-name", "go-previous-symbolic", "has-frame", false, NULL);
    g_signal_connect_swapped(back, "clicked", G_CALLBACK(st_run_action), "tools.cancel");
    state->title = st_label("", "heading");
    gtk_box_append(GTK_BOX(head), st_named(back, "All Tools", "Closes this tool, and goes back to the list."));
    gtk_box_append(GTK_BOX(head), state->title);
    state->scroller = create_scroller(NULL);
    state->status = st_paragraph("", NULL);
    state->preview = short_button("tools.preview", "Preview", "Shows the result, or the clip as it is.");
    GtkWidget *apply = short_button("tools.apply", "Apply", "Applies the tool, as one step to undo. (Ctrl+Return)");
    gtk_widget_add_css_class(apply, "suggested-action");
    gtk_box_append(GTK_BOX(buttons), state->preview);
    gtk_box_append(GTK_BOX(buttons), short_button("tools.cancel", "Cancel", "Closes the tool, and changes nothing."));
    gtk_box_append(GTK_BOX(buttons), apply);
    gtk_widget_set_tooltip_text(state->status, "What the tool would do, or what it lacks.");
    gtk_box_append(GTK_BOX(foot), state->status);
    gtk_box_append(GTK_BOX(foot), buttons);
    gtk_box_append(GTK_BOX(sheet), head);
    gtk_box_append(GTK_BOX(sheet), state->scroller);
    gtk_box_append(GTK_BOX(sheet), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_append(GTK_BOX(sheet), foot);
    return sheet;
}

static void on_map(panel *state) {
    st_tool_set_in_sight(state->tool, true);
}

static void on_unmap(panel *state) {
    st_tool_set_in_sight(state->tool, false);
}

static GtkWidget *create_panel(void *editor) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    panel *state = g_new(panel, 1);
    *state = (panel){.editor = editor, .tool = st_tool_of(editor), .list = create_list()};
    g_object_set_data_full(G_OBJECT(box), "st-tools", state, g_free);
    state->sheet = create_sheet(state);
    gtk_box_append(GTK_BOX(box), state->list);
    gtk_box_append(GTK_BOX(box), state->sheet);
    g_signal_connect_swapped(box, "map", G_CALLBACK(on_map), state);
    g_signal_connect_swapped(box, "unmap", G_CALLBACK(on_unmap), state);
    st_watch(state->editor->changes, ST_MODE_CHANGED | ST_DOCUMENT_CHANGED | ST_SETTINGS_CHANGED, show, state,
             G_OBJECT(box));
    show(state, 0);
    return box;
}

const st_panel st_tools_panel = {.name = "tools",
                                 .title = "Tools",
                                 .icon = "limber-tools-symbolic",
                                 .create = create_panel,
                                 .side = ST_RIGHT_SIDE,
                                 .fills = true};
