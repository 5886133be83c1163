// What the files of the choice share. Curves are remembered by name, so that they outlast edits and previews.
#ifndef ST_CLIP_CHOICE_INSIDE_H
#define ST_CLIP_CHOICE_INSIDE_H

#include "clip/choice.h"

/// What is chosen of one track.
typedef struct st_track_choice {
    char *path, *property;
    unsigned components;
    /// Of lb_interval, or NULL. A quaternion uses the first.
    GArray *spans[4];
    /// The track in the shown clip and in the document's, or NULL.
    const lb_track *shown, *stored;
} st_track_choice;

struct st_choice {
    st_session *session;
    /// What the rest was last brought into step with. The choice keeps the model and the clips alive.
    uint64_t revision, state;
    const lb_model *model;
    const lb_doc_clip *clip;
    /// The document's current clip, as it is and as it was before the last edit, and its index.
    const lb_doc_clip *stored_clip, *earlier_clip;
    int32_t stored_index;
    /// By node: 0, or its turn among the chosen.
    uint64_t *turns, last_turn;
    int32_t active_bone, event;
    /// A set of st_track_choice, and the same by track of the shown clip, with NULL for a track that has none.
    GHashTable *tracks;
    st_track_choice **by_track;
    /// The keys that were chosen when each recent state of the history was left.
    GQueue remembered;
    /// NULL until it is asked for.
    GArray *listed;
    char *search;
    bool is_by_bones;
};

/// Brings the choice into step with the session. Every function begins with this.
void st_choice_follow(st_choice *choice);

/// NULL for a curve that the shown clip lacks and, unless `makes`, for a track of which nothing was ever chosen.
st_track_choice *st_track_choice_of(st_choice *choice, st_curve curve, bool makes);

/// The track of `clip`, which may be NULL, that has the same names. The search starts at `likely`.
const lb_track *st_same_track(const lb_doc_clip *clip, const lb_track *track, int32_t likely);

void st_choice_forget_keys(st_choice *choice);

/// Remembers the chosen keys of the state that is left, and brings back those of `state`, if it was left before.
void st_choice_move_keys_to(st_choice *choice, uint64_t state);
void st_choice_forget_states(st_choice *choice);

static inline int32_t st_span_slot(const lb_track *track, int32_t component) {
    return track->type == LB_TRACK_QUATERNION ? 0 : component;
}

#endif
