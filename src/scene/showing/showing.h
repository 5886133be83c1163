// Makes effects seen and heard: it is told what the runtime tells a host, and gives particles, models, shakes and
// voices for any moment. It knows nothing of scenes, and calls neither OpenGL nor OpenAL.
#ifndef LB_SCENE_SHOWING_SHOWING_H
#define LB_SCENE_SHOWING_SHOWING_H

#include "audio/hearing.h"
#include "author/context.h"
#include "limber/effects.h"
#include "render/footage.h"

/// At once. Past either, the oldest that has stopped makes way, or else the new one is not shown.
#define LB_MAX_SHOWN_EFFECTS 4096
#define LB_MAX_SHOWN_MODELS 256
/// Seconds for which a sound that is left to play out still moves with its socket.
#define LB_RINGING_SECONDS 10

/// For one thread at a time.
typedef struct lb_showing lb_showing;

/// A character that has effects. Its holder keeps it in one place, and sets it before each lb_showing_at().
typedef struct lb_effect_owner {
    /// Its own space, and its joints by id. Both have the world's axes, and are measured from `origin`.
    lb_matrix frame;
    const lb_matrix *joints;
    lb_travel origin;
} lb_effect_owner;

/// It lives as long as `arena`. `load` reads spawned models, and may be NULL. The context is copied.
lb_showing *lb_create_showing(lb_arena *arena, const lb_load_def *load, const lb_context *context);

/// Whether changes set the `visible` and `color` of what effects made. They do at first.
void lb_showing_allow_changes(lb_showing *showing, bool allows);

/// Finds an effect's sound, or reads its model, as seen from the file `holder`. An error names the effect and the file.
bool lb_showing_prepare(lb_showing *showing, const lb_effect_def *def, const char *holder);

/// The sounds that have been found so far, for a mixer to read ahead.
const char *const *lb_showing_sounds(const lb_showing *showing, int32_t *count);

/// Takes a command, whose effect is as of `time` on the caller's clock. An effect's times never run back. The strings
/// and lists of its definition must last while it shows.
bool lb_showing_tell(lb_showing *showing, const lb_effect_owner *owner, const char *holder,
                     const lb_effect_command *command, double time);

/// Forgets what is over by a time, before which nothing will be asked for.
void lb_showing_forget(lb_showing *showing, double time);

/// Forgets all but the files, for a jump in time.
void lb_showing_clear(lb_showing *showing);

/// What shows at a time, which may lie between the last two that an effect was told at. It forgets up to that
/// time. The result is valid until the showing is next used.
bool lb_showing_at(lb_showing *showing, double time, lb_shown *shown);

#endif
