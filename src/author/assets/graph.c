// The keys of a graph's file.
#include "author/assets/graph.h"

#include "author/assets/action.h"
#include "author/assets/types.h"
#include "author/pack/graph_section.h"

#define SOURCE_FIELD(owner, member, kind)                                                                              \
    .name = #member, .type = LB_FIELD_##kind, .offset = offsetof(owner, source.member)
#define SOURCE_LIST(owner, member, count, kind)                                                                        \
    SOURCE_FIELD(owner, member, kind), .is_list = true, .count_offset = offsetof(owner, source.count)

// clang-format off
#define SOURCE_FIELDS(owner) \
    {SOURCE_FIELD(owner, clip, STRING), .refers_to = "clip", .help = "A clip to play."}, \
    {SOURCE_FIELD(owner, manifest, STRING), .refers_to = "manifest", .help = "The effects that go with `clip`."}, \
    {SOURCE_FIELD(owner, space, STRING), .refers_to = "blend", .help = "In place of `clip`: a blend space."}, \
    {SOURCE_LIST(owner, parameters, parameter_count, STRING), \
     .help = "One for each axis of a blend space. Without them, a `space` takes those named as its axes."}, \
    {SOURCE_LIST(owner, samples, sample_count, STRUCT), .table = &lb_sample_table, \
     .help = "In place of `space`: those of a blend space of its own."}
// clang-format on

const char *const lb_value_type_names[] = {"float", "int", "bool", "trigger", NULL};
const char *const lb_node_kind_names[] = {"clip", "space", "blend", "additive", "mask", "mirror", NULL};

static const lb_field parameter_fields[] = {
    {LB_FIELD(lb_doc_parameter, name, STRING), .required = true, .help = "What the game sets it by."},
    {LB_FIELD(lb_doc_parameter, type, CHOICE), .choices = lb_value_type_names,
     .help = "A trigger is a bool that the transition which takes it clears."},
    {LB_FIELD(lb_doc_parameter, initial, DOUBLE), .takes_bool = true,
     .help = "Its first value. For a bool or a trigger, 0 or 1, which `false` and `true` spell too."},
    {LB_FIELD(lb_doc_parameter, half_life, FLOAT), .unit = LB_UNIT_SECONDS, .high = LB_LONGEST_FADE,
     .help = "For a float: the time in which blends cover half the way to a new value. Conditions see it at once."},
};
static const lb_table parameter_table =
    LB_TABLE("parameter", lb_doc_parameter, parameter_fields, "A value of a graph that the game sets.");

static const lb_field node_fields[] = {
    {LB_FIELD(lb_doc_node, name, STRING), .help = "What later nodes know it by."},
    {LB_OPTIONAL(lb_doc_node, kind, has_kind, CHOICE), .choices = lb_node_kind_names,
     .help = "A clip or a blend space need not say."},
    SOURCE_FIELDS(lb_doc_node),
    {LB_OPTIONAL(lb_doc_node, rate, has_rate, FLOAT), .low = LB_LOWEST_RATE, .high = LB_HIGHEST_SPEED,
     .help = "For a clip: how much faster than authored it plays."},
    {LB_FIELD(lb_doc_node, mirrored, BOOL), .help = "For a clip: swaps left and right."},
    {LB_LIST(lb_doc_node, inputs, input_count, STRING), .help = "Earlier nodes: one to mirror, and otherwise two."},
    {LB_OPTIONAL(lb_doc_node, amount, has_amount, FLOAT), .high = LB_LARGEST_AMOUNT,
     .help = "The second input's weight, 1 without it; above 1 only if added. A mirror works above 0.5."},
    {LB_FIELD(lb_doc_node, amount_parameter, STRING), .help = "A parameter that gives the amount."},
    {LB_FIELD(lb_doc_node, mask, STRING), .refers_to = "mask",
     .help = "For an additive or a mask node: the joints that the second input reaches."},
    {LB_FIELD(lb_doc_node, model_space, BOOL), .help = "Whether two inputs' rotations are joined in model space."},
    {LB_FIELD(lb_doc_node, shares_phase, BOOL),
     .help = "For an additive or a mask node: whether the second input keeps in step with the first."},
};
static const lb_table node_table = LB_TABLE("pose_node", lb_doc_node, node_fields, "One step of a state's pose graph.");

static const lb_field state_fields[] = {
    {LB_FIELD(lb_doc_state, name, STRING), .required = true, .help = "Unique in its layer."},
    {LB_FIELD(lb_doc_state, parent, STRING), .help = "The state that it lies in, which is then a machine."},
    {LB_FIELD(lb_doc_state, start, STRING),
     .help = "For a machine: the state of its own that entering it leads to. Without it, the first."},
    SOURCE_FIELDS(lb_doc_state),
    {LB_LIST(lb_doc_state, nodes, node_count, STRUCT), .table = &node_table,
     .help = "Or a pose graph, whose last node gives the pose. With none of these, what lies below shows."},
    {LB_FIELD(lb_doc_state, mirrored, BOOL), .help = "Swaps left and right."},
    {LB_FIELD(lb_doc_state, loop, CHOICE), .choices = lb_loop_names,
     .help = "What happens at the end. A state stays until it is left, so `once` holds too."},
    {LB_FIELD(lb_doc_state, speed, FLOAT), .low = -LB_HIGHEST_SPEED, .high = LB_HIGHEST_SPEED, .initial = "1",
     .help = "1 is as authored; negative plays backwards, from the end."},
    {LB_FIELD(lb_doc_state, speed_parameter, STRING), .help = "A parameter that multiplies the speed."},
    {LB_FIELD(lb_doc_state, uses_markers, BOOL), .initial = "true",
     .help = "Whether its clips keep in step by their sync markers, where they have them."},
    {LB_FIELD(lb_doc_state, mask, STRING), .refers_to = "mask", .help = "The joints that it moves. Without one, all."},
    {LB_FIELD(lb_doc_state, motion, STRING), .refers_to = "motion", .help = "Movement that is added while it plays."},
    {LB_FIELD(lb_doc_state, stretch, STRING), .refers_to = "clip",
     .help = "The clip whose stretch metadata `clip` plays with. Without it, each clip has its own."},
};
static const lb_table state_table =
    LB_TABLE("state", lb_doc_state, state_fields, "Something that a layer plays, or a machine of further states.");

static const lb_field transition_fields[] = {
    {LB_FIELD(lb_doc_transition, from, STRING), .required = true,
     .help = "A state; a machine, for all the states in it; or `*`, for any state."},
    {LB_FIELD(lb_doc_transition, to, STRING), .required = true, .help = "A state or a machine."},
    {LB_LIST(lb_doc_transition, conditions, condition_count, STRING),
     .help = "All must hold. Each is like `speed > 0.1`, `jump` or `!grounded`."},
    {LB_FIELD(lb_doc_transition, exit_time, DOUBLE), .high = LB_LATEST_EXIT,
     .help = "How far the state must have played: 1 is its end, and 2.5 two and a half cycles."},
    {LB_FIELD(lb_doc_transition, each_cycle, BOOL),
     .help = "Whether it fires only at the exit time itself, or a whole number of cycles later."},
    {LB_FIELD(lb_doc_transition, priority, INT), .help = "Of those that may fire, the lowest does."},
    {LB_FIELD(lb_doc_transition, blend_time, FLOAT), .unit = LB_UNIT_SECONDS, .high = LB_LONGEST_FADE,
     .initial = "0.25", .help = "0 is a cut."},
    {LB_FIELD(lb_doc_transition, target_start, FLOAT), .high = 1, .help = "The share of the target that is skipped."},
    {LB_FIELD(lb_doc_transition, synced, BOOL),
     .help = "Whether the target starts in step with the state that is left, and both keep so while they blend."},
    {LB_FIELD(lb_doc_transition, inertial, BOOL),
     .help = "Whether it cuts, and then eases the difference in pose and velocity away."},
    {LB_FIELD(lb_doc_transition, interruptible, BOOL), .initial = "true",
     .help = "Whether another transition may fire while it blends."},
    {LB_FIELD(lb_doc_transition, may_restart, BOOL),
     .help = "Whether one from a machine or from any state fires even while its target is playing."},
};
static const lb_table transition_table =
    LB_TABLE("transition", lb_doc_transition, transition_fields, "A way from one state to another.");

static const lb_field layer_fields[] = {
    {LB_FIELD(lb_doc_layer, name, STRING), .required = true, .help = "What the game finds it by."},
    {LB_FIELD(lb_doc_layer, weight, FLOAT), .high = 1, .initial = "1", .help = "How much of it shows at first."},
    {LB_FIELD(lb_doc_layer, mask, STRING), .refers_to = "mask", .help = "The joints that it moves. Without one, all."},
    {LB_FIELD(lb_doc_layer, additive, BOOL), .help = "Whether its clips are differences, added to the layers below."},
    {LB_FIELD(lb_doc_layer, model_space, BOOL), .help = "Whether it blends rotations in model space."},
    {LB_FIELD(lb_doc_layer, idle, STRING), .refers_to = "clip", .help = "What loops while nothing else plays here."},
    {LB_FIELD(lb_doc_layer, start, STRING), .help = "The state that plays first. Without it, the first."},
    {LB_LIST(lb_doc_layer, states, state_count, STRUCT), .table = &state_table,
     .help = "With none, the layer is for actions alone."},
    {LB_LIST(lb_doc_layer, transitions, transition_count, STRUCT), .table = &transition_table,
     .help = "Among equals, the earlier goes first."},
};
static const lb_table layer_table = LB_TABLE("graph_layer", lb_doc_layer, layer_fields, "One layer of a graph.");

static const lb_field fields[] = {
    LB_ASSET_NAME_FIELD(lb_doc_graph),
    {LB_LIST(lb_doc_graph, parameters, parameter_count, STRUCT), .table = &parameter_table,
     .help = "What conditions and blends read."},
    {LB_LIST(lb_doc_graph, layers, layer_count, STRUCT), .table = &layer_table, .required = true,
     .help = "From the base layer up."},
    LB_CARRIED_FIELD(lb_doc_graph),
};
static const lb_table table = LB_TABLE("graph", lb_doc_graph, fields, "Layers of states, driven by parameters.");

const lb_asset_type lb_graph_asset = {
    .own = &table, .check = lb_check_graph, .pack = lb_pack_graph, .section = LB_SECTION_GRAPH};
