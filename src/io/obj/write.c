// Writing a document as an .obj file: its meshes in the stored pose.
#include "io/obj/obj.h"
#include "io/obj/posed_meshes.h"
#include "io/obj/safe_names.h"
#include "io/obj/write_materials.h"

static void close_pack(void *pack) {
    lb_close_pack(pack);
}

static const lb_pack *view_model(const lb_document *document, const lb_context *context, lb_arena *arena) {
    lb_document still = *document;
    still.clip_count = 0;
    lb_pack_def def = lb_default_pack_def();
    def.allocator = context->allocator;
    lb_pack *pack = NULL;
    if (document->model->mesh_count > 0 && (lb_view_document(&still, &def, NULL, &pack, context->error) != LB_OK ||
                                            !lb_arena_defer(arena, close_pack, pack, context->error))) {
        return NULL;
    }
    if (!pack || lb_pack_mesh_count(pack) == 0) {
        lb_error_set(context->error, LB_ERROR_ARGUMENT, "there is no mesh to write, and OBJ holds nothing else");
        return NULL;
    }
    return pack;
}

// By joint: the name of the node, or failing that of its mesh.
static const char **name_objects(const lb_pack *pack, lb_arena *arena, const lb_context *context) {
    lb_error *error = context->error;
    const lb_skeleton *skeleton = lb_pack_skeleton(pack);
    const char **names = LB_NEW(arena, const char *, (size_t)lb_skeleton_joint_count(skeleton), error);
    lb_obj_names given = {.taken.arena = arena};
    for (int32_t i = 0; names && i < lb_pack_mesh_count(pack); i++) {
        const lb_mesh *mesh = lb_pack_mesh(pack, i);
        if (names[mesh->joint]) {
            continue;
        }
        const char *name = lb_skeleton_joint(skeleton, mesh->joint).name;
        name = name[0] ? name : mesh->name[0] ? mesh->name : "mesh";
        names[mesh->joint] = lb_obj_give_name(&given, name, error);
        if (!names[mesh->joint]) {
            return NULL;
        }
    }
    lb_obj_note_changed_names(&given, "objects", context);
    return names;
}

static void note_losses(const lb_document *document, const lb_pack *pack, const lb_context *context) {
    const lb_model *model = document->model;
    bool has_hierarchy = false, has_morphs = false, has_alpha = false;
    int32_t hidden = 0;
    for (const lb_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        has_hierarchy |= node->parent != LB_NONE || node->mesh == LB_NONE;
        hidden += node->mesh != LB_NONE && node->is_hidden;
    }
    for (int32_t i = 0; i < lb_pack_mesh_count(pack); i++) {
        const lb_mesh *mesh = lb_pack_mesh(pack, i);
        has_morphs |= mesh->morph_count > 0;
        for (size_t vertex = 0; mesh->colors && vertex < (size_t)mesh->vertex_count; vertex++) {
            has_alpha |= mesh->colors[4 * vertex + 3] < 1;
        }
    }
    const struct {
        bool is_lost;
        const char *what;
    } losses[] = {{document->clip_count > 0, "motion, so the clips are left out"},
                  {has_hierarchy, "hierarchy, so each mesh is written in world space"},
                  {model->skin_count > 0, "bones or skins, so the meshes stay in the stored pose"},
                  {has_morphs, "morph targets, so they stay at their resting weights"},
                  {has_alpha, "alpha in vertex colours"},
                  {hidden > 0, "hidden meshes, so those are left out"}};
    for (size_t i = 0; i < LB_COUNT_OF(losses); i++) {
        if (losses[i].is_lost) {
            lb_note(context, LB_NOTE_DROPPED, "OBJ has no %s", losses[i].what);
        }
    }
}

static void note_unused_materials(const lb_model *model, const lb_pack *pack, const char *const *names,
                                  const lb_context *context) {
    int32_t unused = model->material_count;
    for (int32_t i = 0; i < lb_pack_material_count(pack); i++) {
        unused -= names[i + 1] != NULL;
    }
    if (unused > 0) {
        lb_note(context, LB_NOTE_DROPPED, "materials that no shown mesh uses: %d", unused);
    }
}

bool lb_write_obj(const lb_document *document, const lb_context *context, const lb_sink *sink) {
    lb_error *error = context->error;
    lb_arena *arena = lb_arena_create(&context->allocator, error);
    const lb_pack *pack = arena ? view_model(document, context, arena) : NULL;
    lb_obj_dressing dressing = {.objects = pack ? name_objects(pack, arena, context) : NULL};
    dressing.materials = dressing.objects ? lb_obj_write_materials(pack, context, sink, arena) : NULL;
    lb_world_pose world;
    bool succeeded =
        dressing.materials &&
        lb_evaluate_world_pose(&(lb_motion){.skeleton = lb_pack_skeleton(pack)}, 0, arena, &world, error) &&
        lb_write_dressed_obj(pack, &world, &dressing, context, sink->contents);
    if (succeeded) {
        note_losses(document, pack, context);
        note_unused_materials(document->model, pack, dressing.materials, context);
    }
    lb_arena_release(arena);
    return succeeded;
}
