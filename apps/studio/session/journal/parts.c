// The parts of a document that no field table describes.
#include "author/assets/asset.h"
#include "core/hash.h"
#include "io/formats.h"
#include "session/journal/coder.h"

#include <string.h>

// A new pointer in any of these needs a line below.
_Static_assert(sizeof(void *) != 8 || (sizeof(lb_model) == 208 && sizeof(lb_node) == 144 && sizeof(lb_doc_skin) == 32 &&
                                       sizeof(lb_doc_mesh) == 40 && sizeof(lb_mesh_part) == 88 &&
                                       sizeof(lb_material) == 80 && sizeof(lb_document) == 184),
               "the journal does not know this layout of a document");

typedef struct curve_heading {
    int32_t count, run_count;
    lb_extrapolation before, after;
} curve_heading;

typedef struct run_heading {
    int32_t count, segment, has_shapes;
} run_heading;

typedef struct key_columns {
    double *times;
    float *values;
    lb_key_shape *shapes;
} key_columns;

static void write_curve(st_coder *coder, const lb_keys *keys) {
    st_code_bytes(coder, &(curve_heading){keys->count, keys->run_count, keys->before, keys->after},
                  sizeof(curve_heading));
    for (const lb_key_run *run = keys->runs; run < keys->runs + keys->run_count; run++) {
        st_code_bytes(coder, &(run_heading){run->count, (int32_t)run->segment, run->shapes != NULL},
                      sizeof(run_heading));
        ST_CODE_ARRAY(coder, run->times, run->count);
        ST_CODE_ARRAY(coder, run->values, run->count);
        ST_CODE_ARRAY(coder, run->shapes, run->count);
    }
}

static void read_column(st_coder *coder, void *items, size_t size) {
    lb_bytes stored = st_code_span(coder, (lb_bytes){NULL, size});
    if (stored.data) {
        memcpy(items, stored.data, size);
    }
}

// Returns how many keys the run had.
static int32_t read_run(st_coder *coder, key_columns keys, int32_t first, int32_t most) {
    run_heading run;
    st_code_bytes(coder, &run, sizeof run);
    size_t count = (size_t)CLAMP(run.count, 0, most);
    read_column(coder, keys.times + first, count * sizeof(double));
    read_column(coder, keys.values + first, count * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        keys.shapes[(size_t)first + i] = lb_plain_shape((lb_segment)run.segment);
    }
    if (run.has_shapes) {
        read_column(coder, keys.shapes + first, count * sizeof(lb_key_shape));
    }
    return (int32_t)count;
}

const void *st_code_curve(st_coder *coder, const void *curve) {
    if (!st_is_reading(coder)) {
        write_curve(coder, lb_curve_keys(curve));
        return curve;
    }
    curve_heading heading;
    st_code_bytes(coder, &heading, sizeof heading);
    int32_t room = CLAMP(heading.count, 1, LB_MAX_CURVE_KEYS), count = 0;
    double *times = g_new(double, (size_t)room);
    float *values = g_new(float, (size_t)room);
    lb_key_shape *shapes = g_new(lb_key_shape, (size_t)room);
    for (int32_t i = 0; i < heading.run_count && st_is_sound(coder); i++) {
        count += read_run(coder, (key_columns){times, values, shapes}, count, room - count);
    }
    const lb_curve_source source = {count,
                                    times,
                                    values,
                                    .shapes = shapes,
                                    .before = heading.before,
                                    .after = heading.after,
                                    .times_like = coder->last_curve};
    coder->last_curve = st_is_sound(coder) ? lb_curve_create(coder->arena, &source, coder->error) : NULL;
    g_free(times);
    g_free(values);
    g_free(shapes);
    return coder->last_curve;
}

static void code_carried(st_coder *coder, const lb_carried_list *list) {
    for (size_t i = 0, count = ST_CODE_ARRAY(coder, list->items, list->count); i < count; i++) {
        st_code_fields(coder, &lb_carried_table, &list->items[i]);
    }
}

static void code_mesh_part(st_coder *coder, const lb_mesh_part *part, int32_t morph_count) {
    int64_t vertices = part->vertex_count;
    ST_CODE_ARRAY(coder, part->positions, vertices);
    ST_CODE_ARRAY(coder, part->normals, vertices);
    ST_CODE_ARRAY(coder, part->uvs, 2 * vertices);
    ST_CODE_ARRAY(coder, part->colors, 4 * vertices);
    ST_CODE_ARRAY(coder, part->joints, part->influence_count * vertices);
    ST_CODE_ARRAY(coder, part->weights, part->influence_count * vertices);
    ST_CODE_ARRAY(coder, part->dual_quaternion_shares, vertices);
    ST_CODE_ARRAY(coder, part->indices, part->index_count);
    for (size_t i = 0, count = ST_CODE_ARRAY(coder, part->morphs, morph_count); i < count; i++) {
        const lb_morph_offsets *morph = &part->morphs[i];
        ST_CODE_ARRAY(coder, morph->vertices, morph->vertex_count);
        ST_CODE_ARRAY(coder, morph->positions, morph->vertex_count);
        ST_CODE_ARRAY(coder, morph->normals, morph->vertex_count);
    }
}

static void code_looks(st_coder *coder, const lb_model *model) {
    for (size_t m = 0, meshes = ST_CODE_ARRAY(coder, model->meshes, model->mesh_count); m < meshes; m++) {
        const lb_doc_mesh *mesh = &model->meshes[m];
        st_code_string(coder, &mesh->name);
        for (size_t i = 0, count = ST_CODE_ARRAY(coder, mesh->morphs, mesh->morph_count); i < count; i++) {
            st_code_string(coder, &mesh->morphs[i].name);
        }
        for (size_t i = 0, count = ST_CODE_ARRAY(coder, mesh->parts, mesh->part_count); i < count; i++) {
            code_mesh_part(coder, &mesh->parts[i], mesh->morph_count);
        }
    }
    for (size_t i = 0, count = ST_CODE_ARRAY(coder, model->materials, model->material_count); i < count; i++) {
        st_code_string(coder, &model->materials[i].name);
    }
    for (size_t i = 0, count = ST_CODE_ARRAY(coder, model->images, model->image_count); i < count; i++) {
        st_code_string(coder, &model->images[i].name);
        st_code_string(coder, &model->images[i].media_type);
        ST_CODE_ARRAY(coder, model->images[i].bytes, (int64_t)model->images[i].size);
    }
    for (size_t i = 0, count = ST_CODE_ARRAY(coder, model->expressions, model->expression_count); i < count; i++) {
        st_code_string(coder, &model->expressions[i].name);
        ST_CODE_ARRAY(coder, model->expressions[i].morphs, model->expressions[i].morph_count);
    }
}

static void code_figure(st_coder *coder, const lb_model *model) {
    for (size_t i = 0, count = ST_CODE_ARRAY(coder, model->nodes, model->node_count); i < count; i++) {
        const lb_node *node = &model->nodes[i];
        bool has_mesh = st_is_sound(coder) && node->mesh >= 0 && node->mesh < model->mesh_count;
        st_code_fields(coder, &lb_node_table, node);
        ST_CODE_ARRAY(coder, node->morph_weights, has_mesh ? model->meshes[node->mesh].morph_count : 0);
    }
    for (size_t i = 0, count = ST_CODE_ARRAY(coder, model->skins, model->skin_count); i < count; i++) {
        const lb_doc_skin *skin = &model->skins[i];
        st_code_string(coder, &skin->name);
        ST_CODE_ARRAY(coder, skin->joints, skin->joint_count);
        ST_CODE_ARRAY(coder, skin->inverse_binds, skin->joint_count);
    }
    ST_CODE_ARRAY(coder, model->source_nodes, model->source_node_count);
}

const void *st_code_model(st_coder *coder, const void *given) {
    lb_model *model = given ? (lb_model *)given : lb_model_create(coder->arena, coder->error);
    if (!model) {
        return NULL;
    }
    lb_arena *arena = model->arena;
    st_code_bytes(coder, model, sizeof *model);
    if (!given) {
        coder->arena = model->arena = arena;
        model->nodes_by_path = model->nodes_by_name = (lb_name_map){0};
    }
    code_looks(coder, model);
    code_figure(coder, model);
    code_carried(coder, &model->carried);
    return given || (st_is_sound(coder) && lb_model_finish(model, coder->error)) ? model : NULL;
}

static const void *code_clip(st_coder *coder, const void *given) {
    lb_doc_clip *clip = given ? (lb_doc_clip *)given : lb_doc_clip_create(coder->arena, "", coder->error);
    if (!clip) {
        return NULL;
    }
    lb_arena *arena = clip->arena;
    st_code_bytes(coder, clip, sizeof *clip);
    if (!given) {
        coder->arena = clip->arena = arena;
    }
    st_code_fields(coder, &lb_clip_table, clip);
    return given || (st_is_sound(coder) && lb_doc_clip_finish(clip, coder->error)) ? clip : NULL;
}

static void code_asset(st_coder *coder, lb_doc_asset *asset) {
    const char *type = asset->type ? asset->type->own->name : NULL;
    st_code_string(coder, &type);
    asset->type = st_is_reading(coder) && type ? lb_playback_asset_type(type) : asset->type;
    st_code_layout(coder, asset->type ? st_layout_of(asset->type->own) : 0);
    st_code_string(coder, &asset->path);
    st_code_string(coder, &asset->stem);
    asset->value = asset->value ? asset->value : "";
    if (asset->type && st_code_array(coder, &asset->value, 1, asset->type->own->struct_size) > 0) {
        st_code_fields(coder, asset->type->own, asset->value);
    }
}

static void code_origin(st_coder *coder, lb_document *document) {
    lb_origin *origin = &document->origin;
    st_code_bytes(coder, origin, sizeof *origin);
    st_code_string(coder, &origin->path);
    st_code_string(coder, &origin->stem);
    for (size_t i = 0, count = ST_CODE_ARRAY(coder, origin->gaps, origin->gap_count); i < count; i++) {
        st_code_string(coder, &origin->gaps[i].clip);
        st_code_string(coder, &origin->gaps[i].joint);
    }
    const char *format = document->format;
    st_code_string(coder, &format);
    if (st_is_reading(coder)) {
        origin->options.allocator = (lb_allocator){0};
        origin->options.listener = (lb_listener){0};
        // Snapshots do not copy a format's name, so it must be the static one.
        size_t count;
        const lb_format *formats = lb_formats(&count);
        for (size_t i = 0; i < count; i++) {
            document->format = g_strcmp0(formats[i].name, format) == 0 ? formats[i].name : document->format;
        }
    }
}

void st_code_document(st_coder *coder, lb_document *document) {
    const size_t sizes[] = {sizeof(lb_model),      sizeof(lb_doc_skin), sizeof(lb_doc_mesh),      sizeof(lb_doc_morph),
                            sizeof(lb_mesh_part),  sizeof(lb_material), sizeof(lb_morph_offsets), sizeof(lb_image),
                            sizeof(lb_expression), sizeof(lb_origin),   sizeof(lb_key_shape)};
    st_code_layout(coder, lb_hash(sizes, sizeof sizes, st_layout_of(&lb_clip_table) ^ st_layout_of(&lb_node_table)));
    code_origin(coder, document);
    bool is_reading = st_is_reading(coder);
    const lb_model *model = st_code_shared(coder, document->model, st_code_model);
    if (is_reading) {
        document->model = model;
    }
    int32_t counts[2] = {document->clip_count, document->asset_count};
    st_code_bytes(coder, counts, sizeof counts);
    for (int32_t i = 0; i < counts[0] && st_is_sound(coder); i++) {
        const lb_doc_clip *clip = st_code_shared(coder, is_reading ? NULL : document->clips[i], code_clip);
        if (is_reading && clip) {
            lb_document_add_clip(document, clip, coder->error);
        }
    }
    for (int32_t i = 0; i < counts[1] && st_is_sound(coder); i++) {
        lb_doc_asset asset = is_reading ? (lb_doc_asset){0} : document->assets[i];
        code_asset(coder, &asset);
        if (is_reading && st_is_sound(coder)) {
            lb_document_add_asset(document, asset, coder->error);
        }
    }
}
