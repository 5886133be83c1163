#include "audio/mixer.h"

#include "audio/sound.h"
#include "core/name_map.h"
#include "core/quaternion.h"
#include "core/scalar.h"
#include "core/trig.h"
#include <stdlib.h>
#include <string.h>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

// The last share of the way out to a voice's greatest distance, over which it fades to nothing.
#define EDGE_SHARE 0.25
#define LOWEST_PITCH 0.01
#define LOUDEST 16

// A voice blends three sources. The first two go straight to their speakers, since OpenAL has no pan, and its own
// directions never reach one speaker alone. The last is in the world.
enum {
    LEFT,
    RIGHT,
    PLACED,
    SOURCE_COUNT
};

typedef struct loaded_sound {
    /// By source. Those for a speaker are stereo, with silence on the other side.
    ALuint buffers[SOURCE_COUNT];
    int32_t frame_count, rate;
    bool is_stereo;
} loaded_sound;

typedef struct channel {
    /// As it was last listed, but for its path.
    lb_voice voice;
    ALuint sources[SOURCE_COUNT];
    bool is_stereo, is_listed, is_fading;
} channel;

struct lb_mixer {
    lb_arena *arena;
    ALCdevice *device;
    ALCcontext *context;
    lb_name_map indices;
    loaded_sound *sounds;
    int32_t sound_count, channel_count;
    /// Oldest first.
    channel channels[LB_MAX_VOICES];
    int64_t rendered_count;
};

void lb_forgo_sound_devices(void) {
    setenv("ALSOFT_DRIVERS", "null", 1);
}

static void drop_channel(lb_mixer *mixer, int32_t index) {
    channel *dropped = &mixer->channels[index];
    alDeleteSources(SOURCE_COUNT, dropped->sources);
    memmove(dropped, dropped + 1, (size_t)(--mixer->channel_count - index) * sizeof *dropped);
}

// The context is the thread's only during a call, so that mixers do not disturb one another.
static void enter(const lb_mixer *mixer) {
    alcSetThreadContext(mixer->context);
}

static bool leave(bool succeeded, lb_error *error) {
    ALenum fault = alGetError();
    if (succeeded && fault != AL_NO_ERROR) {
        lb_error_set(error, LB_ERROR_UNSUPPORTED, "OpenAL failed: %s", alGetString(fault));
    }
    alcSetThreadContext(NULL);
    return succeeded && fault == AL_NO_ERROR;
}

void lb_mixer_hush(lb_mixer *mixer) {
    enter(mixer);
    while (mixer->channel_count > 0) {
        drop_channel(mixer, mixer->channel_count - 1);
    }
    leave(true, NULL);
}

static void close_mixer(void *object) {
    lb_mixer *mixer = object;
    if (mixer->context) {
        lb_mixer_hush(mixer);
        enter(mixer);
        for (int32_t i = 0; i < mixer->sound_count; i++) {
            alDeleteBuffers(SOURCE_COUNT, mixer->sounds[i].buffers);
        }
        leave(true, NULL);
        alcDestroyContext(mixer->context);
    }
    if (mixer->device) {
        alcCloseDevice(mixer->device);
    }
}

lb_mixer *lb_create_mixer(lb_arena *arena, lb_mixer_output output, lb_error *error) {
    // The limiter looks ahead, and so would make every sound late.
    // clang-format off
    static const ALCint offline[] = {
        ALC_FREQUENCY, LB_MIX_RATE, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        ALC_HRTF_SOFT, ALC_FALSE, ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE, 0};
    // clang-format on
    lb_mixer *mixer = LB_NEW(arena, lb_mixer, 1, error);
    if (!mixer || !lb_arena_defer(arena, close_mixer, mixer, error)) {
        return NULL;
    }
    mixer->arena = mixer->indices.arena = arena;
    mixer->device = output == LB_MIX_OFFLINE ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    mixer->context = mixer->device ? alcCreateContext(mixer->device, output == LB_MIX_OFFLINE ? offline : NULL) : NULL;
    if (!mixer->context) {
        lb_error_set(error, LB_ERROR_UNSUPPORTED, "OpenAL cannot %s",
                     output == LB_MIX_OFFLINE ? "mix offline" : "open a sound device");
        return NULL;
    }
    enter(mixer);
    alDistanceModel(AL_INVERSE_DISTANCE_CLAMPED);
    return leave(true, error) ? mixer : NULL;
}

static bool fill_buffers(const ALuint *buffers, const lb_sound *sound, lb_arena *scratch, lb_error *error) {
    size_t count = (size_t)sound->frame_count, width = (size_t)sound->channel_count;
    float *frames = LB_NEW(scratch, float, 2 * count, error);
    for (size_t side = LEFT; frames && side <= RIGHT; side++) {
        for (size_t i = 0; i < count; i++) {
            frames[2 * i + side] = sound->samples[width * i + side % width];
            frames[2 * i + 1 - side] = 0;
        }
        alBufferData(buffers[side], AL_FORMAT_STEREO_FLOAT32, frames, (ALsizei)(2 * count * sizeof *frames),
                     sound->rate);
    }
    for (size_t i = 0; frames && i < count; i++) {
        frames[i] = (sound->samples[width * i] + sound->samples[width * i + width - 1]) / 2;
    }
    if (frames) {
        alBufferData(buffers[PLACED], AL_FORMAT_MONO_FLOAT32, frames, (ALsizei)(count * sizeof *frames), sound->rate);
    }
    return frames != NULL;
}

static bool add_sound(lb_mixer *mixer, const char *path, const lb_sound *sound, lb_arena *scratch, lb_error *error) {
    loaded_sound *sounds =
        lb_arena_grow(mixer->arena, mixer->sounds, (size_t)mixer->sound_count, sizeof *sounds, error);
    const char *name = sounds ? lb_arena_string(mixer->arena, path, error) : NULL;
    int32_t *index = name ? lb_name_map_slot(&mixer->indices, name, error) : NULL;
    if (!index) {
        return false;
    }
    mixer->sounds = sounds;
    *index = mixer->sound_count++;
    sounds[*index] = (loaded_sound){{0}, sound->frame_count, sound->rate, sound->channel_count == 2};
    alGenBuffers(SOURCE_COUNT, sounds[*index].buffers);
    return fill_buffers(sounds[*index].buffers, sound, scratch, error);
}

static const loaded_sound *find_sound(lb_mixer *mixer, const char *path, lb_error *error) {
    int32_t index = lb_name_map_find(&mixer->indices, path);
    if (index != LB_NONE) {
        return &mixer->sounds[index];
    }
    lb_arena *scratch = lb_arena_create(lb_arena_allocator(mixer->arena), error);
    lb_sound sound;
    bool succeeded =
        scratch && lb_read_sound(path, scratch, &sound, error) && add_sound(mixer, path, &sound, scratch, error);
    lb_arena_release(scratch);
    return succeeded ? &mixer->sounds[mixer->sound_count - 1] : NULL;
}

bool lb_mixer_load(lb_mixer *mixer, const char *path, lb_error *error) {
    enter(mixer);
    return leave(find_sound(mixer, path, error) != NULL, error);
}

// A mono sound keeps its power. A stereo one is as it was in the middle, and loses its far side.
static double pan_gain(const channel *tuned, double toward) {
    double gain = lb_sin((1 + lb_clamp(toward, -1, 1)) * LB_PI / 4);
    return tuned->is_stereo ? lb_min(gain * sqrt(2), 1) : gain;
}

// Sources are placed as the ear sees them, so distance from the origin costs no precision.
static void tune_channel(const channel *tuned, const lb_placement *ear) {
    const lb_voice *voice = &tuned->voice;
    lb_vec3 offset = {(float)(voice->position.x - ear->position.x), (float)(voice->position.y - ear->position.y),
                      (float)(voice->position.z - ear->position.z)};
    offset = lb_quat_rotate(lb_quat_inverse(ear->rotation), offset);
    double near = lb_clamp(voice->min_distance, 1e-3, 1e9), far = lb_clamp(voice->max_distance, near, 1e9);
    double reach = lb_clamp((far - lb_vec3_length(offset)) / lb_max(EDGE_SHARE * (far - near), 1e-6), 0, 1);
    double volume = tuned->is_fading ? 0 : lb_clamp(voice->volume, 0, LOUDEST);
    double blend = lb_clamp(voice->spatial_blend, 0, 1);
    offset = reach > 0 ? offset : (lb_vec3){0};
    alSourcef(tuned->sources[LEFT], AL_GAIN, (float)(volume * (1 - blend) * pan_gain(tuned, -voice->pan)));
    alSourcef(tuned->sources[RIGHT], AL_GAIN, (float)(volume * (1 - blend) * pan_gain(tuned, voice->pan)));
    alSourcef(tuned->sources[PLACED], AL_GAIN, (float)(volume * blend * reach));
    alSource3f(tuned->sources[PLACED], AL_POSITION, offset.x, offset.y, offset.z);
    alSourcef(tuned->sources[PLACED], AL_REFERENCE_DISTANCE, (float)near);
    for (int i = 0; i < SOURCE_COUNT; i++) {
        alSourcef(tuned->sources[i], AL_PITCH, (float)lb_clamp(voice->pitch, LOWEST_PITCH, 1 / LOWEST_PITCH));
    }
}

static channel *find_channel(lb_mixer *mixer, uint64_t id) {
    for (channel *found = mixer->channels; found < mixer->channels + mixer->channel_count; found++) {
        if (found->voice.id == id && !found->is_fading) {
            return found;
        }
    }
    return NULL;
}

static bool is_sounding(const channel *asked) {
    ALint state = AL_STOPPED;
    alGetSourcei(asked->sources[LEFT], AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

// A voice that is cut off is first turned down until the next call, which spares the click.
static void update_channels(lb_mixer *mixer, const lb_hearing *hearing) {
    for (int32_t i = 0; i < mixer->channel_count; i++) {
        mixer->channels[i].is_listed = false;
    }
    for (int32_t i = 0; i < hearing->voice_count; i++) {
        channel *found = find_channel(mixer, hearing->voices[i].id);
        if (found) {
            found->voice = hearing->voices[i];
            found->is_listed = true;
        }
    }
    for (int32_t i = mixer->channel_count - 1; i >= 0; i--) {
        channel *updated = &mixer->channels[i];
        if (updated->is_fading || (!updated->is_listed && !is_sounding(updated))) {
            drop_channel(mixer, i);
        } else {
            updated->is_fading = !updated->is_listed && (updated->voice.loops || !updated->voice.rings_out);
            tune_channel(updated, &hearing->ear);
        }
    }
}

static channel *add_channel(lb_mixer *mixer) {
    for (int32_t i = 0; mixer->channel_count == LB_MAX_VOICES && i < 2 * LB_MAX_VOICES; i++) {
        const channel *old = &mixer->channels[i % LB_MAX_VOICES];
        if (i < LB_MAX_VOICES ? !is_sounding(old) : !old->is_listed) {
            drop_channel(mixer, i % LB_MAX_VOICES);
        }
    }
    return mixer->channel_count < LB_MAX_VOICES ? &mixer->channels[mixer->channel_count++] : NULL;
}

static bool start_voice(lb_mixer *mixer, const lb_voice *voice, const lb_placement *ear, double age, lb_error *error) {
    const loaded_sound *sound = find_sound(mixer, voice->path, error);
    if (!sound) {
        return false;
    }
    double frame = lb_clamp(age * voice->pitch * sound->rate, 0, 1e15);
    channel *added = voice->loops || frame < sound->frame_count ? add_channel(mixer) : NULL;
    if (!added) {
        return true;
    }
    *added = (channel){*voice, .is_stereo = sound->is_stereo, .is_listed = true};
    alGenSources(SOURCE_COUNT, added->sources);
    for (int i = 0; i < SOURCE_COUNT; i++) {
        alSourcei(added->sources[i], AL_BUFFER, (ALint)sound->buffers[i]);
        alSourcei(added->sources[i], AL_LOOPING, voice->loops);
        alSourcei(added->sources[i], AL_SAMPLE_OFFSET, (ALint)fmod(frame, sound->frame_count));
        alSourcef(added->sources[i], AL_MAX_GAIN, LOUDEST);
        alSourcei(added->sources[i], AL_DIRECT_CHANNELS_SOFT, i != PLACED);
    }
    tune_channel(added, ear);
    alSourcePlayv(SOURCE_COUNT, added->sources);
    return true;
}

bool lb_mixer_play(lb_mixer *mixer, const lb_hearing *hearing, lb_error *error) {
    // A voice that is found this little late is played from its start, since the attack matters more than the time.
    const double slack = 0.1;
    enter(mixer);
    update_channels(mixer, hearing);
    bool succeeded = true;
    for (int32_t i = 0; succeeded && i < hearing->voice_count; i++) {
        const lb_voice *voice = &hearing->voices[i];
        double age = hearing->time - voice->start;
        if (age >= 0 && !find_channel(mixer, voice->id)) {
            succeeded = start_voice(mixer, voice, &hearing->ear, age < slack ? 0 : age, error);
        }
    }
    return leave(succeeded, error);
}

bool lb_mixer_render(lb_mixer *mixer, const lb_hearing *hearing, float *frames, int32_t frame_count, lb_error *error) {
    enter(mixer);
    update_channels(mixer, hearing);
    bool succeeded = true;
    for (int32_t done = 0, next; succeeded && done < frame_count; done = next) {
        next = frame_count;
        for (int32_t i = 0; succeeded && i < hearing->voice_count; i++) {
            const lb_voice *voice = &hearing->voices[i];
            double due = floor(voice->start * LB_MIX_RATE + 0.5) - (double)mixer->rendered_count;
            if (due > done) {
                next = (int32_t)lb_min(next, due);
            } else if (!find_channel(mixer, voice->id)) {
                succeeded = start_voice(mixer, voice, &hearing->ear, (done - due) / LB_MIX_RATE, error);
            }
        }
        alcRenderSamplesSOFT(mixer->device, frames + 2 * (size_t)done, next - done);
    }
    mixer->rendered_count += frame_count;
    return leave(succeeded, error);
}

int32_t lb_mixer_sounding_count(lb_mixer *mixer) {
    int32_t count = 0;
    enter(mixer);
    for (int32_t i = 0; i < mixer->channel_count; i++) {
        count += !mixer->channels[i].is_fading && is_sounding(&mixer->channels[i]);
    }
    leave(true, NULL);
    return count;
}
