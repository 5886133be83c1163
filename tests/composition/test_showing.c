// What a manifest's effects look and sound like, for a character that walks along +X at 2 m/s.
#include "core/matrix.h"
#include "core/trig.h"
#include "runtime/effects/tables.h"
#include "scene/showing/preview.h"
#include "support/check.h"
#include "support/dice.h"
#include "support/files.h"
#include "support/playback.h"

#include <string.h>

#define SPEED 2
#define DURATION 6

typedef struct rehearsal {
    lb_error error;
    lb_arena *arena;
    lb_manifest *manifest;
    lb_showing *showing;
    lb_preview *preview;
    lb_effect_owner owner;
} rehearsal;

static const lb_matrix *pose_at(void *user, double time, lb_placement *placement) {
    (void)user;
    *placement = (lb_placement){{SPEED * time, 0, 0}, {0, 0, 0, 1}};
    return NULL;
}

static lb_effect_def effect_of(lb_effect_kind kind, float start, float duration) {
    static const char *const names[] = {"audio", "shake", "particles", "vfx", "spawn", "script"};
    lb_effect_def def = lb_default_effect_def();
    def.kind = kind;
    def.name = names[kind];
    def.start = start;
    def.duration = duration;
    def.sound = kind == LB_EFFECT_AUDIO ? "ring.wav" : "";
    def.model = kind == LB_EFFECT_SPAWN ? "chip.obj" : "";
    def.graph = kind == LB_EFFECT_VFX ? "Aura" : "";
    return def;
}

static bool begin(rehearsal *self, const lb_effect_def *effects, size_t count) {
    scratch_text("ring.wav", "");
    scratch_text("chip.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const lb_effect_def *list[8];
    for (size_t i = 0; i < count; i++) {
        list[i] = &effects[i];
    }
    lb_manifest_def def = lb_default_manifest_def();
    lb_document *document = sketched_document(NULL, 0);
    def.skeleton = lb_pack_skeleton(lasting_pack(document, NULL));
    def.effects = list;
    def.effect_count = count;
    *self =
        (rehearsal){.arena = lb_arena_create(NULL, NULL), .owner = {LB_MATRIX_IDENTITY, .joints = &self->owner.frame}};
    require_success(self->arena && lb_create_manifest(&def, &self->manifest, &self->error) == LB_OK, &self->error);
    self->showing = lb_create_showing(self->arena, NULL, &(lb_context){.error = &self->error});
    require_success(self->showing, &self->error);
    const lb_preview_def preview = {self->showing, self->manifest,  scratch_path("a.manifest.json"),
                                    &self->owner,  {pose_at, NULL}, DURATION};
    self->preview = lb_create_preview(self->arena, &preview, &self->error);
    return self->preview != NULL;
}

static void end(rehearsal *self) {
    lb_arena_release(self->arena);
    lb_destroy_manifest(self->manifest);
}

static lb_shown at(rehearsal *self, double time) {
    lb_shown shown;
    self->owner.origin.x = SPEED * time;
    require_success(lb_preview_seek(self->preview, time) && lb_showing_at(self->showing, time, &shown), &self->error);
    return shown;
}

static void a_burst_flies_within_its_cone_and_falls(void **state) {
    (void)state;
    lb_effect_def def = effect_of(LB_EFFECT_PARTICLES, 1, 0);
    def.count = 200;
    def.speed = 3;
    def.spread = 0.5f;
    def.gravity = 10;
    def.lifetime = 1;
    rehearsal self;
    require_success(begin(&self, &def, 1), &self.error);
    assert_int_equal(at(&self, 0.99).particle_count, 0);
    lb_shown shown = at(&self, 1.5);
    assert_int_equal(shown.particle_count, 200);
    double widest = 0;
    for (int32_t i = 0; i < shown.particle_count; i++) {
        lb_vec3 flight = lb_place_offset(shown.particles[i].position, (lb_place){SPEED, -10 * 0.5 * 0.5 / 2, 0});
        require(lb_vec3_length(flight) <= 3 * 0.5 + 1e-5);
        widest = fmax(widest, atan2f(hypotf(flight.x, flight.z), flight.y));
    }
    assert_near(widest, 0.49, 0.01);
    assert_int_equal(at(&self, 2).particle_count, 0);
    end(&self);
}

static void a_stream_follows_its_rate_its_curve_and_its_ending(void **state) {
    (void)state;
    const lb_ramp_point rising[] = {{0, 0, LB_EASE_LINEAR}, {1, 2, LB_EASE_LINEAR}};
    lb_effect_def def = effect_of(LB_EFFECT_PARTICLES, 1, 2);
    def.continuous = true;
    def.rate = 100;
    def.lifetime = 4;
    def.speed = 0;
    def.emission_curve = (lb_ramp){rising, 2};
    for (int waits = 0; waits < 2; waits++) {
        def.wait_for_completion = waits;
        rehearsal self;
        require_success(begin(&self, &def, 1), &self.error);
        // The integral of 100 t.
        lb_shown shown = at(&self, 2);
        assert_near(shown.particle_count, 50, 3);
        for (int32_t i = 1; i < shown.particle_count; i++) {
            double x = shown.particles[i].position.x;
            require(x > shown.particles[i - 1].position.x && x > SPEED && x <= 2 * SPEED + 1e-6);
        }
        assert_near(at(&self, 3.5).particle_count, waits ? 200 : 0, 3);
        end(&self);
    }
}

static void a_stream_that_is_joined_late_has_no_backlog(void **state) {
    (void)state;
    lb_effect_def def = effect_of(LB_EFFECT_PARTICLES, 0, 2);
    def.continuous = true;
    def.rate = 100;
    rehearsal self;
    require_success(begin(&self, &def, 1), &self.error);
    for (int i = 0; i < 2; i++) {
        const lb_effect_command command = {
            lb_manifest_effect_at(self.manifest, 0, 1.005 + 0.1 * i, (lb_effect_stage){0}),
            .step = i ? LB_EFFECT_UPDATE : LB_EFFECT_START};
        require(lb_showing_tell(self.showing, &self.owner, "", &command, 0.1 * i));
    }
    lb_shown shown;
    require(lb_showing_at(self.showing, 0.1, &shown));
    assert_int_equal(shown.particle_count, 10);
    end(&self);
}

static void a_graph_is_previewed_with_its_values(void **state) {
    (void)state;
    const lb_effect_value values[] = {{"Tint", "", LB_EFFECT_COLOR, .vector = {1, 0, 0}, .alpha = 1},
                                      {"Rate", "", LB_EFFECT_INT, .integer = 40, .alpha = 1},
                                      {"Lifetime", "", LB_EFFECT_FLOAT, .number = 5, .alpha = 1}};
    lb_effect_def def = effect_of(LB_EFFECT_VFX, 0, 1);
    def.values = values;
    def.value_count = 3;
    rehearsal self;
    require_success(begin(&self, &def, 1), &self.error);
    lb_shown shown = at(&self, 2);
    assert_int_equal(shown.particle_count, 40);
    assert_near(shown.particles->color[0] - shown.particles->color[1], 1, 1e-6);
    end(&self);
}

static double push_of(lb_shown shown) {
    return shown.shake_count > 0 ? shown.shakes->offset.y + shown.shakes->offset.z : 0;
}

static void a_shake_has_its_amplitude_and_frequency(void **state) {
    (void)state;
    const lb_ramp_point quickening[] = {{0, 1, LB_EASE_LINEAR}, {1, 3, LB_EASE_LINEAR}};
    lb_effect_def def = effect_of(LB_EFFECT_SHAKE, 1, 2);
    def.amplitude = 0.1f;
    def.frequency = 4;
    def.direction = (lb_vec3){0, 0, 5};
    def.space = LB_EFFECT_IN_WORLD;
    def.radius = 10;
    def.frequency_curve = (lb_ramp){quickening, 2};
    rehearsal self;
    require_success(begin(&self, &def, 1), &self.error);
    for (int i = 0; i < 50; i++) {
        double age = i * 0.0391, push = 0.1 * sin(2 * LB_PI * 4 * (age + age * age / 2));
        const lb_shown shown = at(&self, 1 + age);
        require(shown.shake_count == 1 && shown.shakes->radius == 10);
        assert_near(shown.shakes->offset.z, push, 1e-3);
    }
    assert_near(push_of(at(&self, 3.01)), 0, 0);
    end(&self);
}

static double place_of_model(rehearsal *self, double time) {
    lb_shown shown = at(self, time);
    return shown.model_count == 1 ? shown.models->origin.x + lb_matrix_column(shown.models->model, 3).x : -1;
}

static void a_model_follows_or_stands_and_goes_or_stays(void **state) {
    (void)state;
    const lb_effect_change hide = {"", "", {"visible", "", .type = LB_EFFECT_BOOL, .alpha = 1}, .at = 0.75f};
    lb_effect_def def = effect_of(LB_EFFECT_SPAWN, 1, 2);
    def.position.x = 0.25f;
    rehearsal self;
    for (int i = 0; i < 4; i++) {
        def.space = i & 1 ? LB_EFFECT_STANDS : LB_EFFECT_FOLLOWS;
        def.stop_at_end = i & 2;
        require_success(begin(&self, &def, 1), &self.error);
        assert_near(place_of_model(&self, 5), i & 2 ? -1 : 0.25 + SPEED * (i & 1 ? 1 : 5), 1e-5);
        assert_near(place_of_model(&self, 0.9), -1, 0);
        assert_near(place_of_model(&self, 2.004), 0.25 + SPEED * (i & 1 ? 1 : 2.004), 1e-5);
        end(&self);
    }
    def.changes = &hide;
    def.change_count = 1;
    require_success(begin(&self, &def, 1), &self.error);
    require(place_of_model(&self, 2.4) > 0 && place_of_model(&self, 2.6) < 0);
    lb_showing_allow_changes(self.showing, false);
    require(place_of_model(&self, 2.55) > 0);
    end(&self);
}

static void a_voice_ends_as_its_effect_does(void **state) {
    (void)state;
    lb_effect_def def = effect_of(LB_EFFECT_AUDIO, 0, 0);
    def.fade_out = 2;
    const double volumes[] = {
        [LB_EFFECT_FINISHED] = 0, [LB_EFFECT_RELEASED] = 1, [LB_EFFECT_INTERRUPTED] = 0.95, [LB_EFFECT_CANCELLED] = 0};
    rehearsal self;
    require_success(begin(&self, &def, 1), &self.error);
    for (int ending = 0; ending < 4; ending++) {
        lb_showing_clear(self.showing);
        lb_effect_command command = {lb_manifest_effect_at(self.manifest, 0, 0.25, (lb_effect_stage){0}), NULL,
                                     .step = LB_EFFECT_START};
        require(lb_showing_tell(self.showing, &self.owner, scratch_path("a"), &command, 1));
        command.step = LB_EFFECT_STOP;
        command.ending = (lb_effect_ending)ending;
        lb_shown shown;
        require(lb_showing_tell(self.showing, &self.owner, "", &command, 2) &&
                lb_showing_at(self.showing, 2.1, &shown));
        require(shown.voice_count == 1 && shown.voices->rings_out == (ending == LB_EFFECT_RELEASED));
        assert_string_equal(shown.voices->path, scratch_path("ring.wav"));
        assert_near(shown.voices->start, 0.75, 1e-9);
        assert_near(shown.voices->volume, volumes[ending], 1e-6);
        require(lb_showing_at(self.showing, 60, &shown) && shown.voice_count == 0);
    }
    end(&self);
}

static lb_effect_def roll_effect(dice *d, lb_effect_kind kind) {
    lb_effect_def def = effect_of(kind, (float)roll(d, 0, 3), roll_index(d, 2) ? (float)roll(d, 0, 3) : 0);
    def.space = (lb_effect_space)roll_index(d, 3);
    def.fade_in = (float)roll(d, 0, 1);
    def.fade_out = (float)roll(d, 0, 1);
    def.lifetime = (float)roll(d, 0.1, 2);
    def.loop = roll_index(d, 2);
    def.stop_at_end = roll_index(d, 2);
    def.continuous = roll_index(d, 2);
    def.wait_for_completion = roll_index(d, 2);
    lb_effect_def whole = lb_complete_effect(kind, &def);
    whole.name = def.name;
    whole.start = def.start;
    whole.duration = def.duration;
    return whole;
}

static double sum_of(lb_shown shown) {
    double sum = push_of(shown);
    for (int32_t i = 0; i < shown.particle_count; i++) {
        sum += shown.particles[i].position.x + shown.particles[i].position.z + shown.particles[i].color[3];
    }
    for (int32_t i = 0; i < shown.model_count; i++) {
        sum += shown.models[i].origin.x + lb_matrix_column(shown.models[i].model, 0).x;
    }
    return sum;
}

static void scrubbing_shows_what_playing_does(void **state) {
    (void)state;
    dice d = {7};
    for (int round = 0; round < 40; round++) {
        lb_effect_def defs[5];
        for (int kind = 0; kind < 5; kind++) {
            defs[kind] = roll_effect(&d, (lb_effect_kind)kind);
        }
        rehearsal self;
        require_success(begin(&self, defs, 5), &self.error);
        double played[DURATION * 24];
        for (int frame = 0; frame < DURATION * 24; frame++) {
            played[frame] = sum_of(at(&self, frame / 24.0));
        }
        for (int i = 0; i < 20; i++) {
            int frame = roll_index(&d, DURATION * 24);
            assert_near(sum_of(at(&self, frame / 24.0)), played[frame], 1e-9);
        }
        end(&self);
    }
}

static void a_missing_file_is_named_with_its_effect(void **state) {
    (void)state;
    lb_effect_def defs[] = {effect_of(LB_EFFECT_AUDIO, 0, 0), effect_of(LB_EFFECT_SPAWN, 0, 0)};
    defs[0].sound = "lost.wav";
    defs[1].model = "lost.glb";
    for (int i = 0; i < 2; i++) {
        rehearsal self;
        require(!begin(&self, &defs[i], 1));
        assert_contains(self.error.message, i ? "effect \"spawn\"" : "effect \"audio\"");
        assert_contains(self.error.message, i ? "lost.glb" : "lost.wav");
        end(&self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_flies_within_its_cone_and_falls),
        cmocka_unit_test(a_stream_follows_its_rate_its_curve_and_its_ending),
        cmocka_unit_test(a_stream_that_is_joined_late_has_no_backlog),
        cmocka_unit_test(a_graph_is_previewed_with_its_values),
        cmocka_unit_test(a_shake_has_its_amplitude_and_frequency),
        cmocka_unit_test(a_model_follows_or_stands_and_goes_or_stays),
        cmocka_unit_test(a_voice_ends_as_its_effect_does),
        cmocka_unit_test(scrubbing_shows_what_playing_does),
        cmocka_unit_test(a_missing_file_is_named_with_its_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
