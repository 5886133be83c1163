// Stretch metadata: how long and how large a clip's joints are, as multiples of their rest. It is kept as tracks of
// custom float properties, so every edit and every format that keeps such tracks keeps it too.
#ifndef LB_AUTHOR_STRETCH_H
#define LB_AUTHOR_STRETCH_H

#include "author/document.h"

/// One joint's motion, with stretch and joint scales in it.
typedef struct lb_stretch_samples {
    /// The node's path, and its local transform at rest.
    const char *path;
    lb_transform rest;
    /// At least 1. Seconds of the clip, strictly increasing.
    int32_t count;
    const double *times;
    /// The local transform at time i is `locals[i * stride]`; a stride of 0 counts as 1.
    const lb_transform *locals;
    size_t stride;
} lb_stretch_samples;

/// Records a joint's stretch in a clip that is not yet finished. A joint that keeps its rest length and scale adds
/// nothing. The values say what the joint is, not what is added to it, so the clip's own tracks may hold the stretch
/// too, as plain transforms do, or lack it, as muscles do.
bool lb_add_stretch(lb_doc_clip *clip, const lb_stretch_samples *samples, lb_error *error);

/// 0 to 2 for a track of the local scale on that axis, LB_STRETCH_OF_LENGTH for one of the distance from the parent,
/// and LB_NONE for any other.
int32_t lb_stretch_track_axis(const lb_track *track);

static inline bool lb_is_stretch_track(const lb_track *track) {
    return lb_stretch_track_axis(track) != LB_NONE;
}

/// Its property begins with an underscore, as it does at first. Listings leave it out, and a pack makes no curve of it.
bool lb_is_hidden_stretch(const lb_track *track);
bool lb_has_stretch(const lb_doc_clip *clip);

typedef enum lb_stretch_change {
    LB_HIDE_STRETCH,
    LB_SHOW_STRETCH,
    LB_DELETE_STRETCH
} lb_stretch_change;

/// Changes a list of tracks that the caller owns. Returns whether anything changed.
bool lb_change_stretch_tracks(lb_track *tracks, int32_t *count, lb_stretch_change change);

/// A document with every clip so changed. Free it with lb_destroy_document().
lb_document *lb_change_stretch(const lb_document *document, lb_stretch_change change, const lb_context *context);

#endif
