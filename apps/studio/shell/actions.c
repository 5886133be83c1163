#include "shell/actions.h"

#include "base/messages.h"
#include "widgets/pieces.h"

#define PREFIX "studio"

static struct {
    GSimpleActionGroup *exported;
    GPtrArray *groups;
    /// The groups before this one are the window's.
    guint first_of_page;
    void *editor;
    /// Names, the last favoured first.
    GSList *favoured;
} offer;

const st_action_group *st_group_at(int index) {
    return offer.groups && (guint)index < offer.groups->len ? offer.groups->pdata[index] : NULL;
}

static const st_action *find(const char *name, void **editor) {
    for (int i = 0; st_group_at(i); i++) {
        for (const st_action *action = st_group_at(i)->actions; action->name; action++) {
            if (strcmp(action->name, name) == 0) {
                *editor = (guint)i < offer.first_of_page ? NULL : offer.editor;
                return action;
            }
        }
    }
    return NULL;
}

const st_action *st_find_action(const char *name) {
    void *editor = NULL;
    return find(name, &editor);
}

bool st_is_action_on(const st_action *action) {
    void *editor = NULL;
    return action->is_on && find(action->name, &editor) && action->is_on(editor, action);
}

void st_run_action(const char *name) {
    void *editor = NULL;
    const st_action *action = find(name, &editor);
    if (!action) {
        st_say("Open a file first.");
        return;
    }
    action->run(editor, action);
    st_refresh_toggles();
}

static char *exported_name(const st_action *action) {
    return g_strcanon(g_strdup(action->name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '-');
}

char *st_gtk_action_name(const st_action *action) {
    g_autofree char *name = exported_name(action);
    return g_strconcat(PREFIX ".", name, NULL);
}

void st_refresh_toggles(void) {
    for (int i = 0; st_group_at(i); i++) {
        void *editor = (guint)i < offer.first_of_page ? NULL : offer.editor;
        for (const st_action *action = st_group_at(i)->actions; action->name; action++) {
            if (action->is_on) {
                g_autofree char *name = exported_name(action);
                GAction *toggle = g_action_map_lookup_action(G_ACTION_MAP(offer.exported), name);
                g_simple_action_set_state(G_SIMPLE_ACTION(toggle),
                                          g_variant_new_boolean(action->is_on(editor, action)));
            }
        }
    }
}

static void activate(GSimpleAction *exported, GVariant *parameter, gpointer name) {
    (void)exported;
    (void)parameter;
    st_run_action(name);
}

static void export_action(const st_action *action) {
    g_autofree char *name = exported_name(action);
    if (g_action_map_lookup_action(G_ACTION_MAP(offer.exported), name)) {
        return;
    }
    g_autoptr(GSimpleAction) exported = action->is_on
                                            ? g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(FALSE))
                                            : g_simple_action_new(name, NULL);
    g_signal_connect(exported, "activate", G_CALLBACK(activate), (gpointer)action->name);
    g_action_map_add_action(G_ACTION_MAP(offer.exported), G_ACTION(exported));
}

static void add_groups(const st_action_group *const *groups) {
    for (; *groups; groups++) {
        g_ptr_array_add(offer.groups, (gpointer)*groups);
        for (const st_action *action = (*groups)->actions; action->name; action++) {
            export_action(action);
        }
    }
}

void st_offer_actions(const st_page_kind *kind, void *editor) {
    if (!offer.groups) {
        offer.groups = g_ptr_array_new();
        offer.exported = g_simple_action_group_new();
        add_groups(st_window_groups);
        offer.first_of_page = offer.groups->len;
    }
    g_ptr_array_set_size(offer.groups, (gint)offer.first_of_page);
    offer.editor = editor;
    if (kind) {
        add_groups(kind->action_groups);
    }
}

void st_attach_actions(GtkWidget *window) {
    gtk_widget_insert_action_group(window, PREFIX, G_ACTION_GROUP(offer.exported));
}

void st_favour_action(const char *name) {
    gpointer kept = (gpointer)g_intern_string(name);
    offer.favoured = g_slist_prepend(g_slist_remove(offer.favoured, kept), kept);
}

static bool has_key(const st_action *action, bool (*matches)(GtkShortcutTrigger *trigger, void *user), void *user) {
    g_auto(GStrv) keys = g_strsplit(action->keys ? action->keys : "", " ", -1);
    for (char **key = keys; *key; key++) {
        g_autoptr(GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string(*key);
        if (trigger && matches(trigger, user)) {
            return true;
        }
    }
    return false;
}

const st_action *st_action_for_key(bool (*matches)(GtkShortcutTrigger *trigger, void *user), void *user) {
    for (GSList *item = offer.favoured; item; item = item->next) {
        const st_action *action = st_find_action(item->data);
        if (action && has_key(action, matches, user)) {
            return action;
        }
    }
    for (int i = 0; st_group_at(i); i++) {
        for (const st_action *action = st_group_at(i)->actions; action->name; action++) {
            if (has_key(action, matches, user)) {
                return action;
            }
        }
    }
    return NULL;
}

char *st_first_key(const st_action *action) {
    return action->keys ? g_strndup(action->keys, strcspn(action->keys, " ")) : NULL;
}

char *st_key_label(const char *key) {
    guint value = 0;
    GdkModifierType modifiers = 0;
    return key && gtk_accelerator_parse(key, &value, &modifiers) ? gtk_accelerator_get_label(value, modifiers) : NULL;
}

char *st_first_key_label(const st_action *action) {
    g_autofree char *key = st_first_key(action);
    return st_key_label(key);
}

static GtkWidget *create_button(const char *name, bool is_icon) {
    const st_action *action = st_find_action(name);
    if (!action) {
        g_critical("there is no action \"%s\"", name);
        return gtk_button_new_with_label(name);
    }
    GtkWidget *button = action->is_on ? gtk_toggle_button_new() : gtk_button_new();
    is_icon = is_icon && action->icon;
    if (is_icon) {
        gtk_button_set_icon_name(GTK_BUTTON(button), action->icon);
        gtk_widget_add_css_class(button, "flat");
    } else {
        gtk_button_set_label(GTK_BUTTON(button), action->label);
    }
    g_autofree char *exported = st_gtk_action_name(action);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), exported);
    gtk_widget_set_focus_on_click(button, FALSE);
    g_autofree char *key = st_first_key_label(action);
    g_autofree char *help = key ? g_strdup_printf("%s (%s)\n%s", action->label, key, action->help)
                                : g_strdup_printf("%s\n%s", action->label, action->help);
    return st_named(button, action->label, is_icon || key ? help : action->help);
}

GtkWidget *st_action_button(const char *name) {
    return create_button(name, false);
}

GtkWidget *st_action_icon(const char *name) {
    return create_button(name, true);
}
