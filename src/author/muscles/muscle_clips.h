// Clips of muscle curves as clips of a model's joints, and back.
#ifndef LB_AUTHOR_MUSCLES_MUSCLE_CLIPS_H
#define LB_AUTHOR_MUSCLES_MUSCLE_CLIPS_H

#include "author/muscles/avatar.h"

/// Either way a clip is sampled at each of its frames, of which it may have this many.
#define LB_MOST_MUSCLE_FRAMES 131072

/// Whether it has a curve of at least one muscle. The body's curves alone are also a generic clip's root motion.
bool lb_clip_has_muscles(const lb_doc_clip *clip);

/// A finished copy, which `owner` keeps alive, with joints' tracks in place of the humanoid curves. Without the body's
/// curves, as in a clip of a gesture, only bones that have a muscle's curve are moved; it fails if there is none.
lb_doc_clip *lb_clip_from_muscles(lb_avatar *avatar, const lb_doc_clip *clip, lb_arena *owner,
                                  const lb_context *context);

/// The reverse. Tracks of nodes that carry no human bone, such as hair, stay.
lb_doc_clip *lb_clip_to_muscles(const lb_avatar *avatar, const lb_doc_clip *clip, lb_arena *owner,
                                const lb_context *context);

/// If `original` had muscles, and `clip` is what became of it on `model`, the clip as muscles again, with a note.
/// Otherwise `clip` itself; NULL on failure. A gesture gains no curves. The original's stay for joints that were not
/// edited and for bones that the model lacks, and follow a crop or a whole stretch. After any other change of length,
/// only the level ones of the latter stay.
const lb_doc_clip *lb_restore_muscles(const lb_model *model, const lb_doc_clip *clip, const lb_doc_clip *original,
                                      lb_arena *arena, const lb_context *context);

/// Has the muscles of the document's clips, from index `first` on, move its model. `original` is the model's own file,
/// or the document itself. If the model is no humanoid, a clip that also moves nodes stays as it is, with a warning.
bool lb_play_muscles(lb_document *document, int32_t first, const lb_document *original, const lb_context *context);

#endif
