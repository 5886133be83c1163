// limber run: plays a scene, and prints what happens or draws it.
#include "core/names.h"
#include "picture_output.h"
#include "scene/filming.h"
#include "scene_trace.h"

typedef struct run_options {
    bool headless, rig_lines, has_duration, has_tick_rate;
    double duration, tick_rate;
    const char *output, *follow;
    lb_trace_options trace;
    lb_picture_def picture;
    lb_input_options input;
} run_options;

static bool check_usage(const run_options *options, lb_invocation *call) {
    if (!lb_has_ending(call->operands[0], ".scene.json")) {
        return lb_fail_usage(call, "a scene's name ends in .scene.json, and %s does not", call->operands[0]);
    }
    if (options->output[0]) {
        const lb_trace_options *trace = &options->trace;
        bool shapes_trace = trace->json || trace->why || trace->has_every || trace->joint_count > 0;
        return shapes_trace ? lb_fail_usage(call, "-o draws the scene in place of the trace, which --json, --why, "
                                                  "--every and --joint are for")
                            : lb_check_footage_path(options->output, call);
    }
    if (!options->headless) {
        return lb_fail_usage(call, "this build opens no window; add --headless for a trace, or -o for a picture");
    }
    bool shapes_picture = options->follow[0] || options->rig_lines || lb_has_picture_flag(&options->picture);
    return !shapes_picture || lb_fail_usage(call, "the flags of a picture need -o, with the file to write");
}

static bool run_scene(const void *flags, lb_invocation *call) {
    const run_options *options = flags;
    lb_input input;
    if (!check_usage(options, call) ||
        !lb_read_input(call->operands[0], &(lb_input_options){.load = options->input.load}, &input, call)) {
        return false;
    }
    const lb_cast *cast = lb_load_cast(input.document, &options->input.load, call->arena, &call->context);
    if (!cast) {
        return false;
    }
    double duration = options->has_duration ? options->duration : lb_doc_scene_duration(cast->scene);
    double tick_rate = options->has_tick_rate ? options->tick_rate : cast->scene->tick_rate;
    if (!options->output[0]) {
        lb_host *host = lb_create_host(cast, tick_rate, NULL, call->error);
        bool succeeded = host && lb_trace_scene(host, duration, &options->trace, call);
        lb_destroy_host(host);
        return succeeded;
    }
    int32_t followed = LB_NONE;
    if (options->follow[0] && !lb_cast_find(cast, options->follow, &followed, call->error)) {
        return lb_fail_in(call->error, "--follow");
    }
    lb_showing *showing = lb_create_showing(call->arena, &options->input.load, &call->context);
    const lb_footage *footage = showing ? lb_film_scene(cast, showing, tick_rate, duration, followed,
                                                        options->rig_lines, call->arena, call->error)
                                        : NULL;
    return footage && lb_output_footage(footage, &options->picture, options->output, call);
}

static const lb_field fields[] = {
    {LB_FIELD(run_options, headless, BOOL), .help = "Runs with no window, as fast as it can. -o implies it."},
    {LB_OPTIONAL(run_options, duration, has_duration, DOUBLE), .unit = LB_UNIT_SECONDS, .high = LB_LONGEST_SCENE,
     .help = "How long to run, in place of the scene's own duration."},
    {LB_OPTIONAL(run_options, tick_rate, has_tick_rate, DOUBLE), .unit = LB_UNIT_HERTZ, .low = 1,
     .high = LB_HIGHEST_TICK_RATE, .help = "Updates in a second, in place of the scene's own rate."},
    {LB_FIELD(run_options, output, STRING),
     .help = "A .png, .gif or .mp4 to draw, or a .wav to mix, in place of the trace."},
    {LB_FIELD(run_options, follow, STRING), .help = "The character or prop to keep in view. Without it, all are."},
    {LB_FIELD(run_options, rig_lines, BOOL), .help = "Draws each rig's chains, targets, limits, rays and colliders."},
};

static const lb_table table = LB_TABLE("run", run_options, fields, "How to run a scene.");

const lb_command lb_run_command = {
    .name = "run",
    .synopsis = "SCENE --headless",
    .summary = "Plays a scene, and prints what happens or draws it.",
    .details = "A .scene.json has characters with their graphs, props, and a timeline of parameter changes and "
               "actions. The trace lists orders, transitions, events, cues and effects by time, and then the state at "
               "the end.",
    .least_operands = 1,
    .most_operands = 1,
    .groups = (const lb_flag_group[]){{"Flags", &table, 0},
                                      {"Trace", &lb_trace_options_table, offsetof(run_options, trace)},
                                      LB_RENDERER_FLAGS(lb_footage_picture_table, run_options),
                                      {"Reading", &lb_load_def_table, offsetof(run_options, input.load)},
                                      {0}},
    .examples =
        (const lb_example[]){
            {"run chase.scene.json --headless --why", "Says why each transition does or does not fire."},
            {"run chase.scene.json --headless --json --every 0.1", "Samples the state as JSON."},
            {"run chase.scene.json -o chase.gif --follow hero", "Films one character."},
            {0}},
    .options_size = sizeof(run_options),
    .run = run_scene,
};
