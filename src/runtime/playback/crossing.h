// When a move through a clip enters and leaves what lies in it. Events and effects keep to these rules alike.
#ifndef LB_RUNTIME_PLAYBACK_CROSSING_H
#define LB_RUNTIME_PLAYBACK_CROSSING_H

#include "core/scalar.h"
#include "runtime/playback/pace.h"

/// A float's time may miss its clip's end by this share.
#define LB_END_SLACK 1e-6

/// One clip's move, in its own cycles.
typedef struct lb_clip_move {
    double from, to;
    /// 1 or -1; and cycles in a second of the clip.
    double direction, scale;
    lb_loop loop;
    /// Whether its play has not moved since it began or jumped.
    bool is_fresh;
} lb_clip_move;

static inline lb_clip_move lb_move_through(const lb_clip *clip, lb_loop loop, double from, double to,
                                           const lb_play *before) {
    return (lb_clip_move){from,
                          to,
                          to < from ? -1 : 1,
                          clip->duration > 0 ? 1 / clip->duration : 0,
                          loop,
                          before->flags & LB_PLAY_IS_FRESH};
}

/// The lowest and the highest cycle that it may meet something of. The cycle before the first may have an event that
/// lasts into it, or that lies on its start. A single pose has one cycle only.
static inline void lb_cycles_of_move(const lb_clip_move *move, double cycles[2]) {
    bool wraps = lb_loop_wraps(move->loop) && move->scale > 0;
    cycles[0] = wraps ? lb_floor(lb_min(move->from, move->to)) - 1 : 0;
    cycles[1] = wraps ? lb_floor(lb_max(move->from, move->to) + LB_PHASE_SLACK) : 0;
}

/// Where an event lies in one cycle, in the order that the move meets its ends.
typedef struct lb_placed_span {
    double entry, exit;
    /// Whether the entry lies where the move begins that cycle, or where it ends it.
    bool opens_cycle, closes_cycle;
} lb_placed_span;

static inline bool lb_is_returning(const lb_clip_move *move, double cycle) {
    return move->loop == LB_LOOP_PING_PONG && floor(cycle / 2) != cycle / 2;
}

/// False for an event outside its clip.
static inline bool lb_place_span(const lb_clip_move *move, double time, double duration, double cycle, bool is_turned,
                                 lb_placed_span *result) {
    double low = time * move->scale, high = (time + duration) * move->scale;
    if (high < 0 || low > 1 + LB_END_SLACK) {
        return false;
    }
    low = low < 1 - LB_PHASE_SLACK ? lb_max(low, 0) : 1;
    high = lb_clamp(high, low, move->loop == LB_LOOP_REPEAT ? low + 1 : 1);
    double first = is_turned ? 1 - high : low, last = is_turned ? 1 - low : high;
    bool is_forward = move->direction > 0;
    double entry = is_forward ? first : last;
    *result = (lb_placed_span){cycle + entry, cycle + (is_forward ? last : first),
                               fabs(entry - !is_forward) <= LB_PHASE_SLACK, fabs(entry - is_forward) <= LB_PHASE_SLACK};
    return true;
}

/// Whether `a` comes before `b` the way that the move goes, by more than a rounding.
static inline bool lb_is_before(const lb_clip_move *move, double a, double b) {
    return (b - a) * move->direction > LB_PHASE_SLACK;
}

/// An event fires on being reached, but one at the start of a repeating cycle on being left: a loop that is stopped
/// just at its end has then not begun again. One at a turning point belongs to the leg that arrives there.
static inline bool lb_passes_instant(const lb_clip_move *move, const lb_placed_span *at) {
    if (at->opens_cycle && move->loop == LB_LOOP_REPEAT) {
        return !lb_is_before(move, at->entry, move->from) && lb_is_before(move, at->entry, move->to);
    }
    if (!lb_is_before(move, move->from, at->entry)) {
        return move->is_fresh && !lb_is_before(move, at->entry, move->from) && !at->closes_cycle;
    }
    return !(at->opens_cycle && move->loop == LB_LOOP_PING_PONG) && !lb_is_before(move, move->to, at->entry);
}

/// However the play came to be inside it: by a start, a seek, a turn or a change of the heaviest clip.
static inline bool lb_overlaps_span(const lb_clip_move *move, const lb_placed_span *at) {
    return lb_is_before(move, move->from, at->exit) &&
           (at->opens_cycle ? lb_is_before(move, at->entry, move->to) : !lb_is_before(move, move->to, at->entry));
}

#endif
