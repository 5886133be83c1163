// Where a block has its clip.
#include "author/composition/evaluation/parts.h"
#include "core/scalar.h"

// In cycles from the end that it plays from.
static double progress(const lb_live_block *live, double time) {
    double duration = lb_clip_duration(live->clip.view);
    double seconds = lb_clip_node_progress(&live->clip.def, live->block->duration, time - live->block->start);
    if (!(duration > 0)) {
        return 0;
    }
    double cycles = seconds / duration, whole = floor(cycles + 0.5);
    return fabs(seconds - whole * duration) < LB_SAME_TIME ? whole : cycles;
}

double lb_clip_position(const lb_live_block *live, double time) {
    double cycles = progress(live, time);
    return lb_clip_node_is_reversed(&live->clip.def) ? 1 - cycles : cycles;
}

double lb_clip_time(const lb_live_block *live, double time) {
    double share = progress(live, time);
    if (live->clip.beyond == LB_BEYOND_PING_PONG) {
        share = 1 - fabs(share - 2 * floor(share / 2) - 1);
    } else if (live->clip.beyond == LB_BEYOND_LOOP) {
        // A block that ends on a loop's end shows that end.
        bool is_over = share > 0 && fabs(time - lb_block_end(live->clip.last->block)) < LB_SAME_TIME;
        share = is_over ? 1 + share - ceil(share) : share - floor(share);
    }
    share = lb_clamp(share, 0, 1);
    return (lb_clip_node_is_reversed(&live->clip.def) ? 1 - share : share) * lb_clip_duration(live->clip.view);
}

bool lb_clip_is_present(const lb_live_block *live, double time) {
    if (live->clip.beyond != LB_BEYOND_NONE) {
        return true;
    }
    double cycles = progress(live, lb_clamp(time, live->block->start, lb_block_end(live->block)));
    return cycles >= 0 && cycles <= 1;
}
