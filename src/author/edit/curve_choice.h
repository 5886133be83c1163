// Finding curves and bones by the names and patterns that people type.
#ifndef LB_AUTHOR_EDIT_CURVE_CHOICE_H
#define LB_AUTHOR_EDIT_CURVE_CHOICE_H

#include "author/document.h"

/// Room for a curve's name in a message.
#define LB_CURVE_NAME_CAPACITY 256

/// Such as ".x" or ".r"; "" for a track of one curve, and for LB_NONE.
const char *lb_component_ending(const lb_track *track, int32_t component);

/// Writes a name such as "Hips:translation.x", cut to fit. With a component of LB_NONE, the track's:
/// "Hips:translation".
void lb_spell_curve_name(const lb_track *track, int32_t component, char name[LB_CURVE_NAME_CAPACITY]);

/// Adds to `components`, by track, the bits of the curves that a pattern means. It is the whole name of a curve or a
/// track, with the node's name, its path or neither; or such a name with * and ?; or else any part of a name.
/// Fails, with what there is, if it means none.
bool lb_choose_curves(const lb_doc_clip *clip, const char *pattern, unsigned *components, lb_error *error);

/// Marks in `nodes` and `tracks` those that belong to the bones that a name, a path or a pattern means, and perhaps
/// those below them. A clip with no model has the bones in its tracks' paths. Fails, with what there is, if it means
/// none.
bool lb_choose_bones(const lb_model *model, const lb_doc_clip *clip, const char *pattern, bool with_children,
                     bool *nodes, bool *tracks, lb_error *error);

/// The one node that a name or a path means. Fails, with what there is, if there is none.
bool lb_choose_node(const lb_model *model, const char *name, int32_t *node, lb_error *error);

#endif
