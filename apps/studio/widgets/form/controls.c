// A form's controls for switches, choices and text.
#include "widgets/form/controls.h"

#include "base/messages.h"
#include "core/curve.h"
#include "widgets/field_text.h"
#include "widgets/name_picker.h"
#include "widgets/pieces.h"
#include "widgets/typed.h"

GtkWidget *st_name_control(const st_slot *slot, const char *part) {
    const lb_field *field = slot->field;
    g_autofree char *label = st_slot_label(slot), *name = g_strjoin(" ", label, part, NULL);
    g_autoptr(GString) help = g_string_new(field->help ? field->help : label);
    if (field->low != 0 || field->high != 0) {
        st_measure measure = st_measure_of(field, slot->form->frame_rate, false);
        char low[ST_AMOUNT_CAPACITY], high[ST_AMOUNT_CAPACITY];
        st_spell_amount(&measure, measure.low, low);
        st_spell_amount(&measure, measure.high, high);
        g_string_append_printf(help, "\nFrom %s to %s.", low, high);
    }
    return st_named(slot->widget, name, help->str);
}

static bool is_from_user(const st_slot *slot) {
    return !slot->form->is_showing && st_slot_value(slot);
}

static void show_switch(st_slot *slot) {
    gtk_switch_set_active(GTK_SWITCH(slot->widget), *(const bool *)st_slot_value(slot));
}

static void on_switched(st_slot *slot) {
    if (is_from_user(slot)) {
        *(bool *)st_slot_value(slot) = gtk_switch_get_active(GTK_SWITCH(slot->widget));
        st_slot_changed(slot, true, true);
    }
}

GtkWidget *st_switch_control(const st_slot *place) {
    GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_CENTER, NULL);
    st_slot *slot = st_slot_attach(place, toggle, show_switch);
    g_signal_connect_swapped(toggle, "notify::active", G_CALLBACK(on_switched), slot);
    return st_name_control(slot, NULL);
}

static void show_choice(st_slot *slot) {
    const void *value = st_slot_value(slot);
    int choice = slot->field->type == LB_FIELD_BOOL ? *(const bool *)value : *(const int *)value;
    gtk_drop_down_set_selected(GTK_DROP_DOWN(slot->widget),
                               st_slot_is_given(slot) ? (guint)(choice + st_slot_is_optional(slot)) : 0);
}

static void on_chosen(st_slot *slot) {
    if (!is_from_user(slot)) {
        return;
    }
    int choice = (int)gtk_drop_down_get_selected(GTK_DROP_DOWN(slot->widget)) - st_slot_is_optional(slot);
    if (choice >= 0 && slot->field->type == LB_FIELD_BOOL) {
        *(bool *)st_slot_value(slot) = choice;
    } else if (choice >= 0) {
        *(int *)st_slot_value(slot) = choice;
    }
    st_slot_changed(slot, choice >= 0, true);
}

static void set_up_choice(void *is_short, GtkListItem *item) {
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               is_short ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL));
}

// Hovering binds a row again, so its label must stay the same widget.
static void bind_choice(void *unused G_GNUC_UNUSED, GtkListItem *item) {
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

// The button's label may be cut short, so that a long choice does not widen a panel.
static GtkListItemFactory *create_choice_factory(bool is_short) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_choice), is_short ? factory : NULL);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_choice), NULL);
    return factory;
}

GtkWidget *st_choice_control(const st_slot *place) {
    static const char *const switch_choices[] = {"off", "on", NULL};
    GtkStringList *labels = gtk_string_list_new(NULL);
    if (st_slot_is_optional(place)) {
        const char *placeholder = st_slot_look(place)->placeholder;
        gtk_string_list_append(labels, placeholder ? placeholder : "Not set");
    }
    const lb_field *field = place->field;
    for (const char *const *name = field->type == LB_FIELD_BOOL ? switch_choices : field->choices; *name; name++) {
        gtk_string_list_take(labels, st_label_of(*name));
    }
    GtkWidget *menu = gtk_drop_down_new(G_LIST_MODEL(labels), NULL);
    g_autoptr(GtkListItemFactory) cut = create_choice_factory(true), whole = create_choice_factory(false);
    g_object_set(menu, "list-factory", whole, "factory", cut, "hexpand", true, NULL);
    st_slot *slot = st_slot_attach(place, menu, show_choice);
    g_signal_connect_swapped(menu, "notify::selected", G_CALLBACK(on_chosen), slot);
    return st_name_control(slot, NULL);
}

static void show_given(st_slot *slot) {
    gtk_check_button_set_active(GTK_CHECK_BUTTON(slot->widget), st_slot_is_given(slot));
}

static void on_given(st_slot *slot) {
    if (is_from_user(slot)) {
        st_slot_changed(slot, gtk_check_button_get_active(GTK_CHECK_BUTTON(slot->widget)), true);
    }
}

GtkWidget *st_given_control(const st_slot *place) {
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_given), st_slot_attach(place, check, show_given));
    g_autofree char *label = st_slot_label(place), *name = g_strconcat("Set ", label, NULL);
    return st_named(check, name, "Whether this value is given. Otherwise it is left out.");
}

static void set_text(void *user, const char *text) {
    const char **value = st_slot_value(user);
    if (value) {
        *value = text;
        st_slot_changed(user, true, true);
    }
}

static bool take_text(void *user, const char *text, lb_error *error G_GNUC_UNUSED) {
    set_text(user, text);
    return true;
}

static char **suggestions(void *user) {
    const st_slot *slot = user;
    return slot->form->def.suggest ? slot->form->def.suggest(slot->form->def.user, slot->field) : NULL;
}

static void on_path_chosen(void *user, const char *path) {
    g_autoptr(GtkWidget) box = user;
    if (path && gtk_widget_get_root(box)) {
        set_text(st_slot_of(box), path);
    }
}

static void browse(st_slot *slot) {
    const char *const *path = st_slot_value(slot);
    st_ask_path("Choose a File", ST_PATH_TO_OPEN, path && **path ? *path : NULL, on_path_chosen,
                g_object_ref(slot->widget));
}

// The picker comes with the first names that there are to offer. `part` says that it has.
static void show_text(st_slot *slot) {
    GtkWidget *entry = gtk_widget_get_first_child(slot->widget);
    st_typed_show(entry, *(const char *const *)st_slot_value(slot));
    g_auto(GStrv) names = slot->part ? NULL : suggestions(slot);
    if (names) {
        slot->part = 1;
        g_autofree char *label = st_slot_label(slot);
        gtk_box_insert_child_after(GTK_BOX(slot->widget),
                                   st_name_picker_new(label, &(st_name_picker_def){suggestions, set_text, slot}),
                                   entry);
    }
}

GtkWidget *st_text_control(const st_slot *place) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(box, "linked");
    st_slot *slot = st_slot_attach(place, box, show_text);
    GtkWidget *entry = st_typed_new(take_text, slot);
    const char *placeholder = st_slot_look(place)->placeholder;
    if (placeholder || place->field->required) {
        gtk_entry_set_placeholder_text(GTK_ENTRY(entry), placeholder ? placeholder : "Required");
    }
    gtk_box_append(GTK_BOX(box), st_name_control(st_slot_attach(place, entry, NULL), NULL));
    if (place->field->is_path) {
        GtkWidget *button = gtk_button_new_from_icon_name("document-open-symbolic");
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(browse), slot);
        g_autofree char *label = st_slot_label(place), *name = g_strconcat("Browse for ", label, NULL);
        gtk_box_append(GTK_BOX(box), st_named(button, name, "Chooses a file."));
    }
    return box;
}

static void show_summary(st_slot *slot) {
    g_autofree char *text = NULL;
    if (slot->field->type == LB_FIELD_BYTES) {
        text = g_format_size(((const lb_bytes *)st_slot_value(slot))->size);
    } else {
        const lb_curve *curve = *(const lb_curve *const *)st_slot_value(slot);
        int32_t count = curve ? lb_curve_key_count(curve) : 0;
        text = g_strdup_printf("%d %s", count, count == 1 ? "key" : "keys");
    }
    gtk_label_set_text(GTK_LABEL(slot->widget), text);
}

GtkWidget *st_summary_control(const st_slot *place) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", true, NULL);
    gtk_widget_add_css_class(label, "dim-label");
    return st_name_control(st_slot_attach(place, label, show_summary), NULL);
}
