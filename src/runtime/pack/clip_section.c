// The section of a clip.
#include "runtime/pack/section.h"

#include <string.h>

static const double *read_times(lb_section *section, lb_span span) {
    const double *times = LB_SECTION_ARRAY(section, span, double, "times");
    bool increase = true;
    for (size_t i = 0; times && i < span.count; i++) {
        increase &= isfinite(times[i]) && (i == 0 || times[i] > times[i - 1]);
    }
    return lb_section_expect(section, increase, "times") ? times : NULL;
}

static void read_keys(lb_section *section, const lb_stored_keys *stored, bool may_be_empty, lb_keys *keys) {
    uint32_t count = stored->times.count;
    lb_section_expect(section,
                      (count > 0 || may_be_empty) && (stored->shapes.count == 0 || stored->shapes.count == count) &&
                          stored->segment < LB_SEGMENT_COUNT && stored->before < LB_EXTRAPOLATION_COUNT &&
                          stored->after < LB_EXTRAPOLATION_COUNT,
                      "keys");
    lb_key_run *run = lb_section_allocate(section, 1, sizeof *run);
    if (!run) {
        return;
    }
    run->count = (int32_t)count;
    run->segment = (lb_segment)stored->segment;
    run->times = read_times(section, stored->times);
    run->values = lb_section_floats(section, stored->values, count, 1, "keys");
    run->shapes = LB_SECTION_ARRAY(section, stored->shapes, lb_key_shape, "keys");
    for (size_t i = 0; run->shapes && i < count; i++) {
        lb_section_expect(section, !lb_key_shape_fault(&run->shapes[i]), "keys");
    }
    lb_key_run_measure(run);
    *keys = (lb_keys){run, count > 0, run->count, (lb_extrapolation)stored->before, (lb_extrapolation)stored->after};
}

void lb_read_key_lists(lb_section *section, lb_span span, int32_t count, bool may_be_empty, lb_keys *keys) {
    lb_section_expect(section, span.count == (uint32_t)count, "keys");
    const lb_stored_keys *stored = LB_SECTION_ARRAY(section, span, lb_stored_keys, "keys");
    for (int32_t i = 0; stored && keys && i < count; i++) {
        read_keys(section, &stored[i], may_be_empty, &keys[i]);
    }
}

static void read_travel(lb_section *section, lb_span span, lb_clip *clip) {
    const lb_stored_travel *stored = LB_SECTION_ARRAY(section, span, lb_stored_travel, "travel");
    lb_travel_track *travel = stored ? lb_section_allocate(section, 1, sizeof *travel) : NULL;
    if (!travel) {
        return;
    }
    *travel = (lb_travel_track){.joint = stored->joint,
                                .is_off_axis = stored->is_off_axis != 0,
                                .to_parent = stored->to_parent,
                                .up = stored->up};
    memcpy(travel->to_travel, stored->to_travel, sizeof travel->to_travel);
    memcpy(travel->to_local, stored->to_local, sizeof travel->to_local);
    bool is_sound = travel->joint >= 0 && travel->joint < clip->shape.joint_count &&
                    fabsf(lb_vec3_dot(travel->up, travel->up) - 1) < 1e-3f;
    for (int i = 0; i < 12; i++) {
        is_sound = is_sound && isfinite(travel->to_travel[i / 4][i % 4]) && isfinite(travel->to_local[i / 4][i % 4]) &&
                   isfinite(travel->to_parent.rows[i / 4][i % 4]);
    }
    lb_section_expect(section, is_sound, "travel");
    lb_read_key_lists(section, stored->keys, LB_TRAVEL_KEY_COUNT, true, travel->keys);
    clip->travel = travel;
}

static bool fits_pose(const lb_clip *clip, lb_keyed_kind kind, size_t offset) {
    const lb_pose_shape *shape = &clip->shape;
    switch (kind) {
    case LB_KEYED_SCALAR:
        return offset >= shape->translations && offset < shape->size;
    case LB_KEYED_TRAVELLER:
        return clip->travel && offset == lb_translation_offset(shape, clip->travel->joint);
    default:
        return offset < shape->translations && offset % LB_ROTATION_UNIT < LB_LANES;
    }
}

static void read_tracks(lb_section *section, lb_span span, lb_clip *clip) {
    const lb_stored_track *stored = LB_SECTION_ARRAY(section, span, lb_stored_track, "tracks");
    lb_keyed_track *tracks = lb_section_allocate(section, span.count, sizeof *tracks);
    for (size_t i = 0; stored && tracks && i < span.count; i++) {
        lb_keyed_kind kind = (lb_keyed_kind)stored[i].kind;
        if (!lb_section_expect(section,
                               stored[i].kind < LB_KEYED_KIND_COUNT && stored[i].order < LB_EULER_ORDER_COUNT &&
                                   fits_pose(clip, kind, stored[i].offset),
                               "tracks")) {
            return;
        }
        lb_keys *keys = lb_section_allocate(section, (size_t)lb_keyed_key_count(kind), sizeof *keys);
        lb_read_key_lists(section, stored[i].keys, lb_keyed_key_count(kind), kind == LB_KEYED_EULER, keys);
        tracks[i] = (lb_keyed_track){kind,
                                     stored[i].offset,
                                     keys,
                                     (lb_euler_order)stored[i].order,
                                     stored[i].pre_rotation,
                                     stored[i].post_rotation};
    }
    clip->tracks = tracks;
    clip->track_count = (int32_t)span.count;
}

static void read_frames(lb_section *section, const lb_stored_clip *stored, lb_clip *clip) {
    const lb_pose_shape *shape = &clip->shape;
    const uint32_t *offsets = LB_SECTION_ARRAY(section, stored->block_offsets, uint32_t, "blocks");
    size_t block = 0;
    size_t floats = 0;
    uint64_t words = 0;
    for (int kind = 0; kind < LB_BLOCK_KIND_COUNT; kind++) {
        clip->blocks.counts[kind] = stored->block_counts[kind];
        for (size_t i = 0; !section->failed && i < stored->block_counts[kind]; i++, block++) {
            size_t offset = offsets && block < stored->block_offsets.count ? offsets[block] : shape->size;
            lb_section_expect(section,
                              offset < shape->size && offset == lb_unit_offset(shape, lb_unit_at(shape, offset)) &&
                                  (kind == LB_BLOCK_LINEAR) == (offset >= shape->translations),
                              "blocks");
            floats += lb_block_floats((lb_block_kind)kind);
            words += lb_block_words((lb_block_kind)kind);
        }
    }
    uint32_t frame_count = stored->frame_times.count;
    lb_section_expect(section,
                      (block > 0 ? frame_count >= 2 : frame_count == 0) && stored->frames.count == words * frame_count,
                      "frames");
    clip->blocks.offsets = offsets;
    clip->blocks.steps = lb_section_floats(section, stored->block_steps, floats, 1, "blocks");
    clip->frame_count = (int32_t)frame_count;
    clip->frame_times = read_times(section, stored->frame_times);
    clip->frames = LB_SECTION_ARRAY(section, stored->frames, uint32_t, "frames");
}

static void read_stretch(lb_section *section, const lb_stored_clip *stored, lb_clip *clip) {
    uint32_t count = stored->stretch_channels.count, frame_count = stored->stretch_times.count;
    const lb_stretch_channel *channels =
        LB_SECTION_ARRAY(section, stored->stretch_channels, lb_stretch_channel, "stretch");
    bool is_sound = (count > 0) == (frame_count > 0) && stored->stretch_values.count == (uint64_t)count * frame_count;
    for (uint32_t i = 0; channels && i < count; i++) {
        is_sound &= channels[i].joint >= 0 && channels[i].joint < clip->shape.joint_count &&
                    channels[i].axis <= LB_STRETCH_OF_LENGTH;
    }
    lb_section_expect(section, is_sound, "stretch");
    const double *times = read_times(section, stored->stretch_times);
    const float *values =
        lb_section_floats(section, stored->stretch_values, stored->stretch_values.count, 1, "stretch");
    clip->stretch = (lb_stretch_frames){channels, times, values, (int32_t)count, (int32_t)frame_count};
}

void lb_read_clip_section(lb_section *section) {
    lb_pack *pack = section->pack;
    const lb_stored_clip *stored = LB_SECTION_HEAD(section, lb_stored_clip);
    if (!stored || !lb_section_expect(section,
                                      stored->joint_count >= 0 && stored->joint_count <= LB_PACK_MAX_JOINTS &&
                                          stored->curve_count >= 0 && stored->curve_count <= LB_PACK_MAX_CURVES &&
                                          stored->duration >= 0 && stored->duration <= LB_PACK_LATEST_TIME &&
                                          stored->frame_rate > 0 && isfinite(stored->frame_rate) &&
                                          stored->layout <= LB_LAYOUT_FAST,
                                      "head")) {
        return;
    }
    lb_clip *clip = &pack->clips[pack->clip_count++];
    *clip = (lb_clip){.signature = stored->signature,
                      .shape = lb_pose_shape_make(stored->joint_count, stored->curve_count),
                      .duration = stored->duration,
                      .name = lb_section_text(section, stored->name),
                      .frame_rate = stored->frame_rate,
                      .layout = (lb_layout)stored->layout,
                      .looping = stored->looping != 0,
                      .additive = stored->additive != 0};
    lb_section_expect(section, !pack->skeleton || lb_skeleton_matches(pack->skeleton, clip->signature, &clip->shape),
                      "signature");
    clip->base = lb_section_floats(section, stored->base, clip->shape.size, 1, "base pose");
    read_travel(section, stored->travel, clip);
    read_frames(section, stored, clip);
    read_tracks(section, stored->tracks, clip);
    read_stretch(section, stored, clip);
    lb_read_event_lists(section, stored, clip);
    section->failed = section->failed || !lb_clip_prepare(clip, pack->arena, section->error);
}
