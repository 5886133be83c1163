// The chains that have IK handles, found off the UI thread for the model on show. It needs no display.
#ifndef ST_CLIP_POSING_IK_H
#define ST_CLIP_POSING_IK_H

#include "author/rigging/reacher.h"
#include "clip/editor.h"

typedef struct st_ik st_ik;

/// It announces ST_MODE_CHANGED when its chains or pins change.
st_ik *st_ik_of(st_clip_editor *editor);

/// NULL until the shown model's chains are found, or if that failed.
lb_reacher *st_ik_reacher(st_ik *ik);

/// The same, in the character's pose.
lb_reacher *st_ik_posed_reacher(st_ik *ik);

/// Why there is no reacher, or NULL.
const char *st_ik_failure(const st_ik *ik);

/// Takes the chains of a .rig.json, or with NULL those of the body. A file that does not fit changes nothing.
void st_ik_use_rig(st_ik *ik, const char *path);
void st_ik_ask_for_rig(st_ik *ik);
const char *st_ik_rig_path(const st_ik *ik);

/// The chain that ends in the active bone, else one that it is part of, else LB_NONE.
int32_t st_ik_active_chain(st_ik *ik);

/// A pinned chain's end stays where it is while the body moves.
bool st_ik_is_pinned(const st_ik *ik, int32_t chain);
void st_ik_pin(st_ik *ik, int32_t chain, bool is_pinned);

/// As people read it, such as "Left arm".
void st_name_chain(const lb_reach_chain *chain, char *text, size_t capacity);

#endif
