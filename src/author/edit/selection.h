// What an operation acts on: as the user says it, and as it comes out for one clip.
#ifndef LB_AUTHOR_EDIT_SELECTION_H
#define LB_AUTHOR_EDIT_SELECTION_H

#include "author/document.h"

/// Seconds, with both ends included.
typedef struct lb_interval {
    double start, end;
} lb_interval;

/// In order of time, and apart. The whole clip is one interval with no ends.
typedef struct lb_intervals {
    const lb_interval *items;
    int32_t count;
} lb_intervals;

/// One curve as a program picks it: by its track's exact names, with no patterns and no typing errors to allow for.
typedef struct lb_picked_curve {
    const char *path, *property;
    /// Where the track is likely to be, which saves a search.
    int32_t track;
    int32_t component;
    /// For picked keys: where they lie.
    lb_intervals times;
} lb_picked_curve;

/// With nothing set, the whole clip.
typedef struct lb_selection {
    lb_moment start, end;
    bool has_start, has_end;
    /// Each is TIME or TIME..TIME, perhaps after a pattern of curves and "@".
    const char **keys;
    int32_t key_count;
    /// Patterns. A curve must fit one of `curves`, if there are any, and belong to one of the bones, if any are named.
    const char **curves, **bones, **branches;
    int32_t curve_count, bone_count, branch_count;
    /// These add to `keys`, `curves` and `bones`, and have no spelling. Bones are whole paths.
    lb_picked_curve *picked_keys, *picked_curves;
    const char **picked_bones;
    int32_t picked_key_count, picked_curve_count, picked_bone_count;
} lb_selection;

/// These describe `start` and `end`; `keys`; and the patterns.
extern const lb_table lb_range_table, lb_key_choice_table, lb_curve_choice_table;

/// These add a copy, in `arena`, to lists that only they have made. A curve with `times` is picked for those keys.
bool lb_selection_pick_curve(lb_selection *selection, lb_picked_curve curve, lb_arena *arena, lb_error *error);
bool lb_selection_pick_bone(lb_selection *selection, const char *path, lb_arena *arena, lb_error *error);

typedef struct lb_track_scope {
    /// The chosen curves, as bits, absent ones too. A quaternion's four are chosen together.
    unsigned components;
    /// The chosen times of each curve; none for one that is not chosen. Chosen keys lie exactly at the ends.
    lb_intervals times[4];
} lb_track_scope;

typedef struct lb_scope {
    /// Seconds within the clip: the range, or the span of the chosen keys.
    double start, end;
    bool is_whole_clip, has_chosen_keys, is_every_curve;
    /// Whether no pattern narrows the choice to some of a bone's curves.
    bool has_whole_bones;
    /// By track, for those that the clip had when the operation began.
    lb_track_scope *tracks;
    int32_t track_count;
    /// By node: whether it is a chosen bone or has a chosen curve. All are, unless curves are chosen.
    bool *nodes;
} lb_scope;

/// Fails, saying what would do, for a range outside the clip, an unknown bone, or a choice of nothing.
bool lb_resolve_selection(const lb_selection *selection, const lb_model *model, const lb_doc_clip *clip,
                          lb_arena *arena, lb_scope *scope, lb_error *error);

/// Whether a key's time lies in one of the intervals, as far as lb_is_at() can tell.
bool lb_intervals_contain(lb_intervals intervals, double time);

/// The keys that lb_intervals_contain() finds in `span`, by index. There are none if `first` comes out above `last`.
void lb_keys_within(const lb_keys *keys, lb_interval span, int32_t *first, int32_t *last);

/// A typed time in seconds, moved onto the clip's end if it misses that by rounding. Fails outside the clip.
/// `flag` names it in the error.
bool lb_time_in_clip(const lb_doc_clip *clip, lb_moment moment, const char *flag, double *seconds, lb_error *error);

#endif
