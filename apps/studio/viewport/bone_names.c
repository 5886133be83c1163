#include "viewport/bone_names.h"

#include <string.h>

#define MOST_NAMES 200
#define WIDEST 160
// From the joint to its plate, in pixels.
#define GAP 7

typedef struct writer {
    cairo_t *cairo;
    PangoLayout *layout;
    const st_lens *lens;
    const st_skeleton *skeleton;
    GdkRectangle plates[MOST_NAMES];
    int count;
} writer;

static bool is_free(const writer *self, GdkRectangle plate) {
    for (int i = 0; i < self->count; i++) {
        if (gdk_rectangle_intersect(&self->plates[i], &plate, NULL)) {
            return false;
        }
    }
    return true;
}

static void write_name(writer *self, int32_t node) {
    const st_puppet *puppet = self->skeleton->puppet;
    lb_vec3 at = st_lens_project(self->lens, st_puppet_position(puppet, node));
    if (!(at.z > 0 && at.x >= 0 && at.x < self->lens->width && at.y >= 0 && at.y < self->lens->height)) {
        return;
    }
    // Names point away from the body. Most of a crowd are ruled out before their text is laid out.
    bool is_to_left = self->skeleton->physique->bones[node].side != LB_SIDE_CENTRE &&
                      at.x < st_lens_project(self->lens, self->skeleton->centre).x;
    GdkRectangle plate = {(int)at.x + (is_to_left ? -GAP - 12 : GAP), (int)at.y - 4, 12, 8};
    const char *name = puppet->model->nodes[node].name, *prefix_end = strrchr(name, ':');
    if (!name[0] || !is_free(self, plate)) {
        return;
    }
    g_autofree char *text = g_utf8_make_valid(prefix_end && prefix_end[1] ? prefix_end + 1 : name, -1);
    pango_layout_set_text(self->layout, text, -1);
    pango_layout_get_pixel_size(self->layout, &plate.width, &plate.height);
    plate.width += 6;
    plate.x = (int)at.x + (is_to_left ? -GAP - plate.width : GAP);
    plate.y = (int)at.y - plate.height / 2;
    if (!is_free(self, plate)) {
        return;
    }
    self->plates[self->count++] = plate;
    cairo_set_source_rgba(self->cairo, 0.08, 0.09, 0.1, 0.72);
    gdk_cairo_rectangle(self->cairo, &plate);
    cairo_fill(self->cairo);
    uint32_t ink = self->skeleton->states[node] & ST_BONE_IS_CHOSEN ? st_bone_color(self->skeleton, node) : 0xf0f1f4;
    cairo_set_source_rgb(self->cairo, (ink >> 16) / 255.0, (ink >> 8 & 255) / 255.0, (ink & 255) / 255.0);
    cairo_move_to(self->cairo, plate.x + 3, plate.y);
    pango_cairo_show_layout(self->cairo, self->layout);
}

void st_draw_bone_names(GtkWidget *widget, cairo_t *cairo, const st_lens *lens, const st_skeleton *skeleton) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
    g_autoptr(PangoAttrList) style = pango_attr_list_new();
    pango_attr_list_insert(style, pango_attr_scale_new(0.8));
    pango_layout_set_attributes(layout, style);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_width(layout, WIDEST * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    writer self = {cairo, layout, lens, skeleton, .count = 0};
    const st_puppet *puppet = skeleton->puppet;
    for (int pass = 0; pass < 2; pass++) {
        for (lb_joint_id joint = 0; joint < puppet->plan.joint_count && self.count < MOST_NAMES; joint++) {
            int32_t node = puppet->plan.node_of_joint[joint];
            const st_bone *bone = &skeleton->physique->bones[node];
            bool is_wanted = !st_settings()->viewport.animated_only || (skeleton->states[node] & ST_BONE_IS_ANIMATED);
            if (skeleton->states[node] & ST_BONE_IS_CHOSEN
                    ? pass == 0
                    : pass == 1 && is_wanted && bone->is_shown && !bone->is_tip) {
                write_name(&self, node);
            }
        }
    }
}
