#include "render/output/video.h"

#include "core/number.h"
#include <stdio.h>
#include <string.h>

lb_process *lb_start_video_encoder(lb_arena *arena, int32_t width, int32_t height, double rate, const char *sound,
                                   lb_pending_file *file, lb_error *error) {
    char size[32], rate_text[LB_NUMBER_CAPACITY];
    snprintf(size, sizeof size, "%dx%d", width, height);
    lb_format_fixed(rate, 6, rate_text);
    // With the protocol spelled out, no name is taken for a flag or for another protocol.
    const char *output = lb_arena_format(arena, error, "file:%s", file->temporary);
    const char *track = output ? lb_arena_format(arena, error, "file:%s", sound ? sound : "") : NULL;
    if (!track) {
        return NULL;
    }
    // clang-format off
    const char *const video[] = {
        "ffmpeg", "-loglevel", "error", "-nostdin", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", size, "-framerate", rate_text, "-i", "pipe:0"};
    const char *const audio[] = {"-f", "wav", "-i", track, "-c:a", "aac", "-b:a", "192k"};
    const char *const rest[] = {
        "-vf", "scale=out_color_matrix=bt709:flags=accurate_rnd", "-pix_fmt", "yuv420p", "-crf", "17",
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-movflags", "+faststart", "-f", "mp4", output, NULL};
    // clang-format on
    const char *arguments[LB_COUNT_OF(video) + LB_COUNT_OF(audio) + LB_COUNT_OF(rest)];
    memcpy(arguments, video, sizeof video);
    memcpy(arguments + LB_COUNT_OF(video), audio, sizeof audio);
    memcpy(arguments + LB_COUNT_OF(video) + (sound ? LB_COUNT_OF(audio) : 0), rest, sizeof rest);
    lb_process *encoder = lb_process_start(arena, arguments, error);
    if (!encoder && error->code == LB_ERROR_UNSUPPORTED) {
        lb_error_set(error, LB_ERROR_UNSUPPORTED,
                     "an .mp4 needs ffmpeg, which is not on the PATH; install it, or render a .gif");
    }
    return encoder;
}
