#include "widgets/form/slot.h"

#include "widgets/field_text.h"

#define SLOT_KEY "st-slot"

st_slot *st_slot_attach(const st_slot *place, GtkWidget *widget, void (*show)(st_slot *slot)) {
    st_slot *slot = g_memdup2(place, sizeof *place);
    slot->widget = widget;
    slot->show = show;
    g_object_set_data_full(G_OBJECT(widget), SLOT_KEY, slot, g_free);
    return slot;
}

st_slot *st_slot_of(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), SLOT_KEY);
}

char *st_slot_struct(const st_slot *slot) {
    return slot->owner ? st_slot_value(slot->owner) : slot->form->object;
}

void *st_slot_value(const st_slot *slot) {
    char *object = st_slot_struct(slot);
    if (!object || slot->index == LB_NONE) {
        return object ? object + slot->field->offset : NULL;
    }
    int32_t count;
    char *items = (char *)lb_field_values(slot->field, object, &count);
    return slot->index < count ? items + (size_t)slot->index * lb_field_value_size(slot->field) : NULL;
}

bool st_slot_is_optional(const st_slot *slot) {
    return slot->field->is_optional && slot->index == LB_NONE;
}

bool st_slot_is_given(const st_slot *slot) {
    return !st_slot_is_optional(slot) || *(bool *)(st_slot_struct(slot) + slot->field->given_offset);
}

void st_slot_changed(const st_slot *slot, bool is_given, bool is_final) {
    const lb_field *field = slot->field;
    st_form *form = slot->form;
    for (const st_slot *at = slot; at; at = at->owner) {
        if (at->field->is_optional) {
            *(bool *)(st_slot_struct(at) + at->field->given_offset) = is_given || at != slot;
        }
        field = at->field;
    }
    st_form_take(form, form->object);
    if (form->def.changed) {
        // The handler may show another object, or destroy the form, and still read this one.
        lb_arena *held = lb_arena_retain(form->arena);
        form->def.changed(form->def.user, field, form->object, is_final);
        lb_arena_release(held);
    }
}

const st_field_look *st_slot_look(const st_slot *slot) {
    return st_find_look(slot->form->def.looks, slot->field);
}

char *st_slot_label(const st_slot *slot) {
    const char *own = st_slot_look(slot)->label;
    g_autofree char *label = own ? g_strdup(own) : st_label_of(slot->field->name);
    return slot->index == LB_NONE ? g_steal_pointer(&label) : g_strdup_printf("%s %d", label, slot->index + 1);
}

void st_form_take(st_form *form, const void *object) {
    const lb_table *table = form->def.table;
    lb_error error;
    lb_arena *arena = lb_arena_create(NULL, &error);
    void *copy = arena ? lb_arena_copy(arena, object, 1, table->struct_size, &error) : NULL;
    if (!copy || !lb_table_own(table, copy, arena, &error)) {
        g_error("%s", error.message);
    }
    lb_arena_release(form->arena);
    form->arena = arena;
    form->object = copy;
    st_form_refresh(form, form->widget);
}

void st_form_refresh(st_form *form, GtkWidget *widget) {
    bool was_showing = form->is_showing;
    form->is_showing = true;
    st_slot *slot = st_slot_of(widget);
    if (slot && slot->show && st_slot_value(slot)) {
        slot->show(slot);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        if (!GTK_IS_POPOVER(child)) {
            st_form_refresh(form, child);
        }
    }
    form->is_showing = was_showing;
}
