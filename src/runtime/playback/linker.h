// Making a library: each packed asset's references are looked up once, and the result is kept by its id.
#ifndef LB_RUNTIME_PLAYBACK_LINKER_H
#define LB_RUNTIME_PLAYBACK_LINKER_H

#include "runtime/pack/pack.h"
#include "runtime/playback/assets.h"

/// Among entries of one kind and id, the first of these hides the rest.
typedef enum lb_precedence {
    LB_MADE_IN_CODE,
    LB_PACKED,
    /// A clip's own action, or an unnamed clip, which goes by its index.
    LB_IMPLIED
} lb_precedence;

typedef struct lb_library_entry {
    /// A clip of a view, and an action that is not packed, have no bytes.
    lb_packed_asset asset;
    lb_precedence precedence;
    /// Its place as it was added, and its pack's among the packs.
    int32_t order, pack;
    /// What its kind's linker made of it.
    const void *value;
} lb_library_entry;

typedef struct lb_library_label {
    lb_id id;
    const char *name;
} lb_library_label;

struct lb_library {
    lb_arena *arena;
    const lb_skeleton *skeleton;
    /// By kind, and then by id.
    lb_library_entry *entries;
    /// By id.
    lb_library_label *labels;
    size_t entry_count, label_count;
    lb_id default_clip;
    uint64_t signature;
};

typedef struct lb_linker {
    lb_library *library;
    /// The library's.
    lb_arena *arena;
    lb_error *error;
} lb_linker;

/// Makes what the library keeps for an asset whose section was checked when its pack was opened. The kinds before it in
/// library.c's table are ready. NULL on failure; the caller adds the asset's name to the error.
typedef const void *lb_link_asset(lb_linker *linker, const lb_packed_asset *asset);
lb_link_asset lb_link_mask, lb_link_motion, lb_link_action, lb_link_blend, lb_link_graph, lb_link_rig, lb_link_manifest,
    lb_link_registry;

/// What was made of an asset, or NULL.
const void *lb_library_find(const lb_library *library, lb_section_kind kind, lb_id id);

/// The same by name, failing if there is none. "" gives NULL, and succeeds.
bool lb_link_reference(lb_linker *linker, lb_section_kind kind, const char *name, const void **value);

/// Lets lb_library_name() give a name that lies in a pack, and sets its id.
bool lb_link_label(lb_linker *linker, const char *name, lb_id *id);

/// Fails unless the skeleton can be mirrored.
bool lb_link_mirror(lb_linker *linker);

/// An action that is not packed. Its name is not read.
const lb_action *lb_link_defined_action(lb_linker *linker, lb_id id, const lb_action_def *def);

static inline bool lb_is_action_fade(float fade) {
    return fade == LB_AUTOMATIC_FADE || (fade >= 0 && fade <= LB_LONGEST_FADE);
}

/// Checks a definition's slots, and gives the action a copy of them.
bool lb_link_slots(lb_linker *linker, const lb_action_def *def, lb_action *action);

typedef struct lb_unpacked_slots {
    lb_slot_def defs[LB_MAX_ACTION_SLOTS];
    const lb_slot_def *pointers[LB_MAX_ACTION_SLOTS];
} lb_unpacked_slots;

/// Gives a definition the slots of a packed action, which lie in `slots`.
bool lb_unpack_slots(lb_linker *linker, const lb_packed_asset *asset, lb_unpacked_slots *slots, lb_action_def *def);

/// Adds every clip, asset and action to the library's entries, in order, with the override set applied.
bool lb_list_entries(lb_linker *linker, const lb_library_def *def, lb_packed_asset *culprit);

/// The entry, or NULL.
lb_library_entry *lb_library_entry_of(const lb_library *library, lb_section_kind kind, lb_id id);

/// lb_create_library() for a whole definition. If the fault lies in a packed asset, `culprit` gets it, and the error
/// does not name it.
lb_library *lb_link_library(const lb_library_def *def, lb_packed_asset *culprit, lb_error *error);

#endif
