#include "author/assets/rig_chains.h"

#include "core/name_map.h"
#include "core/names.h"

#include <stdlib.h>
#include <string.h>

#define MOST_JOINTS (1 << 20)

typedef struct expansion {
    const lb_doc_rig *rig;
    lb_name_map chains;
    /// The joints that lists have come to so far.
    int64_t total;
    lb_arena *arena;
    lb_error *error;
} expansion;

static bool fail_for_chain(const expansion *self, const char *name) {
    lb_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; i < self->rig->chain_count; i++) {
        lb_suggestion_offer(&suggestion, self->rig->chains[i].name);
    }
    const char *best = suggestion.best;
    return lb_fail(self->error, LB_ERROR_INVALID, "there is no chain \"%.200s\"%s%.200s%s", name,
                   best ? "; did you mean \"" : "", best ? best : "", best ? "\"?" : "");
}

// The joints that a text stands for. "@@" begins a name that really has an @.
static bool look_up(const expansion *self, const char **text, lb_doc_chain *joints) {
    *joints = (lb_doc_chain){.joints = text, .joint_count = 1};
    if ((*text)[0] != '@' || (++*text)[0] == '@') {
        return true;
    }
    const char *bracket = lb_name_map_find(&self->chains, *text) == LB_NONE ? strrchr(*text, '[') : NULL;
    const char *name = bracket ? lb_arena_text(self->arena, *text, (size_t)(bracket - *text), self->error) : *text;
    int32_t found = name ? lb_name_map_find(&self->chains, name) : LB_NONE;
    if (found == LB_NONE) {
        return name && fail_for_chain(self, name);
    }
    *joints = self->rig->chains[found];
    if (!bracket) {
        return true;
    }
    char *end;
    long index = strtol(bracket + 1, &end, 10);
    if (end == bracket + 1 || strcmp(end, "]") != 0 || index < -joints->joint_count || index >= joints->joint_count) {
        return lb_fail(self->error, LB_ERROR_INVALID, "the chain \"%.200s\" has the joints [0] to [%d], and no %.40s",
                       name, joints->joint_count - 1, bracket);
    }
    joints->joints += index < 0 ? joints->joint_count + index : index;
    joints->joint_count = 1;
    return true;
}

static bool expand_list(expansion *self, const lb_field *field, char *object) {
    int32_t count, whole_count = 0;
    const char **texts = (const char **)lb_field_values(field, object, &count), **whole = NULL;
    for (int32_t i = 0; i < count; i++) {
        lb_doc_chain found;
        if (!look_up(self, &texts[i], &found)) {
            return lb_fail_in(self->error, "/%d", i);
        }
        self->total += found.joint_count;
        if (self->total > MOST_JOINTS) {
            return lb_fail(self->error, LB_ERROR_LIMIT, "the rig's lists come to more than %d joints", MOST_JOINTS);
        }
        for (int32_t joint = 0; joint < found.joint_count; joint++) {
            whole = lb_arena_grow(self->arena, whole, (size_t)whole_count, sizeof *whole, self->error);
            if (!whole) {
                return false;
            }
            whole[whole_count++] = found.joints[joint];
        }
    }
    memcpy(object + field->offset, &whole, sizeof whole);
    memcpy(object + field->count_offset, &whole_count, sizeof whole_count);
    return true;
}

// The fields after it are expanded later, so a joint's own @ is doubled.
static bool expand_single(const expansion *self, const lb_table *table, const lb_field *field, char *object) {
    lb_doc_chain found;
    const char **text = (const char **)(object + field->offset);
    if (!look_up(self, text, &found)) {
        return false;
    }
    const char *ends[2];
    if (found.joint_count > 2 && field + 1 < table->fields + table->field_count && strcmp(field[1].name, "end") == 0) {
        ends[0] = found.joints[0];
        ends[1] = found.joints[found.joint_count - 1];
        found = (lb_doc_chain){found.name, ends, 2};
    }
    for (int32_t i = 0; i < found.joint_count; i++, field++) {
        bool is_free = field < table->fields + table->field_count && field->type == LB_FIELD_STRING &&
                       !field->is_list && (i == 0 || lb_field_is_default(field, object));
        if (!is_free) {
            return lb_fail(self->error, LB_ERROR_INVALID,
                           "the chain has %d joints, and there is room for %d here; name one as \"@%.200s[0]\"",
                           found.joint_count, i, found.name);
        }
        const char *joint = found.joints[i];
        joint = i > 0 && joint[0] == '@' ? lb_arena_format(self->arena, self->error, "@%s", joint) : joint;
        if (!joint) {
            return false;
        }
        *(const char **)(object + field->offset) = joint;
        if (i > 0 && field->is_optional) {
            *(bool *)(object + field->given_offset) = true;
        }
    }
    return true;
}

static bool expand_struct(expansion *self, const lb_table *table, char *object);

static bool expand_field(expansion *self, const lb_table *table, const lb_field *field, char *object) {
    int32_t count;
    char *values = (char *)lb_field_values(field, object, &count);
    if (field->type == LB_FIELD_STRING) {
        return field->is_list ? expand_list(self, field, object) : expand_single(self, table, field, object);
    }
    for (int32_t i = 0; field->type == LB_FIELD_STRUCT && i < count; i++) {
        if (!expand_struct(self, field->table, values + (size_t)i * field->table->struct_size)) {
            return field->is_list && lb_fail_under(self->error, "/%d", i);
        }
    }
    return true;
}

static bool expand_struct(expansion *self, const lb_table *table, char *object) {
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (!expand_field(self, table, field, object)) {
            return lb_fail_under(self->error, "/%s", field->name);
        }
    }
    return true;
}

static bool list_chains(expansion *self) {
    for (int32_t i = 0; i < self->rig->chain_count; i++) {
        int32_t *slot = lb_name_map_slot(&self->chains, self->rig->chains[i].name, self->error);
        if (!slot) {
            return false;
        }
        *slot = i;
    }
    return true;
}

bool lb_write_out_joints(const lb_doc_rig *rig, const lb_table *table, void *object, lb_arena *arena, lb_error *error) {
    expansion self = {rig, {.arena = arena}, 0, arena, error};
    return list_chains(&self) && lb_table_own(table, object, arena, error) && expand_struct(&self, table, object);
}

bool lb_write_out_chains(lb_doc_rig *rig, lb_arena *arena, lb_error *error) {
    expansion self = {rig, {.arena = arena}, 0, arena, error};
    if (!list_chains(&self)) {
        return false;
    }
    rig->constraints =
        lb_arena_copy(arena, rig->constraints, (size_t)rig->constraint_count, sizeof *rig->constraints, error);
    for (int32_t i = 0; rig->constraints && i < rig->constraint_count; i++) {
        const lb_field *solver = lb_doc_constraint_solver(&rig->constraints[i]);
        char *object = solver ? (char *)&rig->constraints[i] + solver->offset : NULL;
        if (solver &&
            !(lb_table_own(solver->table, object, arena, error) && expand_struct(&self, solver->table, object))) {
            return lb_fail_under(error, "/constraints/%d/%s", i, solver->name);
        }
    }
    return rig->constraints != NULL;
}
