#include "author/assets/types.h"
#include "platform/file.h"
#include "platform/path.h"

#include <ctype.h>
#include <string.h>

const lb_asset_type *lb_playback_asset_type(const char *name) {
    static const lb_asset_type *const types[] = {LB_PLAYBACK_ASSET_TYPES(LB_LIST_ASSET_TYPE) NULL};
    const lb_asset_type *const *type = types;
    while (*type && strcmp((*type)->own->name, name) != 0) {
        type++;
    }
    return *type;
}

const char *lb_asset_name(const lb_doc_asset *asset) {
    const lb_field *field = lb_table_find(asset->type->own, "name");
    const char *name = field ? *(const char *const *)((const char *)asset->value + field->offset) : "";
    return name[0] ? name : asset->stem;
}

bool lb_document_add_asset(lb_document *document, lb_doc_asset asset, lb_error *error) {
    if (document->asset_count == INT32_MAX) {
        return lb_fail(error, LB_ERROR_LIMIT, "there are more assets than the limit of %d", INT32_MAX);
    }
    lb_doc_asset *assets =
        lb_arena_grow(document->arena, document->assets, (size_t)document->asset_count, sizeof *assets, error);
    if (assets) {
        document->assets = assets;
        assets[document->asset_count++] = asset;
    }
    return assets != NULL;
}

void *lb_document_begin_asset(lb_document *document, const lb_asset_type *type, const char *path, const char *stem,
                              lb_error *error) {
    lb_model *model = lb_model_create(document->arena, error);
    const char *own_path =
        model && lb_model_finish(model, error) ? lb_arena_string(document->arena, path, error) : NULL;
    const char *own_stem = own_path ? lb_arena_string(document->arena, stem, error) : NULL;
    void *value = own_stem ? lb_arena_allocate(document->arena, 1, type->own->struct_size, error) : NULL;
    if (!value) {
        return NULL;
    }
    document->model = model;
    lb_table_init(type->own, value);
    return lb_document_add_asset(document, (lb_doc_asset){type, own_path, own_stem, value}, error) ? value : NULL;
}

const lb_doc_asset *lb_lone_asset(const lb_document *document) {
    bool is_lone = document->asset_count == 1 && document->clip_count == 0 && document->model->node_count == 0;
    return is_lone ? document->assets : NULL;
}

void *lb_copy_asset_value(const lb_doc_asset *asset, lb_arena *arena, lb_error *error) {
    const lb_asset_type *type = asset->type;
    void *value = lb_arena_copy(arena, asset->value, 1, type->own->struct_size, error);
    bool succeeded =
        value && lb_table_own(type->own, value, arena, error) && (!type->finish || type->finish(value, arena, error));
    return succeeded ? value : NULL;
}

bool lb_list_once(lb_name_map *listed, const char *name, lb_error *error) {
    int32_t index = (int32_t)listed->count;
    int32_t *slot = lb_name_map_slot(listed, name, error);
    if (!slot || *slot != LB_NONE) {
        return slot && lb_fail(error, LB_ERROR_INVALID, "\"%.200s\" is listed twice", name);
    }
    *slot = index;
    return true;
}

// Both file names and clip names may hold a '#', so the file is the shortest beginning that has an extension.
size_t lb_reference_file_length(const char *reference) {
    for (const char *mark = strchr(reference, '#'); mark; mark = strchr(mark + 1, '#')) {
        const char *ending = mark;
        while (ending > reference && isalpha((unsigned char)ending[-1])) {
            ending--;
        }
        if (ending > reference && ending < mark && ending[-1] == '.') {
            return (size_t)(mark - reference);
        }
    }
    return strlen(reference);
}

char *lb_spell_reference(lb_arena *arena, const char *relative, const char *suffix, lb_error *error) {
    // A colon in the first part would read as a drive's.
    const char *lead = memchr(relative, ':', strcspn(relative, "/")) || relative[0] == '#' ? "./" : "";
    return lb_arena_format(arena, error, "%s%s%s", lead, relative, suffix);
}

typedef struct walk {
    lb_field_test *selects;
    lb_reference_visitor *visit;
    void *user;
    lb_error *error;
    /// A failure leaves it at the fault.
    lb_buffer pointer;
} walk;

static bool walk_struct(walk *self, const lb_table *table, const void *object);

static bool walk_value(walk *self, const lb_field *field, const void *value) {
    if (field->type == LB_FIELD_STRUCT) {
        return walk_struct(self, field->table, value);
    }
    const lb_reference reference = {field->refers_to ? field->refers_to : field->name, (const char **)value,
                                    lb_buffer_string(&self->pointer)};
    if (!(*reference.text)[0]) {
        return !field->refers_to || !(field->required || field->is_list) ||
               lb_fail(self->error, LB_ERROR_INVALID, "it names no %s", field->refers_to);
    }
    return lb_buffer_check(&self->pointer, self->error) && self->visit(self->user, &reference);
}

// Recursion is as deep as the file's nesting, which the JSON parser limits.
static bool walk_struct(walk *self, const lb_table *table, const void *object) {
    size_t size = self->pointer.size;
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        int32_t count;
        const char *values = lb_field_values(field, object, &count);
        count = lb_field_is_given(field, object) ? count : 0;
        bool is_wanted = field->type == LB_FIELD_STRING && self->selects(field);
        for (int32_t i = 0; i < count && (is_wanted || field->type == LB_FIELD_STRUCT); i++) {
            lb_buffer_printf(&self->pointer, "/%s", field->name);
            if (field->is_list) {
                lb_buffer_printf(&self->pointer, "/%d", i);
            }
            if (!walk_value(self, field, values + (size_t)i * lb_field_value_size(field))) {
                return false;
            }
            lb_buffer_truncate(&self->pointer, size);
        }
    }
    return true;
}

bool lb_visit_texts(const lb_table *table, const void *value, lb_field_test *selects, lb_reference_visitor *visit,
                    void *user, const lb_context *context) {
    walk self = {selects, visit, user, context->error, lb_buffer_make(&context->allocator)};
    bool succeeded = walk_struct(&self, table, value) || lb_fail_in(self.error, "%s", lb_buffer_string(&self.pointer));
    succeeded = succeeded && lb_buffer_check(&self.pointer, self.error);
    lb_buffer_free(&self.pointer);
    return succeeded;
}

static bool is_reference(const lb_field *field) {
    return field->refers_to != NULL;
}

bool lb_visit_references(const lb_asset_type *type, const void *value, lb_reference_visitor *visit, void *user,
                         const lb_context *context) {
    return lb_visit_texts(type->own, value, is_reference, visit, user, context);
}

bool lb_is_host_file_field(const lb_field *field) {
    return field->is_path && !field->refers_to;
}

bool lb_is_relative_file(const char *text) {
    const char *slash = strrchr(text, '/'), *colon = memchr(text, ':', strcspn(text, "/"));
    return text[0] != '/' && !colon && strchr(slash ? slash : text, '.');
}

typedef struct file_search {
    const char *path;
    lb_arena *arena;
    const lb_context *context;
} file_search;

static bool find_host_file(void *user, const lb_reference *reference) {
    const file_search *self = user;
    lb_error *error = self->context->error;
    if (!lb_is_relative_file(*reference->text)) {
        return true;
    }
    const char *path = lb_path_beside(self->arena, self->path, *reference->text, error);
    return path && (lb_file_exists(path) || lb_fail(error, LB_ERROR_INVALID, "%.300s: there is no such file", path));
}

bool lb_check_host_files(const lb_table *table, const void *value, const char *path, lb_arena *scratch,
                         const lb_context *context) {
    return lb_visit_texts(table, value, lb_is_host_file_field, find_host_file, &(file_search){path, scratch, context},
                          context);
}

typedef struct path_move {
    const char *holder, *destination;
    lb_arena *arena;
    lb_error *error;
} path_move;

// A name of the host's, or a path whose folder is not there, stays as it is.
static bool move_path(void *user, const lb_reference *reference) {
    const path_move *move = user;
    if (!lb_is_relative_file(*reference->text)) {
        return true;
    }
    lb_error refusal = {0};
    const char *target = lb_resolve_reference(move->arena, move->holder, *reference->text, &refusal);
    const char *moved = target ? lb_path_between(move->arena, move->destination, target, move->error) : "";
    *reference->text = moved && moved[0] ? moved : *reference->text;
    return moved != NULL;
}

bool lb_move_asset_paths(const lb_doc_asset *asset, void *value, const char *destination, lb_arena *arena,
                         const lb_context *context) {
    path_move move = {asset->path, destination, arena, context->error};
    return lb_visit_texts(asset->type->own, value, lb_is_host_file_field, move_path, &move, context);
}
