#include "author/edit/timeline/times.h"

#include "core/scalar.h"

const char *const lb_snap_mode_names[] = {"none", "frames", "blocks", "markers", "all", NULL};

typedef struct search {
    double start, length;
    double distance, best_start;
    bool is_found;
} search;

static void offer(search *self, double time) {
    const double starts[] = {time, time - self->length};
    for (size_t i = 0; i < LB_COUNT_OF(starts); i++) {
        double distance = fabs(starts[i] - self->start);
        if (starts[i] >= 0 && distance <= self->distance) {
            *self = (search){self->start, self->length, distance, starts[i], true};
        }
    }
}

static void offer_edges(search *self, const lb_doc_composition *composition, lb_in_hand held) {
    int32_t next = 0;
    offer(self, 0);
    for (int32_t i = 0; i < composition->layer_count; i++) {
        for (int32_t j = 0; j < composition->layers[i].block_count; j++) {
            const lb_comp_block *block = &composition->layers[i].blocks[j];
            if (next < held.block_count && held.blocks[next].block == block) {
                next++;
            } else {
                offer(self, block->start);
                offer(self, lb_block_end(block));
            }
        }
    }
}

double lb_snap_stretch(const lb_doc_composition *composition, lb_snapping snapping, lb_in_hand held, double start,
                       double length) {
    lb_snap_mode mode = snapping.snap;
    search nearest = {start, length, snapping.reach, start, false};
    if (mode == LB_SNAP_BLOCKS || mode == LB_SNAP_ALL) {
        offer_edges(&nearest, composition, held);
    }
    for (int32_t i = 0; (mode == LB_SNAP_MARKERS || mode == LB_SNAP_ALL) && i < composition->marker_count; i++) {
        if (&composition->markers[i] != held.marker) {
            offer(&nearest, composition->markers[i].time);
        }
    }
    bool takes_frame = !nearest.is_found && (mode == LB_SNAP_FRAMES || mode == LB_SNAP_ALL);
    double rate = composition->frame_rate;
    return lb_tidy_time(takes_frame ? floor(start * rate + 0.5) / rate : nearest.best_start);
}

double lb_tidy_time(double seconds) {
    double rounded = floor(seconds * 1e6 + 0.5) / 1e6;
    return fabs(rounded - seconds) <= 1e-11 ? rounded : seconds;
}

void lb_ripple_blocks(lb_comp_layer *layer, double from, double by, const lb_comp_block *kept) {
    for (int32_t i = 0; i < layer->block_count; i++) {
        lb_comp_block *block = &layer->blocks[i];
        if (block != kept && block->start >= from - LB_SAME_TIME) {
            block->start = lb_tidy_time(lb_max(block->start + by, 0));
        }
    }
}
