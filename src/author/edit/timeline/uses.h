// The names of objects and of other blocks that nodes hold.
#ifndef LB_AUTHOR_EDIT_TIMELINE_USES_H
#define LB_AUTHOR_EDIT_TIMELINE_USES_H

#include "author/edit/timeline/places.h"

/// Select such names.
lb_field_test lb_names_object, lb_names_block;

/// Changes the name wherever a node has it. `new_name` is not copied.
bool lb_rename_uses(lb_edit *edit, lb_field_test *selects, const char *name, const char *new_name);

/// Fails if a node still has one of the names.
bool lb_check_unused(lb_edit *edit, lb_field_test *selects, const lb_name_map *names);

#endif
