// A form with every type of field, beside what its owner was last told, as JSON.
#include "base/messages.h"
#include "core/curve.h"
#include "io/json/table.h"
#include "widgets/form.h"
#include "widgets/pieces.h"

#include <adwaita.h>

#define LONG_LIST 65000

typedef struct branch {
    const char *title;
    struct branch *twigs;
    int32_t twig_count;
} branch;

typedef struct limits {
    float swing;
} limits;

typedef struct sample {
    bool is_on, maybe, has_maybe, has_reach, has_limits;
    int32_t count;
    double reach, share;
    const char *bone;
    lb_unit mood;
    lb_vec3 place;
    lb_quat turn;
    lb_moment when;
    lb_matrix frame;
    lb_bytes data;
    const lb_curve *curve;
    limits limits;
    branch *branches;
    int32_t *numbers;
    int32_t branch_count, number_count;
} sample;

static const lb_table branch_table;

static const lb_field branch_fields[] = {
    {LB_FIELD(branch, title, STRING), .help = "Text."},
    {LB_LIST(branch, twigs, twig_count, STRUCT), .table = &branch_table, .help = "A table in itself."},
};

static const lb_table branch_table = LB_TABLE("branch", branch, branch_fields, "A tree.");
static const lb_field limit_fields[] = {{LB_FIELD(limits, swing, FLOAT), .unit = LB_UNIT_ANGLE, .help = "An angle."}};
static const lb_table limit_table = LB_TABLE("limits", limits, limit_fields, "An inner struct.");

static const lb_field fields[] = {
    {LB_FIELD(sample, is_on, BOOL), .help = "A switch."},
    {LB_OPTIONAL(sample, maybe, has_maybe, BOOL), .help = "An optional switch."},
    {LB_FIELD(sample, count, INT), .low = 1, .high = 9, .initial = "3", .help = "A whole number."},
    {LB_OPTIONAL(sample, reach, has_reach, DOUBLE), .unit = LB_UNIT_METRES, .high = 1, .help = "A length."},
    {LB_FIELD(sample, share, DOUBLE), .high = 1, .help = "A number with a slider."},
    {LB_FIELD(sample, bone, STRING), .help = "Text with suggestions."},
    {LB_FIELD(sample, mood, CHOICE), .choices = (const char *const[]){"calm", "very-wild", NULL}, .help = "A choice."},
    {LB_FIELD(sample, place, VEC3), .unit = LB_UNIT_METRES, .help = "A vector."},
    {LB_FIELD(sample, turn, QUAT), .help = "A rotation."},
    {LB_FIELD(sample, when, MOMENT), .help = "A time."},
    {LB_OPTIONAL(sample, limits, has_limits, STRUCT), .table = &limit_table, .help = "An optional struct."},
    {LB_LIST(sample, branches, branch_count, STRUCT), .table = &branch_table, .help = "A list of structs."},
    {LB_FIELD(sample, frame, MATRIX), .help = "A matrix."},
    {LB_FIELD(sample, data, BYTES), .help = "Bytes."},
    {LB_FIELD(sample, curve, CURVE), .help = "A curve."},
    {LB_LIST(sample, numbers, number_count, INT), .help = "A long list."},
};

static const lb_table table = LB_TABLE("sample", sample, fields, "One of each.");
static GtkWidget *told, *said;

static void on_changed(void *user G_GNUC_UNUSED, const lb_field *field, const void *object, bool is_final) {
    sample shown = *(const sample *)object;
    int32_t whole_count = shown.number_count;
    shown.number_count = MIN(whole_count, 22);
    lb_buffer text = lb_buffer_make(NULL);
    lb_buffer_printf(&text, "%s %d {", is_final ? "final" : "passing", whole_count);
    lb_json_writer writer = lb_json_writer_make(&text, false);
    lb_json_write_fields(&writer, &(lb_table){"", "", sizeof(sample), field, 1}, &shown);
    lb_buffer_append_string(&text, "}");
    gtk_label_set_text(GTK_LABEL(told), lb_buffer_string(&text));
    lb_buffer_free(&text);
}

static char **suggest(void *user G_GNUC_UNUSED, const lb_field *field) {
    return strcmp(field->name, "bone") == 0 ? g_strsplit("Hips|<b>&_Arm|Bad\xff", "|", -1) : NULL;
}

static void say(const char *text) {
    gtk_label_set_text(GTK_LABEL(said), text);
}

static GtkWidget *create_form(void) {
    static const st_field_look looks[] = {{.name = "share", .slider_high = 1}, {0}};
    GtkWidget *form =
        st_form_new(&(st_form_def){.table = &table, .changed = on_changed, .suggest = suggest, .looks = looks});
    sample start = *(const sample *)st_form_object(form);
    g_autofree int32_t *numbers = g_new(int32_t, LONG_LIST);
    for (int32_t i = 0; i < LONG_LIST; i++) {
        numbers[i] = i;
    }
    start.numbers = numbers;
    start.number_count = LONG_LIST;
    st_form_show(form, &start);
    st_form_set_frame_rate(form, 24);
    return form;
}

int main(void) {
    static const st_messenger messenger = {.say = say};
    adw_init();
    st_set_messenger(&messenger);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12), *words = st_column();
    told = st_named(st_paragraph("Nothing", NULL), "Told", "The last change.");
    said = st_named(st_paragraph("Nothing", NULL), "Said", "The last message.");
    gtk_widget_set_hexpand(words, true);
    gtk_box_append(GTK_BOX(words), told);
    gtk_box_append(GTK_BOX(words), said);
    gtk_box_append(GTK_BOX(line),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", create_form(), "width-request", 300, "hexpand",
                                false, "overlay-scrolling", false, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
    gtk_box_append(GTK_BOX(line), words);
    gtk_window_present(g_object_new(GTK_TYPE_WINDOW, "child", line, "title", "Forms", NULL));
    while (g_list_model_get_n_items(gtk_window_get_toplevels()) > 0) {
        g_main_context_iteration(NULL, true);
    }
    return 0;
}
