// A blend space, as authored and as packed: clips at places on a line or a plane.
#include "author/assets/blend.h"

#include "author/assets/types.h"
#include "runtime/pack/graph_format.h"
#include "runtime/playback/blend_space.h"

#include <string.h>

#define FARTHEST 1e9
#define POSITION(owner, member) LB_FIELD(owner, member, FLOAT), .low = -FARTHEST, .high = FARTHEST

typedef struct doc_axis {
    const char *name;
    float low, high;
} doc_axis;

typedef struct doc_blend {
    const char *name;
    doc_axis *axes;
    lb_doc_sample *samples;
    int32_t axis_count, sample_count;
    lb_carried_list carried;
} doc_blend;

static const lb_field sample_fields[] = {
    {LB_FIELD(lb_doc_sample, clip, STRING), .refers_to = "clip", .required = true, .help = "What plays here."},
    {LB_FIELD(lb_doc_sample, manifest, STRING), .refers_to = "manifest",
     .help = "The effects that go with the clip. They start while it is the heaviest."},
    {POSITION(lb_doc_sample, x), .help = "Its place on the first axis."},
    {POSITION(lb_doc_sample, y), .help = "Its place on the second, if there is one."},
    {LB_FIELD(lb_doc_sample, rate, FLOAT), .low = LB_LOWEST_RATE, .high = LB_HIGHEST_SPEED, .initial = "1",
     .help = "How much faster than authored it plays."},
    {LB_FIELD(lb_doc_sample, mirrored, BOOL), .help = "Swaps left and right."},
};
const lb_table lb_sample_table = LB_TABLE("sample", lb_doc_sample, sample_fields, "One clip of a blend space.");

static const lb_field axis_fields[] = {
    {LB_FIELD(doc_axis, name, STRING), .required = true,
     .help = "The parameter that drives it, unless a graph names another."},
    {POSITION(doc_axis, low), .help = "The start of its range. With both ends 0, the range is that of the samples."},
    {POSITION(doc_axis, high), .help = "The end. On a plane, distances are shares of the range."},
};
static const lb_table axis_table = LB_TABLE("axis", doc_axis, axis_fields, "One dimension of a blend space.");

static const lb_field fields[] = {
    LB_ASSET_NAME_FIELD(doc_blend),
    {LB_LIST(doc_blend, axes, axis_count, STRUCT), .table = &axis_table, .required = true, .help = "One or two."},
    {LB_LIST(doc_blend, samples, sample_count, STRUCT), .table = &lb_sample_table, .required = true,
     .help = "From 1 to 256, in any order."},
    LB_CARRIED_FIELD(doc_blend),
};
static const lb_table table =
    LB_TABLE("blend", doc_blend, fields, "Clips at places on a line or a plane, for a graph's parameters to blend.");

bool lb_check_samples(const lb_doc_sample *samples, int32_t count, int32_t dimensions, const char *place,
                      lb_error *error) {
    if (count < 1 || count > LB_MOST_SAMPLES) {
        return lb_fail(error, count < 1 ? LB_ERROR_INVALID : LB_ERROR_LIMIT,
                       "%s/samples: there are %d, and a blend space takes 1 to %d", place, count, LB_MOST_SAMPLES);
    }
    for (int32_t i = 0; i < count; i++) {
        if (dimensions == 1 && samples[i].y != 0) {
            return lb_fail(error, LB_ERROR_INVALID, "%s/samples/%d/y: the blend space has no second axis", place, i);
        }
    }
    return true;
}

static bool check_axis(const doc_blend *blend, int32_t index, lb_error *error) {
    const doc_axis *axis = &blend->axes[index];
    if (!axis->name[0] || (index == 1 && strcmp(axis->name, blend->axes[0].name) == 0)) {
        return lb_fail(error, LB_ERROR_INVALID, "/axes/%d/name: it needs a name of its own", index);
    }
    if (axis->low == 0 && axis->high == 0) {
        return true;
    }
    if (axis->low >= axis->high) {
        return lb_fail(error, LB_ERROR_INVALID, "/axes/%d/high: it must be above \"low\"", index);
    }
    for (int32_t i = 0; i < blend->sample_count; i++) {
        float position = index == 0 ? blend->samples[i].x : blend->samples[i].y;
        if (position < axis->low || position > axis->high) {
            return lb_fail(error, LB_ERROR_INVALID, "/samples/%d/%c: it lies outside the range of the axis \"%.200s\"",
                           i, index == 0 ? 'x' : 'y', axis->name);
        }
    }
    return true;
}

static bool check(const void *value, lb_arena *scratch, const lb_context *context) {
    (void)scratch;
    const doc_blend *blend = value;
    if (blend->axis_count < 1 || blend->axis_count > 2) {
        return lb_fail(context->error, LB_ERROR_INVALID, "/axes: there are %d, and a blend space has one or two",
                       blend->axis_count);
    }
    return lb_check_samples(blend->samples, blend->sample_count, blend->axis_count, "", context->error) &&
           check_axis(blend, 0, context->error) && (blend->axis_count == 1 || check_axis(blend, 1, context->error));
}

lb_span lb_write_samples(lb_asset_packer *packer, const lb_doc_sample *samples, int32_t count) {
    lb_span span = lb_reserve_array(packer->writer, (size_t)count, sizeof(lb_stored_sample));
    for (int32_t i = 0; i < count; i++) {
        const lb_doc_sample *own = &samples[i];
        lb_stored_sample stored = {.position = {own->x, own->y}, .rate = own->rate, .mirrored = own->mirrored};
        stored.clip = lb_write_reference(packer, own->clip);
        stored.manifest = lb_write_reference(packer, own->manifest);
        lb_write_item(packer->writer, span, (size_t)i, &stored, sizeof stored);
    }
    return span;
}

static bool pack(lb_asset_packer *packer, const void *value) {
    const doc_blend *blend = value;
    lb_stored_blend head;
    head.asset = lb_begin_asset_section(packer, sizeof head);
    head.axes = lb_reserve_array(packer->writer, (size_t)blend->axis_count, sizeof(lb_stored_axis));
    for (int32_t i = 0; i < blend->axis_count; i++) {
        const doc_axis *axis = &blend->axes[i];
        const lb_stored_axis stored = {lb_write_text(packer->writer, axis->name), axis->low, axis->high};
        lb_write_item(packer->writer, head.axes, (size_t)i, &stored, sizeof stored);
    }
    head.samples = lb_write_samples(packer, blend->samples, blend->sample_count);
    return lb_end_asset_section(packer, &head, sizeof head);
}

const lb_asset_type lb_blend_asset = {.own = &table, .check = check, .pack = pack, .section = LB_SECTION_BLEND};
