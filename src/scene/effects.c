#include "scene/effects.h"

#include "core/matrix.h"
#include "core/scalar.h"
#include "runtime/effects/overrides.h"
#include "runtime/playback/linker.h"

#include <string.h>

/// In one tick of one character.
#define MOST_EFFECTS 256

static const char *source_of(const lb_document *gathered, const lb_packed_asset *asset) {
    for (int32_t i = 0; i < gathered->asset_count; i++) {
        const lb_doc_asset *source = &gathered->assets[i];
        if ((lb_section_kind)source->type->section == asset->kind && strcmp(lb_asset_name(source), asset->name) == 0) {
            return source->path;
        }
    }
    return "";
}

bool lb_find_effect_homes(lb_kit *kit, const lb_shelf *shelf, const lb_pack_list *packs, const lb_document *gathered,
                          lb_arena *arena, lb_error *error) {
    lb_id registry = lb_id_of(lb_reference_name(kit->names->registry));
    for (size_t i = 0; i < kit->library->entry_count; i++) {
        const lb_library_entry *entry = &kit->library->entries[i];
        bool is_registry = entry->asset.kind == LB_SECTION_REGISTRY && entry->asset.id == registry;
        if (entry->asset.kind != LB_SECTION_MANIFEST && !is_registry) {
            continue;
        }
        const char *path =
            gathered ? source_of(gathered, &entry->asset) : lb_shelf_path(shelf, packs->items[entry->pack]);
        if (is_registry) {
            kit->registry = entry->value;
            kit->registry_home = path;
            continue;
        }
        kit->homes = lb_arena_grow(arena, kit->homes, (size_t)kit->home_count, sizeof *kit->homes, error);
        if (!kit->homes) {
            return false;
        }
        kit->homes[kit->home_count++] = (lb_effect_home){entry->value, path};
    }
    return true;
}

bool lb_start_effects(lb_object *object, int32_t index, lb_error *error) {
    lb_effect_player_def def = lb_default_effect_player_def();
    def.registry = lb_id_of(lb_reference_name(object->kit->names->registry));
    def.capacity = def.change_capacity = MOST_EFFECTS;
    def.rollback_ticks = 0;
    def.seed = index;
    return object->kit->home_count == 0 ||
           lb_animator_add_effects(object->animator, &def, &object->effects, error) == LB_OK;
}

// A placement has no scale, so the joints carry it.
static const lb_matrix *pose_scaled(lb_object *object) {
    lb_animator_pose(object->animator, object->pose);
    const lb_matrix *model = lb_pose_to_model(object->pose);
    const lb_matrix scale =
        lb_matrix_from_transform(&(lb_transform){.rotation = {0, 0, 0, 1}, .scale = object->now.scale});
    for (lb_joint_id joint = 0; joint < lb_skeleton_joint_count(lb_pack_skeleton(object->kit->pack)); joint++) {
        object->joints[joint] = lb_matrix_multiply(&scale, &model[joint]);
    }
    return object->joints;
}

void lb_report_effects(lb_host *host, lb_object *object) {
    double start = lb_host_time(host), end = (double)(host->tick + 1) / host->tick_rate;
    lb_result result = lb_effect_player_update(object->effects, pose_scaled(object), NULL);
    int32_t count;
    const lb_effect_command *commands = lb_effect_player_commands(object->effects, &count);
    for (int32_t i = 0; i < count; i++) {
        if (commands[i].step != LB_EFFECT_UPDATE) {
            lb_host_report(host, (lb_happening){LB_HAPPENING_EFFECT, lb_min(start + commands[i].offset, end), object,
                                                .effect = &commands[i]});
        }
    }
    if (result == LB_ERROR_LIMIT) {
        lb_host_report(host, (lb_happening){LB_HAPPENING_LOSS, end, object, .lost = "effects"});
    }
}

// A file that the registry names is seen from the registry.
static const char *holder_of(const lb_kit *kit, const lb_effect_home *home, int32_t index, const lb_effect_def *def) {
    const lb_effect_def *authored = lb_manifest_effect(home->manifest, index);
    bool is_own = authored && lb_effect_asset(def, def->kind) == lb_effect_asset(authored, def->kind);
    return is_own || !kit->registry ? home->path : kit->registry_home;
}

static bool prepare_kit(const lb_kit *kit, lb_showing *showing, lb_error *error) {
    for (int32_t k = 0; k < kit->home_count; k++) {
        const lb_effect_home *home = &kit->homes[k];
        for (int32_t i = 0; i < home->manifest->count; i++) {
            // With no room, lists stay as they were, and no file is in one.
            lb_linked_effect copy;
            const lb_linked_effect *effect =
                lb_apply_overrides(kit->registry, &home->manifest->effects[i], &copy, &(lb_override_room){0});
            const char *holder = holder_of(kit, home, i, &effect->def);
            if (!lb_showing_prepare(showing, &effect->def, holder)) {
                return lb_fail_in(error, "%s", holder);
            }
        }
    }
    return true;
}

bool lb_prepare_cast_effects(const lb_cast *cast, lb_showing *showing, lb_error *error) {
    for (int32_t i = 0; i < cast->scene->character_count; i++) {
        if (!prepare_kit(&cast->kits[i], showing, error)) {
            return lb_fail_in(error, "%s: /characters/%d", cast->path, i);
        }
    }
    return true;
}

static const char *holder_of_command(const lb_kit *kit, const lb_effect_command *command) {
    for (int32_t i = 0; i < kit->home_count; i++) {
        if (kit->homes[i].manifest == command->manifest) {
            return holder_of(kit, &kit->homes[i], command->effect.index, command->effect.def);
        }
    }
    return "";
}

bool lb_show_tick_effects(const lb_host *host, lb_showing *showing, const lb_effect_owner *owners) {
    double start = (double)(host->tick - 1) / host->tick_rate, end = lb_host_time(host);
    bool succeeded = true;
    lb_showing_forget(showing, start);
    for (int32_t i = 0; i < host->cast->scene->character_count; i++) {
        const lb_object *object = &host->objects[i];
        int32_t count = 0;
        const lb_effect_command *commands = object->effects ? lb_effect_player_commands(object->effects, &count) : NULL;
        for (int32_t k = 0; succeeded && k < count; k++) {
            const lb_effect_command *command = &commands[k];
            const char *holder = command->step == LB_EFFECT_UPDATE ? "" : holder_of_command(object->kit, command);
            double time = command->step == LB_EFFECT_UPDATE ? end : lb_min(start + command->offset, end);
            succeeded = lb_showing_tell(showing, &owners[i], holder, command, time);
        }
    }
    return succeeded;
}
