// Events that lie on sync markers fire once each, whichever state or clip takes over there.
#include "support/check.h"
#include "support/playback.h"
#include "support/random_input.h"

#include <math.h>
#include <stdio.h>

#define TEXT_SIZE 1024

static const int32_t rates[] = {15, 60, 240};
static const char *const gaits[] = {"Walk", "Run", "Jog", "Trot"};

static clip_sketch gait(const char *name, double left, double right) {
    return (clip_sketch){name, 1, .looping = true,
                         .events = {{"left", left, 0, true},
                                    {"left", .time = left},
                                    {"dust", .time = left},
                                    {"right", right, 0, true},
                                    {"right", .time = right},
                                    {"dust", .time = right}}};
}

// Each gait takes a second, and has a step in each half: inside the clip, at its start or at its end.
static const lb_library *library_of(const char *states, const char *transitions) {
    const clip_sketch clips[] = {gait("Walk", 0.25, 0.75), gait("Run", 0, 0.5), gait("Jog", 0.35, 0.85),
                                 gait("Trot", 0.5, 1)};
    char graph[2 * TEXT_SIZE];
    snprintf(graph, sizeof graph,
             "'parameters': [{'name': 'speed'}], 'layers': [{'name': 'base', 'states': [%s], 'transitions': [%s]}]",
             states, transitions);
    lb_document *document = sketched_document(clips, LB_COUNT_OF(clips));
    add_asset_text(document, "g.graph.json", graph);
    return lasting_library(lasting_pack(document, NULL), NULL, 0);
}

typedef struct walker {
    lb_animator *animator;
    /// The time of the first step.
    double first;
    int32_t rate, ticks, dusts, steps, entries;
} walker;

static walker walker_of(const lb_library *library, int32_t rate, double first) {
    lb_animator_def def = lb_default_animator_def();
    def.graph = lb_id_of("g");
    return (walker){lasting_animator(library, &def), first, .rate = rate};
}

// Steps and their dust must each come every half second, with the feet in turn.
static void tick(walker *w) {
    require(lb_animator_advance(w->animator, 1.0 / w->rate) == LB_OK);
    int32_t count;
    const lb_fired_event *events = lb_animator_events(w->animator, &count);
    for (const lb_fired_event *fired = events; fired < events + count; fired++) {
        w->entries += fired->kind == LB_EVENT_ENTERED;
        if (fired->kind == LB_EVENT_INSTANT) {
            int32_t *heard = fired->event->id == lb_id_of("dust") ? &w->dusts : &w->steps;
            assert_near((double)w->ticks / w->rate + fired->offset, w->first + 0.5 * *heard, 1e-6);
            if (heard == &w->steps) {
                assert_int_equal(fired->event->id, lb_id_of(*heard % 2 == 0 ? "left" : "right"));
            }
            ++*heard;
        }
    }
    w->ticks++;
}

static void assert_all_heard(const walker *w) {
    int32_t due = (int32_t)ceil(2 * ((double)w->ticks / w->rate - w->first));
    assert_int_equal(w->dusts, due);
    assert_int_equal(w->steps, due);
}

static void an_exit_time_on_a_marker_gives_its_step_once(void **state) {
    (void)state;
    const double firsts[] = {0.25, 0, 0.35, 0.5};
    for (int32_t i = 0; i < 4 * 4 * 2 * 2; i++) {
        int32_t from = i % 4, to = i / 4 % 4, foot = i / 16 % 2;
        char states[TEXT_SIZE], transition[TEXT_SIZE];
        snprintf(states, sizeof states, "{'name': 'a', 'clip': '#%s'}, {'name': 'b', 'clip': '#%s'}", gaits[from],
                 gaits[to]);
        snprintf(transition, sizeof transition,
                 "{'from': 'a', 'to': 'b', 'synced': true, 'exit_time': %g, 'blend_time': %g}",
                 1 + firsts[from] + 0.5 * foot, i < 32 ? 0 : 0.2);
        const lb_library *library = library_of(states, transition);
        for (size_t r = 0; r < LB_COUNT_OF(rates); r++) {
            walker w = walker_of(library, rates[r], firsts[from]);
            while (w.ticks < w.rate * 46 / 15) {
                tick(&w);
            }
            assert_all_heard(&w);
            assert_int_equal(w.entries, 2);
        }
    }
}

// The parameter picks the state and the heaviest clip. "Run" leads at first, so updates end on markers at each rate.
static void each_step_comes_once_through_any_transitions_and_weights(void **state) {
    (void)state;
    const lb_library *library = library_of(
        "{'name': 'a', 'parameters': ['speed'], 'samples': [{'clip': '#Run'}, {'clip': '#Walk', 'x': 1},"
        "{'clip': '#Trot', 'x': 2}, {'clip': '#Jog', 'x': 3}]}, {'name': 'b', 'clip': '#Run'},"
        "{'name': 'c', 'clip': '#Walk'}, {'name': 'd', 'clip': '#Trot'}",
        "{'from': '*', 'to': 'a', 'conditions': ['speed < 4'], 'synced': true, 'blend_time': 0.1},"
        "{'from': '*', 'to': 'b', 'conditions': ['speed >= 4', 'speed < 5'], 'synced': true, 'blend_time': 0},"
        "{'from': '*', 'to': 'c', 'conditions': ['speed >= 5', 'speed < 6'], 'synced': true, 'blend_time': 0.3},"
        "{'from': '*', 'to': 'd', 'conditions': ['speed >= 6'], 'synced': true, 'inertial': true}");
    dice d = {7};
    for (size_t r = 0; r < LB_COUNT_OF(rates); r++) {
        walker w = walker_of(library, rates[r], 0);
        while (w.ticks < 200 * w.rate + 1) {
            tick(&w);
            if (2 * w.ticks % w.rate == 0 || roll_index(&d, w.rate) < 3) {
                lb_animator_set_float(w.animator, lb_id_of("speed"), 0.25f * (float)roll_index(&d, 28));
            }
            // An update of no time may take a transition from a state that has not moved.
            if (roll_index(&d, 4) == 0) {
                require(lb_animator_advance(w.animator, 0) == LB_OK);
                lb_animator_set_float(w.animator, lb_id_of("speed"), (float)roll_index(&d, 7));
            }
        }
        assert_all_heard(&w);
        assert_true(w.entries > 200);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_exit_time_on_a_marker_gives_its_step_once),
                                       cmocka_unit_test(each_step_comes_once_through_any_transitions_and_weights)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
