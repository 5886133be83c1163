// Reading a command line into the structs that field tables describe.
#ifndef LB_CLI_FLAGS_H
#define LB_CLI_FLAGS_H

#include "command.h"

/// Room for any flag's name, with its hyphens and its terminator.
#define LB_FLAG_CAPACITY 80

/// Whether the field can be typed as a flag. A list is typed by repeating its flag.
bool lb_is_flag(const lb_field *field);

/// Writes the flag, such as "--keep-space", or "--no-keep-space" if `negated`.
void lb_spell_flag(const lb_field *field, bool negated, char spelling[LB_FLAG_CAPACITY]);

/// The letter of the flag's short form, or 0.
char lb_flag_letter(const lb_field *field);

/// Sets the command's options and the common ones to their defaults and then by the flags among `arguments`, and
/// appends the rest to the operands. The arguments end in NULL.
bool lb_read_flags(const lb_command *command, void *options, lb_common_options *common, char *const *arguments,
                   lb_invocation *call);

/// The same into new options, which it returns, and checks the number of operands.
void *lb_read_command_line(const lb_command *command, char *const *arguments, lb_common_options *common,
                           lb_invocation *call);

bool lb_add_operand(const char *argument, lb_invocation *call);

/// For a command's `read_operand`: ends the flags that were added before, checking the required ones.
bool lb_close_inner_flags(lb_flag_list *flags, lb_invocation *call);

/// Adds flags for the arguments that follow. They hide the command's own of the same name.
bool lb_add_inner_flags(lb_flag_list *flags, const lb_table *table, void *object, lb_invocation *call);

/// Says, for messages, what the added flags belong to. The name is not copied.
void lb_name_inner_flags(lb_flag_list *flags, const char *name);

#endif
