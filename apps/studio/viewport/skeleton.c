#include "viewport/skeleton.h"

#include "core/scalar.h"

#define OUTLINE_COLOR 0x14161a
// A skeleton of more nodes is drawn as lines, with dots only where it is chosen.
#define MOST_SHAPED 4000

uint32_t st_side_color(lb_side side) {
    return side == LB_SIDE_LEFT ? 0x4aa8f0 : side == LB_SIDE_RIGHT ? 0xf5854a : 0x6fd08c;
}

bool st_is_bone_drawn(const st_skeleton *skeleton, int32_t node) {
    const st_viewport_settings *settings = &st_settings()->viewport;
    unsigned state = skeleton->states[node];
    return (state & ST_BONE_IS_CHOSEN) || (settings->show_bones && skeleton->physique->bones[node].is_shown &&
                                           ((state & ST_BONE_IS_ANIMATED) || !settings->animated_only));
}

static uint32_t shaded(uint32_t color, double brightness) {
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        result |= (uint32_t)lb_min((color >> shift & 255) * brightness, 255) << shift;
    }
    return result;
}

uint32_t st_bone_color(const st_skeleton *skeleton, int32_t node) {
    static const uint32_t hues[] = {[ST_GREY] = 0xa3a8b2,   [ST_WHITE] = 0xffffff, [ST_YELLOW] = 0xffe23d,
                                    [ST_ORANGE] = 0xf5854a, [ST_RED] = 0xf0524a,   [ST_PINK] = 0xf078d8,
                                    [ST_BLUE] = 0x4aa8f0,   [ST_CYAN] = 0x52e0e8,  [ST_GREEN] = 0x6fd08c};
    const st_viewport_settings *settings = &st_settings()->viewport;
    unsigned state = skeleton->states[node];
    lb_side side = skeleton->physique->bones[node].side;
    if (state & ST_BONE_IS_CHOSEN) {
        return shaded(hues[settings->chosen_color], state & ST_BONE_IS_ACTIVE ? 1 : 0.85);
    }
    if (!(state & ST_BONE_IS_ANIMATED)) {
        return hues[settings->plain_color];
    }
    bool shows_side = settings->bone_colors == ST_COLOR_BY_SIDE && side != LB_SIDE_CENTRE;
    return shows_side ? st_side_color(side) : hues[settings->animated_color];
}

static void add_face(st_shot *shot, lb_place a, lb_place b, lb_place c, uint32_t color) {
    lb_vec3 normal = lb_vec3_normalize(lb_vec3_cross(lb_place_offset(b, a), lb_place_offset(c, a)), shot->axes.back);
    lb_vec3 light = lb_vec3_subtract(lb_vec3_add(shot->axes.back, shot->axes.up), shot->axes.right);
    st_shot_add_triangle(shot, a, b, c, st_with_opacity(shaded(color, 0.76 + 0.17 * lb_vec3_dot(normal, light)), 1));
}

// A square round the limb, which rolls with the bone.
static void make_ring(const lb_matrix *bone, lb_vec3 along, float radius, lb_vec3 ring[4]) {
    lb_vec3 axis = lb_vec3_normalize(lb_matrix_column(bone, 0), (lb_vec3){1, 0, 0});
    if (fabsf(lb_vec3_dot(axis, along)) > 0.8f) {
        axis = lb_vec3_normalize(lb_matrix_column(bone, 2), (lb_vec3){0, 0, 1});
    }
    lb_vec3 first = lb_vec3_scale(lb_vec3_normalize(lb_vec3_across(axis, along), axis), radius);
    lb_vec3 second = lb_vec3_cross(along, first);
    ring[0] = lb_vec3_add(first, second);
    ring[1] = lb_vec3_subtract(second, first);
    ring[2] = lb_vec3_scale(ring[0], -1);
    ring[3] = lb_vec3_scale(ring[1], -1);
}

static void add_diamond(st_shot *shot, lb_place from, lb_place to, const lb_vec3 ring[4], uint32_t color) {
    lb_place waist = lb_place_add(from, lb_place_add(to, from, -1), 0.18);
    for (int i = 0; i < 4; i++) {
        lb_place here = lb_place_move(waist, ring[i]), next = lb_place_move(waist, ring[(i + 1) % 4]);
        add_face(shot, from, next, here, color);
        add_face(shot, here, next, to, color);
    }
}

static void add_box(st_shot *shot, lb_place from, lb_place to, const lb_vec3 ring[4], uint32_t color) {
    lb_place span = lb_place_add(to, from, -1), low[4], high[4];
    for (int i = 0; i < 4; i++) {
        low[i] = lb_place_move(lb_place_add(from, span, 0.08), ring[i]);
        high[i] = lb_place_move(lb_place_add(from, span, 0.92), ring[i]);
    }
    for (int i = 0; i < 4; i++) {
        add_face(shot, low[i], low[(i + 1) % 4], high[i], color);
        add_face(shot, low[(i + 1) % 4], high[(i + 1) % 4], high[i], color);
    }
    for (int i = 1; i < 3; i++) {
        add_face(shot, low[0], low[i + 1], low[i], color);
        add_face(shot, high[0], high[i], high[i + 1], color);
    }
}

static bool is_crowded(const st_skeleton *skeleton) {
    return skeleton->puppet->model->node_count > MOST_SHAPED;
}

static void add_limb(st_shot *shot, const st_skeleton *skeleton, int32_t bone, int32_t end) {
    const st_viewport_settings *settings = &st_settings()->viewport;
    lb_place from = st_puppet_position(skeleton->puppet, bone), to = st_puppet_position(skeleton->puppet, end);
    lb_vec3 span = lb_place_offset(to, from), ring[4];
    double length = lb_vec3_length(span), pixel = st_shot_pixel_size(shot, from);
    if (!(length > pixel)) {
        return;
    }
    uint32_t color = st_bone_color(skeleton, bone);
    double radius = settings->bone_width * lb_min(0.03 * length + 0.002 * skeleton->size, 0.011 * skeleton->size);
    if (settings->bone_shape == ST_BONE_LINES || radius < 0.5 * pixel || is_crowded(skeleton)) {
        double width = settings->bone_shape == ST_BONE_LINES ? 2 * settings->bone_width : 1;
        st_shot_add_line(shot, from, to, width, st_with_opacity(color, 1));
        return;
    }
    bool is_box = settings->bone_shape == ST_BONE_BOXES;
    make_ring(st_puppet_matrix(skeleton->puppet, bone), lb_vec3_scale(span, (float)(1 / length)),
              (float)(is_box ? 0.7 * radius : radius), ring);
    (is_box ? add_box : add_diamond)(shot, from, to, ring, color);
}

static void add_axes(st_shot *shot, const st_skeleton *skeleton, int32_t node) {
    static const uint32_t colors[] = {0xf0524aff, 0x62c84cff, 0x4a86f0ff};
    lb_place centre = st_puppet_position(skeleton->puppet, node);
    double length = 0.025 * skeleton->size * st_settings()->viewport.joint_size;
    for (int axis = 0; axis < 3; axis++) {
        lb_vec3 way = lb_matrix_column(st_puppet_matrix(skeleton->puppet, node), axis);
        way = lb_vec3_scale(lb_vec3_normalize(way, (lb_vec3){0, 0, 0}), (float)length);
        st_shot_add_line(shot, centre, lb_place_move(centre, way), 1.5, colors[axis]);
    }
}

static void add_joint(st_shot *shot, const st_skeleton *skeleton, int32_t node) {
    const st_viewport_settings *settings = &st_settings()->viewport;
    lb_place centre = st_puppet_position(skeleton->puppet, node);
    double radius = lb_clamp(0.0045 * skeleton->size / st_shot_pixel_size(shot, centre), 1, 4);
    radius = settings->joint_size * radius + (skeleton->states[node] & ST_BONE_IS_CHOSEN ? 1.5 : 0);
    st_shot_add_dot(shot, centre, radius + 1, st_with_opacity(OUTLINE_COLOR, 1));
    st_shot_add_dot(shot, centre, radius, st_with_opacity(st_bone_color(skeleton, node), 1));
    if (settings->show_axes) {
        add_axes(shot, skeleton, node);
    }
}

void st_shot_add_skeleton(st_shot *shot, const st_skeleton *skeleton) {
    bool x_ray = st_settings()->viewport.x_ray;
    for (int32_t node = 0; node < skeleton->puppet->model->node_count; node++) {
        const st_bone *bone = &skeleton->physique->bones[node];
        if (bone->parent != LB_NONE && st_is_bone_drawn(skeleton, bone->parent)) {
            shot->is_on_top = x_ray || (skeleton->states[bone->parent] & ST_BONE_IS_CHOSEN);
            add_limb(shot, skeleton, bone->parent, node);
        }
        bool is_chosen = skeleton->states[node] & ST_BONE_IS_CHOSEN;
        if (st_is_bone_drawn(skeleton, node) && (is_chosen || !(bone->is_tip || is_crowded(skeleton)))) {
            shot->is_on_top = x_ray || is_chosen;
            add_joint(shot, skeleton, node);
        }
    }
}
