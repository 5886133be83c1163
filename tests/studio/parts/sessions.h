// A messenger that records what a session says and answers its questions, and short ways to edit.
#ifndef LB_TESTS_STUDIO_PARTS_SESSIONS_H
#define LB_TESTS_STUDIO_PARTS_SESSIONS_H

#include "base/jobs.h"
#include "base/messages.h"
#include "session/files.h"
#include "session/history.h"
#include "support/editing.h"
#include "support/files.h"

#include <string.h>

/// Two joints at 10 frames a second. Hips' x grows with its frame's number.
#define TAKE_TEXT                                                                                                      \
    "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"  \
    "JOINT Head\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 0.5 0\n}\n}\n}\n"    \
    "MOTION\nFrames: 5\nFrame Time: 0.1\n0 0 0 0 0 0 0 0 0\n1 0 0 0 0 0 5 0 0\n2 0 0 0 0 0 10 0 0\n"                   \
    "3 0 0 0 0 0 15 0 0\n4 0 0 0 0 0 20 0 0\n"

typedef struct conversation {
    /// All that was said, complained of and asked, a line for each.
    char said[8192];
    int question_count, complaint_count;
    /// The choices to take in turn, and the path to give. NULL cancels.
    const char *answers[4], *path;
} conversation;

static conversation talk;

static inline void hear(const char *text) {
    g_strlcat(talk.said, text, sizeof talk.said);
    g_strlcat(talk.said, "\n", sizeof talk.said);
}

static inline void hear_complaint(const char *heading, const char *cause) {
    talk.complaint_count++;
    hear(heading);
    hear(cause);
}

static inline void ignore_note(lb_note_kind kind, const char *message) {
    (void)kind;
    (void)message;
}

static inline void answer_question(const st_question *question, void (*answered)(void *user, int choice), void *user) {
    hear(question->heading);
    hear(question->body);
    const char *wanted = talk.answers[talk.question_count++ % 4];
    int choice = -1;
    for (int i = 0; wanted && question->choices[i]; i++) {
        choice = strcmp(question->choices[i], wanted) == 0 ? i : choice;
    }
    require(!wanted || choice >= 0);
    answered(user, choice);
}

static inline void answer_path(const char *title, st_path_use use, const char *suggestion,
                               void (*chosen)(void *user, const char *path), void *user) {
    (void)title;
    (void)use;
    hear(suggestion ? suggestion : "");
    chosen(user, talk.path);
}

/// Forgets what was said, and sets the answers to come.
#define will_answer(...) begin_talk(&(conversation){__VA_ARGS__})
static inline void begin_talk(const conversation *fresh) {
    talk = *fresh;
    st_set_messenger(&(st_messenger){hear, hear_complaint, ignore_note, answer_question, answer_path});
}

static inline void keep_session(void *place, st_session *session) {
    *(st_session **)place = session;
}

static inline void keep_outcome(void *place, bool is_done) {
    *(int *)place = is_done;
}

static inline st_session *open_session(const char *reference) {
    st_session *session = NULL;
    will_answer(.path = NULL);
    st_open_file(reference, keep_session, (void *)&session);
    st_finish_jobs();
    if (!session) {
        fail_at(__FILE__, __LINE__, "%s", talk.said);
    }
    return session;
}

static inline st_session *open_take(const char *name) {
    return open_session(scratch_text(name, TAKE_TEXT));
}

static inline void close_session(st_session *session) {
    st_session_free(session);
    st_finish_jobs();
}

/// From a line such as "stretch factor=2", whose first word is the label too.
static inline st_edit *edit_of(const char *line) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    st_edit *edit = st_edit_new("%s", words[0]);
    st_edit_add(edit, words[0]);
    for (char **word = words + 1; *word; word++) {
        char *equals = strchr(*word, '=');
        require(equals);
        *equals = '\0';
        st_edit_set(edit, *word, "%s", equals + 1);
    }
    return edit;
}

static inline void run_edit(st_session *session, st_edit *edit) {
    st_session_apply(session, edit);
    st_finish_jobs();
}

static inline void edit_with(st_session *session, const char *line) {
    int complaints = talk.complaint_count, outcome = -1;
    st_edit *edit = edit_of(line);
    st_edit_then(edit, keep_outcome, &outcome);
    run_edit(session, edit);
    if (outcome != true || talk.complaint_count > complaints) {
        fail_at(__FILE__, __LINE__, "%s", talk.said);
    }
}

static inline double duration_of(const st_session *session) {
    const lb_doc_clip *clip = st_session_clip(session);
    require(clip);
    return clip->duration;
}

/// Returns whether it was done.
static inline bool save_session(st_session *session, bool is_save_as) {
    int outcome = -1;
    st_save(session, is_save_as, keep_outcome, &outcome);
    st_finish_jobs();
    require(outcome >= 0);
    return outcome;
}

/// The caller frees it.
static inline char *contents_of(const char *path) {
    char *text = NULL;
    require(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

#endif
