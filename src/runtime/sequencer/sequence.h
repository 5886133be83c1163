// A sequence is a scene clip or a cutscene as a pack stores it, and is played in place.
#ifndef LB_RUNTIME_SEQUENCER_SEQUENCE_H
#define LB_RUNTIME_SEQUENCER_SEQUENCE_H

#include "limber/sequencer.h"
#include "runtime/pack/container.h"

/// Time is counted in whole ticks, so that it never drifts. A millisecond is whole, and so is a frame at 24, 25, 30,
/// 50, 59.94, 60, 72, 90, 120 and 144 Hz.
#define LB_TICKS_PER_SECOND 3600000

/// A day at the least speed.
#define LB_LONGEST_SEQUENCE ((int64_t)LB_TICKS_PER_SECOND * 86400 * 1000)
#define LB_LEAST_SEQUENCE_SPEED 0.001
#define LB_MOST_SEQUENCE_SPEED 1000
#define LB_LARGEST_SCENE_VALUE 1e9f

/// A track's kind is an lb_scene_channel, or one of these, whose keys are cues.
enum {
    LB_SCENE_CHANNEL_COUNT = LB_SCENE_FOG_RANGE + 1,
    LB_SCENE_SKELETAL = LB_SCENE_CHANNEL_COUNT,
    LB_SCENE_AUDIO,
    LB_SCENE_SCRIPT,
    LB_SCENE_TRACK_KIND_COUNT
};

/// How a value gets from a key to the next.
typedef enum lb_key_easing {
    LB_EASING_LINEAR,
    LB_EASING_STEP,
    LB_EASING_IN,
    LB_EASING_OUT,
    LB_EASING_IN_OUT,
    LB_EASING_COUNT
} lb_key_easing;

typedef struct lb_sequence_key {
    /// From the start of a play, so with the clip's speed applied. Never less than that of the key before.
    int64_t tick;
    /// A cue's amount is the first.
    float values[4];
    /// For a cue.
    lb_span name;
    lb_id subject;
    uint16_t easing, loop;
} lb_sequence_key;

typedef struct lb_sequence_track {
    /// There is at least one key.
    lb_span target_name, keys;
    lb_id target;
    uint32_t kind;
} lb_sequence_track;

/// The head of a section.
typedef struct lb_sequence {
    lb_stored_asset asset;
    /// Ticks, above 0.
    int64_t duration;
    /// For turning ticks back into the seconds that were authored.
    double speed;
    lb_span tracks;
    lb_id id;
    /// Of the whole section.
    uint32_t size;
    uint32_t is_looping, is_cutscene;
} lb_sequence;

_Static_assert(sizeof(lb_sequence_key) == 40 && sizeof(lb_sequence_track) == 24 && sizeof(lb_sequence) == 56,
               "the stored structs must have the same layout everywhere");

/// How many floats a channel has; 0 for a track of cues.
int32_t lb_scene_width(uint32_t kind);

static inline bool lb_scene_is_for_cutscenes(uint32_t kind) {
    return kind >= LB_SCENE_INPUT_BLOCKED && kind != LB_SCENE_SKELETAL;
}

static inline bool lb_is_sequence_section(uint32_t kind) {
    return kind == LB_SECTION_SCENE_CLIP || kind == LB_SECTION_CUTSCENE;
}

/// What is damaged in a section that lies at a multiple of 8, such as "keys", or NULL.
const char *lb_sequence_fault(const void *bytes, size_t size, bool is_cutscene);

/// The index of the first key that is later than `tick`, or their count.
uint32_t lb_sequence_key_after(const lb_sequence_key *keys, uint32_t count, int64_t tick);

/// `seconds` is not negative.
static inline int64_t lb_ticks_of(double seconds) {
    return (int64_t)(seconds * LB_TICKS_PER_SECOND + 0.5);
}

static inline const void *lb_sequence_array(const lb_sequence *sequence, lb_span span) {
    return (const uint8_t *)sequence + span.offset;
}

static inline const char *lb_sequence_text(const lb_sequence *sequence, lb_span span) {
    return span.count > 0 ? (const char *)sequence + span.offset : "";
}

#endif
