// A pack's header and its list of sections. This needs no C library.
#ifndef LB_RUNTIME_PACK_CONTAINER_H
#define LB_RUNTIME_PACK_CONTAINER_H

#include <stdbool.h>
#include <stdint.h>

// Everything is little-endian, and no struct has hidden padding. A released layout never changes: a new one takes a new
// version of its section.
#define LB_PACK_MAGIC "LBPACK\r\n"
#define LB_PACK_VERSION 1
#define LB_SECTION_VERSION 1
#define LB_SECTION_ALIGNMENT 64

/// The sections' entries follow it, in the order of their offsets.
typedef struct lb_stored_header {
    char magic[8];
    uint32_t version, section_count;
    uint64_t size;
    /// See lb_pack_checksum().
    uint64_t checksum;
} lb_stored_header;

/// A reader skips kinds that it does not know. An asset's index is its place among the sections of its kind.
typedef enum lb_section_kind {
    LB_SECTION_SKELETON,
    LB_SECTION_SKIN,
    LB_SECTION_IMAGE,
    LB_SECTION_MATERIAL,
    LB_SECTION_MESH,
    LB_SECTION_CLIP,
    LB_SECTION_MIRROR,
    /// This and all after it are assets: see asset_format.h.
    LB_SECTION_MASK,
    LB_SECTION_ACTION,
    LB_SECTION_BLEND,
    LB_SECTION_GRAPH,
    LB_SECTION_OVERRIDES,
    LB_SECTION_MOTION,
    LB_SECTION_PROPERTY_CLIP,
    LB_SECTION_SCENE_CLIP,
    LB_SECTION_CUTSCENE,
    LB_SECTION_RIG,
    LB_SECTION_RETARGET,
    LB_SECTION_MANIFEST,
    LB_SECTION_REGISTRY,
    LB_SECTION_KIND_COUNT
} lb_section_kind;

typedef struct lb_stored_section {
    uint32_t kind, version;
    uint64_t offset, size;
} lb_stored_section;

/// An array, in bytes from its section's start. A text's count leaves out its terminator.
typedef struct lb_span {
    uint32_t offset, count;
} lb_span;

/// Begins the section of every asset. Assets refer to one another, and to clips, by name; "" is none.
typedef struct lb_stored_asset {
    lb_span name;
    /// Of the skeleton that it is for, or 0 if it needs none.
    uint64_t signature;
} lb_stored_asset;

/// Whether a section lies aligned within its pack, after the list of sections and from `end` on.
static inline bool lb_section_lies_after(const lb_stored_header *header, const lb_stored_section *section,
                                         uint64_t end) {
    return section->offset >= sizeof *header + (uint64_t)header->section_count * sizeof *section &&
           section->offset >= end && section->offset % LB_SECTION_ALIGNMENT == 0 && section->offset <= header->size &&
           section->size <= header->size - section->offset && section->size > 0;
}

#endif
