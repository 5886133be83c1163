#include "author/composition/nodes/look_at.h"

#include "author/composition/solving/effect_place.h"
#include "author/composition/solving/frames.h"
#include "author/composition/solving/node_rig.h"
#include "author/composition/solving/settings.h"
#include "core/scalar.h"

#define SEED_BITS 0xFFFFFF

static const lb_field target_fields[] = {
    {LB_FIELD(lb_look_target, object, STRING), .help = "The object to look at."},
    {LB_FIELD(lb_look_target, effect, STRING),
     .help = "Or the block of an effect, such as a spawned model, while that lasts."},
    {LB_FIELD(lb_look_target, offset, VEC3), .unit = LB_UNIT_METRES, .low = -1e6, .high = 1e6,
     .help = "Along its axes; with neither, from the character's origin."},
    {LB_FIELD(lb_look_target, weight, FLOAT), .high = 1, .initial = "1", .help = "How much it counts."},
    {LB_FIELD(lb_look_target, fade, FLOAT), .unit = LB_UNIT_SECONDS, .high = 60, .initial = "0.2",
     .help = "How long the look takes to find an effect that begins, and to leave one that ends."},
};
static const lb_table target_table = LB_TABLE("look_target", lb_look_target, target_fields, "A place to look at.");

#define ROW(member, kind) LB_OVERRIDE_ROW(lb_look_at_def, member, kind)
#define NEEDED false
#define TARGETS_ROW
static const lb_field fields[] = {
    {LB_LIST(lb_look_at_def, targets, target_count, STRUCT), .table = &target_table,
     .help = "Up to 64. Their directions are averaged by weight."},
    {LB_FIELD(lb_look_at_def, head_weight, FLOAT), .high = 1, .initial = "1",
     .help = "How much of their part the last two joints make: the neck and the head."},
    {LB_FIELD(lb_look_at_def, spine_weight, FLOAT), .high = 1, .initial = "1",
     .help = "The same for the joints before them. The neck and the head make up for what they leave."},
    {LB_FIELD(lb_look_at_def, constraint, STRING),
     .help = "The rig's aim, whose settings those below replace. Without it or `joints`, the first."},
#include "runtime/rig/aim/rows.h"
};
const lb_table lb_look_at_table =
    LB_TABLE("look_at", lb_look_at_def, fields, "Turns the spine, the head and the eyes towards targets.");

typedef struct look_source {
    int32_t object;
    lb_effect_place effect;
} look_source;

typedef struct look_setup {
    const lb_look_at_def *def;
    lb_node_rig rig;
    look_source *sources;
} look_setup;

static bool check(const void *definition, const lb_comp_block *block, lb_error *error) {
    (void)block;
    const lb_look_at_def *def = definition;
    if (def->target_count > LB_MOST_LOOK_TARGETS) {
        return lb_fail(error, LB_ERROR_LIMIT, "/targets: there may be at most %d", LB_MOST_LOOK_TARGETS);
    }
    for (int32_t i = 0; i < def->target_count; i++) {
        if (def->targets[i].object[0] && def->targets[i].effect[0]) {
            return lb_fail(error, LB_ERROR_INVALID,
                           "/targets/%d: it has an object and an effect; make a target of each", i);
        }
    }
    return true;
}

// The solver's shares are in proportion, so what the head leaves undone comes off the chain's weight.
static bool weigh_joints(lb_aim_def *aim, const lb_look_at_def *own, const lb_node_linking *linking) {
    if ((own->head_weight == 1 && own->spine_weight == 1) ||
        (aim->share_count > 0 && aim->share_count != aim->joint_count)) {
        return true;
    }
    float *shares = LB_NEW(linking->arena, float, (size_t)aim->joint_count, linking->context->error);
    if (!shares) {
        return false;
    }
    double spine = 0, head = 0;
    for (int32_t i = 0; i < aim->joint_count; i++) {
        shares[i] = aim->share_count > 0 ? aim->shares[i] : 1;
        *(i + 2 < aim->joint_count ? &spine : &head) += shares[i];
    }
    double head_factor = head > 0 ? own->head_weight * (1 + spine * (1 - own->spine_weight) / head) : 0, made = 0;
    for (int32_t i = 0; spine + head > 0 && i < aim->joint_count; i++) {
        shares[i] *= (float)((i + 2 < aim->joint_count ? own->spine_weight : head_factor) / (spine + head));
        made += shares[i];
    }
    aim->chain_weight *= (float)lb_min(made, 1);
    aim->shares = shares;
    aim->share_count = made > 0 ? aim->joint_count : 0;
    return true;
}

static bool link_aim(look_setup *setup, const lb_node_linking *linking) {
    const lb_look_at_def *own = setup->def;
    const lb_doc_constraint *base = NULL;
    if (own->constraint[0] || own->def.joint_count == 0) {
        base = lb_link_rig_constraint(linking, &lb_aim_table, own->constraint, "give the node \"joints\"");
        if (!base) {
            return false;
        }
    }
    lb_aim_def aim = base ? base->aim : lb_default_aim_def();
    aim.share_count = own->def.joint_count > 0 ? 0 : aim.share_count;
    aim.targets = own->target_count > 0 ? own->target_count : 1;
    if (!lb_override_settings(&aim, &lb_aim_table, own, &lb_look_at_table, linking)) {
        return false;
    }
    aim.seed = (aim.seed ^ lb_evaluator_composition(linking->evaluator)->seed) & SEED_BITS;
    return weigh_joints(&aim, own, linking) && lb_start_node_rig(&setup->rig, 1, linking) &&
           lb_add_node_solver(&setup->rig, &lb_aim_solver, &aim, linking);
}

static bool link_node(lb_linked_node *node, const void *definition, const lb_node_linking *linking) {
    const lb_look_at_def *def = definition;
    lb_error *error = linking->context->error;
    look_setup *setup = LB_NEW(linking->arena, look_setup, 1, error);
    look_source *sources = setup ? LB_NEW(linking->arena, look_source, (size_t)def->target_count, error) : NULL;
    if (!sources) {
        return false;
    }
    *setup = (look_setup){.def = def, .sources = sources};
    for (int32_t i = 0; i < def->target_count; i++) {
        const lb_look_target *target = &def->targets[i];
        if (!lb_find_comp_object(lb_evaluator_composition(linking->evaluator), target->object, &sources[i].object,
                                 error)) {
            return lb_fail_in(error, "/targets/%d/object", i);
        }
        if (target->effect[0] && !lb_link_effect_place(&sources[i].effect, target->effect, linking)) {
            return lb_fail_in(error, "/targets/%d/effect", i);
        }
    }
    bool is_linked = link_aim(setup, linking);
    *node = (lb_linked_node){.setup = setup, .state_size = setup->rig.state_size};
    return is_linked;
}

static float faded_in(double seconds, float fade) {
    return seconds + LB_SAME_TIME < 0     ? 0
           : seconds >= fade || fade == 0 ? 1
                                          : lb_ease(LB_EASE_SMOOTH, (float)(seconds / fade));
}

static lb_solver_target target_now(const lb_look_target *target, const look_source *source, const lb_node_call *call) {
    lb_placement frame = call->placement;
    float weight = target->weight;
    if (source->object != LB_NONE) {
        frame = lb_object_placement(call->evaluator, source->object, call->time);
    } else if (source->effect.manifest) {
        weight *= faded_in(call->time - source->effect.from, target->fade) *
                  (1 - faded_in(call->time - source->effect.until, target->fade));
        frame = weight > 0 ? lb_effect_placement(&source->effect, call) : frame;
    }
    return (lb_solver_target){.position = lb_point_from(lb_placement_within(call->placement, frame), target->offset),
                              .rotation = LB_QUAT_IDENTITY,
                              .weight = weight};
}

static void apply(const lb_node_call *call) {
    look_setup *setup = call->setup;
    for (int32_t i = 0; i < setup->def->target_count; i++) {
        setup->rig.solvers->targets[i] = target_now(&setup->def->targets[i], &setup->sources[i], call);
    }
    lb_solve_node(&setup->rig, call);
}

const lb_node_type lb_look_at_node = {.check = check, .link = link_node, .apply = apply};
