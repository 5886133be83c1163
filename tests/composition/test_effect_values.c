#include "core/matrix.h"
#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/effect_log.h"
#include "support/playback.h"

#include <string.h>

#define HALF_ROOT 0.70710678f

/// In its one second it goes 2 m along Z, and each joint rises 0.1 m in its parent.
static const clip_sketch walk = {"Walk", 1, 0, 0.1, .looping = true, .travel = {0, 0, 2}};

static const lb_library *library_of(const char *effects, const char *registry) {
    lb_document *document = sketched_document(&walk, 1);
    add_asset_text(document, "m.manifest.json", effects);
    add_asset_text(document, "r.registry.json", registry ? registry : "'overrides': []");
    add_asset_text(document, "walk.action.json", "'clip': '#Walk', 'manifest': '#m'");
    add_asset_text(document, "mirrored.action.json", "'clip': '#Walk', 'manifest': '#m', 'mirrored': true");
    return lasting_library(lasting_pack(document, NULL), NULL, 0);
}

static void begin(effect_log *log, const lb_library *library, const char *action, lb_effect_player_def def) {
    lb_animator_def moving = lb_default_animator_def();
    moving.root_mode = LB_ROOT_ENTITY;
    def.registry = lb_id_of("r");
    open_effect_log(log, library, lasting_animator(library, &moving), &def);
    require(lb_animator_play(log->animator, lb_id_of(action)) == LB_OK);
}

static lb_vec3 position_of(const lb_effect *effect) {
    const lb_travel at = effect->placement.position;
    return (lb_vec3){(float)at.x, (float)at.y, (float)at.z};
}

static const lb_effect *heard(const effect_log *log, const char *name) {
    return &last_command(log, name)->effect;
}

static const char placed[] =
    "'effects': ["
    "{'name': 'follow', 'kind': 'spawn', 'duration': 1, 'socket': 'LeftArm', 'position': [0.5, 0, 0], 'scale': [1, 2, "
    "3],"
    "'scale_multiplier': 2, 'scale_curve': [{'at': 0, 'value': 0}, {'at': 1, 'value': 1}]},"
    "{'name': 'stand', 'start': 0.25, 'duration': 0.5, 'socket': 'Hips', 'space': 'stand', 'volume': 0.8, 'pan': 0.5,"
    "'fade_in': 0.5, 'volume_curve': [{'at': 0, 'value': 0, 'easing': 'ease_in'}, {'at': 1, 'value': 1}],"
    "'pitch': 2, 'pitch_curve': [{'at': 0, 'value': 1}, {'at': 1, 'value': 2}]},"
    "{'name': 'world', 'kind': 'vfx', 'duration': 1, 'space': 'world', 'position': [7, 0, 0], 'faces_path': true,"
    "'path': {'points': [{}, {'position': [4, 0, 0]}]}, 'property': 'heat', 'fade_out': 1,"
    "'property_curve': [{'at': 0, 'value': -10}, {'at': 1, 'value': 20}]},"
    "{'name': 'shake', 'kind': 'shake', 'duration': 1, 'direction': [3, 0, 4], 'turns_with_character': true,"
    "'amplitude': 0.2, 'amplitude_curve': [{'at': 0, 'value': 1}, {'at': 1, 'value': 0}],"
    "'frequency_curve': [{'at': 0, 'value': 2}]},"
    "{'name': 'dust', 'kind': 'particles', 'start': 0.1, 'emission_curve': [{'at': 0, 'value': 3}]}]";

// The character stands at X = 100 and faces +X, so its left is -Z.
static void effects_have_their_places_and_their_parameters(void **state) {
    (void)state;
    effect_log log;
    begin(&log, library_of(placed, NULL), "walk", lb_default_effect_player_def());
    const lb_placement start = {{100, 0, 0}, {0, HALF_ROOT, 0, HALF_ROOT}};
    lb_animator_set_placement(log.animator, &start);
    play_effects(&log, 0.25, 4);
    assert_near(heard(&log, "dust")->emission, 3, 0);
    play_effects(&log, 0.25, 4);
    const lb_effect *follow = heard(&log, "follow"), *stand = heard(&log, "stand"), *world = heard(&log, "world");
    assert_vec3_near(position_of(follow), 101, 1.65, -0.75, 1e-5);
    assert_rotation_near(follow->placement.rotation, start.rotation, 1e-5);
    assert_vec3_near(follow->scale, 1, 2, 3, 1e-5);
    assert_vec3_near(lb_matrix_point(&follow->local, (lb_vec3){1, 1, 1}), 1.5, 2, 3, 1e-5);
    assert_vec3_near(position_of(stand), 100.5, 1.025, 0, 1e-5);
    assert_near(stand->volume, 0.8 * 0.25 * 0.5, 1e-6);
    assert_near(stand->pitch, 3, 1e-6);
    assert_vec3_near(position_of(world), 9, 0, 0, 1e-4);
    assert_rotation_near(world->placement.rotation, start.rotation, 1e-5);
    assert_near(world->property, 5, 1e-5);
    assert_near(world->weight, 0.5, 1e-6);
    assert_vec3_near(heard(&log, "shake")->direction, 0.8, 0, -0.6, 1e-5);
    assert_near(heard(&log, "shake")->amplitude, 0.1, 1e-6);
    assert_near(heard(&log, "shake")->frequency, 24, 1e-6);
    close_effect_log(&log);
}

static void a_mirrored_action_has_them_on_the_other_side(void **state) {
    (void)state;
    const lb_library *library = library_of(placed, NULL);
    effect_log log;
    begin(&log, library, "mirrored", lb_default_effect_player_def());
    play_effects(&log, 0.5, 4);
    assert_vec3_near(position_of(heard(&log, "follow")), -0.75, 1.65, 1, 1e-5);
    assert_vec3_near(heard(&log, "follow")->scale, 1, 2, 3, 1e-5);
    assert_int_equal(heard(&log, "follow")->joint, lb_skeleton_find_joint(lb_library_skeleton(library), "RightArm"));
    assert_near(heard(&log, "stand")->def->pan, -0.5, 0);
    assert_vec3_near(heard(&log, "shake")->direction, -0.6, 0, 0.8, 1e-5);
    assert_vec3_near(position_of(heard(&log, "world")), 9, 0, 0, 1e-4);
    close_effect_log(&log);
}

typedef struct walker {
    const lb_library *library;
    lb_pose *pose;
} walker;

static const lb_matrix *pose_walker(void *user, double time, lb_placement *placement) {
    const walker *self = user;
    lb_animator_def def = lb_default_animator_def();
    def.root_mode = LB_ROOT_ENTITY;
    lb_animator *animator;
    require(lb_create_animator(self->library, &def, &animator, NULL) == LB_OK);
    lb_animator_advance(animator, time);
    lb_animator_pose(animator, self->pose);
    *placement = lb_animator_placement(animator);
    lb_destroy_animator(animator);
    return lb_pose_to_model(self->pose);
}

static void a_query_gives_what_a_player_does(void **state) {
    (void)state;
    const lb_library *library = library_of(placed, NULL);
    const lb_manifest *manifest = lb_library_manifest(library, lb_id_of("m"));
    effect_log log;
    begin(&log, library, "walk", lb_default_effect_player_def());
    const lb_effect_stage stage = {pose_walker, &(walker){library, log.pose}};
    lb_effect found[8];
    for (int frame = 1; frame < 16; frame++) {
        play_effects(&log, 1.0 / 16, 16);
        int32_t count = lb_manifest_effects_at(manifest, frame / 16.0, 0, stage, found, LB_COUNT_OF(found));
        assert_int_equal(count, 3 + (frame >= 4 && frame <= 12));
        for (const lb_effect *asked = found; asked < found + count; asked++) {
            const lb_effect *played = heard(&log, asked->def->name);
            assert_near(lb_vec3_distance(position_of(asked), position_of(played)), 0, 1e-5);
            assert_near(lb_vec3_distance(asked->scale, played->scale), 0, 1e-6);
            assert_near(asked->volume, played->volume, 1e-6);
            assert_near(asked->property, played->property, 1e-5);
            assert_int_equal(asked->is_over, played->is_over);
            assert_int_equal(asked->index, played->index);
        }
    }
    assert_int_equal(lb_manifest_effects_at(manifest, 0.1, 0, stage, NULL, 0), 4);
    assert_int_equal(lb_manifest_effects_at(manifest, 0.2, 0.15, stage, found, 4), 4);
    assert_true(found[3].is_over);
    assert_near(found[3].age, 0.1, 1e-6);
    assert_int_equal(lb_manifest_effects_at(manifest, 1.5, 0.4, stage, NULL, 0), 0);
    assert_int_equal(lb_manifest_effect_at(manifest, 5, 0, stage).index, LB_NONE);
    close_effect_log(&log);
}

static void offsets_are_in_metres_under_a_scaled_root(void **state) {
    (void)state;
    lb_document *document = sketched_document(&walk, 1);
    lb_node *root = &document->model->nodes[lb_model_find_node(document->model, "Root")];
    root->rest.scale = (lb_vec3){0.01f, 0.01f, 0.01f};
    add_asset_text(document, "m.manifest.json", "'effects': [{'name': 'a', 'socket': 'Hips', 'position': [2, 0, 0]}]");
    walker self = {lasting_library(lasting_pack(document, NULL), NULL, 0), NULL};
    require(lb_create_pose(lb_library_skeleton(self.library), NULL, &self.pose, NULL) == LB_OK);
    const lb_effect effect = lb_manifest_effect_at(lb_library_manifest(self.library, lb_id_of("m")), 0, 0,
                                                   (lb_effect_stage){pose_walker, &self});
    assert_vec3_near(position_of(&effect), 2, 0.01, 0, 1e-5);
    assert_vec3_near(effect.scale, 1, 1, 1, 1e-5);
    lb_destroy_pose(self.pose);
}

static void variance_is_even_within_its_range_and_follows_from_the_seeds(void **state) {
    (void)state;
    const lb_library *library =
        library_of("'effects': [{'name': 'a', 'start': 0.5, 'pitch': 2, 'pitch_variance': 0.25}]", NULL);
    effect_log logs[3];
    for (int i = 0; i < 3; i++) {
        lb_effect_player_def def = lb_default_effect_player_def();
        def.seed = i == 2;
        begin(&logs[i], library, "walk", def);
    }
    int quarters[4] = {0};
    for (int cycle = 0; cycle < 400; cycle++) {
        for (int i = 0; i < 3; i++) {
            play_effects(&logs[i], 1, 1);
        }
        float pitch = heard(&logs[0], "a")->pitch;
        require(pitch >= 1.5f && pitch < 2.5f);
        quarters[(int)((pitch - 1.5f) * 4)]++;
        assert_true(heard(&logs[1], "a")->pitch == pitch && heard(&logs[2], "a")->pitch != pitch);
    }
    for (int i = 0; i < 4; i++) {
        assert_in_range(quarters[i], 70, 130);
    }
    for (int i = 0; i < 3; i++) {
        close_effect_log(&logs[i]);
    }
}

static lb_effect_overrides *set_of(const lb_library *library, const lb_effect_override *override) {
    lb_effect_overrides *set;
    lb_error error;
    require_success(lb_create_effect_overrides(lb_library_skeleton(library), override, 1, NULL, &set, &error) == LB_OK,
                    &error);
    return set;
}

static void assert_levels(const effect_log *log, const char *name, const double expected[4]) {
    const lb_effect *effect = heard(log, name);
    const float found[] = {effect->def->spatial_blend, effect->def->pan, effect->pitch, effect->volume};
    for (int i = 0; i < 4; i++) {
        assert_near(found[i], expected[i], 1e-6);
    }
}

static void each_level_of_overrides_replaces_only_its_own_fields(void **state) {
    (void)state;
    const lb_library *library = library_of("'effects': [{'name': 'a', 'group': 'g', 'loop': true, 'spatial_blend': "
                                           "0.1, 'pan': 0.1, 'pitch': 0.1, 'volume': 0.1},"
                                           "{'name': 'b', 'group': 'g', 'loop': true}]",
                                           "'overrides': [{'effect': 'a', 'pan': 0, 'pitch': 0.2, 'volume': 0.2}, "
                                           "{'effect': 'g', 'pan': 0.9, 'socket': 'Hips'}]");
    lb_effect_def values = lb_default_effect_def();
    values.pitch = values.volume = values.pan = 0.3f;
    lb_effect_overrides *runtime = set_of(library, &(lb_effect_override){"a", "pitch volume", &values});
    values.volume = 0.4f;
    lb_effect_overrides *once = set_of(library, &(lb_effect_override){"g", "volume", &values});
    effect_log log;
    begin(&log, library, "walk", lb_default_effect_player_def());
    assert_int_equal(lb_effect_player_override_play(log.player, lb_id_of("mirrored"), once), LB_ERROR_ARGUMENT);
    assert_int_equal(lb_effect_player_override_play(log.player, lb_id_of("walk"), once), LB_OK);
    assert_int_equal(lb_effect_player_add_overrides(log.player, runtime), LB_OK);
    for (int seeks = 0; seeks < 2; seeks++) {
        lb_animator_seek(log.animator, 0, 0);
        play_effects(&log, 0.25, 4);
        assert_levels(&log, "a", (const double[]){0.1, 0, 0.3, 0.4});
        assert_levels(&log, "b", (const double[]){1, 0.9, 1, 0.4});
        assert_near(heard(&log, "b")->placement.position.y, 1.025, 1e-5);
    }
    lb_animator_play(log.animator, lb_id_of("walk"));
    play_effects(&log, 0.25, 4);
    assert_levels(&log, "a", (const double[]){0.1, 0, 0.3, 0.3});
    lb_effect_player_remove_overrides(log.player, runtime);
    play_effects(&log, 0.25, 4);
    assert_levels(&log, "a", (const double[]){0.1, 0, 0.2, 0.2});
    assert_near(lb_manifest_effect(lb_library_manifest(library, lb_id_of("m")), 0)->volume, 0.1, 1e-6);
    lb_effect_player_remove_overrides(log.player, NULL);
    lb_destroy_effect_overrides(runtime);
    lb_destroy_effect_overrides(once);
    close_effect_log(&log);
}

static void values_and_changes_are_overridden_by_name(void **state) {
    (void)state;
    const lb_library *library = library_of(
        "'effects': [{'name': 'a', 'kind': 'vfx', 'duration': 1, 'values': [{'name': 'x', 'number': 1}, {'name': 'y', "
        "'number': 2}],"
        "'changes': [{'at': 0.5, 'component': 'Light', 'value': {'name': 'range', 'number': 1}}]}]",
        "'overrides': [{'effect': 'a', 'values': [{'name': 'y', 'number': 5}, {'name': 'z', 'number': 6}],"
        "'path': {'points': [{}, {'position': [0, 8, 0]}]}, 'changes': ["
        "{'component': 'Light', 'value': {'name': 'range', 'number': 9}}, {'at': 0.1, 'value': {'name': 'range'}}]}]");
    effect_log log;
    begin(&log, library, "walk", lb_default_effect_player_def());
    play_effects(&log, 0.5, 4);
    assert_heard(&log, "0.000 +a, 0.100 a.range, 0.500 a.range, ");
    require(log.commands[0].change != NULL);
    assert_near(log.commands[0].change->value.number, 9, 0);
    const lb_effect_def *def = heard(&log, "a")->def;
    const lb_vec3 found = {lb_effect_float(def, "x", 0), lb_effect_float(def, "y", 0), lb_effect_float(def, "z", 0)};
    assert_vec3_near(found, 1, 5, 6, 0);
    assert_near(heard(&log, "a")->placement.position.y, 4, 1e-4);
    const lb_effect_def none = lb_default_effect_def();
    lb_effect_overrides *bare = set_of(library, &(lb_effect_override){"a", "values", &none});
    lb_effect_player_add_overrides(log.player, bare);
    play_effects(&log, 0.25, 4);
    assert_int_equal(heard(&log, "a")->def->value_count, 0);
    lb_destroy_effect_overrides(bare);
    close_effect_log(&log);
}

static void a_host_makes_each_pooled_object_once(void **state) {
    (void)state;
    effect_log log;
    begin(
        &log,
        library_of(
            "'effects': [{'name': 'a', 'kind': 'spawn', 'model': 'a.glb', 'duration': 0.2},"
            "{'name': 'b', 'kind': 'spawn', 'model': 'b.glb', 'start': 0.3, 'duration': 0.1},"
            "{'name': 'twin', 'kind': 'spawn', 'model': 'a.glb', 'start': 0.5, 'duration': 0.5},"
            "{'name': 'fresh', 'kind': 'spawn', 'model': 'c.glb', 'start': 0.6, 'duration': 0.1, 'pooled': false},"
            "{'name': 'left', 'kind': 'spawn', 'model': 'd.glb', 'start': 0.8, 'duration': 0.1, 'stop_at_end': false}]",
            NULL),
        "walk", lb_default_effect_player_def());
    char objects[32] = {0};
    int made[4] = {0};
    for (int frame = 0; frame < 75; frame++) {
        play_effects(&log, 1.0 / 15, 15);
        for (const lb_effect_command *command = log.commands; command < log.commands + log.count; command++) {
            char model = command->effect.def->model[0], *object = &objects[command->slot];
            if (command->step == LB_EFFECT_START) {
                assert_int_equal(*object, command->pools ? model : 0);
                made[model - 'a'] += !command->pools;
                *object = model;
            } else if (command->step == LB_EFFECT_STOP && !command->pools) {
                *object = 0;
            }
        }
    }
    assert_memory_equal(made, ((const int[]){1, 1, 5, 5}), sizeof made);
    close_effect_log(&log);
}

typedef struct ear {
    lb_effect_bus *bus;
    void *owner;
    int starts, stops;
    bool leaves;
} ear;

static void hear_start(void *user, void *owner, const lb_effect_command *command) {
    ear *self = user;
    const lb_effect_def *def = command->effect.def;
    self->owner = owner;
    self->starts++;
    if (self->leaves) {
        lb_effect_bus_forget(self->bus, self);
    }
    if (strcmp(def->tag, "hit") == 0) {
        assert_int_equal(lb_effect_int(def, "damage", 0), 2000000001);
        assert_near(lb_effect_float(def, "push", 0), 1.5, 0);
        assert_true(lb_effect_bool(def, "heavy", false));
        assert_string_equal(lb_effect_string(def, "with", ""), "axe");
        assert_int_equal(lb_effect_int(def, "with", -1), -1);
        assert_string_equal(lb_effect_string(def, "nothing", "none"), "none");
        assert_string_equal(def->method, "Strike");
    }
}

static void hear_stop(void *user, void *owner, const lb_effect_command *command) {
    (void)owner, (void)command;
    ((ear *)user)->stops++;
}

static void script_events_reach_those_who_listen_for_their_tag(void **state) {
    (void)state;
    lb_effect_player_def def = lb_default_effect_player_def();
    require(lb_create_effect_bus(3, NULL, &def.bus, NULL) == LB_OK);
    def.owner = &def;
    ear ears[] = {{def.bus, .leaves = true}, {.bus = def.bus}, {.bus = def.bus}};
    const lb_id tags[] = {0, lb_id_of("hit"), lb_id_of("guard")};
    for (int i = 0; i < 3; i++) {
        const lb_effect_listener listener = {hear_start, hear_stop, .user = &ears[i]};
        assert_int_equal(lb_effect_bus_listen(def.bus, tags[i], &listener), LB_OK);
    }
    assert_int_equal(lb_effect_bus_listen(def.bus, 0, &(lb_effect_listener){0}), LB_ERROR_LIMIT);
    effect_log log;
    begin(&log,
          library_of(
              "'effects': [{'name': 'a', 'kind': 'script', 'tag': 'hit', 'method': 'Strike', 'start': 0.1, 'values': ["
              "{'name': 'damage', 'type': 'int', 'integer': 2000000001}, {'name': 'push', 'number': 1.5},"
              "{'name': 'heavy', 'type': 'bool', 'flag': true}, {'name': 'with', 'type': 'string', 'text': 'axe'}]},"
              "{'name': 'guard', 'kind': 'script', 'start': 0.2, 'duration': 0.5}, {'name': 'hit'}]",
              NULL),
          "walk", def);
    play_effects(&log, 2.4, 15);
    const int counts[] = {ears[0].starts, ears[0].stops, ears[1].starts, ears[1].stops, ears[2].starts, ears[2].stops};
    assert_memory_equal(counts, ((const int[]){1, 0, 3, 0, 3, 2}), sizeof counts);
    assert_ptr_equal(ears[1].owner, def.owner);
    close_effect_log(&log);
    lb_destroy_effect_bus(def.bus);
}

static void a_bad_file_is_refused_with_its_place_and_its_cause(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"m.manifest.json", "'effects': [{'name': 'a', 'socket': 'Hipz'}]",
         "/effects/0/socket: there is no bone or socket \"Hipz\"; did you mean \"Hips\"? (in the effect \"a\")"},
        {"m.manifest.json", "'effects': [{'name': 'a'}, {'name': 'a'}]", "/effects/1/name: another effect has it"},
        {"m.manifest.json", "'effects': [{'name': 'a', 'model': 'x.glb'}]",
         "/effects/0/model: an effect of the kind \"audio\""},
        {"m.manifest.json", "'effects': [{'name': 'a', 'min_distance': 60}]", "/effects/0/min_distance: it is above"},
        {"m.manifest.json", "'effects': [{'name': 'a', 'pitch_curve': [{'at': 1, 'value': 1}, {'at': 0, 'value': 1}]}]",
         "/effects/0/pitch_curve/1"},
        {"m.manifest.json", "'effects': [{'name': 'a', 'kind': 'vfx', 'values': [{'name': 'n', 'text': 'x'}]}]",
         "/effects/0/values/0/text: the type is float"},
        {"m.manifest.json", "'effects': [{'name': 'a', 'changes': [{'at': 2, 'value': {'name': 'n'}}]}]",
         "/effects/0/changes/0/at"},
        {"m.manifest.json",
         "'effects': [{'name': 'a', 'changes': [{'target': 'bone', 'bone': 'Tail', 'value': {'name': 'n'}}]}]",
         "/effects/0/changes/0/bone: there is no bone or socket \"Tail\""},
        {"r.registry.json", "'overrides': [{'effect': 'a', 'volume': -1}]", "/overrides/0/volume"},
        {"r.registry.json", "'overrides': [{'effect': 'a', 'socket': 'Tail'}]",
         "/overrides/0/socket: there is no bone"},
        {"a.action.json", "'clip': '#Walk', 'manifest': '#m'", "/manifest: there is no manifest \"m\""}};
    const lb_document *document = sketched_document(&walk, 1);
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        const char *message = asset_failure(document, cases[i][0], cases[i][1]);
        assert_contains(message, cases[i][0]);
        assert_contains(message, cases[i][2]);
    }
}

static void a_bad_definition_is_refused(void **state) {
    (void)state;
    const lb_library *library = library_of(placed, NULL);
    const lb_skeleton *skeleton = lb_library_skeleton(library);
    lb_effect_def values = lb_default_effect_def();
    lb_effect_overrides *set;
    lb_error error;
    lb_create_effect_overrides(skeleton, &(lb_effect_override){"a", "volume start", &values}, 1, NULL, &set, &error);
    assert_contains(error.message, "no field \"start\"");
    values.volume = NAN;
    lb_create_effect_overrides(skeleton, &(lb_effect_override){"a", "volume", &values}, 1, NULL, &set, &error);
    assert_contains(error.message, "/overrides/0/volume");
    assert_null(set);
    lb_animator *animator = lasting_animator(library, NULL);
    lb_effect_player_def def = lb_default_effect_player_def();
    lb_effect_player *player, *second;
    def.registry = lb_id_of("missing");
    assert_int_equal(lb_animator_add_effects(animator, &def, &player, NULL), LB_ERROR_ARGUMENT);
    assert_int_equal(lb_animator_add_effects(animator, NULL, &player, NULL), LB_OK);
    assert_int_equal(lb_animator_add_effects(animator, NULL, &second, NULL), LB_ERROR_ARGUMENT);
    assert_int_equal(lb_effect_player_update(player, NULL, &(lb_placement){.position.x = NAN}), LB_ERROR_ARGUMENT);
}

static bool play_made_in_code(const lb_allocator *allocator, void *user, lb_error *error) {
    const lb_pack *pack = user;
    lb_effect_def effect = lb_default_effect_def();
    effect.name = "a";
    effect.socket = "Head";
    const lb_manifest_def listed = {
        sizeof listed, 0, *allocator, lb_pack_skeleton(pack), (const lb_effect_def *[]){&effect}, 1};
    lb_action_def action = named_action("coded", "Walk");
    lb_library_def contents = {sizeof contents, 0, *allocator, &pack, 1, 1, (const lb_action_def *[]){&action}};
    lb_animator_def def = lb_default_animator_def();
    def.allocator = *allocator;
    lb_manifest *manifest = NULL;
    lb_library *library = NULL;
    lb_animator *animator = NULL;
    lb_effect_overrides *set = NULL;
    lb_effect_player *player = NULL;
    bool is_made = lb_create_manifest(&listed, &manifest, error) == LB_OK;
    action.own_manifest = manifest;
    is_made = is_made && lb_create_library(&contents, &library, error) == LB_OK &&
              lb_create_animator(library, &def, &animator, error) == LB_OK &&
              lb_animator_add_effects(animator, NULL, &player, error) == LB_OK &&
              lb_create_effect_overrides(listed.skeleton, &(lb_effect_override){"a", "pan", &effect}, 1, allocator,
                                         &set, error) == LB_OK;
    if (is_made) {
        int32_t count;
        lb_animator_play(animator, lb_id_of("coded"));
        lb_animator_advance(animator, 0.1);
        lb_effect_player_update(player, NULL, NULL);
        lb_effect_player_commands(player, &count);
        assert_int_equal(count, 2);
    }
    lb_destroy_effect_overrides(set);
    lb_destroy_animator(animator);
    lb_destroy_library(library);
    lb_destroy_manifest(manifest);
    return is_made;
}

static void a_manifest_made_in_code_plays_and_any_allocation_may_fail(void **state) {
    (void)state;
    lb_document *document = sketched_document(&walk, 1);
    add_asset_text(document, "m.manifest.json", placed);
    add_asset_text(document, "r.registry.json", "'overrides': [{'effect': 'a', 'volume': 2}]");
    fail_each_allocation(play_made_in_code, (void *)lasting_pack(document, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(effects_have_their_places_and_their_parameters),
                                       cmocka_unit_test(a_mirrored_action_has_them_on_the_other_side),
                                       cmocka_unit_test(a_query_gives_what_a_player_does),
                                       cmocka_unit_test(offsets_are_in_metres_under_a_scaled_root),
                                       cmocka_unit_test(variance_is_even_within_its_range_and_follows_from_the_seeds),
                                       cmocka_unit_test(each_level_of_overrides_replaces_only_its_own_fields),
                                       cmocka_unit_test(values_and_changes_are_overridden_by_name),
                                       cmocka_unit_test(a_host_makes_each_pooled_object_once),
                                       cmocka_unit_test(script_events_reach_those_who_listen_for_their_tag),
                                       cmocka_unit_test(a_bad_file_is_refused_with_its_place_and_its_cause),
                                       cmocka_unit_test(a_bad_definition_is_refused),
                                       cmocka_unit_test(a_manifest_made_in_code_plays_and_any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
