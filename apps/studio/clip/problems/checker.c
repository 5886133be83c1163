#include "clip/problems/checker.h"

#include "author/edit/change.h"
#include "base/jobs.h"
#include "base/messages.h"
#include "core/names.h"
#include "widgets/field_text.h"

/// One run. The findings point into its snapshot and its arena.
typedef struct check {
    /// NULL once the checker has given it up.
    st_checker *checker;
    lb_document *document;
    int32_t clip;
    lb_arena *arena;
    lb_check_def def;
    lb_findings findings;
    char *error;
} check;

struct st_checker {
    st_clip_editor *editor;
    /// Ends the watching.
    GObject *lifetime;
    lb_check_def def;
    lb_arena *def_arena;
    check *last, *running;
    st_job *job;
    unsigned round;
    bool is_watching;
};

static void free_check(check *run) {
    if (run) {
        lb_destroy_document(run->document);
        lb_arena_release(run->arena);
        g_free(run->error);
        g_free(run);
    }
}

static void give_up(st_checker *checker) {
    if (checker->running) {
        checker->running->checker = NULL;
        checker->running = NULL;
        st_cancel_job(g_steal_pointer(&checker->job));
    }
}

// A preview may show a clip that the document does not have.
static int32_t clip_to_check(const st_checker *checker) {
    const st_session *session = checker->editor->session;
    int32_t index = st_session_clip_index(session);
    return index < st_session_document(session)->clip_count ? index : LB_NONE;
}

// Parts are immutable, and the snapshot keeps them, so their addresses tell.
static bool is_of_now(const st_checker *checker, const check *run) {
    const lb_document *document = st_session_document(checker->editor->session);
    int32_t clip = clip_to_check(checker);
    return run && clip == run->clip && document->clips[clip] == run->document->clips[clip] &&
           st_session_file_has_gaps(checker->editor->session) == (run->document->origin.gap_count > 0) &&
           document->model == run->document->model && lb_table_equal(&lb_check_def_table, &run->def, &checker->def);
}

static bool work(void *user, const lb_context *context) {
    check *run = user;
    lb_context quiet = *context;
    quiet.listener.note = NULL;
    return lb_check_clip(run->document, run->clip, &run->def, &quiet, run->arena, &run->findings);
}

static void done(void *user, const lb_error *error) {
    check *run = user;
    st_checker *checker = run->checker;
    if (!checker) {
        free_check(run);
        return;
    }
    run->error = error ? g_strdup(error->message) : NULL;
    free_check(checker->last);
    checker->last = run;
    checker->running = NULL;
    checker->job = NULL;
    checker->round++;
    st_announce(checker->editor->changes, ST_MODE_CHANGED);
}

static void start(st_checker *checker) {
    lb_error error;
    check *run = g_new(check, 1);
    *run = (check){.checker = checker, .clip = clip_to_check(checker), .def = checker->def};
    run->arena = lb_arena_create(NULL, &error);
    run->document = lb_document_snapshot(st_session_document(checker->editor->session), NULL, &error);
    if (!run->arena || !run->document || !lb_table_own(&lb_check_def_table, &run->def, run->arena, &error)) {
        st_complain("The clip could not be checked", &error);
        free_check(run);
        return;
    }
    if (!st_session_file_has_gaps(checker->editor->session)) {
        run->document->origin.gap_count = 0;
    }
    checker->running = run;
    checker->job = st_start_job(&(st_job_def){.work = work, .done = done, .user = run});
}

static void update(void *user, unsigned what G_GNUC_UNUSED) {
    st_checker *checker = user;
    if (checker->is_watching && is_of_now(checker, checker->running)) {
        return;
    }
    give_up(checker);
    if (!checker->is_watching) {
        return;
    }
    if (clip_to_check(checker) == LB_NONE) {
        g_clear_pointer(&checker->last, free_check);
        checker->round++;
    } else if (!is_of_now(checker, checker->last)) {
        start(checker);
    }
    st_announce(checker->editor->changes, ST_MODE_CHANGED);
}

static void *create_checker(st_clip_editor *editor) {
    st_checker *checker = g_new(st_checker, 1);
    *checker = (st_checker){.editor = editor, .lifetime = g_object_new(G_TYPE_OBJECT, NULL)};
    lb_table_init(&lb_check_def_table, &checker->def);
    st_watch(editor->changes, ST_DOCUMENT_CHANGED | ST_FILE_CHANGED, update, checker, checker->lifetime);
    return checker;
}

static void destroy_checker(void *user) {
    st_checker *checker = user;
    give_up(checker);
    g_object_unref(checker->lifetime);
    free_check(checker->last);
    lb_arena_release(checker->def_arena);
    g_free(checker);
}

st_checker *st_checker_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "checker", create_checker, destroy_checker);
}

void st_checker_watch(st_checker *checker, bool is_watching) {
    checker->is_watching = is_watching;
    update(checker, 0);
}

const lb_check_def *st_checker_def(const st_checker *checker) {
    return &checker->def;
}

void st_checker_set_def(st_checker *checker, const lb_check_def *def) {
    lb_error error;
    lb_check_def copy = *def;
    lb_arena *arena = lb_arena_create(NULL, &error);
    if (!arena || !lb_table_own(&lb_check_def_table, &copy, arena, &error)) {
        st_complain("The thresholds were not changed", &error);
        lb_arena_release(arena);
        return;
    }
    lb_arena_release(checker->def_arena);
    checker->def_arena = arena;
    checker->def = copy;
    update(checker, 0);
}

const lb_findings *st_checker_findings(const st_checker *checker) {
    return checker->last && !checker->last->error ? &checker->last->findings : NULL;
}

unsigned st_checker_round(const st_checker *checker) {
    return checker->round;
}

bool st_checker_is_current(const st_checker *checker) {
    return is_of_now(checker, checker->last);
}

const char *st_checker_error(const st_checker *checker) {
    return checker->last ? checker->last->error : NULL;
}

static const lb_finding *need_finding(const st_checker *checker, int32_t index) {
    const lb_findings *findings = st_checker_findings(checker);
    if (checker->running && !st_checker_is_current(checker)) {
        st_say("The clip is still being checked.");
    } else if (!findings || !st_checker_is_current(checker) || index < 0 || index >= findings->count) {
        st_say("Select a problem first.");
    } else {
        return &findings->items[index];
    }
    return NULL;
}

void st_checker_jump(st_checker *checker, int32_t index) {
    const lb_finding *finding = need_finding(checker, index);
    if (!finding) {
        return;
    }
    st_clip_editor *editor = checker->editor;
    st_transport *transport = &editor->transport;
    st_transport_play(transport, false);
    st_transport_seek(transport, st_transport_on_frame(transport, finding->time));
    st_transport_set_range(transport,
                           finding->end > finding->start ? &(lb_interval){finding->start, finding->end} : NULL);
    st_transport_reveal(transport, finding->time);
    st_clear_bones(editor->choice);
    if (finding->node != LB_NONE) {
        st_choose_bone(editor->choice, finding->node, true);
    }
}

void st_checker_fix(st_checker *checker, int32_t index) {
    const lb_finding *finding = need_finding(checker, index);
    if (!finding) {
        return;
    }
    if (!finding->mend.operation) {
        st_say(finding->kind == LB_FAULT_NON_FINITE ? "These keys were bridged on opening. Saving mends the file."
                                                    : "No operation mends this by itself.");
        return;
    }
    g_autofree char *kind = st_label_of(lb_fault_names[finding->kind]);
    st_edit *edit = st_edit_new("Fix %s: %s", kind, lb_shown_name(finding->joint));
    st_edit_add(edit, finding->mend.operation);
    for (int32_t i = 0; i < finding->mend.argument_count; i++) {
        st_edit_set(edit, finding->mend.arguments[i].name, "%s", finding->mend.arguments[i].value);
    }
    st_session_apply(checker->editor->session, edit);
}

void st_checker_fix_all(st_checker *checker) {
    if (!st_need_clip(checker->editor)) {
        return;
    }
    const lb_findings *findings = st_checker_findings(checker);
    if (findings && findings->count == 0 && st_checker_is_current(checker)) {
        st_say("There are no problems to fix.");
        return;
    }
    st_edit *edit = st_edit_new("Fix All Problems");
    st_edit_add(edit, "fix");
    lb_step *step = st_edit_step(edit);
    lb_error error;
    if (step) {
        *(lb_check_def *)step->options = checker->def;
        if (!lb_table_own(&lb_check_def_table, step->options, st_edit_arena(edit), &error)) {
            st_complain("The problems could not be fixed", &error);
            st_edit_free(edit);
            return;
        }
    }
    st_session_apply(checker->editor->session, edit);
}
