// What the curve view, its panels and the actions on keys make of the choice. It needs no display.
#ifndef ST_CLIP_CURVES_IN_HAND_H
#define ST_CLIP_CURVES_IN_HAND_H

#include "clip/editor.h"
#include "timeline/trace.h"

/// NULL for a curve that is absent, or that the clip, which may be NULL, does not have.
const lb_keys *st_keys_of(const lb_doc_clip *clip, st_curve curve);

/// Appends the listed tracks' curves to an array of st_curve.
void st_list_curves(st_clip_editor *editor, GArray *curves);

/// Whether a curve moves a chosen bone.
bool st_is_of_chosen_bone(st_clip_editor *editor, st_curve curve);

/// The index of the curve's first chosen key, or LB_NONE.
int32_t st_first_chosen_key(st_clip_editor *editor, st_curve curve);

/// The curve that the Key panel shows: one with chosen keys, or else a chosen one, or else one of a chosen bone. Among
/// those, the one that was last pointed at comes first, and it stays when nothing is chosen. False if there is none.
bool st_current_curve(st_clip_editor *editor, st_curve *curve);
void st_point_at_curve(st_clip_editor *editor, st_curve curve);

/// Chooses one key, and no other.
void st_choose_only_key(st_clip_editor *editor, st_curve curve, double time);

/// Starts an edit of the chosen curves, or else of those with chosen keys, or else of the chosen bones. With none of
/// these it says so, and returns NULL.
st_edit *st_edit_of_curves(st_clip_editor *editor, const char *label, const char *operation);

/// Starts an edit of one key, with the operation as its first step.
st_edit *st_key_edit(const lb_doc_clip *clip, st_curve curve, double time, const char *verb, const char *operation);

/// Applies an edit that moves the chosen keys by `seconds`, and keeps them chosen. The second chooses one key once the
/// edit has made it, or put it there.
void st_apply_moving_keys(st_clip_editor *editor, st_edit *edit, double seconds);
void st_apply_choosing_key(st_clip_editor *editor, st_edit *edit, st_curve curve, double time);

/// Applies an edit that deletes the chosen keys. Undoing it chooses them again.
void st_apply_deleting_keys(st_clip_editor *editor, st_edit *edit);

/// Moves the chosen keys by whole frames. Nudges that come faster than they are made add up.
void st_nudge_keys(st_clip_editor *editor, int32_t frames);

/// Whether such an edit is still under way, so that the choice lags behind.
bool st_are_keys_moving(st_clip_editor *editor);

/// What the track's values are multiplied by to be shown or typed, and the unit's sign, such as "°". A quaternion's
/// components are plain numbers.
double st_shown_factor(const lb_track *track);
const char *st_shown_unit(const lb_track *track);

/// As people read it, such as "12.5°", "on" or a reference.
void st_spell_value(const lb_track *track, double value, char *text, size_t capacity);

#endif
