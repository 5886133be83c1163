// A form's rows for a list. Only one page has widgets, so a list may be of any length.
#include "widgets/form/controls.h"
#include "widgets/form/rows.h"
#include "widgets/pieces.h"

#define PAGE_SIZE_IN_ITEMS 20

static int32_t count_of(const st_slot *slot) {
    int32_t count = 0;
    const char *object = st_slot_struct(slot);
    if (object) {
        lb_field_values(slot->field, object, &count);
    }
    return count;
}

static void set_items(const st_slot *slot, void *items, int32_t count) {
    char *object = st_slot_struct(slot);
    memcpy(object + slot->field->offset, &items, sizeof items);
    memcpy(object + slot->field->count_offset, &count, sizeof count);
    st_slot_changed(slot, true, true);
}

static char *items_of(const st_slot *slot) {
    int32_t count;
    return (char *)lb_field_values(slot->field, st_slot_struct(slot), &count);
}

static void add_item(st_slot *list) {
    size_t size = lb_field_value_size(list->field);
    int32_t count = count_of(list);
    g_autofree char *items = g_malloc0_n((size_t)count + 1, size);
    if (count > 0) {
        memcpy(items, items_of(list), (size_t)count * size);
    }
    lb_field_init_value(list->field, items + (size_t)count * size);
    list->part = count / PAGE_SIZE_IN_ITEMS;
    set_items(list, items, count + 1);
}

static void remove_item(st_slot *item) {
    char *value = st_slot_value(item);
    if (value) {
        size_t size = lb_field_value_size(item->field);
        int32_t count = count_of(item);
        memmove(value, value + size, (size_t)(count - item->index - 1) * size);
        set_items(item, items_of(item), count - 1);
    }
}

static void raise_item(st_slot *item) {
    char *value = st_slot_value(item);
    if (value && item->index > 0) {
        size_t size = lb_field_value_size(item->field);
        g_autofree char *kept = g_memdup2(value, size);
        memcpy(value, value - size, size);
        memcpy(value - size, kept, size);
        st_slot_changed(item, true, true);
    }
}

static GtkWidget *add_button(GtkWidget *line, st_slot *slot, const char *icon, const char *verb, const char *help,
                             void (*act)(st_slot *slot)) {
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", false, "valign", GTK_ALIGN_START, NULL);
    g_autofree char *label = st_slot_label(slot), *name = g_strjoin(" ", verb, label, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(act), slot);
    gtk_box_append(GTK_BOX(line), st_named(button, name, help));
    return button;
}

static GtkWidget *create_item(const st_slot *list, int32_t index) {
    const st_slot place = {.form = list->form, .owner = list->owner, .field = list->field, .index = index};
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2), *control = st_value_control(&place);
    st_slot *item = st_slot_attach(&place, line, NULL);
    gtk_widget_set_hexpand(control, true);
    GtkWidget *buttons = line;
    if (GTK_IS_EXPANDER(control)) {
        // The buttons lie over the section's title, so that its rows have the whole width.
        buttons = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
        gtk_widget_set_margin_end(gtk_expander_get_label_widget(GTK_EXPANDER(control)), 72);
        control = g_object_new(GTK_TYPE_OVERLAY, "child", control, NULL);
        gtk_overlay_add_overlay(GTK_OVERLAY(control), buttons);
    }
    gtk_box_append(GTK_BOX(line), control);
    gtk_widget_set_sensitive(add_button(buttons, item, "go-up-symbolic", "Raise", "Moves this item up.", raise_item),
                             index > 0);
    add_button(buttons, item, "list-remove-symbolic", "Remove", "Removes this item.", remove_item);
    return line;
}

static void turn_back(st_slot *list) {
    list->part--;
    st_form_refresh(list->form, list->widget);
}

static void turn_on(st_slot *list) {
    list->part++;
    st_form_refresh(list->form, list->widget);
}

// Rows that stay keep their widgets, and so their focus and what is open.
static void show_page(st_slot *list, GtkWidget *page, int32_t first, int32_t end) {
    GtkWidget *row = gtk_widget_get_first_child(page);
    int32_t next = first;
    while (row) {
        GtkWidget *after = gtk_widget_get_next_sibling(row);
        if (next < end && st_slot_of(row)->index == next) {
            next++;
        } else {
            gtk_box_remove(GTK_BOX(page), row);
        }
        row = after;
    }
    for (; next < end; next++) {
        gtk_box_append(GTK_BOX(page), create_item(list, next));
    }
    gtk_widget_set_visible(page, end > first);
}

static void show_list(st_slot *list) {
    int32_t count = count_of(list), last_page = MAX(count - 1, 0) / PAGE_SIZE_IN_ITEMS;
    list->part = CLAMP(list->part, 0, last_page);
    int32_t first = list->part * PAGE_SIZE_IN_ITEMS, end = MIN(first + PAGE_SIZE_IN_ITEMS, count);
    GtkWidget *heading = gtk_widget_get_first_child(list->widget), *title = gtk_widget_get_first_child(heading);
    GtkWidget *back = gtk_widget_get_next_sibling(title), *on = gtk_widget_get_next_sibling(back);
    g_autofree char *label = st_slot_label(list);
    g_autofree char *paged = g_strdup_printf("%s %d–%d of %d", label, first + 1, end, count);
    gtk_label_set_text(GTK_LABEL(title), last_page > 0 ? paged : label);
    g_object_set(back, "visible", last_page > 0, "sensitive", list->part > 0, NULL);
    g_object_set(on, "visible", last_page > 0, "sensitive", list->part < last_page, NULL);
    show_page(list, gtk_widget_get_next_sibling(heading), first, end);
}

GtkWidget *st_list_rows(const st_slot *place) {
    GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2), *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    st_slot *list = st_slot_attach(place, rows, show_list);
    gtk_box_append(GTK_BOX(heading), st_field_label(place));
    add_button(heading, list, "go-previous-symbolic", "Earlier", "Shows the items before these.", turn_back);
    add_button(heading, list, "go-next-symbolic", "Later", "Shows the items after these.", turn_on);
    add_button(heading, list, "list-add-symbolic", "Add to", "Adds an item at the end.", add_item);
    gtk_box_append(GTK_BOX(rows), heading);
    gtk_box_append(GTK_BOX(rows), gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    return rows;
}
