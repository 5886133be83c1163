// A baked clip's events: its clips' own, its markers, and triggers of its effects.
#include "author/bake/bakery.h"
#include "author/composition/effect_blocks.h"
#include "core/scalar.h"

/// Seconds within which a time counts as on the range's end.
#define SLACK 1e-6

// One that lasts is kept if any of it lies in the range.
static bool add_within(const lb_bakery *work, lb_doc_event event) {
    double start = lb_max(event.time, work->start), end = lb_min(event.time + event.duration, work->end);
    if (end < start - SLACK || (event.duration > 0 && end < start + SLACK)) {
        return true;
    }
    if (event.duration > 0) {
        lb_event_trim(&event, start, end);
    }
    event.time = lb_clamp(event.time - work->start, 0, work->clip->duration);
    return lb_doc_clip_add_event(work->clip, event, work->error);
}

static bool add_clip_events(const lb_bakery *work) {
    lb_doc_event *events;
    int32_t count;
    bool succeeded = lb_evaluator_events(work->evaluator, work->scratch, &events, &count, work->error);
    for (int32_t i = 0; succeeded && i < count; i++) {
        succeeded = add_within(work, events[i]);
    }
    return succeeded;
}

static bool add_markers(const lb_bakery *work) {
    const lb_doc_composition *composition = lb_evaluator_composition(work->evaluator);
    bool succeeded = true;
    for (int32_t i = 0; succeeded && i < composition->marker_count; i++) {
        succeeded = add_within(work, lb_event_at(composition->markers[i].name, composition->markers[i].time));
    }
    return succeeded;
}

static bool add_triggers(const lb_bakery *work) {
    lb_effect_def *effects;
    int32_t count;
    bool succeeded =
        lb_compile_effects(work->evaluator, work->start, work->end, work->scratch, &effects, &count, work->error);
    for (int32_t i = 0; succeeded && i < count; i++) {
        lb_parameter name = {"name", LB_PARAMETER_STRING, .text = effects[i].name};
        lb_doc_event event = lb_event_at("effect", lb_min(effects[i].start, work->clip->duration));
        event.parameters = &name;
        event.parameter_count = 1;
        succeeded = lb_doc_clip_add_event(work->clip, event, work->error);
    }
    return succeeded;
}

bool lb_bake_events(const lb_bakery *work) {
    const lb_bake_def *def = work->def;
    return (!def->events || add_clip_events(work)) && (!def->markers || add_markers(work)) &&
           (!def->effect_triggers || add_triggers(work));
}
