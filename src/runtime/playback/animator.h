// The inside of an animator, which its parts share.
#ifndef LB_RUNTIME_PLAYBACK_ANIMATOR_H
#define LB_RUNTIME_PLAYBACK_ANIMATOR_H

#include "core/arena.h"
#include "runtime/playback/jobs.h"
#include "runtime/playback/pace.h"
#include "runtime/pose/clip_motion.h"

#include <string.h>

/// Seconds. A shorter fade is a cut.
#define LB_SHORTEST_FADE 1e-6f

/// What a layer was created with, in the animator's library.
typedef struct lb_layer {
    /// Its mask, idle action, mode and machine.
    lb_graph_layer setup;
    /// The graph that its machine and its values belong to, or NULL.
    const lb_graph *graph;
    /// Where that graph's values begin among the animator's.
    int32_t first_value;
    /// The idle action, made to loop. Its node is NULL for none.
    lb_playable idle;
} lb_layer;

/// What a play does in one stretch of an update. Worked out from the state, and no part of it.
typedef struct lb_pace {
    /// NULL for an empty play.
    const lb_playable *playable;
    /// Phase, and its own seconds, in a real second.
    double rate, speed;
    /// The rate at speed 1.
    double unit_rate;
    /// The real seconds until keeping in step with another play changes the rate, or an infinity.
    double lasts;
    /// Positions of a clip, in cycles, between which it is known to have no event. The clip may be NULL.
    const lb_clip *quiet_clip;
    double quiet[2];
    /// Where the leaves were gathered, if they are a blend space's.
    float point[2];
    lb_leaves leaves;
} lb_pace;

/// Whether a pace's leaves are still those of a playable that is one clip or one blend space.
static inline bool lb_pace_has_leaves(const lb_pace *pace, const lb_playable *playable, const lb_value *values) {
    const lb_pose_node *node = playable && playable == pace->playable ? playable->node : NULL;
    if (!node || node->kind != LB_NODE_SPACE) {
        return node && node->kind == LB_NODE_CLIP;
    }
    float point[2];
    lb_node_point(node, values, point);
    return point[0] == pace->point[0] && point[1] == pace->point[1];
}

typedef struct lb_layer_pace {
    lb_pace plays[LB_STACK_KIND_COUNT][LB_MOST_PLAYS];
} lb_layer_pace;

/// A graph that the animator uses, once however many layers it has there.
typedef struct lb_used_graph {
    const lb_graph *graph;
    int32_t first_value;
} lb_used_graph;

/// See rigging.h.
typedef struct lb_rigging lb_rigging;

/// Nothing that it holds points back to it, since lb_animator_rebind() exchanges the contents of two.
struct lb_animator {
    lb_arena *arena;
    const lb_library *library;
    const lb_skeleton *skeleton;
    lb_mover mover;
    /// What it was created with, whole and in the arena.
    lb_animator_def def;
    lb_layer *layers;
    lb_used_graph *graphs;
    int32_t layer_count, graph_count, value_count;
    /// Whether any parameter has a half-life.
    bool eases_values;

    lb_animator_state *state;
    /// As the last two updates left it, if it interpolates.
    lb_animator_state *previous, *latest;
    /// Room for a state, which holds nothing between calls. If it has inertia, `trial` is that too, and otherwise NULL.
    lb_animator_state *spare, *trial;
    /// The bytes of a state up to its inertia's offsets, and the floats of those.
    size_t state_size, inertia_floats;

    lb_layer_pace *paces;
    lb_pose_job *jobs;
    lb_workspace *workspace;
    /// Before and after a cut, now and a moment later. With no inertia there is only the first, if it interpolates.
    lb_pose *poses[4];
    /// The root motion in a second, before a cut.
    lb_root_step cut_velocity;

    /// Has it go without the shortcuts for plain steps, quiet moves and lone plays, to show that they change nothing.
    bool avoids_shortcuts;
    /// NULL unless it has a rig.
    lb_rigging *rigging;
    /// NULL unless it has a player of effects, which alone points back to it, and passes to the new contents in a
    /// rebind.
    struct lb_effect_player *effects;

    /// The last update's results.
    lb_placement movement;
    lb_fired_event *events;
    lb_trace_entry *trace;
    int32_t event_count, event_capacity, trace_count, trace_capacity;
    bool lost_events;

    /// While an update runs: the seconds of it that are done, and a bit for each open span that is still being played.
    bool is_advancing;
    double clock;
    uint32_t spans_seen;
};

static inline lb_value *lb_state_values(const lb_animator *animator, const lb_animator_state *state) {
    return (lb_value *)(lb_state_layers(state) + animator->layer_count);
}

static inline float *lb_state_offsets(const lb_animator *animator, const lb_animator_state *state) {
    return (float *)((char *)state + animator->state_size);
}

static inline bool lb_has_layer(const lb_animator *animator, int32_t layer) {
    return layer >= 0 && layer < animator->layer_count;
}

static inline bool lb_is_wholly_paused(const lb_animator *animator) {
    for (int32_t layer = 0; layer < animator->layer_count; layer++) {
        if (!lb_state_layers(animator->state)[layer].is_paused) {
            return false;
        }
    }
    return true;
}

/// lb_create_animator() for a whole definition. It has `least_layers` or more.
lb_animator *lb_make_animator(const lb_library *library, const lb_animator_def *def, int32_t least_layers,
                              lb_error *error);

/// Copies a state, with its inertia's offsets only if they are in use.
void lb_copy_state(const lb_animator *animator, lb_animator_state *to, const lb_animator_state *from);

// stretch.c

/// Moves on by `seconds` at the layers' paces.
void lb_move_stretch(lb_animator *animator, double seconds);

// stack.c: plays that fade over one another.

/// What a play plays, or NULL if it is empty. A state that plays nothing has the layer's idle clip, if there is one.
static inline const lb_playable *lb_playable_of(const lb_animator *animator, int32_t layer, lb_stack_kind kind,
                                                const lb_play *play) {
    if (kind == LB_ACTIONS) {
        // It is nearly always the action that the layer was last paced for, which saves the search.
        const lb_playable *last = animator->paces[layer].plays[LB_ACTIONS][0].playable;
        return play->flags & LB_PLAY_IS_EMPTY     ? NULL
               : last && last->id == play->source ? last
                                                  : &lb_library_action(animator->library, play->source)->playable;
    }
    const lb_layer *own = &animator->layers[layer];
    const lb_playable *state = own->setup.machine == LB_NONE ? NULL : &own->graph->states[play->source].playable;
    return state && (state->node || !own->idle.node) ? state : &own->idle;
}

/// A play's share of its stack, where those over it leave `uncovered`.
static inline float lb_play_share(const lb_play *play, const lb_playable *playable, float uncovered) {
    return playable && playable->node ? uncovered * play->fade * play->presence : 0;
}

/// `speed` is the layer's and the animator's together. `pace` must be zero, or as this last left it.
void lb_pace_play(const lb_playable *playable, const lb_play *play, const lb_value *values, double speed,
                  lb_pace *pace);

/// Works out the pace of every play of a layer.
void lb_pace_layer(const lb_animator *animator, const lb_animator_state *state, int32_t layer, lb_layer_pace *pace);

/// Each play's share of its stack. What is left of 1 shows what lies below.
void lb_stack_weights(const lb_stack *stack, const lb_playable *const playables[LB_MOST_PLAYS],
                      float weights[LB_MOST_PLAYS]);

/// A play that begins now, fully faded in.
lb_play lb_new_play(const lb_animator *animator, int32_t layer, uint32_t source, lb_id id);

/// The position, in cycles, of a start or a seek: wrapped into a loop, and otherwise kept within the clip.
double lb_position_of_time(const lb_clip *clip, lb_loop loop, double seconds);

/// Whether a playable would run backwards on a layer, were that not paused.
bool lb_heads_backwards(const lb_animator *animator, int32_t layer, const lb_playable *playable);

/// How a play enters its stack.
typedef struct lb_entrance {
    /// Seconds; 0 is a cut.
    float fade;
    bool inertial;
} lb_entrance;

/// Puts a play on top of a stack, with no pop unless it is a cut.
void lb_push_play(lb_animator *animator, int32_t layer, lb_stack_kind kind, lb_play play, lb_entrance entrance);

/// Removes the plays that no longer show or fire.
void lb_trim_stack(lb_stack *stack);

/// Moves a play's clocks and fades on by `seconds`.
void lb_move_play(lb_play *play, const lb_pace *pace, double seconds);

/// What a stack did in one stretch of an update. Each pair is for before and after.
typedef struct lb_stack_move {
    /// The total share of the plays that have no mask.
    float cover[2];
    float shares[LB_MOST_PLAYS][2];
    lb_play before[LB_MOST_PLAYS];
} lb_stack_move;

typedef struct lb_layer_move {
    float weights[2];
    lb_stack_move stacks[LB_STACK_KIND_COUNT];
} lb_layer_move;

/// Moves every clock and fade of a layer on by `seconds`, at the given pace.
void lb_move_layer(lb_layer_state *layer, const lb_layer_pace *pace, double seconds, lb_layer_move *move);

// in_step.c

/// The phase at which a play starts in step with one that is at `phase`. Neither pace needs its rate.
double lb_phase_in_step(const lb_pace *leaving, double phase, const lb_pace *arriving);

/// Changes the paces of the states that synced transitions are blending.
void lb_keep_in_step(const lb_stack *stack, lb_pace *paces);

// cuts.c: changes of state that inertia hides.

/// The most seconds over which one is eased away.
#define LB_LONGEST_EASING 86400

/// Call before such a change, and lb_end_cut() after it. False if the animator has no inertia.
bool lb_begin_cut(lb_animator *animator);
void lb_end_cut(lb_animator *animator, float duration);
/// Moves the easing on by `seconds`, and adds the root motion that it carries on to `step`.
void lb_ease_cut(lb_animator *animator, double seconds, lb_root_step *step);

// actions.c

/// NULL unless the animator has a layer that can play it.
const lb_action *lb_find_playable_action(const lb_animator *animator, lb_id id);
/// Puts an action on top of its layer, leaving those beneath as they are.
void lb_begin_action(lb_animator *animator, const lb_action *action, lb_entrance entrance, float fade_out);
/// Ends an action's life, with LB_EVENT_COMPLETED or LB_EVENT_STOPPED. It shows until it is covered.
void lb_retire_action(lb_animator *animator, int32_t layer, lb_play *play, lb_event_kind how);
/// Covers a layer's actions with nothing.
void lb_clear_actions(lb_animator *animator, int32_t layer, lb_entrance entrance);

// action_ends.c and machine.c. Each `next` gives the real seconds until it has something to do, or an infinity.

/// Whether an action is whole, and well over `seconds` from its fade-out. Quicker than finding its next moment.
bool lb_is_far_from_ending(const lb_play *play, const lb_pace *pace, double seconds);
/// The presence of a play that has jumped to its phase.
float lb_presence_at(const lb_play *play, const lb_playable *playable, bool is_backwards);
/// How much a play's presence changes in a unit of phase, from now until its next moment.
double lb_presence_slope(const lb_play *play, const lb_pace *pace);
double lb_next_action_moment(const lb_animator *animator, int32_t layer, const lb_layer_pace *pace);
/// Does one thing that is due, if there is any. The paces are then out of date.
bool lb_settle_actions(lb_animator *animator, int32_t layer);

/// Whether every transition that a layer might take has a condition that does not hold.
bool lb_conditions_bar_all(const lb_animator *animator, int32_t layer);
double lb_next_exit_time(const lb_animator *animator, int32_t layer, const lb_layer_pace *pace);
/// Takes a transition on each layer that has one to take, and the next if it leads to a state that plays nothing.
/// Consumes their triggers, and returns whether it took any.
bool lb_take_transitions(lb_animator *animator);
/// Puts a layer in its first state, or on its idle clip.
void lb_start_ground(lb_animator *animator, int32_t layer);

// parameters.c

static inline double lb_value_number(lb_value value, lb_value_type type) {
    float real;
    int32_t whole;
    memcpy(&real, &value.bits, sizeof real);
    memcpy(&whole, &value.bits, sizeof whole);
    return type == LB_VALUE_FLOAT ? (double)real : type == LB_VALUE_INT ? whole : whole != 0;
}

lb_value lb_value_from(double number, lb_value_type type);
void lb_ease_parameters(lb_animator *animator, double seconds);

// events.c

/// Reports that an action or a state began or ended: now during an update, and otherwise in the next.
void lb_announce(lb_animator *animator, lb_event_kind kind, int32_t layer, lb_id source, uint32_t serial);
/// Reports what the calls before an update did.
void lb_begin_events(lb_animator *animator);

/// Fires an event of a clip that has no duration, or begins one that has. `event` needs its offset, clip, kind and
/// weight.
void lb_fire_event(lb_animator *animator, const lb_open_span *what, lb_fired_event event);
/// Ends an open span. `event` needs the same.
void lb_end_span(lb_animator *animator, int32_t index, lb_fired_event event);
/// Ends the open spans that no lb_fire_events() has met since this was last called, ahead of the events from `first`
/// on.
void lb_end_abandoned_spans(lb_animator *animator, int32_t first);

// sweep.c

/// A live play's move in one stretch of an update.
typedef struct lb_passage {
    int32_t layer;
    const lb_pace *pace;
    const lb_play *before, *after;
    const lb_value *values;
    double seconds;
    /// Before and after.
    float weights[2];
} lb_passage;

void lb_fire_events(lb_animator *animator, const lb_passage *passage);
/// Whether the leader's move between two positions keeps within one cycle, and well clear of both ends of every event.
/// The gap that it lies in is remembered, unless it is inside an event.
bool lb_find_quiet(lb_animator *animator, uint32_t serial, lb_pace *pace, double low, double high);

// root_motion.c

/// Whether a stack's plays give root motion, unless they have masks of their own.
static inline bool lb_gives_root_motion(const lb_animator *animator, int32_t layer, lb_stack_kind kind) {
    const lb_graph_layer *setup = &animator->layers[layer].setup;
    return !setup->additive && (layer == 0 || (kind == LB_ACTIONS && !setup->mask));
}

/// Lays a layer's root motion in one stretch over that of the layers below, in `step`, which is measured along its arc
/// until lb_add_movement() takes it. `after` is the layer as the move left it.
void lb_blend_root_step(const lb_animator *animator, int32_t layer, const lb_layer_state *after,
                        const lb_layer_move *move, lb_root_step *step);
/// The same for a layer of one play, which has moved from one phase to another with this mean share.
void lb_blend_lone_root_step(const lb_pace *pace, double from, double to, float share, int32_t layer,
                             double layer_weight, lb_root_step *step);
/// The same for a move that is only tried, at the weights that it began with.
void lb_foresee_root_step(const lb_animator *animator, int32_t layer, const lb_layer_state *soon, lb_layer_move *move,
                          lb_root_step *step);
/// What a play's own clips give from one phase to another.
lb_root_step lb_play_root_step(const lb_pace *pace, double from, double to);
/// Adds the step of a stretch that has just taken `seconds` to the update's movement, with motion curves and warps.
/// `may_be_bent` is false where there is known to be neither.
void lb_add_movement(lb_animator *animator, const lb_root_step *step, double seconds, bool may_be_bent);
/// Moves the placement by the update's movement, as the mode says.
void lb_apply_movement(lb_animator *animator);

// motion_curves.c

/// How many equal pieces a stretch must be moved in, for its curves to be followed closely.
int32_t lb_motion_pieces(const lb_animator *animator, double seconds);
/// Moves the clocks of the curves that code has started.
void lb_move_motion_runs(lb_animator *animator, double seconds);
/// A step that has just taken `seconds`, together with all that the running curves gave in that time.
lb_placement lb_add_motion_curves(const lb_animator *animator, const lb_root_step *step, double seconds);

// warp.c

/// The real seconds until a window opens or closes, or an infinity.
double lb_next_warp_moment(const lb_animator *animator);
/// Bends the move of a stretch that has just taken `seconds`.
void lb_warp_move(lb_animator *animator, double seconds, lb_placement *move);
/// Drops the warps whose windows have closed, or whose plays have ended.
void lb_drop_closed_warps(lb_animator *animator);

// ticks.c: the states that display lies between. These do nothing unless the animator interpolates.

/// Call before and after an update.
void lb_begin_tick(lb_animator *animator);
void lb_end_tick(lb_animator *animator);
/// Has display show the present state until the next update.
void lb_forget_last_tick(lb_animator *animator);

// plan.c

/// The most jobs and numbered poses that the layers can come to.
void lb_measure_plan(const lb_animator *animator, int32_t *job_count, int32_t *pose_count);

/// Writes the jobs of a state to `jobs`, and returns how many there are. Its inertia comes after them.
int32_t lb_plan_jobs(const lb_animator *animator, const lb_animator_state *state, lb_pose_job *jobs);

/// Plans and runs a state's jobs, and applies its inertia.
void lb_pose_state(lb_animator *animator, const lb_animator_state *state, lb_pose *pose);

#endif
