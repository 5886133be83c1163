// Playing a composition through the runtime. The result at a time does not depend on which times were asked for before.
#ifndef LB_AUTHOR_COMPOSITION_EVALUATOR_H
#define LB_AUTHOR_COMPOSITION_EVALUATOR_H

#include "author/composition/composition.h"
#include "limber/edit.h"
#include "limber/rig.h"

/// The steps of simulations and of travel, in each second.
#define LB_STEP_RATE 60

/// For one thread at a time.
typedef struct lb_evaluator lb_evaluator;

typedef struct lb_evaluator_def {
    /// Opens what the composition refers to. Each file is asked for once, whole, by its path from the working folder.
    lb_loader loader;
    /// Used in place of the composition's own model. May be NULL.
    const lb_document *model;
    /// The most debug lines that a moment has.
    int32_t line_capacity;
    /// That of the composition which has this one as a clip, or NULL.
    lb_evaluator *outer;
} lb_evaluator_def;

/// The character at one time. Valid until the evaluator is next used.
typedef struct lb_composed {
    /// With no travel in it.
    lb_pose *pose;
    /// Where model space lies in the world.
    lb_placement placement;
    const lb_debug_line *lines;
    int32_t line_count;
} lb_composed;

/// It lives as long as `arena`, and keeps the document's parts alive. An error names the layer, the block and the
/// cause.
lb_evaluator *lb_create_evaluator(lb_arena *arena, const lb_document *composition, const lb_evaluator_def *def,
                                  const lb_context *context);

/// A document of just the clip that a reference of the composition names, as a block would play it: on the
/// composition's model, or if it names none on the clip's own. `file` is the composition's. It lives as long as
/// `arena`.
const lb_document *lb_open_lone_clip(lb_arena *arena, const lb_doc_composition *composition, const char *file,
                                     const char *reference, lb_loader loader, const lb_context *context);

const lb_doc_composition *lb_evaluator_composition(const lb_evaluator *evaluator);

/// The character's model with the blocks' clips on it, and the view of it whose skeleton the poses are for.
const lb_document *lb_evaluator_model(const lb_evaluator *evaluator);
const lb_pack *lb_evaluator_pack(const lb_evaluator *evaluator);

/// The objects' triangles, where they are at time 0. A ray that meets none of them meets a level floor at 0.
lb_ray_query lb_evaluator_world(const lb_evaluator *evaluator);

/// Where an object is at a time, by its index in the composition.
lb_transform lb_evaluator_object(lb_evaluator *evaluator, int32_t object, double time);

/// The view of an object's model, or NULL for a bare point. Its rest pose is what lb_evaluator_object() places.
const lb_pack *lb_evaluator_object_pack(const lb_evaluator *evaluator, int32_t object);

/// The placement that lb_evaluate() gives, without the cost of a pose. A node may call it as it applies.
lb_placement lb_evaluator_placement(const lb_evaluator *evaluator, double time);

/// `time` is clamped to the composition. Simulations run on a fixed grid of steps, and are kept at intervals, so a time
/// costs only the steps since the last that was kept. It allocates nothing.
lb_composed lb_evaluate(lb_evaluator *evaluator, double time);

/// What the block is given to work on: the same, from only the layers and blocks below it. For tools and handles.
lb_composed lb_evaluate_below(lb_evaluator *evaluator, const lb_comp_block *block, double time);

/// Every event that its clips fire, by their blocks' rules, at times of the composition and in order.
bool lb_evaluator_events(const lb_evaluator *evaluator, lb_arena *arena, lb_doc_event **events, int32_t *count,
                         lb_error *error);

/// Whether the block plays: neither it nor its layer is muted, and no other layer is solo without it.
bool lb_evaluator_plays(const lb_evaluator *evaluator, const lb_comp_block *block);

#endif
