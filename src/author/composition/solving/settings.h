// Where a node's solver gets its joints and settings: from the composition's rig, and then from the node.
#ifndef LB_AUTHOR_COMPOSITION_SOLVING_SETTINGS_H
#define LB_AUTHOR_COMPOSITION_SOLVING_SETTINGS_H

#include "author/assets/rig.h"
#include "author/composition/node.h"

/// The composition's rig, or else the one that is found for its model, with its chains written out. It lives as long
/// as the evaluator.
const lb_doc_rig *lb_link_rig_of(const lb_node_linking *linking);

/// The rig's next constraint after `previous`, which may be NULL, that has this solver and this name, or any name for
/// "". NULL if there is none.
const lb_doc_constraint *lb_next_constraint(const lb_doc_rig *rig, const lb_table *solver, const char *name,
                                            const lb_doc_constraint *previous);

/// The first such, for a node's "constraint". If there is none, the error suggests one, or else says `advice`.
const lb_doc_constraint *lb_link_rig_constraint(const lb_node_linking *linking, const lb_table *solver,
                                                const char *name, const char *advice);

/// Puts what a node gives into `def`, a definition that `solver` describes, with joints in place of chains' names.
/// `table` is the node's: see overrides.h. An error begins with a JSON Pointer.
bool lb_override_settings(void *def, const lb_table *solver, const void *node, const lb_table *table,
                          const lb_node_linking *linking);

#endif
