// What an effect's table cannot say.
#include "runtime/effects/tables.h"

#include "core/ramp.h"
#include "runtime/spline/spline.h"

#include <string.h>

/// More are refused, since overrides match them by name.
#define MOST_VALUES 256

// A value that lies in the member of another type would be lost without a word.
static bool check_value(const lb_effect_value *value, lb_error *error) {
    static const char *const members[] = {"number", "integer", "flag", "text", "vector", "vector", "text"};
    const lb_field *type = lb_table_find(&lb_effect_value_table, "type");
    for (const lb_field *field = type + 1; field < lb_effect_value_table.fields + lb_effect_value_table.field_count;
         field++) {
        bool is_used = strcmp(field->name, members[value->type]) == 0 ||
                       (value->type == LB_EFFECT_COLOR && field->offset == offsetof(lb_effect_value, alpha));
        if (!is_used && !lb_field_is_default(field, value)) {
            return lb_fail(error, LB_ERROR_INVALID, "/%s: the type is %s, whose value goes in \"%s\"", field->name,
                           type->choices[value->type], members[value->type]);
        }
    }
    return value->name[0] || lb_fail(error, LB_ERROR_INVALID, "/name: it is empty");
}

static bool check_values(const lb_effect_def *def, lb_error *error) {
    for (int32_t i = 0; i < def->value_count; i++) {
        if (!check_value(&def->values[i], error)) {
            return lb_fail_under(error, "/values/%d", i);
        }
        for (int32_t other = 0; other < i; other++) {
            if (strcmp(def->values[i].name, def->values[other].name) == 0) {
                return lb_fail(error, LB_ERROR_INVALID, "/values/%d/name: \"%.200s\" is listed twice", i,
                               def->values[i].name);
            }
        }
    }
    return true;
}

static bool check_change(const lb_effect_change *change, lb_error *error) {
    if (!change->in_seconds && change->at > 1) {
        return lb_fail(error, LB_ERROR_INVALID, "/at: it is from 0 to 1, unless \"in_seconds\" is set");
    }
    if ((change->target == LB_CHANGE_BONE) != (change->bone[0] != 0)) {
        return lb_fail(error, LB_ERROR_INVALID, "/bone: it is given if the target is \"bone\", and only then");
    }
    if (change->no_argument && !change->calls) {
        return lb_fail(error, LB_ERROR_INVALID, "/no_argument: a property needs a value; set \"calls\" for a method");
    }
    return check_value(&change->value, error) || lb_fail_under(error, "/value");
}

bool lb_check_effect_parts(const lb_effect_def *def, lb_error *error) {
    if (def->value_count > MOST_VALUES || def->change_count > MOST_VALUES) {
        return lb_fail(error, LB_ERROR_LIMIT, "/%s: an effect has at most %d",
                       def->value_count > MOST_VALUES ? "values" : "changes", MOST_VALUES);
    }
    for (const lb_field *field = lb_effect_table.fields; field < lb_effect_table.fields + lb_effect_table.field_count;
         field++) {
        lb_ramp curve = {0};
        curve.points = field->table == &lb_ramp_point_table ? lb_field_values(field, def, &curve.count) : NULL;
        if (!lb_ramp_check(curve, error)) {
            return lb_fail_under(error, "/%s", field->name);
        }
    }
    for (int32_t i = 0; i < def->change_count; i++) {
        if (!check_change(&def->changes[i], error)) {
            return lb_fail_under(error, "/changes/%d", i);
        }
    }
    return (lb_spline_check(&def->path, error) || lb_fail_under(error, "/path")) && check_values(def, error);
}

static bool check_kind(const lb_effect_def *def, lb_error *error) {
    const lb_table *own = lb_effect_kind_tables[def->kind];
    const lb_field *end = lb_effect_table.fields + lb_effect_table.field_count;
    for (const lb_field *field = lb_table_find(&lb_effect_table, "group"); field < end; field++) {
        if (!lb_field_is_default(field, def) && !lb_table_find(own, field->name)) {
            return lb_fail(error, LB_ERROR_INVALID, "/%s: an effect of the kind \"%s\" has no such parameter",
                           field->name, own->name);
        }
    }
    return def->min_distance <= def->max_distance ||
           lb_fail(error, LB_ERROR_INVALID, "/min_distance: it is above the max_distance, %g m", def->max_distance);
}

bool lb_check_effect(const lb_effect_def *def, lb_error *error) {
    return lb_table_validate(&lb_effect_table, def, error) && check_kind(def, error) &&
           lb_check_effect_parts(def, error);
}
