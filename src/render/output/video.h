// MP4 video, which ffmpeg encodes.
#ifndef LB_RENDER_OUTPUT_VIDEO_H
#define LB_RENDER_OUTPUT_VIDEO_H

#include "platform/file.h"
#include "platform/process.h"

/// Write each canvas's bytes to the process, and then finish it. The width and height must be even. `sound` is
/// the path of a WAV file, or NULL.
lb_process *lb_start_video_encoder(lb_arena *arena, int32_t width, int32_t height, double rate, const char *sound,
                                   lb_pending_file *file, lb_error *error);

#endif
