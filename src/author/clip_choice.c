#include "author/clip_choice.h"

#include "core/names.h"

#include <stdlib.h>
#include <string.h>

/// The bytes of an error message that the list of clips may take.
#define LIST_ROOM 600

bool lb_clip_names_add(lb_clip_names *clips, const char *name, lb_arena *arena, lb_error *error) {
    clips->names = lb_arena_grow(arena, clips->names, (size_t)clips->count, sizeof(const char *), error);
    if (!clips->names) {
        return false;
    }
    clips->names[clips->count++] = name;
    return true;
}

int32_t lb_find_clip(const lb_clip_names *clips, const char *typed) {
    for (int32_t i = 0; i < clips->count; i++) {
        if (strcmp(clips->names[i], typed) == 0) {
            return i;
        }
    }
    if (!typed[0] || typed[strspn(typed, "0123456789")]) {
        return LB_NONE;
    }
    long index = strtol(typed, NULL, 10);
    return index < clips->count ? (int32_t)index : LB_NONE;
}

static void write_alternatives(const lb_clip_names *clips, const char *typed, lb_buffer *out) {
    lb_suggestion suggestion = {.typed = typed};
    for (int32_t i = 0; i < clips->count; i++) {
        lb_suggestion_offer(&suggestion, clips->names[i]);
    }
    if (suggestion.best) {
        lb_buffer_printf(out, "; did you mean \"%s\"?", suggestion.best);
    } else {
        lb_buffer_append_string(out, ".");
    }
    int32_t listed = 0;
    for (; listed < clips->count && out->size < LIST_ROOM; listed++) {
        lb_buffer_printf(out, "%s %d %s", listed ? "," : " The clips are:", listed,
                         lb_shown_name(clips->names[listed]));
    }
    if (listed < clips->count) {
        lb_buffer_printf(out, " and %d more, which \"limber info\" lists", clips->count - listed);
    }
}

bool lb_choose_clip(const lb_clip_names *clips, const char *typed, const char *subject, int32_t *index,
                    lb_error *error) {
    *index = lb_find_clip(clips, typed);
    if (*index != LB_NONE) {
        return true;
    }
    if (clips->count == 0) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "%s: there is no clip \"%s\", nor any other", subject, typed);
    }
    lb_buffer alternatives = lb_buffer_make(NULL);
    write_alternatives(clips, typed, &alternatives);
    lb_error_set(error, LB_ERROR_ARGUMENT, "%s: there is no clip \"%s\"%s", subject, typed,
                 lb_buffer_string(&alternatives));
    lb_buffer_free(&alternatives);
    return false;
}

bool lb_choose_document_clip(const lb_document *document, const char *typed, int32_t *index, lb_error *error) {
    const lb_allocator *allocator = lb_arena_allocator(document->arena);
    lb_clip_names clips = {lb_allocate(allocator, (size_t)document->clip_count, sizeof(char *), error),
                           document->clip_count};
    for (int32_t i = 0; clips.names && i < clips.count; i++) {
        clips.names[i] = document->clips[i]->name;
    }
    const char *subject = document->origin.path ? document->origin.path : "the document";
    bool found = clips.names && lb_choose_clip(&clips, typed, subject, index, error);
    lb_release(allocator, clips.names);
    return found;
}

bool lb_choose_referred_clip(const lb_document *document, const char *name, int32_t *index, lb_error *error) {
    if (name[0]) {
        return lb_choose_document_clip(document, name, index, error);
    }
    int32_t count = 0;
    for (int32_t i = document->clip_count - 1; i >= 0; i--) {
        if (document->clip_count == 1 || !lb_doc_clip_is_empty(document->clips[i])) {
            *index = i;
            count++;
        }
    }
    if (count > 1) {
        return lb_fail(error, LB_ERROR_INVALID, "%s has %d clips; add one's name, such as #%s", document->origin.path,
                       count, document->clips[*index]->name);
    }
    return count == 1 || lb_fail(error, LB_ERROR_INVALID, "%s has no clip", document->origin.path);
}
