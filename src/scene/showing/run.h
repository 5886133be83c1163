// One run of an effect, as a showing keeps it.
#ifndef LB_SCENE_SHOWING_RUN_H
#define LB_SCENE_SHOWING_RUN_H

#include "scene/showing/effect_files.h"
#include "scene/showing/showing.h"

typedef struct lb_effect_sample {
    double time;
    /// Its `def` is not kept.
    lb_effect effect;
} lb_effect_sample;

typedef struct lb_effect_run {
    /// No other run of the showing has it.
    uint64_t serial;
    const lb_effect_owner *owner;
    /// As it was last told. A VFX graph's has the particles that stand for it.
    lb_effect_def def;
    /// Its sound or its model.
    lb_effect_file file;
    /// The last two that were told.
    lb_effect_sample before, now;
    /// The second is infinite until it stops. It then fades over `tail` seconds, which are infinite if it stays.
    double start, stop, tail;
    /// From the changes that it has been given.
    bool is_hidden, has_color;
    lb_vec3 color;
} lb_effect_run;

/// The effect at a time: between its last two samples, or else as the nearer has it.
lb_effect lb_run_at(const lb_effect_run *run, double time);

/// What is left at a time of something that fades over `tail` seconds from `stop`.
float lb_left_after(double stop, double tail, double time);

/// The effect's place at a time, with the world's axes and measured from `origin`. One that follows its socket is
/// where its owner has that now, even after its stop.
lb_matrix lb_run_matrix(const lb_effect_run *run, double time, lb_travel *origin);

/// From 0 up to 1, and the same for the same three numbers.
float lb_effect_chance(uint32_t seed, int64_t index, uint32_t purpose);

#endif
