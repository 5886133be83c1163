#include "viewport/shot.h"

st_shot *st_shot_new(const st_lens *lens) {
    st_shot *shot = g_new(st_shot, 1);
    *shot = (st_shot){.lens = *lens,
                      .axes = lb_axes_at(lens->camera.yaw, lens->camera.pitch),
                      .scale = 1,
                      .scene = {.camera = lens->camera, .radius = 1},
                      .models = g_ptr_array_new(),
                      .actors = g_array_new(FALSE, FALSE, sizeof(lb_actor)),
                      .marks = g_array_new(FALSE, FALSE, sizeof(lb_mark_corner)),
                      .top_marks = g_array_new(FALSE, FALSE, sizeof(lb_mark_corner))};
    return shot;
}

void st_shot_free(st_shot *shot) {
    if (!shot) {
        return;
    }
    for (guint i = 0; i < shot->actors->len; i++) {
        const lb_actor *actor = &g_array_index(shot->actors, lb_actor, i);
        g_free((void *)actor->model);
        g_free((void *)actor->curves);
        lb_arena_release(((const lb_model *)shot->models->pdata[i])->arena);
    }
    g_ptr_array_unref(shot->models);
    g_array_unref(shot->actors);
    g_array_unref(shot->marks);
    g_array_unref(shot->top_marks);
    g_free(shot);
}

lb_actor *st_shot_add_actor(st_shot *shot, const st_puppet *puppet) {
    const lb_actor actor = {
        .model = g_memdup2(puppet->matrices, (size_t)puppet->plan.joint_count * sizeof(lb_matrix)),
        .curves = g_memdup2(lb_pose_curves(puppet->pose), (size_t)puppet->plan.curve_count * sizeof(float)),
        .origin = puppet->origin};
    lb_arena_retain(puppet->model->arena);
    g_ptr_array_add(shot->models, (void *)puppet->model);
    g_array_append_val(shot->actors, actor);
    return &g_array_index(shot->actors, lb_actor, shot->actors->len - 1);
}

static lb_vec3 offset_of(const st_shot *shot, lb_place place) {
    return lb_place_offset(place, shot->lens.camera.target);
}

static void add_corners(st_shot *shot, lb_vec3 a, lb_vec3 b, lb_vec3 c, uint32_t color) {
    lb_mark_corner corners[3] = {{.position = a}, {.position = b}, {.position = c}};
    for (int i = 0; i < 12; i++) {
        corners[i / 4].color[i % 4] = (uint8_t)(color >> (24 - 8 * (i % 4)));
    }
    g_array_append_vals(shot->is_on_top ? shot->top_marks : shot->marks, corners, 3);
}

void st_shot_add_triangle(st_shot *shot, lb_place a, lb_place b, lb_place c, uint32_t color) {
    add_corners(shot, offset_of(shot, a), offset_of(shot, b), offset_of(shot, c), color);
}

// As st_lens_pixel_size(), but with its sign, so that a line keeps its width up to the camera.
static float metres_at(const st_shot *shot, lb_vec3 offset, double pixels) {
    const lb_camera *camera = &shot->lens.camera;
    double depth = camera->distance - lb_vec3_dot(offset, shot->axes.back);
    return (float)(pixels * 2 * depth * camera->spread / shot->lens.height);
}

double st_shot_pixel_size(const st_shot *shot, lb_place place) {
    return fabsf(metres_at(shot, offset_of(shot, place), 1));
}

static lb_vec3 toward_eye(const st_shot *shot, lb_vec3 offset) {
    lb_vec3 eye = lb_vec3_scale(shot->axes.back, (float)shot->lens.camera.distance);
    return lb_vec3_normalize(lb_vec3_subtract(eye, offset), shot->axes.back);
}

void st_shot_add_line(st_shot *shot, lb_place from, lb_place to, double width, uint32_t color) {
    lb_vec3 ends[] = {offset_of(shot, from), offset_of(shot, to)}, corners[4];
    lb_vec3 along = lb_vec3_normalize(lb_vec3_subtract(ends[1], ends[0]), shot->axes.up);
    lb_vec3 aside = lb_vec3_normalize(lb_vec3_cross(along, toward_eye(shot, ends[0])), shot->axes.right);
    for (int i = 0; i < 4; i++) {
        lb_vec3 end = ends[i / 2];
        corners[i] = lb_vec3_add(end, lb_vec3_scale(aside, metres_at(shot, end, i % 2 ? width / 2 : -width / 2)));
    }
    add_corners(shot, corners[0], corners[1], corners[2], color);
    add_corners(shot, corners[1], corners[3], corners[2], color);
}

void st_shot_add_dot(st_shot *shot, lb_place centre, double radius, uint32_t color) {
    static const float sines[] = {0, 0.5f, 0.866f, 1, 0.866f, 0.5f, 0, -0.5f, -0.866f, -1, -0.866f, -0.5f};
    enum {
        SIDES = G_N_ELEMENTS(sines)
    };
    lb_vec3 middle = offset_of(shot, centre), rim[SIDES];
    // Of two at one place, the smaller is nearer.
    middle =
        lb_vec3_add(middle, lb_vec3_scale(toward_eye(shot, middle), metres_at(shot, middle, 24 - MIN(radius, 20))));
    float size = metres_at(shot, middle, radius);
    for (int i = 0; i < SIDES; i++) {
        rim[i] = lb_vec3_add(middle, lb_vec3_add(lb_vec3_scale(shot->axes.right, size * sines[(i + 3) % SIDES]),
                                                 lb_vec3_scale(shot->axes.up, size * sines[i])));
    }
    for (int i = 2; i < SIDES; i++) {
        add_corners(shot, rim[0], rim[i - 1], rim[i], color);
    }
}
