#include "audio/soundtrack.h"

#include "audio/mixer.h"
#include "core/scalar.h"
#include <math.h>
#include <sndfile.h>

// Voices move, and their volume and pitch change, every 5 ms.
#define STEP_FRAMES 240

static bool fail_to_write(SNDFILE *file, lb_error *error) {
    return lb_fail(error, LB_ERROR_SYSTEM, "cannot write the sound: %s", sf_strerror(file));
}

static bool mix(const lb_soundtrack_def *def, lb_mixer *mixer, SNDFILE *file, const lb_context *context) {
    int64_t first = llround(def->start * LB_MIX_RATE), last = llround(def->end * LB_MIX_RATE);
    float frames[2 * STEP_FRAMES];
    double peak = 0;
    for (int64_t done = 0; done < last; done += STEP_FRAMES) {
        int32_t count = (int32_t)lb_min(STEP_FRAMES, (double)(last - done));
        int64_t skipped = (int64_t)lb_clamp((double)(first - done), 0, count);
        lb_hearing hearing = {lb_min((double)(done + count) / LB_MIX_RATE, def->end), .ear.rotation = {0, 0, 0, 1}};
        if (!def->hear(def->user, &hearing, context->error) ||
            !lb_mixer_render(mixer, &hearing, frames, count, context->error) ||
            !lb_progress(context, "Mixing", (size_t)(done + count), (size_t)last)) {
            return false;
        }
        for (int64_t i = 2 * skipped; i < 2 * (int64_t)count; i++) {
            peak = lb_max(peak, fabsf(frames[i]));
            frames[i] = (float)lb_clamp(frames[i], -1, 1);
        }
        if (sf_writef_float(file, frames + 2 * skipped, count - skipped) != count - skipped) {
            return fail_to_write(file, context->error);
        }
    }
    if (peak > 1) {
        lb_note(context, LB_NOTE_WARNING, "the sound clips, at %lld%% of full scale; turn its volumes down",
                llround(ceil(100 * peak)));
    }
    return true;
}

static bool mix_to_file(const lb_soundtrack_def *def, lb_mixer *mixer, const char *path, const lb_context *context) {
    SF_INFO info = {.samplerate = LB_MIX_RATE, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file) {
        return fail_to_write(NULL, context->error);
    }
    bool is_mixed = mix(def, mixer, file, context), is_closed = sf_close(file) == 0;
    return is_mixed && (is_closed || fail_to_write(NULL, context->error));
}

bool lb_write_soundtrack(const lb_soundtrack_def *def, const char *path, const lb_context *context) {
    if (def->end > LB_LONGEST_SOUNDTRACK) {
        return lb_fail(context->error, LB_ERROR_LIMIT, "sound is mixed for %d seconds at most; use --end",
                       LB_LONGEST_SOUNDTRACK);
    }
    lb_arena *arena = lb_arena_create(&context->allocator, context->error);
    lb_mixer *mixer = arena ? lb_create_mixer(arena, LB_MIX_OFFLINE, context->error) : NULL;
    bool succeeded = mixer && mix_to_file(def, mixer, path, context);
    lb_arena_release(arena);
    return succeeded;
}
