// A solver's settings in a node. Each that the node gives replaces that of the rig's constraint.
#ifndef LB_AUTHOR_COMPOSITION_SOLVING_OVERRIDES_H
#define LB_AUTHOR_COMPOSITION_SOLVING_OVERRIDES_H

#include "core/fields.h"

/// Begins a node's struct: a solver's definition, and at each member's offset a flag for whether it is given. A list is
/// given if it has items.
#define LB_OVERRIDES(type)                                                                                             \
    type def;                                                                                                          \
    bool given[sizeof(type)]

/// The flag of one member, as in `LB_GIVEN(look, max_turn) = true`.
#define LB_GIVEN(node, member) (node)->given[(const char *)&(node)->def.member - (const char *)&(node)->def]

/// Begins the row of one member. These rows end the node's table.
#define LB_OVERRIDE_ROW(owner, member, kind)                                                                           \
    .name = #member, .type = LB_FIELD_##kind, .offset = offsetof(owner, def.member), .is_optional = true,              \
    .given_offset = offsetof(owner, given) + offsetof(owner, def.member)

#endif
