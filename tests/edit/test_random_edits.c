// Any operations at all can be undone and redone. LIMBER_EDIT_SEEDS=FIRST,COUNT runs other seeds, and lists each step.
#include "author/demo/demo.h"
#include "author/edit/change.h"
#include "io/json/table.h"
#include "support/dice.h"
#include "support/editing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STEPS 200
#define MOST_TRIES (20 * STEPS)
/// A clip that grows past either is cut down, to keep the test quick.
#define LONGEST_SECONDS 5
#define MOST_KEYS 1500

#define ONE_OF(d, ...) ((const char *[]){__VA_ARGS__}[roll_index(d, LB_COUNT_OF(((const char *[]){__VA_ARGS__})))])

static bool is_listing;

typedef struct chooser {
    dice d;
    const lb_editor *editor;
    lb_buffer line;
} chooser;

static double roll_time(chooser *c) {
    double duration = edited_clip(c->editor)->duration;
    int32_t kind = roll_index(&c->d, 8);
    return kind == 0 ? 0 : kind == 1 ? duration : kind == 2 ? roll(&c->d, -0.5, 0.5) : roll(&c->d, 0, duration);
}

static double roll_number(dice *d, const lb_field *field) {
    bool is_bounded = field->low != 0 || field->high != 0;
    double low = is_bounded ? field->low : -2, high = is_bounded ? field->high : 2;
    double usual = field->initial ? strtod(field->initial, NULL) : 0;
    int32_t kind = roll_index(d, 8);
    double number = kind == 0                ? low
                    : kind == 1              ? high
                    : usual != 0 && kind > 4 ? usual * roll(d, 0.3, 3)
                                             : fmax(low, -2) + roll(d, 0, fmin(high - low, 4));
    return field->type == LB_FIELD_INT ? floor(number) : number;
}

static bool is_named(const lb_field *field, const char *words) {
    return strstr(words, field->name) != NULL;
}

static void add_text(chooser *c, const lb_field *field) {
    dice *d = &c->d;
    const lb_document *document = lb_editor_document(c->editor);
    const lb_doc_clip *clip = edited_clip(c->editor);
    const char *bone = document->model->nodes[roll_index(d, document->model->node_count)].name;
    const lb_track *track = clip->track_count ? &clip->tracks[roll_index(d, clip->track_count)] : NULL;
    const lb_curve *curve = track ? track->curves[0] : NULL;
    if (field->is_path) {
        lb_buffer_printf(&c->line, "#%d", roll_index(d, document->clip_count));
    } else if (is_named(field, "keys")) {
        double time = curve ? lb_curve_key(curve, roll_index(d, lb_curve_key_count(curve))).time : 0;
        lb_buffer_printf(&c->line, "%.17g", time);
        if (roll_index(d, 2)) {
            lb_buffer_printf(&c->line, "..%g", time + roll(d, 0.01, 0.5));
        }
    } else if (is_named(field, "curves")) {
        lb_buffer_append_string(
            &c->line, ONE_OF(d, "rotation", "translation.y", "rotation.x", "*.z", track ? track->property : "*", bone));
    } else if (strcmp(field->name, "as") == 0) {
        lb_buffer_printf(&c->line, "n%d", roll_index(d, 1000));
    } else if (is_named(field, "name rename")) {
        lb_buffer_printf(&c->line, roll_index(d, 3) ? "n%d" : "*", roll_index(d, 1000));
    } else if (is_named(field, "translation rotation scale") && roll_index(d, 4)) {
        lb_buffer_printf(&c->line, "%g,%g,%g", roll(d, 0.5, 2), roll(d, 0.5, 2), roll(d, 0.5, 2));
    } else if (is_named(field, "parameter override")) {
        lb_buffer_append_string(&c->line, ONE_OF(d, "a=1", "a=x", "b.c:float=2", "on=true", "=", "a"));
    } else {
        lb_buffer_append_string(&c->line,
                                roll_index(d, 3) ? bone : ONE_OF(d, "xz", "a", "1", "0.5,1,2", "joint0:rotation"));
    }
}

static void add_argument(chooser *c, const lb_field *field) {
    dice *d = &c->d;
    lb_buffer_printf(&c->line, " --%s ", field->name);
    int32_t count = field->type == LB_FIELD_VEC3 ? 3 : field->type == LB_FIELD_QUAT ? 4 : 1, choices = 1;
    if (field->type == LB_FIELD_BOOL) {
        lb_buffer_append_string(&c->line, ONE_OF(d, "true", "true", "false"));
    } else if (field->type == LB_FIELD_CHOICE) {
        while (field->choices[choices]) {
            choices++;
        }
        lb_buffer_append_string(&c->line, field->choices[roll_index(d, choices)]);
    } else if (field->type == LB_FIELD_MOMENT && roll_index(d, 2)) {
        lb_buffer_printf(&c->line, "%.0ff", floor(roll_time(c) * edited_clip(c->editor)->frame_rate));
    } else if (field->type == LB_FIELD_MOMENT) {
        lb_buffer_printf(&c->line, "%.17g", roll_time(c));
    } else if (field->type == LB_FIELD_STRING) {
        add_text(c, field);
    } else {
        for (int32_t i = 0; i < count; i++) {
            lb_buffer_printf(&c->line, "%s%.10g", i ? "," : "", roll_number(d, field));
        }
    }
}

static int32_t most_keys(const lb_doc_clip *clip) {
    int32_t most = 0;
    for (int32_t t = 0; t < clip->track_count; t++) {
        const lb_curve *curve = clip->tracks[t].curves[0];
        most = curve && lb_curve_key_count(curve) > most ? lb_curve_key_count(curve) : most;
    }
    return most;
}

static const char *choose_line(chooser *c) {
    lb_buffer_truncate(&c->line, 0);
    const lb_doc_clip *clip = edited_clip(c->editor);
    if (clip->duration > LONGEST_SECONDS || clip->frame_rate > 120 || most_keys(clip) > MOST_KEYS) {
        return clip->duration > LONGEST_SECONDS ? "trim-tail --at 1" : "frame-rate --rate 30";
    }
    int32_t count = 1;
    while (lb_operation_at((size_t)count)) {
        count++;
    }
    const lb_operation *operation;
    do {
        operation = lb_operation_at((size_t)roll_index(&c->d, count));
    } while ((operation->traits & LB_EDITS_ASSET) == LB_EDITS_ASSET);
    lb_field rows[LB_MOST_STEP_FIELDS];
    lb_table table = lb_step_table(operation, rows);
    lb_buffer_append_string(&c->line, table.name);
    for (const lb_field *field = rows; field < rows + table.field_count; field++) {
        if (field->required || roll_index(&c->d, field < rows + operation->table.field_count ? 3 : 6) == 0) {
            add_argument(c, field);
        }
    }
    return lb_buffer_string(&c->line);
}

static lb_buffer bytes_of(const lb_document *document) {
    lb_buffer bytes = lb_buffer_make(NULL);
    for (int32_t i = 0; i < document->clip_count; i++) {
        lb_json_writer writer = lb_json_writer_make(&bytes, false);
        lb_json_begin_object(&writer, LB_JSON_INLINE);
        lb_json_write_fields(&writer, &lb_clip_table, document->clips[i]);
        lb_json_end_object(&writer);
    }
    for (const lb_node *node = document->model->nodes; node < document->model->nodes + document->model->node_count;
         node++) {
        lb_buffer_append_string(&bytes, node->path);
        lb_buffer_append(&bytes, &node->rest, sizeof node->rest);
        lb_buffer_append(&bytes, &node->retarget, node->has_retarget ? sizeof node->retarget : 0);
    }
    for (int32_t i = 0; i < document->model->skin_count; i++) {
        const lb_doc_skin *skin = &document->model->skins[i];
        lb_buffer_append(&bytes, skin->joints, (size_t)skin->joint_count * sizeof *skin->joints);
        lb_buffer_append(&bytes, skin->inverse_binds, (size_t)skin->joint_count * sizeof *skin->inverse_binds);
    }
    return bytes;
}

static void expect_bytes(const lb_editor *editor, lb_buffer *expected) {
    lb_buffer bytes = bytes_of(lb_editor_document(editor));
    require(bytes.size == expected->size && memcmp(bytes.data, expected->data, bytes.size) == 0);
    lb_buffer_free(&bytes);
    lb_buffer_free(expected);
}

static void make_steps(lb_editor *editor, uint64_t seed) {
    chooser c = {{seed}, editor, lb_buffer_make(NULL)};
    for (int tries = 0; lb_editor_undo_count(editor) < STEPS; tries++) {
        require(tries < MOST_TRIES);
        int32_t clip_count = lb_editor_document(editor)->clip_count;
        if (clip_count == 0) {
            require(lb_editor_undo(editor, NULL) == LB_OK);
            continue;
        }
        lb_editor_set_clip(editor, roll_index(&c.d, 4) ? lb_editor_clip(editor) : roll_index(&c.d, clip_count));
        const char *line = choose_line(&c);
        if (is_listing) {
            fprintf(stderr, "%llu, clip %d: %s\n", (unsigned long long)seed, lb_editor_clip(editor), line);
        }
        const lb_document *before = lb_editor_document(editor);
        lb_result result =
            try_edit(editor, roll_index(&c.d, 4) ? LB_MERGE_NONE : (lb_merge)(1 + roll_index(&c.d, 2)), "%s", line);
        require(result == LB_OK || lb_editor_document(editor) == before);
        // This code is for bad data, and so means that an operation made some.
        if (result == LB_ERROR_INVALID && !strstr(heard.error.message, " takes ")) {
            fail_at(__FILE__, __LINE__, "seed %llu: %s: %s", (unsigned long long)seed, line, heard.error.message);
        }
    }
    lb_buffer_free(&c.line);
}

static void check_seed(const lb_document *document, uint64_t seed) {
    lb_buffer original = bytes_of(document);
    lb_editor *editor = editor_of(document);
    make_steps(editor, seed);
    lb_buffer edited = bytes_of(lb_editor_document(editor));
    for (int i = 0; i < STEPS; i++) {
        require(lb_editor_undo(editor, NULL) == LB_OK);
    }
    assert_true(lb_documents_equal(lb_editor_document(editor), document));
    expect_bytes(editor, &original);
    for (int i = 0; i < STEPS; i++) {
        require(lb_editor_redo(editor, NULL) == LB_OK);
    }
    expect_bytes(editor, &edited);
    lb_destroy_editor(editor);
}

// Odd seeds edit every kind of curve, and even ones a character with feet and sides.
static void any_operations_undone_give_the_original_bytes(void **state) {
    (void)state;
    char *given = getenv("LIMBER_EDIT_SEEDS");
    is_listing = given != NULL;
    uint64_t first = given ? strtoull(given, &given, 10) : 1;
    uint64_t count = !given ? 4 : *given ? strtoull(given + 1, NULL, 10) : 1;
    lb_document *character = lb_create_demo(NULL, NULL);
    require(character);
    for (uint64_t seed = first; seed < first + count; seed++) {
        lb_document *varied = seed % 2 ? varied_document(seed) : NULL;
        check_seed(varied ? varied : character, seed);
        lb_destroy_document(varied);
    }
    lb_destroy_document(character);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_operations_undone_give_the_original_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
