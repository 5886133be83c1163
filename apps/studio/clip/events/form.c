// The chosen event's values as a form, and each change of them as an operation.
#include "clip/events/events.h"

#include "clip/forms.h"
#include "core/euler.h"
#include "core/number.h"
#include "widgets/form.h"

/// A parameter, or an override whose name is TARGET.PROPERTY.
typedef struct named_value {
    const char *name, *value;
    lb_parameter_type type;
} named_value;

typedef struct value_list {
    named_value *items;
    int32_t count;
} value_list;

typedef struct event_values {
    const char *name, *socket;
    lb_moment time, duration, blend_in, blend_out;
    lb_vec3 position, rotation, scale;
    named_value *parameters, *overrides;
    int32_t parameter_count, override_count;
    bool marker;
} event_values;

static const lb_field value_fields[] = {
    {LB_FIELD(named_value, name, STRING), .help = "What the game knows it by. An override's is TARGET.PROPERTY."},
    {LB_FIELD(named_value, type, CHOICE), .choices = lb_parameter_types, .help = "What it holds."},
    {LB_FIELD(named_value, value, STRING), .help = "A number, true or false, or text, as its type says."},
};

static const lb_table value_table = LB_TABLE("value", named_value, value_fields, "A value that an event hands on.");

static const lb_field fields[] = {
    {LB_FIELD(event_values, name, STRING), .required = true, .help = "What the game knows the event by."},
    {LB_FIELD(event_values, time, MOMENT), .help = "When it happens."},
    {LB_FIELD(event_values, duration, MOMENT), .help = "How long it lasts; 0 for an instant."},
    {LB_FIELD(event_values, blend_in, MOMENT), .help = "How much of the duration its weight takes to rise."},
    {LB_FIELD(event_values, blend_out, MOMENT), .help = "How much of the duration its weight takes to fall."},
    {LB_FIELD(event_values, marker, BOOL), .help = "A sync marker names a phase of the motion, and does not fire."},
    {LB_FIELD(event_values, socket, STRING), .help = "The bone that it happens at. Empty is the character's root."},
    {LB_FIELD(event_values, position, VEC3), .unit = LB_UNIT_METRES, .help = "Its offset, in the bone's space."},
    {LB_FIELD(event_values, rotation, VEC3), .unit = LB_UNIT_ANGLE, .help = "Its turn there: about X, then Y, then Z."},
    {LB_FIELD(event_values, scale, VEC3), .help = "Its size there."},
    {LB_LIST(event_values, parameters, parameter_count, STRUCT), .table = &value_table,
     .help = "Values that the event hands to the game."},
    {LB_LIST(event_values, overrides, override_count, STRUCT), .table = &value_table,
     .help = "Properties to set on what the event spawns."},
};

static const lb_table table = LB_TABLE("event", event_values, fields, "An event.");

static const st_field_look looks[] = {
    {"marker", .label = "Sync marker"},
    {"socket", "Bone", .placeholder = "The root"},
    {0},
};

static const char *spell_value(lb_parameter_type type, double number, const char *text, GPtrArray *owned) {
    if (type >= LB_PARAMETER_STRING) {
        return text;
    }
    if (type == LB_PARAMETER_BOOL) {
        return number != 0 ? "true" : "false";
    }
    char *digits = g_malloc(LB_NUMBER_CAPACITY);
    lb_format_double(number, digits);
    g_ptr_array_add(owned, digits);
    return digits;
}

/// The lists and their texts are added to `owned`.
static event_values values_of(const st_clip_editor *editor, const lb_doc_event *event, GPtrArray *owned) {
    double angles[3] = {0, 0, 0};
    lb_euler_follow(angles, event->rotation, LB_EULER_XYZ);
    event_values values = {
        .name = event->name,
        .socket = event->socket,
        .time = st_shown_moment(editor, event->time),
        .duration = st_shown_moment(editor, event->duration),
        .blend_in = st_shown_moment(editor, event->blend_in),
        .blend_out = st_shown_moment(editor, event->blend_out),
        .position = event->position,
        .rotation = {(float)angles[0], (float)angles[1], (float)angles[2]},
        .scale = event->scale,
        .parameters = g_new(named_value, (size_t)event->parameter_count + 1),
        .overrides = g_new(named_value, (size_t)event->override_count + 1),
        .parameter_count = event->parameter_count,
        .override_count = event->override_count,
        .marker = event->is_marker,
    };
    g_ptr_array_add(owned, values.parameters);
    g_ptr_array_add(owned, values.overrides);
    for (int32_t i = 0; i < event->parameter_count; i++) {
        const lb_parameter *item = &event->parameters[i];
        values.parameters[i] =
            (named_value){item->name, spell_value(item->type, item->number, item->text, owned), item->type};
    }
    for (int32_t i = 0; i < event->override_count; i++) {
        const lb_override *item = &event->overrides[i];
        char *name = g_strconcat(item->target, item->target[0] ? "." : "", item->property, NULL);
        g_ptr_array_add(owned, name);
        values.overrides[i] = (named_value){name, spell_value(item->type, item->number, item->text, owned), item->type};
    }
    return values;
}

static bool has_name(value_list list, const char *name, int32_t except) {
    for (int32_t i = 0; i < list.count; i++) {
        if (i != except && g_str_equal(list.items[i].name, name)) {
            return true;
        }
    }
    return false;
}

// A value that is new, or has a new type, starts from something that fits.
static void set_value(st_edit *edit, const char *flag, value_list list, int32_t index, bool is_retyped) {
    const named_value *item = &list.items[index];
    const char *base = item->name[0] ? item->name : "value";
    g_autofree char *name = g_strdup(base);
    for (int number = 2; has_name((value_list){list.items, item->name[0] ? index : list.count}, name, index);
         number++) {
        g_free(name);
        name = g_strdup_printf("%s%d", base, number);
    }
    const char *value = item->value;
    char whole[LB_NUMBER_CAPACITY];
    if (item->type < LB_PARAMETER_STRING && (is_retyped || !value[0])) {
        double number = g_str_equal(value, "true") ? 1 : g_ascii_strtod(value, NULL);
        lb_format_fixed(number, item->type == LB_PARAMETER_INT ? 0 : 9, whole);
        value = item->type != LB_PARAMETER_BOOL ? whole : number != 0 ? "true" : "false";
    }
    st_edit_set(edit, flag, "%s:%s=%s", name, lb_parameter_types[item->type], value);
}

// Values are set by name, and new names go last. So from the first name that differs, all are set anew.
static void set_values(st_edit *edit, const char *flag, value_list before, value_list after) {
    int32_t same = 0;
    for (; same < MIN(before.count, after.count) && g_str_equal(before.items[same].name, after.items[same].name);
         same++) {
        bool is_retyped = before.items[same].type != after.items[same].type;
        if (is_retyped || !g_str_equal(before.items[same].value, after.items[same].value)) {
            set_value(edit, flag, after, same, is_retyped);
        }
    }
    for (int32_t i = same; i < before.count; i++) {
        st_edit_set(edit, "unset", "%s", before.items[i].name);
    }
    for (int32_t i = same; i < after.count; i++) {
        set_value(edit, flag, after, i, false);
    }
}

static void set_field(st_edit *edit, st_clip_editor *editor, const lb_field *field, const event_values *values) {
    const void *value = (const char *)values + field->offset;
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    event_values before = values_of(editor, st_current_event(editor), owned);
    if (value == &values->parameters) {
        set_values(edit, "parameter", (value_list){before.parameters, before.parameter_count},
                   (value_list){values->parameters, values->parameter_count});
    } else if (value == &values->overrides) {
        set_values(edit, "override", (value_list){before.overrides, before.override_count},
                   (value_list){values->overrides, values->override_count});
    } else if (field->type == LB_FIELD_STRING) {
        st_edit_set(edit, value == &values->name ? "rename" : field->name, "%s", *(const char *const *)value);
    } else if (field->type == LB_FIELD_MOMENT) {
        st_edit_set(edit, field->name, "%.17g", st_moment_seconds(editor, *(const lb_moment *)value));
    } else if (field->type == LB_FIELD_VEC3) {
        const lb_vec3 *vector = value;
        double factor = lb_unit_factor(field->unit);
        st_edit_set(edit, field->name, "%.17g,%.17g,%.17g", vector->x / factor, vector->y / factor, vector->z / factor);
    } else {
        st_edit_set(edit, field->name, "%s", values->marker ? "true" : "false");
    }
}

static void on_changed(void *user, const lb_field *field, const void *object, bool is_final) {
    st_clip_editor *editor = user;
    const event_values *values = object;
    const lb_doc_event *event = st_current_event(editor);
    if (!is_final || !event) {
        return;
    }
    bool moves = g_str_equal(field->name, "time");
    st_edit *edit = st_edit_new("%s event %s", moves ? "Move" : "Change", event->name);
    st_edit_add(edit, moves ? "move-events" : "set-events");
    st_edit_set(edit, "index", "%d", st_chosen_event(editor->choice));
    if (moves) {
        st_edit_set(edit, "to", "%.17g", st_moment_seconds(editor, values->time));
    } else {
        set_field(edit, editor, field, values);
    }
    st_apply_from_form(editor, edit);
}

static char **suggest(void *user, const lb_field *field) {
    return g_str_equal(field->name, "socket") ? st_bone_names(user) : NULL;
}

static void show(void *form, unsigned what G_GNUC_UNUSED) {
    st_clip_editor *editor = g_object_get_data(form, "editor");
    const lb_doc_event *event = st_current_event(editor);
    gtk_widget_set_visible(form, event != NULL);
    if (event) {
        g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
        event_values values = values_of(editor, event, owned);
        st_form_set_frame_rate(form, editor->transport.frame_rate);
        st_form_show(form, &values);
        st_form_reveal(form, "blend_in", event->duration > 0);
        st_form_reveal(form, "blend_out", event->duration > 0);
    }
}

GtkWidget *st_event_form_new(st_clip_editor *editor) {
    GtkWidget *form = st_form_new(&(st_form_def){&table, NULL, on_changed, suggest, editor, looks});
    g_object_set_data(G_OBJECT(form), "editor", editor);
    st_watch(editor->changes, ST_FORM_CHANGES | ST_EVENT_CHOSEN, show, form, G_OBJECT(form));
    show(form, 0);
    return form;
}
