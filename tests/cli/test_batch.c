#include "program.h"

#include "platform/file.h"
#include "platform/folder.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define JOB_COUNT 200
#define TAKE                                                                                                           \
    "HIERARCHY ROOT Hips { OFFSET 0 1 0 CHANNELS 3 Xposition Zposition Yrotation\n"                                    \
    "JOINT Head { OFFSET 0 0.7 0 CHANNELS 1 Xrotation } }\nMOTION\nFrames: 3\nFrame Time: 0.5\n0 0 0 0\n1 2 90 10\n"

/// In `jobs`, ' stands for ".
static void write_queue(const char *name, const char *jobs) {
    lb_buffer text = lb_buffer_make(NULL);
    lb_buffer_printf(&text, "{'limber': 1, 'type': 'queue', 'jobs': [%s]}", jobs);
    for (char *quote = strchr((char *)text.data, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    scratch_text(name, lb_buffer_string(&text));
    lb_buffer_free(&text);
}

/// The first letter of each job's status.
static const char *letters(outcome result) {
    static char text[JOB_COUNT + 1];
    const json_t *report = parse_json(result.out);
    size_t count = count_in(report, "jobs");
    for (size_t i = 0; i < count; i++) {
        text[i] = string_in(item_in(report, "jobs", i), "status")[0];
    }
    text[count] = '\0';
    return text;
}

#define assert_ends(status, expected, ...)                                                                             \
    assert_string_equal(letters(run_expecting(status, "batch", __VA_ARGS__, "--json")), expected)

static void assert_same_bytes(const char *first, const char *second) {
    lb_bytes a = contents_of(first), b = contents_of(second);
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.data, b.data, a.size);
}

static int make_files(void **state) {
    (void)state;
    run_well("demo", "-o", "hero.glb");
    run_well("convert", "hero.glb#Walk", "walk.bvh");
    scratch_text("take.bvh", TAKE "2 1 170 -10\n");
    return 0;
}

static void jobs_give_what_their_commands_give_in_any_order(void **state) {
    (void)state;
    run_well("edit", "walk.bvh", "-o", "back.bvh", "--save-recipe", "back.recipe.json", "reverse");
    run_well("retarget", "back.bvh", "hero.glb", "-o", "back.glb");
    run_well("pack", "back.glb", "-o", "back.lbp", "--error", "1mm");
    write_queue("chain.queue.json",
                "{'command': 'pack', 'inputs': ['./out/../out/back.glb'], 'output': 'out/back.lbp',"
                " 'flags': ['--error', '1mm']},"
                "{'command': 'retarget', 'inputs': ['out/back.bvh', 'hero.glb'], 'output': 'out\\\\back.glb'},"
                "{'command': 'edit', 'inputs': ['walk.bvh'], 'recipe': 'back.recipe.json', 'output': 'out/back.bvh'}");
    run_well("check", "chain.queue.json");
    assert_ends(0, "ooo", "chain.queue.json", "--dry-run");
    assert_false(lb_is_folder(scratch_path("out")));
    assert_ends(0, "ddd", "chain.queue.json");
    assert_same_bytes("out/back.lbp", "back.lbp");
    assert_ends(0, "uuu", "chain.queue.json");
    assert_ends(0, "ddd", "chain.queue.json", "--force");
}

static void a_rerun_follows_the_contents_of_every_file_that_was_used(void **state) {
    (void)state;
    const char *jobs = "{'command': 'edit', 'inputs': ['own.bvh'], 'output': 'a.gltf', 'recipe': 'own.recipe.json'},"
                       "{'command': 'convert', 'inputs': ['a.gltf'], 'output': 'b.glb'},"
                       "{'command': 'convert', 'inputs': ['take.bvh'], 'output': 'c.glb'}";
    write_queue("own.queue.json", jobs);
    scratch_text("own.bvh", TAKE "2 1 170 -10\n");
    run_well("edit", "own.bvh", "-o", "x.glb", "--save-recipe", "own.recipe.json", "reverse");
    assert_ends(0, "ddd", "own.queue.json");
    scratch_text("own.bvh", TAKE "2 1 170 -10\n");
    assert_ends(0, "uuu", "own.queue.json");
    scratch_text("own.bvh", TAKE "2 1 170 -20\n");
    assert_contains(run_well("batch", "own.queue.json", "--dry-run").out, "own.bvh has changed");
    assert_ends(0, "ddu", "own.queue.json");
    // The output is the same, so what follows from it stands.
    scratch_text("own.bvh", TAKE "2 1 170 -20.0\n");
    assert_ends(0, "duu", "own.queue.json");
    run_well("edit", "own.bvh", "-o", "x.glb", "--save-recipe", "own.recipe.json", "stretch", "--factor", "2");
    assert_ends(0, "ddu", "own.queue.json");
    scratch_text("own.import.json",
                 "{\"limber\": 1, \"type\": \"import\", \"source\": \"own.bvh\", \"reading\": {\"scale\": 3}}");
    assert_ends(0, "ddu", "own.queue.json");
    assert_int_equal(unlink(scratch_path("a.bin")), 0);
    scratch_text("c.glb", "damaged");
    assert_ends(0, "dud", "own.queue.json");
    write_queue("own.queue.json",
                "{'command': 'convert', 'inputs': ['take.bvh'], 'output': 'c.glb', 'flags': ['--scale', 2]}");
    assert_ends(0, "d", "own.queue.json");
}

static void a_failure_stops_only_what_needs_it(void **state) {
    (void)state;
    write_queue("bad.queue.json",
                "{'command': 'convert', 'inputs': ['late.bvh'], 'output': 'd.glb', 'name': 'first'},"
                "{'command': 'pack', 'inputs': ['d.glb'], 'output': 'd.lbp'},"
                "{'command': 'convert', 'inputs': ['take.bvh'], 'output': '-$(e).glb'},"
                "{'command': 'convert', 'inputs': ['take.bvh'], 'output': 'f.glb', 'flags': ['--fast']},"
                "{'command': 'convert', 'inputs': ['h.glb'], 'output': 'g.glb'},"
                "{'command': 'convert', 'inputs': ['g.glb'], 'output': 'h.glb'}");
    assert_contains(run_expecting(1, "check", "bad.queue.json").out, "/jobs/3");
    outcome result = run_expecting(1, "batch", "bad.queue.json", "--json");
    assert_string_equal(letters(result), "fbdffb");
    assert_contains(result.err, "job 0 (first): late.bvh");
    assert_contains(result.err, "it needs h.glb, which in the end needs it");
    assert_true(lb_file_exists(scratch_path("-$(e).glb")));
    scratch_text("late.bvh", TAKE "0 0 0 0\n");
    assert_ends(1, "dduffb", "bad.queue.json");
}

static void needs_that_the_queue_does_not_name_are_found(void **state) {
    (void)state;
    scratch_text("i.action.json", "{\"limber\": 1, \"type\": \"action\", \"clip\": \"i.glb\"}");
    scratch_text("j.action.json", "{\"limber\": 1, \"type\": \"action\", \"clip\": \"take.bvh\"}");
    // The first reads the last's output through its action, and the second a file beside the third's.
    write_queue("hidden.queue.json", "{'command': 'pack', 'inputs': ['i.action.json'], 'output': 'i.lbp'},"
                                     "{'command': 'pack', 'inputs': ['j.action.json'], 'output': 'j.lbp',"
                                     " 'flags': ['--model', 'j/take.skeleton.json']},"
                                     "{'command': 'convert', 'inputs': ['take.bvh'], 'output': 'j/take.clip.json'},"
                                     "{'command': 'convert', 'inputs': ['take.bvh'], 'output': 'i.glb'}");
    assert_ends(0, "dddd", "hidden.queue.json", "--jobs", "1");
    assert_ends(0, "uuuu", "hidden.queue.json");
}

static void a_bake_waits_for_its_clip_and_a_pack_for_its_action(void **state) {
    (void)state;
    scratch_text("r.comp.json", "{\"limber\": 1, \"type\": \"comp\", \"model\": \"hero.glb\", \"layers\": [{\"name\": "
                                "\"body\", \"blocks\": [{\"name\": \"walk\", \"duration\": 1, \"clip\": {\"clip\": "
                                "\"r/walk.glb\"}}]}]}");
    write_queue("r.queue.json",
                "{'command': 'pack', 'inputs': ['r/r.action.json'], 'output': 'r/r.lbp'},"
                "{'command': 'bake', 'inputs': ['r.comp.json'], 'output': 'r/r.glb', 'flags': ['--action']},"
                "{'command': 'retarget', 'inputs': ['walk.bvh', 'hero.glb'], 'output': 'r/walk.glb'}");
    outcome result = run_well("batch", "r.queue.json", "--json");
    assert_string_equal(letters(result), "ddd");
    assert_null(strstr(result.err, "failed"));
    assert_ends(0, "uuu", "r.queue.json");
}

static void a_queue_that_cannot_work_is_refused_whole(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'command': 'convert', 'inputs': ['take.bvh'], 'output': 'k.glb'},"
         "{'command': 'convert', 'inputs': ['walk.bvh'], 'output': 'none/../k.glb'}",
         "/jobs/1/output: job 0 writes"},
        {"{'command': 'edit', 'inputs': ['hero.glb#Walk'], 'output': 'hero.glb'}", "the job's own input"},
        {"{'command': 'run', 'inputs': ['take.bvh'], 'output': 'k.glb'}", "/jobs/0/command"},
        {"{'command': 'edit', 'inputs': ['.'], 'output': 'k'}", "is a folder"}};
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        write_queue("k.queue.json", cases[i][0]);
        assert_contains(run_expecting(1, "batch", "k.queue.json").err, cases[i][1]);
    }
    assert_false(lb_file_exists(scratch_path("k.glb")));
    run_expecting(2, "batch", "k.queue.json", "--shard", "3/2");
    run_expecting(2, "batch", "k.queue.json", "--shards", "2");
}

static void shards_share_the_jobs_and_leave_those_that_join_them(void **state) {
    (void)state;
    write_queue("parts.queue.json", "{'command': 'convert', 'inputs': ['take.bvh'], 'output': 'm.glb'},"
                                    "{'command': 'convert', 'inputs': ['m.glb'], 'output': 'm2.glb'},"
                                    "{'command': 'convert', 'inputs': ['take.bvh'], 'output': 'n.glb'},"
                                    "{'command': 'pack', 'inputs': ['m2.glb', 'n.glb'], 'output': 'mn.lbp'}");
    assert_ends(0, "iidl", "parts.queue.json", "--shard", "2/2");
    assert_ends(0, "ddil", "parts.queue.json", "--shard", "1/2");
    assert_ends(0, "uuud", "parts.queue.json");
}

static void a_slurm_script_keeps_names_as_text(void **state) {
    (void)state;
    const char *name = "it's $(touch x) `touch y`\n#SBATCH \"%j\".queue.json";
    write_queue(name, "{'command': 'convert', 'inputs': ['take.bvh'], 'output': 'p.glb'},"
                      "{'command': 'convert', 'inputs': ['take.bvh'], 'output': 'q.glb'}");
    const char *script = run_well("batch", name, "--slurm", "--dry-run").out;
    assert_contains(script, "\n#SBATCH --array=1-2\n");
    assert_null(strstr(script, "\n#SBATCH \""));
    const char *path = scratch_text("array.sh", script);
    pid_t child = fork();
    if (child == 0) {
        if (chdir(scratch_path(".")) == 0 && freopen("array.log", "w", stdout) && freopen("array.log", "a", stderr)) {
            execlp("env", "env", "SLURM_ARRAY_TASK_ID=2", "sh", path, (char *)NULL);
        }
        _exit(1);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
    assert_false(lb_file_exists(scratch_path("x")) || lb_file_exists(scratch_path("y")));
    assert_ends(0, "du", name);
}

static void write_long_queue(const char *name, const char *folder) {
    lb_buffer jobs = lb_buffer_make(NULL);
    for (int i = 0; i < JOB_COUNT; i++) {
        lb_buffer_printf(&jobs, "%s{'command': 'edit', 'output': '%s/%d.glb', ", i ? "," : "", folder, i);
        if (i % 4 == 3) {
            lb_buffer_printf(&jobs, "'inputs': ['%s/%d.glb'], 'flags': ['reverse']}", folder, i - 1);
        } else {
            lb_buffer_printf(&jobs, "'inputs': ['take.bvh'], 'flags': ['stretch', '--factor', '1.%03d']}", i);
        }
    }
    write_queue(name, lb_buffer_string(&jobs));
    lb_buffer_free(&jobs);
}

/// Counts a folder's files, hidden ones too. With `compares`, each must be as the clean run wrote it.
static int count_outputs(const char *folder, bool compares) {
    DIR *listing = opendir(folder);
    int count = 0;
    for (const struct dirent *entry = listing ? readdir(listing) : NULL; entry; entry = readdir(listing)) {
        bool is_file = strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
        count += is_file;
        if (is_file && compares) {
            char own[300], clean[300];
            snprintf(own, sizeof own, "killed/%s", entry->d_name);
            snprintf(clean, sizeof clean, "clean/%s", entry->d_name);
            assert_same_bytes(own, clean);
        }
    }
    if (listing) {
        closedir(listing);
    }
    return count;
}

// The pipe closes when the last of its workers has gone too.
static void signal_batch_at(int output_count, int number, bool whole_group) {
    const char *queue = scratch_path("killed.queue.json"), *folder = scratch_path("killed");
    int ends[2];
    require(pipe(ends) == 0);
    pid_t child = fork();
    if (child == 0) {
        setpgid(0, 0);
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execl(LB_TEST_PROGRAM, LB_TEST_PROGRAM, "batch", queue, "--jobs", "4", "--quiet", (char *)NULL);
        _exit(1);
    }
    require(child > 0);
    close(ends[1]);
    while (count_outputs(folder, false) < output_count) {
        require(waitpid(child, NULL, WNOHANG) == 0);
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    }
    kill(whole_group ? -child : child, number);
    char unread[256];
    while (read(ends[0], unread, sizeof unread) > 0) {
    }
    close(ends[0]);
    assert_int_equal(waitpid(child, NULL, 0), child);
}

static void a_killed_batch_leaves_whole_files_and_its_rerun_equals_a_clean_run(void **state) {
    (void)state;
    write_long_queue("clean.queue.json", "clean");
    write_long_queue("killed.queue.json", "killed");
    run_well("batch", "clean.queue.json");
    const char *folder = scratch_path("killed");
    signal_batch_at(20, SIGKILL, true);
    int count = count_outputs(folder, true);
    assert_in_range(count, 20, JOB_COUNT - 1);
    signal_batch_at((count + JOB_COUNT / 2) / 2, SIGTERM, false);
    count_outputs(folder, true);
    signal_batch_at(JOB_COUNT / 2, SIGKILL, false);
    count = count_outputs(folder, true);
    int kept = 0;
    for (const char *letter = letters(run_well("batch", "killed.queue.json", "--json")); *letter; letter++) {
        kept += *letter == 'u';
    }
    // Each kill may catch its four jobs between their outputs and their records.
    assert_in_range(kept, count - 12, count);
    assert_int_equal(count_outputs(folder, true), JOB_COUNT);
}

static void a_job_does_not_replace_what_its_input_refers_to(void **state) {
    (void)state;
    run_well("convert", "hero.glb", "own.glb");
    run_well("edit", "own.glb", "-o", "own.comp.json", "new-composition", "then", "add-block", "--clip",
             "own.glb#Walk");
    write_queue("own.queue.json", "{'command': 'convert', 'inputs': ['own.comp.json'], 'output': 'own.glb'}");
    assert_contains(run_expecting(1, "batch", "own.queue.json").err, "is an input");
    assert_int_equal(count_in(run_json("info", "own.glb"), "clips"), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_give_what_their_commands_give_in_any_order),
        cmocka_unit_test(a_rerun_follows_the_contents_of_every_file_that_was_used),
        cmocka_unit_test(a_failure_stops_only_what_needs_it),
        cmocka_unit_test(needs_that_the_queue_does_not_name_are_found),
        cmocka_unit_test(a_bake_waits_for_its_clip_and_a_pack_for_its_action),
        cmocka_unit_test(a_queue_that_cannot_work_is_refused_whole),
        cmocka_unit_test(shards_share_the_jobs_and_leave_those_that_join_them),
        cmocka_unit_test(a_slurm_script_keeps_names_as_text),
        cmocka_unit_test(a_killed_batch_leaves_whole_files_and_its_rerun_equals_a_clean_run),
        cmocka_unit_test(a_job_does_not_replace_what_its_input_refers_to),
    };
    return cmocka_run_group_tests(tests, make_files, NULL);
}
