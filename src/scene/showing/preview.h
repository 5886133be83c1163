// Shows a manifest's effects at any time of its clip, with no animator: for films of a composition, and for scrubbing.
#ifndef LB_SCENE_SHOWING_PREVIEW_H
#define LB_SCENE_SHOWING_PREVIEW_H

#include "scene/showing/showing.h"

typedef struct lb_preview lb_preview;

typedef struct lb_preview_def {
    /// The preview's alone. It and the rest must outlive the preview.
    lb_showing *showing;
    const lb_manifest *manifest;
    /// The file that the manifest's paths are seen from.
    const char *holder;
    const lb_effect_owner *owner;
    /// It has a function, which always gives the same for one time.
    lb_effect_stage stage;
    /// Of the clip, to whose end a loop with no duration lasts.
    double duration;
} lb_preview_def;

/// It lives as long as `arena`. It finds every effect's file, and an error names the one that is at fault.
lb_preview *lb_create_preview(lb_arena *arena, const lb_preview_def *def, lb_error *error);

/// Readies the showing for lb_showing_at() at this time, which then gives the same whatever was asked for before; but
/// a jump starts its voices anew. It asks the stage for other times, so pose the owner afterwards.
bool lb_preview_seek(lb_preview *preview, double time);

#endif
