#include "scene/showing/shake.h"

#include "core/quaternion.h"
#include "core/scalar.h"
#include "core/trig.h"
#include "runtime/playback/placement.h"

#define CURVE_STEPS 64
#define ACROSS_SHARE 0.3
#define ACROSS_RATE 0.73

// The curve is summed on one grid whatever the age, so that the phase is smooth and needs no memory.
static double turns_by(const lb_effect_def *def, double age) {
    double step = (double)def->duration / CURVE_STEPS, turns = 0;
    for (int i = 0; i < CURVE_STEPS; i++) {
        turns +=
            lb_clamp(age - i * step, 0, step) * lb_ramp_value(def->frequency_curve, ((float)i + 0.5f) / CURVE_STEPS, 1);
    }
    turns += lb_max(age - def->duration, 0) * lb_ramp_value(def->frequency_curve, def->duration > 0 ? 1 : 0, 1);
    return turns * def->frequency;
}

lb_shake lb_shake_at(const lb_effect_run *run, double time) {
    const lb_effect effect = lb_run_at(run, time);
    double turns = turns_by(&run->def, effect.age + lb_max(time - run->now.time, 0));
    double left = lb_left_after(run->stop, run->tail, time), amplitude = effect.amplitude * left * left;
    lb_quat turn = lb_quat_multiply(lb_quat_between((lb_vec3){0, 1, 0}, effect.direction),
                                    lb_yaw_turn(2 * LB_PI * lb_effect_chance(effect.seed, 0, 0)));
    lb_vec3 offset = {(float)(amplitude * ACROSS_SHARE * lb_sin(2 * LB_PI * fmod(turns * ACROSS_RATE, 1))),
                      (float)(amplitude * lb_sin(2 * LB_PI * fmod(turns, 1))), 0};
    return (lb_shake){effect.placement.position, lb_quat_rotate(turn, offset), run->def.radius};
}
