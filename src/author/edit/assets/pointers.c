#include "author/edit/assets/pointers.h"

#include "author/edit/assets/items.h"
#include "author/stored_curve.h"
#include "core/names.h"

#include <stdlib.h>
#include <string.h>

#define MOST_STEPS 64

/// A member, one of its items, or one number of either.
typedef struct place {
    lb_member member;
    const lb_table *table;
    /// LB_NONE for the whole. An index may be the list's length.
    int32_t index, component;
} place;

typedef struct walk walk;

/// What is done at the pointer's end.
typedef bool action(const walk *self, const place *at);

struct walk {
    action *act;
    /// Whether what is missing on the way is made.
    bool makes;
    /// For the action.
    const char *const *texts;
    int32_t number;
    lb_error *error;
};

// Takes the next step off the pointer, with "~1" read as a slash and "~0" as a tilde.
static const char *take_step(const char **pointer, lb_arena *arena, lb_error *error) {
    const char *from = *pointer + (**pointer == '/');
    *pointer = from + strcspn(from, "/");
    char *step = lb_arena_text(arena, from, (size_t)(*pointer - from), error), *to = step;
    for (; step && from < *pointer; from++) {
        bool is_escape = from[0] == '~' && (from[1] == '0' || from[1] == '1');
        from += is_escape;
        *to++ = (char)(!is_escape ? *from : *from == '0' ? '~' : '/');
    }
    if (step) {
        *to = '\0';
    }
    return step;
}

static const lb_field *find_member(const lb_table *table, const char *name, lb_error *error) {
    const lb_field *field = lb_table_find(table, name);
    if (field && field->table != &lb_carried_table) {
        return field;
    }
    lb_suggestion suggestion = {.typed = name};
    for (size_t i = 0; !field && i < table->field_count; i++) {
        lb_suggestion_offer(&suggestion, table->fields[i].name);
    }
    lb_report_unknown(&suggestion, table->name, "field", error);
    return NULL;
}

static bool find_item(const lb_member *list, const char *step, int32_t *index, lb_error *error) {
    int32_t count = lb_item_count(list);
    bool is_number = step[0] && !step[strspn(step, "0123456789")];
    long number = strcmp(step, "-") == 0 ? count : is_number ? strtol(step, NULL, 10) : LB_NONE;
    *index = number != LB_NONE && number <= count ? (int32_t)number : lb_find_named_item(list, step);
    if (*index != LB_NONE) {
        return true;
    }
    if (is_number) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "the list's length is %d", count);
    }
    lb_suggestion suggestion = {.typed = step};
    for (int32_t i = 0; i < count && lb_item_name(list, i); i++) {
        lb_suggestion_offer(&suggestion, lb_item_name(list, i));
    }
    return lb_fail_unknown(&suggestion, "the list", "item", error);
}

// Requires the item, or the optional member, or makes it.
static bool reach(const walk *self, const place *at) {
    const lb_member *member = &at->member;
    if (member->field->is_optional && self->makes) {
        *(bool *)((char *)member->object + member->field->given_offset) = true;
    }
    if (at->index == LB_NONE || at->index < lb_item_count(member)) {
        return true;
    }
    return self->makes ? lb_append_item(member, self->error)
                       : lb_fail(self->error, LB_ERROR_ARGUMENT, "the list's length is %d", at->index);
}

static void *value_at(const place *at) {
    return lb_item_at(&at->member, at->index == LB_NONE ? 0 : at->index);
}

static bool walk_struct(const walk *self, const lb_table *table, lb_member outer, const char *pointer);

// A slope that its mode decides is worked out again, since its key or a neighbour may change.
static void release_slopes(lb_stored_curve *stored) {
    for (lb_stored_key *key = stored->keys; key && key < stored->keys + stored->key_count; key++) {
        key->has_in_slope = key->has_in_slope && key->in_mode == LB_TANGENT_FREE;
        key->has_out_slope = key->has_out_slope && key->out_mode == LB_TANGENT_FREE;
    }
}

/// A curve, opened as its file spells it.
typedef struct open_curve {
    const lb_curve **curve;
    lb_curve_place place;
    lb_stored_curve stored;
} open_curve;

static bool open_curve_at(const place *at, open_curve *open, lb_error *error) {
    lb_arena *arena = at->member.arena;
    *open =
        (open_curve){value_at(at), {.unit = lb_curve_field_unit(at->table, at->member.field, at->member.object)}, {0}};
    if (*open->curve && !lb_store_curve(*open->curve, open->place, true, arena, &open->stored, error)) {
        return false;
    }
    release_slopes(&open->stored);
    return lb_table_own(&lb_stored_curve_table, &open->stored, arena, error);
}

static bool close_curve(open_curve *open, lb_arena *arena, lb_error *error) {
    bool is_empty = open->stored.key_count == 0;
    *open->curve = is_empty ? NULL : lb_restore_curve(&open->stored, open->place, NULL, arena, arena, error);
    return is_empty || *open->curve;
}

static bool walk_component(const walk *self, place *at, const char *pointer) {
    lb_field_type type = at->member.field->type;
    size_t count = type == LB_FIELD_VEC3 ? 3 : type == LB_FIELD_QUAT ? 4 : 0;
    const char *steps = pointer[1] >= 'w' ? "xyzw" : "0123";
    const char *found = pointer[1] && !pointer[2] ? memchr(steps, pointer[1], count) : NULL;
    if (!found) {
        return lb_fail(self->error, LB_ERROR_ARGUMENT, "%s has no part \"%.80s\"", at->member.field->name, pointer + 1);
    }
    at->component = (int32_t)(found - steps);
    return self->act(self, at);
}

static bool walk_value(const walk *self, place *at, const char *pointer) {
    lb_member inner = at->member;
    if (at->index != LB_NONE) {
        inner.carried_name = lb_arena_format(inner.arena, self->error, "%s/%d", inner.carried_name, at->index);
    }
    if (!inner.carried_name || !reach(self, at)) {
        return false;
    }
    if (inner.field->type == LB_FIELD_STRUCT) {
        inner.object = value_at(at);
        return walk_struct(self, inner.field->table, inner, pointer);
    }
    if (inner.field->type != LB_FIELD_CURVE) {
        return walk_component(self, at, pointer);
    }
    open_curve open;
    inner.object = &open.stored;
    return open_curve_at(at, &open, self->error) && walk_struct(self, &lb_stored_curve_table, inner, pointer) &&
           close_curve(&open, inner.arena, self->error);
}

// `outer` has the struct as its object. Recursion is as deep as the struct's nesting.
static bool walk_struct(const walk *self, const lb_table *table, lb_member outer, const char *pointer) {
    const lb_field *carried = lb_table_find(table, "carried");
    if (carried) {
        outer.carrier = (lb_carried_list *)((char *)outer.object + carried->offset);
        outer.carried_name = LB_UNKNOWN_MEMBERS;
    }
    place at = {outer, table, LB_NONE, LB_NONE};
    const char *step = take_step(&pointer, outer.arena, self->error);
    const lb_field *field = at.member.field = step ? find_member(table, step, self->error) : NULL;
    at.member.carried_name =
        field ? lb_arena_format(outer.arena, self->error, "%s/%s", outer.carried_name, field->name) : NULL;
    if (!at.member.carried_name) {
        return false;
    }
    if (field->is_list && pointer[0]) {
        step = take_step(&pointer, outer.arena, self->error);
        if (!step || !find_item(&at.member, step, &at.index, self->error)) {
            return false;
        }
    }
    return pointer[0] ? walk_value(self, &at, pointer) : self->act(self, &at);
}

static bool follow(const walk *self, lb_pointer_root root, const char *pointer) {
    int step_count = 0;
    for (const char *slash = strchr(pointer, '/'); slash; slash = strchr(slash + 1, '/')) {
        step_count++;
    }
    const lb_member outer = {.object = root.object, .arena = root.arena, .carried_name = LB_UNKNOWN_MEMBERS};
    if (step_count > MOST_STEPS ? lb_fail(self->error, LB_ERROR_LIMIT, "a pointer has up to %d steps", MOST_STEPS)
                                : walk_struct(self, root.table, outer, pointer)) {
        return true;
    }
    self->error->code = self->error->code == LB_ERROR_INVALID ? LB_ERROR_ARGUMENT : self->error->code;
    return lb_fail_in(self->error, "%.300s", pointer[0] ? pointer : "\"\"");
}

static bool set_value(const place *at, const char *text, lb_error *error) {
    lb_field alone = *at->member.field;
    alone.is_list = alone.is_optional = false;
    alone.type = at->component == LB_NONE ? alone.type : LB_FIELD_FLOAT;
    alone.offset = at->component == LB_NONE ? 0 : (size_t)at->component * sizeof(float);
    if (alone.type == LB_FIELD_STRUCT || alone.type == LB_FIELD_CURVE) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "it is an object; set its fields, such as \"%s\"",
                       alone.table ? alone.table->fields[0].name : "keys/0/time");
    }
    return lb_field_set(&alone, text, value_at(at), at->member.arena, error);
}

static bool set_list(const place *list, const char *text, lb_error *error) {
    const lb_member *member = &list->member;
    if (member->field->type > LB_FIELD_CHOICE && text[0]) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "it is a list; set its items, from index 0");
    }
    lb_reset_member(member);
    place at = *list;
    for (at.index = 0; text[0]; at.index++) {
        size_t length = strcspn(text, ",");
        const char *item = lb_arena_text(member->arena, text, length, error);
        if (!item || !lb_append_item(member, error) || !set_value(&at, item, error)) {
            return false;
        }
        text += length + (text[length] == ',');
    }
    return true;
}

static bool set(const walk *self, const place *at) {
    if (at->member.field->is_list && at->index == LB_NONE) {
        return set_list(at, self->texts[0], self->error) && reach(self, at);
    }
    return reach(self, at) && set_value(at, self->texts[0], self->error);
}

bool lb_set_at_pointer(lb_pointer_root root, const char *pointer, const char *text, lb_error *error) {
    return follow(&(const walk){set, true, &text, 0, error}, root, pointer);
}

bool lb_apply_settings(lb_pointer_root root, const char *base, const char *const *settings, int32_t count,
                       lb_error *error) {
    for (int32_t i = 0; i < count; i++) {
        const char *setting = settings[i] + (base[0] && settings[i][0] == '/'), *sign = strchr(setting, '=');
        if (!sign) {
            return lb_fail(error, LB_ERROR_ARGUMENT, "\"%.200s\" is not FIELD=VALUE", settings[i]);
        }
        const char *pointer = lb_arena_format(root.arena, error, "%s%s%.*s", base, base[0] && sign > setting ? "/" : "",
                                              (int)(sign - setting), setting);
        if (!pointer || !lb_set_at_pointer(root, pointer, sign + 1, error)) {
            return false;
        }
    }
    return true;
}

static bool fill(const walk *self, const place *at) {
    const lb_field *field = at->member.field;
    lb_arena *arena = at->member.arena;
    if (field->type == LB_FIELD_STRUCT) {
        return lb_apply_settings((lb_pointer_root){field->table, value_at(at), arena}, "", self->texts, self->number,
                                 self->error);
    }
    if (field->type != LB_FIELD_CURVE) {
        return self->number == 0 || set_value(at, self->texts[self->number - 1], self->error);
    }
    open_curve open;
    const lb_pointer_root curve = {&lb_stored_curve_table, &open.stored, arena};
    return open_curve_at(at, &open, self->error) &&
           lb_apply_settings(curve, "", self->texts, self->number, self->error) &&
           close_curve(&open, arena, self->error);
}

static bool add(const walk *self, const place *at) {
    const lb_member *member = &at->member;
    if (at->component != LB_NONE || (!member->field->is_list && lb_field_is_given(member->field, member->object) &&
                                     (member->field->type != LB_FIELD_CURVE || *(const lb_curve **)value_at(at)))) {
        return lb_fail(self->error, LB_ERROR_ARGUMENT, "it is there already, and is no list; \"set-field\" changes it");
    }
    place last = *at;
    last.index = member->field->is_list ? lb_item_count(member) : LB_NONE;
    return reach(self, &last) && fill(self, &last) &&
           (at->index == LB_NONE || lb_move_item(member, last.index, at->index, self->error));
}

bool lb_add_at_pointer(lb_pointer_root root, const char *pointer, const char *const *settings, int32_t count,
                       lb_error *error) {
    return follow(&(const walk){add, true, settings, count, error}, root, pointer);
}

static bool take_away(const walk *self, const place *at) {
    if (at->component != LB_NONE) {
        return lb_fail(self->error, LB_ERROR_ARGUMENT, "one number of a vector can only be set");
    }
    if (at->index != LB_NONE) {
        return reach(self, at) && lb_remove_item(&at->member, at->index, self->error);
    }
    if (at->member.field->required) {
        return lb_fail(self->error, LB_ERROR_ARGUMENT, "it is required");
    }
    lb_reset_member(&at->member);
    return true;
}

bool lb_remove_at_pointer(lb_pointer_root root, const char *pointer, lb_error *error) {
    return follow(&(const walk){take_away, false, NULL, 0, error}, root, pointer);
}

static bool move(const walk *self, const place *at) {
    if (at->index == LB_NONE || at->component != LB_NONE) {
        return lb_fail(self->error, LB_ERROR_ARGUMENT, "it is no item of a list");
    }
    int32_t count = lb_item_count(&at->member);
    if (self->number < 0 || self->number >= count) {
        return lb_fail(self->error, LB_ERROR_ARGUMENT, "it cannot go to %d, since the list's length is %d",
                       self->number, count);
    }
    return reach(self, at) && lb_move_item(&at->member, at->index, self->number, self->error);
}

bool lb_move_at_pointer(lb_pointer_root root, const char *pointer, int32_t index, lb_error *error) {
    return follow(&(const walk){move, false, NULL, index, error}, root, pointer);
}
