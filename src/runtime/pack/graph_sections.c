// The sections of graphs and blend spaces. All is checked here but what depends on other assets.
#include "limber/animator.h"
#include "runtime/pack/graph_format.h"
#include "runtime/pack/section.h"
#include "runtime/playback/blend_space.h"

static bool is_index(int32_t index, uint32_t count) {
    return index >= 0 && (uint32_t)index < count;
}

static bool is_index_or_none(int32_t index, uint32_t count) {
    return index == LB_NONE || is_index(index, count);
}

static bool is_rate(float rate) {
    return lb_is_within(rate, (float)LB_LOWEST_RATE, LB_HIGHEST_SPEED);
}

static bool has_text(lb_section *section, lb_span span) {
    return lb_section_text(section, span)[0] != '\0';
}

static void check_samples(lb_section *section, lb_span span) {
    const lb_stored_sample *samples = LB_SECTION_ARRAY(section, span, lb_stored_sample, "samples");
    lb_section_expect(section, span.count <= LB_MOST_SAMPLES, "samples");
    for (uint32_t i = 0; samples && i < span.count; i++) {
        lb_section_text(section, samples[i].manifest);
        lb_section_expect(section,
                          has_text(section, samples[i].clip) && isfinite(samples[i].position[0]) &&
                              isfinite(samples[i].position[1]) && is_rate(samples[i].rate),
                          "samples");
    }
}

void lb_read_blend_section(lb_section *section) {
    const lb_stored_blend *stored = LB_SECTION_HEAD(section, lb_stored_blend);
    const lb_stored_axis *axes = stored ? LB_SECTION_ARRAY(section, stored->axes, lb_stored_axis, "axes") : NULL;
    lb_section_expect(section, axes && stored->axes.count <= 2, "axes");
    for (uint32_t i = 0; axes && i < stored->axes.count; i++) {
        lb_section_expect(section,
                          has_text(section, axes[i].name) && isfinite(axes[i].high - axes[i].low) &&
                              axes[i].low <= axes[i].high,
                          "axes");
    }
    if (stored && lb_section_expect(section, stored->samples.count > 0, "samples")) {
        check_samples(section, stored->samples);
    }
}

static void check_parameters(lb_section *section, lb_span span) {
    const lb_stored_parameter *parameters = LB_SECTION_ARRAY(section, span, lb_stored_parameter, "parameters");
    lb_section_expect(section, span.count <= LB_MOST_PARAMETERS, "parameters");
    for (uint32_t i = 0; parameters && i < span.count; i++) {
        const lb_stored_parameter *own = &parameters[i];
        lb_section_expect(section,
                          has_text(section, own->name) && own->type < LB_VALUE_TYPE_COUNT &&
                              lb_value_fits(own->initial, (lb_value_type)own->type) &&
                              lb_is_within(own->half_life, 0, own->type == LB_VALUE_FLOAT ? LB_LONGEST_FADE : 0),
                          "parameters");
    }
}

static void check_node(lb_section *section, const lb_stored_node *node, uint32_t place, uint32_t parameter_count) {
    bool has_clip = has_text(section, node->clip), has_space = has_text(section, node->space),
         has_samples = node->samples.count > 0;
    lb_section_text(section, node->mask);
    lb_section_text(section, node->manifest);
    check_samples(section, node->samples);
    bool is_sound = node->kind < LB_NODE_KIND_COUNT && has_clip == (node->kind == LB_NODE_CLIP) &&
                    has_space + has_samples == (node->kind == LB_NODE_SPACE) && is_rate(node->rate) &&
                    lb_is_within(node->amount, 0, LB_LARGEST_AMOUNT) &&
                    (node->parameters[0] != LB_NONE || (node->parameters[1] == LB_NONE && !has_samples));
    for (int32_t i = 0; is_sound && i < 2; i++) {
        bool is_needed = i < lb_node_input_count((lb_pose_node_kind)node->kind);
        is_sound = is_index_or_none(node->parameters[i], parameter_count) &&
                   (is_needed ? is_index(node->inputs[i], place) : node->inputs[i] == LB_NONE);
    }
    lb_section_expect(section, is_sound, "nodes");
}

static void check_state(lb_section *section, const lb_stored_state *state, uint32_t parameter_count) {
    lb_section_text(section, state->mask);
    lb_section_text(section, state->motion);
    lb_section_text(section, state->stretch);
    lb_section_expect(section,
                      has_text(section, state->name) && is_index_or_none(state->speed_parameter, parameter_count) &&
                          lb_is_within(state->speed, -LB_HIGHEST_SPEED, LB_HIGHEST_SPEED) &&
                          state->loop <= LB_LOOP_PING_PONG &&
                          state->nodes.count <= (state->start == LB_NONE ? LB_MOST_NODES : 0),
                      "states");
    const lb_stored_node *nodes = LB_SECTION_ARRAY(section, state->nodes, lb_stored_node, "nodes");
    for (uint32_t i = 0; nodes && i < state->nodes.count; i++) {
        check_node(section, &nodes[i], i, parameter_count);
    }
}

// Whether a state lies in machines that end at the layer, and starts, if it is a machine, in a state of its own.
static bool is_nested_soundly(const lb_stored_state *states, uint32_t count, int32_t index) {
    int32_t start = states[index].start, above = states[index].parent;
    for (int32_t depth = 1; depth < LB_MOST_NESTING && is_index(above, count) && states[above].start != LB_NONE;
         depth++) {
        above = states[above].parent;
    }
    return above == LB_NONE && (start == LB_NONE || (is_index(start, count) && states[start].parent == index));
}

static void check_transition(lb_section *section, const lb_stored_transition *transition, uint32_t state_count,
                             uint32_t parameter_count) {
    lb_section_expect(section,
                      is_index_or_none(transition->from, state_count) && is_index(transition->to, state_count) &&
                          lb_is_within(transition->exit_time, 0, LB_LATEST_EXIT) &&
                          lb_is_within(transition->blend_time, 0, LB_LONGEST_FADE) &&
                          lb_is_within(transition->target_start, 0, 1) &&
                          transition->conditions.count <= LB_MOST_CONDITIONS,
                      "transitions");
    const lb_stored_condition *conditions =
        LB_SECTION_ARRAY(section, transition->conditions, lb_stored_condition, "conditions");
    for (uint32_t i = 0; conditions && i < transition->conditions.count; i++) {
        lb_section_expect(section,
                          is_index(conditions[i].parameter, parameter_count) &&
                              conditions[i].comparison < LB_COMPARISON_COUNT &&
                              lb_value_fits(conditions[i].threshold, LB_VALUE_FLOAT),
                          "conditions");
    }
}

static void check_layer(lb_section *section, const lb_stored_layer *layer, uint32_t parameter_count) {
    const uint32_t count = layer->states.count;
    lb_section_text(section, layer->mask);
    lb_section_text(section, layer->idle);
    const lb_stored_state *states = LB_SECTION_ARRAY(section, layer->states, lb_stored_state, "states");
    bool starts_soundly =
        states ? is_index(layer->start, count) && states[layer->start].parent == LB_NONE : layer->start == LB_NONE;
    lb_section_expect(section,
                      has_text(section, layer->name) && lb_is_within(layer->weight, 0, 1) && starts_soundly &&
                          count <= LB_MOST_STATES && layer->transitions.count <= LB_MOST_TRANSITIONS,
                      "layers");
    for (uint32_t i = 0; states && !section->failed && i < count; i++) {
        lb_section_expect(section, is_nested_soundly(states, count, (int32_t)i), "states");
        check_state(section, &states[i], parameter_count);
    }
    const lb_stored_transition *transitions =
        LB_SECTION_ARRAY(section, layer->transitions, lb_stored_transition, "transitions");
    for (uint32_t i = 0; transitions && i < layer->transitions.count; i++) {
        check_transition(section, &transitions[i], count, parameter_count);
    }
}

void lb_read_graph_section(lb_section *section) {
    const lb_stored_graph *stored = LB_SECTION_HEAD(section, lb_stored_graph);
    if (!stored) {
        return;
    }
    check_parameters(section, stored->parameters);
    lb_section_expect(section, stored->layers.count > 0 && stored->layers.count <= LB_MAX_LAYERS, "layers");
    const lb_stored_layer *layers = LB_SECTION_ARRAY(section, stored->layers, lb_stored_layer, "layers");
    for (uint32_t i = 0; layers && i < stored->layers.count; i++) {
        check_layer(section, &layers[i], stored->parameters.count);
    }
}
