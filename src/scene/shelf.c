#include "scene/shelf.h"

#include "core/names.h"
#include "io/assets/reference.h"
#include "io/pack_file.h"
#include "platform/path.h"
#include "runtime/pack/pack.h"

#include <ctype.h>
#include <string.h>

typedef struct pack_walk {
    lb_shelf *shelf;
    lb_pack_list *packs;
    lb_error *error;
} pack_walk;

bool lb_list_pack(lb_pack_list *list, const lb_pack *pack, lb_arena *arena, lb_error *error) {
    for (int32_t i = 0; i < list->count; i++) {
        if (list->items[i] == pack) {
            return true;
        }
    }
    const lb_pack **items = lb_arena_grow(arena, (void *)list->items, (size_t)list->count, sizeof(void *), error);
    if (items) {
        items[list->count++] = pack;
        list->items = items;
    }
    return items != NULL;
}

const lb_pack *lb_shelf_open(lb_shelf *shelf, const char *path, lb_error *error) {
    lb_arena *arena = shelf->indices.arena;
    const char *real = lb_real_path(arena, path, error);
    int32_t *index = real ? lb_name_map_slot(&shelf->indices, real, error) : NULL;
    if (index && *index == LB_NONE) {
        const lb_pack *pack = lb_load_pack(path, arena, error);
        const char *kept = pack ? lb_arena_string(arena, path, error) : NULL;
        const char **paths =
            kept ? lb_arena_grow(arena, shelf->paths, (size_t)shelf->opened.count, sizeof kept, error) : NULL;
        if (!paths || !lb_list_pack(&shelf->opened, pack, arena, error)) {
            return NULL;
        }
        *index = shelf->opened.count - 1;
        paths[*index] = kept;
        shelf->paths = paths;
    }
    return index ? shelf->opened.items[*index] : NULL;
}

const char *lb_shelf_path(const lb_shelf *shelf, const lb_pack *pack) {
    int32_t index = 0;
    while (shelf->opened.items[index] != pack) {
        index++;
    }
    return shelf->paths[index];
}

bool lb_pack_holds(const lb_pack *pack, const char *kind, lb_suggestion *name) {
    const lb_asset_type *type = lb_playback_asset_type(kind);
    for (int32_t i = 0; i < (type ? pack->asset_count : pack->clip_count); i++) {
        if (type && pack->assets[i].kind != (lb_section_kind)type->section) {
            continue;
        }
        const char *own = type ? pack->assets[i].name : lb_clip_name(lb_pack_clip(pack, i));
        if (strcmp(own, name->typed) == 0) {
            return true;
        }
        lb_suggestion_offer(name, own);
    }
    return false;
}

static bool is_model(const lb_reference *reference) {
    return strcmp(reference->refers_to, "model") == 0;
}

static bool open_named_pack(void *user, const lb_reference *reference) {
    const pack_walk *walk = user;
    lb_arena *arena = walk->shelf->indices.arena;
    lb_referent target;
    if (!lb_parse_reference(walk->shelf->holder, reference, arena, &target, walk->error)) {
        return false;
    }
    if (!target.is_pack) {
        return true;
    }
    const lb_pack *pack = lb_shelf_open(walk->shelf, target.path, walk->error);
    lb_suggestion name = {.typed = target.name};
    if (pack && target.name[0] && !lb_pack_holds(pack, reference->refers_to, &name)) {
        return lb_fail_unknown(&name, target.path, reference->refers_to, walk->error);
    }
    return pack && lb_list_pack(walk->packs, pack, arena, walk->error);
}

// In a list, a pack with no name stands for all that it holds.
static bool keep_name(void *user, const lb_reference *reference) {
    const pack_walk *walk = user;
    lb_arena *arena = walk->shelf->indices.arena;
    lb_referent target;
    if (!lb_parse_reference(walk->shelf->holder, reference, arena, &target, walk->error)) {
        return false;
    }
    if (target.path && !target.is_pack) {
        return lb_fail(walk->error, LB_ERROR_INVALID,
                       "%s is a source file, and cannot play together with a pack; pack it too", target.path);
    }
    bool is_listed = isdigit((unsigned char)reference->pointer[strlen(reference->pointer) - 1]);
    if (!target.name[0] && !is_listed && !is_model(reference)) {
        return lb_fail(walk->error, LB_ERROR_INVALID, "say which %s, as in \"%.200s#NAME\"", reference->refers_to,
                       target.relative);
    }
    const char *name = lb_arena_format(arena, walk->error, "#%s", target.name);
    *reference->text = name ? name : "";
    return name != NULL;
}

bool lb_shelf_gather(lb_shelf *shelf, const lb_doc_asset *asset, lb_pack_list *packs, const void **names,
                     const lb_context *context) {
    pack_walk walk = {shelf, packs, context->error};
    if (!lb_visit_references(asset->type, asset->value, open_named_pack, &walk, context)) {
        return false;
    }
    if (packs->count == 0) {
        return true;
    }
    *names = lb_copy_asset_value(asset, shelf->indices.arena, context->error);
    return *names && lb_visit_references(asset->type, *names, keep_name, &walk, context);
}

typedef struct name_check {
    const lb_pack_list *packs;
    lb_error *error;
} name_check;

static bool check_name(void *user, const lb_reference *reference) {
    const name_check *check = user;
    lb_suggestion name = {.typed = lb_reference_name(*reference->text)};
    bool is_there = is_model(reference) || !name.typed[0];
    for (int32_t i = 0; !is_there && i < check->packs->count; i++) {
        is_there = lb_pack_holds(check->packs->items[i], reference->refers_to, &name);
    }
    return is_there ||
           lb_fail(check->error, LB_ERROR_INVALID, "there is no %s \"%.200s\"; %s%.200s%s", reference->refers_to,
                   name.typed, name.best ? "did you mean \"" : "give the file that has it", name.best ? name.best : "",
                   name.best ? "\"?" : "");
}

bool lb_check_packed_names(const lb_doc_asset *asset, const lb_pack_list *packs, const lb_context *context) {
    return lb_visit_references(asset->type, asset->value, check_name, &(name_check){packs, context->error}, context);
}
