#include "pipeline/queue/record.h"

#include "core/hash.h"
#include "io/assets/asset_type.h"
#include "platform/file.h"

#include <string.h>

static const lb_field file_fields[] = {
    {LB_FIELD(lb_recorded_file, path, STRING), .required = true, .help = "As seen from the queue's folder."},
    {LB_FIELD(lb_recorded_file, contents, STRING), .help = "A hash of its bytes; nothing if it was not there."},
};
static const lb_table file_table = LB_TABLE("recorded_file", lb_recorded_file, file_fields, "A file that a job used.");

static const lb_field fields[] = {
    {LB_FIELD(lb_job_record, command, STRING), .required = true, .help = "A hash of the version and command line."},
    {LB_LIST(lb_job_record, files, file_count, STRUCT), .required = true, .table = &file_table,
     .help = "What it read, looked for and wrote."},
};
static const lb_table table = LB_TABLE("job_record", lb_job_record, fields, "A job's last success.");
static const lb_asset_type record_asset = {.own = &table};

static const char *spell(uint64_t hash, lb_arena *arena, lb_error *error) {
    return lb_arena_format(arena, error, "%016llx", (unsigned long long)hash);
}

const char *lb_command_mark(const lb_planned_job *job, lb_arena *arena, lb_error *error) {
    uint64_t hash = lb_hash(lb_version(), strlen(lb_version()), 0);
    for (const char **argument = job->arguments; *argument; argument++) {
        hash = lb_hash(*argument, strlen(*argument) + 1, hash);
    }
    return spell(hash, arena, error);
}

const char *lb_contents_mark(const char *path, lb_arena *arena, lb_error *error) {
    uint64_t hash;
    return lb_hash_file(path, &hash) ? spell(hash, arena, error) : "";
}

static const char *record_path(const lb_queue_plan *plan, const lb_planned_job *job, lb_arena *arena, lb_error *error) {
    return lb_arena_format(arena, error, "%s%016llx.json", plan->records, (unsigned long long)job->id);
}

bool lb_load_record(const lb_queue_plan *plan, const lb_planned_job *job, lb_arena *arena, lb_job_record *record) {
    lb_error error;
    const char *path = record_path(plan, job, arena, &error);
    lb_buffer file = lb_buffer_make(lb_arena_allocator(arena));
    lb_table_init(&table, record);
    bool is_read = path && lb_read_file(path, &file, &error) &&
                   lb_read_asset(&record_asset, lb_buffer_bytes(&file), record, arena, &(lb_context){.error = &error});
    lb_buffer_free(&file);
    return is_read;
}

bool lb_save_record(const lb_queue_plan *plan, const lb_planned_job *job, const lb_job_record *record, lb_arena *arena,
                    lb_error *error) {
    const char *path = record_path(plan, job, arena, error);
    lb_buffer text = lb_buffer_make(lb_arena_allocator(arena));
    lb_write_asset(&record_asset, record, &text);
    bool is_saved = path && lb_buffer_check(&text, error) && lb_write_file(path, lb_buffer_bytes(&text), error);
    lb_buffer_free(&text);
    return is_saved;
}

bool lb_forget_record(const lb_queue_plan *plan, const lb_planned_job *job, lb_arena *arena, lb_error *error) {
    const char *path = record_path(plan, job, arena, error);
    return path && lb_remove_file(path, error);
}
