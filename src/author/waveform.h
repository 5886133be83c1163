// A clip at a glance: levels from 0 to 1, spread evenly over its duration. The cost follows the levels, not the keys.
#ifndef LB_AUTHOR_WAVEFORM_H
#define LB_AUTHOR_WAVEFORM_H

#include "author/clip.h"

/// How fast the rotations turn, summed, as a share of a peak that leaves out the fastest fiftieth, so that one pop does
/// not flatten the rest. A clip in which nothing turns has the speeds of its other curves.
void lb_clip_energy(const lb_doc_clip *clip, float *levels, int32_t count);

/// The first curve whose keys differ, from its least key to its greatest. With none, every level is a half.
void lb_clip_first_curve(const lb_doc_clip *clip, float *levels, int32_t count);

#endif
