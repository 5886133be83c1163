// What `limber run` prints: all that happens in a scene, and its state.
#ifndef LB_CLI_SCENE_TRACE_H
#define LB_CLI_SCENE_TRACE_H

#include "invocation.h"
#include "scene/host.h"
#include "trace_entry.h"

typedef struct lb_trace_options {
    bool json, why, has_every;
    double every;
    const char **joint;
    int32_t joint_count;
} lb_trace_options;

extern const lb_table lb_trace_options_table;

/// Runs a new host for `duration` seconds, rounded up to a tick.
bool lb_trace_scene(lb_host *host, double duration, const lb_trace_options *options, lb_invocation *call);

/// Writes an entry for one happening.
void lb_write_happening(lb_entry *entry, const lb_happening *happening);

/// Poses the host, and writes entries for its objects, their layers, and what its scene clips drive.
void lb_write_scene_state(lb_entry *entry, lb_host *host, const lb_trace_options *options);

/// The members of an entry for a command to a character.
void lb_write_effect(lb_entry *entry, const lb_object *object, const lb_effect_command *command);

#endif
