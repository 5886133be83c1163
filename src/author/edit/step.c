// Steps: an operation with its parameters, from names and text.
#include "author/edit/operation.h"

#include "core/names.h"

#include <string.h>

/// A step's options follow it, so that one table can describe both.
#define OPTIONS_OFFSET lb_round_up(sizeof(lb_step), _Alignof(max_align_t))

static const lb_field copy_fields[] = {
    {LB_FIELD(lb_step, as, STRING), .help = "Leaves the clip as it is, and changes a new copy that has this name."},
};

static const lb_table copy_table = LB_TABLE("copy", lb_step, copy_fields, "Where the result goes.");

const lb_operation *lb_operation_at(size_t index) {
    for (const lb_operation_group *group = lb_operation_groups; group->heading; group++) {
        for (const lb_operation *const *operation = group->operations; *operation; operation++) {
            if (index-- == 0) {
                return *operation;
            }
        }
    }
    return NULL;
}

const lb_operation *lb_find_operation(const char *name, lb_error *error) {
    const lb_operation *operation;
    for (size_t i = 0; (operation = lb_operation_at(i)) != NULL; i++) {
        if (strcmp(operation->table.name, name) == 0) {
            return operation;
        }
    }
    lb_suggestion suggestion = {.typed = name};
    for (size_t i = 0; (operation = lb_operation_at(i)) != NULL; i++) {
        lb_suggestion_offer(&suggestion, operation->table.name);
    }
    if (suggestion.best) {
        lb_error_set(error, LB_ERROR_ARGUMENT, "there is no operation \"%.100s\"; did you mean \"%s\"?", name,
                     suggestion.best);
    } else {
        lb_error_set(error, LB_ERROR_ARGUMENT, "there is no operation \"%.100s\"", name);
    }
    return NULL;
}

lb_step *lb_step_create(const lb_operation *operation, lb_arena *arena, lb_error *error) {
    lb_step *step = lb_arena_allocate(arena, 1, OPTIONS_OFFSET + operation->table.struct_size, error);
    if (!step) {
        return NULL;
    }
    void *options = (char *)step + OPTIONS_OFFSET;
    lb_table_init(&operation->table, options);
    *step = (lb_step){.operation = operation, .options = options, .as = ""};
    return step;
}

int32_t lb_step_parts(lb_step *step, lb_step_part parts[LB_MOST_STEP_PARTS]) {
    unsigned traits = step->operation->traits;
    const lb_step_part all[LB_MOST_STEP_PARTS] = {
        {step->operation->table.field_count > 0 ? &step->operation->table : NULL, step->options},
        {traits & LB_TAKES_RANGE ? &lb_range_table : NULL, &step->selection},
        {traits & LB_TAKES_KEYS ? &lb_key_choice_table : NULL, &step->selection},
        {traits & LB_TAKES_CURVES ? &lb_curve_choice_table : NULL, &step->selection},
        {traits & LB_MAKES_NO_COPY ? NULL : &copy_table, step}};
    int32_t count = 0;
    for (size_t i = 0; i < LB_MOST_STEP_PARTS; i++) {
        if (all[i].table) {
            parts[count++] = all[i];
        }
    }
    return count;
}

lb_table lb_step_table(const lb_operation *operation, lb_field rows[LB_MOST_STEP_FIELDS]) {
    lb_table table = {operation->table.name, operation->table.help, OPTIONS_OFFSET + operation->table.struct_size, rows,
                      0};
    lb_step step = {.operation = operation};
    lb_step_part parts[LB_MOST_STEP_PARTS];
    int32_t count = lb_step_parts(&step, parts);
    for (const lb_step_part *part = parts; part < parts + count; part++) {
        size_t offset = part->object ? (size_t)((char *)part->object - (char *)&step) : OPTIONS_OFFSET;
        for (size_t i = 0; i < part->table->field_count && table.field_count < LB_MOST_STEP_FIELDS; i++) {
            lb_field *row = &rows[table.field_count++];
            *row = part->table->fields[i];
            row->offset += offset;
            row->count_offset += offset;
            row->given_offset += offset;
        }
    }
    return table;
}

static bool set_argument(lb_step *step, const lb_table *table, lb_argument argument, lb_arena *arena, lb_error *error) {
    if (!argument.name || !argument.value) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "an argument lacks its name or its value");
    }
    const lb_field *field = lb_table_find(table, argument.name);
    if (field) {
        return lb_field_set(field, argument.value, step, arena, error) || lb_fail_in(error, "%s", field->name);
    }
    lb_buffer names = lb_buffer_make(lb_arena_allocator(arena));
    for (size_t i = 0; i < table->field_count; i++) {
        lb_buffer_printf(&names, "%s %s", i ? "," : "", table->fields[i].name);
    }
    lb_error_set(error, LB_ERROR_ARGUMENT, "there is no parameter \"%.100s\"; it takes%s", argument.name,
                 table->field_count ? lb_buffer_string(&names) : " none");
    lb_buffer_free(&names);
    return false;
}

bool lb_step_set(lb_step *step, lb_argument argument, lb_arena *arena, lb_error *error) {
    lb_field rows[LB_MOST_STEP_FIELDS];
    lb_table table = lb_step_table(step->operation, rows);
    return set_argument(step, &table, argument, arena, error);
}

// Gives a list the spare room that lb_arena_grow() expects of it.
static bool make_growable(const lb_field *field, void *object, lb_arena *arena, lb_error *error) {
    int32_t count;
    const void *items = lb_field_values(field, object, &count);
    size_t size = lb_field_value_size(field);
    void *roomy = lb_arena_allocate(arena, 2 * (size_t)count, size, error);
    if (roomy && count > 0) {
        memcpy(roomy, items, (size_t)count * size);
        memcpy((char *)object + field->offset, &roomy, sizeof roomy);
    }
    return roomy != NULL;
}

bool lb_step_copy(lb_step *copy, const lb_step *step, lb_arena *arena, lb_error *error) {
    const lb_selection *picks = &step->selection;
    lb_selection *selection = &copy->selection;
    *selection = *picks;
    selection->picked_keys = selection->picked_curves = NULL;
    selection->picked_bones = NULL;
    selection->picked_key_count = selection->picked_curve_count = selection->picked_bone_count = 0;
    copy->as = step->as ? step->as : "";
    if (step->operation->table.struct_size > 0) {
        memcpy(copy->options, step->options, step->operation->table.struct_size);
    }
    lb_field rows[LB_MOST_STEP_FIELDS];
    lb_table table = lb_step_table(step->operation, rows);
    bool succeeded = lb_table_own(&table, copy, arena, error);
    for (size_t i = 0; succeeded && i < table.field_count; i++) {
        succeeded = !rows[i].is_list || make_growable(&rows[i], copy, arena, error);
    }
    for (int32_t i = 0; succeeded && i < picks->picked_key_count; i++) {
        succeeded = lb_selection_pick_curve(selection, picks->picked_keys[i], arena, error);
    }
    for (int32_t i = 0; succeeded && i < picks->picked_curve_count; i++) {
        succeeded = lb_selection_pick_curve(selection, picks->picked_curves[i], arena, error);
    }
    for (int32_t i = 0; succeeded && i < picks->picked_bone_count; i++) {
        succeeded = lb_selection_pick_bone(selection, picks->picked_bones[i], arena, error);
    }
    return succeeded;
}

static bool check_required(const lb_table *table, const lb_argument *arguments, int32_t count, lb_error *error) {
    for (size_t f = 0; f < table->field_count; f++) {
        const lb_field *field = &table->fields[f];
        int32_t i = 0;
        while (i < count && lb_table_find(table, arguments[i].name) != field) {
            i++;
        }
        if (field->required && i == count) {
            return lb_fail(error, LB_ERROR_ARGUMENT, "%s is missing. %s", field->name, field->help);
        }
    }
    return true;
}

lb_step *lb_step_from_arguments(const char *operation, const lb_argument *arguments, int32_t count, lb_arena *arena,
                                lb_error *error) {
    const lb_operation *found = lb_find_operation(operation, error);
    lb_step *step = found ? lb_step_create(found, arena, error) : NULL;
    if (!step) {
        return NULL;
    }
    lb_field rows[LB_MOST_STEP_FIELDS];
    lb_table table = lb_step_table(found, rows);
    bool succeeded = true;
    for (int32_t i = 0; succeeded && i < count; i++) {
        succeeded = set_argument(step, &table, arguments[i], arena, error);
    }
    if (!succeeded || !check_required(&found->table, arguments, count, error)) {
        lb_error_prefix(error, "%s", operation);
        return NULL;
    }
    return step;
}
