// PATH.stretch.json: the stretch metadata of a file of one clip whose format has no place for it.
#ifndef LB_IO_STRETCH_FILE_H
#define LB_IO_STRETCH_FILE_H

#include "io/assets/asset_type.h"
#include "io/source.h"

#define LB_STRETCH_EXTENSION ".stretch.json"

typedef struct lb_stretch_file {
    lb_track *tracks;
    int32_t track_count;
} lb_stretch_file;

/// Reads one, and checks that its tracks are stretch metadata. An error begins with a line or a JSON Pointer.
bool lb_read_stretch_file(lb_bytes text, lb_stretch_file *file, lb_arena *arena, const lb_context *context);

/// Adds the tracks of the file beside the context's subject, if there is one, to the document's clip. One that cannot
/// be understood is a warning.
bool lb_read_stretch_beside(const lb_source *source, const lb_context *context, lb_document *document);

/// Adds the file for the context's subject if the clip has metadata, or if an older one lies there. Returns the
/// document without it, which `arena` keeps.
const lb_document *lb_write_stretch_beside(const lb_document *document, const lb_context *context, const lb_sink *sink,
                                           lb_arena *arena);

#endif
