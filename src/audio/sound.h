// Sound files, decoded by libsndfile: WAV, FLAC, Ogg, AIFF and more.
#ifndef LB_AUDIO_SOUND_H
#define LB_AUDIO_SOUND_H

#include "core/arena.h"

/// In one sound, over all its channels: nearly 6 minutes of stereo at 48 kHz.
#define LB_MAX_SOUND_SAMPLES (1 << 25)

typedef struct lb_sound {
    /// Frame by frame, and finite. Full scale is 1.
    const float *samples;
    /// There are one or two channels: a file with more is mixed down to one.
    int32_t frame_count, channel_count, rate;
} lb_sound;

/// The samples live as long as `arena`. An error names the path.
bool lb_read_sound(const char *path, lb_arena *arena, lb_sound *sound, lb_error *error);

#endif
