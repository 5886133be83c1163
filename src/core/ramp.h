// Ramps in field tables.
#ifndef LB_CORE_RAMP_H
#define LB_CORE_RAMP_H

#include "core/fields.h"
#include "limber/ramp.h"

/// By lb_easing, as files spell them, ending in NULL.
extern const char *const lb_easing_names[];

/// Of an lb_ramp_point. A ramp is a list of them: `LB_RAMP_FIELD(owner, member)` begins its row.
extern const lb_table lb_ramp_point_table;

#define LB_RAMP_FIELD(owner, member)                                                                                   \
    .name = #member, .type = LB_FIELD_STRUCT, .table = &lb_ramp_point_table, .is_list = true,                          \
    .offset = offsetof(owner, member) + offsetof(lb_ramp, points),                                                     \
    .count_offset = offsetof(owner, member) + offsetof(lb_ramp, count)

/// Fails if the points are out of order. The error begins with a JSON Pointer into the list.
bool lb_ramp_check(lb_ramp ramp, lb_error *error);

/// Makes what lay from `start` to `end` lie from 0 to 1, exactly: points are moved, in a copy, and none is dropped.
bool lb_ramp_trim(lb_ramp *ramp, double start, double end, lb_arena *arena, lb_error *error);

#endif
