// Pictures and films of clips and of footage, made with no display.
#ifndef LB_RENDER_PICTURES_H
#define LB_RENDER_PICTURES_H

#include "author/context.h"
#include "core/fields.h"
#include "render/footage.h"
#include "render/theme.h"

struct lb_footage_framing;

/// Start from lb_table_init(). The table says what each field does.
typedef struct lb_picture_def {
    /// With a time, a PNG shows that moment; without, it is a contact sheet of the clip.
    lb_moment time, start, end;
    int32_t width, height, frames, columns, cycles, supersampling;
    double fps, fade;
    bool has_time, has_start, has_end, has_width, has_height, has_frames, has_columns, has_cycles, has_fps, has_fade;
    bool has_supersampling, all_clips;
    double yaw, pitch, zoom;
    bool mesh, bones, ground, labels;
    lb_skinning skinning;
    lb_theme_name theme;
    const char *background;
} lb_picture_def;

/// Its rows are the flags of `limber render`. The second leaves out those that concern clips alone.
extern const lb_table lb_picture_def_table, lb_footage_picture_table;

/// Writes a .png, .gif or .mp4 of a pack that has a skeleton. With no clip it shows the rest pose.
/// With `all_clips` in the definition, it shows the pack's own clips in place of `clip`.
bool lb_render_to_file(const lb_pack *pack, const lb_clip *clip, const lb_picture_def *def, const char *path,
                       const lb_context *context);

/// The same for one clip or more. A film cross-fades from each to the next, and from the last to the first, so that it
/// loops. A contact sheet has a cell for each.
bool lb_render_clips_to_file(const lb_pack *pack, const lb_clip *const *clips, int32_t count, const lb_picture_def *def,
                             const char *path, const lb_context *context);

/// Writes a WAV file of the framed stretch of footage, as its camera hears it.
typedef bool lb_sound_recorder(const struct lb_footage_framing *framing, const char *path, const lb_context *context);

/// The same for footage. The camera follows it where that shows it much larger. With a recorder, which may be NULL, an
/// .mp4 has its sound, and a .wav is that alone.
bool lb_render_footage(const lb_footage *footage, lb_sound_recorder *record, const lb_picture_def *def,
                       const char *path, const lb_context *context);

/// Appends what a .png of one clip would hold.
bool lb_render_to_png(const lb_pack *pack, const lb_clip *clip, const lb_picture_def *def, lb_buffer *png,
                      const lb_context *context);

#endif
