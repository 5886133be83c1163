#include "author/edit/timeline/places.h"

#include "author/composition/evaluator.h"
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
    edit->error->code = LB_ERROR_ARGUMENT;
    return NULL;
}

lb_placed_block *lb_edit_blocks(lb_edit *edit, const char *const *names, int32_t name_count, int32_t *count) {
    lb_doc_composition *composition = lb_edit_composition(edit);
    lb_placed_block *found =
        composition ? LB_NEW(edit->scratch, lb_placed_block, (size_t)name_count, edit->error) : NULL;
    lb_name_map known, chosen = {.arena = edit->scratch};
    if (!found || !lb_edit_block_names(edit, &known)) {
        return NULL;
    }
    for (int32_t i = 0; i < name_count; i++) {
        bool is_known = lb_name_map_find(&known, names[i]) != LB_NONE || lb_edit_block(edit, names[i], NULL);
        int32_t *slot = is_known ? lb_name_map_slot(&chosen, names[i], edit->error) : NULL;
        if (!slot) {
            return NULL;
        }
        *slot = i;
    }
    *count = 0;
    for (int32_t i = 0; i < composition->layer_count; i++) {
        lb_comp_layer *layer = &composition->layers[i];
        for (int32_t j = 0; j < layer->block_count; j++) {
            if (lb_name_map_find(&chosen, layer->blocks[j].name) != LB_NONE) {
                found[(*count)++] = (lb_placed_block){layer, &layer->blocks[j]};
            }
        }
    }
    return found;
}

lb_member lb_edit_list(lb_edit *edit, const char *name) {
    lb_doc_composition *composition = lb_edit_composition(edit);
    const char *carried_name =
        composition ? lb_arena_format(edit->scratch, edit->error, LB_UNKNOWN_MEMBERS "/%s", name) : NULL;
    return carried_name ? (lb_member){lb_table_find(&lb_composition_table, name), composition, edit->document->arena,
                                      &composition->carried, carried_name}
                        : (lb_member){0};
}

int32_t lb_edit_find(lb_edit *edit, const lb_member *list, const char *kind, const char *name) {
    int32_t index = list->object ? lb_find_named_item(list, name) : LB_NONE;
    if (list->object && index == LB_NONE) {
        lb_suggestion suggestion = {.typed = name};
        for (int32_t i = 0; i < lb_item_count(list); i++) {
            lb_suggestion_offer(&suggestion, lb_item_name(list, i));
        }
        lb_report_unknown(&suggestion, "the composition", kind, edit->error);
        edit->error->code = LB_ERROR_ARGUMENT;
    }
    return index;
}

lb_comp_layer *lb_edit_layer(lb_edit *edit, const char *name) {
    lb_member layers = lb_edit_list(edit, "layers");
    int32_t index = lb_edit_find(edit, &layers, "layer", name);
    return index == LB_NONE ? NULL : lb_item_at(&layers, index);
}

lb_comp_block *lb_edit_append_block(lb_edit *edit, lb_comp_layer *layer) {
    const lb_member blocks = {lb_table_find(&lb_comp_layer_table, "blocks"), layer, edit->document->arena, NULL, ""};
    return lb_append_item(&blocks, edit->error) ? lb_item_at(&blocks, layer->block_count - 1) : NULL;
}

const lb_document *lb_edit_lone_clip(lb_edit *edit, const char *reference) {
    return lb_open_lone_clip(edit->scratch, edit->asset, edit->document->assets->path, reference, edit->loader,
                             edit->context);
}

const char **lb_block_clip(lb_comp_block *block) {
    return block->has_clip ? &block->clip.clip : block->has_pose ? &block->pose.clip : NULL;
}

/// A name's slot holds the first number that may be free to follow it.
#define FIRST_NUMBER 2

bool lb_edit_take_name(lb_edit *edit, lb_name_map *names, const char *name) {
    int32_t *slot = lb_name_map_slot(names, name, edit->error);
    if (slot) {
        *slot = FIRST_NUMBER;
    }
    return slot != NULL;
}

bool lb_edit_block_names(lb_edit *edit, lb_name_map *names) {
    const lb_doc_composition *composition = lb_edit_composition(edit);
    *names = (lb_name_map){.arena = edit->scratch};
    for (int32_t i = 0; composition && i < composition->layer_count; i++) {
        for (int32_t j = 0; j < composition->layers[i].block_count; j++) {
            if (!lb_edit_take_name(edit, names, composition->layers[i].blocks[j].name)) {
                return false;
            }
        }
    }
    return composition != NULL;
}

// Without the number that this file gives names, if what is left is a name too.
static const char *stem_of(const lb_name_map *names, const char *name, lb_edit *edit) {
    const char *mark = strrchr(name, '_');
    if (!mark || !mark[1] || mark[1 + strspn(mark + 1, "0123456789")]) {
        return name;
    }
    const char *stem = lb_arena_text(edit->scratch, name, (size_t)(mark - name), edit->error);
    return stem && lb_name_map_find(names, stem) == LB_NONE ? name : stem;
}

const char *lb_edit_free_name(lb_edit *edit, lb_name_map *names, const char *wanted) {
    lb_arena *arena = edit->document->arena;
    const char *name = lb_arena_string(arena, wanted, edit->error);
    while (name && lb_name_map_find(names, name) != LB_NONE) {
        const char *stem = stem_of(names, wanted, edit);
        int32_t *number = stem ? lb_name_map_slot(names, stem, edit->error) : NULL;
        name = number ? lb_arena_format(arena, edit->error, "%s_%d", stem, (*number)++) : NULL;
    }
    return name && lb_edit_take_name(edit, names, name) ? name : NULL;
}
