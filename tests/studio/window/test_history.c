// The History panel, and a file that another program changes.
#include "author/demo/demo.h"
#include "studio/harness/studio.h"

static const char *write_demo(const char *name) {
    lb_error error;
    lb_document *demo = lb_create_demo(NULL, &error);
    require_success(demo && lb_save_document(demo, studio_path(name), NULL, &error) == LB_OK, &error);
    lb_destroy_document(demo);
    return studio_path(name);
}

static int32_t clip_count_in(const char *path) {
    lb_error error;
    lb_document *document = NULL;
    require_success(lb_load_document(path, NULL, &document, &error) == LB_OK, &error);
    int32_t count = document->clip_count;
    lb_destroy_document(document);
    return count;
}

static void a_click_goes_to_a_step(void **state) {
    (void)state;
    const char *path = write_demo("demo.glb");
    int32_t count = clip_count_in(path);
    studio_start(path);
    studio_click("History Panel");
    for (int i = 0; i < 3; i++) {
        studio_run("Duplicate Clip");
    }
    studio_click("History Steps > Duplicate* #1");
    studio_save(path);
    assert_int_equal(clip_count_in(path), count + 1);
    studio_click("History Steps > Duplicate* #3");
    studio_save(path);
    assert_int_equal(clip_count_in(path), count + 3);
}

static void a_reload_can_be_undone(void **state) {
    (void)state;
    const char *path = write_demo("demo.glb");
    int32_t count = clip_count_in(path);
    studio_start(path);
    studio_click("History Panel");
    studio_run("Duplicate Clip");
    write_demo("demo.glb");
    studio_click("Reload");
    studio_wait_for("History Steps > Reload from Disk");
    studio_key("ctrl+z");
    studio_save(path);
    assert_int_equal(clip_count_in(path), count + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_click_goes_to_a_step),
        studio_test(a_reload_can_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
