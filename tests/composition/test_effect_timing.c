#include "support/check.h"
#include "support/effect_log.h"
#include "support/playback.h"
#include "support/random_input.h"
#include "support/scenario.h"

#include <string.h>

#define MOST_BYTES 32768

static const double rates[] = {15, 60, 240};

/// A loop of one second, and a clip of one second that ends, each with the manifest in several ways.
static const lb_library *library_of(const char *effects) {
    const clip_sketch clips[] = {{"Idle", 1, .looping = true}, {"Loop", 1, .looping = true}, {"Once", .duration = 1}};
    static const char *const actions[][2] = {
        {"loop.action.json", "'clip': '#Loop', 'manifest': '#m', 'fade_in': 0.2, 'fade_out': 0.2"},
        {"once.action.json", "'clip': '#Once', 'manifest': '#m', 'fade_in': 0.2, 'fade_out': 0.2"},
        {"back.action.json", "'clip': '#Once', 'manifest': '#m', 'speed': -2"},
        {"pong.action.json", "'clip': '#Loop', 'manifest': '#m', 'loop': 'ping_pong'"}};
    lb_document *document = sketched_document(clips, LB_COUNT_OF(clips));
    add_asset_text(document, "m.manifest.json", effects);
    for (size_t i = 0; i < LB_COUNT_OF(actions); i++) {
        add_asset_text(document, actions[i][0], actions[i][1]);
    }
    return lasting_library(lasting_pack(document, NULL), NULL, 0);
}

static void begin(effect_log *log, const lb_library *library, const char *action) {
    open_effect_log(log, library, lasting_animator(library, NULL), NULL);
    require(lb_animator_play(log->animator, lb_id_of(action)) == LB_OK);
}

static void each_cycle_starts_and_stops_each_effect_once_at_any_rate(void **state) {
    (void)state;
    const lb_library *library =
        library_of("'effects': [{'name': 'first'}, {'name': 'brief', 'start': 0.41, 'duration': 0.002}, {'name': "
                   "'last', 'start': 1},"
                   "{'name': 'over', 'start': 0.9, 'duration': 0.3}, {'name': 'hum', 'start': 0.5, 'loop': true}]");
    for (size_t i = 0; i < LB_COUNT_OF(rates); i++) {
        effect_log log;
        begin(&log, library, "loop");
        play_effects(&log, 2, rates[i]);
        assert_near(last_command(&log, "hum")->effect.age, 1.5, 1e-6);
        assert_near(last_command(&log, "over")->effect.age, 0.1, 1e-6);
        lb_animator_stop_all(log.animator);
        play_effects(&log, 1, rates[i]);
        assert_heard(&log, "0.000 +first, 0.000 -first released, 0.410 +brief, 0.412 -brief finished, 0.500 +hum, "
                           "0.900 +over, 1.000 +last, 1.000 -last released, 1.000 +first, 1.000 -first released, "
                           "1.200 -over finished, 1.410 +brief, 1.412 -brief finished, 1.900 +over, 2.000 +last, "
                           "2.000 -last released, 2.000 -hum interrupted, 2.000 -over interrupted, ");
        close_effect_log(&log);
    }
}

static void a_cross_fade_interrupts_and_a_hand_over_plays_out(void **state) {
    (void)state;
    const lb_library *library = library_of("'effects': [{'name': 'a', 'start': 0.1, 'duration': 2},"
                                           "{'name': 'late', 'start': 0.85}, {'name': 'hum', 'loop': true}]");
    for (size_t i = 0; i < LB_COUNT_OF(rates); i++) {
        effect_log log;
        begin(&log, library, "loop");
        play_effects(&log, 0.8, rates[i]);
        lb_animator_cross_fade(log.animator, lb_id_of("once"), LB_OWN_FADE);
        lb_animator_queue(log.animator, 0, lb_id_of("once"));
        play_effects(&log, 2.2, rates[i]);
        assert_heard(&log, "0.000 +hum, 0.100 +a, 0.800 -hum interrupted, 0.800 -a interrupted, 0.800 +hum, 0.900 +a, "
                           "1.600 +hum, 1.650 +late, 1.650 -late released, 1.700 +a, 1.800 -hum finished, "
                           "1.800 -a finished, 2.450 +late, 2.450 -late released, 2.600 -hum finished, "
                           "2.600 -a finished, ");
        close_effect_log(&log);
    }
}

#define WITH_CHANGES                                                                                                   \
    "'effects': [{'name': 'a', 'kind': 'spawn', 'start': 0.2, 'duration': 0.6, 'changes': ["                           \
    "{'at': 0.5, 'calls': true, 'value': {'name': 'ring'}}, {'at': 0.1, 'in_seconds': true, 'value': {'name': "        \
    "'size'}},"                                                                                                        \
    "{'at': 1, 'value': {'name': 'end'}}]}]"

static void changes_come_once_and_in_order_whichever_way_the_clip_plays(void **state) {
    (void)state;
    const lb_library *library = library_of(WITH_CHANGES);
    for (size_t i = 0; i < LB_COUNT_OF(rates); i++) {
        effect_log log;
        begin(&log, library, "pong");
        play_effects(&log, 2, rates[i]);
        assert_heard(&log, "0.200 +a, 0.300 a.size, 0.500 a.ring, 0.800 a.end, 0.800 -a finished, "
                           "1.200 +a, 1.200 a.end, 1.500 a.ring, 1.700 a.size, 1.800 -a finished, ");
        lb_animator_play(log.animator, lb_id_of("back"));
        play_effects(&log, 1, rates[i]);
        assert_heard(&log, "2.100 +a, 2.100 a.end, 2.250 a.ring, 2.350 a.size, 2.400 -a finished, ");
        close_effect_log(&log);
    }
}

static void a_seek_or_the_end_of_muting_joins_an_effect_late(void **state) {
    (void)state;
    effect_log log;
    begin(&log, library_of(WITH_CHANGES), "loop");
    play_effects(&log, 0.25, 20);
    lb_animator_seek(log.animator, 0, 0.6);
    play_effects(&log, 0.05, 20);
    assert_near(log.commands[1].effect.age, 0.4, 1e-6);
    assert_heard(&log, "0.200 +a, 0.250 -a interrupted, 0.250 +a, 0.250 a.size, ");
    lb_animator_set_paused(log.animator, 0, true);
    play_effects(&log, 1, 20);
    assert_near(last_command(&log, "a")->effect.age, 0.45, 1e-6);
    lb_animator_set_paused(log.animator, 0, false);
    lb_effect_player_set_muted(log.player, true);
    play_effects(&log, 0.05, 20);
    lb_effect_player_set_muted(log.player, false);
    play_effects(&log, 0.2, 20);
    assert_heard(&log, "1.300 -a interrupted, 1.350 +a, 1.350 a.size, 1.450 a.end, 1.450 -a finished, ");
    close_effect_log(&log);
}

static void an_idle_action_has_its_effects_unless_it_is_covered(void **state) {
    (void)state;
    const lb_library *library = library_of("'effects': [{'name': 'hum', 'loop': true}, {'name': 'a', 'start': 0.5}]");
    lb_layer_def layer = lb_default_layer_def();
    layer.idle = lb_id_of("loop");
    lb_animator_def def = lb_default_animator_def();
    def.layers = (const lb_layer_def *[]){&layer};
    def.layer_count = 1;
    effect_log log;
    open_effect_log(&log, library, lasting_animator(library, &def), NULL);
    play_effects(&log, 1, 20);
    lb_animator_play(log.animator, lb_id_of("Loop"));
    play_effects(&log, 1.2, 20);
    lb_animator_stop_all(log.animator);
    play_effects(&log, 0.2, 20);
    assert_heard(&log, "0.000 +hum, 0.500 +a, 0.500 -a released, 1.000 -hum interrupted, 2.200 +hum, ");
    close_effect_log(&log);
}

static void an_action_of_the_default_clip_ends_its_effects_when_it_is_stopped(void **state) {
    (void)state;
    lb_document *document = sketched_document(&(clip_sketch){"Take", .duration = 1}, 1);
    add_asset_text(document, "m.manifest.json",
                   "'effects': [{'name': 'a', 'start': 0.1, 'duration': 0.8}, {'name': 'b', 'start': 0.7}]");
    add_asset_text(document, "Take.action.json", "'clip': '#Take', 'manifest': '#m'");
    effect_log log;
    begin(&log, lasting_library(lasting_pack(document, NULL), NULL, 0), "Take");
    play_effects(&log, 0.5, 20);
    lb_animator_stop(log.animator, lb_id_of("Take"));
    play_effects(&log, 2, 20);
    assert_heard(&log, "0.100 +a, 0.500 -a interrupted, ");
    close_effect_log(&log);
}

static void without_room_starts_are_lost_and_stops_are_not(void **state) {
    (void)state;
    const lb_library *library = library_of("'effects': [{'name': 'a', 'duration': 0.5}, {'name': 'b', 'start': 0.1}]");
    lb_effect_player_def def = lb_default_effect_player_def();
    def.capacity = 1;
    effect_log log;
    open_effect_log(&log, library, lasting_animator(library, NULL), &def);
    lb_animator_play(log.animator, lb_id_of("loop"));
    lb_animator_advance(log.animator, 0.2);
    assert_int_equal(hear_effects(&log, 0.2), LB_ERROR_LIMIT);
    play_effects(&log, 0.85, 20);
    assert_heard(&log, "0.000 +a, 0.500 -a finished, 1.000 +a, ");
    lb_animator_advance(log.animator, 86400);
    assert_int_equal(hear_effects(&log, 86400), LB_ERROR_LIMIT);
    assert_heard(&log, "1.500 -a finished, ");
    close_effect_log(&log);
}

typedef struct snapshot {
    uint8_t bytes[MOST_BYTES];
    size_t size;
    double clock;
} snapshot;

static void save(const effect_log *log, snapshot *saved) {
    require(lb_animator_save(log->animator, saved->bytes, sizeof saved->bytes, &saved->size) == LB_OK);
    saved->clock = log->clock;
}

static void restore(effect_log *log, const snapshot *saved) {
    require(lb_animator_restore(log->animator, saved->bytes, saved->size, NULL) == LB_OK);
    log->clock = saved->clock;
}

static void resimulate(effect_log *log, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        lb_animator_advance(log->animator, 0.05);
    }
    require(hear_effects(log, ticks * 0.05) == LB_OK);
}

static void a_rollback_repeats_nothing_cancels_what_is_undone_and_resumes_what_lives(void **state) {
    (void)state;
    effect_log log;
    static snapshot saved;
    begin(&log,
          library_of("'effects': [{'name': 'fire', 'duration': 0.9}, {'name': 'bang', 'start': 0.22}, {'name': 'b',"
                     "'start': 0.27, 'duration': 0.5, 'changes': [{'at': 0.1, 'value': {'name': 'x'}}]}]"),
          "once");
    play_effects(&log, 0.1, 20);
    save(&log, &saved);
    play_effects(&log, 0.3, 20);
    assert_heard(&log, "0.000 +fire, 0.220 +bang, 0.220 -bang released, 0.270 +b, 0.320 b.x, ");

    restore(&log, &saved);
    resimulate(&log, 6);
    assert_heard(&log, "");
    assert_near(last_command(&log, "b")->effect.age, 0.13, 1e-6);

    restore(&log, &saved);
    lb_animator_stop(log.animator, lb_id_of("once"));
    resimulate(&log, 6);
    assert_heard(&log, "0.100 -fire interrupted, 0.100 -bang cancelled, 0.100 -b cancelled, ");

    restore(&log, &saved);
    resimulate(&log, 3);
    assert_heard(&log, "0.220 +bang, 0.220 -bang released, 0.250 ~fire, ");
    assert_near(last_command(&log, "fire")->effect.age, 0.25, 1e-6);
    close_effect_log(&log);
}

static void a_new_library_keeps_the_effects_whose_manifest_is_the_same(void **state) {
    (void)state;
    effect_log log;
    begin(&log, library_of("'effects': [{'name': 'a', 'duration': 0.9}]"), "once");
    play_effects(&log, 0.1, 20);
    require(lb_animator_rebind(log.animator, library_of("'effects': [{'name': 'a', 'duration': 0.9}]"), 0, NULL) ==
            LB_OK);
    play_effects(&log, 0.1, 20);
    require(lb_animator_rebind(log.animator, library_of("'effects': [{'name': 'b', 'duration': 0.9}]"), 0, NULL) ==
            LB_OK);
    assert_ptr_equal(lb_animator_effects(log.animator), log.player);
    hear_effects(&log, 0);
    play_effects(&log, 1, 20);
    assert_heard(&log, "0.000 +a, 0.200 -a interrupted, 0.200 +b, 0.900 -b finished, ");
    close_effect_log(&log);
}

/// The effects that have started and have not been cancelled.
typedef struct tally {
    uint64_t ids[4096];
    int32_t count, cancelled, resumed;
} tally;

static int32_t find_id(const tally *known, uint64_t id) {
    int32_t at = known->count - 1;
    while (at >= 0 && known->ids[at] != id) {
        at--;
    }
    return at;
}

// Only moments are counted: of others, one that ended before it was undone is not cancelled.
static void hear_into(effect_log *log, tally *known) {
    require(hear_effects(log, 0) == LB_OK);
    log->text[0] = 0;
    for (const lb_effect_command *command = log->commands; command < log->commands + log->count; command++) {
        int32_t at = find_id(known, command->effect.id);
        known->resumed += command->step == LB_EFFECT_RESUME;
        if (command->effect.def->duration > 0 || command->effect.def->loop) {
            continue;
        }
        if (command->step == LB_EFFECT_START) {
            require(at < 0 && known->count < (int32_t)LB_COUNT_OF(known->ids));
            known->ids[known->count++] = command->effect.id;
        } else if (command->step == LB_EFFECT_STOP && command->ending == LB_EFFECT_CANCELLED) {
            require(at >= 0);
            known->ids[at] = known->ids[--known->count];
            known->cancelled++;
        }
    }
}

// What is released is the host's, so a rollback does not bring it back.
static int32_t count_alike(const effect_log *log, const lb_effect_command *wanted) {
    int32_t count = 0;
    for (const lb_effect_command *command = log->commands; command < log->commands + log->count; command++) {
        count += command->step == LB_EFFECT_UPDATE && command->effect.def->stop_at_end &&
                 command->action == wanted->action && command->effect.index == wanted->effect.index &&
                 (command->effect.def->loop || command->effect.age == wanted->effect.age);
    }
    return count;
}

static void compare_alive(const effect_log *one, const effect_log *other) {
    for (int32_t i = 0; i < one->count; i++) {
        assert_int_equal(count_alike(one, &one->commands[i]), count_alike(other, &one->commands[i]));
    }
}

// One peer has the true input at once. The other guesses wrongly, and rolls back. A third has no effects.
static void after_any_rollbacks_a_host_has_what_one_with_none_has(void **state) {
    (void)state;
    const lb_library *library = scenario_library(SCENARIO_WORKOUT);
    const lb_animator_def def = workout_def();
    static snapshot saved;
    static tally tallies[2];
    effect_log logs[2];
    lb_animator *plain = lasting_animator(library, &def);
    for (int i = 0; i < 2; i++) {
        lb_animator *animator = lasting_animator(library, &def);
        require(add_workout_effects(animator) != NULL);
        open_effect_log(&logs[i], library, animator, NULL);
    }
    dice d = {11};
    for (int round = 0; round < 1500; round++) {
        int32_t ticks = 1 + roll_index(&d, 8), right = roll_index(&d, ticks + 1);
        dice truth = {roll_bits(&d)}, guess = truth, again = truth, bare = truth;
        save(&logs[1], &saved);
        for (int32_t tick = 0; tick < ticks; tick++) {
            play_random_frame(plain, &bare);
            play_random_frame(logs[0].animator, &truth);
            hear_into(&logs[0], &tallies[0]);
            play_random_frame(logs[1].animator, tick < right ? &guess : &d);
            hear_into(&logs[1], &tallies[1]);
        }
        restore(&logs[1], &saved);
        for (int32_t tick = 0; tick < ticks; tick++) {
            play_random_frame(logs[1].animator, &again);
        }
        hear_into(&logs[1], &tallies[1]);
        assert_int_equal(lb_animator_hash(logs[1].animator), lb_animator_hash(plain));
        assert_int_equal(tallies[1].count, tallies[0].count);
        compare_alive(&logs[0], &logs[1]);
        compare_alive(&logs[1], &logs[0]);
    }
    for (int32_t i = 0; i < tallies[0].count; i++) {
        assert_true(find_id(&tallies[1], tallies[0].ids[i]) >= 0);
    }
    print_message("%d moments, %d cancelled, %d resumed\n", tallies[1].count, tallies[1].cancelled, tallies[1].resumed);
    assert_true(tallies[1].count > 200 && tallies[1].cancelled > 50 && tallies[1].resumed > 20);
    assert_int_equal(tallies[0].cancelled + tallies[0].resumed, 0);
    close_effect_log(&logs[0]);
    close_effect_log(&logs[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cycle_starts_and_stops_each_effect_once_at_any_rate),
        cmocka_unit_test(a_cross_fade_interrupts_and_a_hand_over_plays_out),
        cmocka_unit_test(changes_come_once_and_in_order_whichever_way_the_clip_plays),
        cmocka_unit_test(a_seek_or_the_end_of_muting_joins_an_effect_late),
        cmocka_unit_test(an_idle_action_has_its_effects_unless_it_is_covered),
        cmocka_unit_test(an_action_of_the_default_clip_ends_its_effects_when_it_is_stopped),
        cmocka_unit_test(without_room_starts_are_lost_and_stops_are_not),
        cmocka_unit_test(a_rollback_repeats_nothing_cancels_what_is_undone_and_resumes_what_lives),
        cmocka_unit_test(a_new_library_keeps_the_effects_whose_manifest_is_the_same),
        cmocka_unit_test(after_any_rollbacks_a_host_has_what_one_with_none_has)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
