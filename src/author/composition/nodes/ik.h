// The IK override node: limbs that follow keyed paths, and joints that are locked in place.
#ifndef LB_AUTHOR_COMPOSITION_NODES_IK_H
#define LB_AUTHOR_COMPOSITION_NODES_IK_H

#include "author/composition/solving/overrides.h"
#include "limber/ik.h"
#include "limber/ramp.h"

/// Effectors and locks together, in one node.
#define LB_MOST_IK_PARTS 64
#define LB_MOST_IK_KEYS 65536

/// What places are measured from, where no object is named.
typedef enum lb_ik_space {
    LB_IK_IN_WORLD,
    /// The character, which they then go with.
    LB_IK_ON_ROOT
} lb_ik_space;

typedef struct lb_ik_key {
    /// From 0 to 1 over the block. After a trim it may lie outside.
    double time;
    lb_vec3 position, pole;
    /// Of the chain's end.
    lb_quat rotation;
    /// Multiplies the limb's length.
    float stretch;
    /// Of the way to the next key.
    lb_easing easing;
    bool has_rotation, has_pole;
} lb_ik_key;

typedef struct lb_ik_effector {
    LB_OVERRIDES(lb_limb_def);
    /// A limb or a chain of the rig. With "", `start`, `mid` and `end` say which.
    const char *chain;
    const char *object;
    /// In order of time.
    lb_ik_key *keys;
    int32_t key_count;
    lb_ik_space space;
    float weight;
    /// Whether the path curves through its keys, or runs straight.
    bool smooth;
} lb_ik_effector;

typedef struct lb_ik_lock {
    const char *joint, *object;
    /// The moment whose place it keeps, as a key's time.
    double time;
    /// With `has_at`, its position instead.
    lb_vec3 at;
    lb_ik_space space;
    float weight;
    bool position, rotation, has_at;
} lb_ik_lock;

typedef struct lb_ik_def {
    lb_ik_effector *effectors;
    lb_ik_lock *locks;
    int32_t effector_count, lock_count;
    /// How far the body is pulled towards targets out of reach. Without `has_full_body`, as the rig has it.
    float full_body;
    bool has_full_body;
    /// Whether the level part of that pull moves the root, and not the hips.
    bool root_motion;
} lb_ik_def;

extern const lb_table lb_ik_table, lb_ik_effector_table, lb_ik_key_table, lb_ik_lock_table;

#endif
