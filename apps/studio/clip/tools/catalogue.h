// The operations that have a place of their own among the tools, and how any operation is worded.
#ifndef ST_CLIP_TOOLS_CATALOGUE_H
#define ST_CLIP_TOOLS_CATALOGUE_H

#include "author/edit/operation.h"
#include "widgets/field_look.h"

typedef struct st_listed_tool {
    const char *operation, *title, *summary;
    const st_field_look *looks;
} st_listed_tool;

/// Ends in a zeroed tool.
extern const st_listed_tool st_listed_tools[];

/// NULL for an operation that is not listed.
const st_listed_tool *st_listed_tool_of(const lb_operation *operation);

/// In title case, such as "Pin Feet". It is interned.
const char *st_operation_title(const lb_operation *operation);

/// The library's words with its flags as the form's labels: --keep-place becomes “Keep place”. Free it with g_free().
char *st_without_flags(const char *text, const lb_operation *operation);

#endif
