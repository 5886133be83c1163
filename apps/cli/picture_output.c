#include "picture_output.h"

#include "core/names.h"
#include "interrupt.h"
#include "sound_output.h"

bool lb_is_picture_path(const char *path) {
    return lb_has_ending(path, ".png") || lb_has_ending(path, ".gif") || lb_has_ending(path, ".mp4");
}

bool lb_check_picture_path(const char *path, lb_invocation *call) {
    return lb_is_picture_path(path) ||
           lb_fail_usage(call, "a picture's name ends in .png, .gif or .mp4, and %s does not", path);
}

bool lb_check_footage_path(const char *path, lb_invocation *call) {
    if (lb_has_ending(path, ".wav")) {
        return lb_footage_recorder() ||
               lb_fail(call->error, LB_ERROR_UNSUPPORTED, "%s: this build has no sound; turn LIMBER_AUDIO on", path);
    }
    return lb_is_picture_path(path) ||
           lb_fail_usage(
               call, "the name of a picture or a soundtrack ends in .png, .gif, .mp4 or .wav, and %s does not", path);
}

#ifdef LB_WITH_RENDERER

bool lb_has_picture_flag(const lb_picture_def *def) {
    lb_picture_def plain = {0};
    lb_table_init(&lb_footage_picture_table, &plain);
    return !lb_table_equal(&lb_footage_picture_table, def, &plain);
}

bool lb_output_footage(const lb_footage *footage, const lb_picture_def *def, const char *path, lb_invocation *call) {
    lb_defer_interrupts();
    bool succeeded = lb_render_footage(footage, lb_footage_recorder(), def, path, &call->context);
    call->is_wrong_usage = !succeeded && call->error->code == LB_ERROR_ARGUMENT;
    return succeeded;
}

bool lb_output_picture(const lb_input *input, const lb_picture_def *def, const char *path, lb_invocation *call) {
    if (def->all_clips && input->typed_clip[0]) {
        return lb_fail_usage(call, "either name a clip or give --all-clips, not both");
    }
    int32_t count = def->all_clips && input->clips.count > 0 ? input->clips.count : 1;
    const lb_clip **clips = LB_NEW(call->arena, const lb_clip *, (size_t)count, call->error);
    if (!clips || !lb_input_clip(input, &clips[0], call->error)) {
        return false;
    }
    for (int32_t i = 1; i < count; i++) {
        clips[i] = lb_pack_clip(input->pack, i);
    }
    lb_context context = call->context;
    context.subject = input->path;
    lb_defer_interrupts();
    if (!lb_render_clips_to_file(input->character, clips, count, def, path, &context)) {
        call->is_wrong_usage = call->error->code == LB_ERROR_ARGUMENT;
        return false;
    }
    return true;
}

bool lb_photograph_row(const lb_input *input, int32_t clip, const double span[2], int32_t count, lb_buffer *png,
                       lb_invocation *call) {
    lb_picture_def def = {0};
    lb_table_init(&lb_picture_def_table, &def);
    def.start.amount = span[0];
    def.end.amount = span[1];
    def.frames = def.columns = count;
    def.width = 200;
    def.height = 260;
    def.has_start = def.has_end = def.has_frames = def.has_columns = def.has_width = def.has_height = true;
    return lb_render_to_png(input->character, lb_pack_clip(input->pack, clip), &def, png, &call->context);
}

#else

bool lb_has_picture_flag(const lb_picture_def *def) {
    (void)def;
    return false;
}

bool lb_photograph_row(const lb_input *input, int32_t clip, const double span[2], int32_t count, lb_buffer *png,
                       lb_invocation *call) {
    (void)input;
    (void)clip;
    (void)span;
    (void)count;
    (void)png;
    return lb_fail(call->error, LB_ERROR_UNSUPPORTED, "this build has no renderer");
}

bool lb_output_picture(const lb_input *input, const lb_picture_def *def, const char *path, lb_invocation *call) {
    (void)input;
    (void)def;
    return lb_fail(call->error, LB_ERROR_UNSUPPORTED, "%s: this build has no renderer; turn LIMBER_RENDER on", path);
}

bool lb_output_footage(const lb_footage *footage, const lb_picture_def *def, const char *path, lb_invocation *call) {
    (void)footage;
    return lb_output_picture(NULL, def, path, call);
}

#endif
