// What the gizmo and the IK handles mean for a clip's character.
#include "clip/posing/parts.h"

#include "author/local_motion.h"
#include "clip/posing/ik.h"
#include "clip/posing/picking.h"
#include "clip/posing/posing.h"
#include "viewport/handles/gizmo.h"
#include "viewport/handles/points.h"
#include "viewport/skeleton.h"

typedef struct handles {
    st_clip_editor *editor;
    st_posing *posing;
    st_ik *ik;
    GtkWidget *viewport;
    /// The chain that is dragged, or LB_NONE; and what the history calls the drag.
    int32_t chain;
    const char *verb;
    char subject[96];
    /// The active limb's pole, which takes a solve to find.
    lb_place pole;
    bool has_pole, is_pole_known;
    /// While the gizmo is dragged, only pins show beside it.
    bool is_gizmo_dragged;
} handles;

static bool find_gizmo(void *user, st_gizmo *gizmo) {
    const handles *self = user;
    const st_posing *posing = self->posing;
    const int32_t node = st_active_bone(self->editor->choice);
    if (node == LB_NONE || posing->is_dragging) {
        return false;
    }
    const lb_matrix world = st_character_world(self->editor->character, node);
    const bool is_local = posing->is_local || posing->tool == ST_TOOL_SCALE;
    *gizmo = (st_gizmo){posing->tool, st_bone_place(self->editor, node),
                        is_local ? lb_matrix_to_transform(&world).rotation : LB_QUAT_IDENTITY, posing->snaps};
    return true;
}

static void begin_chain(handles *self, int32_t chain, const char *verb) {
    const lb_reacher *reacher = st_ik_reacher(self->ik);
    self->chain = reacher && chain < reacher->chain_count ? chain : LB_NONE;
    self->verb = verb;
    if (reacher && self->chain != LB_NONE) {
        st_name_chain(&reacher->chains[chain], self->subject, sizeof self->subject);
    }
    st_begin_posing(self->posing);
}

// A chain's end that is chosen alone moves by IK.
static void begin_gizmo(void *user) {
    static const char *const verbs[] = {"Move", "Rotate", "Scale"};
    handles *self = user;
    const st_posing *posing = self->posing;
    const lb_reacher *reacher = st_ik_reacher(self->ik);
    self->is_gizmo_dragged = true;
    const bool may_reach =
        reacher && posing->uses_ik && posing->tool == ST_TOOL_MOVE && st_chosen_bone_count(self->editor) == 1;
    begin_chain(self, may_reach ? lb_reach_chain_ending_at(reacher, st_active_bone(self->editor->choice)) : LB_NONE,
                verbs[posing->tool]);
}

static void change_gizmo(void *user, const st_motion *motion) {
    const handles *self = user;
    const st_posing *posing = self->posing;
    if (posing->is_dragging && self->chain != LB_NONE) {
        st_drag_chain(posing->drag, self->chain, false, motion->shift);
    } else if (posing->is_dragging) {
        st_drag_bones(posing->drag, motion, posing->is_local);
    }
}

static void end_drag(void *user, bool is_cancelled) {
    handles *self = user;
    self->is_gizmo_dragged = false;
    if (is_cancelled) {
        st_cancel_posing(self->posing);
    } else {
        st_end_posing(self->posing, self->verb, self->chain == LB_NONE ? NULL : self->subject);
    }
}

static void click_gizmo(void *user, const st_lens *lens, st_pointer pointer) {
    st_pick_at(((handles *)user)->editor, lens, pointer);
}

static void find_pole(handles *self, int32_t chain) {
    lb_reacher *reacher = st_ik_posed_reacher(self->ik);
    const int32_t mid = reacher->chains[chain].mid;
    lb_vec3 pole;
    self->is_pole_known = true;
    self->has_pole = mid != LB_NONE && lb_find_pole(reacher, chain, &pole, &(lb_error){0});
    if (self->has_pole) {
        const lb_matrix world = st_character_world(self->editor->character, mid);
        lb_matrix into_world = LB_MATRIX_IDENTITY;
        lb_matrix_above(&world, &reacher->poser->worlds[mid], &into_world);
        const lb_vec3 out = lb_vec3_subtract(pole, lb_matrix_column(&reacher->poser->worlds[mid], 3));
        self->pole = lb_place_move(st_bone_place(self->editor, mid), lb_matrix_direction(&into_world, out));
    }
}

// A chain's end has an even id, and its pole the next.
static void list_points(void *user, GArray *points) {
    handles *self = user;
    const lb_reacher *reacher = self->posing->uses_ik ? st_ik_reacher(self->ik) : NULL;
    const int32_t active = self->is_gizmo_dragged ? LB_NONE : st_ik_active_chain(self->ik);
    for (int32_t i = 0; reacher && i < reacher->chain_count; i++) {
        const lb_reach_chain *chain = &reacher->chains[i];
        const uint32_t rgb = st_side_color(chain->side);
        const bool is_pinned = st_ik_is_pinned(self->ik, i);
        if (self->is_gizmo_dragged && !is_pinned) {
            continue;
        }
        st_point point = {2 * i,
                          is_pinned ? ST_POINT_SQUARE : ST_POINT_RING,
                          st_bone_place(self->editor, chain->end),
                          {(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255, 1},
                          .is_filled = i == active};
        char name[72];
        st_name_chain(chain, name, sizeof name);
        g_snprintf(point.name, sizeof point.name, "IK handle: %s%s", name, is_pinned ? " (pinned)" : "");
        g_array_append_val(points, point);
        if (i == active && !self->is_pole_known) {
            find_pole(self, i);
        }
        if (i == active && self->has_pole) {
            point = (st_point){
                2 * i + 1,         ST_POINT_DIAMOND, self->pole, point.color, st_bone_place(self->editor, chain->mid),
                .has_anchor = true};
            g_snprintf(point.name, sizeof point.name, "Pole: %s", name);
            g_array_append_val(points, point);
        }
    }
}

static void click_point(void *user, int32_t id, st_pointer pointer) {
    const handles *self = user;
    const lb_reacher *reacher = st_ik_reacher(self->ik);
    if (reacher && id % 2 == 0 && id / 2 < reacher->chain_count) {
        st_pick_bone(self->editor, reacher->chains[id / 2].end, pointer.modifiers);
    }
}

static void begin_point(void *user, int32_t id) {
    click_point(user, id, (st_pointer){0});
    begin_chain(user, id / 2, id % 2 ? "Swivel" : "Move");
}

static void move_point(void *user, int32_t id, lb_vec3 shift) {
    const handles *self = user;
    if (self->posing->is_dragging) {
        st_drag_chain(self->posing->drag, self->chain, id % 2, shift);
    }
}

static void redraw(void *user, unsigned what) {
    (void)what;
    handles *self = user;
    self->is_pole_known = false;
    st_viewport_redraw_layers(self->viewport);
}

void st_add_posing_layers(GtkWidget *viewport, st_clip_editor *editor) {
    handles *self = g_new(handles, 1);
    *self = (handles){editor, st_posing_of(editor), st_ik_of(editor), viewport, .chain = LB_NONE};
    g_object_set_data_full(G_OBJECT(viewport), "st-posing-handles", self, g_free);
    const st_layer layers[] = {
        st_picking_layer(editor),
        st_gizmo_layer(&(st_gizmo_def){find_gizmo, begin_gizmo, change_gizmo, end_drag, click_gizmo, self}),
        st_points_layer(&(st_points_def){list_points, begin_point, move_point, end_drag, click_point, self}),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        st_viewport_add_layer(viewport, &layers[i]);
    }
    st_watch(editor->changes, ST_POSE_CHANGED | ST_MODE_CHANGED | ST_BONES_CHOSEN | ST_MODEL_CHANGED, redraw, self,
             G_OBJECT(viewport));
    st_claim_bone_keys(viewport);
}
