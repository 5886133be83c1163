#include "scene/cast.h"

#include "author/assets/types.h"
#include "io/assets/reference.h"
#include "io/pack_file.h"
#include "platform/path.h"
#include "runtime/pack/pack.h"
#include "scene/effects.h"
#include "scene/ground.h"
#include "scene/sequences.h"

#include <string.h>

typedef struct loaded_model {
    /// NULL for a pack.
    const lb_document *document;
    /// That pack; or a view of the document for props, once one has asked.
    const lb_pack *bare;
} loaded_model;

typedef struct loader {
    lb_cast *cast;
    lb_arena *arena, *scratch;
    const lb_context *context;
    lb_error *error;
    lb_load_def load;
    lb_shelf shelf;
    loaded_model *models;
    /// The sources of the last part that was gathered, or NULL if it named packs.
    const lb_document *gathered;
    /// Models by their real paths, and the first object with each set of references.
    lb_name_map model_indices, first_objects;
} loader;

/// One of the scene's structs, and its JSON Pointer without the first slash; "" for the scene itself.
typedef struct scene_part {
    const lb_table *table;
    const void *value;
    const char *place;
} scene_part;

static void close_pack(void *pack) {
    lb_close_pack(pack);
}

static void destroy_document(void *document) {
    lb_destroy_document(document);
}

static void destroy_library(void *library) {
    lb_destroy_library(library);
}

static const lb_pack *view(const loader *self, const lb_document *document) {
    lb_pack_def def = lb_default_pack_def();
    def.allocator = self->context->allocator;
    lb_pack *pack;
    return lb_view_document(document, &def, &self->context->listener, &pack, self->error) == LB_OK &&
                   lb_arena_defer(self->arena, close_pack, pack, self->error)
               ? pack
               : NULL;
}

static bool load_model(loader *self, const lb_referent *target, loaded_model *model) {
    if (target->is_pack) {
        model->bare = lb_shelf_open(&self->shelf, target->path, self->error);
        return model->bare && (lb_pack_skeleton(model->bare) ||
                               lb_fail(self->error, LB_ERROR_INVALID, "%s has no skeleton", target->path));
    }
    lb_document *document;
    if (lb_load_document(target->path, &self->load, &document, self->error) != LB_OK ||
        !lb_arena_defer(self->scratch, destroy_document, document, self->error)) {
        return false;
    }
    model->document = document;
    return document->model->node_count > 0 ||
           lb_fail(self->error, LB_ERROR_INVALID, "%s has no skeleton and no meshes", target->path);
}

static loaded_model *read_model(loader *self, const char *text) {
    lb_referent target;
    if (!lb_parse_reference(self->cast->path, &(lb_reference){"model", &text, ""}, self->scratch, &target,
                            self->error)) {
        return NULL;
    }
    const char *real = lb_real_path(self->scratch, target.path, self->error);
    int32_t count = (int32_t)self->model_indices.count;
    int32_t *index = real ? lb_name_map_slot(&self->model_indices, real, self->error) : NULL;
    if (!index || *index != LB_NONE) {
        return index ? &self->models[*index] : NULL;
    }
    if (!load_model(self, &target, &self->models[count])) {
        return NULL;
    }
    *index = count;
    return &self->models[count];
}

static loaded_model *model_of(loader *self, const scene_part *part) {
    loaded_model *model = read_model(self, ((const lb_doc_object *)part->value)->model);
    if (!model) {
        lb_error_prefix(self->error, "%s: /%s/model", self->cast->path, part->place);
    }
    return model;
}

static const lb_pack *view_sources(loader *self, const scene_part *part, const lb_asset_type *type,
                                   const lb_document *model, const void **names) {
    lb_document *asset = lb_document_create(&self->context->allocator, self->error), *gathered = NULL;
    void *value = asset ? lb_document_begin_asset(asset, type, self->cast->path, "", self->error) : NULL;
    if (value) {
        memcpy(value, part->value, part->table->struct_size);
        lb_gather_def def = lb_default_gather_def();
        def.allocator = self->context->allocator;
        def.listener = self->context->listener;
        def.load = &self->load;
        def.model = model;
        lb_gather_documents((const lb_document *[]){asset, model}, model ? 2 : 1, &def, &gathered, self->error);
    }
    lb_destroy_document(asset);
    if (!gathered || !lb_arena_defer(self->arena, destroy_document, gathered, self->error)) {
        return NULL;
    }
    self->gathered = gathered;
    *names = gathered->assets->value;
    gathered->assets++;
    gathered->asset_count--;
    const lb_pack *pack = view(self, gathered);
    if (!pack) {
        lb_error_prefix(self->error, "%s%s%s", self->cast->path, part->place[0] ? ": /" : "", part->place);
    }
    return pack;
}

/// Lists the packs that a part names, or else a view of its source files on a model that may be NULL. Sets `names` to
/// a copy whose references are names.
static bool gather(loader *self, const scene_part *part, const lb_document *model, lb_pack_list *packs,
                   const void **names) {
    // The part poses as an asset whose one member is named for its place, so that errors have their whole pointer.
    const lb_field member = {.name = part->place, .type = LB_FIELD_STRUCT, .table = part->table};
    const lb_table holder = {"scene", "", part->table->struct_size, &member, 1};
    const lb_asset_type type = {.own = part->place[0] ? &holder : part->table};
    if (!lb_shelf_gather(&self->shelf, &(lb_doc_asset){&type, .value = part->value}, packs, names, self->context)) {
        return lb_fail_in(self->error, "%s", self->cast->path);
    }
    self->gathered = NULL;
    if (packs->count == 0) {
        const lb_pack *pack = view_sources(self, part, &type, model, names);
        if (!pack || !lb_list_pack(packs, pack, self->arena, self->error)) {
            return false;
        }
    }
    // A file has been read by now, but "#NAME" may name nothing.
    return lb_check_packed_names(&(lb_doc_asset){&type, .value = *names}, packs, self->context) ||
           lb_fail_in(self->error, "%s", self->cast->path);
}

static bool load_character(loader *self, const scene_part *part, lb_kit *kit) {
    const loaded_model *model = model_of(self, part);
    const void *names = NULL;
    lb_pack_list packs = {0};
    if (!model || !gather(self, part, model->document, &packs, &names)) {
        return false;
    }
    kit->pack = packs.items[0];
    kit->names = names;
    lb_library_def def = lb_default_library_def();
    def.allocator = self->context->allocator;
    def.packs = packs.items;
    def.pack_count = packs.count;
    if (!lb_define_cued_actions(self->cast, self->scratch, &def, self->error)) {
        return false;
    }
    def.overrides = lb_id_of(lb_reference_name(kit->names->overrides));
    lb_library *library;
    if (lb_create_library(&def, &library, self->error) != LB_OK) {
        return lb_fail_in(self->error, "%s: /%s", self->cast->path, part->place);
    }
    kit->library = library;
    return lb_arena_defer(self->arena, destroy_library, library, self->error) &&
           lb_find_effect_homes(kit, &self->shelf, &packs, self->gathered, self->arena, self->error);
}

static bool view_bare_model(loader *self, const scene_part *part, lb_kit *kit) {
    loaded_model *model = model_of(self, part);
    if (model && !model->bare) {
        lb_document *bare = lb_document_of_model(&self->context->allocator, model->document, self->error);
        model->bare = bare ? view(self, bare) : NULL;
        lb_destroy_document(bare);
    }
    kit->pack = model ? model->bare : NULL;
    return kit->pack != NULL;
}

static bool load_prop(loader *self, const scene_part *part, lb_kit *kit) {
    lb_doc_prop prop = *(const lb_doc_prop *)part->value;
    if (prop.object.model[0] && !view_bare_model(self, part, kit)) {
        return false;
    }
    if (!prop.clip[0]) {
        return true;
    }
    // A clip is apart from the model, unless it is a name in the model's pack.
    prop.object.model = prop.clip[0] == '#' && lb_is_pack_path(prop.object.model) ? prop.object.model : "";
    const void *names = NULL;
    lb_pack_list packs = {0};
    if (!gather(self, &(scene_part){part->table, &prop, part->place}, NULL, &packs, &names)) {
        return false;
    }
    kit->clip = lb_pack_find_property_clip(packs.items[0], lb_reference_name(((const lb_doc_prop *)names)->clip));
    return true;
}

static bool add_to_key(void *key, const lb_reference *reference) {
    lb_buffer_printf(key, "%s %zu %s", reference->pointer, strlen(*reference->text), *reference->text);
    return true;
}

/// Where the first object with the part's references is kept.
static int32_t *first_like(loader *self, const scene_part *part) {
    lb_buffer key = lb_buffer_make(&self->context->allocator);
    lb_buffer_append_string(&key, part->table->name);
    const char *copy =
        lb_visit_references(&(lb_asset_type){.own = part->table}, part->value, add_to_key, &key, self->context) &&
                lb_buffer_check(&key, self->error)
            ? lb_arena_string(self->scratch, lb_buffer_string(&key), self->error)
            : NULL;
    lb_buffer_free(&key);
    return copy ? lb_name_map_slot(&self->first_objects, copy, self->error) : NULL;
}

static bool load_object(loader *self, int32_t index) {
    lb_cast *cast = self->cast;
    const lb_doc_object *object = lb_doc_scene_object(cast->scene, index);
    int32_t prop = index - cast->scene->character_count;
    const scene_part part = {
        prop < 0 ? &lb_character_table : &lb_prop_table, object,
        lb_arena_format(self->scratch, self->error, prop < 0 ? "characters/%d" : "props/%d", prop < 0 ? index : prop)};
    int32_t *first =
        part.place && lb_list_once(&cast->indices, object->name, self->error) ? first_like(self, &part) : NULL;
    if (first && *first != LB_NONE) {
        cast->kits[index] = cast->kits[*first];
        return true;
    }
    if (first) {
        *first = index;
    }
    return first && (prop < 0 ? load_character : load_prop)(self, &part, &cast->kits[index]);
}

static bool load_ground(loader *self) {
    lb_cast *cast = self->cast;
    cast->ground = LB_NEW(self->arena, lb_ground_piece, (size_t)cast->scene->ground_count, self->error);
    for (int32_t i = 0; cast->ground && i < cast->scene->ground_count; i++) {
        const scene_part part = {&lb_ground_table, &cast->scene->ground[i],
                                 lb_arena_format(self->scratch, self->error, "ground/%d", i)};
        lb_kit kit = {0};
        if (!part.place || !view_bare_model(self, &part, &kit)) {
            return false;
        }
        cast->ground[i].pack = kit.pack;
    }
    return cast->ground &&
           (lb_lay_ground(cast, self->arena, self->scratch, self->error) || lb_fail_in(self->error, "%s", cast->path));
}

static bool load_all(loader *self) {
    lb_cast *cast = self->cast;
    const lb_doc_scene *scene = cast->scene;
    cast->kits = LB_NEW(self->arena, lb_kit, (size_t)cast->object_count, self->error);
    size_t most_models = (size_t)cast->object_count + (size_t)scene->ground_count;
    self->models = cast->kits ? LB_NEW(self->scratch, loaded_model, most_models, self->error) : NULL;
    bool succeeded = self->models && load_ground(self);
    if (succeeded && scene->scene_clip_count + scene->cutscene_count > 0) {
        const void *names;
        succeeded = gather(self, &(scene_part){&lb_scene_sequences_table, scene, ""}, NULL, &cast->sequences, &names);
    }
    for (int32_t i = 0; succeeded && i < cast->object_count; i++) {
        succeeded = load_object(self, i);
    }
    return succeeded && (lb_check_sequence_targets(cast, self->error) || lb_fail_in(self->error, "%s", cast->path));
}

const lb_cast *lb_load_cast(const lb_document *document, const lb_load_def *load, lb_arena *arena,
                            const lb_context *context) {
    const lb_doc_asset *asset = lb_lone_asset(document);
    if (!asset || asset->type != &lb_scene_asset) {
        lb_error_set(context->error, LB_ERROR_ARGUMENT, "the document is no scene");
        return NULL;
    }
    const lb_doc_scene *scene = asset->value;
    loader self = {.arena = arena, .context = context, .error = context->error};
    self.load = load ? *load : lb_default_load_def();
    self.load.size = sizeof self.load;
    self.load.allocator = context->allocator;
    self.load.listener = context->listener;
    self.cast = lb_arena_hold(arena, document->arena, self.error) ? LB_NEW(arena, lb_cast, 1, self.error) : NULL;
    self.scratch = self.cast ? lb_arena_create(&context->allocator, self.error) : NULL;
    if (!self.scratch) {
        return NULL;
    }
    self.shelf = (lb_shelf){asset->path, .indices = {.arena = arena}};
    self.model_indices.arena = self.first_objects.arena = self.scratch;
    *self.cast = (lb_cast){asset->path, scene, .object_count = scene->character_count + scene->prop_count,
                           .indices = {.arena = arena}};
    bool succeeded = load_all(&self);
    lb_arena_release(self.scratch);
    return succeeded ? self.cast : NULL;
}

bool lb_cast_find(const lb_cast *cast, const char *name, int32_t *index, lb_error *error) {
    *index = lb_name_map_find(&cast->indices, name);
    return *index != LB_NONE || lb_doc_scene_find(cast->scene, name, index, error);
}
