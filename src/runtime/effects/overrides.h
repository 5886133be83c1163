// Overrides: some fields of an effect, in place of its own. A registry is a set of them in a file.
#ifndef LB_RUNTIME_EFFECTS_OVERRIDES_H
#define LB_RUNTIME_EFFECTS_OVERRIDES_H

#include "limber/effect_player.h"
#include "runtime/effects/manifest.h"
#include "runtime/effects/parameters.h"

#define LB_GIVEN_FLAG(member, ...) bool member;
#define LB_NO_FLAG(...)

/// An override as a registry's file holds it. A list is given if it has items.
typedef struct lb_override_entry {
    lb_effect_def def;
    const char *effect;
    struct {
        LB_EFFECT_PARAMETERS(LB_GIVEN_FLAG, LB_NO_FLAG, LB_NO_FLAG)
    } given;
} lb_override_entry;

typedef struct lb_registry_file {
    const char *name;
    lb_override_entry *overrides;
    int32_t override_count;
} lb_registry_file;

extern const lb_table lb_registry_table;

/// From the file alone. The error begins with a JSON Pointer.
bool lb_check_registry(const lb_registry_file *file, lb_error *error);

/// Checks and links a set, which lives in `arena` and shares nothing with `file`.
lb_effect_overrides *lb_make_overrides(const lb_registry_file *file, const lb_skeleton *skeleton, lb_arena *arena,
                                       lb_error *error);

typedef struct lb_linked_override {
    lb_linked_effect values;
    /// The name or the group of the effects that it is for; and its place as it was listed.
    lb_id target;
    int32_t order;
    /// A bit for each row of its table that it gives.
    uint64_t fields;
    /// By kind, what it has such an effect play, if it says.
    lb_id assets[LB_EFFECT_KIND_COUNT];
    bool gives_asset[LB_EFFECT_KIND_COUNT];
} lb_linked_override;

struct lb_effect_overrides {
    /// NULL in a library.
    lb_arena *arena;
    const lb_skeleton *skeleton;
    /// By target, and then as they were listed.
    const lb_linked_override *items;
    int32_t count;
};

/// Room for one kind of list that overrides have changed, with a key for each item.
typedef struct lb_list_room {
    char *items;
    lb_id *keys;
    int32_t used, capacity;
} lb_list_room;

typedef struct lb_override_room {
    lb_list_room values, changes;
    /// Whether a list did not fit, and was left as it was.
    bool overflowed;
} lb_override_room;

/// The effect with those of a set that are for it: itself if there are none, and otherwise `copy`, which it may be.
const lb_linked_effect *lb_apply_overrides(const lb_effect_overrides *set, const lb_linked_effect *effect,
                                           lb_linked_effect *copy, lb_override_room *room);

#endif
