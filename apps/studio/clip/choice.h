// What is chosen in the clip editor. Choices follow their bones, curves and keys through edits. It needs no display.
#ifndef ST_CLIP_CHOICE_H
#define ST_CLIP_CHOICE_H

#include "session/session.h"

typedef struct st_choice st_choice;

/// A curve of st_session_clip().
typedef struct st_curve {
    int32_t track, component;
} st_curve;

st_choice *st_choice_new(st_session *session);
void st_choice_free(st_choice *choice);

/// Bones are nodes of the model. The active one was chosen last; it is LB_NONE if none is chosen.
void st_choose_bone(st_choice *choice, int32_t node, bool is_chosen);
bool st_is_bone_chosen(st_choice *choice, int32_t node);
int32_t st_active_bone(st_choice *choice);
void st_clear_bones(st_choice *choice);

void st_choose_curve(st_choice *choice, st_curve curve, bool is_chosen);
bool st_is_curve_chosen(st_choice *choice, st_curve curve);
int32_t st_chosen_curve_count(st_choice *choice);
void st_clear_curves(st_choice *choice);

/// The tracks that the curves panel and the timeline list, in the hierarchy's order: those that fit the search, and
/// with `is_by_bones` belong to a chosen bone. Valid until the next change.
const int32_t *st_listed_tracks(st_choice *choice, int32_t *count);
void st_search_curves(st_choice *choice, const char *text);
void st_list_by_bones(st_choice *choice, bool is_by_bones);
bool st_is_listed_by_bones(const st_choice *choice);

/// Keys are chosen as spans of a curve's time, so that a million cost what one does. A quaternion's four curves are
/// chosen together. Spans are of st_session_document(), not of a preview.
void st_choose_keys(st_choice *choice, st_curve curve, lb_interval span, bool is_chosen);
lb_intervals st_chosen_keys(st_choice *choice, st_curve curve);
/// A quaternion's key counts once.
int64_t st_chosen_key_count(st_choice *choice);
void st_clear_keys(st_choice *choice);

/// Moves the spans, after their keys have been moved.
void st_shift_chosen_keys(st_choice *choice, double seconds);

/// An index into the clip's events, or LB_NONE.
void st_choose_event(st_choice *choice, int32_t event);
int32_t st_chosen_event(st_choice *choice);

/// These narrow the edit's last step to exactly what is chosen, whatever characters the names hold. With nothing
/// chosen they say so, and return false.
bool st_edit_chosen_bones(st_edit *edit, st_choice *choice);
bool st_edit_chosen_curves(st_edit *edit, st_choice *choice);
bool st_edit_chosen_keys(st_edit *edit, st_choice *choice);

/// Adds one curve, or one key or some keys of it, to what the last step acts on.
void st_edit_curve(st_edit *edit, const lb_doc_clip *clip, st_curve curve);
void st_edit_key(st_edit *edit, const lb_doc_clip *clip, st_curve curve, double time);
void st_edit_keys(st_edit *edit, const lb_doc_clip *clip, st_curve curve, lb_intervals times);

/// As people read it, such as "LeftArm rotation.x". A component of LB_NONE names the track.
void st_name_curve(const lb_doc_clip *clip, st_curve curve, char *text, size_t capacity);

#endif
