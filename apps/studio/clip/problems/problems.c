#include "clip/problems/problems.h"

#include "base/messages.h"
#include "clip/problems/checker.h"
#include "core/names.h"
#include "pipeline/check/verdict.h"
#include "widgets/field_text.h"
#include "widgets/form.h"
#include "widgets/pieces.h"

typedef struct panel {
    st_clip_editor *editor;
    st_checker *checker;
    GtkWidget *summary, *note, *list;
    /// An empty string for each finding.
    GtkStringList *rows;
    GtkSingleSelection *selection;
    unsigned shown_round;
} panel;

/// Where the actions find the panel, while it is on show.
typedef struct panel_link {
    panel *panel;
} panel_link;

static void *create_link(st_clip_editor *editor G_GNUC_UNUSED) {
    return g_new0(panel_link, 1);
}

static panel_link *link_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "problems", create_link, g_free);
}

static int32_t selected(const panel *state) {
    guint position = state ? gtk_single_selection_get_selected(state->selection) : GTK_INVALID_LIST_POSITION;
    return position == GTK_INVALID_LIST_POSITION ? LB_NONE : (int32_t)position;
}

static void on_selected(panel *state) {
    if (selected(state) != LB_NONE) {
        st_checker_jump(state->checker, selected(state));
    }
}

static void on_fix_clicked(GtkWidget *button, GtkListItem *item) {
    const panel *state = g_object_get_data(G_OBJECT(button), "st-panel");
    st_checker_fix(state->checker, (int32_t)gtk_list_item_get_position(item));
}

static void set_up_row(panel *state, GtkListItem *item) {
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-top", 3, "margin-bottom", 3, NULL);
    GtkWidget *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", true, NULL);
    GtkWidget *detail = st_label("", "dim-label");
    GtkWidget *fix =
        g_object_new(GTK_TYPE_BUTTON, "label", "Fix", "valign", GTK_ALIGN_CENTER, "focus-on-click", false, NULL);
    gtk_widget_add_css_class(detail, "caption");
    gtk_box_append(GTK_BOX(lines), st_label("", NULL));
    gtk_box_append(GTK_BOX(lines), detail);
    gtk_box_append(GTK_BOX(row), lines);
    gtk_box_append(GTK_BOX(row), fix);
    g_object_set_data(G_OBJECT(fix), "st-panel", state);
    g_signal_connect(fix, "clicked", G_CALLBACK(on_fix_clicked), item);
    gtk_list_item_set_child(item, row);
}

static char *spell_detail(const panel *state, const lb_finding *finding) {
    char start[32], end[32];
    st_format_time(&state->editor->transport, finding->start, start, sizeof start);
    st_format_time(&state->editor->transport, finding->end, end, sizeof end);
    bool is_span = strcmp(start, end) != 0;
    return g_strdup_printf("%s%s%s · %s", start, is_span ? "–" : "", is_span ? end : "",
                           lb_spell_amount(finding->size, finding->unit).text);
}

static void bind_row(panel *state, GtkListItem *item) {
    static const char *const meanings[LB_FAULT_COUNT] = {
        [LB_FAULT_NON_FINITE] = "The file has values here that are not numbers. Saving mends it.",
        [LB_FAULT_T_POSE] = "The clip begins with a stray rest pose.",
        [LB_FAULT_FLIP] = "A rotation goes the long way round between two keys.",
        [LB_FAULT_SPIKE] = "The joint jumps off its course and back.",
        [LB_FAULT_POP] = "The joint jumps, and stays there.",
        [LB_FAULT_JITTER] = "The joint trembles.",
        [LB_FAULT_SEAM] = "The loop's end misses its start.",
        [LB_FAULT_PENETRATION] = "The foot sinks into the floor.",
        [LB_FAULT_FOOT_SLIDE] = "A planted foot moves over the ground.",
    };
    const lb_findings *findings = st_checker_findings(state->checker);
    guint position = gtk_list_item_get_position(item);
    if (!findings || position >= (guint)findings->count) {
        return;
    }
    const lb_finding *finding = &findings->items[position];
    GtkWidget *lines = gtk_widget_get_first_child(gtk_list_item_get_child(item)),
              *fix = gtk_widget_get_next_sibling(lines);
    g_autofree char *kind = st_label_of(lb_fault_names[finding->kind]), *detail = spell_detail(state, finding);
    g_autofree char *joint = g_utf8_make_valid(lb_shown_name(finding->joint), -1);
    g_autofree char *title = g_strdup_printf("%s: %s", kind, joint), *fix_name = g_strconcat("Fix ", title, NULL);
    g_autofree char *help = g_strdup_printf("%s\n%s The threshold is %s.", title, meanings[finding->kind],
                                            lb_spell_amount(finding->threshold, finding->unit).text);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(lines)), title);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(lines)), detail);
    gtk_widget_set_tooltip_text(lines, help);
    const lb_operation *mend = finding->mend.operation ? lb_find_operation(finding->mend.operation, NULL) : NULL;
    gtk_widget_set_visible(st_named(fix, fix_name, mend ? mend->table.help : NULL), mend != NULL);
}

static char *spell_note(const panel *state) {
    const lb_findings *findings = st_checker_findings(state->checker);
    GString *note = g_string_new(st_checker_error(state->checker));
    const char *reason = "";
    for (int kind = 0; findings && kind < LB_FAULT_COUNT; kind++) {
        if (findings->skipped[kind]) {
            bool is_same = strcmp(findings->skipped[kind], reason) == 0;
            g_autofree char *label = st_label_of(lb_fault_names[kind]);
            reason = findings->skipped[kind];
            if (is_same) {
                g_string_append_printf(note, ", %s", label);
            } else {
                g_string_append_printf(note, "%sNot checked, as %s: %s", note->len ? "\n" : "", reason, label);
            }
        }
    }
    char *valid = g_utf8_make_valid(note->str, -1);
    g_string_free(note, true);
    return valid;
}

static void show_rows(panel *state, guint count) {
    const char **blanks = g_new0(const char *, count + 1);
    for (guint i = 0; i < count; i++) {
        blanks[i] = "";
    }
    gtk_single_selection_set_selected(state->selection, GTK_INVALID_LIST_POSITION);
    gtk_string_list_splice(state->rows, 0, g_list_model_get_n_items(G_LIST_MODEL(state->rows)), blanks);
    g_free(blanks);
}

static void show(void *user, unsigned what) {
    panel *state = user;
    const lb_findings *findings = st_checker_findings(state->checker);
    int32_t count = findings ? findings->count : 0;
    if (state->shown_round != st_checker_round(state->checker) || what & ST_SETTINGS_CHANGED) {
        state->shown_round = st_checker_round(state->checker);
        show_rows(state, (guint)count);
    }
    bool has_clip = st_session_clip(state->editor->session) != NULL;
    bool is_checking = has_clip && !st_checker_is_current(state->checker);
    g_autofree char *counted = g_strdup_printf("%d %s", count, count == 1 ? "problem" : "problems");
    gtk_label_set_text(GTK_LABEL(state->summary), !has_clip     ? "No clip to check"
                                                  : is_checking ? "Checking…"
                                                  : !findings   ? "Not checked"
                                                  : count == 0  ? "No problems"
                                                                : counted);
    g_autofree char *note = spell_note(state);
    gtk_label_set_text(GTK_LABEL(state->note), note);
    gtk_widget_set_visible(state->note, note[0] != '\0');
    gtk_widget_set_opacity(state->list, is_checking ? 0.5 : 1);
}

static void on_thresholds(void *user, const lb_field *field G_GNUC_UNUSED, const void *def, bool is_final) {
    if (is_final) {
        st_checker_set_def(user, def);
    }
}

static GtkWidget *create_thresholds(panel *state) {
    static const st_field_look looks[] = {{.name = "find", .label = "Find only"},
                                          {.name = "cycle", .label = "Expect a loop"},
                                          {.name = "floor_height", .placeholder = "Auto"},
                                          {0}};
    GtkWidget *form = st_form_new(
        &(st_form_def){.table = &lb_check_def_table, .changed = on_thresholds, .user = state->checker, .looks = looks});
    st_form_show(form, st_checker_def(state->checker));
    GtkWidget *column = st_column();
    gtk_widget_set_size_request(column, 260, -1);
    gtk_box_append(GTK_BOX(column), form);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", column, "hscrollbar-policy", GTK_POLICY_NEVER,
                                       "min-content-height", 380, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "emblem-system-symbolic", "popover",
                                     g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL), NULL);
    return st_named(button, "Thresholds", "What is looked for, and how large it must be.");
}

static GtkWidget *create_head(panel *state) {
    GtkWidget *head = st_column(), *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    state->summary = st_label("", "heading");
    state->note = st_paragraph("", "dim-label");
    gtk_widget_add_css_class(state->note, "caption");
    gtk_widget_set_hexpand(state->summary, true);
    GtkWidget *fix_all = st_action_button("problems.fix-all");
    gtk_button_set_label(GTK_BUTTON(fix_all), "Fix All");
    gtk_box_append(GTK_BOX(line), state->summary);
    gtk_box_append(GTK_BOX(line), fix_all);
    gtk_box_append(GTK_BOX(line), create_thresholds(state));
    gtk_box_append(GTK_BOX(head), line);
    gtk_box_append(GTK_BOX(head), state->note);
    return head;
}

static GtkWidget *create_list(panel *state) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_row), state);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), state);
    state->rows = gtk_string_list_new(NULL);
    state->selection = gtk_single_selection_new(G_LIST_MODEL(state->rows));
    g_object_set(state->selection, "autoselect", false, "can-unselect", true, NULL);
    g_signal_connect_swapped(state->selection, "selection-changed", G_CALLBACK(on_selected), state);
    state->list = gtk_list_view_new(GTK_SELECTION_MODEL(state->selection), factory);
    g_signal_connect_swapped(state->list, "activate", G_CALLBACK(on_selected), state);
    gtk_widget_add_css_class(state->list, "navigation-sidebar");
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child",
                        st_named(state->list, "Findings", "Select a problem to go to it."), "hscrollbar-policy",
                        GTK_POLICY_NEVER, "vexpand", true, NULL);
}

static void on_map(panel *state) {
    link_of(state->editor)->panel = state;
    st_checker_watch(state->checker, true);
}

static void on_unmap(panel *state) {
    link_of(state->editor)->panel = NULL;
    st_checker_watch(state->checker, false);
}

static GtkWidget *create_panel(void *editor) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    panel *state = g_new(panel, 1);
    *state = (panel){.editor = editor, .checker = st_checker_of(editor)};
    g_object_set_data_full(G_OBJECT(box), "st-problems", state, g_free);
    gtk_box_append(GTK_BOX(box), create_head(state));
    gtk_box_append(GTK_BOX(box), create_list(state));
    g_signal_connect_swapped(box, "map", G_CALLBACK(on_map), state);
    g_signal_connect_swapped(box, "unmap", G_CALLBACK(on_unmap), state);
    st_watch(state->editor->changes, ST_MODE_CHANGED | ST_SETTINGS_CHANGED, show, state, G_OBJECT(box));
    show(state, 0);
    return box;
}

const st_panel st_problems_panel = {.name = "problems",
                                    .title = "Problems",
                                    .icon = "limber-problems-symbolic",
                                    .create = create_panel,
                                    .side = ST_RIGHT_SIDE,
                                    .fills = true};

static void step(void *editor, const st_action *action) {
    panel *state = link_of(editor)->panel;
    if (!state) {
        st_show_panel(st_problems_panel.name);
        return;
    }
    int32_t count = (int32_t)g_list_model_get_n_items(G_LIST_MODEL(state->rows)), now = selected(state);
    if (count == 0) {
        st_say("There is no problem to go to.");
        return;
    }
    int32_t next = now == LB_NONE ? (action->value > 0 ? 0 : count - 1) : (now + action->value + count) % count;
    gtk_single_selection_set_selected(state->selection, (guint)next);
    gtk_widget_activate_action(state->list, "list.scroll-to-item", "u", (guint)next);
    if (next == now) {
        on_selected(state);
    }
}

static void fix_selected(void *editor, const st_action *action G_GNUC_UNUSED) {
    st_checker_fix(st_checker_of(editor), selected(link_of(editor)->panel));
}

static void fix_all(void *editor, const st_action *action G_GNUC_UNUSED) {
    st_checker_fix_all(st_checker_of(editor));
}

static const st_action actions[] = {
    {.name = "problems.next",
     .label = "Next Problem",
     .help = "Goes to the next fault in the motion.",
     .run = step,
     .keys = "F8",
     .value = 1},
    {.name = "problems.previous",
     .label = "Previous Problem",
     .help = "Goes to the fault before.",
     .run = step,
     .keys = "<Shift>F8",
     .value = -1},
    {.name = "problems.fix",
     .label = "Fix Selected Problem",
     .help = "Mends the fault that is selected.",
     .run = fix_selected},
    {.name = "problems.fix-all",
     .label = "Fix All Problems",
     .help = "Mends every fault that is found, as one step to undo.",
     .run = fix_all},
    {0},
};

const st_action_group st_problem_actions = {.menu = "Tools", .title = "Problems", .actions = actions};
