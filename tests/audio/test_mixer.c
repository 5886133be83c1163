// Sound that is mixed offline from pure tones, and measured.
#include "audio/mixer.h"
#include "audio/sound.h"
#include "audio/soundtrack.h"
#include "core/scalar.h"
#include "core/trig.h"
#include "platform/file.h"
#include "support/check.h"
#include "support/dice.h"
#include "support/files.h"
#include <sndfile.h>
#include <string.h>

#define TONE 440
#define LEVEL 0.5
#define STEP 480

enum {
    LEFT,
    RIGHT
};

// One second.
static float mix[2 * LB_MIX_RATE];

// Half a second of a cosine, so that the first sample is loud.
static const char *write_tone(const char *name, int rate, int channels, int format) {
    SF_INFO info = {.samplerate = rate, .channels = channels, .format = format};
    SNDFILE *file = sf_open(scratch_path(name), SFM_WRITE, &info);
    require(file);
    for (int i = 0; i < rate / 2; i++) {
        float value = (float)(LEVEL * cos(2 * LB_PI * TONE * i / rate));
        const float frame[] = {value, value, value, value, value, value};
        require(sf_writef_float(file, frame, 1) == 1);
    }
    sf_close(file);
    return scratch_path(name);
}

static lb_voice plain_voice(void) {
    static const char *path;
    path = path ? path : write_tone("tone.wav", 44100, 1, SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    return (lb_voice){1, path, .volume = 1, .pitch = 1, .min_distance = 1, .max_distance = 100};
}

// The voice is listed until `listed_until` seconds.
static void render(lb_voice voice, lb_placement ear, double listed_until) {
    lb_error error;
    lb_arena *arena = lb_arena_create(NULL, &error);
    lb_mixer *mixer = arena ? lb_create_mixer(arena, LB_MIX_OFFLINE, &error) : NULL;
    require_success(mixer, &error);
    for (size_t done = 0; done < LB_MIX_RATE; done += STEP) {
        double time = (double)(done + STEP) / LB_MIX_RATE;
        lb_hearing hearing = {time, ear, &voice, time <= listed_until};
        require_success(lb_mixer_render(mixer, &hearing, mix + 2 * done, STEP, &error), &error);
    }
    lb_arena_release(arena);
}

static void render_plainly(lb_voice voice) {
    render(voice, (lb_placement){.rotation = {0, 0, 0, 1}}, 1);
}

static double loudness(int side, double from, double to) {
    double sum = 0;
    for (int i = (int)(from * LB_MIX_RATE); i < (int)(to * LB_MIX_RATE); i++) {
        sum += (double)mix[2 * i + side] * mix[2 * i + side];
    }
    return sqrt(sum / ((to - from) * LB_MIX_RATE));
}

static double power(void) {
    return hypot(loudness(LEFT, 0.1, 0.4), loudness(RIGHT, 0.1, 0.4));
}

static double onset(const float *frames, int count) {
    int frame = 0;
    while (frame < count && fabsf(frames[2 * frame + LEFT]) < 0.05f) {
        frame++;
    }
    return frame;
}

static double frequency(double from, double to) {
    double first = 0, last = 0, count = 0;
    for (int i = (int)(from * LB_MIX_RATE); i < (int)(to * LB_MIX_RATE); i++) {
        double now = mix[2 * i + LEFT], next = mix[2 * (i + 1) + LEFT];
        if (now < 0 && next >= 0) {
            last = i + now / (now - next);
            first = count++ > 0 ? first : last;
        }
    }
    return (count - 1) * LB_MIX_RATE / (last - first);
}

static void a_voice_starts_on_its_frame_at_its_pitch(void **state) {
    (void)state;
    dice d = {1};
    for (int i = 0; i < 12; i++) {
        lb_voice voice = plain_voice();
        voice.start = roll(&d, 0, 0.4);
        voice.pitch = (float)roll(&d, 0.5, 2);
        voice.spatial_blend = (float)roll(&d, 0, 1);
        voice.position.z = -1;
        render_plainly(voice);
        assert_near(onset(mix, LB_MIX_RATE), voice.start * LB_MIX_RATE, 1);
        assert_near(frequency(voice.start + 0.01, voice.start + 0.24), TONE * voice.pitch, 0.2);
    }
}

static void pan_moves_a_sound_from_left_to_right_at_even_power(void **state) {
    (void)state;
    lb_voice voice = plain_voice();
    for (int i = 0; i < 5; i++) {
        voice.pan = (float)(i - 2) / 2;
        render_plainly(voice);
        assert_near(loudness(LEFT, 0.1, 0.4), LEVEL / sqrt(2) * cos(i * LB_PI / 8), 1e-3);
        assert_near(loudness(RIGHT, 0.1, 0.4), LEVEL / sqrt(2) * sin(i * LB_PI / 8), 1e-3);
    }
    voice.path = write_tone("stereo.flac", 48000, 2, SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
    for (int i = 0; i < 2; i++) {
        voice.pan = (float)i;
        render_plainly(voice);
        assert_near(loudness(LEFT, 0.1, 0.4), LEVEL / sqrt(2) * (1 - i), 1e-3);
        assert_near(loudness(RIGHT, 0.1, 0.4), LEVEL / sqrt(2), 1e-3);
    }
}

static void a_placed_sound_comes_from_its_side_and_falls_with_distance(void **state) {
    (void)state;
    lb_voice voice = plain_voice();
    voice.spatial_blend = 1;
    voice.min_distance = 2;
    // The ear is far from the origin and has turned to face +Z, so +X is to its left.
    const lb_placement ear = {{1e7, 0, 0}, {0, 1, 0, 0}};
    const double distances[] = {1, 2, 8, 101}, gains[] = {1, 1, 0.25, 0};
    double nearest = 0;
    for (int i = 0; i < 4; i++) {
        voice.position.x = 1e7 + distances[i];
        render(voice, ear, 1);
        nearest = i ? nearest : power();
        assert_near(power() / nearest, gains[i], 0.01);
        require(loudness(RIGHT, 0.1, 0.4) <= 0.1 * loudness(LEFT, 0.1, 0.4));
    }
    voice.spatial_blend = 0;
    render(voice, ear, 1);
    double flat = power();
    voice.spatial_blend = 0.75f;
    voice.volume = 2;
    render(voice, ear, 1);
    assert_near(power() / flat, 2 * 0.25, 0.01);
}

static void a_voice_that_is_no_longer_listed_ends_or_rings_out(void **state) {
    (void)state;
    const lb_placement ear = {.rotation = {0, 0, 0, 1}};
    lb_voice voice = plain_voice();
    render(voice, ear, 0.2);
    require(loudness(LEFT, 0.1, 0.2) > 0.1 && loudness(LEFT, 0.22, 1) < 1e-6);
    voice.rings_out = true;
    render(voice, ear, 0.2);
    require(loudness(LEFT, 0.4, 0.5) > 0.1 && loudness(LEFT, 0.51, 1) < 1e-6);
    // One that is over, and still listed, does not begin again.
    render_plainly(voice);
    require(loudness(LEFT, 0.51, 1) < 1e-6);
    voice.loops = true;
    render(voice, ear, 0.8);
    require(loudness(LEFT, 0.7, 0.8) > 0.1 && loudness(LEFT, 0.82, 1) < 1e-6);
    // One that is found late is as far in as it should be.
    voice.loops = false;
    voice.start = -0.3;
    render_plainly(voice);
    require(loudness(LEFT, 0.1, 0.2) > 0.1 && loudness(LEFT, 0.21, 1) < 1e-6);
}

static void a_device_plays_as_many_voices_as_it_may(void **state) {
    (void)state;
    lb_error error;
    lb_arena *arena = lb_arena_create(NULL, &error);
    lb_mixer *mixer = arena ? lb_create_mixer(arena, LB_MIX_TO_DEVICE, &error) : NULL;
    require_success(mixer, &error);
    lb_voice voices[LB_MAX_VOICES + 9];
    for (size_t i = 0; i < LB_COUNT_OF(voices); i++) {
        voices[i] = plain_voice();
        voices[i].id = i;
        voices[i].loops = true;
    }
    lb_hearing hearing = {0, {.rotation = {0, 0, 0, 1}}, voices, LB_COUNT_OF(voices)};
    require_success(lb_mixer_play(mixer, &hearing, &error), &error);
    assert_int_equal(lb_mixer_sounding_count(mixer), LB_MAX_VOICES);
    hearing.voice_count = 3;
    require_success(lb_mixer_play(mixer, &hearing, &error), &error);
    assert_int_equal(lb_mixer_sounding_count(mixer), 3);
    lb_mixer_hush(mixer);
    assert_int_equal(lb_mixer_sounding_count(mixer), 0);
    lb_arena_release(arena);
}

static bool hear(void *user, lb_hearing *hearing, lb_error *error) {
    (void)error;
    hearing->voices = user;
    hearing->voice_count = 1;
    return true;
}

static void a_soundtrack_holds_its_stretch_of_time(void **state) {
    (void)state;
    lb_error error;
    lb_voice voice = plain_voice();
    voice.start = 0.3011;
    const char *path = scratch_path("track.wav");
    lb_soundtrack_def def = {0.1234, 0.5234, hear, &voice};
    require_success(lb_write_soundtrack(&def, path, &(lb_context){.error = &error}), &error);
    lb_arena *arena = lb_arena_create(NULL, &error);
    lb_sound sound;
    require_success(arena && lb_read_sound(path, arena, &sound, &error), &error);
    require(sound.rate == LB_MIX_RATE && sound.channel_count == 2 && sound.frame_count == LB_MIX_RATE * 4 / 10);
    assert_near(onset(sound.samples, sound.frame_count), (voice.start - def.start) * LB_MIX_RATE, 1);
    lb_arena_release(arena);
}

static void files_are_read_as_far_as_they_go_or_named(void **state) {
    (void)state;
    lb_error error;
    lb_arena *arena = lb_arena_create(NULL, &error);
    require(arena);
    lb_sound sound;
    const char *path = write_tone("surround.wav", 8000, 6, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24);
    require_success(lb_read_sound(path, arena, &sound, &error), &error);
    require(sound.channel_count == 1 && sound.frame_count == 4000);
    assert_near(sound.samples[0], LEVEL, 1e-4);
    path = write_tone("tone.ogg", 22050, 2, SF_FORMAT_OGG | SF_FORMAT_VORBIS);
    require_success(lb_read_sound(path, arena, &sound, &error), &error);
    require(sound.channel_count == 2 && sound.frame_count == 11025);

    lb_buffer whole = lb_buffer_make(NULL);
    require(lb_read_file(plain_voice().path, &whole, &error));
    for (size_t size = 0; size < 100; size++) {
        // The header has 44 bytes, and a frame has two.
        bool is_read = lb_read_sound(scratch_file("cut.wav", whole.data, size), arena, &sound, &error);
        require(is_read ? (size_t)sound.frame_count == (size - 44) / 2 : size < 46 && strstr(error.message, "cut.wav"));
    }
    require(!lb_read_sound(scratch_path("absent.wav"), arena, &sound, &error));
    assert_contains(error.message, "absent.wav");
    lb_buffer_free(&whole);
    lb_arena_release(arena);
}

int main(void) {
    lb_forgo_sound_devices();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_voice_starts_on_its_frame_at_its_pitch),
        cmocka_unit_test(pan_moves_a_sound_from_left_to_right_at_even_power),
        cmocka_unit_test(a_placed_sound_comes_from_its_side_and_falls_with_distance),
        cmocka_unit_test(a_voice_that_is_no_longer_listed_ends_or_rings_out),
        cmocka_unit_test(a_device_plays_as_many_voices_as_it_may),
        cmocka_unit_test(a_soundtrack_holds_its_stretch_of_time),
        cmocka_unit_test(files_are_read_as_far_as_they_go_or_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
