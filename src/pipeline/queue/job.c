#include "pipeline/queue/job.h"

#include "pipeline/queue/record.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "platform/path.h"
#include "platform/workers.h"

#include <stdio.h>
#include <string.h>

typedef struct job_run {
    const lb_queue_plan *plan;
    const lb_planned_job *job;
    const lb_job_result *results;
    int32_t index;
    int channel;
    lb_arena *arena;
    lb_error error;
    lb_job_record record;
    /// From lb_future_path() to the record's file.
    lb_name_map recorded;
    bool has_written_output, is_saving_record;
} job_run;

static void tell(const job_run *run, lb_job_message letter, int digit, const char *text) {
    char line[2 * sizeof run->error.message];
    (void)snprintf(line, sizeof line, "%d%s", digit, text);
    lb_worker_send(run->channel, (char)letter, line);
}

static _Noreturn void end_as(const job_run *run, lb_job_status status, const char *reason) {
    tell(run, LB_TELLS_END, (int)status, reason);
    lb_worker_leave();
}

static void require(const job_run *run, bool has_worked) {
    if (!has_worked) {
        end_as(run, LB_JOB_FAILED, run->error.message);
    }
}

/// Gives the job up for now if the file is the output of one that is yet to succeed.
static const char *announce(job_run *run, const char *path, lb_job_message letter) {
    const char *real = lb_future_path(run->arena, path, &run->error);
    require(run, real != NULL);
    int32_t maker = lb_name_map_find(&run->plan->makers, real);
    if (letter == LB_TELLS_USE && maker != LB_NONE && maker != run->index &&
        !lb_job_has_succeeded(run->results[maker].status)) {
        tell(run, LB_TELLS_NEED, maker, "");
        lb_worker_leave();
    }
    run->has_written_output |= letter == LB_TELLS_WRITE && maker == run->index;
    lb_worker_send(run->channel, (char)letter, real);
    return real;
}

// A file is hashed before it is read, so one that changes meanwhile makes the next run do the job again.
static void record_file(job_run *run, const char *path, lb_job_message letter) {
    if (run->is_saving_record) {
        return;
    }
    lb_job_record *record = &run->record;
    int32_t *slot = lb_name_map_slot(&run->recorded, announce(run, path, letter), &run->error);
    require(run, slot != NULL);
    bool is_new = *slot == LB_NONE;
    if (is_new) {
        record->files =
            lb_arena_grow(run->arena, record->files, (size_t)record->file_count, sizeof *record->files, &run->error);
        require(run, record->files != NULL);
        *slot = record->file_count++;
        record->files[*slot].path = lb_arena_string(run->arena, path, &run->error);
    }
    lb_recorded_file *file = &record->files[*slot];
    if (is_new || letter == LB_TELLS_WRITE) {
        file->contents = lb_contents_mark(path, run->arena, &run->error);
    }
    require(run, file->path && file->contents);
}

static void on_use(void *user, const char *path) {
    record_file(user, path, LB_TELLS_USE);
}

static void on_write(void *user, const char *path) {
    record_file(user, path, LB_TELLS_WRITE);
}

static void on_note(void *user, lb_note_kind kind, const char *message) {
    tell(user, LB_TELLS_NOTE, (int)kind, message);
}

/// NULL if the job is up to date. It stops at the first change, since the later files may no longer matter.
static const char *find_change(job_run *run) {
    lb_job_record last;
    if (!lb_load_record(run->plan, run->job, run->arena, &last) || last.file_count == 0) {
        return "it has not been done";
    }
    if (strcmp(last.command, run->record.command) != 0) {
        return "its command or Limber's version has changed";
    }
    for (const lb_recorded_file *file = last.files; file < last.files + last.file_count; file++) {
        announce(run, file->path, LB_TELLS_USE);
        const char *now = lb_contents_mark(file->path, run->arena, &run->error);
        require(run, now != NULL);
        if (strcmp(now, file->contents) != 0) {
            const char *how = !now[0] ? "is missing" : file->contents[0] ? "has changed" : "is new";
            const char *change = lb_arena_format(run->arena, &run->error, "%s %s", file->path, how);
            require(run, change != NULL);
            return change;
        }
    }
    return NULL;
}

static void carry_out(job_run *run, const lb_queue_def *def) {
    const char *output = run->job->job->output;
    const lb_file_watcher watcher = {on_use, on_write, run, run->job->id};
    const lb_context context = {.listener = {.note = on_note, .user = run}, .error = &run->error};
    require(run, lb_make_folders_for(output, run->arena, &run->error));
    lb_watch_files(&watcher);
    lb_spare_inputs(true);
    require(run, def->run(run->job->arguments, &context));
    lb_spare_inputs(false);
    require(run, run->has_written_output || lb_fail(&run->error, LB_ERROR_INVALID, "it did not write %s", output));
    run->is_saving_record = true;
    require(run, lb_save_record(run->plan, run->job, &run->record, run->arena, &run->error));
    lb_watch_files(NULL);
}

void lb_work_on_job(const lb_queue_plan *plan, const lb_queue_def *def, const lb_job_result *results, int32_t index,
                    int channel) {
    job_run run = {plan, &plan->jobs[index], results, index, .channel = channel};
    run.recorded.arena = run.arena = lb_arena_create(NULL, &run.error);
    const char *lock = run.arena ? lb_arena_format(run.arena, &run.error, "%slock", plan->records) : NULL;
    run.record.command = lock ? lb_command_mark(run.job, run.arena, &run.error) : NULL;
    require(&run, run.record.command && lb_enter_folder(plan->folder, &run.error));
    if (!def->is_dry_run) {
        lb_lock_slot(lock, (uint32_t)run.job->id);
    }
    const char *change = def->forces && def->is_dry_run ? "it is forced" : find_change(&run);
    if (change && !def->is_dry_run) {
        carry_out(&run, def);
        end_as(&run, LB_JOB_DONE, "");
    }
    end_as(&run, change ? LB_JOB_OUT_OF_DATE : LB_JOB_UP_TO_DATE, change ? change : "");
}
