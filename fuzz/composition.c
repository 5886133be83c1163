// Whatever is read as a composition is played, split, written and read again. Each file that it names is one small
// take.
#include "author/composition/evaluator.h"
#include "io/assets/asset_type.h"
#include "io/formats.h"
#include "limber/limber.h"

#include <stdlib.h>
#include <string.h>

// Simulations cost a step for each sixtieth of a second, which would only slow the search.
#define LONGEST_SECONDS 20

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static lb_result load_take(void *user, const char *path, lb_document **document, lb_error *error) {
    static const char take[] = "HIERARCHY ROOT Hips { OFFSET 0 0 0 CHANNELS 3 Xposition Zposition Yrotation\n"
                               "JOINT Arm { OFFSET 1 1 0 CHANNELS 1 Xrotation JOINT Elbow { OFFSET 1 0 0.1 CHANNELS 0\n"
                               "JOINT Hand { OFFSET 1 0 0 CHANNELS 0 } } } JOINT Head { OFFSET 0 1 0 CHANNELS 0 } }\n"
                               "MOTION\nFrames: 3\nFrame Time: 0.5\n0 0 0 0\n1 2 90 10\n2 1 200 -10\n";
    (void)user, (void)path;
    *document = lb_read_document("take.bvh", &(lb_source){.bytes = {(const uint8_t *)take, strlen(take)}}, error);
    return *document ? LB_OK : error->code;
}

static void play(const lb_document *document) {
    lb_error error;
    const lb_context context = {.error = &error};
    double duration = lb_composition_duration(lb_composition_of(document));
    lb_arena *arena = duration <= LONGEST_SECONDS ? lb_arena_create(NULL, NULL) : NULL;
    const lb_evaluator_def def = {.loader = {load_take, NULL}, .line_capacity = 16};
    lb_evaluator *evaluator = arena ? lb_create_evaluator(arena, document, &def, &context) : NULL;
    for (int i = 4; evaluator && i >= 0; i--) {
        lb_evaluate(evaluator, duration * i / 4);
    }
    lb_arena_release(arena);
}

static void write_and_read(const lb_document *document) {
    lb_buffer text = lb_buffer_make(NULL);
    lb_write_asset(document->assets->type, document->assets->value, &text);
    lb_error error;
    lb_document *again = lb_read_document("in.comp.json", &(lb_source){.bytes = lb_buffer_bytes(&text)}, &error);
    if (!again) {
        abort();
    }
    lb_destroy_document(again);
    lb_buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lb_error error;
    lb_document *document = lb_read_document("in.comp.json", &(lb_source){.bytes = {data, size}}, &error);
    lb_editor *editor;
    if (document && lb_create_editor(document, NULL, &editor, NULL) == LB_OK) {
        play(document);
        if (lb_editor_apply(editor, "split-blocks", &(lb_argument){"at", "0.7"}, 1, LB_MERGE_NONE, NULL) == LB_OK) {
            play(lb_editor_document(editor));
        }
        write_and_read(lb_editor_document(editor));
        lb_destroy_editor(editor);
    }
    lb_destroy_document(document);
    return 0;
}
