// What the operations on an effector's path share.
#ifndef LB_AUTHOR_EDIT_IK_PATHS_EFFECTOR_EDIT_H
#define LB_AUTHOR_EDIT_IK_PATHS_EFFECTOR_EDIT_H

#include "author/composition/solving/effector.h"
#include "author/composition/solving/frames.h"
#include "author/edit/ik_paths/ik_paths.h"

/// The first member of each operation's options.
typedef struct lb_effector_choice {
    const char *block, *chain;
    int32_t *key;
    int32_t key_count;
} lb_effector_choice;

// clang-format off
#define LB_EFFECTOR_FIELDS \
    {LB_FIELD(lb_effector_choice, block, STRING), .required = true, .help = "An IK override."}, \
    {LB_FIELD(lb_effector_choice, chain, STRING), \
     .help = "The effector, by its chain or its end; not needed if there is only one."}
#define LB_IK_KEYS_FIELD \
    {LB_LIST(lb_effector_choice, key, key_count, INT), .high = LB_MOST_IK_KEYS, .help = "From 0; all by default."}
// clang-format on

typedef struct lb_effector_edit {
    lb_edit *edit;
    /// Of the edit's copy.
    lb_comp_block *block;
    lb_ik_effector *effector;
    /// By key.
    bool *is_chosen;
    /// The rest is set by lb_pose_effector(), from the composition as it was.
    lb_node_linking linking;
    /// `mid` is LB_NONE unless the chain is a limb.
    lb_joint_id start, mid, end;
    int32_t object;
} lb_effector_edit;

/// Finds the effector. With `adds`, one is made for a chain that has none; without, it must have keys.
bool lb_open_effector(lb_edit *edit, const lb_effector_choice *choice, bool adds, lb_effector_edit *opened);

/// The same, and opens the character and the world for the calls below.
bool lb_pose_effector(lb_edit *edit, const lb_effector_choice *choice, bool adds, lb_effector_edit *opened);

/// Finds the chain's joints and the object again, after the effector has been changed.
bool lb_relink_effector(lb_effector_edit *opened);

/// Where the effector's space lies in the world at a key's time, and where the character is then.
lb_placement lb_effector_frame(const lb_effector_edit *opened, double key_time);
lb_placement lb_character_frame(const lb_effector_edit *opened, double key_time);

/// Takes a key from the space that lies at `from` in the world to that at `to`.
lb_ik_key lb_move_key(lb_ik_key key, lb_placement from, lb_placement to);

/// The key that keeps the chain as the layers below pose it. A straight limb gives no pole.
lb_ik_key lb_posed_key(const lb_effector_edit *opened, double key_time);

/// The matrices of the rest pose, or NULL.
const lb_matrix *lb_rest_matrices(const lb_effector_edit *opened);

#endif
