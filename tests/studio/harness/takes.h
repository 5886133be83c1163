// A take whose motion is plain arithmetic, to edit in the studio and then check.
#ifndef LB_TESTS_STUDIO_HARNESS_TAKES_H
#define LB_TESTS_STUDIO_HARNESS_TAKES_H

#include "studio/harness/studio.h"
#include "support/text_documents.h"

/// Writes a file in the home folder, and returns its path. Its clip, "take", has 60 frames at 30 a second. In each,
/// Hips moves 1 cm along X at a height of 1 m, but for a glitch that lifts it by 0.5 m from frame 24 to frame 27.
const char *write_take(const char *name);

/// A file as it is now. Valid until the next call.
const lb_document *read_back(const char *path);

/// Saves with Ctrl+S, and reads the file back.
const lb_document *save_and_read(const char *path);

/// Where Hips is in the first clip.
lb_vec3 hips_at_frame(const lb_document *document, double frame);

#endif
