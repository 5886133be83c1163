#include "base/jobs.h"
#include "browser/folder.h"
#include "shell/state.h"
#include "support/check.h"
#include "support/files.h"

#include <unistd.h>

static void touch(const char *name) {
    const char *path = scratch_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    require(g_mkdir_with_parents(folder, 0700) == 0 && g_file_set_contents_full(path, "", 0, 0, 0600, NULL));
}

static void assert_names(char **names, const char *expected) {
    require(names);
    g_autofree char *joined = g_strjoinv(" ", names);
    assert_string_equal(joined, expected);
}

static void assert_listing(const char *search, const char *expected) {
    lb_error error = {0};
    st_listing listing;
    require_success(st_list_folder(scratch_path("takes"), search, &(lb_context){.error = &error}, &listing), &error);
    assert_names(listing.names, expected);
    assert_false(listing.is_cut_short);
    g_strfreev(listing.names);
}

static int make_files(void **state) {
    (void)state;
    g_setenv("XDG_STATE_HOME", scratch_path("state"), TRUE);
    const char *const names[] = {"take10.bvh",  "take2.bvh",       "Take3.FBX",         "notes.txt",   ".hidden.glb",
                                 "a.mask.json", "zoo/cat run.glb", "zoo/deep/run.anim", "zoo/\xff.glb"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = g_strconcat("takes/", names[i], NULL);
        touch(name);
    }
    return symlink("..", scratch_path("takes/zoo/back"));
}

static void folders_come_first_and_numbers_sort_by_value(void **state) {
    (void)state;
    assert_listing("", "zoo/ take2.bvh Take3.FBX take10.bvh");
}

static void a_search_looks_below_and_follows_no_link_round(void **state) {
    (void)state;
    assert_listing("RUN", "zoo/cat run.glb zoo/deep/run.anim");
    assert_listing("run deep", "zoo/deep/run.anim");
    assert_listing("absent", "");
}

static void the_last_folder_asked_for_wins_and_a_missing_one_says_why(void **state) {
    (void)state;
    st_go_to_folder(scratch_path("takes"));
    st_go_to_folder(scratch_path("takes/zoo/deep"));
    st_finish_jobs();
    assert_names(st_browsed_folder()->listing.names, "run.anim");
    st_go_to_folder(scratch_path("absent"));
    st_finish_jobs();
    assert_null(st_browsed_folder()->listing.names);
    assert_contains(st_browsed_folder()->failure, "absent: ");
    st_leave_folder();
}

static void recent_files_keep_their_bytes_and_the_latest_twelve(void **state) {
    (void)state;
    const char *odd = "/ a;b=\n%41\xff.glb";
    for (int i = 0; i < 20; i++) {
        g_autofree char *path = g_strdup_printf("/%d.glb", i);
        st_add_recent_file(path);
    }
    st_add_recent_file(odd);
    st_add_recent_file("/x/../15.glb");
    g_auto(GStrv) paths = st_recent_files();
    assert_int_equal(g_strv_length(paths), 12);
    assert_string_equal(paths[0], "/15.glb");
    assert_string_equal(paths[1], odd);
    assert_string_equal(paths[11], "/9.glb");
}

static void damaged_state_gives_the_defaults(void **state) {
    (void)state;
    st_save_state();
    require(g_file_set_contents(scratch_path("state/limber/studio.ini"),
                                "[window]\nwidth=-4\nheight=tall\nleft=300\n\1", -1, NULL));
    assert_int_equal(st_recall_number("width", 7, 1, 1000), 7);
    assert_int_equal(st_recall_number("height", 8, 0, 1000), 8);
    assert_int_equal(st_recall_number("left", 9, 1, 1000), 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folders_come_first_and_numbers_sort_by_value),
        cmocka_unit_test(a_search_looks_below_and_follows_no_link_round),
        cmocka_unit_test(the_last_folder_asked_for_wins_and_a_missing_one_says_why),
        cmocka_unit_test(recent_files_keep_their_bytes_and_the_latest_twelve),
        cmocka_unit_test(damaged_state_gives_the_defaults),
    };
    return cmocka_run_group_tests(tests, make_files, NULL);
}
