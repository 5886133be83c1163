// The options of a bake, as a composition keeps them and as flags spell them.
#ifndef LB_AUTHOR_BAKE_SETTINGS_H
#define LB_AUTHOR_BAKE_SETTINGS_H

#include "core/fields.h"
#include "limber/document.h"

extern const lb_table lb_bake_def_table;

/// The same rows in groups, without the range, whose flags take frames too.
extern const lb_table lb_bake_clip_table, lb_bake_root_table, lb_bake_key_table, lb_bake_extra_table;

/// Copies the option of one of those rows.
void lb_copy_bake_option(const lb_field *row, lb_bake_def *to, const lb_bake_def *from);

#endif
