#include "studio/harness/takes.h"

#include <glib.h>

const char *write_take(const char *name) {
    g_autoptr(GString) text = g_string_new("HIERARCHY\n"
                                           "ROOT Hips { OFFSET 0 0 0\n"
                                           "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
                                           "JOINT Head { OFFSET 0 50 0 CHANNELS 3 Zrotation Xrotation Yrotation\n"
                                           "End Site { OFFSET 0 20 0 } } }\n"
                                           "MOTION\nFrames: 61\nFrame Time: 0.0333333333333\n");
    for (int frame = 0; frame <= 60; frame++) {
        g_string_append_printf(text, "%d %d 0 0 0 0 %d 0 0\n", frame, frame >= 24 && frame <= 27 ? 150 : 100, frame);
    }
    lb_load_def def = lb_default_load_def();
    def.has_scale = true;
    def.scale = 0.01;
    def.up = LB_UP_Y;
    lb_document *document = read_text("take.bvh", text->str, &def);
    lb_error error = {0};
    require_success(lb_save_document(document, studio_path(name), NULL, &error) == LB_OK, &error);
    lb_destroy_document(document);
    return studio_path(name);
}

const lb_document *read_back(const char *path) {
    static lb_document *last;
    g_clear_pointer(&last, lb_destroy_document);
    lb_error error = {0};
    require_success(lb_load_document(path, NULL, &last, &error) == LB_OK, &error);
    return last;
}

const lb_document *save_and_read(const char *path) {
    studio_save(path);
    return read_back(path);
}

lb_vec3 hips_at_frame(const lb_document *document, double frame) {
    return position_of(document, "Hips", frame / 30);
}
