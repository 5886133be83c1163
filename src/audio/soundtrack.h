// Mixes a stretch of time offline, into a WAV file.
#ifndef LB_AUDIO_SOUNDTRACK_H
#define LB_AUDIO_SOUNDTRACK_H

#include "audio/hearing.h"
#include "author/context.h"

/// Seconds. It keeps the file within the 4 GiB that a WAV can hold.
#define LB_LONGEST_SOUNDTRACK 21600

typedef struct lb_soundtrack_def {
    /// Seconds. The mix runs from 0, so that a sound from before the start is heard to go on.
    double start, end;
    /// Fills in the ear and the voices at the hearing's time. Times run forward, and do not pass `end`.
    bool (*hear)(void *user, lb_hearing *hearing, lb_error *error);
    void *user;
} lb_soundtrack_def;

/// Writes 16-bit stereo at 48 kHz straight to `path`, and warns if it clips.
bool lb_write_soundtrack(const lb_soundtrack_def *def, const char *path, const lb_context *context);

#endif
