// A small game: it plays a scene in fixed ticks, through the runtime's public calls.
#ifndef LB_SCENE_HOST_H
#define LB_SCENE_HOST_H

#include "limber/attachments.h"
#include "limber/rig.h"
#include "scene/cast.h"

/// Where an object is: in the world, or for a prop that is carried, in its socket.
typedef struct lb_standing {
    lb_placement placement;
    lb_vec3 scale;
    bool is_shown;
} lb_standing;

/// A graph's parameter, and any change of it that is under way.
typedef struct lb_host_parameter {
    lb_id id;
    /// An lb_value_type.
    int32_t type;
    /// The change takes `seconds` from `start`. With 0 there is none.
    double from, to, start, seconds;
} lb_host_parameter;

/// A constraint's target, and any move of it that is under way.
typedef struct lb_host_reach {
    lb_id constraint;
    int32_t index;
    lb_target from, to;
    double start, seconds;
    bool is_set;
} lb_host_reach;

/// A track of a prop's clip, and what of the prop it drives.
typedef struct lb_host_property {
    lb_property property;
    float values[4];
    /// A part of the transform of `joint`, or of the whole prop where that is LB_NONE; or else `curve`; or neither.
    int32_t transform_offset;
    lb_joint_id joint;
    lb_curve_id curve;
} lb_host_property;

/// A character or a prop.
typedef struct lb_object {
    const char *name;
    const lb_kit *kit;
    /// As the last tick left it, and as it found it.
    lb_standing now, before;
    /// By the pack's meshes, or NULL where all are drawn.
    bool *hidden_meshes;

    /// NULL for a prop.
    lb_animator *animator;
    /// The ground that a character keeps to, or NULL; its layers; and how high it steps, in metres.
    const lb_cast *ground;
    uint32_t ground_layers;
    float step_height;
    lb_host_parameter *parameters;
    /// The animator's, or NULL; and every target of its constraints.
    lb_rig *rig;
    lb_host_reach *reaches;
    int32_t reach_count;
    /// The animator's, or NULL.
    lb_effect_player *effects;
    /// NULL without a property clip.
    lb_property_player *player;
    lb_host_property *properties;
    int32_t parameter_count, property_count;
    /// The object that carries it, or NULL; and the place there, whose joint may be LB_NONE.
    const struct lb_object *parent;
    lb_socket socket;

    /// What lb_host_pose() sets. `frame` is the object's own space and `joints` are by joint id; both have the world's
    /// axes, and are measured from `origin`. `pose` and `joints` are NULL with no model.
    lb_pose *pose;
    lb_matrix frame, *joints;
    lb_travel origin;
    bool is_drawn;
} lb_object;

/// An order whose names are looked up and checked.
typedef struct lb_order {
    const lb_doc_order *given;
    const struct lb_order_rule *rule;
    /// NULL for an order to a scene clip or a cutscene.
    lb_object *object;
    lb_host_parameter *parameter;
    lb_host_reach *reach;
    lb_id id;
} lb_order;

typedef enum lb_happening_kind {
    LB_HAPPENING_ORDER,
    LB_HAPPENING_TRANSITION,
    LB_HAPPENING_EVENT,
    LB_HAPPENING_CUE,
    /// Any step of an effect but an update.
    LB_HAPPENING_EFFECT,
    /// A buffer was full.
    LB_HAPPENING_LOSS
} lb_happening_kind;

typedef struct lb_happening {
    lb_happening_kind kind;
    /// Seconds from the scene's start.
    double time;
    /// May be NULL.
    const lb_object *object;
    /// Its place as it was gathered, which orders those of one time.
    int32_t serial;
    /// Whether an order could not be carried out, as when no slot was free.
    bool is_refused;
    union {
        const lb_doc_order *order;
        lb_trace_entry transition;
        lb_fired_event event;
        lb_cue cue;
        const lb_effect_command *effect;
        /// What the buffer holds, such as "events".
        const char *lost;
    };
} lb_happening;

typedef struct lb_host {
    lb_arena *arena;
    const lb_cast *cast;
    /// As many as the cast has.
    lb_object *objects;
    /// NULL if the scene has no scene clips or cutscenes.
    lb_sequencer *sequencer;
    /// The ticks that are done, and how many a second has.
    int64_t tick;
    double tick_rate;
    lb_order *timeline;
    int32_t next_order;
    /// Of lb_happening.
    lb_buffer happenings;
} lb_host;

/// Starts a scene, with the orders of time 0 done. It checks every order, so an error names a place in the scene's
/// file. The cast must outlive it.
lb_host *lb_create_host(const lb_cast *cast, double tick_rate, const lb_allocator *allocator, lb_error *error);

/// Accepts NULL.
void lb_destroy_host(lb_host *host);

/// Advances everything by one tick, and then does the orders that are due. It poses only characters with effects.
bool lb_host_step(lb_host *host, lb_error *error);

/// Seconds from the start.
static inline double lb_host_time(const lb_host *host) {
    return (double)host->tick / host->tick_rate;
}

/// The number of ticks that first reaches a time.
int64_t lb_host_tick_at(const lb_host *host, double seconds);

/// What happened in the last tick, or at the start, in order of time. Valid until the next tick.
const lb_happening *lb_host_happenings(const lb_host *host, int32_t *count);

/// Adds to those. Failure shows at the end of the tick.
void lb_host_report(lb_host *host, lb_happening happening);

/// Poses and places every object as it is `share` of the way through the last tick. 1 is now, with that time's orders.
void lb_host_pose(lb_host *host, float share);

/// Of all the playing state. Equal runs give equal hashes on every machine.
uint64_t lb_host_hash(const lb_host *host);

/// Loads a scene and starts it, for its errors alone. It also looks for the files of its effects.
bool lb_check_scene(const lb_document *document, const lb_load_def *load, const lb_context *context);

#endif
