// Writing a document's parts to a store, and reading them back. One function does both for each part, so that they
// cannot disagree. Structs go as they lie in memory, and then what their pointers lead to: only the build that wrote
// them, or one with the same layouts, reads them.
#ifndef ST_SESSION_JOURNAL_CODER_H
#define ST_SESSION_JOURNAL_CODER_H

#include "author/document.h"
#include "session/journal/store.h"

/// Failure is sticky: after one, reading gives zeroes and NULL.
typedef struct st_coder {
    lb_error *error;
    /// For writing, which changes nothing of what it is given: the piece so far, and the places of models, clips and
    /// curves by their addresses, for the last document and for this one.
    st_store *store;
    lb_buffer piece;
    GHashTable *earlier, *places;
    /// For reading: what is left of the piece, and who owns the result.
    lb_bytes file, rest;
    lb_arena *arena;
    const lb_curve *last_curve;
} st_coder;

static inline bool st_is_reading(const st_coder *coder) {
    return !coder->store;
}

static inline bool st_is_sound(const st_coder *coder) {
    return coder->error->code == LB_OK;
}

void st_code_bytes(st_coder *coder, void *data, size_t size);

/// Bytes of a size that the reader knows. It gets them where they lie in the file, not aligned.
lb_bytes st_code_span(st_coder *coder, lb_bytes bytes);

/// The items that `*pointer` leads to, unless it is NULL. Returns their count, or 0 where there are none to visit.
size_t st_code_array(st_coder *coder, const void *pointer, int64_t count, size_t size);
#define ST_CODE_ARRAY(coder, items, count) st_code_array(coder, &(items), count, sizeof *(items))

/// It may be NULL.
void st_code_string(st_coder *coder, const char *const *string);

/// All that a struct's fields point to.
void st_code_fields(st_coder *coder, const lb_table *table, const void *object);

/// Fails, in reading, unless the writer had the same number.
void st_code_layout(st_coder *coder, uint64_t layout);
uint64_t st_layout_of(const lb_table *table);

/// An immutable object as a piece of its own, which is not written again while it lives. `code` is given the object and
/// returns it, or in reading is given NULL and makes it.
const void *st_code_shared(st_coder *coder, const void *object, const void *(*code)(st_coder *, const void *));

/// These fit st_code_shared(). The last is for a new document.
const void *st_code_curve(st_coder *coder, const void *curve);
const void *st_code_model(st_coder *coder, const void *given);
void st_code_document(st_coder *coder, lb_document *document);

#endif
