// The time at which an operation puts keys.
#ifndef LB_AUTHOR_EDIT_KEYS_KEY_TIME_H
#define LB_AUTHOR_EDIT_KEYS_KEY_TIME_H

#include "author/edit/keys/keys.h"

/// Gives --at in seconds. A time past the clip's end lengthens the clip, with a note.
bool lb_time_to_key(lb_edit *edit, lb_moment at, double *seconds);

#endif
