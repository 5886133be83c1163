// The operation that is being set up: its options, what it acts on, and its preview. It needs no display.
#ifndef ST_CLIP_TOOLS_TOOL_H
#define ST_CLIP_TOOLS_TOOL_H

#include "clip/editor.h"

typedef enum st_tool_time {
    ST_TOOL_WHOLE_CLIP,
    ST_TOOL_RANGE,
    ST_TOOL_CHOSEN_KEYS,
    ST_TOOL_THIS_FRAME
} st_tool_time;

typedef enum st_tool_curves {
    ST_TOOL_ALL_CURVES,
    ST_TOOL_CHOSEN_CURVES,
    ST_TOOL_CHOSEN_BONES
} st_tool_curves;

typedef struct st_tool_scope {
    st_tool_time time;
    st_tool_curves curves;
} st_tool_scope;

typedef struct st_tool st_tool;

/// The editor's one tool. Every change to it announces ST_MODE_CHANGED.
st_tool *st_tool_of(st_clip_editor *editor);

/// Takes up an operation, with the options that it last had and a scope that fits what is selected. NULL puts it down.
void st_tool_open(st_tool *tool, const lb_operation *operation);
const lb_operation *st_tool_operation(const st_tool *tool);

/// The open operation's options, as lb_step_table() describes them. The table lasts as long as the editor.
const lb_table *st_tool_table(const st_tool *tool);
const lb_step *st_tool_step(const st_tool *tool);
st_tool_scope st_tool_current_scope(const st_tool *tool);

/// These two turn the preview on.
void st_tool_set_step(st_tool *tool, const lb_step *step);
void st_tool_set_scope(st_tool *tool, st_tool_scope scope);

/// Whether the operation can act on that stretch of time.
bool st_tool_takes_time(const lb_operation *operation, st_tool_time time);

/// An operation that only copies, reads or rearranges clips has no preview.
bool st_tool_can_preview(const lb_operation *operation);

/// Any step in the history turns the preview off.
void st_tool_set_previewing(st_tool *tool, bool is_previewing);
bool st_tool_is_previewing(const st_tool *tool);

/// A tool that is out of sight shows no preview. It starts in sight.
void st_tool_set_in_sight(st_tool *tool, bool is_in_sight);

/// Applies it as one step, and stays open. Where something is missing, it says so.
void st_tool_apply(st_tool *tool);

/// What is missing, why the preview failed, or what it changes. Free it with g_free().
char *st_tool_status(st_tool *tool, bool *is_problem);

#endif
