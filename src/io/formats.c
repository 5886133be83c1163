#include "io/formats.h"
#include "author/assets/types.h"
#include "core/definition.h"
#include "core/names.h"
#include "io/assets/assets.h"
#include "io/bvh/bvh.h"
#include "io/fbx/fbx.h"
#include "io/fbx/write/write.h"
#include "io/gltf/gltf.h"
#include "io/handover/handover.h"
#include "io/obj/obj.h"
#include "io/pack_file.h"
#include "io/stretch_file.h"
#include "io/unity/unity.h"
#include "io/vrm/vrm.h"
#include "platform/file.h"
#include <stdio.h>
#include <string.h>

#define ASSET_FORMAT(type, name)                                                                                       \
    {"." name ".json", name, lb_read_playback_asset, lb_write_playback_asset, LB_FORMAT_HOLDS_NO_CLIP},

static const lb_format formats[] = {
    {".glb", "gltf", lb_read_gltf, lb_write_glb, 0},
    {".gltf", "gltf", lb_read_gltf, lb_write_gltf, 0},
    {".fbx", "fbx", lb_read_fbx, lb_write_fbx, LB_FORMAT_APPLIES_SCALE},
    {".vrm", "vrm", lb_read_gltf, lb_write_vrm, 0},
    {".vrma", "vrma", lb_read_gltf, lb_write_vrma, 0},
    {".bvh", "bvh", lb_read_bvh, lb_write_bvh,
     LB_FORMAT_APPLIES_SCALE | LB_FORMAT_HOLDS_ONE_CLIP | LB_FORMAT_KEEPS_STRETCH_BESIDE},
    {".anim", "unity", lb_read_unity_clip, lb_write_unity_clip,
     LB_FORMAT_HOLDS_ONE_CLIP | LB_FORMAT_HOLDS_MOTION_ALONE},
    {".mask", "unity-mask", lb_read_unity_mask, NULL, LB_FORMAT_HOLDS_NO_CLIP},
    {".obj", "obj", lb_read_obj, lb_write_obj, LB_FORMAT_HOLDS_NO_CLIP},
    {".clip.json", "clip", lb_read_clip_asset, lb_write_clip_asset, LB_FORMAT_HOLDS_ONE_CLIP},
    {".skeleton.json", "skeleton", lb_read_skeleton_asset, lb_write_skeleton_asset, LB_FORMAT_HOLDS_NO_CLIP},
    {".import.json", "import", lb_read_import_asset, lb_write_import_asset,
     LB_FORMAT_APPLIES_SCALE | LB_FORMAT_HOLDS_NO_CLIP},
    LB_PLAYBACK_ASSET_TYPES(ASSET_FORMAT)};

const lb_format *lb_formats(size_t *count) {
    *count = LB_COUNT_OF(formats);
    return formats;
}

static const lb_format *find_format(const char *path, bool to_write, lb_error *error) {
    char known[512] = "";
    for (size_t i = 0; i < LB_COUNT_OF(formats); i++) {
        if (to_write && !formats[i].write) {
            continue;
        }
        if (lb_has_ending(path, formats[i].extension)) {
            return &formats[i];
        }
        size_t length = strlen(known);
        (void)snprintf(known + length, sizeof known - length, "%s%s", length ? ", " : "", formats[i].extension);
    }
    if (!lb_is_pack_path(path)) {
        lb_error_set(error, LB_ERROR_UNSUPPORTED, "%s: the name must end in an extension that can be %s: %s", path,
                     to_write ? "written" : "read", known);
    } else if (to_write) {
        lb_error_set(error, LB_ERROR_UNSUPPORTED,
                     "%s: a pack is built, not converted to; use `limber pack` or lb_build_pack()", path);
    } else {
        lb_error_set(error, LB_ERROR_UNSUPPORTED,
                     "%s: a pack does not hold the authored keys; use the file that it was built from, or play it "
                     "with `limber pose`, `limber render` or lb_open_pack()",
                     path);
    }
    return NULL;
}

const lb_format *lb_format_to_read(const char *path, lb_error *error) {
    return find_format(path, false, error);
}

const lb_format *lb_format_to_write(const char *path, lb_error *error) {
    return find_format(path, true, error);
}

bool lb_is_asset_format(const lb_format *format) {
    return format && (format->read == lb_read_playback_asset || format->read == lb_read_unity_mask);
}

bool lb_format_takes_one_clip(const lb_format *format) {
    if (format && format->write == lb_write_playback_asset) {
        return lb_playback_asset_type(format->name)->from_clip != NULL;
    }
    return format && format->traits & LB_FORMAT_HOLDS_ONE_CLIP;
}

char *lb_format_stem(const lb_format *format, const char *path, lb_arena *arena, lb_error *error) {
    const char *name = lb_path_name(path);
    return lb_arena_text(arena, name, strlen(name) - strlen(format->extension), error);
}

static bool check_load_options(const lb_load_def *options, lb_error *error) {
    if (options->has_scale && !(options->scale > 0 && isfinite(options->scale))) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "the scale must be a number above 0");
    }
    if ((unsigned)options->up > LB_UP_Z || (unsigned)options->bvh_positions > LB_BVH_POSITIONS_ADD) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "`up` or `bvh_positions` is none of its choices");
    }
    return true;
}

static bool record_origin(const lb_source *source, const char *path, lb_document *document, lb_error *error) {
    lb_origin *origin = &document->origin;
    if (!origin->is_imported) {
        origin->path = lb_arena_string(document->arena, path, error);
        origin->stem = source->stem;
        origin->options = *source->options;
    }
    origin->take_count = 0;
    for (int32_t i = 0; i < document->clip_count; i++) {
        origin->take_count += !lb_doc_clip_is_empty(document->clips[i]);
    }
    return origin->path != NULL;
}

static bool fill_document(const lb_format *format, lb_source source, const lb_context *context, lb_document *document) {
    const lb_load_def *options = source.options;
    lb_error *error = context->error;
    if (source.bytes.size == 0) {
        return lb_fail(error, LB_ERROR_INVALID, "the file is empty");
    }
    static const char pointer[] = "version https://git-lfs";
    if (source.bytes.size >= strlen(pointer) && memcmp(source.bytes.data, pointer, strlen(pointer)) == 0) {
        return lb_fail(error, LB_ERROR_INVALID, "this is a Git LFS pointer; `git lfs pull` fetches the file itself");
    }
    source.stem = lb_format_stem(format, context->subject, document->arena, error);
    document->format = format->name;
    document->origin.options.repair = options->repair;
    return source.stem && check_load_options(options, error) && format->read(&source, context, document) &&
           (!(format->traits & LB_FORMAT_KEEPS_STRETCH_BESIDE) || lb_read_stretch_beside(&source, context, document)) &&
           (!options->has_scale || (format->traits & LB_FORMAT_APPLIES_SCALE) ||
            lb_document_scale(document, options->scale, error)) &&
           (!options->trim_start || document->origin.is_imported || lb_document_trim_start(document, error)) &&
           record_origin(&source, context->subject, document, error);
}

lb_document *lb_read_document(const char *path, const lb_source *source, lb_error *error) {
    const lb_format *format = lb_format_to_read(path, error);
    lb_load_def options = lb_default_load_def();
    if (!format || !lb_definition_read(&options, sizeof options, source->options, error)) {
        return NULL;
    }
    lb_source full = *source;
    full.options = &options;
    lb_context context = {options.allocator, options.listener, error, path};
    lb_document *document = lb_document_create(&options.allocator, error);
    if (!document || !fill_document(format, full, &context, document)) {
        lb_destroy_document(document);
        lb_error_prefix(error, "%s", path);
        return NULL;
    }
    return document;
}

static bool refuse_file(void *user, const char *name, lb_bytes contents, lb_error *error) {
    (void)user;
    (void)contents;
    return lb_fail(error, LB_ERROR_UNSUPPORTED, "there is no folder to write %s in", name);
}

static bool check_asset_fits(const lb_document *document, const lb_format *format, lb_error *error) {
    const lb_doc_asset *asset = lb_lone_asset(document);
    const char *type = asset ? asset->type->own->name : "";
    if (asset) {
        return strcmp(type, format->name) == 0 ||
               lb_fail(error, LB_ERROR_UNSUPPORTED, "the source is an asset, which only a .%s.json holds", type);
    }
    if (format->write == lb_write_playback_asset && !(lb_format_takes_one_clip(format) && document->clip_count > 0)) {
        return lb_fail(error, LB_ERROR_UNSUPPORTED, "the source is not one %s", format->name);
    }
    return document->asset_count == 0 ||
           lb_fail(error, LB_ERROR_UNSUPPORTED, "only a pack holds %s together with other files",
                   document->assets->path);
}

bool lb_write_document(const lb_document *document, const char *path, const lb_sink *sink, lb_error *error) {
    const lb_format *format = lb_format_to_write(path, error);
    lb_save_def options = lb_default_save_def();
    if (!format || !lb_definition_read(&options, sizeof options, sink->options, error)) {
        return false;
    }
    if (!check_asset_fits(document, format, error)) {
        return lb_fail_in(error, "%s", path);
    }
    if (options.clip < LB_NONE || options.clip >= document->clip_count) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "%s: there is no clip %d among the document's %d", path, options.clip,
                       document->clip_count);
    }
    lb_context context = {options.allocator, options.listener, error, path};
    lb_arena *scratch = lb_arena_create(&options.allocator, error);
    lb_sink full = *sink;
    full.options = &options;
    full.stem = scratch ? lb_format_stem(format, path, scratch, error) : NULL;
    full.add_file = sink->add_file ? sink->add_file : refuse_file;
    const lb_document *held = full.stem ? document : NULL;
    if (held && format->traits & LB_FORMAT_KEEPS_STRETCH_BESIDE) {
        held = lb_write_stretch_beside(document, &context, &full, scratch);
    }
    bool done = held && lb_hand_over(held, format, &context, &full) && lb_buffer_check(sink->contents, error);
    lb_arena_release(scratch);
    return done || lb_fail_in(error, "%s", path);
}

const lb_doc_clip *lb_only_clip(const lb_document *document, const lb_context *context, const lb_sink *sink) {
    if (sink->options->clip != LB_NONE) {
        return document->clips[sink->options->clip];
    }
    if (document->clip_count > 1) {
        lb_note(context, LB_NOTE_DROPPED,
                "the format holds one clip: wrote \"%s\" and left out the other %d; choose with --clip",
                document->clips[0]->name, document->clip_count - 1);
    }
    return document->clip_count ? document->clips[0] : NULL;
}
