// What must hold of any composition: scrubbing is playing, and a split changes nothing.
#include "author/demo/demo.h"
#include "core/hash.h"
#include "runtime/pose/pose.h"
#include "support/composing.h"
#include "support/counting_allocator.h"
#include "support/dice.h"
#include "support/editing.h"

#include <stdio.h>
#include <string.h>

#define SECONDS 4
#define MOMENTS 400
#define PICK(d, list) (list)[roll_index(d, (int32_t)LB_COUNT_OF(list))]

typedef struct text {
    char letters[16000];
    int length;
} text;

static void add(text *to, const char *format, ...) LB_PRINTF(2, 3);
static void add(text *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    to->length += vsnprintf(to->letters + to->length, sizeof to->letters - (size_t)to->length, format, arguments);
    va_end(arguments);
    require(to->length < (int)sizeof to->letters);
}

static void add_clip_node(text *to, dice *d) {
    static const char *const clips[] = {"Idle", "Walk", "Run", "Jump", "Wave"};
    static const char *const beyonds[] = {"auto", "hold", "loop", "ping_pong"};
    static const char *const curves[] = {"", "",
                                         "{'at': 0.2, 'value': 2, 'easing': 'smooth'}, {'at': 0.9, 'value': -1}"};
    add(to, "'clip': {'clip': 'hero.glb#%s', ", PICK(d, clips));
    add(to, "'extrapolation': '%s', ", PICK(d, beyonds));
    add(to, "'speed_curve': [%s], ", PICK(d, curves));
    add(to, "'offset': %.2f, ", roll(d, 0, 1));
    add(to, "'speed': %.2f, 'event_loop_delay': 0.01}", roll(d, -1, 2));
}

static void add_block(text *to, dice *d, int index, const char *node) {
    add(to, "{'name': 'B%d', 'start': %.2f, ", index, roll(d, 0, SECONDS - 1));
    add(to, "'duration': %.2f, 'easing_in': 'smooth', ", roll(d, 1, 2));
    add(to, "'weight': %.2f, ", roll_index(d, 2) ? 1 : roll(d, 0.2, 1));
    add(to, "'transition_in': %.2f, ", roll_index(d, 2) ? 0 : roll(d, 0.1, 0.5));
    add(to, "'transition_out': %.2f, ", roll_index(d, 2) ? 0 : roll(d, 0.1, 0.5));
    if (node) {
        add(to, "%s}", node);
    } else {
        add_clip_node(to, d);
        add(to, "}");
    }
}

// Layers of clips, between which lie layers of one other node each.
static lb_evaluator *random_composition(dice *d, bool simulates) {
    static const char *const layers[] = {"", "'weight': 0.6, ", "'mask': 'arm.mask.json', ", "'mode': 'additive', "};
    static const char *const plain[] = {"'transform': {'bone': 'Neck', 'rotation': [0, 50, 0], 'keep': true}",
                                        "'transform': {'bone': 'Head', 'position': [0, 2, 0], 'space': 'world'}",
                                        "'pose': {'clip': 'hero.glb#Jump', 'time': 1}"};
    static const char *const simulated[] = {
        "'jiggle': {'roots': ['LeftForeArm']}", "'foot_ik': {}", "'look_at': {'targets': [{'offset': [1, 2, 3]}]}",
        "'trajectory': {'path': {'points': [{'position': [0, 0, 0]}, {'position': [2, 0, 3]}]}}"};
    text members = {.length = 0};
    add(&members, "'model': 'hero.glb', 'duration': %d, 'layers': [", SECONDS);
    for (int layer = 0, blocks = 0; layer < 8; layer++) {
        add(&members, "%s{'name': 'L%d', %s'blocks': [", layer ? ", " : "", layer, layer % 2 ? "" : PICK(d, layers));
        for (int i = 0; i < (layer % 2 ? 1 : 3); i++) {
            add(&members, "%s", i ? ", " : "");
            add_block(&members, d, blocks++,
                      layer % 2 == 0                  ? NULL
                      : simulates && roll_index(d, 4) ? PICK(d, simulated)
                                                      : PICK(d, plain));
        }
        add(&members, "]}");
    }
    return composed("%s]", members.letters);
}

static int offer_hero(void **state) {
    (void)state;
    lb_document *demo = lb_create_demo(NULL, &heard.error);
    require(demo);
    offer_file("hero.glb", demo);
    lb_destroy_document(demo);
    offer_asset("arm.mask.json",
                "'other_joints': 0, 'joints': [{'path': 'LeftShoulder', 'weight': 1, 'branch': true}]");
    return 0;
}

static lb_document *main_document(void) {
    lb_document *document;
    require(offered_files().load(NULL, "main.comp.json", &document, NULL) == LB_OK);
    return document;
}

static uint64_t hash_at(lb_evaluator *evaluator, double time) {
    const lb_composed moment = lb_evaluate(evaluator, time);
    uint64_t hash = lb_hash(moment.pose->rows, moment.pose->skeleton->shape.size * sizeof(float), 0);
    return lb_hash(&moment.placement, sizeof moment.placement, hash);
}

static void scrubbing_gives_the_bits_of_playing_and_allocates_nothing(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 8; seed++) {
        dice d = {seed};
        lb_evaluator *played = random_composition(&d, true);
        uint64_t hashes[MOMENTS + 1];
        for (int i = 0; i <= MOMENTS; i++) {
            hashes[i] = hash_at(played, (double)i * SECONDS / MOMENTS);
        }
        allocation_counts counts = {0};
        const lb_context context = {counting_allocator(&counts), .error = &heard.error};
        lb_arena *arena = lb_arena_create(&context.allocator, NULL);
        lb_document *document = main_document();
        lb_evaluator *scrubbed =
            lb_create_evaluator(arena, document, &(lb_evaluator_def){.loader = offered_files()}, &context);
        require_success(scrubbed, &heard.error);
        size_t calls = counts.calls;
        for (int i = 0; i < 60; i++) {
            int32_t moment = roll_index(&d, MOMENTS + 1);
            if (i % 3 == 0) {
                lb_evaluate_below(scrubbed, lb_composition_of(document)->layers[i % 8].blocks, roll(&d, 0, SECONDS));
            }
            assert_true(hash_at(scrubbed, (double)moment * SECONDS / MOMENTS) == hashes[moment]);
        }
        assert_int_equal(counts.calls, calls);
        lb_destroy_document(document);
        lb_arena_release(arena);
        assert_int_equal(counts.live, 0);
    }
}

static void assert_same_events(const lb_evaluator *a, const lb_evaluator *b) {
    lb_arena *arena = lb_arena_create(NULL, NULL);
    lb_doc_event *events[2];
    int32_t counts[2];
    require(lb_evaluator_events(a, arena, &events[0], &counts[0], NULL));
    require(lb_evaluator_events(b, arena, &events[1], &counts[1], NULL));
    require(counts[0] == counts[1]);
    for (int32_t i = 0; i < counts[0]; i++) {
        assert_near(events[0][i].time, events[1][i].time, 1e-4);
    }
    lb_arena_release(arena);
}

static void splitting_changes_no_pose_travel_or_event(void **state) {
    static const char *const joints[] = {"LeftHand", "RightFoot", "HeadTop_End"};
    (void)state;
    for (uint64_t seed = 100; seed < 140; seed++) {
        dice d = {seed};
        lb_evaluator *whole = random_composition(&d, false);
        lb_document *document = main_document();
        lb_editor *editor = editor_of(document);
        for (int i = 0; i < 3; i++) {
            try_edit(editor, LB_MERGE_NONE, "split-blocks --at %.4f", roll(&d, 1, 3));
        }
        require(lb_editor_document(editor)->assets[0].value != document->assets[0].value);
        lb_evaluator *split = try_evaluator(lb_editor_document(editor));
        require_success(split, &heard.error);
        for (int i = 0; i < 100; i++) {
            double time = roll(&d, 0, SECONDS);
            const char *joint = PICK(&d, joints);
            lb_vec3 expected = place_at(whole, joint, time);
            assert_vec3_near(place_at(split, joint, time), expected.x, expected.y, expected.z, 1e-3);
        }
        assert_same_events(whole, split);
        lb_destroy_editor(editor);
        lb_destroy_document(document);
    }
}

static bool create(const lb_allocator *allocator, void *document, lb_error *error) {
    lb_arena *arena = lb_arena_create(allocator, error);
    bool succeeded = arena && lb_create_evaluator(arena, document, &(lb_evaluator_def){.loader = offered_files()},
                                                  &(lb_context){*allocator, .error = error});
    lb_arena_release(arena);
    return succeeded;
}

static void running_out_of_memory_is_reported_and_leaks_nothing(void **state) {
    (void)state;
    const clip_sketch walk = {"Walk", 1, .travel = {0, 0, 1}};
    offer_file("small.glb", sketched_document(&walk, 1));
    offer_file("other.glb", sketched_document(&walk, 1));
    offer_asset("small.mask.json", "'joints': [{'path': 'LeftArm', 'weight': 0}]");
    offer_asset("inner.comp.json",
                "'layers': [{'name': 'L', 'blocks': [{'name': 'A', 'duration': 1, 'clip': {'clip': 'other.glb'}}]}]");
    const lb_document *outer = offer_asset(
        "outer.comp.json", "'model': 'small.glb', 'objects': [{'name': 'O', 'clip': 'other.glb'}], 'layers': [{'name': "
                           "'L', 'mask': 'small.mask.json', 'blocks': [{'name': 'A', 'duration': 1, 'clip': {'clip': "
                           "'inner.comp.json'}}]}]");
    fail_each_allocation(create, (void *)outer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scrubbing_gives_the_bits_of_playing_and_allocates_nothing),
        cmocka_unit_test(splitting_changes_no_pose_travel_or_event),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, offer_hero, NULL);
}
