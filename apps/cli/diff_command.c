// limber diff: how far apart two files pose.
#include "author/difference.h"
#include "clip_pairs.h"
#include "io/json/writer.h"
#include "text.h"

#include <math.h>
#include <string.h>

typedef struct diff_options {
    double tolerance;
    bool has_tolerance, rest, json;
    lb_input_options input;
} diff_options;

typedef struct comparison {
    /// NULL for the rest poses.
    const lb_clip *clips[2];
    lb_difference difference;
} comparison;

typedef struct report {
    lb_input inputs[2];
    lb_clip_pairs pairs;
    /// At least one.
    comparison *comparisons;
    int32_t comparison_count;
    const comparison *worst;
    double mean;
    int32_t unpaired_count;
} report;

static const lb_skeleton *skeleton_of(const report *result, int side) {
    return lb_pack_skeleton(result->inputs[side].character);
}

static const char *joint_name(const report *result, int side, lb_joint_id joint) {
    return lb_skeleton_joint(skeleton_of(result, side), joint).name;
}

static bool compare(report *result, lb_clip_pair pair, lb_invocation *call) {
    comparison *added = &result->comparisons[result->comparison_count++];
    lb_motion motions[2];
    for (int side = 0; side < 2; side++) {
        added->clips[side] = lb_pack_clip(result->inputs[side].pack, pair.clips[side]);
        motions[side] = (lb_motion){skeleton_of(result, side), added->clips[side], result->inputs[side].live};
        if (!lb_check_clip_fits(&result->inputs[side], added->clips[side], call->error)) {
            return false;
        }
    }
    if (!lb_compare_motions(&motions[0], &motions[1], &call->context, &added->difference)) {
        return false;
    }
    if (added->difference.matched_count == 0) {
        return lb_fail(call->error, LB_ERROR_ARGUMENT, "%s and %s have no joint in common", result->inputs[0].path,
                       result->inputs[1].path);
    }
    return true;
}

static bool compare_all(report *result, lb_invocation *call) {
    result->comparisons = LB_NEW(call->arena, comparison, (size_t)result->pairs.count + 1, call->error);
    if (!result->comparisons) {
        return false;
    }
    for (int32_t i = 0; i < result->pairs.count; i++) {
        lb_clip_pair pair = result->pairs.items[i];
        if (pair.clips[0] == LB_NONE || pair.clips[1] == LB_NONE) {
            result->unpaired_count++;
        } else if (!compare(result, pair, call)) {
            return false;
        }
    }
    if (result->comparison_count == 0 && !compare(result, (lb_clip_pair){{LB_NONE, LB_NONE}}, call)) {
        return false;
    }
    double sum = 0, samples = 0;
    result->worst = result->comparisons;
    for (const comparison *each = result->comparisons; each < result->comparisons + result->comparison_count; each++) {
        result->worst = each->difference.largest > result->worst->difference.largest ? each : result->worst;
        sum += each->difference.mean * each->difference.sample_count;
        samples += each->difference.sample_count;
    }
    result->mean = samples > 0 ? sum / samples : 0;
    return true;
}

/// The name of a clip that only this side has, or NULL.
static const char *unpaired_name(const report *result, int32_t pair, int side) {
    const int32_t *clips = result->pairs.items[pair].clips;
    return clips[1 - side] == LB_NONE ? result->inputs[side].clips.names[clips[side]] : NULL;
}

static void write_place_json(const report *result, const comparison *compared, lb_json_writer *json) {
    if (compared->clips[0]) {
        lb_json_string(lb_json_key(json, "clip"), lb_clip_name(compared->clips[0]));
    }
    lb_json_string(lb_json_key(json, "joint"), joint_name(result, 0, compared->difference.joint));
    lb_json_double(lb_json_key(json, "time"), compared->difference.time);
}

static void write_comparison_json(const report *result, const comparison *compared, lb_json_writer *json) {
    lb_json_begin_object(json, LB_JSON_INLINE);
    lb_json_double(lb_json_key(json, "largest"), compared->difference.largest);
    lb_json_double(lb_json_key(json, "mean"), compared->difference.mean);
    write_place_json(result, compared, json);
    lb_json_string(lb_json_key(json, "other_clip"), lb_clip_name(compared->clips[1]));
    lb_json_double(lb_json_key(json, "duration"), lb_clip_duration(compared->clips[0]));
    lb_json_double(lb_json_key(json, "other_duration"), lb_clip_duration(compared->clips[1]));
    lb_json_end_object(json);
}

static void write_json(const report *result, lb_buffer *out) {
    lb_json_writer json = lb_json_writer_make(out, true);
    lb_json_begin_object(&json, LB_JSON_BLOCK);
    lb_json_double(lb_json_key(&json, "largest"), result->worst->difference.largest);
    lb_json_double(lb_json_key(&json, "mean"), result->mean);
    write_place_json(result, result->worst, &json);
    lb_json_int(lb_json_key(&json, "matched_joints"), result->worst->difference.matched_count);
    lb_json_begin_array(lb_json_key(&json, "clips"), LB_JSON_BLOCK);
    for (int32_t i = 0; result->worst->clips[0] && i < result->comparison_count; i++) {
        write_comparison_json(result, &result->comparisons[i], &json);
    }
    lb_json_end_array(&json);
    for (int side = 0; side < 2; side++) {
        lb_json_begin_object(lb_json_key(&json, side == 0 ? "only_in_a" : "only_in_b"), LB_JSON_INLINE);
        lb_json_int(lb_json_key(&json, "joint_count"), result->worst->difference.unmatched_counts[side]);
        lb_json_begin_array(lb_json_key(&json, "clips"), LB_JSON_INLINE);
        for (int32_t i = 0; i < result->pairs.count; i++) {
            if (unpaired_name(result, i, side)) {
                lb_json_string(&json, unpaired_name(result, i, side));
            }
        }
        lb_json_end_array(&json);
        lb_json_end_object(&json);
    }
    lb_json_end_object(&json);
}

static void write_clips(const report *result, lb_buffer *out) {
    lb_columns columns = lb_columns_make("lrrlrl", "Clip|Largest|Mean|Joint|Time|");
    for (const comparison *each = result->comparisons; each < result->comparisons + result->comparison_count; each++) {
        const char *name = lb_shown_name(lb_clip_name(each->clips[0]));
        const char *other = lb_shown_name(lb_clip_name(each->clips[1]));
        bool is_renamed = strcmp(name, other) != 0;
        lb_columns_add(&columns, "%s%s%s", name, is_renamed ? " / " : "", is_renamed ? other : "");
        lb_columns_add(&columns, "%.4f mm", 1000 * each->difference.largest);
        lb_columns_add(&columns, "%.4f mm", 1000 * each->difference.mean);
        lb_columns_add(&columns, "%s", lb_shown_name(joint_name(result, 0, each->difference.joint)));
        lb_columns_add(&columns, "%.3f s", each->difference.time);
        double durations[] = {lb_clip_duration(each->clips[0]), lb_clip_duration(each->clips[1])};
        if (fabs(durations[0] - durations[1]) > 0.001) {
            lb_columns_add(&columns, "(they last %.3f s and %.3f s)", durations[0], durations[1]);
        } else {
            lb_columns_add(&columns, "%s", "");
        }
    }
    lb_columns_finish(&columns, "", out);
    lb_buffer_append_string(out, "\n");
}

static void write_text(const report *result, lb_buffer *out) {
    const lb_difference *worst = &result->worst->difference;
    const lb_clip *clip = result->worst->clips[0];
    const char *joint = lb_shown_name(joint_name(result, 0, worst->joint));
    if (clip) {
        write_clips(result, out);
    }
    for (int side = 0; side < 2; side++) {
        const char *path = result->inputs[side].path;
        for (int32_t i = 0; i < result->pairs.count; i++) {
            if (unpaired_name(result, i, side)) {
                lb_write_line(out, "Only in %s: clip %s", path, lb_shown_name(unpaired_name(result, i, side)));
            }
        }
        if (worst->unmatched_counts[side] > 0) {
            lb_write_line(out, "Only in %s: %s, beginning with %s", path,
                          lb_count_phrase(worst->unmatched_counts[side], "joint", "joints").text,
                          lb_shown_name(joint_name(result, side, worst->first_unmatched[side])));
        }
    }
    if (worst->largest == 0) {
        lb_write_line(out, "Largest error: 0 mm");
    } else if (clip) {
        lb_write_line(out, "Largest error: %s, at %s, %.3f s into %s", lb_length_phrase(worst->largest).text, joint,
                      worst->time, lb_shown_name(lb_clip_name(clip)));
    } else {
        lb_write_line(out, "Largest error: %s, at %s, in the stored pose", lb_length_phrase(worst->largest).text,
                      joint);
    }
    lb_write_line(out, "Mean error: %s, over %s", lb_length_phrase(result->mean).text,
                  lb_count_phrase(worst->matched_count, "joint", "joints").text);
}

static bool check_tolerance(const report *result, double tolerance, lb_error *error) {
    const char *a = result->inputs[0].path, *b = result->inputs[1].path;
    double largest = result->worst->difference.largest;
    if (!(largest <= tolerance)) {
        return lb_fail(error, LB_ERROR_INVALID, "%s and %s differ by %s, which is past the tolerance of %s", a, b,
                       lb_length_phrase(largest).text, lb_length_phrase(tolerance).text);
    }
    if (result->unpaired_count > 0) {
        return lb_fail(error, LB_ERROR_INVALID, "%s and %s differ: %s no partner; --clip compares one alone", a, b,
                       lb_count_phrase(result->unpaired_count, "clip has", "clips have").text);
    }
    return true;
}

static bool run_diff(const void *flags, lb_invocation *call) {
    const diff_options *options = flags;
    lb_input_options reading = options->input;
    reading.pack_keeps_skeleton = true;
    report result = {0};
    if (!lb_open_playable(call->operands[0], &reading, &result.inputs[0], call) ||
        !lb_open_playable(call->operands[1], &reading, &result.inputs[1], call) ||
        (!options->rest && !lb_pair_clips(result.inputs, &result.pairs, call)) || !compare_all(&result, call)) {
        return false;
    }
    if (options->json) {
        write_json(&result, &call->out);
    } else {
        write_text(&result, &call->out);
    }
    return !options->has_tolerance || check_tolerance(&result, options->tolerance, call->error);
}

static const lb_field fields[] = {
    {LB_OPTIONAL(diff_options, tolerance, has_tolerance, DOUBLE), .unit = LB_UNIT_METRES, .high = 1000,
     .help = "Makes the exit status 1 if the largest error is above this, or a clip has no partner."},
    {LB_FIELD(diff_options, rest, BOOL), .help = "Compares the scenes as stored, and no clips."},
    {LB_FIELD(diff_options, json, BOOL), .help = "Prints JSON, with lengths in metres."},
};

static const lb_table table = LB_TABLE("diff", diff_options, fields, "What to compare.");

const lb_command lb_diff_command = {
    .name = "diff",
    .synopsis = "A B",
    .summary = "Measures the largest and the mean pose error between two files, and says where.",
    .details = "Error is the distance between points 3 cm from each joint, in world space, at frames and between "
               "them. Clips are paired by name, or else by index; joints by path, or else by name.",
    .least_operands = 2,
    .most_operands = 2,
    .groups = (const lb_flag_group[]){{"Flags", &table, 0},
                                      {NULL, &lb_clip_flag_table, offsetof(diff_options, input)},
                                      LB_READING_FLAGS(diff_options),
                                      {0}},
    .examples = (const lb_example[]){{"diff hero.glb hero.lbp", "Shows what packing cost each clip."},
                                     {"diff hero.glb hero.lbp --tolerance 0.2mm", "Fails if they have drifted apart."},
                                     {"diff hero.glb#Walk hero.glb#Run", "Compares two clips of one file."},
                                     {0}},
    .options_size = sizeof(diff_options),
    .run = run_diff,
};
