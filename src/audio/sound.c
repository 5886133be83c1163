#include "audio/sound.h"

#include "core/scalar.h"
#include "platform/file.h"
#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>

#define CHUNK_SAMPLES 4096
// Float files may pass full scale, but not by so much that a mix of them overflows.
#define LOUDEST 1000

typedef struct source {
    lb_buffer bytes;
    sf_count_t at;
} source;

static sf_count_t source_size(void *user) {
    return (sf_count_t)((source *)user)->bytes.size;
}

static sf_count_t source_tell(void *user) {
    return ((source *)user)->at;
}

static sf_count_t source_seek(sf_count_t offset, int whence, void *user) {
    source *self = user;
    double from = (double)(whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self->at : source_size(self));
    self->at = (sf_count_t)lb_clamp(from + (double)offset, 0, (double)self->bytes.size);
    return self->at;
}

static sf_count_t source_read(void *room, sf_count_t size, void *user) {
    source *self = user;
    sf_count_t left = source_size(self) - self->at, count = size < left ? size : left;
    if (count <= 0) {
        return 0;
    }
    memcpy(room, self->bytes.data + self->at, (size_t)count);
    self->at += count;
    return count;
}

static void append_frames(lb_buffer *samples, const float *chunk, size_t frame_count, size_t channel_count) {
    size_t merged = channel_count > 2 ? channel_count : 1, count = frame_count * channel_count / merged;
    float *room = lb_buffer_extend(samples, count * sizeof(float));
    for (size_t i = 0; room && i < count * merged; i++) {
        room[i / merged] += isfinite(chunk[i]) ? (float)lb_clamp(chunk[i], -LOUDEST, LOUDEST) / (float)merged : 0;
    }
}

// A header's length is not trusted, since files that were streamed or cut have the wrong one.
static bool decode(SNDFILE *file, const SF_INFO *info, lb_buffer *samples, lb_error *error) {
    float chunk[CHUNK_SAMPLES];
    sf_count_t count, total = 0;
    while (!samples->failed && (count = sf_readf_float(file, chunk, CHUNK_SAMPLES / info->channels)) > 0) {
        total += count * info->channels;
        if (total > LB_MAX_SOUND_SAMPLES) {
            return lb_fail(error, LB_ERROR_LIMIT, "a sound may have %d samples at most", LB_MAX_SOUND_SAMPLES);
        }
        append_frames(samples, chunk, (size_t)count, (size_t)info->channels);
    }
    return lb_buffer_check(samples, error) && (total > 0 || lb_fail(error, LB_ERROR_INVALID, "the sound is empty"));
}

static bool read_source(source *from, lb_arena *arena, lb_sound *sound, lb_error *error) {
    SF_VIRTUAL_IO calls = {source_size, source_seek, source_read, NULL, source_tell};
    SF_INFO info = {0};
    SNDFILE *file = sf_open_virtual(&calls, SFM_READ, &info, from);
    if (!file) {
        return lb_fail(error, LB_ERROR_INVALID, "it cannot be read as a sound, such as a WAV, FLAC or Ogg file: %s",
                       sf_strerror(NULL));
    }
    lb_buffer samples = lb_buffer_make(lb_arena_allocator(arena));
    bool is_decoded = decode(file, &info, &samples, error);
    int32_t count = (int32_t)(samples.size / sizeof(float)), channel_count = info.channels == 2 ? 2 : 1;
    *sound = (lb_sound){is_decoded ? lb_arena_copy(arena, samples.data, (size_t)count, sizeof(float), error) : NULL,
                        count / channel_count, channel_count, info.samplerate};
    lb_buffer_free(&samples);
    sf_close(file);
    return sound->samples != NULL;
}

bool lb_read_sound(const char *path, lb_arena *arena, lb_sound *sound, lb_error *error) {
    source from = {lb_buffer_make(lb_arena_allocator(arena)), 0};
    bool succeeded = lb_read_file(path, &from.bytes, error) &&
                     (read_source(&from, arena, sound, error) || lb_fail_in(error, "%s", path));
    lb_buffer_free(&from.bytes);
    return succeeded;
}
