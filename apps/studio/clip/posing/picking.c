#include "clip/posing/picking.h"

#include "clip/posing/posing.h"
#include "clip/view/scenery.h"
#include "core/scalar.h"
#include "viewport/handles/ink.h"

/// Pixels: within the first a joint is hit before any limb, and within the second a limb is hit at all.
#define JOINT_REACH 7.0
#define LIMB_REACH 16.0
/// Bones whose distances differ by less than this many pixels lie on one another.
#define TIE 2.0

typedef struct picker {
    st_clip_editor *editor;
    int32_t hot;
    st_grip grip;
    st_lens lens;
} picker;

lb_place st_bone_place(st_clip_editor *editor, int32_t node) {
    const lb_matrix world = st_character_world(editor->character, node);
    return lb_place_move(st_character_origin(editor->character), lb_matrix_column(&world, 3));
}

static int32_t node_count(const st_clip_editor *editor) {
    return st_character_physique(editor->character) ? st_session_shown(editor->session)->model->node_count : 0;
}

static lb_vec3 pixel_of(st_clip_editor *editor, const st_lens *lens, int32_t node) {
    return st_lens_project(lens, st_bone_place(editor, node));
}

// With the overlay off, bones are still found under the skin.
static bool is_pickable(const st_skeleton *skeleton, int32_t node) {
    const st_bone *bone = &skeleton->physique->bones[node];
    return !bone->is_tip &&
           (st_is_bone_drawn(skeleton, node) || (!st_settings()->viewport.show_bones && bone->is_shown));
}

// By node: how far a pixel is from it. Joints come below 0. Free it with g_free().
static double *measure_bones(st_clip_editor *editor, const st_lens *lens, double x, double y) {
    const int32_t count = node_count(editor);
    const st_skeleton skeleton = st_scenery_skeleton(st_scenery_of(editor));
    lb_vec3 *pixels = g_new0(lb_vec3, (size_t)count + 1);
    double *distances = g_new0(double, (size_t)count + 1);
    for (int32_t node = 0; node < count; node++) {
        pixels[node] = pixel_of(editor, lens, node);
        const double distance = st_distance_to_line(pixels[node], pixels[node], x, y);
        distances[node] = !is_pickable(&skeleton, node) ? HUGE_VAL
                          : distance < JOINT_REACH      ? distance - JOINT_REACH - TIE
                                                        : distance;
    }
    for (int32_t node = 0; node < count; node++) {
        const int32_t owner = skeleton.physique->bones[node].parent;
        if (owner != LB_NONE && skeleton.physique->bones[node].is_shown && is_pickable(&skeleton, owner)) {
            distances[owner] = lb_min(distances[owner], st_distance_to_line(pixels[owner], pixels[node], x, y));
        }
    }
    g_free(pixels);
    return distances;
}

// If `after` is among the nearest, the next of them.
static int32_t bone_at(st_clip_editor *editor, const st_lens *lens, double x, double y, int32_t after) {
    const int32_t count = node_count(editor);
    double *distances = measure_bones(editor, lens, x, y);
    int32_t best = LB_NONE;
    for (int32_t node = 0; node < count; node++) {
        best = distances[node] < (best == LB_NONE ? LIMB_REACH : distances[best]) ? node : best;
    }
    const bool is_tie = best != LB_NONE && after != LB_NONE && distances[after] < distances[best] + TIE;
    for (int32_t step = 1; is_tie && step <= count; step++) {
        if (distances[(after + step) % count] < distances[best] + TIE) {
            best = (after + step) % count;
            break;
        }
    }
    g_free(distances);
    return best;
}

static bool adds(GdkModifierType modifiers) {
    return (modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
}

void st_pick_bone(st_clip_editor *editor, int32_t node, GdkModifierType modifiers) {
    if (!adds(modifiers)) {
        st_clear_bones(editor->choice);
    }
    if (node != LB_NONE) {
        st_choose_bone(editor->choice, node,
                       !(modifiers & GDK_CONTROL_MASK) || !st_is_bone_chosen(editor->choice, node));
    }
}

void st_pick_at(st_clip_editor *editor, const st_lens *lens, st_pointer pointer) {
    const int32_t after = adds(pointer.modifiers) ? LB_NONE : st_active_bone(editor->choice);
    st_pick_bone(editor, bone_at(editor, lens, pointer.x, pointer.y, after), pointer.modifiers);
}

static void pick_in_box(const picker *self) {
    st_clip_editor *editor = self->editor;
    const st_pointer a = self->grip.pressed, b = self->grip.latest;
    const st_skeleton skeleton = st_scenery_skeleton(st_scenery_of(editor));
    st_pick_bone(editor, LB_NONE, a.modifiers);
    for (int32_t node = node_count(editor) - 1; node >= 0; node--) {
        const lb_vec3 at = pixel_of(editor, &self->lens, node);
        if (at.z > 0 && (at.x - a.x) * (at.x - b.x) <= 0 && (at.y - a.y) * (at.y - b.y) <= 0 &&
            is_pickable(&skeleton, node)) {
            st_choose_bone(editor->choice, node, !(a.modifiers & GDK_CONTROL_MASK));
        }
    }
}

static void draw_hot_bone(const picker *self, cairo_t *cairo, const st_lens *lens) {
    const st_physique *physique = st_character_physique(self->editor->character);
    const lb_vec3 joint = pixel_of(self->editor, lens, self->hot);
    const int32_t count = node_count(self->editor);
    if (!(joint.z > 0)) {
        return;
    }
    cairo_new_path(cairo);
    cairo_arc(cairo, joint.x, joint.y, 4, 0, 2 * G_PI);
    for (int32_t node = 0; node < count; node++) {
        const bool is_limb = physique->bones[node].parent == self->hot && physique->bones[node].is_shown;
        const lb_vec3 end = is_limb ? pixel_of(self->editor, lens, node) : (lb_vec3){0};
        if (end.z > 0) {
            cairo_move_to(cairo, joint.x, joint.y);
            cairo_line_to(cairo, end.x, end.y);
        }
    }
    st_ink_stroke(cairo, (GdkRGBA){1, 1, 1, 0.9f}, 1.5);
}

static void draw(void *user, cairo_t *cairo, const st_lens *lens) {
    const picker *self = user;
    const st_pointer a = self->grip.pressed, b = self->grip.latest;
    if (self->grip.is_drag) {
        cairo_rectangle(cairo, a.x + 0.5, a.y + 0.5, b.x - a.x, b.y - a.y);
        cairo_set_source_rgba(cairo, 0.3, 0.6, 1, 0.15);
        cairo_fill_preserve(cairo);
        st_ink_stroke(cairo, (GdkRGBA){0.5f, 0.75f, 1, 1}, 1);
    } else if (self->hot != LB_NONE && self->hot < node_count(self->editor) &&
               !st_is_bone_chosen(self->editor->choice, self->hot) && !st_posing_of(self->editor)->is_dragging) {
        draw_hot_bone(self, cairo, lens);
    }
}

static bool press(void *user, const st_lens *lens, st_pointer pointer) {
    picker *self = user;
    self->grip = st_grip_at(pointer);
    self->lens = *lens;
    return true;
}

static void drag(void *user, const st_lens *lens, st_pointer pointer) {
    (void)lens;
    st_grip_follow(&((picker *)user)->grip, pointer);
}

static void release(void *user, bool is_cancelled) {
    picker *self = user;
    if (!is_cancelled && self->grip.is_drag) {
        pick_in_box(self);
    } else if (!is_cancelled) {
        st_pick_at(self->editor, &self->lens, self->grip.pressed);
    }
    self->grip.is_drag = false;
}

static bool hover(void *user, const st_lens *lens, st_pointer pointer) {
    picker *self = user;
    const int32_t was = self->hot;
    self->hot = bone_at(self->editor, lens, pointer.x, pointer.y, LB_NONE);
    return self->hot != was;
}

static bool describe(void *user, const st_lens *lens, double x, double y, char *text, size_t capacity) {
    const picker *self = user;
    const int32_t node = bone_at(self->editor, lens, x, y, LB_NONE);
    if (node != LB_NONE) {
        g_autofree char *label = st_bone_label(st_session_shown(self->editor->session)->model, node);
        g_snprintf(text, capacity, "Bone %s", label);
    }
    return node != LB_NONE;
}

st_layer st_picking_layer(st_clip_editor *editor) {
    picker *self = g_new0(picker, 1);
    self->editor = editor;
    self->hot = LB_NONE;
    return (st_layer){draw, press, drag, release, hover, describe, g_free, .user = self};
}
