#include "author/carriers.h"

#include "author/edit/travel/figure.h"
#include "runtime/playback/placement.h"

#include <string.h>

typedef struct survey {
    /// Of its branch.
    int32_t size;
    bool is_keyed, is_above_chosen, is_moved;
} survey;

// A root that no skin lists is not marked as a bone. The rest are containers, and meshes that their skins place.
static bool is_seen_to_move(const lb_node *node, const survey *own) {
    bool is_root = strcmp(node->name, "root") == 0 || strcmp(node->name, "Root") == 0;
    return node->is_bone || is_root ||
           (node->skin == LB_NONE && (own->size == 1 || node->mesh != LB_NONE || own->is_keyed));
}

static void mark_keyed(const lb_model *model, const lb_doc_clip *clip, survey *nodes) {
    for (const lb_track *track = clip->tracks; track && track < clip->tracks + clip->track_count; track++) {
        bool moves = strcmp(track->property, LB_TRANSLATION) == 0 || strcmp(track->property, LB_ROTATION) == 0;
        int32_t node = moves ? lb_model_find_node(model, track->path) : LB_NONE;
        for (int32_t i = 0; node != LB_NONE && i < track->curve_count; i++) {
            nodes[node].is_keyed |= track->curves[i] && !lb_curve_is_constant(track->curves[i], 0);
        }
    }
}

const bool *lb_find_carriers(const lb_document *character, int32_t chosen, int32_t *root, lb_arena *arena,
                             lb_error *error) {
    const lb_model *model = character->model;
    survey *nodes = LB_NEW(arena, survey, (size_t)model->node_count, error);
    bool *carries = nodes ? LB_NEW(arena, bool, (size_t)model->node_count, error) : NULL;
    if (!carries) {
        return NULL;
    }
    for (int32_t i = 0; i < character->clip_count; i++) {
        mark_keyed(model, character->clips[i], nodes);
    }
    for (int32_t i = model->node_count - 1; i >= 0; i--) {
        int32_t node = model->order[i], parent = model->nodes[node].parent;
        nodes[node].size++;
        if (parent != LB_NONE) {
            nodes[parent].size += nodes[node].size;
            nodes[parent].is_above_chosen |= node == chosen || nodes[node].is_above_chosen;
        }
    }
    int32_t largest = LB_NONE;
    for (int32_t i = 0; i < model->node_count; i++) {
        int32_t node = model->order[i], parent = model->nodes[node].parent;
        survey *own = &nodes[node];
        bool is_carried = parent != LB_NONE && nodes[parent].is_moved;
        carries[node] =
            !is_carried && !own->is_above_chosen && (node == chosen || is_seen_to_move(&model->nodes[node], own));
        own->is_moved = is_carried || carries[node];
        largest = carries[node] && (largest == LB_NONE || own->size > nodes[largest].size) ? node : largest;
    }
    if (root) {
        *root = chosen == LB_NONE ? largest : chosen;
    }
    return carries;
}

static lb_matrix matrix_of(const lb_placement *placement) {
    const lb_travel *at = &placement->position;
    return lb_matrix_from_transform(
        &(lb_transform){{(float)at->x, (float)at->y, (float)at->z}, placement->rotation, {1, 1, 1}});
}

static bool is_at_origin(const lb_placement *placement) {
    return lb_travel_length(placement->position) == 0 && lb_is_no_turn(&placement->rotation);
}

bool lb_carry_nodes(lb_doc_clip *clip, const lb_model *model, const bool *carries, lb_sample_times times,
                    const lb_placement *moves, lb_arena *scratch, lb_error *error) {
    size_t frames = (size_t)times.count;
    bool stays = true;
    for (size_t frame = 0; frame < frames; frame++) {
        stays &= is_at_origin(&moves[frame]);
    }
    lb_transform *locals = LB_NEW(scratch, lb_transform, frames, error);
    bool *wanted = locals ? LB_NEW(scratch, bool, (size_t)model->node_count, error) : NULL;
    for (int32_t node = 0; wanted && !stays && node < model->node_count; node++) {
        if (!carries[node]) {
            continue;
        }
        wanted[node] = true;
        lb_poser *poser = lb_poser_create(model, clip, wanted, scratch, error);
        wanted[node] = false;
        for (size_t frame = 0; poser && frame < frames; frame++) {
            lb_poser_evaluate(poser, times.times[frame]);
            const lb_matrix move = matrix_of(&moves[frame]), parent = lb_parent_world(poser, node);
            const lb_matrix within = lb_move_within(&move, &parent);
            locals[frame] = lb_moved_local(&within, poser->locals[node]);
        }
        if (!poser ||
            !lb_overwrite_node(clip, model, node, LB_CHANNEL_TRANSLATION | LB_CHANNEL_ROTATION, times, locals, error)) {
            return false;
        }
    }
    return wanted != NULL;
}
