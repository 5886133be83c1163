// Scene clips and cutscenes, as authored.
#ifndef LB_AUTHOR_ASSETS_SEQUENCE_H
#define LB_AUTHOR_ASSETS_SEQUENCE_H

#include "author/carried.h"
#include "runtime/sequencer/sequence.h"

/// Its track decides which members it has, and what they measure, so its angles are still degrees.
typedef struct lb_doc_scene_key {
    double time, amount;
    float *value;
    int32_t value_count;
    lb_key_easing easing;
    const char *name;
    bool on, loop;
    bool has_amount, has_on, has_easing;
} lb_doc_scene_key;

typedef struct lb_doc_scene_track {
    /// An lb_scene_channel, or a kind of cue.
    int32_t type;
    const char *target;
    lb_doc_scene_key *keys;
    int32_t key_count;
} lb_doc_scene_track;

typedef struct lb_doc_sequence {
    const char *name;
    double duration, speed;
    bool has_duration, loop;
    lb_doc_scene_track *tracks;
    int32_t track_count;
    lb_carried_list carried;
} lb_doc_sequence;

/// By a track's type, ending in NULL.
extern const char *const lb_scene_track_names[];

/// Seconds, before its speed: as given, or else to its last key.
double lb_doc_sequence_duration(const lb_doc_sequence *sequence);

#endif
