#include "batch_jobs.h"

#include "flags.h"
#include "interrupt.h"

static bool may_go_on(void *user, const char *activity, double done) {
    (void)user, (void)activity, (void)done;
    return !lb_was_interrupted();
}

static bool read_and_run(const char *const *arguments, const lb_context *context, bool runs) {
    lb_invocation call = {.context = *context, .error = context->error, .out = lb_buffer_make(NULL)};
    call.context.listener.progress = may_go_on;
    call.arena = lb_arena_create(NULL, call.error);
    const lb_command *command = call.arena ? lb_find_command(arguments[0], &call) : NULL;
    lb_common_options common = {0};
    const void *options = command ? lb_read_command_line(command, (char *const *)arguments + 1, &common, &call) : NULL;
    call.context.listener.note = common.quiet ? NULL : call.context.listener.note;
    bool succeeded = options && (!runs || command->run(options, &call));
    lb_arena_release(call.arena);
    lb_buffer_free(&call.out);
    return succeeded;
}

bool lb_run_job(const char *const *arguments, const lb_context *context) {
    return read_and_run(arguments, context, true);
}

bool lb_check_queue(const char *path, lb_invocation *call) {
    lb_queue_plan plan;
    if (!lb_plan_queue(path, call->arena, &call->context, &plan)) {
        return false;
    }
    for (int32_t i = 0; i < plan.job_count; i++) {
        if (!read_and_run(plan.jobs[i].arguments, &call->context, false)) {
            return lb_fail_in(call->error, "%s: /jobs/%d", path, i);
        }
    }
    return true;
}
