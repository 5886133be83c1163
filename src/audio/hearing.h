// What is to be heard at one time. Plain values, which the caller fills anew for each frame.
#ifndef LB_AUDIO_HEARING_H
#define LB_AUDIO_HEARING_H

#include "limber/animator.h"

/// One playing of a sound.
typedef struct lb_voice {
    /// The same from frame to frame, and no other voice's.
    uint64_t id;
    /// The sound's file.
    const char *path;
    /// Seconds, on the clock of the hearing.
    double start;
    lb_travel position;
    /// Multiples of the file's own.
    float volume, pitch;
    /// 0 is heard alike everywhere, placed by `pan` from -1 at the left to 1; and 1 comes from `position`.
    float spatial_blend, pan;
    /// Metres. It is at its full volume within the first, and silent beyond the second.
    float min_distance, max_distance;
    bool loops;
    /// Whether it plays to its end once it is no longer listed. A loop never does.
    bool rings_out;
} lb_voice;

typedef struct lb_hearing {
    double time;
    /// The listener, who faces its -Z as a camera does.
    lb_placement ear;
    const lb_voice *voices;
    int32_t voice_count;
} lb_hearing;

#endif
