// Inside a form: the place in its object that a control shows and sets.
#ifndef ST_WIDGETS_FORM_SLOT_H
#define ST_WIDGETS_FORM_SLOT_H

#include "widgets/form.h"

typedef struct st_form {
    st_form_def def;
    GtkWidget *widget;
    /// The arena holds the object and all that it points to.
    lb_arena *arena;
    void *object;
    double frame_rate;
    bool is_roomy;
    /// While set, signals come from the form and not from the user.
    bool is_showing;
} st_form;

typedef struct st_slot st_slot;

/// A field, or one item of a list. It holds no pointer into the object, which moves with every change.
struct st_slot {
    st_form *form;
    /// The struct that has the field, or NULL for the form's object.
    const st_slot *owner;
    const lb_field *field;
    /// The item, or LB_NONE.
    int32_t index;
    /// Which number of a vector, or which page of a list.
    int32_t part;
    GtkWidget *widget;
    /// Brings the widget up to date. The value exists.
    void (*show)(st_slot *slot);
};

/// Copies `place` for a widget, which owns the copy.
st_slot *st_slot_attach(const st_slot *place, GtkWidget *widget, void (*show)(st_slot *slot));
st_slot *st_slot_of(GtkWidget *widget);

/// The struct that has the field, and the value. NULL where a list has become too short.
char *st_slot_struct(const st_slot *slot);
void *st_slot_value(const st_slot *slot);

/// Only a whole field is optional: an item is not.
bool st_slot_is_optional(const st_slot *slot);
bool st_slot_is_given(const st_slot *slot);

/// After the user has changed the value in place: marks it as given or not, shows it, and tells the form's owner. The
/// value may point to memory that lasts only for this call. The slot may be gone afterwards.
void st_slot_changed(const st_slot *slot, bool is_given, bool is_final);

/// Never NULL.
const st_field_look *st_slot_look(const st_slot *slot);

/// Such as "Bone", or "Bones 2" for an item. Free it with g_free().
char *st_slot_label(const st_slot *slot);

/// Makes the form's object a copy of this one, and shows it.
void st_form_take(st_form *form, const void *object);

/// Shows the slots of a widget and of all in it.
void st_form_refresh(st_form *form, GtkWidget *widget);

#endif
