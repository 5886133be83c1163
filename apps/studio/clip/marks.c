#include "clip/marks.h"

#include "session/history.h"
#include "settings/settings.h"

typedef struct placing {
    double time, duration;
    lb_interval range, loop;
    bool has_range, has_loop;
} placing;

/// What the step that led to a state of the history did.
typedef struct move {
    uint64_t state;
    placing before, after;
} move;

struct st_marks {
    const st_session *session;
    st_transport *transport;
    /// In the order of their states, which is the history's.
    GArray *moves;
    /// As of the last call. A state above the newest is a new step's.
    placing last;
    uint64_t state, newest_state;
};

static placing placing_of(const st_marks *marks) {
    const st_transport *now = marks->transport;
    const lb_doc_clip *clip = st_session_document_clip(marks->session);
    return (placing){now->time, clip ? clip->duration : 0, now->range, now->loop, now->has_range, now->has_loop};
}

st_marks *st_marks_new(const st_session *session, st_transport *transport) {
    st_marks *marks = g_new(st_marks, 1);
    *marks = (st_marks){session, transport, g_array_new(FALSE, FALSE, sizeof(move)), .state = st_history_state(session),
                        .newest_state = st_history_state(session)};
    marks->last = placing_of(marks);
    return marks;
}

void st_marks_free(st_marks *marks) {
    g_array_unref(marks->moves);
    g_free(marks);
}

static void record(st_marks *marks, uint64_t state) {
    GArray *moves = marks->moves;
    while (moves->len > 0 && g_array_index(moves, move, moves->len - 1).state > marks->state) {
        g_array_set_size(moves, moves->len - 1);
    }
    const move step = {state, marks->last, placing_of(marks)};
    if (step.before.duration != step.after.duration || step.before.range.start != step.after.range.start ||
        step.before.range.end != step.after.range.end) {
        g_array_append_val(moves, step);
    }
    if ((int32_t)moves->len > MAX(st_settings()->history.max_steps, 1)) {
        g_array_remove_index(moves, 0);
    }
    marks->newest_state = state;
}

// Of the moves that were crossed, the one nearest to the new state counts.
static void restore(const st_marks *marks, uint64_t state) {
    const placing *found = NULL;
    for (guint i = 0; i < marks->moves->len; i++) {
        const move *step = &g_array_index(marks->moves, move, i);
        if (!found && step->state > state && step->state <= marks->state) {
            found = &step->before;
        } else if (step->state > marks->state && step->state <= state) {
            found = &step->after;
        }
    }
    if (found) {
        st_transport_set_range(marks->transport, found->has_range ? &found->range : NULL);
        st_transport_set_loop(marks->transport, found->has_loop ? &found->loop : NULL);
        st_transport_seek(marks->transport, found->time);
    }
}

void st_marks_follow(st_marks *marks) {
    uint64_t state = st_history_state(marks->session);
    if (state > marks->newest_state) {
        record(marks, state);
    } else if (state != marks->state) {
        restore(marks, state);
    }
    marks->state = state;
    marks->last = placing_of(marks);
}
