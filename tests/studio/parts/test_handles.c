// The gizmo and the point handles, from any side: what is taken follows the pointer.
#include "support/check.h"
#include "support/dice.h"
#include "viewport/handles/gizmo_parts.h"
#include "viewport/handles/points.h"

typedef struct owner {
    st_gizmo gizmo;
    st_motion motion;
    int begun, ended, cancelled, clicked;
} owner;

static bool find(void *user, st_gizmo *gizmo) {
    *gizmo = ((owner *)user)->gizmo;
    return true;
}

static void begin(void *user) {
    ((owner *)user)->begun++;
}

static void change(void *user, const st_motion *motion) {
    ((owner *)user)->motion = *motion;
}

static void end(void *user, bool is_cancelled) {
    ((owner *)user)->ended++;
    ((owner *)user)->cancelled += is_cancelled;
}

static void click(void *user, const st_lens *lens, st_pointer pointer) {
    (void)lens;
    (void)pointer;
    ((owner *)user)->clicked++;
}

// Far from the origin, where floats would fail.
static const lb_place far = {1e6, 1, -1e6};
static const st_lens front = {{{1e6, 1, -1e6}, 0, 0, 4, 0.3}, 800, 600};

static st_lens roll_lens(dice *d) {
    st_lens lens = front;
    lens.camera.target = lb_place_move(far, roll_vec3(d, -0.3, 0.3));
    lens.camera.yaw = roll(d, -3, 3);
    lens.camera.pitch = roll(d, -1.4, 1.4);
    return lens;
}

// Drags along points that are given from the centre, in units of the gizmo's size.
static st_motion drag_along(owner *self, const st_lens *lens, const lb_vec3 *path, int count, GdkModifierType keys) {
    const st_layer layer = st_gizmo_layer(&(st_gizmo_def){find, begin, change, end, click, self});
    for (int i = 0; i < count; i++) {
        const lb_vec3 pixel = st_gizmo_pixel(&self->gizmo, lens, path[i]);
        if (i == 0) {
            assert_true(layer.press(layer.user, lens, (st_pointer){pixel.x, pixel.y, keys}));
        } else {
            layer.drag(layer.user, lens, (st_pointer){pixel.x, pixel.y, keys});
        }
    }
    layer.release(layer.user, false);
    layer.destroy(layer.user);
    return self->motion;
}

static bool hits(const owner *self, const st_lens *lens, lb_vec3 offset, st_gizmo_part part) {
    const lb_vec3 pixel = st_gizmo_pixel(&self->gizmo, lens, offset);
    return st_gizmo_part_at(&self->gizmo, lens, pixel.x, pixel.y) == part;
}

static void arrows_move_and_scale_along_their_axes(void **state) {
    (void)state;
    dice d = {1};
    int tried = 0;
    for (int round = 0; round < 200; round++) {
        const st_lens lens = roll_lens(&d);
        owner self = {.gizmo = {round & 1 ? ST_TOOL_SCALE : ST_TOOL_MOVE, far, roll_rotation(&d), false}};
        const lb_vec3 axis = lb_quat_rotate(self.gizmo.axes, (lb_vec3){0, 1, 0});
        if (!hits(&self, &lens, axis, ST_PART_Y)) {
            continue;
        }
        tried++;
        const st_motion motion = drag_along(&self, &lens, (lb_vec3[]){axis, lb_vec3_scale(axis, 3)}, 2, 0);
        const double size = round & 1 ? 0 : 2 * ST_GIZMO_SIZE * st_lens_pixel_size(&lens, far);
        assert_vec3_near(motion.shift, axis.x * size, axis.y * size, axis.z * size, 1e-3);
        assert_vec3_near(motion.factors, 1, round & 1 ? 3 : 1, 1, 1e-3);
        assert_true(self.begun == 1 && self.ended == 1 && self.clicked == 0);
    }
    assert_true(tried > 150);
}

static void a_ring_turns_as_far_as_it_is_circled(void **state) {
    (void)state;
    dice d = {2};
    int tried = 0;
    for (int round = 0; round < 200; round++) {
        const st_lens lens = roll_lens(&d);
        owner self = {.gizmo = {ST_TOOL_ROTATE, far, roll_rotation(&d), false}};
        const lb_vec3 axis = lb_quat_rotate(self.gizmo.axes, (lb_vec3){1, 0, 0});
        const lb_vec3 toward = st_gizmo_axis(&self.gizmo, &lens, ST_PART_VIEW);
        const lb_vec3 spoke = lb_vec3_normalize(lb_vec3_across(toward, axis), axis);
        if (fabsf(lb_vec3_dot(axis, toward)) < 0.4f || !hits(&self, &lens, spoke, ST_PART_X)) {
            continue;
        }
        tried++;
        const double angle = roll(&d, 1, 6) * (round & 1 ? -1 : 1);
        lb_vec3 path[9];
        for (int i = 0; i < 9; i++) {
            path[i] = lb_quat_rotate(lb_quat_from_axis_angle(axis, angle * i / 8), spoke);
        }
        assert_rotation_near(drag_along(&self, &lens, path, 9, 0).turn, lb_quat_from_axis_angle(axis, angle), 1e-3);
    }
    assert_true(tried > 80);
}

static void a_ring_seen_from_its_edge_is_pushed_along(void **state) {
    (void)state;
    owner self = {.gizmo = {ST_TOOL_ROTATE, far, LB_QUAT_IDENTITY, false}};
    const st_motion motion = drag_along(&self, &front, (lb_vec3[]){{0.3f, 0, 0}, {1.3f, 0.4f, 0}}, 2, 0);
    assert_rotation_near(motion.turn, lb_quat_from_axis_angle((lb_vec3){0, 1, 0}, 1), 1e-3);
}

static void ctrl_inverts_snapping_and_shift_slows(void **state) {
    (void)state;
    const float size = (float)(ST_GIZMO_SIZE * st_lens_pixel_size(&front, far));
    const lb_vec3 path[] = {{0.4f, 0.4f, 0}, {0.4f + 0.12f / size, 0.4f + 0.19f / size, 0}};
    owner self = {.gizmo = {ST_TOOL_MOVE, far, LB_QUAT_IDENTITY, false}};
    assert_vec3_near(drag_along(&self, &front, path, 2, GDK_CONTROL_MASK).shift, 0.1, 0.2, 0, 1e-6);
    assert_vec3_near(drag_along(&self, &front, path, 2, GDK_SHIFT_MASK).shift, 0.012, 0.019, 0, 1e-5);
    self.gizmo.snaps = true;
    assert_vec3_near(drag_along(&self, &front, path, 2, GDK_CONTROL_MASK).shift, 0.12, 0.19, 0, 1e-5);
}

static void a_press_that_hardly_moves_is_a_click(void **state) {
    (void)state;
    owner self = {.gizmo = {ST_TOOL_ROTATE, far, LB_QUAT_IDENTITY, false}};
    drag_along(&self, &front, (lb_vec3[]){{0.4f, 0.4f, 0}, {0.41f, 0.4f, 0}}, 2, 0);
    assert_true(self.begun == 0 && self.ended == 0 && self.clicked == 1);
}

static void list_points(void *user, GArray *points) {
    (void)user;
    const st_point point = {.id = 7, .place = far, .name = "Target"};
    g_array_append_val(points, point);
}

static void begin_point(void *user, int32_t id) {
    ((owner *)user)->begun += id;
}

static void move_point(void *user, int32_t id, lb_vec3 shift) {
    (void)id;
    ((owner *)user)->motion.shift = shift;
}

static void a_point_stays_under_the_pointer_at_its_depth(void **state) {
    (void)state;
    dice d = {3};
    for (int round = 0; round < 50; round++) {
        const st_lens lens = roll_lens(&d);
        owner self = {0};
        const st_layer layer =
            st_points_layer(&(st_points_def){list_points, begin_point, move_point, end, NULL, &self});
        const lb_vec3 at = st_lens_project(&lens, far);
        assert_false(layer.press(layer.user, &lens, (st_pointer){at.x + 30, at.y, 0}));
        assert_true(layer.press(layer.user, &lens, (st_pointer){at.x + 4, at.y, 0}));
        layer.drag(layer.user, &lens, (st_pointer){at.x + 104, at.y - 50, 0});
        layer.release(layer.user, true);
        assert_vec3_near(st_lens_project(&lens, lb_place_move(far, self.motion.shift)), at.x + 100, at.y - 50, at.z,
                         0.01);
        assert_true(self.begun == 7 && self.cancelled == 1);
        layer.destroy(layer.user);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_move_and_scale_along_their_axes),
        cmocka_unit_test(a_ring_turns_as_far_as_it_is_circled),
        cmocka_unit_test(a_ring_seen_from_its_edge_is_pushed_along),
        cmocka_unit_test(ctrl_inverts_snapping_and_shift_slows),
        cmocka_unit_test(a_press_that_hardly_moves_is_a_click),
        cmocka_unit_test(a_point_stays_under_the_pointer_at_its_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
