// Picking a clip by what the user typed.
#ifndef LB_AUTHOR_CLIP_CHOICE_H
#define LB_AUTHOR_CLIP_CHOICE_H

#include "author/document.h"

/// The names of a file's clips, in order.
typedef struct lb_clip_names {
    const char **names;
    int32_t count;
} lb_clip_names;

bool lb_clip_names_add(lb_clip_names *clips, const char *name, lb_arena *arena, lb_error *error);

/// The first clip with this name or, where none has it, the one with this index. Otherwise LB_NONE.
int32_t lb_find_clip(const lb_clip_names *clips, const char *typed);

/// The same, but failing with a suggestion and the list of clips. `subject` begins the error.
bool lb_choose_clip(const lb_clip_names *clips, const char *typed, const char *subject, int32_t *index,
                    lb_error *error);

/// The same among a document's clips.
bool lb_choose_document_clip(const lb_document *document, const char *typed, int32_t *index, lb_error *error);

/// The clip that "FILE#NAME" means. With no name, a file of several is refused: the first would be a silent guess.
bool lb_choose_referred_clip(const lb_document *document, const char *name, int32_t *index, lb_error *error);

#endif
