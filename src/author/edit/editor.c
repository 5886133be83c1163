#include "author/edit/editor.h"

#include "author/edit/change.h"
#include "core/definition.h"

#include <string.h>

#define DEFAULT_HISTORY_LIMIT 200

/// A step that was made holds the way back, and one that was undone the way forward.
typedef struct history_step {
    const char *name;
    lb_change *change;
    /// The current clip at the other end of the change.
    int32_t clip;
} history_step;

struct lb_editor {
    lb_editor_def def;
    lb_document *document, *clipboard;
    int32_t clip;
    history_step *steps;
    int32_t done, count, capacity;
};

void lb_init_editor_def(lb_editor_def *def, uint32_t size) {
    lb_editor_def defaults = {.history_limit = DEFAULT_HISTORY_LIMIT};
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

static lb_editor *create_editor(const lb_document *document, const lb_editor_def *given, lb_error *error) {
    lb_editor_def def = lb_default_editor_def();
    if (!lb_definition_read(&def, sizeof def, given, error)) {
        return NULL;
    }
    if (def.history_limit < 0) {
        lb_error_set(error, LB_ERROR_ARGUMENT, "the history's limit is %d; it takes 0 or more", def.history_limit);
        return NULL;
    }
    lb_editor *editor = lb_allocate(&def.allocator, 1, sizeof *editor, error);
    if (!editor) {
        return NULL;
    }
    editor->def = def;
    editor->document = lb_document_snapshot(document, &def.allocator, error);
    if (!editor->document) {
        lb_destroy_editor(editor);
        return NULL;
    }
    return editor;
}

lb_result lb_create_editor(const lb_document *document, const lb_editor_def *def, lb_editor **editor, lb_error *error) {
    lb_error failure;
    *editor = create_editor(document, def, &failure);
    return lb_report(*editor != NULL, &failure, error);
}

static void forget_from(lb_editor *editor, int32_t first) {
    while (editor->count > first) {
        lb_change_destroy(editor->steps[--editor->count].change);
    }
    editor->done = editor->count;
}

void lb_editor_clear_history(lb_editor *editor) {
    forget_from(editor, 0);
}

void lb_destroy_editor(lb_editor *editor) {
    if (editor) {
        lb_allocator allocator = editor->def.allocator;
        lb_editor_clear_history(editor);
        lb_destroy_document(editor->document);
        lb_destroy_document(editor->clipboard);
        lb_release(&allocator, editor->steps);
        lb_release(&allocator, editor);
    }
}

static bool make_room(lb_editor *editor, lb_error *error) {
    if (editor->done < editor->capacity) {
        return true;
    }
    history_step *steps = lb_allocate(&editor->def.allocator, 2 * (size_t)editor->capacity + 8, sizeof *steps, error);
    if (!steps) {
        return false;
    }
    if (editor->count > 0) {
        memcpy(steps, editor->steps, (size_t)editor->count * sizeof *steps);
    }
    lb_release(&editor->def.allocator, editor->steps);
    editor->steps = steps;
    editor->capacity = 2 * editor->capacity + 8;
    return true;
}

static void remember(lb_editor *editor, history_step step) {
    editor->steps[editor->count++] = step;
    if (editor->count > editor->def.history_limit) {
        lb_change_destroy(editor->steps[0].change);
        memmove(editor->steps, editor->steps + 1, (size_t)--editor->count * sizeof step);
    }
    editor->done = editor->count;
}

/// What one call makes. Whatever the editor does not take over is freed.
typedef struct outcome {
    /// The document before the step that this one merges with, or NULL.
    lb_document *earlier;
    lb_edit_result made;
    lb_change *way_back;
} outcome;

// A clip that was changed still holds the curves that it replaced, so the result gets a fresh copy of each.
static bool tidy(lb_edit *edit, const lb_document *before) {
    lb_document *document = edit->document;
    for (int32_t i = 0; i < document->clip_count; i++) {
        bool is_old = (i < before->clip_count && document->clips[i] == before->clips[i]) ||
                      (i + 1 < before->clip_count && document->clips[i] == before->clips[i + 1]);
        document->clips[i] =
            is_old ? document->clips[i] : lb_doc_clip_copy(document->arena, document->clips[i], edit->error);
        if (!document->clips[i]) {
            return false;
        }
    }
    return true;
}

bool lb_run_steps(const lb_edit_state *state, const lb_step *const *steps, int32_t count, lb_loader loader,
                  const lb_context *context, lb_edit_result *result) {
    const lb_allocator *allocator = &context->allocator;
    lb_error *error = context->error;
    lb_edit edit = {context, error, .clip_index = state->clip, .clipboard = state->clipboard, .loader = loader};
    *result = (lb_edit_result){0};
    edit.scratch = lb_arena_create(allocator, error);
    edit.document = edit.scratch ? lb_document_snapshot(state->document, allocator, error) : NULL;
    bool succeeded = edit.document != NULL;
    for (int32_t i = 0; succeeded && i < count; i++) {
        succeeded = lb_edit_apply(&edit, steps[i]);
    }
    if (succeeded && edit.clipboard != state->clipboard) {
        result->clipboard = lb_document_snapshot(edit.clipboard, allocator, error);
        succeeded = result->clipboard != NULL;
    }
    result->document =
        succeeded && tidy(&edit, state->document) ? lb_document_snapshot(edit.document, allocator, error) : NULL;
    result->clip = edit.clip_index;
    lb_destroy_document(edit.document);
    lb_arena_release(edit.scratch);
    return result->document != NULL;
}

static void swap_documents(lb_document **a, lb_document **b) {
    lb_document *spare = *a;
    *a = *b;
    *b = spare;
}

static bool run(lb_editor *editor, const lb_step *const *steps, int32_t count, lb_merge merge, outcome *result,
                lb_error *error) {
    const char *name = steps[0]->operation->table.name;
    const history_step *last =
        editor->done > 0 && editor->done == editor->count ? &editor->steps[editor->done - 1] : NULL;
    bool merges = merge != LB_MERGE_NONE && last && last->name == name;
    int32_t clip_before = merges ? last->clip : editor->clip;
    result->earlier = merges ? lb_change_apply(last->change, editor->document, error) : NULL;
    const lb_document *before = merges ? result->earlier : editor->document;
    bool replaces = merge == LB_MERGE_REPLACE;
    const lb_edit_state state = {replaces ? before : editor->document, editor->clipboard,
                                 replaces ? clip_before : editor->clip};
    const lb_context context = {editor->def.allocator, editor->def.listener, error, NULL};
    if (!before || !make_room(editor, error) ||
        !lb_run_steps(&state, steps, count, editor->def.loader, &context, &result->made)) {
        return false;
    }
    bool is_changed = !lb_documents_equal(before, result->made.document);
    result->way_back =
        is_changed ? lb_change_between(result->made.document, before, &editor->def.allocator, error) : NULL;
    if (is_changed && !result->way_back) {
        return false;
    }
    if (is_changed || merges) {
        forget_from(editor, editor->done - merges);
    }
    if (is_changed) {
        remember(editor, (history_step){name, result->way_back, clip_before});
    }
    if (result->made.clipboard) {
        swap_documents(&editor->clipboard, &result->made.clipboard);
    }
    swap_documents(&editor->document, &result->made.document);
    editor->clip = result->made.clip;
    return true;
}

bool lb_editor_run(lb_editor *editor, const lb_step *const *steps, int32_t count, lb_merge merge, lb_error *error) {
    outcome result = {0};
    bool succeeded = run(editor, steps, count, merge, &result, error);
    lb_destroy_document(result.earlier);
    lb_destroy_document(result.made.document);
    lb_destroy_document(result.made.clipboard);
    return succeeded;
}

lb_result lb_editor_apply(lb_editor *editor, const char *operation, const lb_argument *arguments, int32_t count,
                          lb_merge merge, lb_error *error) {
    lb_error failure;
    lb_arena *arena = lb_arena_create(&editor->def.allocator, &failure);
    const lb_step *step = arena ? lb_step_from_arguments(operation, arguments, count, arena, &failure) : NULL;
    bool succeeded = step && lb_editor_run(editor, &step, 1, merge, &failure);
    lb_arena_release(arena);
    return lb_report(succeeded, &failure, error);
}

// Applies a step's change, and leaves in the step the change that reverses it.
static bool cross(lb_editor *editor, history_step *step, lb_error *error) {
    lb_document *other = lb_change_apply(step->change, editor->document, error);
    lb_change *reverse = other ? lb_change_between(other, editor->document, &editor->def.allocator, error) : NULL;
    if (reverse) {
        history_step crossed = *step;
        *step = (history_step){step->name, reverse, editor->clip};
        editor->clip = crossed.clip;
        lb_change_destroy(crossed.change);
        swap_documents(&editor->document, &other);
    }
    lb_destroy_document(other);
    return reverse != NULL;
}

lb_result lb_editor_undo(lb_editor *editor, lb_error *error) {
    lb_error failure;
    bool succeeded = editor->done > 0 ? cross(editor, &editor->steps[editor->done - 1], &failure)
                                      : lb_fail(&failure, LB_ERROR_ARGUMENT, "there is nothing to undo");
    editor->done -= succeeded;
    return lb_report(succeeded, &failure, error);
}

lb_result lb_editor_redo(lb_editor *editor, lb_error *error) {
    lb_error failure;
    bool succeeded = editor->done < editor->count ? cross(editor, &editor->steps[editor->done], &failure)
                                                  : lb_fail(&failure, LB_ERROR_ARGUMENT, "there is nothing to redo");
    editor->done += succeeded;
    return lb_report(succeeded, &failure, error);
}

const lb_document *lb_editor_document(const lb_editor *editor) {
    return editor->document;
}

int32_t lb_editor_clip(const lb_editor *editor) {
    return editor->clip;
}

lb_result lb_editor_set_clip(lb_editor *editor, int32_t clip) {
    if (clip < 0 || clip >= editor->document->clip_count) {
        return LB_ERROR_ARGUMENT;
    }
    editor->clip = clip;
    return LB_OK;
}

int32_t lb_editor_undo_count(const lb_editor *editor) {
    return editor->done;
}

int32_t lb_editor_redo_count(const lb_editor *editor) {
    return editor->count - editor->done;
}

const char *lb_editor_step_name(const lb_editor *editor, int32_t step) {
    return step >= 0 && step < editor->count ? editor->steps[step].name : "";
}
