#include "author/pack/clip_section.h"

#include <string.h>

typedef struct clip_writer {
    lb_pack_writer *pack;
    /// The keys whose times were written last, which the next may share.
    const lb_keys *last_keys;
    lb_span last_times;
} clip_writer;

// The shape that all the keys have, or LB_SEGMENT_COUNT if each needs its own.
static lb_segment common_segment(const lb_keys *keys) {
    for (int32_t r = 0; r < keys->run_count; r++) {
        if (keys->runs[r].shapes || keys->runs[r].segment != keys->runs[0].segment) {
            return LB_SEGMENT_COUNT;
        }
    }
    return keys->count > 0 ? keys->runs[0].segment : LB_SEGMENT_LINEAR;
}

static lb_stored_keys write_keys(clip_writer *writer, const lb_keys *keys) {
    lb_pack_writer *pack = writer->pack;
    size_t count = (size_t)keys->count;
    lb_segment segment = common_segment(keys);
    bool has_shapes = segment == LB_SEGMENT_COUNT;
    if (!writer->last_keys || !lb_keys_same_times(keys, writer->last_keys)) {
        writer->last_times = lb_reserve_array(pack, count, sizeof(double));
    }
    writer->last_keys = keys;
    lb_stored_keys stored = {.times = writer->last_times,
                             .segment = (uint8_t)(has_shapes ? LB_SEGMENT_LINEAR : segment),
                             .before = (uint8_t)keys->before,
                             .after = (uint8_t)keys->after};
    stored.values = lb_reserve_array(pack, count, sizeof(float));
    stored.shapes = lb_reserve_array(pack, has_shapes ? count : 0, sizeof(lb_key_shape));
    for (size_t i = 0; i < count; i++) {
        lb_key key = lb_keys_at(keys, (int32_t)i);
        lb_write_item(pack, stored.times, i, &key.time, sizeof key.time);
        lb_write_item(pack, stored.values, i, &key.value, sizeof key.value);
        if (has_shapes) {
            lb_write_item(pack, stored.shapes, i, &key.shape, sizeof key.shape);
        }
    }
    return stored;
}

static lb_span write_key_lists(clip_writer *writer, const lb_keys *keys, int32_t count) {
    lb_span lists = lb_reserve_array(writer->pack, (size_t)count, sizeof(lb_stored_keys));
    for (int32_t i = 0; i < count; i++) {
        lb_stored_keys stored = write_keys(writer, &keys[i]);
        lb_write_item(writer->pack, lists, (size_t)i, &stored, sizeof stored);
    }
    return lists;
}

lb_span lb_write_key_lists(lb_pack_writer *writer, const lb_keys *keys, int32_t count) {
    return write_key_lists(&(clip_writer){.pack = writer}, keys, count);
}

static lb_span write_tracks(clip_writer *writer, const lb_clip *clip) {
    lb_span tracks = lb_reserve_array(writer->pack, (size_t)clip->track_count, sizeof(lb_stored_track));
    for (int32_t i = 0; i < clip->track_count; i++) {
        const lb_keyed_track *track = &clip->tracks[i];
        lb_stored_track stored = {write_key_lists(writer, track->keys, lb_keyed_key_count(track->kind)),
                                  track->offset,
                                  (uint16_t)track->kind,
                                  (uint16_t)track->order,
                                  track->pre_rotation,
                                  track->post_rotation};
        lb_write_item(writer->pack, tracks, (size_t)i, &stored, sizeof stored);
    }
    return tracks;
}

static lb_span write_travel(clip_writer *writer, const lb_travel_track *travel) {
    if (!travel) {
        return (lb_span){0, 0};
    }
    lb_stored_travel stored = {.keys = write_key_lists(writer, travel->keys, LB_TRAVEL_KEY_COUNT),
                               .joint = travel->joint,
                               .to_parent = travel->to_parent,
                               .up = travel->up,
                               .is_off_axis = travel->is_off_axis};
    memcpy(stored.to_travel, travel->to_travel, sizeof stored.to_travel);
    memcpy(stored.to_local, travel->to_local, sizeof stored.to_local);
    return LB_WRITE_ARRAY(writer->pack, &stored, 1, lb_stored_travel);
}

static lb_span write_values(lb_pack_writer *writer, const lb_event_value *values, int32_t count) {
    lb_span list = lb_reserve_array(writer, (size_t)count, sizeof(lb_stored_value));
    for (int32_t i = 0; i < count; i++) {
        lb_stored_value stored = {.number = values[i].number, .type = values[i].type};
        stored.name = lb_write_text(writer, values[i].name);
        stored.target = lb_write_text(writer, values[i].target);
        stored.text = lb_write_text(writer, values[i].text);
        lb_write_item(writer, list, (size_t)i, &stored, sizeof stored);
    }
    return list;
}

static lb_span write_events(lb_pack_writer *writer, const lb_event *events, int32_t count) {
    lb_span list = lb_reserve_array(writer, (size_t)count, sizeof(lb_stored_event));
    for (int32_t i = 0; i < count; i++) {
        const lb_event *event = &events[i];
        lb_stored_event stored = {.time = event->time,
                                  .duration = event->duration,
                                  .blend_in = event->blend_in,
                                  .blend_out = event->blend_out,
                                  .offset = event->offset,
                                  .joint = event->joint};
        stored.name = lb_write_text(writer, event->name);
        stored.socket = lb_write_text(writer, event->socket);
        stored.parameters = write_values(writer, event->parameters, event->parameter_count);
        stored.overrides = write_values(writer, event->overrides, event->override_count);
        lb_write_item(writer, list, (size_t)i, &stored, sizeof stored);
    }
    return list;
}

lb_span lb_write_events(lb_pack_writer *writer, const lb_clip *clip) {
    return write_events(writer, clip->events, clip->event_count);
}

static lb_stored_stride write_stride(lb_pack_writer *writer, const lb_stride *stride) {
    return (lb_stored_stride){.fractions = LB_WRITE_ARRAY(writer, stride->fractions, stride->count, double),
                              .per_stride = stride->per_stride,
                              .first = {stride->first[0], stride->first[1]}};
}

size_t lb_write_clip_section(lb_pack_writer *writer, const lb_clip *clip) {
    lb_stored_clip head = {.signature = clip->signature,
                           .duration = clip->duration,
                           .frame_rate = clip->frame_rate,
                           .joint_count = clip->shape.joint_count,
                           .curve_count = clip->shape.curve_count,
                           .layout = clip->layout,
                           .looping = clip->looping,
                           .additive = clip->additive};
    size_t block_count = 0;
    size_t step_count = 0;
    for (int kind = 0; kind < LB_BLOCK_KIND_COUNT; kind++) {
        head.block_counts[kind] = (uint32_t)clip->blocks.counts[kind];
        block_count += clip->blocks.counts[kind];
        step_count += clip->blocks.counts[kind] * lb_block_floats((lb_block_kind)kind);
    }
    clip_writer keys = {.pack = writer};
    lb_begin_section(writer, sizeof head);
    head.base = lb_write_array(writer, clip->base, clip->shape.size, sizeof(float), LB_SECTION_ALIGNMENT);
    head.block_steps = LB_WRITE_ARRAY(writer, clip->blocks.steps, step_count, float);
    head.block_offsets = LB_WRITE_ARRAY(writer, clip->blocks.offsets, block_count, uint32_t);
    head.frame_times = LB_WRITE_ARRAY(writer, clip->frame_times, clip->frame_count, double);
    head.name = lb_write_text(writer, clip->name);
    head.tracks = write_tracks(&keys, clip);
    head.travel = write_travel(&keys, clip->travel);
    head.events = lb_write_events(writer, clip);
    head.markers = write_events(writer, clip->markers, clip->marker_count);
    head.stride = write_stride(writer, &clip->stride);
    const lb_stretch_frames *stretch = &clip->stretch;
    head.stretch_channels = LB_WRITE_ARRAY(writer, stretch->channels, stretch->channel_count, lb_stretch_channel);
    head.stretch_times = LB_WRITE_ARRAY(writer, stretch->times, stretch->frame_count, double);
    head.stretch_values =
        LB_WRITE_ARRAY(writer, stretch->values, (size_t)stretch->frame_count * (size_t)stretch->channel_count, float);
    head.frames = lb_write_array(writer, clip->frames, (size_t)clip->frame_count * clip->frame_words, sizeof(uint32_t),
                                 LB_SECTION_ALIGNMENT);
    return lb_end_section(writer, LB_SECTION_CLIP, &head, sizeof head);
}
