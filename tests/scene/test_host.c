// The host from C: sharing, display between ticks, going back in time, and running out of memory.
#include "core/matrix.h"
#include "core/trig.h"
#include "scene/filming.h"
#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/dice.h"
#include "support/files.h"
#include "support/playback.h"

#include <stdio.h>

static const char *write_asset(const char *path, const char *members) {
    return scratch_text(path, asset_text(path, members));
}

// In its one clip, of a second, the tail's tip swings from +X toward -Z at 90 degrees a second.
static int write_scene(void **state) {
    scratch_text("tail.bvh",
                 "HIERARCHY ROOT Tail { OFFSET 0 0 0 CHANNELS 1 Yrotation JOINT Tip { OFFSET 1 0 0 CHANNELS 0"
                 " End Site { OFFSET 0 1 0 } } }\nMOTION\nFrames: 2\nFrame Time: 1\n0\n90\n");
    write_asset("go.motion.json", "'position': {'z': {'keys': [{'time': 0, 'value': 2}]}}");
    write_asset("go.action.json", "'clip': 'tail.bvh', 'motion': 'go.motion.json', 'loop': 'hold'");
    write_asset("rise.property_clip.json", "'tracks': [{'property': 'translation', 'type': 'vector', 'curves': [null,"
                                           " {'keys': [{'time': 0, 'value': 0}, {'time': 2, 'value': 6}]}, null]}]");
    write_asset("pan.cutscene.json", "'tracks': [{'type': 'camera_position', 'keys': [{'time': 0, 'value': [0, 0, 0]},"
                                     " {'time': 2, 'value': [8, 0, 0]}]}]");
    *state = (void *)write_asset(
        "a.scene.json",
        "'tick_rate': 5, 'characters': [{'name': 'a', 'model': 'tail.bvh', 'actions': ['go.action.json']}, {'name': "
        "'b',"
        " 'model': 'tail.bvh', 'actions': ['go.action.json']}], 'props': [{'name': 'flag', 'model': 'tail.bvh', 'clip':"
        " 'rise.property_clip.json', 'parent': 'a'}], 'cutscenes': ['pan.cutscene.json'], 'timeline': [{'time': 0,"
        " 'target': 'a', 'do': 'play', 'name': 'go'}, {'time': 0, 'do': 'play', 'name': 'pan'}]");
    return 0;
}

static const lb_cast *load(const char *path, lb_arena *arena, lb_error *error) {
    const lb_context context = {.allocator = *lb_arena_allocator(arena), .error = error};
    lb_load_def def = lb_default_load_def();
    def.allocator = context.allocator;
    def.keep_space = true;
    lb_document *document = NULL;
    const lb_cast *cast =
        lb_load_document(path, &def, &document, error) == LB_OK ? lb_load_cast(document, &def, arena, &context) : NULL;
    lb_destroy_document(document);
    return cast;
}

static lb_vec3 place_of(const lb_player *player, const char *joint) {
    const lb_matrix *matrix = &player->model[lb_skeleton_find_joint(lb_pack_skeleton(player->pack), joint)];
    return lb_place_offset(lb_place_move(player->origin, lb_matrix_column(matrix, 3)), (lb_place){0});
}

static const lb_footage *film(const lb_cast *cast, double tick_rate, int32_t followed, lb_arena *arena,
                              lb_error *error) {
    lb_showing *showing =
        cast ? lb_create_showing(arena, NULL, &(lb_context){*lb_arena_allocator(arena), .error = error}) : NULL;
    return showing ? lb_film_scene(cast, showing, tick_rate, 1, followed, false, arena, error) : NULL;
}

static void any_time_in_any_order_shows_the_scene_as_it_is_then(void **state) {
    lb_error error;
    lb_arena *arena = lb_arena_create(NULL, NULL);
    const lb_cast *cast = load(*state, arena, &error);
    require_success(cast, &error);
    assert_ptr_equal(cast->kits[0].library, cast->kits[1].library);
    const lb_footage *footage = film(cast, 5, 0, arena, &error);
    require_success(footage, &error);
    assert_true(footage->players[0].is_framed && !footage->players[1].is_framed && footage->players[2].is_framed);
    dice d = {5};
    for (int i = 0; i < 100; i++) {
        double time = roll(&d, 0, 1), angle = time * LB_PI / 2;
        lb_footage_view view = {0};
        require_success(footage->show(footage->user, time, &view, &error), &error);
        assert_vec3_near(place_of(&footage->players[0], "Tip"), cos(angle), 0, 2 * time - sin(angle), 2e-3);
        assert_vec3_near(place_of(&footage->players[2], "Tip"), 1, 3 * time, 2 * time, 1e-5);
        assert_true(view.has_position && !view.has_rotation);
        assert_near(view.position.x, 4 * time, 1e-5);
        assert_string_equal(view.caption, "go");
    }
    lb_arena_release(arena);
}

// The square is scaled to 8 m, turned to rise at 30 degrees along Z, and has its middle at a height of 0.25.
static const char *write_ground_scene(const char *model) {
    char members[1024];
    scratch_text("square.obj", "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n");
    (void)snprintf(
        members, sizeof members,
        "'ground': [{'model': 'square.obj', 'scale': 4, 'rotation': [-30, 0, 0], 'position': [0, 0.25, 0]}, {'model': "
        "'%s',"
        " 'position': [0, 0.5, 0], 'layers': 2, 'hidden': true}], 'characters': [{'name': 'a', 'model': 'tail.bvh',"
        " 'actions': ['go.action.json'], 'root_motion': 'character', 'ground_layers': 1}, {'name': 'b', 'model': "
        "'tail.bvh',"
        " 'root_motion': 'character'}, {'name': 'c', 'model': 'tail.bvh', 'root_motion': 'character', 'step_height': "
        "0.2},"
        " {'name': 'd', 'model': 'tail.bvh'}], 'timeline': [{'time': 0, 'target': 'a', 'do': 'play', 'name': 'go'}]",
        model);
    return write_asset("ground.scene.json", members);
}

static void characters_keep_to_the_ground_that_is_drawn(void **state) {
    (void)state;
    lb_error error;
    lb_arena *arena = lb_arena_create(NULL, NULL);
    assert_null(load(write_ground_scene("tail.bvh"), arena, &error));
    assert_contains(error.message, "ground.scene.json: /ground/1/model: tail.bvh has no meshes");
    const lb_cast *cast = load(write_ground_scene("square.obj"), arena, &error);
    const lb_footage *footage = film(cast, 10, LB_NONE, arena, &error);
    require_success(footage && footage->show(footage->user, 0.5, &(lb_footage_view){0}, &error), &error);
    const lb_player *players = footage->players;
    assert_vec3_near(place_of(&players[0], "Tail"), 0, 0.25 + tan(LB_PI / 6), 1, 1e-5);
    assert_near(players[1].origin.y, 0.5, 1e-6);
    assert_true(players[2].origin.y == 0 && players[3].origin.y == 0);
    assert_true(footage->player_count == 6 && players[4].is_shown && !players[5].is_shown);
    const lb_matrix *drawn = &players[4].model[lb_pack_mesh(players[4].pack, 0)->joint];
    assert_vec3_near(lb_matrix_column(drawn, 2), 0, 2, 4 * cos(LB_PI / 6), 1e-5);
    lb_arena_release(arena);
}

static bool load_and_run(const lb_allocator *allocator, void *path, lb_error *error) {
    lb_arena *arena = lb_arena_create(allocator, error);
    const lb_cast *cast = arena ? load(path, arena, error) : NULL;
    const lb_footage *footage = film(cast, 5, LB_NONE, arena, error);
    bool succeeded = footage && footage->show(footage->user, 1, &(lb_footage_view){0}, error) &&
                     footage->show(footage->user, 0, &(lb_footage_view){0}, error);
    lb_arena_release(arena);
    return succeeded;
}

static void running_out_of_memory_leaks_nothing(void **state) {
    fail_each_allocation(load_and_run, *state);
    fail_each_allocation(load_and_run, (void *)write_ground_scene("square.obj"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_time_in_any_order_shows_the_scene_as_it_is_then),
        cmocka_unit_test(characters_keep_to_the_ground_that_is_drawn),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, write_scene, NULL);
}
