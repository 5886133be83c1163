#include "runtime/playback/link_nodes.h"

#include "runtime/playback/blend_space.h"
#include "runtime/pose/clip_motion.h"

#include <stdio.h>

#define PLACE_CAPACITY 96

/// What a library keeps for a blend space.
typedef struct linked_space {
    const lb_blend_space *space;
    /// Has no node.
    lb_linked_node summary;
    const char *axis_names[2];
} linked_space;

/// The asset that is being linked, and the JSON Pointer of what in it is.
typedef struct site {
    lb_linker *linker;
    const lb_packed_asset *asset;
    const char *place;
} site;

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static void share_phase(lb_linked_node *sum, const lb_linked_node *part) {
    sum->has_cycle |= part->has_cycle;
    if (part->striding_count == 0) {
        return;
    }
    bool is_first = sum->striding_count == 0;
    sum->striding_count += part->striding_count;
    if (is_first ||
        lb_clip_stride(part->fewest_markers)->per_stride < lb_clip_stride(sum->fewest_markers)->per_stride) {
        sum->fewest_markers = part->fewest_markers;
    }
    if (is_first || lb_clip_stride(part->most_markers)->per_stride > lb_clip_stride(sum->most_markers)->per_stride) {
        sum->most_markers = part->most_markers;
    }
}

// `node` has its rate and its side.
static bool link_clip(const site *at, lb_span name, lb_span manifest, lb_pose_node *node, lb_linked_node *result) {
    const char *text = lb_asset_text(at->asset, name);
    const void *found;
    if (!lb_link_reference(at->linker, LB_SECTION_CLIP, text, &found)) {
        return lb_fail_in(at->linker->error, "%s/clip", at->place);
    }
    const lb_clip *clip = found, *striding = lb_clip_stride(clip)->count > 0 ? clip : NULL;
    if (!lb_link_reference(at->linker, LB_SECTION_MANIFEST, lb_asset_text(at->asset, manifest), &found)) {
        return lb_fail_in(at->linker->error, "%s/manifest", at->place);
    }
    node->manifest = found;
    node->clip = clip;
    node->clip_id = lb_id_of(text);
    *result = (lb_linked_node){node,     1,       1, 1, clip->additive, found != NULL, clip->looping, striding != NULL,
                               striding, striding};
    return !node->mirrored || lb_link_mirror(at->linker) || lb_fail_in(at->linker->error, "%s/mirrored", at->place);
}

// `layout` has all but its samples.
static bool link_samples(const site *at, lb_span span, lb_space_layout layout, linked_space *result) {
    lb_linker *linker = at->linker;
    const lb_stored_sample *stored = lb_asset_array(at->asset, span);
    lb_pose_node *nodes = LB_NEW(linker->arena, lb_pose_node, span.count, linker->error);
    lb_space_sample samples[LB_MOST_SAMPLES];
    result->summary = (lb_linked_node){.size = 1, .depth = 1};
    for (uint32_t i = 0; nodes && i < span.count; i++) {
        char place[PLACE_CAPACITY];
        (void)snprintf(place, sizeof place, "%.70s/samples/%u", at->place, i);
        nodes[i] = (lb_pose_node){LB_NODE_CLIP, {LB_NONE, LB_NONE}, 1, stored[i].rate, .mirrored = stored[i].mirrored};
        samples[i] = (lb_space_sample){{stored[i].position[0], stored[i].position[1]}, &nodes[i]};
        lb_linked_node sample;
        if (!link_clip(&(site){linker, at->asset, place}, stored[i].clip, stored[i].manifest, &nodes[i], &sample)) {
            return false;
        }
        if (i > 0 && sample.is_additive != result->summary.is_additive) {
            return lb_fail(linker->error, LB_ERROR_INVALID,
                           "%s/clip: only one of \"%.100s\" and \"%.100s\" is additive", place, nodes[0].clip->name,
                           nodes[i].clip->name);
        }
        result->summary.is_additive = sample.is_additive;
        result->summary.has_effects |= sample.has_effects;
        share_phase(&result->summary, &sample);
    }
    layout.samples = samples;
    layout.sample_count = (int32_t)span.count;
    result->space = nodes ? lb_blend_space_build(&layout, linker->arena, linker->error) : NULL;
    if (!result->space) {
        return lb_fail_in(linker->error, "%s/samples", at->place);
    }
    int32_t crowd = 1;
    for (int32_t i = 0; i < result->space->place_count; i++) {
        crowd = larger(crowd, result->space->places[i].count);
    }
    int32_t most = crowd * (layout.dimensions + 1);
    result->summary.leaves = most < layout.sample_count ? most : layout.sample_count;
    return true;
}

const void *lb_link_blend(lb_linker *linker, const lb_packed_asset *asset) {
    const lb_stored_blend *stored = asset->head;
    const lb_stored_axis *axes = lb_asset_array(asset, stored->axes);
    linked_space *linked = LB_NEW(linker->arena, linked_space, 1, linker->error);
    lb_space_layout layout = {.dimensions = (int32_t)stored->axes.count};
    for (int32_t i = 0; linked && i < layout.dimensions; i++) {
        linked->axis_names[i] = lb_asset_text(asset, axes[i].name);
        layout.spans[i] = axes[i].high - axes[i].low;
    }
    return linked && link_samples(&(site){linker, asset, ""}, stored->samples, layout, linked) ? linked : NULL;
}

// A space that is given no parameters takes those that are named as its axes are.
static bool bind_axes(const site *at, const lb_graph *graph, const linked_space *space, lb_pose_node *node) {
    int32_t given = (node->parameters[0] != LB_NONE) + (node->parameters[1] != LB_NONE);
    if (given > 0) {
        return given == space->space->dimensions ||
               lb_fail(at->linker->error, LB_ERROR_INVALID, "%s/parameters: the blend space has %s", at->place,
                       given == 1 ? "two axes, so it takes two" : "one axis, so it takes one");
    }
    for (int32_t axis = 0; axis < space->space->dimensions; axis++) {
        lb_id id = lb_id_of(space->axis_names[axis]);
        for (int32_t i = 0; i < graph->parameter_count; i++) {
            bool fits = graph->parameters[i].id == id && graph->parameters[i].type != LB_VALUE_TRIGGER;
            node->parameters[axis] = fits ? i : node->parameters[axis];
        }
        if (node->parameters[axis] == LB_NONE) {
            return lb_fail(at->linker->error, LB_ERROR_INVALID,
                           "%s/space: no parameter is named for its axis \"%.100s\"; add one, or give \"parameters\"",
                           at->place, space->axis_names[axis]);
        }
    }
    return true;
}

static bool link_space(const site *at, const lb_graph *graph, const lb_stored_node *stored, lb_pose_node *node,
                       lb_linked_node *result) {
    const void *found;
    if (!lb_link_reference(at->linker, LB_SECTION_BLEND, lb_asset_text(at->asset, stored->space), &found)) {
        return lb_fail_in(at->linker->error, "%s/space", at->place);
    }
    linked_space own;
    const linked_space *space = found ? found : &own;
    const lb_space_layout layout = {.dimensions = 1 + (node->parameters[1] != LB_NONE)};
    if (found ? !bind_axes(at, graph, space, node) : !link_samples(at, stored->samples, layout, &own)) {
        return false;
    }
    node->space = space->space;
    *result = space->summary;
    result->node = node;
    return true;
}

static bool check_inputs(const site *at, const lb_pose_node *node, const lb_linked_node *first,
                         const lb_linked_node *second) {
    const char *fault = NULL;
    if (node->kind == LB_NODE_ADDITIVE && !second->is_additive) {
        fault = "/inputs/1: its clips must be additive";
    } else if (node->kind != LB_NODE_ADDITIVE && first->is_additive != second->is_additive) {
        fault = "/inputs: only one of the two is additive; an \"additive\" node adds one to the other";
    } else if (node->model_space && first->is_additive) {
        fault = "/model_space: its first input is additive, and so has no place in model space";
    }
    return !fault || lb_fail(at->linker->error, LB_ERROR_INVALID, "%s%s", at->place, fault);
}

// `earlier` describes the nodes before it.
static bool link_inputs(const site *at, const lb_stored_node *stored, const lb_linked_node *earlier, lb_pose_node *node,
                        lb_linked_node *result) {
    const lb_linked_node *first = &earlier[stored->inputs[0]];
    *result = *first;
    result->node = node;
    result->size++;
    result->depth++;
    node->inputs[0] = first->node;
    if (node->kind == LB_NODE_MIRROR) {
        return lb_link_mirror(at->linker) || lb_fail_in(at->linker->error, "%s", at->place);
    }
    const lb_linked_node *second = &earlier[stored->inputs[1]];
    node->inputs[1] = second->node;
    result->size += second->size;
    result->has_effects |= second->has_effects;
    result->depth = larger(result->depth, second->depth + 1);
    result->leaves += node->kind == LB_NODE_BLEND ? second->leaves : 0;
    if (node->kind == LB_NODE_BLEND || node->shares_phase) {
        share_phase(result, second);
    }
    const void *mask;
    if (!lb_link_reference(at->linker, LB_SECTION_MASK, lb_asset_text(at->asset, stored->mask), &mask)) {
        return lb_fail_in(at->linker->error, "%s/mask", at->place);
    }
    node->mask = node->kind == LB_NODE_BLEND ? NULL : mask;
    return check_inputs(at, node, first, second);
}

static bool check_limits(const site *at, const lb_linked_node *linked) {
    lb_error *error = at->linker->error;
    if (linked->leaves > LB_MOST_LEAVES) {
        return lb_fail(error, LB_ERROR_LIMIT, "%s: it may blend %d clips at once, and the limit is %d", at->place,
                       linked->leaves, LB_MOST_LEAVES);
    }
    return (linked->size <= LB_MOST_NODES && linked->depth <= LB_MOST_NESTING) ||
           lb_fail(error, LB_ERROR_LIMIT, "%s: a state has up to %d nodes, counted at each use and up to %d deep",
                   at->place, LB_MOST_NODES, LB_MOST_NESTING);
}

bool lb_link_nodes(lb_linker *linker, const lb_packed_asset *asset, const lb_graph *graph, lb_span nodes,
                   const char *place, lb_linked_node *output) {
    const lb_stored_node *stored = lb_asset_array(asset, nodes);
    lb_pose_node *made = LB_NEW(linker->arena, lb_pose_node, nodes.count, linker->error);
    lb_linked_node linked[LB_MOST_NODES];
    *output = (lb_linked_node){0};
    for (uint32_t i = 0; made && i < nodes.count; i++) {
        const lb_stored_node *own = &stored[i];
        char inner[PLACE_CAPACITY];
        (void)snprintf(inner, sizeof inner, "%.40s/nodes/%d", place, own->index);
        const site at = {linker, asset, own->index == LB_NONE ? place : inner};
        made[i] = (lb_pose_node){.kind = (lb_pose_node_kind)own->kind,
                                 .parameters = {own->parameters[0], own->parameters[1]},
                                 .amount = own->amount,
                                 .rate = own->rate,
                                 .mirrored = own->kind == LB_NODE_CLIP && own->mirrored,
                                 .model_space = own->model_space,
                                 .shares_phase = own->shares_phase};
        bool succeeded = own->kind == LB_NODE_CLIP    ? link_clip(&at, own->clip, own->manifest, &made[i], &linked[i])
                         : own->kind == LB_NODE_SPACE ? link_space(&at, graph, own, &made[i], &linked[i])
                                                      : link_inputs(&at, own, linked, &made[i], &linked[i]);
        if (!succeeded || !check_limits(&at, &linked[i])) {
            return false;
        }
        *output = linked[i];
    }
    return made != NULL;
}
