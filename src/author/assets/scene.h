// A scene, as authored: what stands in it, and what is done to it when.
#ifndef LB_AUTHOR_ASSETS_SCENE_H
#define LB_AUTHOR_ASSETS_SCENE_H

#include "author/carried.h"
#include "limber/animator.h"

#define LB_MOST_SCENE_OBJECTS 4096
#define LB_LONGEST_SCENE 3600
#define LB_HIGHEST_TICK_RATE 1000

/// What characters and props have in common, and begin with.
typedef struct lb_doc_object {
    const char *name, *model;
    /// `rotation` is radians about Z, then X, then Y.
    lb_vec3 position, rotation;
    float scale;
    bool hidden;
    const char **hidden_meshes;
    int32_t hidden_mesh_count;
} lb_doc_object;

/// As lb_layer_def.
typedef struct lb_doc_added_layer {
    const char *graph, *idle, *mask;
    float weight;
    bool additive, model_space;
} lb_doc_added_layer;

typedef struct lb_doc_character {
    lb_doc_object object;
    const char *graph, *overrides, *rig, *registry;
    const char **actions, **clips;
    lb_doc_added_layer *layers;
    int32_t action_count, clip_count, layer_count;
    lb_root_mode root_motion;
    int32_t ground_layers;
    float step_height;
} lb_doc_character;

typedef struct lb_doc_prop {
    lb_doc_object object;
    const char *clip, *parent, *socket;
} lb_doc_prop;

/// It has no name, and never moves.
typedef struct lb_doc_ground {
    lb_doc_object object;
    int32_t layers;
} lb_doc_ground;

typedef enum lb_verb {
    LB_DO_SET,
    LB_DO_TRIGGER,
    LB_DO_PLAY,
    LB_DO_CROSS_FADE,
    LB_DO_QUEUE,
    LB_DO_STOP,
    LB_DO_STOP_SMOOTHLY,
    LB_DO_PAUSE,
    LB_DO_RESUME,
    LB_DO_SPEED,
    LB_DO_SEEK,
    LB_DO_WEIGHT,
    LB_DO_GO_TO,
    LB_DO_WARP,
    LB_DO_PLACE,
    LB_DO_SHOW,
    LB_DO_HIDE,
    LB_DO_REACH,
    LB_DO_RELEASE,
    LB_DO_ENABLE,
    LB_DO_DISABLE,
    LB_DO_ADJUST,
    LB_DO_AIRBORNE,
    LB_VERB_COUNT
} lb_verb;

/// Its verb and its target decide which members it has: see scene/orders.c.
typedef struct lb_doc_order {
    double time;
    const char *target;
    lb_verb verb;
    const char *name, *part;
    double value;
    float over;
    int32_t layer;
    lb_vec3 position, rotation, pole;
    bool has_value, has_over, has_layer, has_position, has_rotation, has_pole;
} lb_doc_order;

typedef struct lb_doc_scene {
    double duration, tick_rate;
    bool has_duration;
    lb_doc_character *characters;
    lb_doc_prop *props;
    lb_doc_ground *ground;
    const char **scene_clips, **cutscenes;
    lb_doc_order *timeline;
    int32_t character_count, prop_count, ground_count, scene_clip_count, cutscene_count, order_count;
    lb_carried_list carried;
} lb_doc_scene;

extern const lb_table lb_character_table, lb_prop_table, lb_ground_table, lb_order_table;

/// The rows of a scene's table that name scene clips and cutscenes.
extern const lb_table lb_scene_sequences_table;

/// By lb_verb, ending in NULL.
extern const char *const lb_verb_names[];

/// Objects are numbered with the characters first, and then the props.
const lb_doc_object *lb_doc_scene_object(const lb_doc_scene *scene, int32_t index);

/// Sets the index of the object with this name. The error suggests a near one.
bool lb_doc_scene_find(const lb_doc_scene *scene, const char *name, int32_t *index, lb_error *error);

/// Seconds: as given, or else until a little after the last order is done.
double lb_doc_scene_duration(const lb_doc_scene *scene);

#endif
