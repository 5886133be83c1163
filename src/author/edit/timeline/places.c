#include "author/edit/timeline/places.h"

#include "core/names.h"

#include <string.h>

lb_doc_composition *lb_edit_composition(lb_edit *edit) {
    if (!lb_composition_of(edit->document)) {
        lb_error_set(edit->error, LB_ERROR_ARGUMENT, "this is for a .comp.json; \"new-composition\" starts one");
        return NULL;
    }
    return lb_edit_asset(edit);
}

lb_comp_block *lb_edit_block(lb_edit *edit, const char *name, lb_comp_layer **layer) {
    lb_doc_composition *composition = lb_edit_composition(edit);
    if (!composition) {
        return NULL;
    }
    for (int32_t i = 0; i < composition->layer_count; i++) {
        lb_comp_layer *holder = &composition->layers[i];
        for (int32_t j = 0; j < holder->block_count; j++) {
            if (strcmp(holder->blocks[j].name, name) != 0) {
                continue;
            }
            if (layer) {
                *layer = holder;
            }
            return &holder->blocks[j];
        }
    }
    lb_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; i < composition->layer_count; i++) {
        for (int32_t j = 0; j < composition->layers[i].block_count; j++) {
            lb_suggestion_offer(&suggestion, composition->layers[i].blocks[j].name);
        }
    }
    lb_report_unknown(&suggestion, "the composition", "block", edit->error);
    return NULL;
}
