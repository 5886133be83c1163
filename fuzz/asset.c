// Whatever is read as an asset can be written, and what is written reads again and is then written the same.
#include "author/assets/types.h"
#include "io/assets/queue_asset.h"
#include "io/assets/recipe_asset.h"
#include "io/formats.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// Reads `file` and writes it to `text`. False if it is refused.
static bool rewrite(const char *name, lb_bytes file, lb_buffer *text, lb_error *error) {
    lb_document *document = lb_read_document(name, &(lb_source){.bytes = file}, error);
    if (!document) {
        return false;
    }
    if (!lb_write_document(document, name, &(lb_sink){.contents = text}, error)) {
        (void)fprintf(stderr, "not written: %s\n", error->message);
        abort();
    }
    lb_destroy_document(document);
    return true;
}

// Whatever source an import asset names, it gets this take.
static bool give_take(const void *user, const char *relative, lb_buffer *contents, lb_error *error) {
    (void)user, (void)relative;
    lb_buffer_append_string(contents, "HIERARCHY ROOT Hips { OFFSET 0 0 0 CHANNELS 3 Xposition Zposition Yrotation\n"
                                      "JOINT Head { OFFSET 0 1 0 CHANNELS 1 Xrotation } }\n"
                                      "MOTION\nFrames: 3\nFrame Time: 0.5\n0 0 0 0\n1 2 90 10\n2 1 200 -10\n");
    return lb_buffer_check(contents, error);
}

static void read_settings(lb_bytes file) {
    lb_error error;
    lb_destroy_document(lb_read_document("in.import.json", &(lb_source){file, .read_reference = give_take}, &error));
    lb_arena *arena = lb_arena_create(NULL, &error);
    if (arena) {
        lb_read_recipe("in.recipe.json", file, &(lb_recipe){0}, arena, &(lb_context){.error = &error});
        lb_read_queue(file, &(lb_queue){0}, arena, &(lb_context){.error = &error});
    }
    lb_arena_release(arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_settings((lb_bytes){data, size});
#define FILE_NAME(type, name) "in." name ".json",
    static const char *const names[] = {"in.clip.json", "in.skeleton.json", LB_PLAYBACK_ASSET_TYPES(FILE_NAME)};
    for (size_t i = 0; i < LB_COUNT_OF(names); i++) {
        lb_error error = {0};
        lb_buffer first = lb_buffer_make(NULL);
        lb_buffer second = lb_buffer_make(NULL);
        if (rewrite(names[i], (lb_bytes){data, size}, &first, &error) &&
            (!rewrite(names[i], lb_buffer_bytes(&first), &second, &error) ||
             strcmp(lb_buffer_string(&first), lb_buffer_string(&second)) != 0)) {
            (void)fprintf(stderr, "%s\n%s%s", error.message, lb_buffer_string(&first), lb_buffer_string(&second));
            abort();
        }
        lb_buffer_free(&first);
        lb_buffer_free(&second);
    }
    return 0;
}
