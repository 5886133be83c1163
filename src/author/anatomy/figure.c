#include "author/anatomy/figure.h"

#include "author/local_motion.h"

bool lb_make_human_figure(const lb_model *model, const lb_humanoid *humanoid, const lb_doc_clip *clip, lb_arena *arena,
                          lb_human_figure *figure, lb_error *error) {
    *figure = (lb_human_figure){.poser = lb_poser_create(model, clip, NULL, arena, error), .nodes = humanoid->nodes};
    figure->rider_count = lb_list_riders(model, humanoid, figure->riders);
    return figure->poser != NULL;
}

void lb_move_in_model_space(lb_poser *poser, int32_t node, lb_quat turn, lb_vec3 shift) {
    int32_t parent = poser->model->nodes[node].parent;
    const lb_matrix above = parent == LB_NONE ? LB_MATRIX_IDENTITY : poser->worlds[parent];
    poser->locals[node] = lb_move_under(&above, poser->locals[node], turn, shift);
}

void lb_move_bone(lb_human_figure *figure, int bone, lb_quat turn, lb_vec3 shift) {
    lb_poser *poser = figure->poser;
    int32_t node = figure->nodes[bone];
    for (const lb_rider *rider = figure->riders; rider < figure->riders + figure->rider_count; rider++) {
        if (lb_hangs_from(poser->model, rider->carrier, node) && !lb_hangs_from(poser->model, rider->node, node)) {
            lb_vec3 arm =
                lb_vec3_subtract(lb_matrix_column(&poser->worlds[rider->node], 3), lb_bone_place(figure, bone));
            lb_vec3 swing = lb_vec3_subtract(lb_quat_rotate(turn, arm), arm);
            lb_move_in_model_space(poser, rider->node, turn, lb_vec3_add(swing, shift));
        }
    }
    lb_move_in_model_space(poser, node, turn, shift);
    lb_poser_update_worlds(poser);
}
