// The events that a composition's clips fire, by their blocks' rules.
#include "author/composition/evaluation/parts.h"
#include "core/scalar.h"

#include <stdlib.h>

#define MOST_EVENTS 1000000
#define HALVINGS 60

typedef struct ordered_event {
    lb_doc_event event;
    int32_t index;
} ordered_event;

typedef struct listing {
    const lb_evaluator *evaluator;
    const lb_live_block *live;
    const lb_doc_clip *clip;
    /// A stretch of the block over which the clip runs one way: seconds of the block, and its progress at each.
    double times[2], progress[2];
    lb_arena *scratch;
    ordered_event *events;
    int32_t count;
    lb_error *error;
} listing;

static double progress_at(const lb_live_block *live, double since) {
    return lb_clip_node_progress(&live->clip.def, live->block->duration, since);
}

// When the stretch passes a progress, or its end if it never does.
static double time_of(const listing *self, double progress) {
    double low = self->times[0], high = self->times[1];
    double share = lb_clamp((progress - self->progress[0]) / (self->progress[1] - self->progress[0]), 0, 1);
    if (self->live->clip.def.speed_curve.count == 0 || share == 0 || share == 1) {
        return low + (high - low) * share;
    }
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *((progress_at(self->live, middle) < progress) == (self->progress[0] < self->progress[1]) ? &low : &high) =
            middle;
    }
    return high;
}

// Beyond the stretch, a span goes on at the stretch's mean speed.
static double span_end(const listing *self, double progress) {
    double way = self->progress[1] - self->progress[0];
    return time_of(self, progress) +
           lb_max((progress - self->progress[1]) / way, 0) * (self->times[1] - self->times[0]);
}

static bool add(listing *self, lb_doc_event event) {
    if (self->count == MOST_EVENTS) {
        return lb_fail(self->error, LB_ERROR_LIMIT, "a composition fires up to %d events", MOST_EVENTS);
    }
    self->events = lb_arena_grow(self->scratch, self->events, (size_t)self->count, sizeof *self->events, self->error);
    if (self->events) {
        self->events[self->count] = (ordered_event){event, self->count};
        self->count++;
    }
    return self->events != NULL;
}

// A stretch has the events at its start and not those at its end, but for those at the end of a loop, and so none is
// lost or fired twice where two blocks meet.
static bool pass_event(listing *self, lb_doc_event event, double loop) {
    const lb_live_clip *clip = &self->live->clip;
    double length = self->clip->duration, way = self->progress[1] > self->progress[0] ? 1 : -1;
    bool turns = clip->beyond == LB_BEYOND_PING_PONG;
    bool is_mirrored = lb_clip_node_is_reversed(&clip->def) != (turns && fmod(loop, 2) != 0);
    bool is_backward = is_mirrored != (way < 0);
    double own = is_backward ? lb_min(event.time + event.duration, length) : event.time;
    double at = loop * length + (is_mirrored ? length - own : own), into_loop = is_backward ? length - own : own;
    double margin = into_loop > length - LB_SAME_TIME ? LB_SAME_TIME : -LB_SAME_TIME;
    bool was_fired = turns && loop != 0 && event.duration == 0 && into_loop < LB_SAME_TIME;
    if (was_fired || own > length + LB_SAME_TIME || (at - self->progress[0]) * way < margin ||
        (at - self->progress[1]) * way >= margin) {
        return true;
    }
    double since = time_of(self, at), shift = 0;
    if (event.duration > 0) {
        double factor = (span_end(self, at + way * event.duration) - since) / event.duration, blend_in = event.blend_in;
        event.duration *= factor;
        event.blend_in = factor * (is_backward ? event.blend_out : blend_in);
        event.blend_out = factor * (is_backward ? blend_in : event.blend_out);
    }
    if (!event.is_marker) {
        double counted = fabs(loop) - clip->def.event_start_loop;
        if (counted < 0 || (clip->def.event_max_loops > 0 && counted >= clip->def.event_max_loops)) {
            return true;
        }
        shift = clip->def.event_offset + counted * clip->def.event_loop_delay;
    }
    event.time = self->live->block->start + since + shift;
    if (event.time < -LB_SAME_TIME || event.time > self->evaluator->duration + LB_SAME_TIME) {
        return true;
    }
    event.time = lb_clamp(event.time, 0, self->evaluator->duration);
    lb_event_trim(&event, event.time, lb_min(event.time + event.duration, self->evaluator->duration));
    return add(self, event);
}

static bool pass_stretch(listing *self, double end) {
    self->times[0] = self->times[1];
    self->times[1] = end;
    self->progress[0] = self->progress[1];
    self->progress[1] = progress_at(self->live, end);
    double first = 0, last = 0;
    if (self->live->clip.beyond == LB_BEYOND_LOOP || self->live->clip.beyond == LB_BEYOND_PING_PONG) {
        first = floor(lb_min(self->progress[0], self->progress[1]) / self->clip->duration) - 1;
        last = floor(lb_max(self->progress[0], self->progress[1]) / self->clip->duration) + 1;
    }
    if (!((last - first) * self->clip->event_count <= MOST_EVENTS)) {
        return lb_fail(self->error, LB_ERROR_LIMIT, "a composition fires up to %d events", MOST_EVENTS);
    }
    bool succeeded = true;
    for (int32_t loop = 0; self->progress[0] != self->progress[1] && loop <= last - first; loop++) {
        for (int32_t i = 0; succeeded && i < self->clip->event_count; i++) {
            succeeded = pass_event(self, self->clip->events[i], first + loop);
        }
    }
    return succeeded;
}

// Between two points, of which one is below 0 and the other not, where the speed curve changes its sign.
static double turning_point(const lb_ramp_point *from) {
    double low = 0, high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        double value = from->value + ((double)from[1].value - from->value) * lb_ease(from->easing, (float)middle);
        *((value < 0) == (from->value < 0) ? &low : &high) = middle;
    }
    return from->at + ((double)from[1].at - from->at) * high;
}

static bool pass_block(listing *self) {
    const lb_ramp curve = self->live->clip.def.speed_curve;
    double duration = self->live->block->duration;
    self->times[1] = 0;
    self->progress[1] = progress_at(self->live, 0);
    for (int32_t i = 0; i + 1 < curve.count; i++) {
        if ((curve.points[i].value < 0) != (curve.points[i + 1].value < 0) &&
            !pass_stretch(self, lb_clamp(turning_point(&curve.points[i]), 0, 1) * duration)) {
            return false;
        }
    }
    return pass_stretch(self, duration);
}

static int compare_events(const void *first, const void *second) {
    const ordered_event *a = first, *b = second;
    return a->event.time != b->event.time ? (a->event.time > b->event.time) - (a->event.time < b->event.time)
                                          : a->index - b->index;
}

static bool list_events(listing *self) {
    const lb_evaluator *evaluator = self->evaluator;
    for (int32_t i = 0; i < evaluator->order.count; i++) {
        const lb_live_block *live = self->live = evaluator->order.items[i];
        if (!live->plays || !live->type->plays_clip || live->clip.def.mute_events ||
            !(live->layer->weight * live->block->weight > 0)) {
            continue;
        }
        self->clip = evaluator->character->clips[live->clip.index];
        if (self->clip->event_count > 0 && self->clip->duration > 0 && !pass_block(self)) {
            return lb_fail_in_node(evaluator->composition, live->layer, live->block, self->error);
        }
    }
    if (self->count > 0) {
        qsort(self->events, (size_t)self->count, sizeof *self->events, compare_events);
    }
    return true;
}

bool lb_evaluator_events(const lb_evaluator *evaluator, lb_arena *arena, lb_doc_event **events, int32_t *count,
                         lb_error *error) {
    listing self = {evaluator, .scratch = lb_arena_create(lb_arena_allocator(arena), error), .error = error};
    *events = self.scratch && list_events(&self) ? LB_NEW(arena, lb_doc_event, (size_t)self.count, error) : NULL;
    *count = *events ? self.count : 0;
    for (int32_t i = 0; i < *count; i++) {
        (*events)[i] = self.events[i].event;
    }
    lb_arena_release(self.scratch);
    return *events != NULL;
}
