#include "author/assets/scene.h"

#include "author/assets/types.h"
#include "core/names.h"
#include "core/scalar.h"

#include <string.h>

/// How long a scene with no duration goes on after its last order.
#define TAIL_SECONDS 2
#define LARGEST_VALUE 4e9

#define OBJECT_FIELD(member, kind) LB_FIELD(lb_doc_object, member, kind)
// clang-format off
#define APPEARANCE_FIELDS                                                                                              \
    {OBJECT_FIELD(position, VEC3), .unit = LB_UNIT_METRES, .help = "Where it stands at first."},                       \
    {OBJECT_FIELD(rotation, VEC3), .unit = LB_UNIT_ANGLE,                                                              \
     .help = "Its angles about X, Y and Z, applied as roll, pitch and yaw."},                                          \
    {OBJECT_FIELD(scale, FLOAT), .low = 0.001, .high = 1000, .initial = "1",                                           \
     .help = "Multiplies its size, and any root motion."},                                                             \
    {OBJECT_FIELD(hidden, BOOL), .help = "Whether it is left undrawn at first. It plays all the same."},                \
    {LB_LIST(lb_doc_object, hidden_meshes, hidden_mesh_count, STRING),                                                 \
     .help = "Meshes that are never drawn, by their own or their nodes' names, in which * stands for any text."}
// clang-format on

static const lb_field layer_fields[] = {
    {LB_FIELD(lb_doc_added_layer, graph, STRING), .refers_to = "graph",
     .help = "A graph whose first layer's states play here, beneath any action."},
    {LB_FIELD(lb_doc_added_layer, idle, STRING), .refers_to = "clip", .help = "What loops while nothing else plays."},
    {LB_FIELD(lb_doc_added_layer, mask, STRING), .refers_to = "mask",
     .help = "The joints that it moves. Without one, all."},
    {LB_FIELD(lb_doc_added_layer, weight, FLOAT), .high = 1, .initial = "1", .help = "Its weight at first."},
    {LB_FIELD(lb_doc_added_layer, additive, BOOL), .help = "Whether its clips add to the layers below."},
    {LB_FIELD(lb_doc_added_layer, model_space, BOOL), .help = "Whether it blends rotations in model space."},
};
static const lb_table layer_table =
    LB_TABLE("added_layer", lb_doc_added_layer, layer_fields, "A layer above those of a character's graph.");

static const char *const root_mode_names[] = {"ignore", "entity", "character", "script", NULL};

static const lb_field character_fields[] = {
    {OBJECT_FIELD(name, STRING), .required = true, .help = "What the timeline and scene clips know it by."},
    {OBJECT_FIELD(model, STRING), .refers_to = "model", .required = true,
     .help = "Its skeleton and meshes. Each clip in this file can be played by its name."},
    {LB_FIELD(lb_doc_character, graph, STRING), .refers_to = "graph",
     .help = "Gives its first layers. With neither this nor `layers`, it idles on its default clip."},
    {LB_LIST(lb_doc_character, layers, layer_count, STRUCT), .table = &layer_table, .help = "Further layers."},
    {LB_LIST(lb_doc_character, actions, action_count, STRING), .refers_to = "action",
     .help = "The actions that it can play."},
    {LB_LIST(lb_doc_character, clips, clip_count, STRING), .refers_to = "clip",
     .help = "Clips of other files that it can play, named as in a pack."},
    {LB_FIELD(lb_doc_character, overrides, STRING), .refers_to = "overrides", .help = "The set that swaps its clips."},
    {LB_FIELD(lb_doc_character, rig, STRING), .refers_to = "rig", .help = "Its IK, look-at, feet and jiggle."},
    {LB_FIELD(lb_doc_character, registry, STRING), .refers_to = "registry", .help = "What overrides its effects."},
    {LB_FIELD(lb_doc_character, root_motion, CHOICE), .choices = root_mode_names, .initial = "entity",
     .help = "What its clips' travel does. As a character, it keeps to the ground."},
    {LB_FIELD(lb_doc_character, ground_layers, INT), .initial = "-1",
     .help = "The bits of the layers of ground that it keeps to; -1 is all."},
    {LB_FIELD(lb_doc_character, step_height, FLOAT), .unit = LB_UNIT_METRES, .high = 1000, .initial = "0.6",
     .help = "The highest ground that it steps up onto, whatever its scale."},
    APPEARANCE_FIELDS,
};
const lb_table lb_character_table =
    LB_TABLE("character", lb_doc_character, character_fields, "A model that an animator poses.");

static const lb_field prop_fields[] = {
    {OBJECT_FIELD(name, STRING), .required = true, .help = "What the timeline and scene clips know it by."},
    {OBJECT_FIELD(model, STRING), .refers_to = "model", .help = "Its nodes and meshes. Without one, it is not drawn."},
    {LB_FIELD(lb_doc_prop, clip, STRING), .refers_to = "property_clip", .help = "The property clip that moves it."},
    {LB_FIELD(lb_doc_prop, parent, STRING), .help = "The character or earlier prop that carries it."},
    {LB_FIELD(lb_doc_prop, socket, STRING), .help = "The parent's socket or joint that it is in."},
    APPEARANCE_FIELDS,
};
const lb_table lb_prop_table = LB_TABLE("prop", lb_doc_prop, prop_fields, "A thing with no animator, such as a door.");

static const lb_field ground_fields[] = {
    {OBJECT_FIELD(model, STRING), .refers_to = "model", .required = true, .help = "Its meshes, as they are stored."},
    {LB_FIELD(lb_doc_ground, layers, INT), .initial = "1", .help = "The bits of the layers that it is on."},
    {OBJECT_FIELD(position, VEC3), .unit = LB_UNIT_METRES, .help = "Where it lies."},
    {OBJECT_FIELD(rotation, VEC3), .unit = LB_UNIT_ANGLE, .help = "Its angles about X, Y and Z, as for a prop."},
    {OBJECT_FIELD(scale, FLOAT), .low = 0.001, .high = 1000, .initial = "1", .help = "Multiplies its size."},
    {OBJECT_FIELD(hidden, BOOL), .help = "Whether it is left undrawn. Rays meet it all the same."},
};
const lb_table lb_ground_table = LB_TABLE("ground", lb_doc_ground, ground_fields, "A model that feet stand on.");

const char *const lb_verb_names[] = {"set",           "trigger", "play",    "cross_fade", "queue",    "stop",
                                     "stop_smoothly", "pause",   "resume",  "speed",      "seek",     "weight",
                                     "go_to",         "warp",    "place",   "show",       "hide",     "reach",
                                     "release",       "enable",  "disable", "adjust",     "airborne", NULL};
_Static_assert(LB_COUNT_OF(lb_verb_names) == LB_VERB_COUNT + 1, "each verb has a name");

static const lb_field order_fields[] = {
    {LB_FIELD(lb_doc_order, time, DOUBLE), .unit = LB_UNIT_SECONDS, .high = LB_LONGEST_SCENE, .required = true,
     .help = "When it is done; no earlier than the order before."},
    {LB_FIELD(lb_doc_order, target, STRING),
     .help = "A character or a prop. Without it, the scene clip or cutscene that `name` gives, or the one character."},
    {.name = "do",
     .type = LB_FIELD_CHOICE,
     .offset = offsetof(lb_doc_order, verb),
     .choices = lb_verb_names,
     .required = true,
     .help = "What is done."},
    {LB_FIELD(lb_doc_order, name, STRING),
     .help = "The parameter, action, clip, state, event, constraint or cutscene."},
    {LB_OPTIONAL(lb_doc_order, value, has_value, DOUBLE), .low = -LARGEST_VALUE, .high = LARGEST_VALUE,
     .takes_bool = true, .help = "A parameter's value, a speed, a weight, or the seconds to seek to."},
    {LB_OPTIONAL(lb_doc_order, over, has_over, FLOAT), .unit = LB_UNIT_SECONDS, .high = LB_LONGEST_SCENE,
     .help = "How long the change takes."},
    {LB_OPTIONAL(lb_doc_order, layer, has_layer, INT), .high = LB_MAX_LAYERS - 1, .help = "The layer, from 0."},
    {LB_OPTIONAL(lb_doc_order, position, has_position, VEC3), .unit = LB_UNIT_METRES, .help = "Where it is to be."},
    {LB_OPTIONAL(lb_doc_order, rotation, has_rotation, VEC3), .unit = LB_UNIT_ANGLE, .help = "How it is to face."},
    {LB_OPTIONAL(lb_doc_order, pole, has_pole, VEC3), .unit = LB_UNIT_METRES,
     .help = "What a knee or an elbow turns to."},
    {LB_FIELD(lb_doc_order, part, STRING), .help = "A constraint's value; or its target, by name or index."},
};
const lb_table lb_order_table = LB_TABLE("order", lb_doc_order, order_fields, "One thing that a game would do.");

#define SEQUENCE_ROWS 5
static const lb_field fields[] = {
    {LB_OPTIONAL(lb_doc_scene, duration, has_duration, DOUBLE), .unit = LB_UNIT_SECONDS, .high = LB_LONGEST_SCENE,
     .help = "How long it runs. Without it, until 2 seconds after the last order is done."},
    {LB_FIELD(lb_doc_scene, tick_rate, DOUBLE), .unit = LB_UNIT_HERTZ, .low = 1, .high = LB_HIGHEST_TICK_RATE,
     .initial = "60", .help = "Updates in a second."},
    {LB_LIST(lb_doc_scene, characters, character_count, STRUCT), .table = &lb_character_table, .help = "Who is in it."},
    {LB_LIST(lb_doc_scene, props, prop_count, STRUCT), .table = &lb_prop_table, .help = "What else is in it."},
    {LB_LIST(lb_doc_scene, ground, ground_count, STRUCT), .table = &lb_ground_table, .help = "What they stand on."},
    [SEQUENCE_ROWS] = {LB_LIST(lb_doc_scene, scene_clips, scene_clip_count, STRING), .refers_to = "scene_clip",
                       .help = "The scene clips that it can play."},
    {LB_LIST(lb_doc_scene, cutscenes, cutscene_count, STRING), .refers_to = "cutscene",
     .help = "The cutscenes that it can play."},
    {LB_LIST(lb_doc_scene, timeline, order_count, STRUCT), .table = &lb_order_table,
     .help = "What is done, in order of time."},
    LB_CARRIED_FIELD(lb_doc_scene),
};
static const lb_table table =
    LB_TABLE("scene", lb_doc_scene, fields, "Characters and props, and a timeline of what a game would do to them.");
const lb_table lb_scene_sequences_table = {"scene", "", sizeof(lb_doc_scene), fields + SEQUENCE_ROWS, 2};

const lb_doc_object *lb_doc_scene_object(const lb_doc_scene *scene, int32_t index) {
    return index < scene->character_count ? &scene->characters[index].object
                                          : &scene->props[index - scene->character_count].object;
}

bool lb_doc_scene_find(const lb_doc_scene *scene, const char *name, int32_t *index, lb_error *error) {
    lb_suggestion suggestion = {.typed = name};
    for (*index = 0; *index < scene->character_count + scene->prop_count; ++*index) {
        if (strcmp(lb_doc_scene_object(scene, *index)->name, name) == 0) {
            return true;
        }
        lb_suggestion_offer(&suggestion, lb_doc_scene_object(scene, *index)->name);
    }
    return lb_fail_unknown(&suggestion, "the scene", "character or prop", error);
}

double lb_doc_scene_duration(const lb_doc_scene *scene) {
    double last = 0;
    for (int32_t i = 0; i < scene->order_count; i++) {
        last = lb_max(last, scene->timeline[i].time + scene->timeline[i].over);
    }
    return scene->has_duration ? scene->duration : lb_min(last + TAIL_SECONDS, LB_LONGEST_SCENE);
}

static bool list_name(lb_name_map *listed, const char *name, lb_error *error) {
    return name[0] ? lb_list_once(listed, name, error) : lb_fail(error, LB_ERROR_INVALID, "it is empty");
}

// `earlier` has the objects before it, which rules out circles.
static bool check_parent(const lb_doc_scene *scene, const lb_doc_prop *prop, const lb_name_map *earlier,
                         lb_error *error) {
    if (!prop->parent[0]) {
        return !prop->socket[0] || lb_fail(error, LB_ERROR_INVALID, "it is needed for the \"socket\"");
    }
    int32_t index;
    return lb_name_map_find(earlier, prop->parent) != LB_NONE ||
           (lb_doc_scene_find(scene, prop->parent, &index, error) &&
            lb_fail(error, LB_ERROR_INVALID, "\"%.200s\" must be listed before what it carries", prop->parent));
}

static bool check_times(const lb_doc_scene *scene, const lb_context *context) {
    const lb_doc_order *orders = scene->timeline;
    for (int32_t i = 1; i < scene->order_count; i++) {
        if (orders[i].time < orders[i - 1].time) {
            return lb_fail(context->error, LB_ERROR_INVALID,
                           "/timeline/%d/time: times must not go back, and %.9g follows %.9g", i, orders[i].time,
                           orders[i - 1].time);
        }
    }
    for (int32_t i = 0; scene->has_duration && i < scene->order_count; i++) {
        if (orders[i].time > scene->duration) {
            lb_note(context, LB_NOTE_WARNING, "/timeline/%d/time: %.9g is past the duration of %.9g", i, orders[i].time,
                    scene->duration);
            break;
        }
    }
    return true;
}

static bool check(const void *value, lb_arena *scratch, const lb_context *context) {
    const lb_doc_scene *scene = value;
    lb_error *error = context->error;
    if (scene->character_count > LB_MOST_SCENE_OBJECTS - scene->prop_count) {
        return lb_fail(error, LB_ERROR_LIMIT, "/characters: a scene has up to %d characters and props",
                       LB_MOST_SCENE_OBJECTS);
    }
    if (scene->ground_count > LB_MOST_SCENE_OBJECTS) {
        return lb_fail(error, LB_ERROR_LIMIT, "/ground: a scene has up to %d pieces", LB_MOST_SCENE_OBJECTS);
    }
    lb_name_map listed = {.arena = scratch};
    for (int32_t i = 0; i < scene->character_count; i++) {
        if (!list_name(&listed, scene->characters[i].object.name, error)) {
            return lb_fail_in(error, "/characters/%d/name", i);
        }
    }
    for (int32_t i = 0; i < scene->prop_count; i++) {
        if (!check_parent(scene, &scene->props[i], &listed, error)) {
            return lb_fail_in(error, "/props/%d/parent", i);
        }
        if (!list_name(&listed, scene->props[i].object.name, error)) {
            return lb_fail_in(error, "/props/%d/name", i);
        }
    }
    return check_times(scene, context);
}

const lb_asset_type lb_scene_asset = {.own = &table, .check = check};
