#include "flags.h"

#include "core/names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct flag {
    const lb_field *field;
    void *object;
    char spelling[LB_FLAG_CAPACITY], negation[LB_FLAG_CAPACITY];
    bool was_given;
} flag;

struct lb_flag_list {
    flag *items;
    /// The command's own come first.
    size_t count, own_count;
    /// What the flags after those belong to.
    const char *inner_name;
};

bool lb_is_flag(const lb_field *field) {
    return field->type < LB_FIELD_MATRIX;
}

void lb_spell_flag(const lb_field *field, bool negated, char spelling[LB_FLAG_CAPACITY]) {
    snprintf(spelling, LB_FLAG_CAPACITY, "--%s%s", negated ? "no-" : "", field->name);
    for (char *underscore = strchr(spelling, '_'); underscore; underscore = strchr(underscore, '_')) {
        *underscore = '-';
    }
}

char lb_flag_letter(const lb_field *field) {
    if (strcmp(field->name, "output") == 0) {
        return 'o';
    }
    return strcmp(field->name, "quiet") == 0 ? 'q' : '\0';
}

bool lb_add_inner_flags(lb_flag_list *flags, const lb_table *table, void *object, lb_invocation *call) {
    lb_table_init(table, object);
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (!lb_is_flag(field)) {
            continue;
        }
        flags->items = lb_arena_grow(call->arena, flags->items, flags->count, sizeof(flag), call->error);
        if (!flags->items) {
            return false;
        }
        flag *added = &flags->items[flags->count++];
        *added = (flag){.field = field, .object = object};
        lb_spell_flag(field, false, added->spelling);
        if (field->type == LB_FIELD_BOOL) {
            lb_spell_flag(field, true, added->negation);
        }
    }
    return true;
}

static flag *find_flag(const lb_flag_list *flags, const char *typed) {
    for (size_t i = flags->count; i > 0; i--) {
        flag *candidate = &flags->items[i - 1];
        char short_form[] = {'-', lb_flag_letter(candidate->field), '\0'};
        if (strcmp(typed, candidate->spelling) == 0 || strcmp(typed, candidate->negation) == 0 ||
            (short_form[1] && strcmp(typed, short_form) == 0)) {
            return candidate;
        }
    }
    return NULL;
}

static bool fail_unknown_flag(const lb_flag_list *flags, const char *typed, lb_invocation *call) {
    // The hyphens are left out, or they would make every short flag seem near every other.
    lb_suggestion suggestion = {.typed = typed + strspn(typed, "-")};
    for (size_t i = 0; i < flags->count; i++) {
        lb_suggestion_offer(&suggestion, flags->items[i].spelling + 2);
        if (flags->items[i].negation[0]) {
            lb_suggestion_offer(&suggestion, flags->items[i].negation + 2);
        }
    }
    lb_buffer advice = lb_buffer_make(NULL);
    if (suggestion.best) {
        lb_buffer_printf(&advice, "; did you mean --%s?", suggestion.best);
    }
    if (flags->inner_name && flags->count > flags->own_count) {
        lb_buffer_printf(&advice, "%s The flags of %s are", suggestion.best ? "" : ".", flags->inner_name);
        for (size_t i = flags->own_count; i < flags->count; i++) {
            lb_buffer_printf(&advice, "%s %s", i > flags->own_count ? "," : "", flags->items[i].spelling);
        }
    }
    (void)lb_fail_usage(call, "there is no flag %s%s", typed, lb_buffer_string(&advice));
    lb_buffer_free(&advice);
    return false;
}

static bool set_flag(flag *target, const char *value, lb_invocation *call) {
    target->was_given = true;
    call->given = lb_arena_grow(call->arena, (void *)call->given, call->given_count, sizeof(void *), call->error);
    if (!call->given) {
        return false;
    }
    call->given[call->given_count++] = target->field;
    if (!lb_field_set(target->field, value, target->object, call->arena, call->error)) {
        call->is_wrong_usage = true;
        return lb_fail_in(call->error, "%s", target->spelling);
    }
    return true;
}

static bool fail_without_value(const flag *target, const char *typed, lb_invocation *call) {
    if (target->field->type == LB_FIELD_STRING) {
        return lb_fail_usage(call, "%s needs a value. %s", typed, target->field->help);
    }
    char allowed[256];
    lb_field_describe(target->field, allowed, sizeof allowed);
    return lb_fail_usage(call, "%s needs a value: %s", typed, allowed);
}

/// Reads the flag at `*cursor`, and leaves the cursor on the last argument that it used.
static bool read_flag(const lb_flag_list *flags, char *const **cursor, lb_invocation *call) {
    const char *argument = **cursor;
    size_t length = strcspn(argument, "=");
    const char *value = argument[length] ? argument + length + 1 : NULL;
    const char *typed = lb_arena_text(call->arena, argument, length, call->error);
    if (!typed) {
        return false;
    }
    flag *target = find_flag(flags, typed);
    if (!target) {
        return fail_unknown_flag(flags, typed, call);
    }
    if (strcmp(typed, target->negation) == 0) {
        return value ? lb_fail_usage(call, "%s takes no value", typed) : set_flag(target, "false", call);
    }
    if (!value && target->field->type == LB_FIELD_BOOL) {
        value = "true";
    } else if (!value && (*cursor)[1] && strncmp((*cursor)[1], "--", 2) != 0) {
        value = *++*cursor;
    }
    return value && *value ? set_flag(target, value, call) : fail_without_value(target, typed, call);
}

static bool looks_like_flag(const char *argument) {
    return argument[0] == '-' && argument[1] && argument[1] != '.' && !isdigit((unsigned char)argument[1]);
}

bool lb_add_operand(const char *argument, lb_invocation *call) {
    call->operands =
        lb_arena_grow(call->arena, call->operands, (size_t)call->operand_count, sizeof(const char *), call->error);
    if (!call->operands) {
        return false;
    }
    call->operands[call->operand_count++] = argument;
    return true;
}

static bool check_required(const lb_flag_list *flags, size_t first, lb_invocation *call) {
    for (size_t i = first; i < flags->count; i++) {
        const flag *needed = &flags->items[i];
        if (!needed->field->required || needed->was_given) {
            continue;
        }
        char short_form[] = {'-', lb_flag_letter(needed->field), '\0'};
        return lb_fail_usage(call, "%s is missing. %s", short_form[1] ? short_form : needed->spelling,
                             needed->field->help);
    }
    return true;
}

void lb_name_inner_flags(lb_flag_list *flags, const char *name) {
    flags->inner_name = name;
}

bool lb_close_inner_flags(lb_flag_list *flags, lb_invocation *call) {
    bool is_complete = check_required(flags, flags->own_count, call);
    flags->count = flags->own_count;
    flags->inner_name = NULL;
    return is_complete;
}

static bool add_groups(lb_flag_list *flags, const lb_flag_group *groups, void *options, lb_invocation *call) {
    for (const lb_flag_group *group = groups; group->table; group++) {
        if (!lb_add_inner_flags(flags, group->table, (char *)options + group->offset, call)) {
            return false;
        }
    }
    flags->own_count = flags->count;
    return true;
}

bool lb_read_flags(const lb_command *command, void *options, lb_common_options *common, char *const *arguments,
                   lb_invocation *call) {
    lb_flag_list flags = {0};
    bool succeeded =
        add_groups(&flags, command->groups, options, call) && add_groups(&flags, lb_common_flags, common, call);
    bool flags_ended = false;
    for (char *const *cursor = arguments; succeeded && *cursor; cursor++) {
        if (!flags_ended && strcmp(*cursor, "--") == 0) {
            flags_ended = true;
        } else if (!flags_ended && looks_like_flag(*cursor)) {
            succeeded = read_flag(&flags, &cursor, call);
        } else {
            succeeded = command->read_operand ? command->read_operand(options, *cursor, &flags, call)
                                              : lb_add_operand(*cursor, call);
        }
    }
    return succeeded && check_required(&flags, 0, call);
}

static bool check_operand_count(const lb_command *command, lb_invocation *call) {
    if (call->operand_count < command->least_operands) {
        return lb_fail_usage(call, "a file is missing: limber %s %s", command->name, command->synopsis);
    }
    if (call->operand_count > command->most_operands) {
        return lb_fail_usage(call, "\"%s\" is one argument too many: limber %s %s",
                             call->operands[command->most_operands], command->name, command->synopsis);
    }
    return true;
}

void *lb_read_command_line(const lb_command *command, char *const *arguments, lb_common_options *common,
                           lb_invocation *call) {
    void *options = lb_arena_allocate(call->arena, 1, command->options_size, call->error);
    return options && lb_read_flags(command, options, common, arguments, call) && check_operand_count(command, call)
               ? options
               : NULL;
}
