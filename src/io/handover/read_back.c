#include "io/handover/read_back.h"

#include "author/bind/bind.h"
#include "author/bind_pose.h"
#include "author/difference.h"
#include "author/pack/binding.h"
#include "io/handover/events_file.h"
#include "io/handover/godot_names.h"
#include "io/handover/handover.h"
#include "platform/file.h"
#include <string.h>

/// Seconds by which a clip's length may change unremarked.
#define SAME_DURATION 1e-3

typedef struct reading {
    lb_context context;
    lb_arena *arena, *scratch;
    lb_document *source, *written;
    lb_pack *packs[2];
    lb_events_file beside;
    lb_read_back *result;
} reading;

static bool read_events(reading *r, const char *path) {
    lb_buffer text = lb_buffer_make(&r->context.allocator);
    bool done = lb_read_file(path, &text, r->context.error) &&
                lb_read_asset(&lb_events_asset, lb_buffer_bytes(&text), &r->beside, r->scratch, &r->context);
    lb_buffer_free(&text);
    return done;
}

static void count_kept(reading *r) {
    r->result->kept = lb_take_inventory(r->written);
    int64_t *events = &r->result->kept.counts[LB_STOCK_EVENTS];
    *events = r->beside.clips ? 0 : *events;
    for (int32_t i = 0; r->beside.clips && i < r->beside.clip_count; i++) {
        *events += r->beside.clips[i].event_count + r->beside.clips[i].marker_count;
    }
}

static bool measure(reading *r, int32_t source_clip, int32_t written_clip, lb_pose_error *error) {
    lb_motion source = {lb_pack_skeleton(r->packs[0]), .clip = lb_pack_clip(r->packs[0], source_clip)};
    lb_motion written = {lb_pack_skeleton(r->packs[1]), .clip = lb_pack_clip(r->packs[1], written_clip)};
    lb_difference difference;
    if (!lb_compare_motions(&source, &written, &r->context, &difference)) {
        return false;
    }
    r->result->lost_joints = difference.unmatched_counts[0];
    if (difference.matched_count == 0) {
        return true;
    }
    const char *joint = lb_skeleton_joint(source.skeleton, difference.joint).name;
    *error = (lb_pose_error){.is_measured = true,
                             .largest = difference.largest,
                             .clip = source.clip ? r->result->clips[source_clip].name : NULL,
                             .joint = lb_arena_string(r->arena, joint, r->context.error),
                             .time = difference.time};
    if (!r->result->error.is_measured || error->largest > r->result->error.largest) {
        r->result->error = *error;
    }
    return error->joint != NULL;
}

static int32_t count_values(const lb_doc_clip *clip) {
    int32_t count = 0;
    for (int32_t t = 0; t < clip->track_count; t++) {
        count += lb_track_moves_node(&clip->tracks[t]) ? 0 : 1;
    }
    return count;
}

static bool compare_clip(reading *r, int32_t index, int32_t partner) {
    const lb_doc_clip *source = r->source->clips[index], *written = r->written->clips[partner];
    lb_clip_read_back *clip = &r->result->clips[index];
    int32_t fewer = count_values(source) - count_values(written);
    bool loops = written->settings.looping || (partner < r->beside.clip_count && r->beside.clips[partner].looping);
    r->result->lost_values += fewer > 0 ? fewer : 0;
    r->result->changed_durations += fabs(source->duration - written->duration) > SAME_DURATION;
    r->result->lost_loops += source->settings.looping && !loops && !lb_godot_loops(written->name);
    clip->written_name = lb_arena_string(r->arena, written->name, r->context.error);
    return clip->written_name && (!r->packs[1] || measure(r, index, partner, &clip->error));
}

/// A file of motion alone is played on the source's model, as its user will play it.
static bool lend_model(reading *r) {
    if (r->written->model->node_count == 0) {
        r->written->model = r->source->model;
        return true;
    }
    if (lb_document_has_pose(r->written) || !lb_document_has_pose(r->source)) {
        return true;
    }
    lb_document *bound = lb_document_of_model(&r->context.allocator, r->source, r->context.error);
    bool is_bound = bound && lb_bind_clips(bound, r->written, &r->context);
    lb_destroy_document(r->written);
    r->written = bound;
    return is_bound;
}

/// Writers keep the order of clips, and a format that holds fewer holds the first.
static bool compare_clips(reading *r, bool holds_poses) {
    lb_error *error = r->context.error;
    if (holds_poses && r->source->model->node_count > 0 &&
        (lb_view_document(r->source, NULL, NULL, &r->packs[0], error) != LB_OK ||
         lb_view_document(r->written, NULL, NULL, &r->packs[1], error) != LB_OK)) {
        return false;
    }
    int32_t count = r->source->clip_count < r->written->clip_count ? r->source->clip_count : r->written->clip_count;
    for (int32_t i = 0; i < count; i++) {
        if (!compare_clip(r, i, i)) {
            return false;
        }
    }
    // A BVH holds a stored pose as a clip of one frame.
    lb_pose_error stored;
    return count > 0 || !r->packs[1] || measure(r, LB_NONE, r->written->clip_count ? 0 : LB_NONE, &stored);
}

static bool list_source(reading *r) {
    lb_read_back *result = r->result;
    result->source = lb_take_inventory(r->source);
    result->clips = LB_NEW(r->arena, lb_clip_read_back, (size_t)r->source->clip_count, r->context.error);
    for (int32_t i = 0; result->clips && i < r->source->clip_count; i++) {
        result->clips[i].name = lb_arena_string(r->arena, r->source->clips[i]->name, r->context.error);
        if (!result->clips[result->clip_count++].name) {
            return false;
        }
    }
    return result->clips != NULL;
}

static bool read_back(reading *r, const char *path, const char *events_path, const lb_save_def *def) {
    lb_error *error = r->context.error;
    lb_load_def load = lb_default_load_def();
    load.allocator = r->context.allocator;
    load.listener = r->context.listener;
    load.use_import = false;
    bool is_read =
        lb_load_document(path, &load, &r->written, error) == LB_OK && (!events_path || read_events(r, events_path));
    bool holds_poses = is_read && strcmp(r->written->format, "obj") != 0;
    if (is_read) {
        count_kept(r);
    }
    if (!is_read || !lend_model(r)) {
        bool is_the_files_fault = error->code != LB_ERROR_MEMORY && error->code != LB_ERROR_CANCELLED;
        r->result->failure = is_the_files_fault ? lb_arena_string(r->arena, error->message, error) : NULL;
        return r->result->failure != NULL;
    }
    // With no clips, what is compared is the stored pose, which an engine gets as the bind pose.
    bool is_rebound = def->engine != LB_ENGINE_NONE && r->source->clip_count == 0;
    return (!is_rebound || lb_document_rest_in_bind_pose(r->source, &r->context)) && compare_clips(r, holds_poses);
}

bool lb_read_file_back(const lb_document *document, const char *path, const char *events_path, const lb_save_def *def,
                       lb_arena *arena, const lb_context *context, lb_read_back *result) {
    *result = (lb_read_back){0};
    reading r = {.context = *context, .arena = arena, .result = result};
    r.context.listener.note = NULL;
    r.scratch = lb_arena_create(&context->allocator, context->error);
    r.source = r.scratch ? lb_select_clips(document, def->clip, context) : NULL;
    bool done = r.source && list_source(&r) && read_back(&r, path, events_path, def);
    lb_close_pack(r.packs[0]);
    lb_close_pack(r.packs[1]);
    lb_destroy_document(r.written);
    lb_destroy_document(r.source);
    lb_arena_release(r.scratch);
    return done;
}
