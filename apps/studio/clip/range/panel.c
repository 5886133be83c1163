#include "clip/range/range.h"

#include "clip/forms.h"
#include "settings/settings.h"
#include "widgets/form.h"
#include "widgets/pieces.h"

typedef struct range_values {
    lb_moment start, end;
    bool has_start, has_end, only_chosen, ripple;
} range_values;

static const lb_field fields[] = {
    {LB_OPTIONAL(range_values, start, has_start, MOMENT), .help = "Where the range begins, such as 12f or 0.4s."},
    {LB_OPTIONAL(range_values, end, has_end, MOMENT), .help = "Where the range ends, such as 24f or 0.8s."},
    {LB_FIELD(range_values, only_chosen, BOOL), .help = "Leaves the curves that are not selected as they are."},
    {LB_FIELD(range_values, ripple, BOOL),
     .help = "Whether cutting and deleting close the gap. Otherwise the last pose holds across it."},
};

static const lb_table table = LB_TABLE("range", range_values, fields, "The timeline's range.");

static const st_field_look looks[] = {
    {"start", .placeholder = "No range"},
    {"end", .placeholder = "No range"},
    {"only_chosen", .label = "Selected curves only"},
    {"ripple", .label = "Close the gap"},
    {"align", .label = "Align to the figure"},
    {"factor", "Stretch by", .step = 0.05},
    {"by", .label = "Shift by"},
    {"duration", "Transition", .placeholder = "As the range"},
    {0},
};

typedef struct range_panel {
    st_clip_editor *editor;
    GtkWidget *column, *summary;
    GtkWidget *range_forms[2], *option_forms[3];
} range_panel;

// An end that is typed past the other takes that along to the clip's own end.
static void set_range(st_clip_editor *editor, const range_values *values, bool is_start) {
    st_transport *transport = &editor->transport;
    if (is_start ? !values->has_start : !values->has_end) {
        st_transport_set_range(transport, NULL);
        return;
    }
    lb_interval range = transport->has_range ? transport->range : (lb_interval){0, transport->duration};
    if (is_start) {
        range.start = st_moment_seconds(editor, values->start);
        range.end = range.end > range.start ? range.end : transport->duration;
    } else {
        range.end = st_moment_seconds(editor, values->end);
        range.start = range.start < range.end ? range.start : 0;
    }
    st_transport_set_range(transport, &range);
}

static void on_range_changed(void *user, const lb_field *field, const void *object, bool is_final G_GNUC_UNUSED) {
    st_clip_editor *editor = user;
    const range_values *values = object;
    if (field->type == LB_FIELD_MOMENT) {
        set_range(editor, values, g_str_equal(field->name, "start"));
    } else if (g_str_equal(field->name, "ripple")) {
        ST_SET(general.ripple_delete, values->ripple);
    } else {
        editor->only_chosen_curves = values->only_chosen;
    }
    st_announce(editor->changes, ST_MODE_CHANGED);
}

static void on_option_changed(void *user, const lb_field *field G_GNUC_UNUSED, const void *object,
                              bool is_final G_GNUC_UNUSED) {
    st_clip_editor *editor = user;
    *st_range_options_of(editor) = *(const st_range_options *)object;
    st_announce(editor->changes, ST_MODE_CHANGED);
}

static void show(void *user, unsigned what G_GNUC_UNUSED) {
    range_panel *panel = user;
    st_clip_editor *editor = panel->editor;
    const st_transport *transport = &editor->transport;
    const range_values values = {st_shown_moment(editor, transport->range.start),
                                 st_shown_moment(editor, transport->range.end),
                                 transport->has_range,
                                 transport->has_range,
                                 editor->only_chosen_curves,
                                 st_settings()->general.ripple_delete};
    for (size_t i = 0; i < G_N_ELEMENTS(panel->range_forms); i++) {
        st_form_set_frame_rate(panel->range_forms[i], transport->frame_rate);
        st_form_show(panel->range_forms[i], &values);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(panel->option_forms); i++) {
        st_form_set_frame_rate(panel->option_forms[i], transport->frame_rate);
        st_form_show(panel->option_forms[i], st_range_options_of(editor));
    }
    double length = transport->range.end - transport->range.start;
    g_autofree char *summary = g_strdup_printf("%.2f s · %.6g frames", length, length * transport->frame_rate);
    gtk_label_set_text(GTK_LABEL(panel->summary),
                       transport->has_range ? summary : "Drag under the ruler, or press I and O.");
}

static GtkWidget *add_form(range_panel *panel, const lb_table *shown_table, const char *const *shown) {
    GtkWidget *form = st_form_new(&(st_form_def){
        shown_table, shown, shown_table == &table ? on_range_changed : on_option_changed, NULL, panel->editor, looks});
    gtk_box_append(GTK_BOX(panel->column), form);
    return form;
}

static GtkWidget *create(void *editor) {
    static const char *const ends[] = {"start", "end", "only_chosen", NULL};
    static const char *const bridging[] = {"duration", "blend", "keep_place", NULL};
    static const char *const deleting[] = {"ripple", NULL};
    static const char *const pasting[] = {"paste_mode", "align", NULL};
    static const char *const timing[] = {"factor", "by", NULL};
    static const char *const keyed[] = {"range.delete", "range.cut", "range.copy", "range.paste", NULL};
    GtkWidget *column = st_column();
    range_panel *panel = g_new(range_panel, 1);
    *panel = (range_panel){.editor = editor, .column = column, .summary = st_hint("")};
    g_object_set_data_full(G_OBJECT(column), "panel", panel, g_free);
    gtk_box_append(GTK_BOX(column), panel->summary);
    panel->range_forms[0] = add_form(panel, &table, ends);
    st_add_buttons(column, (const char *[]){"range.trim-head", "range.trim-tail", "range.crop", "range.reverse",
                                            "range.extract", "range.export", NULL});
    st_add_heading(column, "Bridge");
    panel->option_forms[0] = add_form(panel, &st_range_options_table, bridging);
    st_add_buttons(column, (const char *[]){"range.bridge", "range.export-bridged", NULL});
    st_add_heading(column, "Cut and Paste");
    panel->range_forms[1] = add_form(panel, &table, deleting);
    panel->option_forms[1] = add_form(panel, &st_range_options_table, pasting);
    st_add_buttons(column, keyed);
    st_add_heading(column, "Timing");
    panel->option_forms[2] = add_form(panel, &st_range_options_table, timing);
    st_add_buttons(column, (const char *[]){"range.stretch", "range.shift", "range.snap", "range.bake", NULL});
    st_claim_keys(column, keyed);
    st_watch(panel->editor->changes, ST_FORM_CHANGES | ST_RANGE_CHANGED, show, panel, G_OBJECT(column));
    show(panel, 0);
    return column;
}

const st_panel st_range_panel = {"range", "Range", "limber-range-symbolic", create, ST_RIGHT_SIDE, false};
