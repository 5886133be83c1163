// The particles that effects have emitted. Each is a function of its effect's seed, its number and its age, so the
// same ones fly whatever the rate of updates.
#ifndef LB_SCENE_SHOWING_SPRAY_H
#define LB_SCENE_SHOWING_SPRAY_H

#include "scene/showing/run.h"

/// At once. Past this, the oldest make way.
#define LB_MAX_PARTICLES 100000

/// A spray is a buffer of these, oldest first.
typedef struct lb_mote {
    /// As it is born.
    lb_particle particle;
    lb_vec3 velocity;
    float gravity;
    double birth, lifetime;
    /// It fades over `tail` seconds from `stop`, if its effect takes it away.
    double stop, tail;
    uint64_t run;
} lb_mote;

/// Gives a VFX graph's definition the particles that stand for it.
void lb_preview_vfx(lb_effect_def *def);

/// Adds those born between the run's two samples. `is_first` includes the earlier one's own moment.
void lb_emit_motes(lb_buffer *spray, const lb_effect_run *run, bool is_first);

/// Has the particles of a run that has stopped fade as it does.
void lb_cut_motes(lb_buffer *spray, const lb_effect_run *run);

void lb_forget_motes(lb_buffer *spray, double time);

/// Appends an lb_particle for each that is alive.
void lb_show_motes(const lb_buffer *spray, double time, lb_buffer *particles);

#endif
