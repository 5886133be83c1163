// limber render: a picture or a film of a clip or a composition.
#include "core/names.h"
#include "picture_output.h"
#include "scene/composition_film.h"

#define MOST_LINES 4096

typedef struct render_options {
    const char *output;
    bool rig_lines;
    lb_picture_def picture;
    lb_input_options input;
} render_options;

static bool render_composition(const render_options *options, lb_invocation *call) {
    const lb_picture_def *picture = &options->picture;
    if (options->input.clip[0] || picture->all_clips || picture->has_cycles || picture->has_fade) {
        return lb_fail_usage(
            call, "a composition plays once and whole, so it takes no --clip, --all-clips, --cycles or --fade");
    }
    lb_load_def load = options->input.load;
    load.size = sizeof load;
    load.listener = call->context.listener;
    lb_input input;
    if (!lb_check_footage_path(options->output, call) ||
        !lb_read_input(call->operands[0], &(lb_input_options){.load = load}, &input, call)) {
        return false;
    }
    lb_evaluator *evaluator = lb_evaluate_input(&input, &options->input, options->rig_lines ? MOST_LINES : 0, call);
    const lb_footage *footage =
        evaluator ? lb_film_composition(evaluator, input.path, &load, call->arena, &call->context) : NULL;
    return footage && lb_output_footage(footage, picture, options->output, call);
}

static bool run_render(const void *flags, lb_invocation *call) {
    const render_options *options = flags;
    if (lb_has_ending(call->operands[0], ".comp.json")) {
        return render_composition(options, call);
    }
    if (options->rig_lines) {
        return lb_fail_usage(call, "--rig-lines is for a composition");
    }
    lb_input input;
    return lb_check_picture_path(options->output, call) &&
           lb_open_playable(call->operands[0], &options->input, &input, call) &&
           lb_output_picture(&input, &options->picture, options->output, call);
}

static const lb_field fields[] = {
    {LB_FIELD(render_options, output, STRING), .required = true,
     .help = "The .png, .gif or .mp4 file to write; for a composition, also a .wav."},
    {LB_FIELD(render_options, rig_lines, BOOL),
     .help = "Draws the chains, targets, rays and colliders of a composition's nodes."},
};

static const lb_table table = LB_TABLE("render", render_options, fields, "Where to render.");

const lb_command lb_render_command = {
    .name = "render",
    .synopsis = "FILE -o OUT",
    .summary = "Draws a clip or a composition as a picture, a contact sheet or a film.",
    .details = "Needs no display. A .png shows the moment at --time, or else a contact sheet. An .mp4 is encoded by "
               "ffmpeg. The clip is the first unless one is named. A composition is shown with its objects and "
               "effects, and an .mp4 has its sound.",
    .least_operands = 1,
    .most_operands = 1,
    .groups = (const lb_flag_group[]){{"Flags", &table, 0},
                                      {NULL, &lb_clip_flag_table, offsetof(render_options, input)},
                                      LB_PICTURE_FLAGS(render_options),
                                      LB_READING_FLAGS(render_options),
                                      {0}},
    .examples = (const lb_example[]){{"render hero.glb#Walk -o walk.gif", "Films one clip."},
                                     {"render hero.glb#Jump -o jump.png", "Makes a contact sheet."},
                                     {"render hero.lbp -o pose.png --time 15f", "Draws one frame of a pack."},
                                     {"render chase.comp.json -o chase.mp4", "Films a composition, with sound."},
                                     {0}},
    .options_size = sizeof(render_options),
    .run = run_render,
};
