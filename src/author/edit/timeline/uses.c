#include "author/edit/timeline/uses.h"

#include "runtime/rig/jiggle/jiggle.h"

#include <string.h>

bool lb_names_object(const lb_field *field) {
    return strcmp(field->name, "object") == 0 || field == lb_table_find(&lb_jiggle_collider_table, "target");
}

bool lb_names_block(const lb_field *field) {
    return strcmp(field->name, "effect") == 0;
}

/// With no new name, a use is a failure.
typedef struct search {
    const lb_name_map *names;
    const char *new_name;
    lb_error *error;
} search;

static bool follow(void *user, const lb_reference *use) {
    const search *self = user;
    if (lb_name_map_find(self->names, *use->text) == LB_NONE) {
        return true;
    }
    *use->text = self->new_name ? self->new_name : *use->text;
    return self->new_name || lb_fail(self->error, LB_ERROR_ARGUMENT, "it still uses \"%.200s\"", *use->text);
}

static bool follow_all(lb_edit *edit, lb_field_test *selects, search self) {
    const lb_doc_composition *composition = edit->asset;
    for (int32_t i = 0; i < composition->layer_count; i++) {
        const lb_comp_layer *layer = &composition->layers[i];
        for (int32_t j = 0; j < layer->block_count; j++) {
            const lb_comp_block *block = &layer->blocks[j];
            if (!lb_visit_texts(lb_block_node(block)->table, lb_block_node_def(block), selects, follow, &self,
                                edit->context)) {
                return lb_fail_in_node(composition, layer, block, edit->error);
            }
        }
    }
    return true;
}

bool lb_rename_uses(lb_edit *edit, lb_field_test *selects, const char *name, const char *new_name) {
    lb_name_map names = {.arena = edit->scratch};
    return lb_edit_take_name(edit, &names, name) && follow_all(edit, selects, (search){&names, new_name, edit->error});
}

bool lb_check_unused(lb_edit *edit, lb_field_test *selects, const lb_name_map *names) {
    return follow_all(edit, selects, (search){names, NULL, edit->error});
}
