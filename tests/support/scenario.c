#include "support/scenario.h"

#include "author/demo/demo.h"
#include "io/formats.h"
#include "support/rig_scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// An asset's file, in which ' stands for ", without the braces, the version and the type. The rig's are elsewhere.
typedef struct asset_sketch {
    const char *name, *type, *members;
} asset_sketch;

static lb_error error;

static void expect(bool succeeded) {
    if (!succeeded) {
        (void)fprintf(stderr, "%s\n", error.message);
        abort();
    }
}

static void refuse_note(void *user, lb_note_kind kind, const char *message) {
    (void)user, (void)kind;
    expect(lb_fail(&error, LB_ERROR_INVALID, "%s", message));
}

static lb_document *read_sketch(const asset_sketch *sketch) {
    char name[128], text[16384];
    (void)snprintf(name, sizeof name, "%s.%s.json", sketch->name, sketch->type);
    (void)snprintf(text, sizeof text, "{'limber': 1, 'type': '%s', %s}", sketch->type,
                   sketch->members ? sketch->members : workout_rig_members());
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    lb_load_def options = lb_default_load_def();
    options.listener.note = refuse_note;
    lb_document *document =
        lb_read_document(name, &(lb_source){{(const uint8_t *)text, strlen(text)}, .options = &options}, &error);
    expect(document != NULL);
    return document;
}

static void add_event(lb_doc_clip *clip, const char *name, double share, double lasting_share, bool is_marker) {
    lb_doc_event event = lb_event_at(name, share * clip->duration);
    event.duration = lasting_share * clip->duration;
    event.is_marker = is_marker;
    expect(lb_doc_clip_add_event(clip, event, &error));
}

// Every clip gets an event that lasts, the gaits get markers and a sway in heading, and "Nod" is a difference.
static void enrich(lb_document *demo) {
    for (int32_t i = 0, count = demo->clip_count; i < count; i++) {
        lb_doc_clip *clip = lb_doc_clip_copy(demo->arena, demo->clips[i], &error);
        expect(clip != NULL);
        add_event(clip, "effort", 0.3, 0.45, false);
        if (clip->settings.root_motion.z) {
            add_event(clip, "left", 0.02 * i, 0, true);
            add_event(clip, "right", 0.45 + 0.03 * i, 0, true);
            clip->settings.root_motion = (lb_root_motion){.joint = "Hips", .x = true, .z = true, .yaw = true};
        }
        expect(lb_doc_clip_finish(clip, &error));
        demo->clips[i] = clip;
    }
    lb_doc_clip *nod = lb_doc_clip_copy(demo->arena, demo->clips[0], &error);
    expect(nod != NULL);
    nod->name = "Nod";
    nod->settings.additive = true;
    expect(lb_doc_clip_finish(nod, &error) && lb_document_add_clip(demo, nod, &error));
}

#define GAITS                                                                                                          \
    "'parameters': ['speed'], 'samples': [{'clip': '#Idle', 'x': 0}, {'clip': '#Walk', 'x': 1.3},"                     \
    "{'clip': '#Run', 'x': 3.3}]"

static const asset_sketch locomotion[] = {
    {"upper", "mask", "'other_joints': 0, 'joints': [{'path': 'Spine', 'weight': 1, 'branch': true}]"},
    {"wave", "action", "'clip': '#Wave', 'layer': 1, 'mask': '#upper'"},
    {"flick", "action", "'clip': '#Wave', 'layer': 1, 'speed': 3, 'mirrored': true, 'inertial': true"},
    {"sway", "action", "'clip': '#Walk', 'loop': 'ping_pong', 'layer': 1, 'mask': '#upper'"},
    {"locomotion", "graph",
     "'parameters': [{'name': 'speed', 'half_life': 0.1}, {'name': 'jump', 'type': 'trigger'}], 'layers': ["
     "{'name': 'base', 'states': [{'name': 'move', " GAITS "}, {'name': 'air', 'clip': '#Jump'}], 'transitions': ["
     "{'from': 'move', 'to': 'air', 'conditions': ['jump'], 'blend_time': 0.15},"
     "{'from': 'air', 'to': 'move', 'exit_time': 0.8}]},"
     "{'name': 'arms', 'mask': '#upper'}]"},
};

static const asset_sketch workout[] = {
    {"lunge", "motion",
     "'duration': 0.5, 'position': {'z': {'segment': 'hermite', 'keys': [{'time': 0, 'value': 0},"
     "{'time': 0.2, 'value': 4}, {'time': 0.5, 'value': 0}]}}"},
    {"spiral", "motion",
     "'duration': 1, 'position': {'x': {'keys': [{'time': 0, 'value': 1}, {'time': 1, 'value': 0.2}]}},"
     "'rotation': {'x': {'keys': [{'time': 0, 'value': 9}, {'time': 1, 'value': 0}]},"
     "'y': {'segment': 'weighted', 'keys': [{'time': 0, 'value': 0, 'out_weight': 0.7}, {'time': 1, 'value': 40}]}}"},
    {"dash", "action", "'clip': '#Run', 'loop': 'once', 'motion': '#lunge', 'inertial': true, 'manifest': '#flair'"},
    {"Run", "action", "'clip': '#Run', 'manifest': '#flair'"},
    {"salute", "action",
     "'clip': '#Jump', 'loop': 'hold', 'layer': 3, 'start_time': 0.4, 'manifest': '#flair',"
     "'slots': [{'constraint': 'look', 'weight': 0.4, 'additive': true}, {'constraint': 'left_hand', 'weight': 0.5}]"},
    {"rewind", "action",
     "'clip': '#Jump', 'speed': -1.5, 'motion': '#spiral', 'mirrored': true, 'manifest': '#flair',"
     "'slots': [{'constraint': 'left_hand', 'delay_in': 0.1, 'delay_out': 0.2, 'fade_out': 0.3}]"},
    {"flair", "manifest",
     "'seed': 7, 'effects': ["
     "{'name': 'step', 'sound': 'step.wav', 'socket': 'LeftFoot', 'space': 'stand', 'pitch_variance': 0.2, 'pan': 0.5},"
     "{'name': 'hum', 'start': 0.05, 'loop': true, 'fade_in': 0.3, 'group': 'magic'},"
     "{'name': 'thud', 'kind': 'shake', 'start': 0.1, 'duration': 0.2, 'direction': [1, 2, 3],"
     "'turns_with_character': true, 'amplitude_curve': [{'at': 0, 'value': 1, 'easing': 'smooth'}, {'at': 1, 'value': "
     "0}]},"
     "{'name': 'sparks', 'kind': 'particles', 'start': 0.2, 'duration': 0.7, 'socket': 'RightHand', 'fade_out': 0.2,"
     "'faces_path': true, 'path': {'points': [{}, {'position': [0.3, 1, 0]}, {'position': [0, 0.5, 2]}]}},"
     "{'name': 'glow', 'kind': 'vfx', 'start': 0.15, 'duration': 0.3, 'graph': 'Glow', 'group': 'magic',"
     "'values': [{'name': 'heat', 'number': 2}], 'changes': [{'at': 0.5, 'value': {'name': 'range', 'number': 3}}]},"
     "{'name': 'orb', 'kind': 'spawn', 'start': 0.3, 'duration': 0.1, 'space': 'world', 'stop_at_end': false},"
     "{'name': 'hit', 'kind': 'script', 'start': 0.4}]"},
    {"tuning", "registry",
     "'overrides': [{'effect': 'magic', 'volume': 0.5, 'socket': 'Head', 'values': [{'name': 'hue', 'number': 1}]}]"},
    {"workout", "rig", NULL},
    {"stocky", "retarget",
     "'source': {'hips': 'Hips', 'root': 'Root'}, 'target': {'hips': 'Hips', 'root': 'Root', 'pose': ["
     "{'joint': 'LeftUpLeg', 'position': [0.2, 0.7, 0]}, {'joint': 'LeftLeg', 'position': [0.2, 0.4, 0.1]},"
     "{'joint': 'RightArm', 'turn': [10, 20, 30]}]}, 'chains': ["
     "{'source': ['Spine', 'Spine2'], 'target': ['Spine', 'Spine1', 'Spine2']},"
     "{'source': ['LeftArm', 'LeftHand'], 'target': ['LeftArm', 'LeftHand']},"
     "{'source': ['Head'], 'target': ['RightArm'], 'follows': 'LeftHand'},"
     "{'source': ['LeftUpLeg', 'LeftLeg', 'LeftFoot'], 'target': ['LeftUpLeg', 'LeftLeg', 'LeftFoot', 'LeftToeBase'],"
     "'leg': true}, {'source': ['RightUpLeg', 'RightLeg', 'RightFoot', 'RightToeBase'],"
     "'target': ['RightUpLeg', 'RightLeg', 'RightFoot'], 'leg': true}],"
     "'twists': [{'joint': 'LeftForeArm', 'driver': 'LeftHand'}]"},
    {"nod", "action", "'clip': '#Nod', 'layer': 2, 'loop': 'once', 'speed': 2"},
    {"strafing", "blend",
     "'axes': [{'name': 'lean'}, {'name': 'speed'}], 'samples': [{'clip': '#Idle', 'x': 0, 'y': 0},"
     "{'clip': '#Walk', 'x': -1, 'y': 1.3}, {'clip': '#Walk', 'x': 1, 'y': 1.3, 'mirrored': true},"
     "{'clip': '#Run', 'x': 0, 'y': 3.3, 'rate': 1.2}]"},
    {"workout", "graph",
     "'parameters': [{'name': 'speed', 'half_life': 0.1}, {'name': 'lean'}, {'name': 'jump', 'type': 'trigger'},"
     "{'name': 'aiming', 'type': 'bool'}, {'name': 'stance', 'type': 'int'}], 'layers': ["

     "{'name': 'base', 'states': [{'name': 'ground'}, {'name': 'move', 'parent': 'ground', " GAITS "},"
     "{'name': 'strafe', 'parent': 'ground', 'space': '#strafing'},"
     "{'name': 'air', 'clip': '#Jump', 'motion': '#lunge'},"
     "{'name': 'spin', 'motion': '#spiral', 'speed_parameter': 'lean', 'nodes': ["
     "{'name': 'walk', 'clip': '#Walk'}, {'name': 'run', 'clip': '#Run'}, {'name': 'wave', 'clip': '#Wave'},"
     "{'name': 'nod', 'clip': '#Nod'},"
     "{'name': 'gait', 'kind': 'blend', 'inputs': ['walk', 'run'], 'amount_parameter': 'lean'},"
     "{'name': 'both', 'kind': 'mask', 'inputs': ['gait', 'wave'], 'mask': '#upper', 'model_space': true},"
     "{'name': 'all', 'kind': 'additive', 'inputs': ['both', 'nod'], 'amount': 0.5},"
     "{'kind': 'mirror', 'inputs': ['all'], 'amount_parameter': 'aiming'}]}], 'transitions': ["
     "{'from': 'move', 'to': 'strafe', 'conditions': ['aiming'], 'synced': true},"
     "{'from': 'strafe', 'to': 'move', 'conditions': ['!aiming'], 'synced': true, 'interruptible': false},"
     "{'from': '*', 'to': 'air', 'conditions': ['jump'], 'inertial': true, 'may_restart': true, 'priority': -1},"
     "{'from': 'air', 'to': 'ground', 'exit_time': 0.8},"
     "{'from': 'ground', 'to': 'spin', 'conditions': ['stance == 2', 'speed < 3'], 'exit_time': 0.5,"
     "'each_cycle': true},"
     "{'from': 'spin', 'to': 'ground', 'conditions': ['stance != 2'], 'inertial': true}]},"

     "{'name': 'arms', 'mask': '#upper', 'states': [{'name': 'free'},"
     "{'name': 'aim', 'clip': '#Wave', 'loop': 'repeat'}], 'transitions': ["
     "{'from': 'free', 'to': 'aim', 'conditions': ['aiming', 'stance >= 0']},"
     "{'from': 'aim', 'to': 'free', 'exit_time': 1.5}]},"

     "{'name': 'head', 'additive': true}]"},
};

lb_build *build_scenario(scenario_kind kind) {
    lb_document *demo = lb_create_demo(NULL, &error);
    expect(demo != NULL);
    enrich(demo);
    lb_document *documents[1 + LB_COUNT_OF(locomotion) + LB_COUNT_OF(workout)] = {demo};
    int32_t count = 1;
    for (size_t i = 0; i < LB_COUNT_OF(locomotion); i++) {
        documents[count++] = read_sketch(&locomotion[i]);
    }
    for (size_t i = 0; kind == SCENARIO_WORKOUT && i < LB_COUNT_OF(workout); i++) {
        documents[count++] = read_sketch(&workout[i]);
    }
    lb_build_def def = lb_default_build_def();
    def.meshes = false;
    lb_build *build;
    expect(lb_build_pack((const lb_document *const *)documents, count, &def, &build, &error) == LB_OK);
    for (int32_t i = 0; i < count; i++) {
        lb_destroy_document(documents[i]);
    }
    return build;
}

const lb_library *scenario_library(scenario_kind kind) {
    static lb_build *builds[SCENARIO_KIND_COUNT];
    static lb_pack *packs[SCENARIO_KIND_COUNT];
    static lb_library *libraries[SCENARIO_KIND_COUNT];
    if (!builds[kind]) {
        builds[kind] = build_scenario(kind);
        expect(lb_open_pack(lb_build_bytes(builds[kind]), lb_build_size(builds[kind]), NULL, &packs[kind], &error) ==
               LB_OK);
        lb_library_def def = lb_default_library_def();
        def.packs = (const lb_pack *const *)&packs[kind];
        def.pack_count = 1;
        expect(lb_create_library(&def, &libraries[kind], &error) == LB_OK);
    }
    return libraries[kind];
}
