// The scheduler. A job waits for the outputs that it names, and for those that it comes upon as it runs. What jobs
// write beside their outputs is known only afterwards, so a further round takes those that used such a file too early.
#include "pipeline/queue/scheduler.h"

#include "pipeline/queue/job.h"
#include "pipeline/queue/record.h"
#include "platform/clock.h"
#include "platform/folder.h"
#include "platform/workers.h"

#include <stdlib.h>
#include <string.h>

#define MOST_ROUNDS 16
#define MILLISECONDS_BETWEEN_REPORTS 100

const char *const lb_job_status_names[LB_JOB_STATUS_COUNT] = {"not_run", "done", "up_to_date",     "failed",
                                                              "blocked", "left", "in_other_shard", "out_of_date"};

/// Start from NULLs. A job is in one list at most.
typedef struct job_list {
    struct job_state *first, *last;
} job_list;

typedef struct job_state {
    struct job_state *next;
    job_list waiters;
    /// How many of its needs have succeeded, and the job that it last waited for.
    int32_t needs_met, awaited;
    /// The scheduler's tick and the clock when it last began.
    int32_t start_tick;
    double start_time;
    const char **used;
    int32_t used_count;
    bool was_done;
} job_state;

typedef struct scheduler {
    const lb_queue_plan *plan;
    const lb_queue_def *def;
    lb_arena *arena;
    const lb_context *context;
    lb_workers *workers;
    lb_job_result *results;
    job_state *states;
    /// Jobs that lack an input go last, since another may write it.
    job_list ready, late;
    /// From a file's path to the tick at which the job that last wrote it ended.
    lb_name_map write_ticks;
    int32_t tick, ended, total;
} scheduler;

static void push(job_list *list, job_state *job) {
    job->next = NULL;
    *(list->last ? &list->last->next : &list->first) = job;
    list->last = job;
}

static job_state *pop(job_list *list) {
    job_state *job = list->first;
    if (job) {
        list->first = job->next;
        list->last = job->next ? list->last : NULL;
    }
    return job;
}

static const char *name_of(const scheduler *work, int32_t index) {
    return lb_job_name(work->plan->jobs[index].job);
}

/// `reason` is NULL if memory ran out.
static bool end_job(scheduler *work, int32_t index, lb_job_status status, const char *reason) {
    job_state *state = &work->states[index];
    state->was_done |= status == LB_JOB_DONE;
    work->results[index].status = status == LB_JOB_UP_TO_DATE && state->was_done ? LB_JOB_DONE : status;
    work->results[index].reason = reason ? reason : "";
    work->ended++;
    if (status == LB_JOB_DONE || status == LB_JOB_FAILED) {
        lb_note(work->context, LB_NOTE_INFO, "[%d/%d] %s: %s", work->ended, work->total, name_of(work, index),
                lb_job_status_names[status]);
    }
    for (job_state *waiter = pop(&state->waiters); waiter; waiter = pop(&state->waiters)) {
        push(&work->ready, waiter);
    }
    return reason != NULL;
}

static bool await(scheduler *work, int32_t index, int32_t need) {
    lb_job_status status = work->results[need].status;
    work->states[index].awaited = need;
    if (status == LB_JOB_NOT_RUN || lb_job_has_succeeded(status)) {
        push(status == LB_JOB_NOT_RUN ? &work->states[need].waiters : &work->ready, &work->states[index]);
        return true;
    }
    const char *reason = lb_arena_format(work->arena, work->context->error, "it needs %s", name_of(work, need));
    status = status == LB_JOB_FAILED ? LB_JOB_BLOCKED : status == LB_JOB_IN_OTHER_SHARD ? LB_JOB_LEFT : status;
    return end_job(work, index, status, reason);
}

static void work_on(void *user, int32_t index, int channel) {
    const scheduler *work = user;
    lb_work_on_job(work->plan, work->def, work->results, index, channel);
}

static bool take_up(scheduler *work, job_state *state) {
    int32_t index = (int32_t)(state - work->states);
    const lb_planned_job *job = &work->plan->jobs[index];
    for (; state->needs_met < job->need_count; state->needs_met++) {
        if (!lb_job_has_succeeded(work->results[job->needs[state->needs_met]].status)) {
            return await(work, index, job->needs[state->needs_met]);
        }
    }
    state->start_tick = work->tick;
    state->start_time = lb_clock_seconds();
    state->used_count = 0;
    state->used = NULL;
    return lb_start_worker(work->workers, index, work_on, work, work->context->error);
}

static bool note_file(scheduler *work, job_state *state, const char *message) {
    lb_error *error = work->context->error;
    const char *path = lb_arena_string(work->arena, message + 1, error);
    if (path && message[0] == LB_TELLS_WRITE) {
        int32_t *tick = lb_name_map_slot(&work->write_ticks, path, error);
        if (tick) {
            *tick = work->tick;
        }
        // A job is not behind a file that it wrote itself.
        for (int32_t i = 0; i < state->used_count; i++) {
            state->used[i] = strcmp(state->used[i], path) == 0 ? "" : state->used[i];
        }
        return tick != NULL;
    }
    const char **used =
        path ? lb_arena_grow(work->arena, state->used, (size_t)state->used_count, sizeof path, error) : NULL;
    if (used) {
        state->used = used;
        used[state->used_count++] = path;
    }
    return used != NULL;
}

static void pass_on_notes(const scheduler *work, const lb_worker_end *end) {
    lb_context about = *work->context;
    const char *first = (const char *)end->messages.data;
    for (const char *message = first; message < first + end->messages.size; message += strlen(message) + 1) {
        if (message[0] == LB_TELLS_NOTE) {
            about.subject = strstr(message, name_of(work, end->task)) ? NULL : name_of(work, end->task);
            lb_note(&about, (lb_note_kind)(message[1] - '0'), "%s", message + 2);
        }
    }
}

static bool hear_worker(scheduler *work, const lb_worker_end *end) {
    lb_error *error = work->context->error;
    job_state *state = &work->states[end->task];
    work->tick++;
    work->results[end->task].seconds += lb_clock_seconds() - state->start_time;
    for (size_t at = 0; at < end->messages.size; at += strlen((const char *)end->messages.data + at) + 1) {
        const char *message = (const char *)end->messages.data + at;
        if (message[0] == LB_TELLS_NEED && !end->signal) {
            return await(work, end->task, (int32_t)strtol(message + 1, NULL, 10));
        }
        if (message[0] == LB_TELLS_END && !end->signal) {
            pass_on_notes(work, end);
            return end_job(work, end->task, (lb_job_status)(message[1] - '0'),
                           lb_arena_string(work->arena, message + 2, error));
        }
        if ((message[0] == LB_TELLS_USE || message[0] == LB_TELLS_WRITE) && !note_file(work, state, message)) {
            return false;
        }
    }
    return end_job(work, end->task, LB_JOB_FAILED,
                   end->signal ? lb_arena_format(work->arena, error, "it was ended by signal %d", end->signal)
                               : "its process ended early");
}

// Whatever still waits when nothing runs is in a circle, or behind one. Failing a job in it frees the rest.
static bool break_circles(scheduler *work) {
    for (int32_t i = 0; i < work->plan->job_count; i++) {
        if (work->results[i].status != LB_JOB_NOT_RUN) {
            continue;
        }
        int32_t slow = i, fast = i;
        do {
            slow = work->states[slow].awaited;
            fast = work->states[work->states[fast].awaited].awaited;
        } while (slow != fast);
        return end_job(work, slow, LB_JOB_FAILED,
                       lb_arena_format(work->arena, work->context->error, "it needs %s, which in the end needs it",
                                       name_of(work, work->states[slow].awaited)));
    }
    return true;
}

static bool start_jobs(scheduler *work) {
    bool succeeded = true;
    while (succeeded && work->ready.first && lb_busy_workers(work->workers) < work->def->worker_count) {
        job_state *state = pop(&work->ready);
        succeeded = work->results[state - work->states].status != LB_JOB_NOT_RUN || take_up(work, state);
    }
    if (!succeeded || lb_busy_workers(work->workers) > 0) {
        return succeeded;
    }
    work->ready = work->late;
    work->late = (job_list){0};
    return work->ready.first || break_circles(work);
}

static bool run_round(scheduler *work) {
    work->ready = work->late = (job_list){0};
    for (int32_t i = 0; i < work->plan->job_count; i++) {
        if (work->results[i].status == LB_JOB_NOT_RUN) {
            work->states[i].needs_met = 0;
            push(work->plan->jobs[i].lacks_input ? &work->late : &work->ready, &work->states[i]);
        }
    }
    bool succeeded = true;
    while (succeeded && work->ended < work->total) {
        lb_worker_end end;
        succeeded = start_jobs(work);
        bool has_ended = succeeded && lb_busy_workers(work->workers) > 0 &&
                         lb_wait_for_worker(work->workers, MILLISECONDS_BETWEEN_REPORTS, &end);
        // First, since the signal that cancels the batch may have ended the worker too.
        succeeded = succeeded && lb_progress(work->context, "Running jobs", (size_t)work->ended, (size_t)work->total) &&
                    (!has_ended || hear_worker(work, &end));
    }
    return succeeded;
}

/// A file that another job wrote after this one had begun, or NULL.
static const char *find_later_file(const scheduler *work, const job_state *state) {
    for (int32_t i = 0; i < state->used_count; i++) {
        if (lb_name_map_find(&work->write_ticks, state->used[i]) > state->start_tick) {
            return state->used[i];
        }
    }
    return NULL;
}

/// Makes the jobs that used a file too early run again, or after the last round fail.
static bool prepare_round(scheduler *work, bool was_last) {
    int32_t ended = work->ended;
    for (int32_t i = 0; i < work->plan->job_count; i++) {
        lb_job_result *result = &work->results[i];
        const char *later = result->status == LB_JOB_BLOCKED ? NULL : find_later_file(work, &work->states[i]);
        if (later && was_last) {
            result->status = LB_JOB_FAILED;
            result->reason = lb_arena_format(work->arena, work->context->error, "other jobs keep changing %s", later);
            if (!result->reason) {
                result->reason = "";
                return false;
            }
        } else if (later) {
            result->status = LB_JOB_NOT_RUN;
            work->ended--;
        }
    }
    for (int32_t i = 0; work->ended < ended && i < work->plan->job_count; i++) {
        if (work->results[i].status == LB_JOB_BLOCKED) {
            work->results[i].status = LB_JOB_NOT_RUN;
            work->ended--;
        }
    }
    return true;
}

static bool choose_jobs(scheduler *work) {
    const lb_queue_def *def = work->def;
    lb_error *error = work->context->error;
    const int32_t *shards = lb_deal_shards(work->plan, def->shard_count, work->arena, error);
    for (int32_t i = 0; shards && i < work->plan->job_count; i++) {
        if (def->shard_count > 1 && shards[i] != def->shard) {
            work->results[i].status = shards[i] == LB_NONE ? LB_JOB_LEFT : LB_JOB_IN_OTHER_SHARD;
            continue;
        }
        work->total++;
        if (def->forces && !def->is_dry_run &&
            !lb_forget_record(work->plan, &work->plan->jobs[i], work->arena, error)) {
            return false;
        }
    }
    return shards && (def->is_dry_run || lb_make_folders_for(work->plan->records, work->arena, error));
}

// An input that no job names may be written by another shard's.
static void excuse_missing_inputs(scheduler *work) {
    for (int32_t i = 0; work->def->shard_count > 1 && i < work->plan->job_count; i++) {
        if (work->results[i].status == LB_JOB_FAILED && work->plan->jobs[i].lacks_input) {
            work->results[i].status = LB_JOB_LEFT;
        }
    }
}

bool lb_run_queue(const lb_queue_plan *plan, const lb_queue_def *def, lb_arena *arena, const lb_context *context,
                  lb_job_result **results) {
    lb_error *error = context->error;
    scheduler work = {plan, def, arena, context, .write_ticks = {.arena = arena}};
    work.results = *results = LB_NEW(arena, lb_job_result, (size_t)plan->job_count, error);
    for (int32_t i = 0; work.results && i < plan->job_count; i++) {
        work.results[i].reason = "";
    }
    work.states = work.results ? LB_NEW(arena, job_state, (size_t)plan->job_count, error) : NULL;
    lb_arena *running = work.states ? lb_arena_create(&context->allocator, error) : NULL;
    work.workers = running ? lb_create_workers(def->worker_count, running, error) : NULL;
    bool succeeded = work.workers && choose_jobs(&work);
    for (int round = 1; succeeded && work.ended < work.total; round++) {
        succeeded = run_round(&work) && prepare_round(&work, round == MOST_ROUNDS);
    }
    lb_arena_release(running);
    if (succeeded) {
        excuse_missing_inputs(&work);
    }
    return succeeded;
}
