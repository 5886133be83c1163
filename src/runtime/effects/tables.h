// Effects in field tables.
#ifndef LB_RUNTIME_EFFECTS_TABLES_H
#define LB_RUNTIME_EFFECTS_TABLES_H

#include "core/fields.h"
#include "limber/effects.h"

#define LB_EFFECT_KIND_COUNT (LB_EFFECT_SCRIPT + 1)

/// By lb_effect_kind, as files spell them, ending in NULL.
extern const char *const lb_effect_kind_names[];

/// A whole lb_effect_def, as a manifest holds it.
extern const lb_table lb_effect_table;

/// Parts of an lb_effect_def, for a composition's nodes: what one kind has, but for the kind, name, start and duration.
extern const lb_table lb_audio_effect_table, lb_shake_effect_table, lb_particles_effect_table, lb_vfx_effect_table,
    lb_spawn_effect_table, lb_script_effect_table;
extern const lb_table *const lb_effect_kind_tables[LB_EFFECT_KIND_COUNT];

extern const lb_table lb_effect_value_table, lb_effect_change_table;

/// A whole definition from one that has only the members of its kind's table. It shares their strings and lists.
lb_effect_def lb_complete_effect(lb_effect_kind kind, const lb_effect_def *part);

/// Checks a whole definition, from itself alone. The error begins with a JSON Pointer.
bool lb_check_effect(const lb_effect_def *def, lb_error *error);

/// As much of that as holds for any kind, for a definition whose ranges have been checked.
bool lb_check_effect_parts(const lb_effect_def *def, lb_error *error);

/// Copies one field between two structs of a table, shallowly.
void lb_copy_effect_field(const lb_field *field, void *to, const void *from);

#endif
