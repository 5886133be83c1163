// The character, and what the viewport makes of it.
#include "author/demo/demo.h"
#include "base/jobs.h"
#include "base/messages.h"
#include "clip/view/course.h"
#include "clip/view/preview_model.h"
#include "clip/view/scenery.h"
#include "support/check.h"
#include "viewport/painter.h"

#include <glib/gstdio.h>

enum {
    WALK = 1
};

static st_clip_editor *editor;
static int complaint_count;

static void settle(void) {
    do {
        st_finish_jobs();
    } while (g_main_context_iteration(NULL, FALSE));
}

static void count_complaint(const char *heading, const char *cause) {
    (void)heading, (void)cause;
    complaint_count++;
}

static void open_document(lb_document *document) {
    require(document);
    editor = st_clip_editor_new(st_session_new(document, NULL));
    complaint_count = 0;
}

static int close_editor(void **state) {
    (void)state;
    st_session *session = editor->session;
    st_clip_editor_free(editor);
    st_session_free(session);
    st_all_settings defaults;
    lb_table_init(&st_settings_table, &defaults);
    st_set_settings(&defaults);
    settle();
    return 0;
}

static int open_walk(void **state) {
    (void)state;
    lb_error error;
    open_document(lb_create_demo(NULL, &error));
    st_session_set_clip(editor->session, WALK);
    settle();
    return 0;
}

static void require_applied(void *unused G_GNUC_UNUSED, bool is_applied) {
    assert_true(is_applied);
}

static void apply(const char *operation, const char *const *settings) {
    st_edit *edit = st_edit_new("%s", operation);
    st_edit_add(edit, operation);
    for (; *settings; settings += 2) {
        st_edit_set(edit, settings[0], "%s", settings[1]);
    }
    st_edit_then(edit, require_applied, NULL);
    st_session_apply(editor->session, edit);
    settle();
    assert_int_equal(complaint_count, 0);
}

#define APPLY(operation, ...) apply(operation, (const char *const[]){__VA_ARGS__, NULL})

static int32_t node_named(const char *name) {
    int32_t node = lb_model_find_node(st_session_shown(editor->session)->model, name);
    require(node != LB_NONE);
    return node;
}

static lb_vec3 place_of(const char *name) {
    return lb_place_offset(st_puppet_position(st_character_puppet(editor->character), node_named(name)), (lb_place){0});
}

static st_shot *take_shot(void) {
    st_lens lens = {{.spread = 0.25}, 160, 120};
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(lb_place));
    st_scenery_outline(st_scenery_of(editor), false, places);
    st_lens_frame(&lens, (void *)places->data, places->len, 0.1);
    st_shot *shot = st_shot_new(&lens);
    st_scenery_fill(st_scenery_of(editor), shot);
    return shot;
}

// A game's own calls on the same document.
static void compare_with_runtime(const lb_pack *pack, lb_pose *pose, int32_t index, double time) {
    const lb_clip *clip = lb_pack_clip(pack, index);
    const lb_skeleton *skeleton = lb_pack_skeleton(pack);
    require(lb_pose_sample(pose, clip, time) == LB_OK);
    const lb_matrix *expected = lb_pose_to_model(pose);
    lb_travel travel = lb_clip_travel(clip, time);
    st_transport_seek(&editor->transport, time);
    st_shot *shot = take_shot();
    const lb_actor *actor = &g_array_index(shot->actors, lb_actor, 0);
    assert_true(actor->origin.x == travel.x && actor->origin.y == travel.y && actor->origin.z == travel.z);
    for (lb_joint_id joint = 0; joint < lb_skeleton_joint_count(skeleton); joint++) {
        lb_joint info = lb_skeleton_joint(skeleton, joint);
        lb_matrix world = st_character_world(editor->character, node_named(info.name));
        if (info.is_bone) {
            assert_memory_equal(&world, &expected[joint], sizeof world);
            assert_memory_equal(&actor->model[joint], &expected[joint], sizeof world);
        }
    }
    st_shot_free(shot);
}

static void the_pose_has_the_runtimes_bits_before_and_after_an_edit(void **state) {
    (void)state;
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    for (int round = 0; round < 2; round++) {
        lb_error error;
        lb_pack *pack = NULL;
        lb_pose *pose = NULL;
        require_success(lb_view_document(st_session_shown(editor->session), NULL, NULL, &pack, &error) == LB_OK &&
                            lb_create_pose(lb_pack_skeleton(pack), NULL, &pose, &error) == LB_OK,
                        &error);
        for (int32_t clip = 0; clip < lb_pack_clip_count(pack); clip++) {
            st_session_set_clip(editor->session, clip);
            settle();
            for (int i = 0; i < 10; i++) {
                compare_with_runtime(pack, pose, clip, g_rand_double(dice) * editor->transport.duration);
            }
        }
        lb_destroy_pose(pose);
        lb_close_pack(pack);
        APPLY("set-pose", "bone", "Head", "at", "0.3", "rotation", round ? "0,10,0" : "0,45,0");
    }
}

// Root goes 3 m along X in a second and turns a quarter about Y, with Tip 1 m along its Z.
static int open_turn(void **state) {
    (void)state;
    const char *text = "HIERARCHY\nROOT Root\n{\nOFFSET 0 0 0\nCHANNELS 4 Xposition Yposition Zposition Yrotation\n"
                       "JOINT Tip\n{\nOFFSET 0 0 1\nCHANNELS 1 Xrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n}\n"
                       "MOTION\nFrames: 3\nFrame Time: 0.5\n0 0 0 0 0\n1.5 0 0 45 0\n3 0 0 90 0\n";
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("turn-XXXXXX.bvh", &path, NULL), NULL);
    require(g_file_set_contents(path, text, -1, NULL));
    lb_load_def def = lb_default_load_def();
    def.keep_space = true;
    lb_document *document = NULL;
    lb_load_document(path, &def, &document, NULL);
    g_remove(path);
    open_document(document);
    return 0;
}

static void root_motion_changes_neither_the_picture_nor_the_tracks_values(void **state) {
    (void)state;
    st_transport_seek(&editor->transport, 1);
    for (int round = 0; round < 2; round++) {
        assert_vec3_near(place_of("Tip"), 4, 0, 0, 1e-5);
        lb_transform local = st_character_local(editor->character, node_named("Root"));
        assert_vec3_near(local.translation, 3, 0, 0, 1e-5);
        assert_rotation_near(local.rotation, ((lb_quat){0, sqrtf(0.5f), 0, sqrtf(0.5f)}), 1e-5);
        local.translation.z = 2;
        st_character_hold(editor->character, node_named("Root"), local);
        assert_vec3_near(place_of("Tip"), 4, 0, 2, 1e-5);
        APPLY("set-clip", "root-motion", round ? "x" : "xz", "root-yaw", "true");
    }
}

static void a_hold_lasts_until_the_playhead_moves(void **state) {
    (void)state;
    lb_transform local = st_character_local(editor->character, node_named("Tip"));
    local.translation.z = 5;
    for (int way = 0; way < 2; way++) {
        st_character_hold(editor->character, node_named("Tip"), local);
        st_character_at(editor->character, 0.7);
        settle();
        assert_true(st_character_is_held(editor->character, node_named("Tip")));
        assert_vec3_near(place_of("Tip"), 0, 0, 5, 1e-6);
        if (way == 0) {
            st_character_let_go(editor->character);
        } else {
            st_transport_seek(&editor->transport, 1);
        }
        assert_false(st_character_is_held(editor->character, node_named("Tip")));
        assert_vec3_near(place_of("Tip"), 4 * way, 0, 1 - way, 1e-5);
    }
}

static void cycles_travel_on_unless_the_root_is_reset(void **state) {
    (void)state;
    APPLY("set-clip", "root-motion", "xz", "root-yaw", "true");
    st_transport_set_looping(&editor->transport, true, false);
    st_transport_play(&editor->transport, true);
    // Each cycle is a side of a square.
    const float corners[][2] = {{3, 0}, {3, -3}, {0, -3}, {0, 0}, {3, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        st_transport_advance(&editor->transport, 1);
        assert_vec3_near(place_of("Root"), corners[i][0], 0, corners[i][1], 1e-4);
    }
    st_transport_set_looping(&editor->transport, true, true);
    assert_vec3_near(place_of("Root"), 0, 0, 0, 1e-6);
}

static void ghosts_are_the_poses_of_their_times_within_the_clip(void **state) {
    (void)state;
    ST_SET(viewport.onion_skins, true);
    ST_SET(viewport.onion_spacing, 0.5);
    st_transport_seek(&editor->transport, 0.5);
    st_shot *shot = take_shot();
    assert_int_equal(shot->actors->len, 3);
    const double expected[] = {1.5, 0, 3};
    lb_joint_id root = st_character_puppet(editor->character)->plan.binding.joint_of_node[node_named("Root")];
    for (guint i = 0; i < 3; i++) {
        const lb_actor *actor = &g_array_index(shot->actors, lb_actor, i);
        assert_near(actor->origin.x + actor->model[root].rows[0][3], expected[i], 1e-5);
        assert_int_equal(actor->ghost_opacity > 0, i > 0);
    }
    st_shot_free(shot);
}

static char *digest_marks(void) {
    st_shot_free(take_shot());
    settle();
    st_shot *shot = take_shot();
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (void *)shot->marks->data, (gssize)(shot->marks->len * sizeof(lb_mark_corner)));
    g_checksum_update(sum, (const guchar *)"|", 1);
    g_checksum_update(sum, (void *)shot->top_marks->data, (gssize)(shot->top_marks->len * sizeof(lb_mark_corner)));
    st_shot_free(shot);
    return g_strdup(g_checksum_get_string(sum));
}

#define assert_redrawn(change)                                                                                         \
    do {                                                                                                               \
        g_autofree char *before = digest_marks();                                                                      \
        change;                                                                                                        \
        settle();                                                                                                      \
        g_autofree char *after = digest_marks();                                                                       \
        assert_string_not_equal(before, after);                                                                        \
    } while (0)

static void every_style_changes_the_marks(void **state) {
    (void)state;
    APPLY("clear-bones", "bones", "Head");
    assert_redrawn(st_choose_bone(editor->choice, node_named("Hips"), true));
    assert_redrawn(ST_SET(viewport.x_ray, false));
    assert_redrawn(ST_SET(viewport.show_axes, true));
    assert_redrawn(ST_SET(viewport.bone_width, 4));
    assert_redrawn(ST_SET(viewport.bone_shape, ST_BONE_BOXES));
    assert_redrawn(ST_SET(viewport.bone_shape, ST_BONE_LINES));
    assert_redrawn(ST_SET(viewport.joint_size, 2));
    assert_redrawn(ST_SET(viewport.bone_colors, ST_COLOR_BY_KEYS));
    assert_redrawn(ST_SET(viewport.plain_color, ST_RED));
    assert_redrawn(ST_SET(viewport.animated_color, ST_RED));
    assert_redrawn(ST_SET(viewport.chosen_color, ST_RED));
    assert_redrawn(ST_SET(viewport.animated_only, true));
    assert_redrawn(ST_SET(viewport.show_bones, false));
    assert_redrawn(ST_SET(viewport.trails, true));
    assert_redrawn(ST_SET(viewport.trail_length, 0.2));
    assert_redrawn(ST_SET(viewport.root_path, true));
    assert_redrawn(ST_SET(viewport.contacts, true));
}

static void the_roots_path_follows_edits(void **state) {
    (void)state;
    APPLY("set-clip", "root-motion", "xz");
    assert_null(st_course_of(editor));
    for (int round = 0; round < 2; round++) {
        st_course_of(editor);
        settle();
        const st_footwork *footwork = st_course_of(editor);
        require(footwork && footwork->path_count == 3);
        assert_near(footwork->path[1].x, 1.5, 1e-5);
        assert_near(footwork->path[2].x, 3 + round * 2, 1e-5);
        APPLY("set-pose", "bone", "Root", "at", "1", "translation", round ? "6,0,0" : "5,0,0");
    }
    // The editor goes while this is studied.
    st_course_of(editor);
}

static void a_preview_model_of_twice_the_size_stands_where_the_character_does(void **state) {
    (void)state;
    lb_error error;
    const lb_context context = {.error = &error};
    lb_document *giant = lb_create_demo(NULL, &error);
    lb_model *model = giant ? lb_model_derive(giant->arena, giant->model, 0, &error) : NULL;
    require_success(model, &error);
    for (int32_t node = 0; node < model->node_count; node++) {
        model->nodes[node].rest.translation = lb_vec3_scale(model->nodes[node].rest.translation, 2);
    }
    require_success(lb_model_finish(model, &error), &error);
    giant->model = model;
    st_understudy *understudy = st_understudy_new(st_session_shown(editor->session), giant, &context);
    require_success(understudy, &error);
    st_transport_seek(&editor->transport, 0.4);
    const st_puppet *lead = st_character_puppet(editor->character);
    const st_puppet *puppet = st_understudy_follow(understudy, lead, (lb_root_step){0});
    for (int32_t node = 0; node < model->node_count; node++) {
        lb_vec3 miss = lb_place_offset(st_puppet_position(puppet, node), st_puppet_position(lead, node));
        assert_near(model->nodes[node].is_bone ? lb_vec3_length(miss) : 0, 0, 0.01);
    }
    st_understudy_free(understudy);
    lb_destroy_document(giant);
}

static void a_preview_model_outlasts_a_bad_file_and_an_edit_of_the_skeleton(void **state) {
    (void)state;
    st_set_preview_model(editor, NULL);
    settle();
    APPLY("add-bone", "name", "Ponytail", "parent", "Head");
    st_set_preview_model(editor, "no such file.glb");
    settle();
    assert_int_equal(complaint_count, 1);
    assert_string_equal(st_preview_model_name(editor), "the mannequin");
    assert_ptr_not_equal(st_figure_at(editor, NULL)->model, st_session_shown(editor->session)->model);
    st_clear_preview_model(editor);
    assert_ptr_equal(st_figure_at(editor, NULL)->model, st_session_shown(editor->session)->model);
    st_set_preview_model(editor, NULL);
}

static void ignore(void *user) {
    (void)user;
}

static void the_painter_puts_the_character_where_the_lens_says(void **state) {
    (void)state;
    ST_SET(viewport.show_bones, false);
    st_easel *easel = st_easel_new(ignore, NULL);
    st_easel_request(easel, take_shot());
    st_painting painting;
    while (!st_easel_take(easel, 0, &painting)) {
        g_main_context_iteration(NULL, TRUE);
    }
    st_easel_free(easel);
    st_stop_painter();
    if (painting.error.code == LB_ERROR_UNSUPPORTED) {
        skip();
    }
    require_success(painting.pixels, &painting.error);
    const uint8_t *pixels = g_bytes_get_data(painting.pixels, NULL);
    const char *const names[] = {"Head", "Hips", "LeftFoot"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        lb_vec3 at = st_lens_project(&painting.lens, lb_place_move((lb_place){0}, place_of(names[i])));
        const uint8_t *row = pixels + 4 * (size_t)painting.width * (size_t)at.y;
        assert_true(row[4 * (size_t)at.x + 1] > 0 && row[1] == 0);
    }
    g_bytes_unref(painting.pixels);
}

#define on(test, set_up) cmocka_unit_test_setup_teardown(test, set_up, close_editor)

int main(void) {
    st_set_messenger(&(st_messenger){.complain = count_complaint});
    const struct CMUnitTest tests[] = {
        on(the_pose_has_the_runtimes_bits_before_and_after_an_edit, open_walk),
        on(root_motion_changes_neither_the_picture_nor_the_tracks_values, open_turn),
        on(a_hold_lasts_until_the_playhead_moves, open_turn),
        on(cycles_travel_on_unless_the_root_is_reset, open_turn),
        on(ghosts_are_the_poses_of_their_times_within_the_clip, open_turn),
        on(every_style_changes_the_marks, open_walk),
        on(the_roots_path_follows_edits, open_turn),
        on(a_preview_model_of_twice_the_size_stands_where_the_character_does, open_walk),
        on(a_preview_model_outlasts_a_bad_file_and_an_edit_of_the_skeleton, open_walk),
        on(the_painter_puts_the_character_where_the_lens_says, open_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
