// The IK panel, and the actions on chains.
#include "clip/posing/parts.h"

#include "author/local_motion.h"
#include "base/messages.h"
#include "clip/posing/ik.h"
#include "clip/posing/picking.h"
#include "clip/posing/posing.h"
#include "widgets/form.h"
#include "widgets/pieces.h"

typedef struct panel {
    st_clip_editor *editor;
    st_ik *ik;
    GtkWidget *source, *list, *hint, *details, *title, *form;
    /// The names that the list was made from, joined.
    char *listed;
    bool is_showing;
} panel;

static void pin_chain(void *editor, const st_action *action) {
    (void)action;
    st_ik *ik = st_ik_of(editor);
    const int32_t chain = st_ik_active_chain(ik);
    if (chain == LB_NONE) {
        st_say("Select a hand, a foot or another bone of a chain.");
    } else {
        st_ik_pin(ik, chain, !st_ik_is_pinned(ik, chain));
    }
}

static void add_chain(void *user, const st_action *action) {
    (void)action;
    st_clip_editor *editor = user;
    const lb_model *model = st_session_shown(editor->session)->model;
    lb_reacher *reacher = st_ik_reacher(st_ik_of(editor));
    int32_t start = LB_NONE, end = LB_NONE;
    bool is_in_line = true;
    for (int32_t i = 0; is_in_line && i < model->node_count; i++) {
        if (st_is_bone_chosen(editor->choice, model->order[i])) {
            is_in_line = end == LB_NONE || lb_hangs_from(model, model->order[i], end);
            end = model->order[i];
            start = start == LB_NONE ? end : start;
        }
    }
    if (!reacher || !is_in_line || start == end) {
        st_say("Select a chain's first bone and its last, which hangs from it.");
        return;
    }
    lb_error error = {0};
    g_autofree char *name = st_bone_label(model, end);
    if (!lb_add_reach_chain(reacher, start, end, name, &error)) {
        st_complain("The chain cannot be added", &error);
        return;
    }
    st_posing_of(editor)->uses_ik = true;
    st_pick_bone(editor, end, 0);
    st_announce(editor->changes, ST_MODE_CHANGED);
}

static void load_rig(void *editor, const st_action *action) {
    (void)action;
    st_ik_ask_for_rig(st_ik_of(editor));
}

static void find_chains(void *editor, const st_action *action) {
    (void)action;
    st_ik_use_rig(st_ik_of(editor), NULL);
}

const st_action_group st_ik_actions = {
    "Pose/IK", "IK",
    (const st_action[]){
        {"ik.pin", "Pin or Unpin Chain", "Keep the selected chain's end in place while the body moves.", pin_chain,
         .keys = "p"},
        {"ik.add", "Chain from Selection", "Make a handle for the chain between the two selected bones.",
         .run = add_chain},
        {"ik.load", "Load Rig…", "Take the chains, with their hinges and limits, from a .rig.json.", .run = load_rig},
        {"ik.find", "Detect Chains", "Find the arms, legs and tails again, with their default settings.",
         .run = find_chains},
        {0},
    }};

static void set_pin(GtkCheckButton *check, panel *self) {
    GtkWidget *row = gtk_widget_get_ancestor(GTK_WIDGET(check), GTK_TYPE_LIST_BOX_ROW);
    if (!self->is_showing) {
        st_ik_pin(self->ik, gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row)), gtk_check_button_get_active(check));
    }
}

static void choose_chain(GtkListBox *list, GtkListBoxRow *row, panel *self) {
    (void)list;
    const lb_reacher *reacher = st_ik_reacher(self->ik);
    const int index = gtk_list_box_row_get_index(row);
    if (reacher && index < reacher->chain_count) {
        st_pick_bone(self->editor, reacher->chains[index].end, 0);
    }
}

static void add_row(panel *self, const char *name) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6), *label = st_label(name, NULL);
    g_autofree char *pin_name = g_strdup_printf("Pin %s", name);
    GtkWidget *pin = st_named(gtk_check_button_new_with_label("Pin"), pin_name,
                              "Keep this chain's end in place while the body moves.");
    g_signal_connect(pin, "toggled", G_CALLBACK(set_pin), self);
    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(GTK_BOX(box), label);
    gtk_box_append(GTK_BOX(box), pin);
    gtk_list_box_append(GTK_LIST_BOX(self->list), box);
    st_named(gtk_widget_get_parent(box), name, "Select this chain's end.");
}

static void list_chains(panel *self, const lb_reacher *reacher) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (int32_t i = 0; reacher && i < reacher->chain_count; i++) {
        char name[96];
        st_name_chain(&reacher->chains[i], name, sizeof name);
        g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *joined = g_strjoinv("\n", (char **)names->pdata);
    if (g_strcmp0(self->listed, joined) != 0) {
        g_free(self->listed);
        self->listed = g_steal_pointer(&joined);
        for (GtkWidget *row; (row = gtk_widget_get_first_child(self->list));) {
            gtk_list_box_remove(GTK_LIST_BOX(self->list), row);
        }
        for (guint i = 0; i + 1 < names->len; i++) {
            add_row(self, names->pdata[i]);
        }
    }
    GtkListBoxRow *row;
    for (int i = 0; (row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->list), i)); i++) {
        GtkWidget *pin = gtk_widget_get_last_child(gtk_list_box_row_get_child(row));
        gtk_check_button_set_active(GTK_CHECK_BUTTON(pin), st_ik_is_pinned(self->ik, i));
    }
}

static void show_chain(const panel *self, const lb_reach_chain *chain) {
    const lb_model *model = st_session_shown(self->editor->session)->model;
    g_autofree char *start = st_bone_label(model, chain->start);
    g_autofree char *end = st_bone_label(model, chain->end);
    g_autofree char *title = g_strdup_printf("%s to %s", start, end);
    gtk_label_set_text(GTK_LABEL(self->title), title);
    st_form_show(self->form, &chain->settings);
    const bool is_limb = chain->mid != LB_NONE, stretches = is_limb && chain->settings.max_stretch > 1;
    st_form_reveal(self->form, "max_stretch", is_limb);
    st_form_reveal(self->form, "scale_bones", stretches);
    st_form_reveal(self->form, "preserve_volume", stretches && chain->settings.scale_bones);
}

static const char *hint_of(const panel *self, const lb_reacher *reacher) {
    if (st_session_shown(self->editor->session)->model->node_count == 0) {
        return "This file has no bones.";
    }
    if (!reacher) {
        return st_ik_failure(self->ik) ? st_ik_failure(self->ik) : "Looking for chains…";
    }
    return reacher->chain_count == 0
               ? "No limbs were found. Select a chain's first and last bone, and add it below."
               : "Drag a ring in the viewport to pose a limb, and its diamond to turn the knee or "
                 "elbow. Select a chain for its settings.";
}

static void show(void *user, unsigned what) {
    (void)what;
    panel *self = user;
    const lb_reacher *reacher = st_ik_reacher(self->ik);
    const int32_t active = st_ik_active_chain(self->ik);
    const char *path = st_ik_rig_path(self->ik);
    g_autofree char *file = path ? g_filename_display_basename(path) : NULL;
    g_autofree char *source = file ? g_strdup_printf("Chains of %s", file) : g_strdup("Chains");
    gtk_label_set_text(GTK_LABEL(self->source), source);
    self->is_showing = true;
    list_chains(self, reacher);
    self->is_showing = false;
    gtk_list_box_select_row(GTK_LIST_BOX(self->list), gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->list), active));
    gtk_label_set_text(GTK_LABEL(self->hint), hint_of(self, reacher));
    gtk_widget_set_visible(self->hint, active == LB_NONE);
    gtk_widget_set_visible(self->details, active != LB_NONE);
    if (reacher && active != LB_NONE) {
        show_chain(self, &reacher->chains[active]);
    }
}

static void change_settings(void *user, const lb_field *field, const void *object, bool is_final) {
    (void)field;
    (void)is_final;
    const panel *self = user;
    const int32_t active = st_ik_active_chain(self->ik);
    if (active != LB_NONE) {
        st_ik_reacher(self->ik)->chains[active].settings = *(const lb_reach_settings *)object;
        st_solve_posing(st_posing_of(self->editor));
        st_announce(self->editor->changes, ST_MODE_CHANGED);
    }
}

static void free_panel(void *user) {
    g_free(((panel *)user)->listed);
    g_free(user);
}

static GtkWidget *create(void *editor) {
    static const st_field_look looks[] = {{"blend", .label = "FK–IK blend"},
                                          {"max_stretch", "Stretch up to", .step = 0.01},
                                          {"preserve_volume", .label = "Keep volume"},
                                          {0}};
    GtkWidget *column = st_column();
    panel *self = g_new(panel, 1);
    *self = (panel){editor,
                    st_ik_of(editor),
                    st_label("", "panel-heading"),
                    gtk_list_box_new(),
                    st_hint(""),
                    gtk_box_new(GTK_ORIENTATION_VERTICAL, 6),
                    .title = st_label("", "panel-heading")};
    g_object_set_data_full(G_OBJECT(column), "st-panel", self, free_panel);
    self->form = st_form_new(
        &(st_form_def){.table = &lb_reach_settings_table, .changed = change_settings, .user = self, .looks = looks});
    gtk_widget_add_css_class(self->list, "chain-list");
    g_signal_connect(st_named(self->list, "Chains", "The chains that have IK handles."), "row-activated",
                     G_CALLBACK(choose_chain), self);
    gtk_box_append(GTK_BOX(self->details), self->title);
    gtk_box_append(GTK_BOX(self->details), self->form);
    gtk_box_append(GTK_BOX(column), self->source);
    gtk_box_append(GTK_BOX(column), self->list);
    gtk_box_append(GTK_BOX(column), self->hint);
    gtk_box_append(GTK_BOX(column), self->details);
    st_add_heading(column, "Rig");
    st_add_buttons(column, (const char *const[]){"ik.find", "ik.load", "ik.add", NULL});
    st_watch(self->editor->changes, ST_MODE_CHANGED | ST_BONES_CHOSEN | ST_MODEL_CHANGED, show, self, G_OBJECT(column));
    show(self, 0);
    return column;
}

const st_panel st_ik_panel = {"ik", "IK", "limber-ik-symbolic", create, ST_RIGHT_SIDE, false};
