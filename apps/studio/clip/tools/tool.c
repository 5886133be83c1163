#include "clip/tools/tool.h"

#include "base/messages.h"
#include "clip/tools/catalogue.h"
#include "session/history.h"
#include "widgets/field_text.h"

#include <math.h>

/// An operation's options, which are kept while other tools are used.
typedef struct options {
    lb_field rows[LB_MOST_STEP_FIELDS];
    lb_table table;
    lb_arena *arena;
    lb_step *step;
} options;

/// The playhead and the range.
typedef struct marks {
    double time;
    lb_interval range;
    bool has_range;
} marks;

struct st_tool {
    st_clip_editor *editor;
    /// Ends the watching.
    GObject *lifetime;
    /// By operation.
    GHashTable *remembered;
    /// NULL while no operation is open.
    options *open;
    st_tool_scope scope;
    bool is_previewing, is_in_sight;
    /// Whether the session's preview is this tool's.
    bool has_sent;
    /// Whether it is, or was until a change that is yet to be heard of.
    bool may_have_pushed;
    /// A preview that shortens the clip pushes the transport's marks inside it. `wanted` is where the user put them,
    /// and `seen` where they last were, at `seen_duration`.
    marks wanted, seen;
    double seen_duration;
    /// Which document and clip the marks are of.
    uint64_t state;
    const lb_doc_clip *clip;
};

static void free_options(void *user) {
    options *kept = user;
    lb_arena_release(kept->arena);
    g_free(kept);
}

static void keep_step(options *kept, const lb_operation *operation, const lb_step *source) {
    lb_error error;
    lb_arena *arena = lb_arena_create(NULL, &error);
    lb_step *step = arena ? lb_step_create(operation, arena, &error) : NULL;
    if (step && source) {
        void *own_options = step->options;
        memcpy(step, source, kept->table.struct_size);
        step->operation = operation;
        step->options = own_options;
    }
    if (!step || !lb_table_own(&kept->table, step, arena, &error)) {
        g_error("%s", error.message);
    }
    lb_arena_release(kept->arena);
    kept->arena = arena;
    kept->step = step;
}

// A required number has no default, and 0 may be outside its range.
static void start_required_numbers(const st_tool *tool, options *kept) {
    for (const lb_field *field = kept->rows; field < kept->rows + kept->table.field_count; field++) {
        void *value = (char *)kept->step + field->offset;
        if (field->type == LB_FIELD_DOUBLE && field->required && !lb_field_check_value(field, value, NULL)) {
            double start = field->unit == LB_UNIT_HERTZ ? tool->editor->transport.frame_rate : 1;
            *(double *)value = CLAMP(start, field->low, field->high) * lb_unit_factor(field->unit);
        }
    }
}

static options *options_of(st_tool *tool, const lb_operation *operation) {
    options *kept = g_hash_table_lookup(tool->remembered, operation);
    if (!kept) {
        kept = g_new0(options, 1);
        kept->table = lb_step_table(operation, kept->rows);
        keep_step(kept, operation, NULL);
        start_required_numbers(tool, kept);
        g_hash_table_insert(tool->remembered, (void *)operation, kept);
    }
    kept->step->as = "";
    return kept;
}

static bool is_named(const lb_operation *operation, const char *name) {
    return strcmp(operation->table.name, name) == 0;
}

bool st_tool_takes_time(const lb_operation *operation, st_tool_time time) {
    switch (time) {
    case ST_TOOL_WHOLE_CLIP:
        return !is_named(operation, "tween") && !is_named(operation, "bridge");
    case ST_TOOL_RANGE:
        return operation->traits & LB_TAKES_RANGE;
    case ST_TOOL_CHOSEN_KEYS:
        return operation->traits & LB_TAKES_KEYS;
    default:
        return is_named(operation, "tween") || is_named(operation, "mirror");
    }
}

bool st_tool_can_preview(const lb_operation *operation) {
    return !(operation->traits & LB_MAKES_NO_COPY);
}

static const lb_field *time_field(const st_tool *tool) {
    const lb_field *field = lb_table_find(&tool->open->table, "at");
    return field && field->type == LB_FIELD_MOMENT ? field : NULL;
}

// An operation's own time goes with the playhead. The tween's is its scope's.
static void follow_playhead(st_tool *tool) {
    const lb_field *field = time_field(tool);
    if (field && !st_tool_takes_time(st_tool_operation(tool), ST_TOOL_THIS_FRAME)) {
        char *step = (char *)tool->open->step;
        *(lb_moment *)(step + field->offset) = (lb_moment){.amount = tool->wanted.time};
        if (field->is_optional) {
            *(bool *)(step + field->given_offset) = true;
        }
    }
}

static char *missing_option(const st_tool *tool) {
    const lb_table *table = &tool->open->table;
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (field->required && (field->is_list || field->type == LB_FIELD_STRING) &&
            lb_field_is_default(field, tool->open->step)) {
            g_autofree char *label = st_label_of(field->name);
            return g_strdup_printf("Fill in “%s”.", label);
        }
    }
    return NULL;
}

static char *what_is_missing(const st_tool *tool) {
    st_choice *choice = tool->editor->choice;
    st_tool_scope scope = tool->scope;
    bool needs_clip = !(st_tool_operation(tool)->traits & LB_NEEDS_NO_CLIP);
    const char *missing = NULL;
    if (needs_clip && st_session_document(tool->editor->session)->clip_count == 0) {
        missing = "This file has no clip.";
    } else if (scope.time == ST_TOOL_RANGE && !tool->wanted.has_range) {
        missing = "Mark a range first: press I and O at its ends.";
    } else if (scope.time == ST_TOOL_CHOSEN_KEYS) {
        missing = st_chosen_key_count(choice) == 0 ? "Select some keys in the timeline first." : NULL;
    } else if (scope.curves == ST_TOOL_CHOSEN_CURVES && st_chosen_curve_count(choice) == 0) {
        missing = "Select some curves first.";
    } else if (scope.curves == ST_TOOL_CHOSEN_BONES && st_active_bone(choice) == LB_NONE) {
        missing = "Select some bones first.";
    }
    return missing ? g_strdup(missing) : missing_option(tool);
}

static st_edit *make_edit(const st_tool *tool) {
    st_choice *choice = tool->editor->choice;
    st_tool_scope scope = tool->scope;
    st_edit *edit = st_edit_new("%s", st_operation_title(st_tool_operation(tool)));
    st_edit_add_step(edit, tool->open->step);
    bool is_frame = scope.time == ST_TOOL_THIS_FRAME;
    if (is_frame && time_field(tool)) {
        st_edit_set(edit, "at", "%.17g", tool->wanted.time);
    } else if (is_frame || scope.time == ST_TOOL_RANGE) {
        st_edit_set(edit, "start", "%.17g", is_frame ? tool->wanted.time : tool->wanted.range.start);
        st_edit_set(edit, "end", "%.17g", is_frame ? tool->wanted.time : tool->wanted.range.end);
    }
    if (scope.time == ST_TOOL_CHOSEN_KEYS) {
        st_edit_chosen_keys(edit, choice);
    } else if (scope.curves == ST_TOOL_CHOSEN_CURVES) {
        st_edit_chosen_curves(edit, choice);
    } else if (scope.curves == ST_TOOL_CHOSEN_BONES) {
        st_edit_chosen_bones(edit, choice);
    }
    return edit;
}

static void update_preview(st_tool *tool) {
    bool is_wanted = tool->open && tool->is_previewing && tool->is_in_sight;
    g_autofree char *missing = is_wanted ? what_is_missing(tool) : NULL;
    bool sends = is_wanted && !missing;
    if (sends || tool->has_sent) {
        st_session_preview(tool->editor->session, sends ? make_edit(tool) : NULL);
    }
    tool->has_sent = sends;
    tool->may_have_pushed |= sends;
    st_announce(tool->editor->changes, ST_MODE_CHANGED);
}

static marks marks_of(const st_transport *transport) {
    return (marks){transport->time, transport->has_range ? transport->range : (lb_interval){0}, transport->has_range};
}

// Returns which of the marks the user has moved, as changes.
static unsigned follow_marks(st_tool *tool, bool is_new_document) {
    st_transport *transport = &tool->editor->transport;
    unsigned moved = 0;
    marks now = marks_of(transport);
    if (is_new_document) {
        tool->wanted = now;
    }
    if (transport->duration != tool->seen_duration && !is_new_document && tool->may_have_pushed) {
        st_transport_set_range(transport, tool->wanted.has_range ? &tool->wanted.range : NULL);
        if (!transport->is_playing) {
            st_transport_seek(transport, tool->wanted.time);
        }
        now = tool->seen = marks_of(transport);
    }
    if (now.has_range != tool->seen.has_range || now.range.start != tool->seen.range.start ||
        now.range.end != tool->seen.range.end) {
        tool->wanted.range = now.range;
        tool->wanted.has_range = now.has_range;
        moved |= ST_RANGE_CHANGED;
    }
    // Playing shows the preview, and does not move what it acts on.
    if (!transport->is_playing && now.time != tool->seen.time) {
        tool->wanted.time = now.time;
        moved |= ST_TIME_CHANGED;
    }
    now.time = transport->is_playing ? tool->seen.time : now.time;
    tool->seen = now;
    tool->seen_duration = transport->duration;
    return moved;
}

// The changes that the open operation's result depends on.
static unsigned inputs_of(const st_tool *tool) {
    static const unsigned by_time[] = {0, ST_RANGE_CHANGED, ST_KEYS_CHOSEN, ST_TIME_CHANGED};
    static const unsigned by_curves[] = {0, ST_CURVES_CHOSEN, ST_BONES_CHOSEN};
    return by_time[tool->scope.time] | by_curves[tool->scope.curves] | (time_field(tool) ? ST_TIME_CHANGED : 0);
}

static void on_change(void *user, unsigned what) {
    st_tool *tool = user;
    const st_session *session = tool->editor->session;
    bool is_new_document = tool->state != st_history_state(session) || tool->clip != st_session_document_clip(session);
    tool->state = st_history_state(session);
    tool->clip = st_session_document_clip(session);
    if (tool->has_sent && !st_session_is_previewing(session)) {
        tool->is_previewing = tool->has_sent = false;
        st_announce(tool->editor->changes, ST_MODE_CHANGED);
    }
    what = (what & ~(unsigned)(ST_TIME_CHANGED | ST_RANGE_CHANGED)) | follow_marks(tool, is_new_document);
    tool->may_have_pushed &= tool->has_sent || st_session_shown(session) != st_session_document(session);
    if (!tool->open) {
        return;
    }
    if (what & ST_TIME_CHANGED) {
        follow_playhead(tool);
    }
    if (is_new_document || what & inputs_of(tool)) {
        tool->is_previewing &= !is_new_document;
        update_preview(tool);
    }
}

static void *create_tool(st_clip_editor *editor) {
    st_tool *tool = g_new(st_tool, 1);
    *tool = (st_tool){.editor = editor,
                      .remembered = g_hash_table_new_full(NULL, NULL, NULL, free_options),
                      .is_in_sight = true,
                      .state = st_history_state(editor->session),
                      .clip = st_session_document_clip(editor->session),
                      .lifetime = g_object_new(G_TYPE_OBJECT, NULL)};
    st_watch(editor->changes,
             ST_HISTORY_CHANGED | ST_DOCUMENT_CHANGED | ST_TIME_CHANGED | ST_TRANSPORT_CHANGED | ST_RANGE_CHANGED |
                 ST_BONES_CHOSEN | ST_CURVES_CHOSEN | ST_KEYS_CHOSEN,
             on_change, tool, tool->lifetime);
    return tool;
}

static void destroy_tool(void *user) {
    st_tool *tool = user;
    g_object_unref(tool->lifetime);
    g_hash_table_unref(tool->remembered);
    g_free(tool);
}

st_tool *st_tool_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "tool", create_tool, destroy_tool);
}

static st_tool_scope first_scope(const st_tool *tool, const lb_operation *operation) {
    st_clip_editor *editor = tool->editor;
    st_tool_scope scope = {ST_TOOL_WHOLE_CLIP, ST_TOOL_ALL_CURVES};
    if (is_named(operation, "tween")) {
        scope.time = ST_TOOL_THIS_FRAME;
    } else if (st_tool_takes_time(operation, ST_TOOL_RANGE) &&
               (tool->wanted.has_range || !st_tool_takes_time(operation, ST_TOOL_WHOLE_CLIP))) {
        scope.time = ST_TOOL_RANGE;
    } else if (st_tool_takes_time(operation, ST_TOOL_CHOSEN_KEYS) && st_chosen_key_count(editor->choice) > 0) {
        scope.time = ST_TOOL_CHOSEN_KEYS;
    }
    if (operation->traits & LB_TAKES_CURVES && editor->only_chosen_curves) {
        scope.curves = ST_TOOL_CHOSEN_CURVES;
    }
    return scope;
}

void st_tool_open(st_tool *tool, const lb_operation *operation) {
    follow_marks(tool, false);
    tool->open = operation ? options_of(tool, operation) : NULL;
    if (operation) {
        tool->scope = first_scope(tool, operation);
        follow_playhead(tool);
    }
    st_tool_set_previewing(tool, true);
}

const lb_operation *st_tool_operation(const st_tool *tool) {
    return tool->open ? tool->open->step->operation : NULL;
}

const lb_table *st_tool_table(const st_tool *tool) {
    return &tool->open->table;
}

const lb_step *st_tool_step(const st_tool *tool) {
    return tool->open->step;
}

st_tool_scope st_tool_current_scope(const st_tool *tool) {
    return tool->scope;
}

void st_tool_set_step(st_tool *tool, const lb_step *step) {
    keep_step(tool->open, st_tool_operation(tool), step);
    st_tool_set_previewing(tool, true);
}

void st_tool_set_scope(st_tool *tool, st_tool_scope scope) {
    if (scope.curves != tool->scope.curves) {
        tool->editor->only_chosen_curves = scope.curves == ST_TOOL_CHOSEN_CURVES;
    }
    tool->scope = scope;
    st_tool_set_previewing(tool, true);
}

void st_tool_set_previewing(st_tool *tool, bool is_previewing) {
    tool->is_previewing = is_previewing && tool->open && st_tool_can_preview(st_tool_operation(tool));
    update_preview(tool);
}

bool st_tool_is_previewing(const st_tool *tool) {
    return tool->is_previewing;
}

void st_tool_set_in_sight(st_tool *tool, bool is_in_sight) {
    if (tool->is_in_sight != is_in_sight) {
        tool->is_in_sight = is_in_sight;
        update_preview(tool);
    }
}

void st_tool_apply(st_tool *tool) {
    g_autofree char *missing = tool->open ? what_is_missing(tool) : NULL;
    if (missing || !tool->open) {
        st_say("%s", missing ? missing : "Choose a tool first.");
        return;
    }
    st_session_apply(tool->editor->session, make_edit(tool));
    tool->is_previewing = tool->has_sent = false;
    st_announce(tool->editor->changes, ST_MODE_CHANGED);
}

static int64_t key_count(const lb_doc_clip *clip) {
    int64_t count = 0;
    for (const lb_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        for (int32_t c = 0; c < track->curve_count; c++) {
            count += track->curves[c] ? lb_curve_key_count(track->curves[c]) : 0;
        }
    }
    return count;
}

static char *describe_preview(const st_tool *tool) {
    const st_session *session = tool->editor->session;
    const lb_doc_clip *before = st_session_document_clip(session), *after = st_session_clip(session);
    GString *text = g_string_new("A preview, not yet applied.");
    if (before && after && key_count(before) != key_count(after)) {
        g_string_append_printf(text, "\nKeys: %" G_GINT64_FORMAT " → %" G_GINT64_FORMAT, key_count(before),
                               key_count(after));
    }
    if (before && after && fabs(before->duration - after->duration) > 1e-6) {
        char was[32], is[32];
        st_format_time(&tool->editor->transport, before->duration, was, sizeof was);
        st_format_time(&tool->editor->transport, after->duration, is, sizeof is);
        g_string_append_printf(text, "\nLength: %s → %s", was, is);
    }
    return g_string_free(text, false);
}

char *st_tool_status(st_tool *tool, bool *is_problem) {
    char *missing = what_is_missing(tool);
    const char *failure = tool->has_sent ? st_session_preview_error(tool->editor->session) : NULL;
    *is_problem = missing || failure;
    if (*is_problem) {
        return missing ? missing : st_without_flags(failure, st_tool_operation(tool));
    }
    if (!tool->has_sent) {
        return g_strdup(st_tool_can_preview(st_tool_operation(tool)) ? "The preview is off." : "This has no preview.");
    }
    return st_session_is_preview_pending(tool->editor->session) ? g_strdup("Working…") : describe_preview(tool);
}
