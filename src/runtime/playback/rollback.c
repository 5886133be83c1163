// Saving, restoring and hashing an animator.
#include "limber/rollback.h"

#include "core/hash.h"
#include "runtime/effects/schedule.h"
#include "runtime/playback/describe.h"
#include "runtime/playback/rigging.h"

#include <string.h>

// The library, and what the definition makes of it. Weights, modes and capacities are state or room, and no part of it.
static lb_snapshot_subject subject_of(const lb_animator *animator) {
    const lb_animator_def *def = &animator->def;
    const uint32_t whole[] = {def->graph, def->inertia, (uint32_t)animator->layer_count};
    uint64_t signature = lb_hash(whole, sizeof whole, lb_library_signature(animator->library));
    for (int32_t i = 0; i < def->layer_count; i++) {
        const lb_layer_def *layer = def->layers[i];
        const uint32_t setup[] = {layer->graph, layer->idle, layer->mask, layer->additive, layer->model_space};
        signature = lb_hash(setup, sizeof setup, signature);
    }
    if (animator->rigging) {
        const uint64_t rig = lb_rig_signature(animator->rigging->rig);
        signature = lb_hash(&rig, sizeof rig, signature);
    }
    return (lb_snapshot_subject){"LBAN", LB_ANIMATOR_SNAPSHOT_VERSION, signature};
}

static lb_result describe_in_spare_room(lb_snapshot *snapshot, const lb_animator *animator) {
    memset(animator->spare, 0, animator->state_size);
    lb_describe_state(snapshot, animator, animator->spare);
    return lb_snapshot_finish(snapshot);
}

size_t lb_animator_snapshot_capacity(const lb_animator *animator) {
    lb_snapshot snapshot;
    lb_snapshot_measure(&snapshot);
    describe_in_spare_room(&snapshot, animator);
    return snapshot.size;
}

static lb_result write_state(lb_snapshot *snapshot, const lb_animator *animator, void *bytes, size_t capacity) {
    lb_snapshot_write(snapshot, subject_of(animator), bytes, capacity);
    lb_describe_state(snapshot, animator, animator->state);
    return lb_snapshot_finish(snapshot);
}

lb_result lb_animator_save(const lb_animator *animator, void *bytes, size_t capacity, size_t *size) {
    lb_snapshot snapshot;
    lb_result result = write_state(&snapshot, animator, bytes, capacity);
    *size = snapshot.size;
    return bytes ? result : LB_ERROR_LIMIT;
}

uint64_t lb_animator_hash(const lb_animator *animator) {
    lb_snapshot snapshot;
    write_state(&snapshot, animator, NULL, 0);
    return snapshot.hash;
}

lb_result lb_animator_restore(lb_animator *animator, const void *bytes, size_t size, lb_error *error) {
    lb_snapshot snapshot;
    lb_snapshot_read(&snapshot, subject_of(animator), bytes, size);
    if (snapshot.result == LB_OK && describe_in_spare_room(&snapshot, animator) == LB_OK) {
        lb_copy_state(animator, animator->state, animator->spare);
        lb_forget_last_tick(animator);
        if (animator->rigging) {
            lb_accept_rigging(animator);
        }
        if (animator->effects) {
            lb_rewind_effects(animator->effects);
        }
        animator->movement = (lb_placement){.rotation.w = 1};
        animator->event_count = animator->trace_count = 0;
    }
    return lb_snapshot_report(&snapshot, error);
}
