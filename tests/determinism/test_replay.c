#include "playback_hash.h"
#include "runtime/playback/animator.h"
#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/packs.h"
#include "support/playback.h"
#include "support/random_input.h"
#include "support/rig_scenario.h"
#include "support/scenario.h"

#include <stdlib.h>
#include <string.h>

#define FRAMES 1000
#define MOST_BYTES 32768

static lb_build *build;

static int make_build(void **state) {
    (void)state;
    build = build_scenario(SCENARIO_WORKOUT);
    return 0;
}

static int free_build(void **state) {
    (void)state;
    lb_destroy_build(build);
    return 0;
}

/// An animator with a rig, effects and all that it uses, and a count of all that they allocate.
typedef struct peer {
    allocation_counts counts;
    lb_pack *pack;
    lb_library *library;
    lb_animator *animator;
    lb_pose *pose;
} peer;

static void open_peer(peer *self, lb_simd simd, lb_animator_def def) {
    *self = (peer){0};
    def.allocator = counting_allocator(&self->counts);
    lb_pack_def opening = lb_default_pack_def();
    opening.simd = simd;
    opening.allocator = def.allocator;
    require(lb_open_pack(lb_build_bytes(build), lb_build_size(build), &opening, &self->pack, NULL) == LB_OK);
    lb_library_def contents = lb_default_library_def();
    contents.packs = (const lb_pack *const *)&self->pack;
    contents.pack_count = 1;
    contents.allocator = def.allocator;
    lb_error error;
    require_success(lb_create_library(&contents, &self->library, &error) == LB_OK &&
                        lb_create_animator(self->library, &def, &self->animator, &error) == LB_OK &&
                        add_workout_rig(self->animator, &error) == LB_OK &&
                        lb_create_pose(lb_pack_skeleton(self->pack), &def.allocator, &self->pose, &error) == LB_OK,
                    &error);
    require(add_workout_effects(self->animator) != NULL);
    self->counts.calls = 0;
}

// Nothing may have been allocated since it was opened.
static void close_peer(peer *self) {
    assert_int_equal(self->counts.calls, 0);
    lb_destroy_pose(self->pose);
    lb_destroy_animator(self->animator);
    lb_destroy_library(self->library);
    lb_close_pack(self->pack);
    assert_int_equal(self->counts.live, 0);
}

static uint64_t play_frame(peer *self, dice *d) {
    lb_result result = play_random_frame(self->animator, d);
    uint64_t hash = hash_update(self->animator, lb_pack_skeleton(self->pack), self->pose, result);
    // What it tells depends on what it told before a restore, so that is no part of this hash.
    lb_effect_player_update(lb_animator_effects(self->animator), lb_pose_to_model(self->pose), NULL);
    return hash;
}

static void a_restored_snapshot_replays_alike_on_every_instruction_set_and_allocates_nothing(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        peer first, other;
        open_peer(&first, LB_SIMD_SCALAR, workout_def());
        dice d = {seed};
        for (int frame = 0; frame < 200; frame++) {
            play_random_frame(first.animator, &d);
        }
        uint8_t bytes[MOST_BYTES];
        size_t size;
        uint64_t hashes[FRAMES];
        require(lb_animator_save(first.animator, bytes, sizeof bytes, &size) == LB_OK);
        const dice at_save = d;
        for (int frame = 0; frame < FRAMES; frame++) {
            hashes[frame] = play_frame(&first, &d);
        }
        close_peer(&first);
        for (lb_simd simd = LB_SIMD_SCALAR; simd; simd = next_simd(simd)) {
            open_peer(&other, simd, workout_def());
            for (int frame = 0; frame < 50; frame++) {
                play_frame(&other, &d);
            }
            require(lb_animator_restore(other.animator, bytes, size, NULL) == LB_OK);
            d = at_save;
            for (int frame = 0; frame < FRAMES; frame++) {
                assert_int_equal(play_frame(&other, &d), hashes[frame]);
            }
            close_peer(&other);
        }
    }
}

// The second is also never posed, as on a server.
static void a_snapshot_holds_every_byte_of_the_state(void **state) {
    (void)state;
    peer first, server, copy;
    open_peer(&first, LB_SIMD_BEST, workout_def());
    open_peer(&server, LB_SIMD_BEST, workout_def());
    open_peer(&copy, LB_SIMD_BEST, workout_def());
    size_t capacity = lb_animator_snapshot_capacity(first.animator), size;
    require(capacity <= MOST_BYTES);
    dice d = {4}, same = d;
    int32_t frames_with[5] = {0};
    for (int frame = 0; frame < 5 * FRAMES; frame++) {
        play_frame(&first, &d);
        give_random_input(first.animator, &d);
        play_random_frame(server.animator, &same);
        give_random_input(server.animator, &same);
        uint8_t bytes[MOST_BYTES];
        require(lb_animator_save(server.animator, bytes, capacity, &size) == LB_OK);
        require(lb_animator_restore(copy.animator, bytes, size, NULL) == LB_OK);
        const lb_animator_state *now = first.animator->state;
        assert_memory_equal(copy.animator->state, now, first.animator->state_size);
        assert_int_equal(lb_animator_hash(copy.animator), lb_animator_hash(first.animator));
        const bool has[] = {now->span_count, now->notice_count, now->motion_count, now->warp_count,
                            now->inertia_duration > 0};
        for (size_t i = 0; i < LB_COUNT_OF(has); i++) {
            frames_with[i] += has[i];
        }
    }
    for (size_t i = 0; i < LB_COUNT_OF(frames_with); i++) {
        assert_true(frames_with[i] > 100);
    }
    close_peer(&first);
    close_peer(&server);
    close_peer(&copy);
}

static void a_two_layer_locomotion_graph_takes_512_bytes_and_64_a_joint_while_it_inertializes(void **state) {
    (void)state;
    const lb_library *library = scenario_library(SCENARIO_LOCOMOTION);
    const lb_animator_def def = locomotion_def();
    lb_animator *walker = lasting_animator(library, &def);
    assert_int_equal(lb_animator_layer_count(walker), 2);
    size_t joints = (size_t)lb_skeleton_joint_count(lb_library_skeleton(library)), largest[2] = {0}, size;
    dice d = {5};
    for (int frame = 0; frame < 10 * FRAMES; frame++) {
        steer_locomotion(walker, &d);
        uint8_t bytes[MOST_BYTES];
        require(lb_animator_save(walker, bytes, sizeof bytes, &size) == LB_OK);
        size_t *most = &largest[walker->state->inertia_duration > 0];
        *most = size > *most ? size : *most;
        require(lb_animator_advance(walker, 1.0 / 60) == LB_OK);
    }
    print_message("at most %zu bytes, and %zu while its %zu joints inertialize\n", largest[0], largest[1], joints);
    assert_in_range(largest[0], 1, 512);
    assert_in_range(largest[1], 1, 512 + 64 * joints);
}

// A ledger takes an event for a repeat only if one in doubt has its id.
static int32_t play_into_ledger(peer *self, lb_ledger *ledger, dice d, lb_ledger_verdict expected) {
    int32_t total = 0, count;
    for (uint64_t frame = 0; frame < FRAMES; frame++, total += count) {
        play_random_frame(self->animator, &d);
        const lb_fired_event *events = lb_animator_events(self->animator, &count);
        for (int32_t i = 0; i < count; i++) {
            assert_int_equal(lb_ledger_record(ledger, &(lb_ledger_entry){frame, 0, events[i].id, 0}), expected);
        }
    }
    return total;
}

static int compare_events(const void *a, const void *b) {
    const lb_ledger_entry *first = a, *second = b;
    return (first->event > second->event) - (first->event < second->event);
}

static void every_event_has_an_id_of_its_own_and_repeats_in_a_replay(void **state) {
    (void)state;
    static lb_ledger_entry sorted[8 * FRAMES];
    for (uint64_t seed = 0; seed < 8; seed++) {
        peer self;
        open_peer(&self, LB_SIMD_BEST, workout_def());
        lb_ledger *ledger;
        uint8_t bytes[MOST_BYTES];
        size_t size;
        require(lb_create_ledger(LB_COUNT_OF(sorted), NULL, &ledger, NULL) == LB_OK);
        require(lb_animator_save(self.animator, bytes, sizeof bytes, &size) == LB_OK);
        int32_t total = play_into_ledger(&self, ledger, (dice){seed}, LB_LEDGER_NEW), count;
        assert_true(total > 200);

        require(lb_animator_restore(self.animator, bytes, size, NULL) == LB_OK);
        lb_ledger_rewind(ledger, 0);
        assert_int_equal(play_into_ledger(&self, ledger, (dice){seed}, LB_LEDGER_REPEAT), total);
        lb_ledger_take_cancelled(ledger, &count);
        assert_int_equal(count, 0);

        lb_ledger_rewind(ledger, 0);
        const lb_ledger_entry *all = lb_ledger_take_cancelled(ledger, &count);
        require(count == total);
        qsort(memcpy(sorted, all, (size_t)count * sizeof *all), (size_t)count, sizeof *all, compare_events);
        for (int32_t i = 1; i < count; i++) {
            assert_int_not_equal(sorted[i].event, sorted[i - 1].event);
        }
        lb_destroy_ledger(ledger);
        close_peer(&self);
    }
}

static void retargeting_remembers_nothing_but_its_state_and_allocates_nothing(void **state) {
    (void)state;
    peer self;
    open_peer(&self, LB_SIMD_BEST, workout_def());
    lb_retargeter_def def = lb_default_retargeter_def();
    def.allocator = counting_allocator(&self.counts);
    def.pack = self.pack;
    def.source = def.target = lb_pack_skeleton(self.pack);
    lb_retargeter *retargeter;
    lb_pose *poses[2] = {self.pose, NULL};
    lb_error error;
    require_success(lb_create_retargeter(&def, &retargeter, &error) == LB_OK &&
                        lb_create_pose(def.target, &def.allocator, &poses[1], &error) == LB_OK,
                    &error);
    self.counts.calls = 0;
    uint64_t first = hash_retargeting(self.pack, retargeter, poses, 0);
    assert_int_equal(hash_retargeting(self.pack, retargeter, poses, 0), first);
    lb_destroy_pose(poses[1]);
    lb_destroy_retargeter(retargeter);
    close_peer(&self);
}

static void the_hash_of_playback_is_one_on_every_instruction_set(void **state) {
    (void)state;
    uint64_t scalar = 0;
    for (lb_simd simd = LB_SIMD_SCALAR; simd; simd = next_simd(simd)) {
        lb_pack *pack = open_pack(build, simd);
        uint64_t hash = hash_playback(pack);
        scalar = simd == LB_SIMD_SCALAR ? hash : scalar;
        assert_int_equal(hash, scalar);
        lb_close_pack(pack);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_snapshot_replays_alike_on_every_instruction_set_and_allocates_nothing),
        cmocka_unit_test(a_snapshot_holds_every_byte_of_the_state),
        cmocka_unit_test(a_two_layer_locomotion_graph_takes_512_bytes_and_64_a_joint_while_it_inertializes),
        cmocka_unit_test(every_event_has_an_id_of_its_own_and_repeats_in_a_replay),
        cmocka_unit_test(retargeting_remembers_nothing_but_its_state_and_allocates_nothing),
        cmocka_unit_test(the_hash_of_playback_is_one_on_every_instruction_set)};
    return cmocka_run_group_tests(tests, make_build, free_build);
}
