// The inside of an evaluator.
#ifndef LB_AUTHOR_COMPOSITION_EVALUATION_PARTS_H
#define LB_AUTHOR_COMPOSITION_EVALUATION_PARTS_H

#include "author/assets/rig.h"
#include "author/composition/node.h"
#include "limber/collision.h"
#include "runtime/pose/pose.h"

/// The steps from one kept state to the next.
#define LB_KEPT_STEPS 16

typedef struct lb_live_block lb_live_block;

/// A clip or a pose block. Blocks that a split made of one form a run, which is ordered and faded as one.
typedef struct lb_live_clip {
    lb_clip_node_def def;
    /// Its place among the evaluator's clips, which `view` plays.
    int32_t index;
    const lb_clip *view;
    /// Never auto.
    lb_beyond beyond;
    /// Whether it holds a difference, or is made one by subtracting `base`.
    bool adds;
    const lb_pose *base;
    /// The ends of its run, and the next of it.
    lb_live_block *first, *last, *next;
    /// Of a run's first block: the first blocks of the runs that it cross-fades from and to.
    lb_live_block *before, *after;
} lb_live_clip;

/// A block that steers hands the character back at `time`, and what lay below it then goes on from `place`.
typedef struct lb_hand_back {
    double time;
    lb_placement below, place;
} lb_hand_back;

struct lb_live_block {
    const lb_comp_layer *layer;
    const lb_comp_block *block;
    const lb_node_type *type;
    /// When it acts, which a cross-fade or a node that lasts takes beyond the block. `until` is outside.
    double from, until;
    /// Places among the evaluator's masks, or LB_NONE.
    int32_t layer_mask_index, mask_index;
    /// The layer's, the block's and their product. NULL for all.
    const lb_mask *layer_mask, *own_mask, *mask;
    /// Its place from the bottom.
    int32_t rank;
    bool plays;
    lb_live_clip clip;
    lb_linked_node node;
    /// A simulation at the evaluator's step; room to try a part of a step; and the kept states, from `first_kept`.
    char *state, *trial, *kept;
    int32_t first_kept;
    lb_placement steer_start;
    lb_hand_back hand_back;
};

typedef struct lb_live_object {
    /// NULL for a bare point.
    const lb_pack *pack;
    /// The rest is for one that has a clip.
    const lb_clip *clip;
    lb_pose *pose;
    lb_joint_id root;
    lb_matrix from_rest;
} lb_live_object;

/// The place that the clips have carried the character to at a time.
typedef struct lb_waypoint {
    double time;
    lb_root_step place;
} lb_waypoint;

typedef struct lb_open_file {
    const lb_document *document;
    /// For a composition that is used as a clip, or NULL.
    const lb_document *recorded;
} lb_open_file;

typedef struct lb_block_list {
    lb_live_block **items;
    int32_t count;
} lb_block_list;

struct lb_evaluator {
    lb_arena *arena;
    lb_evaluator_def def;
    const lb_doc_composition *composition;
    /// The composition's file, as given and in its one spelling.
    const char *path, *real_path;
    double duration;
    bool has_solo;

    /// By their real paths.
    lb_name_map file_indices;
    lb_open_file *files;
    int32_t file_count;

    /// The model, with the clips bound to it.
    lb_document *character;
    const lb_pack *pack;
    const lb_skeleton *skeleton;
    /// The joint whose weight in a mask is that of the character's travel, or LB_NONE.
    lb_joint_id travel_joint;
    /// NULL until a node asks for it.
    const lb_doc_rig *rig;

    lb_live_object *objects;
    const lb_collision_mesh *ground;

    /// Every block: as the composition lists them, and from the bottom up.
    lb_live_block *blocks;
    lb_block_list order;
    /// For each equal span of the timeline, those that play within it, in the same order.
    lb_block_list *spans;
    int32_t span_count;
    /// Those that steer, in order of time.
    lb_block_list steering;
    lb_waypoint *waypoints;
    int32_t waypoint_count;

    /// The step that the simulations' states are of, and the last that they have ever reached. -1 is before the first.
    int32_t step, farthest_step;
    lb_pose *pose, *layer_pose, *difference;
    lb_debug_line *lines;
    int32_t line_count, line_room;
};

static inline bool lb_acts_at(const lb_live_block *live, double time) {
    return time + LB_SAME_TIME >= live->from && time + LB_SAME_TIME < live->until;
}

static inline bool lb_simulates(const lb_live_block *live, double time) {
    return live->node.state_size > 0 && lb_acts_at(live, time);
}

// create.c

/// NULL for a block of another composition.
const lb_live_block *lb_find_live_block(const lb_evaluator *evaluator, const lb_comp_block *block);

/// Those that may act at a time.
lb_block_list lb_blocks_near(const lb_evaluator *evaluator, double time);

// files.c

/// The file of "FILE" or "FILE#CLIP", opened once.
const lb_document *lb_open_reference(lb_evaluator *evaluator, const char *reference, const lb_context *context);

/// A document of the one clip that a reference means. `model` is what an embedded clip or a composition plays on; it
/// may be NULL, and a composition then has its own.
const lb_document *lb_open_clip(lb_evaluator *evaluator, const char *reference, const lb_document *model,
                                const lb_context *context);

/// Appends the clip of such a document to `character`, bound to its model.
bool lb_add_bound_clip(lb_document *character, const lb_document *take, const lb_context *context);

/// A view that lives as long as the evaluator.
const lb_pack *lb_view_for(lb_evaluator *evaluator, const lb_document *document, const lb_context *context);

// character.c

/// Sets the model, the pack and the skeleton, and each block's masks and clip.
bool lb_link_character(lb_evaluator *evaluator, const lb_context *context);

// objects.c

bool lb_link_objects(lb_evaluator *evaluator, const lb_context *context);

// clip_time.c

/// Where a clip block has its clip, in cycles from the clip's start: 2.5 is the middle of the third.
double lb_clip_position(const lb_live_block *live, double time);

/// The same as a time of the clip.
double lb_clip_time(const lb_live_block *live, double time);

/// False beyond the ends of a clip whose extrapolation is none.
bool lb_clip_is_present(const lb_live_block *live, double time);

// cross_fades.c

/// Puts the blocks in order, and has each layer's clips fade into one another.
void lb_order_blocks(lb_evaluator *evaluator);

/// The share by which a clip block replaces what lies under it in its layer, or is added to it.
float lb_clip_share(const lb_live_block *live, double time);

// travel.c

/// Works out where the clips carry the character.
bool lb_lay_travel(lb_evaluator *evaluator, lb_error *error);

/// Adds a block that steers, once it is linked. They come in order of time.
void lb_add_steering(lb_evaluator *evaluator, lb_live_block *live);

/// Where the character is, with only the steering before a block, or with NULL all.
lb_placement lb_placement_before(const lb_evaluator *evaluator, const lb_comp_block *block, double time);

// simulation.c

/// Makes room for a linked node's states, and forgets the steps since it begins.
bool lb_add_simulation(lb_evaluator *evaluator, lb_live_block *live, lb_error *error);

// stack.c

/// What a pass through the layers does with the simulations.
typedef struct lb_pass {
    double time;
    /// The time of the step that the states are of.
    double since;
    /// The rank of the first block that is left out.
    int32_t stop;
    /// Whether the states move on, or only copies of them.
    bool is_step;
    /// Whether only the states are wanted, and no pose.
    bool is_unseen;
} lb_pass;

/// Sets the evaluator's pose and lines.
void lb_run_layers(lb_evaluator *evaluator, const lb_pass *pass, lb_placement placement);

#endif
