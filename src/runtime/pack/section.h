// Reading one section of a pack, trusting none of it.
#ifndef LB_RUNTIME_PACK_SECTION_H
#define LB_RUNTIME_PACK_SECTION_H

#include "runtime/pack/pack.h"

/// Failure is sticky: after the first, reads give NULL and the error keeps its message.
typedef struct lb_section {
    const uint8_t *bytes;
    size_t size;
    /// What is left to read. Arrays may overlap, and this keeps opening in proportion to the size all the same.
    uint64_t allowance;
    lb_pack *pack;
    lb_error *error;
    bool failed;
} lb_section;

/// Records that `what` is damaged, unless `is_sound`. Returns whether all is well so far.
bool lb_section_expect(lb_section *section, bool is_sound, const char *what);

/// The items of a span, checked for bounds and alignment. NULL for none, or on failure.
const void *lb_section_array(lb_section *section, lb_span span, size_t size, size_t alignment, const char *what);
#define LB_SECTION_ARRAY(section, span, type, what)                                                                    \
    ((const type *)lb_section_array(section, span, sizeof(type), _Alignof(type), what))

/// The struct at the section's start.
#define LB_SECTION_HEAD(section, type) LB_SECTION_ARRAY(section, ((lb_span){0, 1}), type, "head")

/// Exactly `count` items of `width` finite floats each.
const void *lb_section_floats(lb_section *section, lb_span span, size_t count, size_t width, const char *what);

/// "" on failure.
const char *lb_section_text(lb_section *section, lb_span span);

/// Room in the pack's index. NULL on failure.
void *lb_section_allocate(lb_section *section, size_t count, size_t size);

/// Exactly `count` lists of keys. `keys` is NULL after a failure.
void lb_read_key_lists(lb_section *section, lb_span span, int32_t count, bool may_be_empty, lb_keys *keys);

/// Sets the clip's events.
void lb_read_events(lb_section *section, lb_span span, lb_clip *clip);

/// Each adds its section to the pack, which has all the sections of earlier kinds, and room in its list of this kind.
void lb_read_skeleton_section(lb_section *section);
void lb_read_skin_section(lb_section *section);
void lb_read_image_section(lb_section *section);
void lb_read_material_section(lb_section *section);
void lb_read_mesh_section(lb_section *section);
void lb_read_clip_section(lb_section *section);
void lb_read_mirror_section(lb_section *section);

/// The part of a clip's section that has its events, sync markers and strides.
void lb_read_event_lists(lb_section *section, const lb_stored_clip *stored, lb_clip *clip);

/// Adds a section that begins with an lb_stored_asset to the pack's assets. Its kind's reader then checks the rest.
void lb_index_asset(lb_section *section, lb_section_kind kind);
void lb_read_mask_section(lb_section *section);
void lb_read_action_section(lb_section *section);
void lb_read_blend_section(lb_section *section);
void lb_read_graph_section(lb_section *section);
void lb_read_overrides_section(lb_section *section);
void lb_read_motion_section(lb_section *section);
void lb_read_property_clip_section(lb_section *section);
void lb_read_scene_clip_section(lb_section *section);
void lb_read_cutscene_section(lb_section *section);
void lb_read_rig_section(lb_section *section);
void lb_read_described_section(lb_section *section);

/// False for NaN.
static inline bool lb_is_within(double value, double low, double high) {
    return value >= low && value <= high;
}

#endif
