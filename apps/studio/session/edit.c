// Making an edit out of steps.
#include "session/inside.h"

#include <locale.h>

st_edit *st_edit_new(const char *label_format, ...) {
    va_list arguments;
    va_start(arguments, label_format);
    g_autofree char *label = g_strdup_vprintf(label_format, arguments);
    va_end(arguments);
    st_edit *edit = g_new0(st_edit, 1);
    edit->label = g_utf8_make_valid(label, -1);
    edit->steps = g_ptr_array_new();
    edit->arena = lb_arena_create(NULL, &edit->mistake);
    return edit;
}

void st_edit_end(st_edit *edit, bool is_applied) {
    if (!edit) {
        return;
    }
    if (edit->then) {
        edit->then(edit->then_user, is_applied);
    }
    lb_arena_release(edit->arena);
    g_ptr_array_unref(edit->steps);
    g_free(edit->label);
    g_free(edit);
}

void st_edit_free(st_edit *edit) {
    st_edit_end(edit, false);
}

static lb_step *add_step(st_edit *edit, const lb_operation *operation) {
    bool is_sound = operation && edit->mistake.code == LB_OK;
    lb_step *step = is_sound ? lb_step_create(operation, edit->arena, &edit->mistake) : NULL;
    if (step) {
        g_ptr_array_add(edit->steps, step);
    }
    return step;
}

void st_edit_add(st_edit *edit, const char *operation) {
    if (edit->mistake.code == LB_OK) {
        add_step(edit, lb_find_operation(operation, &edit->mistake));
    }
}

void st_edit_add_step(st_edit *edit, const lb_step *step) {
    lb_step *copy = add_step(edit, step->operation);
    if (copy) {
        lb_step_copy(copy, step, edit->arena, &edit->mistake);
    }
}

lb_step *st_edit_step(st_edit *edit) {
    return edit->mistake.code == LB_OK && edit->steps->len > 0 ? edit->steps->pdata[edit->steps->len - 1] : NULL;
}

lb_arena *st_edit_arena(st_edit *edit) {
    return edit->arena;
}

lb_error *st_edit_mistake(st_edit *edit) {
    return &edit->mistake;
}

void st_edit_set(st_edit *edit, const char *name, const char *format, ...) {
    static locale_t plain;
    plain = plain ? plain : newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t own = uselocale(plain);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    uselocale(own);
    lb_step *step = st_edit_step(edit);
    if (step && !lb_step_set(step, (lb_argument){name, value}, edit->arena, &edit->mistake)) {
        lb_error_prefix(&edit->mistake, "%s", step->operation->table.name);
    }
}

void st_edit_allow_grouping(st_edit *edit) {
    edit->allows_grouping = true;
}

void st_edit_then(st_edit *edit, void (*then)(void *user, bool is_applied), void *user) {
    edit->then = then;
    edit->then_user = user;
}

static lb_result load_other(void *user, const char *reference, lb_document **document, lb_error *error) {
    const lb_context context = {.listener = ((const lb_context *)user)->listener, .error = error};
    st_reading reading;
    *document = st_read_reference(reference, NULL, &context, &reading) ? g_steal_pointer(&reading.document) : NULL;
    if (*document && reading.clip != LB_NONE) {
        (*document)->clips[0] = (*document)->clips[reading.clip];
        (*document)->clip_count = 1;
    }
    st_reading_free(&reading);
    return *document ? LB_OK : error->code;
}

bool st_run_edit(const st_edit *edit, const lb_edit_state *state, const lb_context *context, lb_edit_result *result) {
    if (edit->mistake.code != LB_OK) {
        *context->error = edit->mistake;
        return false;
    }
    return lb_run_steps(state, (const lb_step *const *)edit->steps->pdata, (int32_t)edit->steps->len,
                        (lb_loader){load_other, (void *)context}, context, result);
}
