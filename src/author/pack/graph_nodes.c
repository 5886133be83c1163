// Packing what a state plays as a list of pose nodes.
#include "author/pack/graph_writer.h"

#include <stdio.h>

static bool has_space(const lb_doc_source *source) {
    return source->space[0] || source->sample_count > 0;
}

static bool has_source(const lb_doc_source *source) {
    return source->clip[0] || source->manifest[0] || has_space(source) || source->parameter_count > 0;
}

static bool check_source(const lb_doc_source *source, const char *place, lb_error *error) {
    int given = (source->clip[0] != '\0') + (source->space[0] != '\0') + (source->sample_count > 0);
    if (given != 1) {
        return lb_fail(error, LB_ERROR_INVALID, "%s: it needs %s of \"clip\", \"space\" and \"samples\"", place,
                       given ? "only one" : "one");
    }
    if (source->clip[0]) {
        return source->parameter_count == 0 ||
               lb_fail(error, LB_ERROR_INVALID, "%s/parameters: only a blend space takes them", place);
    }
    if (source->manifest[0]) {
        return lb_fail(error, LB_ERROR_INVALID, "%s/manifest: it goes with a clip; give each sample its own", place);
    }
    if (source->parameter_count > 2 || (source->sample_count > 0 && source->parameter_count == 0)) {
        return lb_fail(error, LB_ERROR_INVALID, "%s/parameters: a blend space takes one or two", place);
    }
    return source->space[0] ||
           lb_check_samples(source->samples, source->sample_count, source->parameter_count, place, error);
}

// A member that a kind of node does not read is a mistake. NULL if there is none.
static const char *stray_member(const lb_doc_node *node, lb_pose_node_kind kind) {
    const int32_t inputs = lb_node_input_count(kind);
    const bool overlays = kind == LB_NODE_ADDITIVE || kind == LB_NODE_MASK;
    const struct {
        const char *name;
        bool is_given, is_read;
    } members[] = {
        {"clip", node->source.clip[0], kind == LB_NODE_CLIP},
        {"manifest", node->source.manifest[0], kind == LB_NODE_CLIP},
        {"space", node->source.space[0], kind == LB_NODE_SPACE},
        {"samples", node->source.sample_count > 0, kind == LB_NODE_SPACE},
        {"parameters", node->source.parameter_count > 0, kind == LB_NODE_SPACE},
        {"rate", node->has_rate, kind == LB_NODE_CLIP},
        {"mirrored", node->mirrored, kind == LB_NODE_CLIP},
        {"inputs", node->input_count > 0, inputs > 0},
        {"amount", node->has_amount, inputs > 0},
        {"amount_parameter", node->amount_parameter[0], inputs > 0},
        {"mask", node->mask[0], overlays},
        {"model_space", node->model_space, inputs == 2},
        {"shares_phase", node->shares_phase, overlays},
    };
    for (size_t i = 0; i < LB_COUNT_OF(members); i++) {
        if (members[i].is_given && !members[i].is_read) {
            return members[i].name;
        }
    }
    return NULL;
}

static bool check_node(const lb_doc_node *node, lb_pose_node_kind kind, const char *place, lb_error *error) {
    const int32_t inputs = lb_node_input_count(kind);
    if (!node->has_kind && node->input_count > 0) {
        return lb_fail(error, LB_ERROR_INVALID, "%s: it has inputs, so it needs a \"kind\"", place);
    }
    if (inputs == 0 && !check_source(&node->source, place, error)) {
        return false;
    }
    const char *stray = stray_member(node, kind);
    if (stray) {
        return lb_fail(error, LB_ERROR_INVALID, "%s/%s: a node of kind %s has none", place, stray,
                       lb_node_kind_names[kind]);
    }
    if (node->input_count != inputs) {
        return lb_fail(error, LB_ERROR_INVALID, "%s/inputs: a node of kind %s takes %s", place,
                       lb_node_kind_names[kind], inputs == 1 ? "one" : "two");
    }
    if (node->has_amount && node->amount_parameter[0]) {
        return lb_fail(error, LB_ERROR_INVALID, "%s/amount: \"amount_parameter\" gives it already", place);
    }
    return !node->has_amount || node->amount <= 1 || kind == LB_NODE_ADDITIVE ||
           lb_fail(error, LB_ERROR_INVALID, "%s/amount: only an additive node's goes above 1", place);
}

static lb_stored_node plain_node(const lb_graph_writer *work, lb_pose_node_kind kind, int32_t index) {
    const lb_span nothing = lb_write_text(work->packer->writer, "");
    return (lb_stored_node){.clip = nothing,
                            .manifest = nothing,
                            .space = nothing,
                            .mask = nothing,
                            .index = index,
                            .parameters = {LB_NONE, LB_NONE},
                            .inputs = {LB_NONE, LB_NONE},
                            .amount = 1,
                            .rate = 1,
                            .kind = (uint8_t)kind};
}

static bool write_source(const lb_graph_writer *work, const lb_doc_source *source, const char *place,
                         lb_stored_node *stored) {
    static const char *const members[] = {"/parameters/0", "/parameters/1"};
    for (int32_t i = 0; i < source->parameter_count && i < 2; i++) {
        if (!source->parameters[i][0]) {
            return lb_fail(work->error, LB_ERROR_INVALID, "%s%s: it names no parameter", place, members[i]);
        }
        if (!lb_find_driver(work, source->parameters[i], place, members[i], &stored->parameters[i])) {
            return false;
        }
    }
    stored->clip = lb_write_reference(work->packer, source->clip);
    stored->manifest = lb_write_reference(work->packer, source->manifest);
    stored->space = lb_write_reference(work->packer, source->space);
    stored->samples = lb_write_samples(work->packer, source->samples, source->sample_count);
    return true;
}

// `earlier` names the nodes before it.
static bool write_node(const lb_graph_writer *work, const lb_doc_node *node, const lb_named_items *earlier,
                       const char *place, lb_stored_node *stored) {
    static const char *const members[] = {"/inputs/0", "/inputs/1"};
    lb_pose_node_kind kind = node->has_kind ? node->kind : has_space(&node->source) ? LB_NODE_SPACE : LB_NODE_CLIP;
    *stored = plain_node(work, kind, earlier->count);
    if (!check_node(node, kind, place, work->error) ||
        !lb_find_driver(work, node->amount_parameter, place, "/amount_parameter", &stored->parameters[0])) {
        return false;
    }
    for (int32_t i = 0; i < node->input_count && i < 2; i++) {
        if (!lb_find_item(earlier, node->inputs[i], place, members[i], &stored->inputs[i], work->error)) {
            return false;
        }
    }
    stored->mask = lb_write_reference(work->packer, node->mask);
    stored->amount = node->has_amount ? node->amount : 1;
    stored->rate = node->has_rate ? node->rate : 1;
    stored->mirrored = node->mirrored;
    stored->model_space = node->model_space;
    stored->shares_phase = node->shares_phase;
    return write_source(work, &node->source, place, stored);
}

static bool write_listed_nodes(const lb_graph_writer *work, const lb_doc_state *state, const char *place,
                               lb_stored_node *stored) {
    lb_named_items earlier = {"earlier node", state->nodes, sizeof(lb_doc_node), .map.arena = work->packer->scratch};
    bool is_used[LB_MOST_NODES] = {0};
    for (int32_t i = 0; i < state->node_count; i++) {
        char inner[LB_PLACE_CAPACITY];
        (void)snprintf(inner, sizeof inner, "%.60s/nodes/%d", place, i);
        if (!write_node(work, &state->nodes[i], &earlier, inner, &stored[i]) ||
            !lb_name_next_item(&earlier, false, inner, work->error)) {
            return false;
        }
        for (int32_t input = 0; input < state->nodes[i].input_count; input++) {
            is_used[stored[i].inputs[input]] = true;
        }
    }
    for (int32_t i = 0; i < state->node_count - 1; i++) {
        if (!is_used[i]) {
            return lb_fail(work->error, LB_ERROR_INVALID,
                           "%s/nodes/%d: it is no node's input, and only the last gives the pose", place, i);
        }
    }
    return true;
}

bool lb_write_state_nodes(const lb_graph_writer *work, const lb_doc_state *state, const char *place, lb_span *span) {
    lb_stored_node nodes[LB_MOST_NODES];
    int32_t count = state->node_count;
    if (!lb_check_count(count, LB_MOST_NODES - state->mirrored, place, "/nodes", work->error)) {
        return false;
    }
    if (has_source(&state->source)) {
        if (count > 0) {
            return lb_fail(work->error, LB_ERROR_INVALID, "%s/nodes: the state has a clip or a blend space already",
                           place);
        }
        nodes[count++] = plain_node(work, has_space(&state->source) ? LB_NODE_SPACE : LB_NODE_CLIP, LB_NONE);
        if (!check_source(&state->source, place, work->error) || !write_source(work, &state->source, place, nodes)) {
            return false;
        }
    } else if (!write_listed_nodes(work, state, place, nodes)) {
        return false;
    }
    if (state->mirrored && count > 0) {
        nodes[count] = plain_node(work, LB_NODE_MIRROR, LB_NONE);
        nodes[count].inputs[0] = count - 1;
        count++;
    }
    *span = LB_WRITE_ARRAY(work->packer->writer, nodes, count, lb_stored_node);
    return true;
}
