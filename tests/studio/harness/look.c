// studio_look: the harness as a command, to use the studio and take pictures of it without a desktop.
#include "studio/harness/process.h"

#include <stdio.h>
#include <unistd.h>

#define STATE_FILE STUDIO_BUILD_DIR "/look.state"

static const char usage[] =
    "Usage: studio_look COMMAND...\n"
    "  [size 1920x1080] [dark] [env NAME=VALUE] start FILE    FILE may be \"\". It runs until stop\n"
    "  restart FILE                   kills it, and starts it in the same home folder\n"
    "  click P, double P, right P, up P, down P (the wheel), move P, drag P P, press BUTTON, release BUTTON\n"
    "  key KEYS, hold KEY, unhold KEY, type TEXT, fill TARGET TEXT, choose TARGET CHOICE, run LABEL, panel TITLE,\n"
    "  path FILE (for a dialog that asks)\n"
    "  wait TARGET, find TARGET, value TARGET, list TARGET (or \"\"), unlabelled, home, shot FILE.png, stop\n"
    "P is a target (see studio.h), X,Y on the screen, or +X,Y from the pointer.\n";

static studio_options options;
static char **words;

static const char *next_word(void) {
    if (!*words) {
        fputs(usage, stderr);
        exit(2);
    }
    return *words++;
}

static studio_point pair_of(const char *text) {
    char *rest = NULL;
    int x = (int)strtol(text, &rest, 10);
    return (studio_point){x, *rest ? (int)strtol(rest + 1, NULL, 10) : 0};
}

static studio_point next_point(studio_point base) {
    const char *word = next_word();
    if (!g_regex_match_simple("^(\\+-?)?\\d+,-?\\d+$", word, 0, 0)) {
        return studio_find(word);
    }
    studio_point point = pair_of(word + (*word == '+'));
    return *word == '+' ? (studio_point){base.x + point.x, base.y + point.y} : point;
}

static void keep_state(void) {
    if (studio.server) {
        g_file_set_contents_full(STATE_FILE, (const char *)&studio, sizeof studio, 0, 0600, NULL);
    } else {
        unlink(STATE_FILE);
    }
}

// A number from an earlier command may be another process's by now. Ours run in the home folder.
static void forget_if_ended(GPid *process) {
    g_autofree char *link = g_strdup_printf("/proc/%d/cwd", *process);
    g_autofree char *folder = g_file_read_link(link, NULL);
    if (g_strcmp0(folder, studio.home) != 0) {
        *process = 0;
    }
}

static void recall_state(void) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (g_file_get_contents(STATE_FILE, &bytes, &size, NULL) && size == sizeof studio) {
        memcpy(&studio, bytes, size);
        forget_if_ended(&studio.server);
        forget_if_ended(&studio.program);
    }
    studio.is_by_hand = true;
}

static void start(bool is_fresh) {
    const char *file = next_word();
    g_autofree char *path = *file ? g_canonicalize_filename(file, NULL) : NULL;
    if (is_fresh || !studio.home[0]) {
        studio_clean_up();
        studio_set_up(&(void *){NULL});
        studio.is_by_hand = true;
    }
    studio_kill();
    options.arguments[0] = path;
    studio_start_with(&options);
}

static bool run_control(const char *verb) {
    static size_t settings;
    if (g_str_equal(verb, "size")) {
        studio_point size = pair_of(next_word());
        options.width = size.x;
        options.height = size.y;
    } else if (g_str_equal(verb, "dark")) {
        options.is_dark = true;
    } else if (g_str_equal(verb, "env") && settings + 1 < G_N_ELEMENTS(options.environment)) {
        options.environment[settings++] = next_word();
    } else if (g_str_equal(verb, "start") || g_str_equal(verb, "restart")) {
        start(g_str_equal(verb, "start"));
    } else if (g_str_equal(verb, "stop")) {
        studio_kill();
        studio_clean_up();
    } else if (g_str_equal(verb, "home")) {
        puts(studio.home);
    } else if (g_str_equal(verb, "unlabelled")) {
        fputs(studio_unlabelled(), stdout);
    } else if (g_str_equal(verb, "list")) {
        fputs(studio_list(next_word()), stdout);
    } else if (g_str_equal(verb, "value")) {
        puts(studio_value(next_word()));
    } else {
        return false;
    }
    return true;
}

static bool run_mouse(const char *verb) {
    static const struct {
        const char *verb;
        int button, times;
    } clicks[] = {{"click", 1, 1}, {"double", 1, 2}, {"right", 3, 1}, {"up", 4, 1}, {"down", 5, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(clicks); i++) {
        if (g_str_equal(verb, clicks[i].verb)) {
            studio_click_at(next_point(studio.pointer), clicks[i].button, clicks[i].times);
            return true;
        }
    }
    if (g_str_equal(verb, "find")) {
        studio_point point = next_point(studio.pointer);
        printf("%d,%d\n", point.x, point.y);
    } else if (g_str_equal(verb, "move")) {
        studio_move(next_point(studio.pointer));
    } else if (g_str_equal(verb, "drag")) {
        studio_point from = next_point(studio.pointer);
        studio_drag(from, next_point(from));
    } else if (g_str_equal(verb, "press")) {
        studio_press(pair_of(next_word()).x);
    } else if (g_str_equal(verb, "release")) {
        studio_release(pair_of(next_word()).x);
    } else {
        return false;
    }
    return true;
}

static bool run_with_text(const char *verb) {
    static const struct {
        const char *verb;
        void (*run)(const char *text);
    } plain[] = {{"key", studio_key},     {"type", studio_type},     {"run", studio_run},  {"path", studio_give_path},
                 {"panel", studio_panel}, {"wait", studio_wait_for}, {"shot", studio_shot}};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++) {
        if (g_str_equal(verb, plain[i].verb)) {
            plain[i].run(next_word());
            return true;
        }
    }
    if (g_str_equal(verb, "hold") || g_str_equal(verb, "unhold")) {
        studio_hold(next_word(), g_str_equal(verb, "hold"));
    } else if (g_str_equal(verb, "fill") || g_str_equal(verb, "choose")) {
        const char *target = next_word();
        (g_str_equal(verb, "fill") ? studio_fill : studio_choose)(target, next_word());
    } else {
        return false;
    }
    return true;
}

int main(int count, char **arguments) {
    (void)count;
    words = arguments + 1;
    recall_state();
    atexit(keep_state);
    do {
        const char *verb = next_word();
        if (!run_control(verb) && !run_mouse(verb) && !run_with_text(verb)) {
            fputs(usage, stderr);
            return 2;
        }
    } while (*words);
    return 0;
}
