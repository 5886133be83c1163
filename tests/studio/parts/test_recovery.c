// The journal of unsaved work, and getting that back.
#include "author/demo/demo.h"
#include "author/edit/change.h"
#include "io/formats.h"
#include "session/journal/journal.h"
#include "studio/parts/sessions.h"
#include "support/dice.h"

static void write_entry(st_journal *journal, const lb_document *document) {
    lb_error error;
    st_journal_entry entry = {lb_document_snapshot(document, NULL, &error), .title = "Test"};
    require_success(st_journal_write(journal, &entry, &error), &error);
    lb_destroy_document(entry.document);
}

static lb_document *read_entry(const char *path) {
    st_journal_entry entry;
    lb_error error;
    require_success(st_journal_read(path, &entry, &error), &error);
    return entry.document;
}

static bool append_beside(void *file, const char *name, lb_bytes contents, lb_error *error) {
    (void)name;
    lb_buffer_append(file, contents.data, contents.size);
    return lb_buffer_check(file, error);
}

static void assert_same_file(const lb_document *a, const lb_document *b, const char *name, int32_t clip) {
    lb_save_def def = lb_default_save_def();
    def.clip = clip;
    lb_buffer files[4];
    for (size_t i = 0; i < 2; i++) {
        lb_error error;
        files[i] = files[i + 2] = lb_buffer_make(NULL);
        const lb_sink sink = {&files[i], .options = &def, .add_file = append_beside, .user = &files[i + 2]};
        require_success(lb_write_document(i ? b : a, name, &sink, &error), &error);
        lb_buffer_append(&files[i], files[i + 2].data, files[i + 2].size);
        lb_buffer_free(&files[i + 2]);
    }
    assert_int_equal(files[0].size, files[1].size);
    assert_true(memcmp(files[0].data, files[1].data, files[0].size) == 0);
    lb_buffer_free(&files[0]);
    lb_buffer_free(&files[1]);
}

// Takes the document.
static void assert_comes_back_whole(lb_document *document, const char *name) {
    require(document);
    st_journal *journal = st_journal_new(scratch_path("whole.journal"));
    write_entry(journal, document);
    st_journal_free(journal);
    lb_document *back = read_entry(scratch_path("whole.journal"));
    require(back);
    assert_string_equal(back->format, document->format);
    assert_same_file(document, back, name, LB_NONE);
    for (int32_t clip = 0; clip < document->clip_count; clip++) {
        assert_same_file(document, back, "a.clip.json", clip);
    }
    lb_destroy_document(back);
    lb_destroy_document(document);
}

static void every_kind_of_document_comes_back_whole(void **state) {
    (void)state;
    lb_error error;
    assert_comes_back_whole(lb_create_demo(NULL, &error), "a.glb");
    for (uint64_t seed = 1; seed <= 10; seed++) {
        assert_comes_back_whole(varied_document(seed), "a.skeleton.json");
    }
    assert_comes_back_whole(read_text("a.mask.json", "{\"limber\": 1, \"type\": \"mask\", \"name\": \"Upper\"}", NULL),
                            "a.mask.json");
}

static lb_document *long_take(int32_t key_count) {
    lb_document *document = read_text("long.bvh", TAKE_TEXT, NULL);
    lb_error error;
    lb_doc_clip *clip = lb_doc_clip_create(document->arena, "long", &error);
    lb_track *track = clip ? lb_doc_clip_add_track(clip, "Hips", LB_TRANSLATION, LB_TRACK_VECTOR, 3, &error) : NULL;
    g_autofree double *times = g_new(double, (size_t)key_count);
    g_autofree float *values = g_new(float, 3 * (size_t)key_count);
    dice d = {3};
    for (int32_t i = 0; i < 3 * key_count; i++) {
        times[i / 3] = (i - i % 3) / 360.0;
        values[i] = (float)roll(&d, -1, 1);
    }
    const lb_curve_source source = {key_count, times, values, .value_stride = 3};
    require(track && lb_track_set_curves(track, clip->arena, &source, &error));
    clip->duration = (key_count - 1) / 120.0;
    require_success(lb_doc_clip_finish(clip, &error), &error);
    document->clips[0] = clip;
    return document;
}

static void a_small_edit_adds_little_and_large_ones_do_not_pile_up(void **state) {
    (void)state;
    const char *path = scratch_path("long.journal");
    lb_document *document = long_take(72000);
    lb_editor *editor = editor_of(document);
    st_journal *journal = st_journal_new(path);
    write_entry(journal, document);
    uint64_t whole = st_stamp_of(path).size;
    apply(editor, "add-key --at 300 --curves Hips:translation.y --value 7");
    write_entry(journal, lb_editor_document(editor));
    assert_in_range(st_stamp_of(path).size - whole, 1, whole / 50);
    for (int i = 0; i < 60; i++) {
        apply(editor, "offset-curves --by 1");
        write_entry(journal, lb_editor_document(editor));
        assert_in_range(st_stamp_of(path).size, whole / 2, 5 * whole + (32 << 20));
    }
    lb_document *back = read_entry(path);
    require(back);
    assert_near(lb_curve_evaluate(back->clips[0]->tracks[0].curves[1], 300), 67, 0);
    lb_destroy_document(back);
    st_journal_free(journal);
    lb_destroy_editor(editor);
    lb_destroy_document(document);
}

static void a_cut_or_damaged_journal_gives_the_last_whole_entry(void **state) {
    (void)state;
    const char *path = scratch_path("cut.journal");
    lb_document *document = read_text("cut.bvh", TAKE_TEXT, NULL);
    lb_editor *editor = editor_of(document);
    st_journal *journal = st_journal_new(path);
    uint64_t ends[3];
    for (int i = 0; i < 3; i++) {
        apply(editor, "stretch --factor 2");
        write_entry(journal, lb_editor_document(editor));
        ends[i] = st_stamp_of(path).size;
    }
    g_autofree char *bytes = contents_of(path);
    dice d = {5};
    for (int turn = 0; turn < 200; turn++) {
        size_t place = 16 + (size_t)roll_index(&d, (int32_t)ends[2] - 16);
        bytes[place] ^= 0x10;
        const char *damaged = scratch_file("damaged.journal", bytes, turn % 2 ? place : ends[2]);
        bytes[place] ^= 0x10;
        lb_document *back = read_entry(damaged);
        assert_near(back ? back->clips[0]->duration : 0, place < ends[0] ? 0 : place < ends[1] ? 0.8 : 1.6, 1e-9);
        lb_destroy_document(back);
    }
    st_journal_free(journal);
    lb_destroy_editor(editor);
    lb_destroy_document(document);
}

static st_session *start_up(const char *answer) {
    st_session *session = NULL;
    will_answer(.answers = {answer});
    st_offer_recovery(keep_session, (void *)&session);
    st_finish_jobs();
    return session;
}

// Leaves the one journal as a crash does, with no lock on it.
static void crash(st_session *session) {
    st_finish_jobs();
    const char *folder = scratch_path("limber/recovery"), *name;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    do {
        name = g_dir_read_name(listing);
        require(name);
    } while (!g_str_has_suffix(name, ".journal"));
    g_autofree char *path = g_build_filename(folder, name, NULL), *bytes = contents_of(path);
    gssize size = (gssize)st_stamp_of(path).size;
    close_session(session);
    require(g_file_set_contents(path, bytes, size, NULL));
}

static void assert_nothing_is_kept(void) {
    assert_null(start_up(NULL));
    assert_int_equal(talk.question_count, 0);
    g_autoptr(GDir) listing = g_dir_open(scratch_path("limber/recovery"), 0, NULL);
    assert_null(g_dir_read_name(listing));
}

static void work_is_offered_until_it_is_saved_or_discarded(void **state) {
    (void)state;
    assert_null(start_up(NULL));
    st_session *session = open_take("work.bvh");
    st_session_apply(session, edit_of("rename-bone bone=Head name=Skull"));
    st_session_apply(session, edit_of("duplicate name=Second"));
    edit_with(session, "stretch factor=2");
    assert_null(start_up("Recover"));
    crash(session);
    scratch_text("work.bvh", "Another program wrote this.");
    assert_null(start_up(NULL));
    assert_contains(talk.said, "work.bvh (");
    session = start_up("Recover");
    require(session);
    crash(session);
    session = start_up("Recover");
    require(session);
    assert_true(st_session_is_modified(session));
    assert_string_equal(st_session_document(session)->model->nodes[1].name, "Skull");
    assert_near(duration_of(session), 0.8, 1e-9);
    will_answer(.path = scratch_path("work.glb"));
    assert_false(save_session(session, false));
    assert_contains(talk.said, "Another program has changed");
    assert_true(save_session(session, true));
    crash(session);
    assert_nothing_is_kept();
    session = open_take("discarded.bvh");
    edit_with(session, "reverse");
    crash(session);
    assert_null(start_up("Discard"));
    assert_int_equal(talk.question_count, 1);
    assert_nothing_is_kept();
}

int main(void) {
    g_setenv("XDG_STATE_HOME", scratch_path(""), TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_document_comes_back_whole),
        cmocka_unit_test(a_small_edit_adds_little_and_large_ones_do_not_pile_up),
        cmocka_unit_test(a_cut_or_damaged_journal_gives_the_last_whole_entry),
        cmocka_unit_test(work_is_offered_until_it_is_saved_or_discarded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
