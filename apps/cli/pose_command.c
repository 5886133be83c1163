// limber pose: one moment, as joints or as deformed meshes.
#include "core/matrix.h"
#include "core/names.h"
#include "interrupt.h"
#include "io/obj/posed_meshes.h"
#include "joint_list.h"
#include "platform/file.h"
#include "text.h"

typedef struct pose_options {
    lb_moment time;
    bool has_time, rest, json;
    const char *mesh;
    lb_skinning skinning;
    lb_input_options input;
} pose_options;

typedef struct posed_input {
    lb_input input;
    lb_motion motion;
    lb_world_pose world;
    lb_joint_list joints;
} posed_input;

static void write_world_matrix(const lb_world_pose *world, lb_joint_id joint, lb_json_writer *json) {
    float columns[16];
    lb_matrix_to_columns(&world->model[joint], columns);
    if (!world->travels[joint]) {
        lb_json_floats(json, columns, 16);
        return;
    }
    lb_travel position = lb_world_position(world, joint);
    lb_json_begin_array(json, LB_JSON_INLINE);
    for (int i = 0; i < 12; i++) {
        lb_json_float(json, columns[i]);
    }
    lb_json_double(json, position.x);
    lb_json_double(json, position.y);
    lb_json_double(json, position.z);
    lb_json_float(json, columns[15]);
    lb_json_end_array(json);
}

static void write_json(const posed_input *posed, lb_buffer *out) {
    lb_json_writer json = lb_json_writer_make(out, true);
    lb_json_begin_object(&json, LB_JSON_BLOCK);
    if (posed->motion.clip) {
        lb_json_string(lb_json_key(&json, "clip"), lb_clip_name(posed->motion.clip));
        lb_json_double(lb_json_key(&json, "time"), posed->world.time);
    }
    lb_json_begin_array(lb_json_key(&json, "joints"), LB_JSON_BLOCK);
    for (int32_t i = 0; i < posed->joints.count; i++) {
        lb_json_begin_object(&json, LB_JSON_INLINE);
        lb_write_joint_members(&posed->joints, i, &json);
        write_world_matrix(&posed->world, posed->joints.items[i].id, lb_json_key(&json, "world"));
        lb_json_end_object(&json);
    }
    lb_json_end_array(&json);
    lb_json_begin_array(lb_json_key(&json, "curves"), LB_JSON_BLOCK);
    for (lb_curve_id curve = 0; curve < lb_skeleton_curve_count(posed->motion.skeleton); curve++) {
        lb_json_begin_object(&json, LB_JSON_INLINE);
        lb_json_string(lb_json_key(&json, "name"), lb_skeleton_curve_name(posed->motion.skeleton, curve));
        lb_json_float(lb_json_key(&json, "value"), posed->world.curves[curve]);
        lb_json_end_object(&json);
    }
    lb_json_end_array(&json);
    lb_json_end_object(&json);
}

/// With four places, and no sign on what shows as zero.
static void add_number(lb_columns *columns, double value) {
    lb_columns_add(columns, "%.4f", fabs(value) < 0.00005 ? 0 : value);
}

static void write_joints(const posed_input *posed, lb_buffer *out) {
    lb_columns columns = lb_columns_make("lrrrrrrrl", "Joint|X|Y|Z|Rotation X|Y|Z|W|Scale");
    for (int32_t i = 0; i < posed->joints.count; i++) {
        const lb_listed_joint *listed = &posed->joints.items[i];
        lb_travel position = lb_world_position(&posed->world, listed->id);
        lb_transform transform = lb_matrix_to_transform(&posed->world.model[listed->id]);
        lb_quat rotation = transform.rotation;
        const double numbers[] = {position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w};
        lb_columns_add(&columns, "%s", lb_shown_name(listed->joint.name));
        for (size_t k = 0; k < LB_COUNT_OF(numbers); k++) {
            add_number(&columns, numbers[k]);
        }
        lb_columns_add(&columns, "%.4g %.4g %.4g", transform.scale.x, transform.scale.y, transform.scale.z);
    }
    lb_columns_finish(&columns, "", out);
}

static void write_text(const posed_input *posed, lb_buffer *out) {
    const lb_clip *clip = posed->motion.clip;
    if (clip) {
        lb_write_line(out, "%s at %s s (frame %s), in world space", lb_shown_name(lb_clip_name(clip)),
                      lb_number_phrase(posed->world.time, 4).text,
                      lb_number_phrase(posed->world.time * lb_clip_frame_rate(clip), 2).text);
    } else {
        lb_write_line(out, "The pose as stored, in world space");
    }
    lb_buffer_append_string(out, "\n");
    write_joints(posed, out);
    int32_t curve_count = lb_skeleton_curve_count(posed->motion.skeleton);
    if (curve_count == 0) {
        return;
    }
    lb_columns columns = lb_columns_make("lr", "Curve|Value");
    for (lb_curve_id curve = 0; curve < curve_count; curve++) {
        lb_columns_add(&columns, "%s", lb_skeleton_curve_name(posed->motion.skeleton, curve));
        add_number(&columns, posed->world.curves[curve]);
    }
    lb_buffer_append_string(out, "\n");
    lb_columns_finish(&columns, "", out);
}

static bool write_meshes(const posed_input *posed, const pose_options *options, lb_invocation *call) {
    if (lb_pack_mesh_count(posed->input.character) == 0) {
        return lb_fail(call->error, LB_ERROR_ARGUMENT, "%s: there is no mesh to write", posed->input.path);
    }
    lb_defer_interrupts();
    lb_buffer text = lb_buffer_make(NULL);
    bool succeeded =
        lb_write_posed_obj(posed->input.character, &posed->world, options->skinning, &call->context, &text) &&
        lb_write_file(options->mesh, lb_buffer_bytes(&text), call->error);
    lb_buffer_free(&text);
    return succeeded;
}

static bool check_usage(const pose_options *options, lb_invocation *call) {
    if (options->rest && options->has_time) {
        return lb_fail_usage(call, "give either --time or --rest, not both");
    }
    if (options->mesh[0] && !lb_has_ending(options->mesh, ".obj")) {
        return lb_fail_usage(call, "--mesh writes an .obj file, which %s is not", options->mesh);
    }
    return true;
}

static bool run_pose(const void *flags, lb_invocation *call) {
    const pose_options *options = flags;
    posed_input posed;
    const lb_clip *clip;
    if (!check_usage(options, call) || !lb_open_playable(call->operands[0], &options->input, &posed.input, call) ||
        !lb_input_clip(&posed.input, &clip, call->error)) {
        return false;
    }
    posed.motion = (lb_motion){lb_pack_skeleton(posed.input.character), options->rest ? NULL : clip, posed.input.live};
    double time = clip ? lb_moment_seconds(options->time, lb_clip_frame_rate(clip)) : 0;
    if (!lb_evaluate_world_pose(&posed.motion, time, call->arena, &posed.world, call->error) ||
        !lb_list_joints(&posed.input, &posed.joints, call) ||
        (options->mesh[0] && !write_meshes(&posed, options, call))) {
        return false;
    }
    if (options->json) {
        write_json(&posed, &call->out);
    } else if (!options->mesh[0]) {
        write_text(&posed, &call->out);
    }
    return true;
}

static const char *const skinning_names[] = {"linear", "dual-quaternion", "authored", NULL};

static const lb_field fields[] = {
    {LB_OPTIONAL(pose_options, time, has_time, MOMENT),
     .help = "The moment, in seconds (0.5) or frames (15f), clamped to the clip. Without it, the start."},
    {LB_FIELD(pose_options, rest, BOOL), .help = "Shows the scene as stored, with no clip applied."},
    {LB_FIELD(pose_options, json, BOOL), .help = "Prints JSON, with column-major world matrices at full precision."},
    {LB_FIELD(pose_options, mesh, STRING), .help = "An .obj file that gets all meshes, deformed, in world space."},
    {LB_FIELD(pose_options, skinning, CHOICE), .choices = skinning_names, .initial = "authored",
     .help = "How the vertices of --mesh combine their joints."},
};

static const lb_table table = LB_TABLE("pose", pose_options, fields, "What to evaluate.");

const lb_command lb_pose_command = {
    .name = "pose",
    .synopsis = "FILE --time T|--rest",
    .summary = "Evaluates one moment of a clip, or the scene as stored.",
    .details = "Lists every node in world space, travel included, and the value of every curve. "
               "The clip is the first unless one is named. A file with no clips poses at rest.",
    .least_operands = 1,
    .most_operands = 1,
    .groups = (const lb_flag_group[]){{"Flags", &table, 0},
                                      {NULL, &lb_clip_flag_table, offsetof(pose_options, input)},
                                      LB_READING_FLAGS(pose_options),
                                      {0}},
    .examples = (const lb_example[]){{"pose hero.glb --clip Walk --time 0.5", "Shows where each joint is."},
                                     {"pose hero.lbp#Run --time 12f --json", "Prints frame 12 of a packed clip."},
                                     {"pose hero.glb --rest --mesh hero.obj", "Writes the meshes as they are stored."},
                                     {0}},
    .options_size = sizeof(pose_options),
    .run = run_pose,
};
