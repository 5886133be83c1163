// Pictures and films. A build without the renderer has the same commands, which then say so.
#ifndef LB_CLI_PICTURE_OUTPUT_H
#define LB_CLI_PICTURE_OUTPUT_H

#include "input.h"
#include "render/pictures.h"

/// A table of the renderer's flags, or none.
#ifdef LB_WITH_RENDERER
#define LB_RENDERER_FLAGS(table, options)                                                                              \
    { "Picture", &(table), offsetof(options, picture) }
#else
#define LB_RENDERER_FLAGS(table, options)                                                                              \
    { NULL, &(const lb_table){0}, 0 }
#endif
#define LB_PICTURE_FLAGS(options) LB_RENDERER_FLAGS(lb_picture_def_table, options)

bool lb_is_picture_path(const char *path);

/// The same, as wrong usage.
bool lb_check_picture_path(const char *path, lb_invocation *call);

/// The same for footage, which may also be a .wav.
bool lb_check_footage_path(const char *path, lb_invocation *call);

/// Whether any of the flags that footage takes is not at its default.
bool lb_has_picture_flag(const lb_picture_def *def);

/// Renders footage, with its sound, as below.
bool lb_output_footage(const lb_footage *footage, const lb_picture_def *def, const char *path, lb_invocation *call);

/// Renders a viewed input's clip, or all its clips. The file is replaced whole or left as it was, even on Ctrl-C.
bool lb_output_picture(const lb_input *input, const lb_picture_def *def, const char *path, lb_invocation *call);

/// Appends a PNG of a viewed input: `count` moments of one clip in a row, from `span[0]` to `span[1]` seconds.
bool lb_photograph_row(const lb_input *input, int32_t clip, const double span[2], int32_t count, lb_buffer *png,
                       lb_invocation *call);

#endif
