#include "studio/harness/process.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

studio_state studio;

/// Seconds. Only a failing test waits this long.
static int patience(void) {
    const char *chosen = g_getenv("STUDIO_PATIENCE");
    return chosen ? (int)strtol(chosen, NULL, 10) : studio.is_by_hand ? 15 : 90;
}

const char *studio_path(const char *name) {
    g_autofree char *path = g_build_filename(studio.home, name, NULL);
    return g_intern_string(path);
}

static void check_log(void) {
    g_autofree char *log = NULL;
    gsize size = 0;
    if (!g_file_get_contents(studio_path(".log"), &log, &size, NULL) || size <= studio.log_read) {
        return;
    }
    const char *news = log + studio.log_read;
    studio.log_read = size;
    fputs(news, stderr);
    if (!studio.is_by_hand && g_regex_match_simple("CRITICAL|WARNING \\*\\*|Sanitizer|runtime error", news, 0, 0)) {
        g_clear_pointer(&log, g_free);
        fail_at(__FILE__, __LINE__, "the studio reported a fault, shown above");
    }
}

static void follow_parent(gpointer unused) {
    (void)unused;
    if (studio.is_by_hand) {
        setsid();
        return;
    }
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
}

static GPid spawn(const char *const *arguments, char **environment, int output, int errors) {
    GPid child = 0;
    g_autoptr(GError) error = NULL;
    bool is_started = g_spawn_async_with_fds(studio.home, (char **)arguments, environment,
                                             G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, follow_parent, NULL,
                                             &child, -1, output, errors, &error);
    require_success(is_started, error);
    return child;
}

static void end_process(GPid *child, int signal) {
    if (*child) {
        kill(*child, signal);
        waitpid(*child, NULL, 0);
        *child = 0;
    }
}

// The server picks a free display, and names it once it is ready. Keys do not repeat, however late their release.
static void start_server(int width, int height) {
    int ends[2];
    require(pipe(ends) == 0);
    char screen[32];
    snprintf(screen, sizeof screen, "%dx%dx24", width, height);
    const char *arguments[] = {"Xvfb", "-displayfd", "1",   "-screen",  "0",  screen, "-dpi",
                               "96",   "-nolisten",  "tcp", "-noreset", "-r", NULL};
    int log = open(studio_path(".server-log"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    studio.server = spawn(arguments, NULL, ends[1], log);
    close(log);
    close(ends[1]);
    FILE *stream = fdopen(ends[0], "r");
    require(stream);
    studio.display[0] = ':';
    bool is_ready = fgets(studio.display + 1, sizeof studio.display - 1, stream) != NULL;
    fclose(stream);
    require(is_ready);
    g_strchomp(studio.display);
}

static char **set_all(char **environment, const char *const *settings) {
    for (; *settings; settings++) {
        g_auto(GStrv) halves = g_strsplit(*settings, "=", 2);
        environment = g_environ_setenv(environment, halves[0], halves[1], TRUE);
    }
    return environment;
}

// Nothing of the user's desktop is read or reached. The toolkit and the GL driver keep memory until exit.
static char **make_environment(const studio_options *options) {
    static const char *const fixed[] = {"GDK_BACKEND=x11",
                                        "GSK_RENDERER=cairo",
                                        "GTK_A11Y=test",
                                        "GTK_IM_MODULE=simple",
                                        "GSETTINGS_BACKEND=memory",
                                        "GIO_USE_VFS=local",
                                        "GIO_USE_VOLUME_MONITOR=unix",
                                        "DBUS_SESSION_BUS_ADDRESS=disabled:",
                                        "DBUS_SYSTEM_BUS_ADDRESS=disabled:",
                                        "ADW_DISABLE_PORTAL=1",
                                        "LC_ALL=C.UTF-8",
                                        "LIBGL_ALWAYS_SOFTWARE=1",
                                        "ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0",
                                        NULL};
    const char *const values[][2] = {{"PATH", g_getenv("PATH")},
                                     {"DISPLAY", studio.display},
                                     {"HOME", studio.home},
                                     {"XDG_RUNTIME_DIR", studio.home},
                                     {"MESA_SHADER_CACHE_DIR", STUDIO_BUILD_DIR},
                                     {"LD_PRELOAD", STUDIO_PROBE},
                                     {"STUDIO_PROBE_SOCKET", studio_path(".probe")},
                                     {"ADW_DEBUG_COLOR_SCHEME", options->is_dark ? "prefer-dark" : "prefer-light"}};
    char **environment = set_all(NULL, fixed);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        environment = g_environ_setenv(environment, values[i][0], values[i][1], TRUE);
    }
    return set_all(environment, options->environment);
}

int studio_set_up(void **state) {
    studio = (studio_state){.home = "/tmp/limber-studio-XXXXXX", .test = *state};
    require(g_mkdtemp(studio.home));
    require(g_mkdir_with_parents(studio_path(".config/gtk-4.0"), 0700) == 0);
    const char *settings = "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\ngtk-overlay-scrolling=1\n";
    require(g_file_set_contents_full(studio_path(".config/gtk-4.0/settings.ini"), settings, -1, 0, 0600, NULL));
    return 0;
}

void studio_start_with(const studio_options *options) {
    require(!studio.program);
    int width = options->width ? options->width : 1280;
    int height = options->height ? options->height : 800;
    end_process(&studio.server, SIGTERM);
    start_server(width, height);
    const char *arguments[G_N_ELEMENTS(options->arguments) + 1] = {options->program ? options->program
                                                                                    : STUDIO_PROGRAM};
    memcpy(arguments + 1, options->arguments, sizeof options->arguments);
    g_auto(GStrv) environment = make_environment(options);
    unlink(studio_path(".probe"));
    int log = open(studio_path(".log"), O_WRONLY | O_CREAT | O_APPEND, 0600);
    studio.program = spawn(arguments, environment, log, log);
    close(log);
    studio.pointer = (studio_point){width / 2, height / 2};
    // There is no window manager to do this.
    const char *window = studio_insist("window", "");
    studio_send(NULL, "windowmove %s 0 0 windowsize %s %d %d", window, window, width, height);
    studio_settle();
}

void studio_start(const char *file) {
    studio_start_with(&(studio_options){.arguments = {file}});
}

/// Fails the test if the studio has ended badly.
static bool has_ended(const void *unused) {
    (void)unused;
    int status = 0;
    if (studio.program && waitpid(studio.program, &status, WNOHANG) != studio.program) {
        return false;
    }
    studio.program = 0;
    check_log();
    if (status != 0) {
        fail_at(__FILE__, __LINE__, "the studio ended with %s %d", WIFSIGNALED(status) ? "signal" : "status",
                WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
    }
    return true;
}

void studio_wait_for_exit(void) {
    studio_wait_until(has_ended, NULL, "the studio to end");
}

void studio_kill(void) {
    end_process(&studio.program, SIGKILL);
    check_log();
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void studio_clean_up(void) {
    end_process(&studio.program, SIGKILL);
    end_process(&studio.server, SIGTERM);
    nftw(studio.home, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

int studio_tear_down(void **state) {
    (void)state;
    studio_kill();
    studio_clean_up();
    return 0;
}

static void exchange(const char *request, GString *reply) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path, studio_path(".probe"), sizeof address.sun_path);
    int line = socket(AF_UNIX, SOCK_STREAM, 0);
    struct timeval limit = {.tv_sec = 120};
    setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    if (connect(line, (struct sockaddr *)&address, sizeof address) == 0 &&
        send(line, request, strlen(request), MSG_NOSIGNAL) > 0) {
        shutdown(line, SHUT_WR);
        char block[4096];
        for (ssize_t size; (size = read(line, block, sizeof block)) > 0;) {
            g_string_append_len(reply, block, size);
        }
    }
    close(line);
}

const char *studio_ask(const char *verb, const char *argument, bool *is_answered) {
    static char *last;
    char *request = g_strconcat(verb, " ", argument, NULL);
    GString *reply = g_string_new(NULL);
    exchange(request, reply);
    g_free(request);
    if (reply->len == 0) {
        g_string_assign(reply, "-the studio does not answer");
    }
    g_free(last);
    last = g_string_free(reply, FALSE);
    *is_answered = last[0] == '+';
    has_ended(NULL);
    check_log();
    return last + 1;
}

static _Noreturn void give_up(const char *what, const char *reason) {
    char message[1024];
    snprintf(message, sizeof message, "waited in vain for %s%s%s", what, *reason ? ": " : "", reason);
    if (!studio.is_by_hand) {
        char picture[1024];
        snprintf(picture, sizeof picture, STUDIO_BUILD_DIR "/failed-%s.png", studio.test);
        bool is_answered = false;
        studio_ask("shot", picture, &is_answered);
        fprintf(stderr, "On show, and in %s:\n%s", picture, studio_ask("list", "", &is_answered));
    }
    fail_at(__FILE__, __LINE__, "%s", message);
}

static bool waits_on(gint64 start) {
    g_usleep(30000);
    return g_get_monotonic_time() - start < patience() * G_TIME_SPAN_SECOND;
}

const char *studio_insist(const char *verb, const char *argument) {
    for (gint64 start = g_get_monotonic_time();;) {
        bool is_answered = false;
        const char *answer = studio_ask(verb, argument, &is_answered);
        if (is_answered) {
            return answer;
        }
        if (!studio.program || !waits_on(start)) {
            give_up(*argument ? argument : verb, answer);
        }
    }
}

void studio_wait_until(bool (*holds)(const void *user), const void *user, const char *what) {
    for (gint64 start = g_get_monotonic_time(); !holds(user);) {
        if (!waits_on(start)) {
            give_up(what, "");
        }
    }
}

void studio_send(const char *last, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "xdotool");
    g_strv_builder_addv(builder, (const char **)words);
    g_strv_builder_add_many(builder, last, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "DISPLAY", studio.display, TRUE);
    environment = g_environ_setenv(environment, "LC_ALL", "C.UTF-8", TRUE);
    int status = 0;
    waitpid(spawn((const char *const *)arguments, environment, -1, -1), &status, 0);
    require(status == 0);
}
