// The editor of limber/edit.h, for callers that hold steps.
#ifndef LB_AUTHOR_EDIT_EDITOR_H
#define LB_AUTHOR_EDIT_EDITOR_H

#include "author/edit/operation.h"

/// lb_editor_apply() for several steps, which apply wholly or not at all, and are undone as one. There is at least one.
bool lb_editor_run(lb_editor *editor, const lb_step *const *steps, int32_t count, lb_merge merge, lb_error *error);

/// What steps act on.
typedef struct lb_edit_state {
    const lb_document *document;
    /// May be NULL.
    const lb_document *clipboard;
    int32_t clip;
} lb_edit_state;

/// What they make. The caller destroys both documents, even after a failure.
typedef struct lb_edit_result {
    /// `clipboard` is NULL unless a step copied.
    lb_document *document, *clipboard;
    int32_t clip;
} lb_edit_result;

/// The same with no editor and no history. It changes nothing that it is given, so any thread may call it.
bool lb_run_steps(const lb_edit_state *state, const lb_step *const *steps, int32_t count, lb_loader loader,
                  const lb_context *context, lb_edit_result *result);

#endif
