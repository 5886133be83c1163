// Every parameter of an effect, once. Each list is given what makes a row of a plain field, of a list and of a curve.
#ifndef LB_RUNTIME_EFFECTS_PARAMETERS_H
#define LB_RUNTIME_EFFECTS_PARAMETERS_H

/// Seconds.
#define LB_LONGEST_EFFECT 1000000

// clang-format off
#define LB_SHARED_EFFECT_PARAMETERS(FIELD, LIST, CURVE) \
    FIELD(socket, STRING, .help = "A bone or a socket. Without it, the character's origin.") \
    FIELD(space, CHOICE, .choices = lb_effect_space_names, \
          .help = "Whether it follows its socket, stands where that was at its start, or lies in the world.") \
    FIELD(position, VEC3, .unit = LB_UNIT_METRES, .low = -1e6, .high = 1e6, .help = "Its offset in that space.") \
    FIELD(rotation, QUAT, .help = "Its turn in that space.") \
    FIELD(scale, VEC3, .low = -1e4, .high = 1e4, .initial = "1,1,1", .help = "Its scale in that space.") \
    FIELD(fade_in, FLOAT, .unit = LB_UNIT_SECONDS, .high = 3600, .help = "Over which its weight rises.") \
    FIELD(fade_out, FLOAT, .unit = LB_UNIT_SECONDS, .high = 3600, .help = "Over which its weight falls.") \
    FIELD(loop, BOOL, \
          .help = "Whether it repeats while it lasts. With no duration, it then lasts to the end of the play.") \
    FIELD(stop_at_end, BOOL, .initial = "true", \
          .help = "Whether what it made goes at its end. Otherwise that plays out, or stays.") \
    FIELD(pooled, BOOL, .initial = "true", .help = "Whether what it made is kept, for the next with its asset.") \
    FIELD(path, STRUCT, .table = &lb_spline_table, .help = "What it travels along, from its offset.") \
    FIELD(faces_path, BOOL, .help = "Whether its +Z turns along its path.") \
    LIST(changes, change_count, .table = &lb_effect_change_table, \
         .help = "Properties that the host sets, and methods that it calls, while it lasts.")

#define LB_AUDIO_PARAMETERS(FIELD, LIST, CURVE) \
    FIELD(sound, STRING, .is_path = true, .help = "The sound's file.") \
    FIELD(volume, FLOAT, .high = 16, .initial = "1", .help = "1 is as recorded.") \
    FIELD(pitch, FLOAT, .low = 0.01, .high = 16, .initial = "1", .help = "1 is as recorded, and 2 an octave up.") \
    FIELD(pitch_variance, FLOAT, .high = 1, .help = "The largest share by which each start changes the pitch.") \
    FIELD(pan, FLOAT, .low = -1, .high = 1, .help = "From left to right, as far as the sound is not spatial.") \
    FIELD(spatial_blend, FLOAT, .high = 1, .initial = "1", .help = "0 is heard everywhere, and 1 from its place.") \
    FIELD(min_distance, FLOAT, .unit = LB_UNIT_METRES, .high = 1e6, .initial = "1", \
          .help = "Within which the sound is whole.") \
    FIELD(max_distance, FLOAT, .unit = LB_UNIT_METRES, .high = 1e6, .initial = "50", \
          .help = "Beyond which it is silent.") \
    CURVE(volume_curve, "Multiplies the volume, from 0 to 1 through the effect.") \
    CURVE(pitch_curve, "Multiplies the pitch.")

#define LB_SHAKE_PARAMETERS(FIELD, LIST, CURVE) \
    FIELD(source, STRING, .help = "The name of a shake of the host's own.") \
    FIELD(amplitude, FLOAT, .unit = LB_UNIT_METRES, .high = 100, .initial = "0.05", \
          .help = "How far a camera moves.") \
    FIELD(frequency, FLOAT, .unit = LB_UNIT_HERTZ, .high = 1000, .initial = "12", .help = "How quickly it shakes.") \
    FIELD(direction, VEC3, .low = -1e6, .high = 1e6, .initial = "0,1,0", .help = "The shake's main axis.") \
    FIELD(turns_with_character, BOOL, \
          .help = "Whether the direction is in the character's space at the start, and not the world's.") \
    FIELD(radius, FLOAT, .unit = LB_UNIT_METRES, .high = 1e6, .initial = "20", \
          .help = "Within which cameras are shaken.") \
    CURVE(amplitude_curve, "Multiplies the amplitude, from 0 to 1 through the effect.") \
    CURVE(frequency_curve, "Multiplies the frequency.")

#define LB_PARTICLE_PARAMETERS(FIELD, LIST, CURVE) \
    FIELD(system, STRING, .help = "The name of a particle system of the host's own.") \
    FIELD(continuous, BOOL, .help = "Whether particles come all through the effect, and not in one burst.") \
    FIELD(count, INT, .high = 100000, .initial = "20", .help = "The particles in a burst.") \
    FIELD(rate, FLOAT, .unit = LB_UNIT_HERTZ, .high = 100000, .initial = "30", \
          .help = "The particles in a second, if they are continuous.") \
    FIELD(wait_for_completion, BOOL, .initial = "true", \
          .help = "Whether the particles that are alive at the end live out their time.") \
    FIELD(lifetime, FLOAT, .unit = LB_UNIT_SECONDS, .low = 0.001, .high = 600, .initial = "0.8", \
          .help = "Of a particle, where the host has no system of its own.") \
    FIELD(particle_size, FLOAT, .unit = LB_UNIT_METRES, .high = 100, .initial = "0.06", .help = "Across a particle.") \
    FIELD(speed, FLOAT, .high = 1000, .initial = "1", .help = "Metres a second, along the effect's +Y.") \
    FIELD(spread, FLOAT, .unit = LB_UNIT_ANGLE, .high = 180, .initial = "45", .help = "How far from +Y they fly.") \
    FIELD(gravity, FLOAT, .low = -1000, .high = 1000, .help = "Metres a second squared, downwards.") \
    FIELD(color, VEC3, .high = 1000, .initial = "1,1,1", .help = "Linear RGB.") \
    FIELD(opacity, FLOAT, .high = 1, .initial = "1", .help = "Of a new particle.") \
    CURVE(emission_curve, "Multiplies the rate or the count, from 0 to 1 through the effect.")

#define LB_SCALE_PARAMETERS(FIELD, LIST, CURVE) \
    FIELD(scale_multiplier, FLOAT, .high = 1e4, .initial = "1", .help = "Multiplies the scale.") \
    CURVE(scale_curve, "Multiplies the scale, from 0 to 1 through the effect.")

#define LB_VALUE_PARAMETERS(FIELD, LIST, CURVE) \
    LIST(values, value_count, .table = &lb_effect_value_table, \
         .help = "A graph's parameters, or a script event's payload.")

#define LB_VFX_PARAMETERS(FIELD, LIST, CURVE) \
    FIELD(graph, STRING, .help = "The name of the host's VFX graph.") \
    FIELD(property, STRING, .help = "A float parameter of the graph, which the property curve drives.") \
    CURVE(property_curve, "That parameter's value, from 0 to 1 through the effect.")

#define LB_SPAWN_PARAMETERS(FIELD, LIST, CURVE) \
    FIELD(model, STRING, .is_path = true, .help = "The file of the model that is spawned.")

#define LB_SCRIPT_PARAMETERS(FIELD, LIST, CURVE) \
    FIELD(tag, STRING, .help = "What listeners know the event by. Without it, the effect's name.") \
    FIELD(method, STRING, .help = "A method that the host calls on what is at the socket.")

#define LB_EFFECT_PARAMETERS(FIELD, LIST, CURVE) \
    LB_SHARED_EFFECT_PARAMETERS(FIELD, LIST, CURVE) \
    LB_AUDIO_PARAMETERS(FIELD, LIST, CURVE) \
    LB_SHAKE_PARAMETERS(FIELD, LIST, CURVE) \
    LB_PARTICLE_PARAMETERS(FIELD, LIST, CURVE) \
    LB_SCALE_PARAMETERS(FIELD, LIST, CURVE) \
    LB_VALUE_PARAMETERS(FIELD, LIST, CURVE) \
    LB_VFX_PARAMETERS(FIELD, LIST, CURVE) \
    LB_SPAWN_PARAMETERS(FIELD, LIST, CURVE) \
    LB_SCRIPT_PARAMETERS(FIELD, LIST, CURVE)
// clang-format on

/// By lb_effect_space, ending in NULL.
extern const char *const lb_effect_space_names[];

#endif
