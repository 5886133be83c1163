// Plays voices through OpenAL Soft: on a device, or offline into memory.
#ifndef LB_AUDIO_MIXER_H
#define LB_AUDIO_MIXER_H

#include "audio/hearing.h"
#include "core/arena.h"

/// Frames a second of an offline mix, each of a left and a right sample.
#define LB_MIX_RATE 48000
/// At once. Past this, one that is over or ringing out makes way, or else the new voice waits.
#define LB_MAX_VOICES 80

/// For one thread at a time. Any number may exist.
typedef struct lb_mixer lb_mixer;

typedef enum lb_mixer_output {
    /// The system's default.
    LB_MIX_TO_DEVICE,
    LB_MIX_OFFLINE
} lb_mixer_output;

/// OpenAL looks for sound servers as it starts, even for an offline mix. This keeps it from that for the whole process,
/// whose device is then a silent one. Call it before any mixer is made, and while no other thread runs.
void lb_forgo_sound_devices(void);

/// It lives as long as `arena`, and its clock starts at 0. With no device, the error is LB_ERROR_UNSUPPORTED.
lb_mixer *lb_create_mixer(lb_arena *arena, lb_mixer_output output, lb_error *error);

/// Reads a sound ahead of its first voice, which would otherwise wait for that.
bool lb_mixer_load(lb_mixer *mixer, const char *path, lb_error *error);

/// Makes what plays match the hearing: starts the voices that are new, as far in as they are by now, moves the others,
/// and ends those that are no longer listed. Voices that start later are left for then.
bool lb_mixer_play(lb_mixer *mixer, const lb_hearing *hearing, lb_error *error);

/// The same offline, over the next `frame_count` frames, at whose end the hearing is. Voices start on their own frames.
bool lb_mixer_render(lb_mixer *mixer, const lb_hearing *hearing, float *frames, int32_t frame_count, lb_error *error);

/// Ends every voice at once, as for a pause or a jump in time.
void lb_mixer_hush(lb_mixer *mixer);

/// How many voices can still be heard.
int32_t lb_mixer_sounding_count(lb_mixer *mixer);

#endif
