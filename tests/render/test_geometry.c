#include "author/demo/demo.h"
#include "darkroom.h"
#include "support/dice.h"
#include <string.h>

enum {
    PIXEL_COUNT = PICTURE_SIDE * PICTURE_SIDE
};

static float edge_side(lb_vec3 a, lb_vec3 b, float x, float y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

// Marks the pixels whose centres the triangle covers.
static void rasterise(const lb_vec3 corners[3], bool *covered) {
    float top = fminf(corners[0].y, fminf(corners[1].y, corners[2].y));
    float bottom = fmaxf(corners[0].y, fmaxf(corners[1].y, corners[2].y));
    for (int y = (int)fmaxf(top, 0); y < PICTURE_SIDE && (float)y < bottom; y++) {
        for (int x = 0; x < PICTURE_SIDE; x++) {
            int sides = 0;
            for (int i = 0; i < 3; i++) {
                sides += edge_side(corners[i], corners[(i + 1) % 3], (float)x + 0.5f, (float)y + 0.5f) > 0;
            }
            covered[y * PICTURE_SIDE + x] |= sides % 3 == 0;
        }
    }
}

static void project_on_cpu(const darkroom *room, const lb_mesh *mesh, bool *covered) {
    lb_deformer *deformer = NULL;
    require(lb_create_deformer(mesh, NULL, &deformer, NULL) == LB_OK);
    lb_deformer_run(deformer, room->actor.model, room->actor.curves, room->actor.skinning);
    for (int32_t first = 0; first < mesh->index_count; first += 3) {
        lb_vec3 corners[3];
        for (int i = 0; i < 3; i++) {
            lb_place place =
                lb_place_move(room->actor.origin, lb_deformer_positions(deformer)[mesh->indices[first + i]]);
            corners[i] = lb_vec3_scale(lb_camera_project(&room->scene.camera, 1, place), PICTURE_SIDE);
        }
        if (edge_side(corners[0], corners[1], corners[2].x, corners[2].y) != 0) {
            rasterise(corners, covered);
        }
    }
    lb_destroy_deformer(deformer);
}

// Away from the outline, which anti-aliasing softens, the GPU has drawn exactly where the CPU would.
static void assert_silhouette_matches(darkroom *room, const lb_pack *pack) {
    room->scene.theme = lb_plain_theme(0xff00ff);
    develop(room);
    bool covered[PIXEL_COUNT] = {false};
    for (int32_t i = 0; i < lb_pack_mesh_count(pack); i++) {
        project_on_cpu(room, lb_pack_mesh(pack, i), covered);
    }
    int inside = 0, wrong = 0;
    for (int i = PICTURE_SIDE + 1; i < PIXEL_COUNT - PICTURE_SIDE - 1; i++) {
        int neighbours = 0;
        for (int near = 0; near < 9; near++) {
            neighbours += covered[i + (near / 3 - 1) * PICTURE_SIDE + near % 3 - 1];
        }
        bool is_drawn = memcmp(room->picture.pixels + 3 * (size_t)i, "\xff\x00\xff", 3) != 0;
        inside += neighbours == 9;
        wrong += (neighbours == 9 && !is_drawn) || (neighbours == 0 && is_drawn);
    }
    assert_in_range(inside, 300, PIXEL_COUNT);
    assert_in_range(wrong, 0, 2);
}

static const lb_pack *set_demo(darkroom *room) {
    lb_document *demo = lb_create_demo(NULL, NULL);
    const lb_pack *pack = view_of(demo);
    set_scene(room, demo, pack);
    room->scene.camera = (lb_camera){{0, 0.9, 0}, 0.9, 0.2, 4.5, 0.25};
    return pack;
}

static void the_skinned_demo_covers_what_the_deformer_does(void **state) {
    darkroom *room = *state;
    const lb_pack *pack = set_demo(room);
    for (int32_t i = 0; i < lb_pack_clip_count(pack); i++) {
        lb_pose_sample(room->pose, lb_pack_clip(pack, i), 0.2);
        room->actor.skinning = i % 2 ? LB_SKINNING_DUAL_QUATERNION : LB_SKINNING_LINEAR;
        assert_silhouette_matches(room, pack);
    }
}

static void thousands_of_joints_and_twelve_influences_all_count(void **state) {
    enum {
        JOINTS = 4096,
        INFLUENCES = 12
    };
    dice d = {7};
    prop made = begin_prop(JOINTS);
    lb_doc_skin *skin = made.model->skins = prop_room(&made, 1, sizeof *skin);
    *skin = (lb_doc_skin){"", prop_room(&made, JOINTS, sizeof(int32_t)), prop_room(&made, JOINTS, sizeof(lb_matrix)),
                          JOINTS, false};
    for (int32_t i = 0; i < JOINTS; i++) {
        skin->joints[i] = i;
        skin->inverse_binds[i] = LB_MATRIX_IDENTITY;
        made.model->nodes[i].rest.translation = roll_vec3(&d, -2, 2);
        made.model->nodes[i].rest.rotation = lb_quat_from_axis_angle((lb_vec3){0, 0, 1}, roll(&d, -1, 1));
    }
    lb_mesh_part *part = add_square(&made, 0);
    part->influence_count = INFLUENCES;
    part->joints = prop_room(&made, INFLUENCES, 4 * sizeof(uint16_t));
    part->weights = prop_room(&made, INFLUENCES, 4 * sizeof(float));
    for (int i = 0; i < 4 * INFLUENCES; i++) {
        part->joints[i] = (uint16_t)(JOINTS - 1 - 80 * i);
        part->weights[i] = (float)roll(&d, 0.5, 1);
    }
    made.model->skin_count = 1;
    made.model->nodes[0].skin = 0;
    const lb_pack *pack = finish_prop(&made);
    darkroom *room = *state;
    set_scene(room, made.document, pack);
    for (int i = 0; i < 3; i++) {
        room->actor.skinning = i == 1 ? LB_SKINNING_DUAL_QUATERNION : LB_SKINNING_LINEAR;
        assert_silhouette_matches(room, pack);
    }
}

static void a_morph_moves_its_vertices_by_its_weight(void **state) {
    prop made = begin_prop(1);
    add_square(&made, 0)->morphs = &(lb_morph_offsets){2, (uint32_t[]){1, 2}, (lb_vec3[]){{1, 0, 0}, {1, 0, 0}}, NULL};
    made.model->meshes[0].morphs = &(lb_doc_morph){.name = "wide"};
    made.model->meshes[0].morph_count = 1;
    darkroom *room = *state;
    set_scene(room, made.document, finish_prop(&made));
    develop(room);
    assert_color(room, 1.1, 0, 0x000000);
    lb_pose_set_curve(room->pose, 0, 0.5f);
    develop(room);
    assert_color(room, 1.4, 0, 0xffffff);
    assert_color(room, 1.6, 0, 0x000000);
}

static void an_in_between_shows_at_its_own_weight(void **state) {
    prop made = begin_prop(1);
    add_square(&made, 0)->morphs =
        (lb_morph_offsets[]){{2, (uint32_t[]){1, 2}, (lb_vec3[]){{1, 0, 0}, {1, 0, 0}}, NULL},
                             {2, (uint32_t[]){2, 3}, (lb_vec3[]){{0, 0.5f, 0}, {0, 0.5f, 0}}, NULL}};
    made.model->meshes[0].morphs =
        (lb_doc_morph[]){{.name = "wide"}, {.name = "tall", .full_weight = 0.5f, .is_in_between = true}};
    made.model->meshes[0].morph_count = 2;
    darkroom *room = *state;
    set_scene(room, made.document, finish_prop(&made));
    for (int is_full = 0; is_full < 2; is_full++) {
        lb_pose_set_curve(room->pose, 0, is_full ? 1 : 0.5f);
        develop(room);
        assert_color(room, 1.1, 0, is_full ? 0xffffff : 0x000000);
        assert_color(room, 0, 1.4, is_full ? 0x000000 : 0xffffff);
    }
}

// Between a still joint and one at a right angle, a corner is 1 from the centre with linear skinning, and 1.41 with
// dual quaternions.
static void authored_shares_mix_the_two_skinnings(void **state) {
    prop made = begin_prop(2);
    made.model->skins =
        &(lb_doc_skin){"", (int32_t[]){0, 1}, (lb_matrix[]){LB_MATRIX_IDENTITY, LB_MATRIX_IDENTITY}, 2, false};
    made.model->skin_count = 1;
    made.model->nodes[0].skin = 0;
    made.model->nodes[1].rest.rotation = lb_quat_unit(0, 0, 1, 1);
    lb_mesh_part *part = add_square(&made, 0);
    part->influence_count = 2;
    part->joints = (uint16_t[]){0, 1, 0, 1, 0, 1, 0, 1};
    part->weights = (float[]){1, 1, 1, 1, 1, 1, 1, 1};
    part->dual_quaternion_shares = (float[]){0, 0, 1, 0};
    darkroom *room = *state;
    set_scene(room, made.document, finish_prop(&made));
    for (int is_linear = 0; is_linear < 2; is_linear++) {
        room->actor.skinning = is_linear ? LB_SKINNING_LINEAR : LB_SKINNING_AUTHORED;
        develop(room);
        assert_color(room, 0, 1.2, is_linear ? 0x000000 : 0xffffff);
        assert_color(room, 0, -0.8, 0xffffff);
        assert_color(room, 0, -1.2, 0x000000);
    }
}

static void a_thousand_kilometres_away_the_picture_is_the_same(void **state) {
    darkroom *room = *state;
    set_demo(room);
    room->scene.ground = (lb_ground){true, 0, {0.5, 0.5}};
    develop(room);
    static uint8_t near[3 * PIXEL_COUNT];
    memcpy(near, room->picture.pixels, sizeof near);
    room->actor.origin = (lb_place){1e6, 0, -1e6};
    room->scene.camera.target = lb_place_add(room->scene.camera.target, room->actor.origin, 1);
    develop(room);
    assert_memory_equal(near, room->picture.pixels, sizeof near);
}

static darkroom *set_square(void **state, lb_transform placement) {
    prop made = begin_prop(1);
    add_square(&made, 0);
    made.model->nodes[0].rest = placement;
    set_scene(*state, made.document, finish_prop(&made));
    return *state;
}

static void actors_share_a_figure(void **state) {
    darkroom *room = set_square(state, (lb_transform){.rotation = {0, 0, 0, 1}, .scale = {0.3f, 0.3f, 1}});
    const lb_actor actors[] = {{room->actor.figure, lb_pose_to_model(room->pose), .origin = {-1, 0, 0}},
                               {room->actor.figure, lb_pose_to_model(room->pose), .origin = {1, 1, 0}}};
    room->scene.actors = actors;
    room->scene.actor_count = 2;
    develop(room);
    assert_color(room, -1, 0, 0xffffff);
    assert_color(room, 1, 1, 0xffffff);
    assert_color(room, 0, 0, 0x000000);
}

static void a_slanted_edge_has_shades_between_its_sides(void **state) {
    darkroom *room = set_square(state, (lb_transform){.rotation = lb_quat_unit(0, 0, 0.1, 1), .scale = {1, 1, 1}});
    develop(room);
    int between = 0;
    for (size_t i = 0; i < PIXEL_COUNT; i++) {
        between += room->picture.pixels[3 * i] % 255 != 0;
    }
    // The outline is 256 pixels long.
    assert_in_range(between, 128, 512);
}

static void the_ground_is_darker_under_a_surface(void **state) {
    darkroom *room = set_square(state, (lb_transform){{0, 0.02f, 0}, lb_quat_unit(1, 0, 0, 1), {0.5f, 0.5f, 1}});
    // The square faces down, so from above only its shadow shows.
    room->scene.camera.pitch = 1.57;
    room->scene.theme = lb_plain_theme(0xffffff);
    room->scene.ground = (lb_ground){true, 0, {100, 100}};
    develop(room);
    assert_in_range(color_at(room, 0.2, 0.2) >> 16, 0, 0xb0);
    assert_color(room, -1.5, -1.5, 0xffffff);
    room->scene.ground.is_shown = false;
    develop(room);
    assert_color(room, 0.2, 0.2, 0xffffff);
}

static void bones_are_blue_on_the_left_and_orange_on_the_right(void **state) {
    prop made = begin_prop(4);
    const char *names[] = {"Chest", "LeftHand", "hand.r"};
    for (int32_t i = 0; i < 3; i++) {
        made.model->nodes[i].name = names[i];
        made.model->nodes[i].is_bone = true;
        made.model->nodes[i].parent = i ? 0 : LB_NONE;
        made.model->nodes[i].rest.translation.x = (const float[]){0, 4, -4}[i];
    }
    add_square(&made, 3);
    made.model->nodes[3].rest.translation.z = 1;
    darkroom *room = *state;
    set_scene(room, made.document, finish_prop(&made));
    develop(room);
    assert_color(room, 0.7, 0, 0xffffff);
    for (int is_overlay = 0; is_overlay < 2; is_overlay++) {
        room->actor.overlay_bones = is_overlay;
        room->actor.hide_meshes = !is_overlay;
        develop(room);
        uint32_t left = color_at(room, 0.7, 0.01), right = color_at(room, -0.7, 0.01);
        assert_true((left & 255) > (left >> 16) + 50 && (right >> 16) > (right & 255) + 50);
        assert_color(room, 0.7, 0.7, is_overlay ? 0xffffff : 0x000000);
    }
}

// A triangle over the left half of the view, at a depth.
static lb_marks make_marks(lb_mark_corner corners[3], float z) {
    corners[0] = (lb_mark_corner){{0, -9, z}, {200, 40, 90, 255}};
    corners[1] = (lb_mark_corner){{0, 9, z}, {200, 40, 90, 255}};
    corners[2] = (lb_mark_corner){{-9, 0, z}, {200, 40, 90, 255}};
    return (lb_marks){corners, 3};
}

static void actors_hide_marks_but_not_those_on_top(void **state) {
    prop made = begin_prop(1);
    add_square(&made, 0);
    darkroom *room = *state;
    set_scene(room, made.document, finish_prop(&made));
    lb_mark_corner corners[3];
    room->scene.marks = make_marks(corners, -0.5f);
    develop(room);
    assert_color(room, -1.5, 0, 0xc8285a);
    assert_color(room, -0.5, 0, 0xffffff);
    room->scene.top_marks = room->scene.marks;
    develop(room);
    assert_color(room, -0.5, 0, 0xc8285a);
    assert_color(room, 0.5, 0, 0xffffff);
    room->scene.marks = room->scene.top_marks = (lb_marks){0};
}

static void a_ghost_is_faint_and_of_one_colour_and_hides_nothing(void **state) {
    prop made = begin_prop(1);
    add_square(&made, 0);
    darkroom *room = *state;
    set_scene(room, made.document, finish_prop(&made));
    lb_mark_corner corners[3];
    room->scene.marks = make_marks(corners, -0.5f);
    room->actor.ghost_color = 0x00ff00;
    float light[2];
    for (int i = 0; i < 2; i++) {
        room->actor.ghost_opacity = i ? 0.25f : 0.75f;
        develop(room);
        assert_int_equal(color_at(room, 0.3, 0) & 0xff00ff, 0);
        assert_color(room, -0.3, 0, 0xc8285a);
        light[i] = lb_linear_color(color_at(room, 0.3, 0)).y;
    }
    assert_near(light[0] / light[1], 3, 0.1);
    room->scene.marks = (lb_marks){0};
    room->actor.ghost_opacity = 0;
}

int main(void) {
    skip_without_gl();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_skinned_demo_covers_what_the_deformer_does),
        cmocka_unit_test(thousands_of_joints_and_twelve_influences_all_count),
        cmocka_unit_test(a_morph_moves_its_vertices_by_its_weight),
        cmocka_unit_test(an_in_between_shows_at_its_own_weight),
        cmocka_unit_test(authored_shares_mix_the_two_skinnings),
        cmocka_unit_test(a_thousand_kilometres_away_the_picture_is_the_same),
        cmocka_unit_test(actors_share_a_figure),
        cmocka_unit_test(a_slanted_edge_has_shades_between_its_sides),
        cmocka_unit_test(the_ground_is_darker_under_a_surface),
        cmocka_unit_test(bones_are_blue_on_the_left_and_orange_on_the_right),
        cmocka_unit_test(actors_hide_marks_but_not_those_on_top),
        cmocka_unit_test(a_ghost_is_faint_and_of_one_colour_and_hides_nothing),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}
