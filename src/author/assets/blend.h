// The samples of a blend space, which its own file and a graph's states spell alike.
#ifndef LB_AUTHOR_ASSETS_BLEND_H
#define LB_AUTHOR_ASSETS_BLEND_H

#include "author/pack/asset_packer.h"

typedef struct lb_doc_sample {
    const char *clip, *manifest;
    float x, y, rate;
    bool mirrored;
} lb_doc_sample;

extern const lb_table lb_sample_table;

/// Checks samples for a space of one dimension or two. An error begins with `place`, the JSON Pointer of their owner.
bool lb_check_samples(const lb_doc_sample *samples, int32_t count, int32_t dimensions, const char *place,
                      lb_error *error);

lb_span lb_write_samples(lb_asset_packer *packer, const lb_doc_sample *samples, int32_t count);

#endif
