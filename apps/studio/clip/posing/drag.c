#include "clip/posing/drag.h"

#include "author/keying/overwrite.h"
#include "author/local_motion.h"
#include "base/messages.h"
#include "clip/posing/ik.h"

/// Of a length, a scale or a radian: less is rounding.
#define SAME 1e-5f

typedef struct dragged_node {
    lb_transform before, after;
    /// As the drag began.
    lb_matrix world;
    bool is_chosen, is_under_chosen, was_held, is_touched;
} dragged_node;

struct st_pose_drag {
    st_clip_editor *editor;
    /// Held.
    const lb_model *model;
    dragged_node *nodes;
    int32_t active;
    /// The end of the chain that was dragged, or LB_NONE; and how.
    int32_t chain_end;
    lb_vec3 shift;
    bool is_pole, uses_pins, has_failed;
};

static bool differs(lb_vec3 a, lb_vec3 b) {
    return lb_vec3_distance(a, b) > SAME * fmaxf(fminf(lb_vec3_length(a), 1), 0.01f);
}

unsigned st_differing_channels(const lb_transform *a, const lb_transform *b) {
    return (differs(a->translation, b->translation) ? LB_CHANNEL_TRANSLATION : 0u) |
           (lb_quat_angle(lb_quat_normalize(a->rotation), lb_quat_normalize(b->rotation)) > SAME ? LB_CHANNEL_ROTATION
                                                                                                 : 0u) |
           (differs(a->scale, b->scale) ? LB_CHANNEL_SCALE : 0u);
}

st_pose_drag *st_pose_drag_new(st_clip_editor *editor, bool uses_pins) {
    const lb_model *model = st_session_shown(editor->session)->model;
    st_pose_drag *drag = g_new0(st_pose_drag, 1);
    *drag = (st_pose_drag){editor,
                           model,
                           g_new0(dragged_node, (size_t)model->node_count),
                           st_active_bone(editor->choice),
                           LB_NONE,
                           .uses_pins = uses_pins};
    lb_arena_retain(model->arena);
    for (int32_t i = 0; i < model->node_count; i++) {
        const int32_t node = model->order[i], parent = model->nodes[node].parent;
        dragged_node *own = &drag->nodes[node];
        own->before = own->after = st_character_local(editor->character, node);
        own->world = st_character_world(editor->character, node);
        own->was_held = st_character_is_held(editor->character, node);
        own->is_chosen = st_is_bone_chosen(editor->choice, node);
        own->is_under_chosen =
            parent != LB_NONE && (drag->nodes[parent].is_chosen || drag->nodes[parent].is_under_chosen);
    }
    return drag;
}

void st_pose_drag_free(st_pose_drag *drag) {
    if (drag) {
        lb_arena_release(drag->model->arena);
        g_free(drag->nodes);
        g_free(drag);
    }
}

static bool is_current(const st_pose_drag *drag) {
    return drag->model == st_session_shown(drag->editor->session)->model;
}

static bool start_over(st_pose_drag *drag) {
    for (int32_t node = 0; node < drag->model->node_count; node++) {
        drag->nodes[node].after = drag->nodes[node].before;
    }
    drag->chain_end = LB_NONE;
    return is_current(drag);
}

void st_show_pose_drag(st_pose_drag *drag) {
    for (int32_t node = 0; is_current(drag) && node < drag->model->node_count; node++) {
        dragged_node *own = &drag->nodes[node];
        own->after = lb_transform_is_finite(&own->after) ? own->after : own->before;
        own->is_touched |= st_differing_channels(&own->before, &own->after) != 0;
        if (own->is_touched) {
            st_character_hold(drag->editor->character, node, own->after);
        }
    }
}

void st_cancel_pose_drag(st_pose_drag *drag) {
    st_character_let_go(drag->editor->character);
    for (int32_t node = 0; is_current(drag) && node < drag->model->node_count; node++) {
        if (drag->nodes[node].was_held) {
            st_character_hold(drag->editor->character, node, drag->nodes[node].before);
        }
    }
}

// The reacher in the pose that the drag began with.
static lb_reacher *reacher_at_start(const st_pose_drag *drag) {
    lb_reacher *reacher = st_ik_reacher(st_ik_of(drag->editor));
    if (reacher) {
        for (int32_t node = 0; node < drag->model->node_count; node++) {
            reacher->poser->locals[node] = drag->nodes[node].before;
        }
        lb_begin_reach(reacher);
    }
    return reacher;
}

static void reach(st_pose_drag *drag, lb_reacher *reacher, int32_t chain, const lb_reach_goal *goal) {
    lb_error error = {0};
    if (!lb_reach_for(reacher, chain, goal, &error) && !drag->has_failed) {
        drag->has_failed = true;
        st_complain("The chain cannot be solved", &error);
    }
    for (int32_t node = 0; node < drag->model->node_count; node++) {
        drag->nodes[node].after = reacher->poser->locals[node];
    }
}

// Whether the drag has moved what the chain hangs from, and not the chain itself.
static bool is_carried(const st_pose_drag *drag, const lb_reacher *reacher, const lb_reach_chain *chain) {
    bool is_above = false, is_moved = false;
    for (int32_t node = chain->tip == chain->end ? chain->end : chain->mid; node != LB_NONE;
         node = reacher->model->nodes[node].parent) {
        if (st_differing_channels(&drag->nodes[node].before, &drag->nodes[node].after)) {
            if (!is_above) {
                return false;
            }
            is_moved = true;
        }
        is_above |= node == chain->start;
    }
    return is_moved;
}

static void keep_pins(st_pose_drag *drag) {
    st_ik *ik = st_ik_of(drag->editor);
    lb_reacher *reacher = drag->uses_pins ? st_ik_reacher(ik) : NULL;
    for (int32_t i = 0; reacher && i < reacher->chain_count; i++) {
        if (!st_ik_is_pinned(ik, i) || !is_carried(drag, reacher, &reacher->chains[i])) {
            continue;
        }
        reacher_at_start(drag);
        const lb_transform was = lb_matrix_to_transform(&reacher->poser->worlds[reacher->chains[i].end]);
        for (int32_t node = 0; node < drag->model->node_count; node++) {
            reacher->poser->locals[node] = drag->nodes[node].after;
        }
        lb_poser_update_worlds(reacher->poser);
        const bool keeps_rotation = reacher->chains[i].settings.keep_rotation;
        reach(drag, reacher, i,
              &(lb_reach_goal){.position = was.translation, .rotation = was.rotation, .has_rotation = keeps_rotation});
    }
}

static void finish(st_pose_drag *drag) {
    keep_pins(drag);
    st_show_pose_drag(drag);
}

// The node's own matrix also holds where the character has travelled to, which its parent's may not.
static lb_matrix parent_of(const st_pose_drag *drag, int32_t node) {
    const int32_t parent = drag->model->nodes[node].parent;
    const lb_matrix local = lb_matrix_from_transform(&drag->nodes[node].before);
    lb_matrix above = parent == LB_NONE ? LB_MATRIX_IDENTITY : drag->nodes[parent].world;
    lb_matrix_above(&drag->nodes[node].world, &local, &above);
    return above;
}

static lb_quat axes_of(const st_pose_drag *drag, int32_t node) {
    return lb_matrix_to_transform(&drag->nodes[node].world).rotation;
}

void st_drag_bones(st_pose_drag *drag, const st_motion *motion, bool is_local) {
    if (!start_over(drag) || drag->active == LB_NONE) {
        return;
    }
    for (int32_t node = 0; node < drag->model->node_count; node++) {
        dragged_node *own = &drag->nodes[node];
        if (!own->is_chosen) {
            continue;
        }
        lb_quat turn = motion->turn;
        if (is_local) {
            const lb_quat across = lb_quat_multiply(axes_of(drag, node), lb_quat_inverse(axes_of(drag, drag->active)));
            turn = lb_quat_multiply(across, lb_quat_multiply(turn, lb_quat_inverse(across)));
        }
        const lb_matrix parent = parent_of(drag, node);
        own->after = lb_move_under(&parent, own->before, turn, own->is_under_chosen ? (lb_vec3){0} : motion->shift);
        own->after.scale =
            own->is_under_chosen ? own->after.scale : lb_vec3_multiply(own->after.scale, motion->factors);
    }
    finish(drag);
}

void st_drag_chain(st_pose_drag *drag, int32_t chain, bool is_pole, lb_vec3 shift) {
    lb_reacher *reacher = start_over(drag) ? reacher_at_start(drag) : NULL;
    if (!reacher || chain < 0 || chain >= reacher->chain_count) {
        return;
    }
    const int32_t end = reacher->chains[chain].end;
    drag->chain_end = end;
    drag->shift = shift;
    drag->is_pole = is_pole;
    lb_matrix into_model = LB_MATRIX_IDENTITY;
    lb_matrix_above(&reacher->poser->worlds[end], &drag->nodes[end].world, &into_model);
    lb_reach_goal goal = {.position = lb_matrix_column(&reacher->poser->worlds[end], 3)};
    goal.has_pole = is_pole && lb_find_pole(reacher, chain, &goal.pole, &(lb_error){0});
    lb_vec3 *moved = is_pole ? &goal.pole : &goal.position;
    *moved = lb_vec3_add(*moved, lb_matrix_direction(&into_model, shift));
    reach(drag, reacher, chain, &goal);
    finish(drag);
}

void st_solve_pose_drag(st_pose_drag *drag) {
    const lb_reacher *reacher = st_ik_reacher(st_ik_of(drag->editor));
    if (reacher && drag->chain_end != LB_NONE) {
        st_drag_chain(drag, lb_reach_chain_ending_at(reacher, drag->chain_end), drag->is_pole, drag->shift);
    }
}

void st_drag_to_local(st_pose_drag *drag, int32_t node, lb_transform local) {
    if (start_over(drag)) {
        drag->nodes[node].after = local;
        finish(drag);
    }
}

void st_drag_to_rest(st_pose_drag *drag) {
    if (start_over(drag)) {
        for (int32_t node = 0; node < drag->model->node_count; node++) {
            dragged_node *own = &drag->nodes[node];
            own->after = own->is_chosen ? drag->model->nodes[node].rest : own->after;
        }
        finish(drag);
    }
}
