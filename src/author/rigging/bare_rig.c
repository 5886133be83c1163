#include "author/rigging/bare_rig.h"

#include "author/document.h"

static void close_pack(void *pack) {
    lb_close_pack(pack);
}

static void destroy_rig(void *rig) {
    lb_destroy_rig(rig);
}

lb_rig *lb_new_bare_rig(const lb_model *model, lb_arena *arena, const lb_skeleton **skeleton, lb_error *error) {
    const lb_document still = {.arena = arena, .model = model, .format = ""};
    lb_pack_def pack_def = lb_default_pack_def();
    lb_rig_def rig_def = lb_default_rig_def();
    pack_def.allocator = rig_def.allocator = *lb_arena_allocator(arena);
    lb_pack *pack;
    if (lb_view_document(&still, &pack_def, NULL, &pack, error) != LB_OK ||
        !lb_arena_defer(arena, close_pack, pack, error)) {
        return NULL;
    }
    *skeleton = lb_pack_skeleton(pack);
    lb_rig *rig;
    return lb_create_rig(*skeleton, &rig_def, &rig, error) == LB_OK && lb_arena_defer(arena, destroy_rig, rig, error)
               ? rig
               : NULL;
}
