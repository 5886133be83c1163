// A form's controls for numbers, alone and in vectors.
#include "widgets/form/controls.h"

#include "core/euler.h"
#include "settings/settings.h"
#include "widgets/number.h"

#include <math.h>

#define ANGLES_KEY "st-angles"
#define HELD_KEY "st-held"

static st_measure measure_of(const st_slot *slot) {
    static const lb_field angle = {.type = LB_FIELD_DOUBLE, .unit = LB_UNIT_ANGLE};
    st_measure measure = st_measure_of(slot->field->type == LB_FIELD_QUAT ? &angle : slot->field,
                                       slot->form->frame_rate, st_settings()->timeline.time_format != ST_TIME_SECONDS);
    measure.as_timeline = measure.in_frames && st_settings()->timeline.time_format == ST_TIME_SMPTE;
    double step = st_slot_look(slot)->step;
    measure.step = step > 0 ? step : measure.step;
    return measure;
}

// The three controls of a rotation share its angles, so that those stay as they were typed.
static double *angles_of(const st_slot *slot) {
    return g_object_get_data(G_OBJECT(gtk_widget_get_parent(slot->widget)), ANGLES_KEY);
}

static double amount_of(const st_slot *slot, const st_measure *measure) {
    const void *value = st_slot_value(slot);
    switch (slot->field->type) {
    case LB_FIELD_INT:
        return *(const int32_t *)value;
    case LB_FIELD_DOUBLE:
        return *(const double *)value / measure->size;
    case LB_FIELD_MOMENT:
        return lb_moment_seconds(*(const lb_moment *)value, measure->frame_rate) / measure->size;
    case LB_FIELD_QUAT:
        return angles_of(slot)[slot->part] / measure->size;
    default:
        return ((const float *)value)[slot->part] / measure->size;
    }
}

static void set_amount(void *user, double amount, bool is_final) {
    const st_slot *slot = user;
    void *value = st_slot_value(slot);
    if (!value) {
        return;
    }
    st_measure measure = measure_of(slot);
    if (slot->field->type == LB_FIELD_INT) {
        *(int32_t *)value = (int32_t)amount;
    } else if (slot->field->type == LB_FIELD_DOUBLE) {
        *(double *)value = amount * measure.size;
    } else if (slot->field->type == LB_FIELD_MOMENT) {
        *(lb_moment *)value = (lb_moment){amount, measure.in_frames};
    } else if (slot->field->type == LB_FIELD_QUAT) {
        angles_of(slot)[slot->part] = amount * measure.size;
        *(lb_quat *)value = lb_quat_from_euler(angles_of(slot), LB_EULER_ZXY);
    } else {
        ((float *)value)[slot->part] = (float)CLAMP(amount * measure.size, -FLT_MAX, FLT_MAX);
    }
    st_slot_changed(slot, true, is_final);
}

static void clear(void *user) {
    if (st_slot_value(user)) {
        st_slot_changed(user, false, true);
    }
}

static bool is_vector(const lb_field *field) {
    return field->type == LB_FIELD_VEC3 || field->type == LB_FIELD_QUAT || field->type == LB_FIELD_MATRIX;
}

static void show_number(st_slot *slot) {
    st_measure measure = measure_of(slot);
    st_number_show(gtk_widget_get_first_child(slot->widget), &measure, amount_of(slot, &measure),
                   is_vector(slot->field) || st_slot_is_given(slot));
}

static GtkWidget *create_number(const st_slot *place, const char *part) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    st_slot *slot = st_slot_attach(place, box, show_number);
    bool may_clear = st_slot_is_optional(place) && !is_vector(place->field);
    GtkWidget *number = st_number_new(&(st_number_def){set_amount, may_clear ? clear : NULL, slot});
    if (may_clear) {
        const char *placeholder = st_slot_look(place)->placeholder;
        gtk_entry_set_placeholder_text(GTK_ENTRY(number), placeholder ? placeholder : "Not set");
    }
    gtk_box_append(GTK_BOX(box), st_name_control(st_slot_attach(place, number, NULL), part));
    return box;
}

GtkWidget *st_number_control(const st_slot *place) {
    return create_number(place, NULL);
}

static void show_slider(st_slot *slot) {
    st_measure measure = measure_of(slot);
    gtk_range_set_value(GTK_RANGE(slot->widget), amount_of(slot, &measure));
}

static void on_slide(GtkRange *slider, st_slot *slot) {
    if (!slot->form->is_showing) {
        st_measure measure = measure_of(slot);
        set_amount(slot, st_step_amount(&measure, gtk_range_get_value(slider), 0),
                   !g_object_get_data(G_OBJECT(slider), HELD_KEY));
    }
}

// A slider claims its drags and does not tell of their end, so the raw events do.
static gboolean on_slider_event(st_slot *slot, GdkEvent *event) {
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN) {
        g_object_set_data(G_OBJECT(slot->widget), HELD_KEY, slot);
    } else if ((type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END) &&
               g_object_steal_data(G_OBJECT(slot->widget), HELD_KEY)) {
        on_slide(GTK_RANGE(slot->widget), slot);
    }
    return false;
}

GtkWidget *st_slider_control(const st_slot *place) {
    st_measure measure = measure_of(place);
    const st_field_look *look = st_slot_look(place);
    GtkWidget *slider =
        gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, look->slider_low, look->slider_high, measure.step);
    gtk_range_set_round_digits(GTK_RANGE(slider), -1);
    st_slot *slot = st_slot_attach(place, slider, show_slider);
    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(events, "event", G_CALLBACK(on_slider_event), slot);
    gtk_widget_add_controller(slider, events);
    g_signal_connect(slider, "value-changed", G_CALLBACK(on_slide), slot);
    return st_name_control(slot, "slider");
}

static void follow_rotation(st_slot *slot) {
    double *angles = g_object_get_data(G_OBJECT(slot->widget), ANGLES_KEY);
    lb_quat rotation = *(const lb_quat *)st_slot_value(slot), typed = lb_quat_from_euler(angles, LB_EULER_ZXY);
    if (lb_quat_angle(rotation, typed) > 1e-5) {
        angles[0] = angles[1] = angles[2] = 0;
        lb_euler_follow(angles, rotation, LB_EULER_ZXY);
    }
}

GtkWidget *st_vector_control(const st_slot *place) {
    static const char *const axes[] = {"X", "Y", "Z"};
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 4, "row-spacing", 4, "column-homogeneous", true,
                                   "hexpand", true, NULL);
    if (place->field->type == LB_FIELD_QUAT) {
        g_object_set_data_full(G_OBJECT(grid), ANGLES_KEY, g_new0(double, 3), g_free);
        st_slot_attach(place, grid, follow_rotation);
    }
    bool is_matrix = place->field->type == LB_FIELD_MATRIX;
    st_slot cell = *place;
    for (cell.part = 0; cell.part < (is_matrix ? 12 : 3); cell.part++) {
        int row = cell.part / 4, column = cell.part % 4;
        g_autofree char *part =
            is_matrix ? g_strdup_printf("row %d column %d", row + 1, column + 1) : g_strdup(axes[column]);
        gtk_grid_attach(GTK_GRID(grid), create_number(&cell, part), column, row, 1, 1);
    }
    return grid;
}
