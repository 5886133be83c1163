// What the files of this folder share.
#ifndef ST_SESSION_INSIDE_H
#define ST_SESSION_INSIDE_H

#include "author/edit/change.h"
#include "author/edit/editor.h"
#include "base/jobs.h"
#include "session/disk.h"
#include "session/session.h"

struct lb_format;

struct st_edit {
    char *label;
    lb_arena *arena;
    GPtrArray *steps;
    /// The first mistake in making it, if its code is not LB_OK.
    lb_error mistake;
    bool allows_grouping;
    void (*then)(void *user, bool is_applied);
    void *then_user;
};

/// Calls `then`, and frees the edit.
void st_edit_end(st_edit *edit, bool is_applied);

/// The state of no document: that of a file which is gone, or was never written.
#define ST_NO_STATE 0

/// The way between two states, in both directions.
typedef struct st_passage {
    lb_change *back, *forward;
} st_passage;

typedef struct st_history_step {
    char *label;
    st_passage passage;
    /// The state that it leads to.
    uint64_t state;
    int32_t clip_before, clip_after;
    /// When it was made, or 0 if nothing may join it.
    gint64 time;
} st_history_step;

typedef struct st_history {
    GArray *steps;
    /// How many of the steps the document holds.
    int32_t done;
    /// The state before the first step, and the last number that was given to any.
    uint64_t first_state, last_state;
    const char *first_label;
} st_history;

typedef struct st_preview {
    /// What is on show. It outlasts `is_wanted` until the edit that ended it is in.
    lb_document *document;
    int32_t clip;
    bool is_wanted;
    st_edit *waiting;
    st_job *job;
    gint64 started;
    char *error;
} st_preview;

struct st_session {
    /// Jobs and questions hold references, and find the session closed once its owner has freed it.
    int references;
    bool is_closed;
    st_changes *changes;
    /// Only a task replaces it, so a task's work may read it and the history.
    lb_document *document;
    int32_t clip;
    /// Counts the user's choices of clip, so that an edit that ends later does not take one back.
    unsigned clip_choices;
    uint64_t revision;
    st_history history;
    st_preview preview;
    /// The first is running, if `job` is set.
    GQueue tasks;
    st_job *job;
    char *path, *title;
    /// What the file holds, and the file as it was last read or written.
    uint64_t saved_state;
    st_stamp stamp;
    /// A state that differs from the saved one only by a lent model.
    uint64_t borrowing_state;
    /// The models that were lent, as they came, and the format that cannot hold them. NULL before the first.
    GPtrArray *lent_models;
    const struct lb_format *borrowing_format;
    /// See st_session_set_unkeyed().
    void (*key_pose)(void *user);
    void *key_pose_user;
    /// How the file is read.
    lb_load_def options;
    bool are_gaps_mended;
    /// What the file has and reading left out, a line for each. May be NULL.
    char *unread;
    /// What the user has agreed that saving to `path` leaves out.
    char *accepted_losses;
    struct st_disk_watch *disk;
    bool is_asking_of_disk;
    struct st_recovery *recovery;
};

st_session *st_session_hold(st_session *session);
void st_session_release(st_session *session);

/// Work that takes its turn with the session's other tasks.
typedef struct st_task {
    /// `done` is called exactly once, with LB_ERROR_CANCELLED if the session closed first. `work` is NULL for a task
    /// that only waits for those before it.
    st_job_def job;
    /// Runs on the UI thread when its turn comes. May be NULL.
    void (*begin)(void *user);
} st_task;

void st_session_enqueue(st_session *session, const st_task *task);

/// Takes the document that a task has made, after the history has moved to it.
void st_session_take(st_session *session, lb_document *document, int32_t clip);

/// Announces that the shown document is another, whose model had been `old_model`.
void st_session_announce(st_session *session, const lb_model *old_model);
void st_session_set_path(st_session *session, const char *path);

/// Says which state the file holds.
void st_session_set_saved(st_session *session, uint64_t state);

/// Shows a failure's cause, unless it is only that the work was cancelled.
void st_report(const lb_error *error, const char *heading_format, ...) G_GNUC_PRINTF(2, 3);

/// From any thread.
bool st_passage_between(const lb_document *before, const lb_document *after, st_passage *passage, lb_error *error);
void st_passage_free(st_passage *passage);

/// Whether an edit with this label, made at this time, joins the last step.
bool st_history_joins(const st_session *session, const char *label, gint64 time);

/// Takes the step's passage and copies its label. With `joins` it takes the last step's place.
void st_history_add(st_history *history, st_history_step step, bool joins);
void st_history_truncate(st_history *history, int32_t count);

/// Runs an edit's steps, from any thread.
bool st_run_edit(const st_edit *edit, const lb_edit_state *state, const lb_context *context, lb_edit_result *result);

/// Stops previewing, but leaves the last on show until the tasks are done, so that nothing flickers.
void st_preview_end(st_session *session);

/// Starts the preview that waits, or drops one that has ended, unless there are tasks.
void st_preview_advance(st_session *session);

typedef struct st_reading {
    lb_document *document;
    char *path, *unread;
    /// LB_NONE unless one was named.
    int32_t clip;
    st_stamp stamp;
} st_reading;

/// Reads FILE or FILE#CLIP, from any thread. Free the reading even after a failure. `options` may be NULL.
bool st_read_reference(const char *reference, const lb_load_def *options, const lb_context *context,
                       st_reading *reading);
void st_reading_free(st_reading *reading);

/// Reads the session's file again, as a step.
void st_reload(st_session *session);

/// Whether the document's model is a lent one that has been edited, which a file of this format cannot keep.
bool st_loses_model_edits(const st_session *session, const struct lb_format *format);

/// Passes all on to `next`, and adds a line for each thing that is left out of `path` or resampled.
typedef struct st_losses {
    lb_listener next;
    const char *path;
    GString *lines;
} st_losses;

lb_listener st_listen_for_losses(st_losses *losses);

void st_watch_disk(st_session *session);
void st_stop_watching_disk(st_session *session);

/// Brings the session's journal up to date, in the background.
void st_keep_for_recovery(st_session *session);
void st_forget_recovery(st_session *session);

#endif
