// The effects of a graph's states: through transitions, changes of the heaviest clip, rollbacks and new libraries.
#include "support/check.h"
#include "support/effect_log.h"
#include "support/playback.h"
#include "support/random_input.h"

#define WALK "'clip': '#Walk', 'manifest': '#walk'"
#define RUN "'clip': '#Run', 'manifest': '#run'"
#define BLEND "'parameters': ['speed'], 'samples': [{" WALK "}, {" RUN ", 'x': 1}]"
#define GRAPH(states, transitions)                                                                                     \
    "'parameters': [{'name': 'speed'}], 'layers': [{'name': 'base', 'states': [" states                                \
    "], 'transitions': [" transitions "]}]"

static const double rates[] = {15, 60, 240};

// The gaits take a second, and their feet land at their markers. No float holds the times of "Jog".
static lb_document *document_of(const char *walk, const char *run) {
    const clip_sketch clips[] = {
        {"Walk", 1, .looping = true, .events = {{"left", 0.25, 0, true}, {"right", 0.75, 0, true}}},
        {"Run", 1, .looping = true, .events = {{"left", 0, 0, true}, {"right", 0.5, 0, true}}},
        {"Jog", 1, .looping = true, .events = {{"left", 0.35, 0, true}, {"right", 0.85, 0, true}}},
        {"Wave", 0.5, .looping = true}};
    lb_document *document = sketched_document(clips, LB_COUNT_OF(clips));
    add_asset_text(document, "walk.manifest.json", walk);
    add_asset_text(document, "run.manifest.json", run);
    add_asset_text(document, "jog.manifest.json",
                   "'effects': [{'name': 'l', 'start': 0.35}, {'name': 'r', 'start': 0.85}]");
    return document;
}

static const lb_library *library_of(const char *walk, const char *run, const char *graph) {
    lb_document *document = document_of(walk, run);
    add_asset_text(document, "g.graph.json", graph);
    return lasting_library(lasting_pack(document, NULL), NULL, 0);
}

static void begin(effect_log *log, const lb_library *library) {
    lb_animator_def def = lb_default_animator_def();
    def.graph = lb_id_of("g");
    open_effect_log(log, library, lasting_animator(library, &def), NULL);
}

static void set_speed(const effect_log *log, float speed) {
    require(lb_animator_set_float(log->animator, lb_id_of("speed"), speed) == LB_OK);
}

static void a_state_that_is_left_or_covered_ends_its_effects(void **state) {
    (void)state;
    const lb_library *library = library_of("'effects': [{'name': 'hum', 'loop': true}, {'name': 'w', 'start': 0.25}]",
                                           "'effects': [{'name': 'r', 'start': 0.1, 'duration': 0.5}]",
                                           GRAPH("{'name': 'a', " WALK "}, {'name': 'b', " RUN ", 'mirrored': true}",
                                                 "{'from': 'a', 'to': 'b', 'conditions': ['speed > 0']}"));
    for (size_t i = 0; i < LB_COUNT_OF(rates); i++) {
        effect_log log;
        begin(&log, library);
        play_effects(&log, 1.2, rates[i]);
        set_speed(&log, 1);
        play_effects(&log, 1.2, rates[i]);
        assert_int_equal(last_command(&log, "r")->action, lb_id_of("b"));
        assert_ptr_equal(last_command(&log, "r")->manifest, lb_library_manifest(library, lb_id_of("run")));
        lb_animator_play(log.animator, lb_id_of("Wave"));
        play_effects(&log, 1, rates[i]);
        assert_heard(&log, "0.000 +hum, 0.250 +w, 0.250 -w released, 1.200 -hum interrupted, 1.300 +r, "
                           "1.800 -r finished, 2.300 +r, 2.400 -r interrupted, ");
        close_effect_log(&log);
    }
}

#define UNMARKED(blend)                                                                                                \
    library_of("'effects': [{'name': 'w', 'start': 0.25}]", "'effects': [{'name': 'r', 'start': 0.25}]",               \
               GRAPH("{'name': 'a', 'clip': '#Wave', 'manifest': '#walk'},"                                            \
                     "{'name': 'b', 'clip': '#Wave', 'manifest': '#run'}",                                             \
                     "{'from': 'a', 'to': 'b', 'exit_time': 0.5, 'synced': true" blend "}"))

static void a_synced_transition_on_a_footstep_gives_it_once(void **state) {
    (void)state;
    const lb_library *library =
        library_of("'effects': [{'name': 'w', 'start': 0.75}]", "'effects': [{'name': 'r', 'start': 0.5}]",
                   GRAPH("{'name': 'a', " WALK "}, {'name': 'b', " RUN "}",
                         "{'from': 'a', 'to': 'b', 'exit_time': 0.75, 'synced': true}"));
    const lb_library *const unmarked[] = {UNMARKED(""), UNMARKED(", 'blend_time': 0"), UNMARKED(", 'inertial': true")};
    for (size_t i = 0; i < LB_COUNT_OF(rates); i++) {
        effect_log log;
        begin(&log, library);
        play_effects(&log, 2, rates[i]);
        assert_heard(&log, "0.750 +r, 0.750 -r released, 1.750 +r, 1.750 -r released, ");
        close_effect_log(&log);
        for (size_t k = 0; k < LB_COUNT_OF(unmarked); k++) {
            begin(&log, unmarked[k]);
            play_effects(&log, 1, rates[i]);
            assert_heard(&log, "0.250 +w, 0.250 -w released, 0.750 +r, 0.750 -r released, ");
            close_effect_log(&log);
        }
    }
}

static const lb_library *blend_library(void) {
    return library_of("'effects': [{'name': 'hum', 'loop': true}, {'name': 'w', 'start': 0.75, 'duration': 0.2}]",
                      "'effects': [{'name': 'r', 'start': 0.5, 'duration': 0.2}]",
                      GRAPH("{'name': 'a', " BLEND "}", ""));
}

// The blend starts where "Walk" does, so the right foot lands at 0.75 s and each second after.
static void the_heaviest_clip_starts_a_footstep_and_plays_it_out(void **state) {
    (void)state;
    const lb_library *library = blend_library();
    for (size_t i = 0; i < LB_COUNT_OF(rates); i++) {
        effect_log log;
        begin(&log, library);
        play_effects(&log, 0.8, rates[i]);
        set_speed(&log, 0.6f);
        require(lb_animator_rebind(log.animator, blend_library(), 0, NULL) == LB_OK);
        play_effects(&log, 1.2, rates[i]);
        assert_heard(&log, "0.000 +hum, 0.750 +w, 0.800 -hum interrupted, 0.950 -w finished, 1.750 +r, "
                           "1.950 -r finished, ");
        close_effect_log(&log);
    }
}

static void an_overlay_has_its_effects_on_its_own_time(void **state) {
    (void)state;
    effect_log log;
    begin(&log, library_of("'effects': [{'name': 'w', 'start': 0.3}]", "'effects': []",
                           GRAPH("{'name': 'a', 'nodes': [{'name': 'legs', " WALK "}, {'name': 'arms', 'clip': '#Wave',"
                                 "'manifest': '#walk', 'rate': 2}, {'kind': 'mask', 'inputs': ['legs', 'arms']}]}",
                                 "")));
    play_effects(&log, 0.5, 20);
    assert_heard(&log, "0.150 +w, 0.150 -w released, 0.300 +w, 0.300 -w released, 0.400 +w, 0.400 -w released, ");
    close_effect_log(&log);
}

// The steps that have started, less those that were cancelled.
static int count_steps(effect_log *log) {
    require(hear_effects(log, 0) == LB_OK);
    log->text[0] = 0;
    int count = 0;
    for (const lb_effect_command *command = log->commands; command < log->commands + log->count; command++) {
        if (command->effect.def->duration == 0 && !command->effect.def->loop) {
            count += (command->step == LB_EFFECT_START) -
                     (command->step == LB_EFFECT_STOP && command->ending == LB_EFFECT_CANCELLED);
        }
    }
    return count;
}

static void tick_at_random(const effect_log *log, dice *d) {
    set_speed(log, 0.25f * (float)roll_index(d, 7));
    lb_animator_advance(log->animator, 0.05);
}

static double sum_of_ages(const effect_log *log) {
    double sum = 0;
    for (const lb_effect_command *command = log->commands; command < log->commands + log->count; command++) {
        sum += command->step == LB_EFFECT_UPDATE ? 1 + (command->effect.def->loop ? 0 : command->effect.age) : 0;
    }
    return sum;
}

// Whatever plays, and however often a peer guesses wrongly, feet land twice in a second.
static void each_footstep_comes_once_through_any_transitions_and_rollbacks(void **state) {
    (void)state;
    const lb_library *library = library_of(
        "'effects': [{'name': 'hum', 'loop': true}, {'name': 'l', 'start': 0.25}, {'name': 'r', 'start': 0.75},"
        "{'name': 'dust', 'start': 0.75, 'duration': 0.33}]",
        "'effects': [{'name': 'l'}, {'name': 'r', 'start': 0.5}, {'name': 'dust', 'start': 0.5, 'duration': 0.33}]",
        GRAPH("{'name': 'a', 'parameters': ['speed'], 'samples': [{" WALK "}, {" RUN ", 'x': 1},"
              "{'clip': '#Jog', 'manifest': '#jog', 'x': 0.5}]}, {'name': 'b', " RUN "}",
              "{'from': 'a', 'to': 'b', 'conditions': ['speed > 1.4'], 'synced': true, 'blend_time': 0.1},"
              "{'from': 'b', 'to': 'a', 'conditions': ['speed < 0.6'], 'synced': true, 'blend_time': 0}"));
    effect_log sure, guessing;
    begin(&sure, library);
    begin(&guessing, library);
    static uint8_t saved[32768];
    dice d = {5};
    int steps[2] = {0}, all_ticks = 0;
    for (int round = 0; round < 1000; round++) {
        int32_t ticks = 1 + roll_index(&d, 8), right = roll_index(&d, ticks + 1);
        dice truth = {roll_bits(&d)}, guess = truth, again = truth;
        size_t size;
        require(lb_animator_save(guessing.animator, saved, sizeof saved, &size) == LB_OK);
        for (int32_t tick = 0; tick < ticks; tick++) {
            tick_at_random(&sure, &truth);
            steps[0] += count_steps(&sure);
            tick_at_random(&guessing, tick < right ? &guess : &d);
            steps[1] += count_steps(&guessing);
        }
        require(lb_animator_restore(guessing.animator, saved, size, NULL) == LB_OK);
        for (int32_t tick = 0; tick < ticks; tick++) {
            tick_at_random(&guessing, &again);
        }
        steps[1] += count_steps(&guessing);
        all_ticks += ticks;
        assert_int_equal(steps[1], steps[0]);
        assert_near(sum_of_ages(&guessing), sum_of_ages(&sure), 1e-6);
        if (all_ticks % 10 != 5) {
            assert_int_equal(steps[0], (all_ticks + 5) / 10);
        }
    }
    close_effect_log(&sure);
    close_effect_log(&guessing);
}

static void a_manifest_or_stretch_that_has_no_clip_is_refused(void **state) {
    (void)state;
    const lb_document *document = document_of("'effects': []", "'effects': []");
    assert_contains(asset_failure(document, "g.graph.json", GRAPH("{'name': 'a', " BLEND ", 'manifest': '#run'}", "")),
                    "/states/0/manifest: it goes with a clip");
    assert_contains(asset_failure(document, "g.graph.json", GRAPH("{'name': 'a', " BLEND ", 'stretch': '#Run'}", "")),
                    "/states/0/stretch: it goes with a");
    assert_contains(
        asset_failure(document, "g.graph.json", GRAPH("{'name': 'a', 'clip': '#Run', 'manifest': '#lost'}", "")),
        "/states/0/manifest");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_state_that_is_left_or_covered_ends_its_effects),
                                       cmocka_unit_test(a_synced_transition_on_a_footstep_gives_it_once),
                                       cmocka_unit_test(the_heaviest_clip_starts_a_footstep_and_plays_it_out),
                                       cmocka_unit_test(an_overlay_has_its_effects_on_its_own_time),
                                       cmocka_unit_test(each_footstep_comes_once_through_any_transitions_and_rollbacks),
                                       cmocka_unit_test(a_manifest_or_stretch_that_has_no_clip_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
