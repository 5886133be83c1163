#include "author/composition/paths/block_path.h"

const lb_spline *lb_block_path(const lb_comp_block *block) {
    const lb_field *node = lb_block_node(block);
    for (size_t i = 0; node && i < node->table->field_count; i++) {
        const lb_field *field = &node->table->fields[i];
        if (field->table == &lb_spline_table && !field->is_list) {
            return (const void *)((const char *)lb_block_node_def(block) + field->offset);
        }
    }
    return NULL;
}

lb_journey lb_block_journey(const lb_comp_block *block) {
    const lb_spline *path = lb_block_path(block);
    return (lb_journey){path ? *path : (lb_spline){0},
                        block->has_trajectory ? block->trajectory.progress : (lb_ramp){0}, block->duration};
}
