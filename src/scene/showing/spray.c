#include "scene/showing/spray.h"

#include "core/quaternion.h"
#include "core/scalar.h"
#include "core/trig.h"

#include <string.h>
#include <strings.h>

// Seconds by which what is shown may lag what is told: the longest tick.
#define LONGEST_LAG 1
// Some cover is kept, so that even the brightest shows against white.
#define MOST_GLOW 0.6

enum {
    FOR_TILT,
    FOR_TURN,
    FOR_SPEED,
    FOR_LIFETIME,
    FOR_SIZE
};

static void take_vfx_value(lb_effect_def *def, const char *name, float number) {
    const struct {
        const char *name;
        float *member, highest;
    } known[] = {{"rate", &def->rate, LB_MAX_PARTICLES},
                 {"size", &def->particle_size, 100},
                 {"speed", &def->speed, 1000},
                 {"lifetime", &def->lifetime, 600}};
    for (size_t i = 0; i < LB_COUNT_OF(known); i++) {
        if (strcasecmp(name, known[i].name) == 0) {
            *known[i].member = (float)lb_clamp(number, 0.001, known[i].highest);
        }
    }
}

void lb_preview_vfx(lb_effect_def *def) {
    def->continuous = def->duration > 0 || def->loop;
    def->wait_for_completion = true;
    def->count = 60;
    def->rate = 160;
    def->lifetime = def->speed = 0.6f;
    def->spread = (float)LB_PI;
    def->color = (lb_vec3){0.2f, 0.6f, 1.5f};
    for (int32_t i = def->value_count - 1; i >= 0; i--) {
        const lb_effect_value *value = &def->values[i];
        if (value->type == LB_EFFECT_COLOR) {
            def->color = value->vector;
            def->opacity = value->alpha;
        } else if (value->type == LB_EFFECT_FLOAT || value->type == LB_EFFECT_INT) {
            take_vfx_value(def, value->name, value->type == LB_EFFECT_INT ? (float)value->integer : value->number);
        }
    }
}

static double highest_point(lb_ramp ramp) {
    double highest = 0;
    for (int32_t i = 0; i < ramp.count; i++) {
        highest = lb_max(highest, ramp.points[i].value);
    }
    return highest > 0 ? highest : 1;
}

// A graph's driven property thins its particles, as a share of the most that it gets to.
static double emission_of(const lb_effect_def *def, const lb_effect *effect) {
    bool is_driven = def->kind == LB_EFFECT_VFX && def->property[0] && def->property_curve.count > 0;
    return effect->emission * (is_driven ? effect->property / highest_point(def->property_curve) : 1);
}

static float encoded(double linear) {
    return (float)(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

// A colour that is brighter than white keeps its hue, and glows.
static void paint(lb_particle *particle, lb_vec3 color, float opacity) {
    double peak = lb_max(lb_max(color.x, color.y), lb_max(color.z, 1));
    particle->color[0] = encoded(color.x / peak);
    particle->color[1] = encoded(color.y / peak);
    particle->color[2] = encoded(color.z / peak);
    particle->color[3] = opacity;
    particle->glow = (float)(MOST_GLOW * (1 - 1 / peak));
}

static void add_mote(lb_buffer *spray, const lb_effect_run *run, const lb_effect *effect, double time, int64_t index) {
    const lb_effect_def *def = &run->def;
    double rise = 1 - lb_effect_chance(effect->seed, index, FOR_TILT) * (1 - lb_cos(def->spread));
    double turn = 2 * LB_PI * lb_effect_chance(effect->seed, index, FOR_TURN), out = sqrt(lb_max(1 - rise * rise, 0));
    lb_vec3 way = {(float)(out * lb_cos(turn)), (float)rise, (float)(out * lb_sin(turn))};
    float speed = def->speed * (1 - 0.6f * lb_effect_chance(effect->seed, index, FOR_SPEED));
    float scale = (fabsf(effect->scale.x) + fabsf(effect->scale.y) + fabsf(effect->scale.z)) / 3;
    float size = def->particle_size * scale * (0.75f + 0.5f * lb_effect_chance(effect->seed, index, FOR_SIZE));
    lb_mote mote = {
        {effect->placement.position, .radius = size / 2},
        lb_quat_rotate(effect->placement.rotation, lb_vec3_multiply(lb_vec3_scale(way, speed), effect->scale)),
        def->gravity,
        time,
        def->lifetime * (1 - 0.3 * lb_effect_chance(effect->seed, index, FOR_LIFETIME)),
        INFINITY,
        0,
        run->serial};
    paint(&mote.particle, run->has_color ? run->color : def->color, def->opacity);
    lb_buffer_append(spray, &mote, sizeof mote);
}

static void keep_newest(lb_buffer *spray) {
    size_t most = LB_MAX_PARTICLES * sizeof(lb_mote);
    if (spray->size > most) {
        memmove(spray->data, spray->data + spray->size - most, most);
        lb_buffer_truncate(spray, most);
    }
}

// Van der Corput's sequence, from 0 up to 1: any run of it has nearly the right share below any level.
static double spread_evenly(int64_t index) {
    double value = 0, digit = 1;
    for (; index > 0; index /= 2) {
        digit /= 2;
        value += digit * (double)(index % 2);
    }
    return value;
}

// Emission is a row of beats, evenly spaced in the effect's age. Each is a burst, or else one particle's chance.
void lb_emit_motes(lb_buffer *spray, const lb_effect_run *run, bool is_first) {
    const lb_effect_def *def = &run->def;
    double peak = highest_point(def->emission_curve), burst = lb_min(def->count * peak, LB_MAX_PARTICLES);
    double rate = def->continuous ? lb_min(def->rate * peak, LB_MAX_PARTICLES) : 1.0 / def->lifetime;
    double from = run->before.effect.age, to = run->now.effect.age, span = run->now.time - run->before.time;
    double first = is_first ? ceil(from * rate) : floor(from * rate) + 1;
    double last = def->continuous || def->loop ? floor(to * rate) : 0;
    // Nothing is born at the very end, or so long ago that it has died or been pushed out.
    last = def->duration > 0 ? lb_min(last, ceil(def->duration * rate - 1e-4) - 1) : last;
    first = lb_max(first, last - LB_MAX_PARTICLES / (def->continuous ? 1 : lb_max(burst, 1)));
    for (int64_t beat = (int64_t)lb_max(first, 0); !run->is_hidden && rate > 0 && (double)beat <= last; beat++) {
        double time = run->before.time + (to > from ? span * ((double)beat / rate - from) / (to - from) : 0);
        if (time < run->now.time - def->lifetime - LONGEST_LAG) {
            continue;
        }
        const lb_effect effect = lb_run_at(run, time);
        double share = emission_of(def, &effect) / peak;
        int64_t count =
            def->continuous ? spread_evenly(beat) < share : (int64_t)lb_clamp(burst * share + 0.5, 0, LB_MAX_PARTICLES);
        for (int64_t i = 0; i < count; i++) {
            add_mote(spray, run, &effect, time, beat * LB_MAX_PARTICLES + i);
        }
    }
    keep_newest(spray);
}

void lb_cut_motes(lb_buffer *spray, const lb_effect_run *run) {
    lb_mote *motes = (lb_mote *)spray->data;
    for (size_t i = 0; i < spray->size / sizeof *motes; i++) {
        if (motes[i].run == run->serial) {
            motes[i].stop = run->stop;
            motes[i].tail = run->tail;
        }
    }
}

void lb_forget_motes(lb_buffer *spray, double time) {
    lb_mote *motes = (lb_mote *)spray->data;
    size_t kept = 0;
    for (size_t i = 0; i < spray->size / sizeof *motes; i++) {
        if (time < lb_min(motes[i].birth + motes[i].lifetime, motes[i].stop + motes[i].tail)) {
            motes[kept++] = motes[i];
        }
    }
    lb_buffer_truncate(spray, kept * sizeof *motes);
}

void lb_show_motes(const lb_buffer *spray, double time, lb_buffer *particles) {
    const lb_mote *motes = (const lb_mote *)spray->data;
    for (size_t i = 0; i < spray->size / sizeof *motes; i++) {
        const lb_mote *mote = &motes[i];
        double age = time - mote->birth, share = age / mote->lifetime;
        if (age >= 0 && share < 1) {
            lb_particle particle = mote->particle;
            particle.position = lb_place_move(particle.position, lb_vec3_scale(mote->velocity, (float)age));
            particle.position.y -= mote->gravity * age * age / 2;
            particle.color[3] *= (float)(1 - share * share) * lb_left_after(mote->stop, mote->tail, time);
            lb_buffer_append(particles, &particle, sizeof particle);
        }
    }
}
