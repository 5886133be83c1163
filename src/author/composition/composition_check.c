#include "author/composition/composition_check.h"

#include "author/composition/node.h"
#include "author/limits.h"

static bool list_name(lb_name_map *listed, const char *name, lb_error *error) {
    return name[0] ? lb_list_once(listed, name, error) : lb_fail(error, LB_ERROR_INVALID, "it is empty");
}

// Each item of the list has a name, of its own.
static bool check_names(const lb_doc_composition *composition, const char *list, lb_arena *scratch, lb_error *error) {
    const lb_field *field = lb_table_find(&lb_composition_table, list);
    size_t offset = lb_table_find(field->table, "name")->offset;
    lb_name_map listed = {.arena = scratch};
    int32_t count;
    const char *items = lb_field_values(field, composition, &count);
    for (int32_t i = 0; i < count; i++) {
        if (!list_name(&listed, *(const char *const *)(items + (size_t)i * field->table->struct_size + offset),
                       error)) {
            return lb_fail_in(error, "/%s/%d/name", list, i);
        }
    }
    return true;
}

static bool check_one_node(const lb_comp_block *block, lb_error *error) {
    size_t count;
    const lb_field *rows = lb_node_rows(&count), *first = lb_block_node(block);
    if (!first) {
        return lb_fail(error, LB_ERROR_INVALID, "it needs a node, such as \"clip\"");
    }
    for (const lb_field *row = first + 1; row < rows + count; row++) {
        if (lb_field_is_given(row, block)) {
            return lb_fail(error, LB_ERROR_INVALID, "a block holds one node, but it has \"%s\" and \"%s\"", first->name,
                           row->name);
        }
    }
    return true;
}

static bool check_weight_curve(lb_ramp curve, lb_error *error) {
    for (int32_t i = 0; i < curve.count; i++) {
        if (curve.points[i].value < 0 || curve.points[i].value > 1) {
            return lb_fail(error, LB_ERROR_INVALID, "/%d/value: a weight is from 0 to 1, not %g", i,
                           curve.points[i].value);
        }
    }
    return lb_ramp_check(curve, error);
}

static bool check_block(const lb_comp_block *block, lb_name_map *listed, lb_error *error) {
    if (!list_name(listed, block->name, error)) {
        return lb_fail_in(error, "/name");
    }
    if (!check_one_node(block, error)) {
        return false;
    }
    const lb_node_type *type = lb_block_node_type(block);
    if (block->duration == 0 && (type->apply || type->steer || type->plays_clip)) {
        return lb_fail(error, LB_ERROR_INVALID, "/duration: it must be above 0, except for an effect");
    }
    if (block->start + block->duration > LB_MAX_CLIP_SECONDS) {
        return lb_fail(error, LB_ERROR_LIMIT, "/duration: it ends past the limit of %g s", (double)LB_MAX_CLIP_SECONDS);
    }
    return check_weight_curve(block->weight_curve, error) || lb_fail_under(error, "/weight_curve");
}

static bool check_layer(const lb_doc_composition *composition, int32_t index, lb_name_map *listed, lb_error *error) {
    const lb_comp_layer *layer = &composition->layers[index];
    if ((size_t)layer->block_count + listed->count > LB_MOST_COMP_BLOCKS) {
        return lb_fail(error, LB_ERROR_LIMIT, "/layers/%d/blocks: a composition has up to %d blocks", index,
                       LB_MOST_COMP_BLOCKS);
    }
    for (int32_t i = 0; i < layer->block_count; i++) {
        const lb_comp_block *block = &layer->blocks[i];
        if (!check_block(block, listed, error)) {
            lb_error_prefix_pointer(error, "/layers/%d/blocks/%d", index, i);
            return lb_fail_in(error, "layer \"%.80s\", block \"%.80s\"", layer->name, block->name);
        }
        const lb_node_type *type = lb_block_node_type(block);
        if (type->check && !type->check(lb_block_node_def(block), block, error)) {
            return lb_fail_in_node(composition, layer, block, error);
        }
    }
    return true;
}

bool lb_check_composition(const void *value, lb_arena *scratch, const lb_context *context) {
    const lb_doc_composition *composition = value;
    lb_error *error = context->error;
    if (composition->layer_count > LB_MOST_COMP_LAYERS) {
        return lb_fail(error, LB_ERROR_LIMIT, "/layers: a composition has up to %d", LB_MOST_COMP_LAYERS);
    }
    if (composition->object_count > LB_MOST_COMP_OBJECTS) {
        return lb_fail(error, LB_ERROR_LIMIT, "/objects: a composition has up to %d", LB_MOST_COMP_OBJECTS);
    }
    static const char *const lists[] = {"objects", "markers", "layers", "clips"};
    for (size_t i = 0; i < LB_COUNT_OF(lists); i++) {
        if (!check_names(composition, lists[i], scratch, error)) {
            return false;
        }
    }
    lb_name_map blocks = {.arena = scratch};
    for (int32_t i = 0; i < composition->layer_count; i++) {
        if (!check_layer(composition, i, &blocks, error)) {
            return false;
        }
    }
    return true;
}
