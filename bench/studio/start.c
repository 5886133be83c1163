// The time from starting the studio to a file's character on the screen, as the X server has it. Run it on a server of
// its own:
//
//   xvfb-run -s "-screen 0 1280x800x24" build/bench_studio_start build/limber-studio FILE
//
// A first run warms the caches, and is left until the middle of the screen has stopped changing. Each timed run ends
// when those very pixels are there again.
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

enum {
    RUNS = 9,
    SIDE = 96,
    /// A patch of a lit character has at least so many colours, which the window without it has not.
    LEAST_COLORS = 400,
    STILL_SECONDS = 2,
    LONGEST_SECONDS = 60
};

typedef struct patch {
    uint32_t pixels[SIDE * SIDE];
} patch;

static double now(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

// The viewport lies above the timeline.
static patch look(Display *display) {
    g_usleep(4000);
    int screen = DefaultScreen(display);
    XImage *image = XGetImage(display, RootWindow(display, screen), (DisplayWidth(display, screen) - SIDE) / 2,
                              DisplayHeight(display, screen) * 3 / 8 - SIDE / 2, SIDE, SIDE, AllPlanes, ZPixmap);
    patch seen;
    for (int i = 0; i < SIDE * SIDE; i++) {
        seen.pixels[i] = (uint32_t)XGetPixel(image, i % SIDE, i / SIDE);
    }
    XDestroyImage(image);
    return seen;
}

static bool is_same(const patch *a, const patch *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static bool has_character(const patch *seen) {
    g_autoptr(GHashTable) colors = g_hash_table_new(g_int_hash, g_int_equal);
    for (int i = 0; i < SIDE * SIDE; i++) {
        g_hash_table_add(colors, (void *)&seen->pixels[i]);
    }
    return g_hash_table_size(colors) >= LEAST_COLORS;
}

/// With `is_first`, sets `goal`. Returns the seconds until it was on the screen, or a negative number.
static double run(Display *display, char **arguments, patch *goal, bool is_first) {
    GPid child = 0;
    double start = now(), changed = start;
    if (!g_spawn_async(NULL, arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child, NULL)) {
        return -1;
    }
    bool is_shown = false;
    while (!is_shown && now() - start < LONGEST_SECONDS) {
        patch seen = look(display);
        if (!is_first) {
            is_shown = is_same(&seen, goal);
            changed = now();
        } else if (!is_same(&seen, goal)) {
            *goal = seen;
            changed = now();
        } else {
            is_shown = now() - changed > STILL_SECONDS && has_character(goal);
        }
    }
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    for (patch seen = *goal; is_shown && is_same(&seen, goal);) {
        seen = look(display);
    }
    return is_shown ? changed - start : -1;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool measure(Display *display, char **arguments) {
    patch goal = {0};
    double seconds[1 + RUNS];
    for (int i = 0; i <= RUNS; i++) {
        seconds[i] = run(display, arguments, &goal, i == 0);
        if (seconds[i] < 0) {
            g_printerr("error: no character came on the screen\n");
            return false;
        }
    }
    qsort(seconds + 1, RUNS, sizeof *seconds, compare);
    printf("first start %.0f ms; %d warm starts: best %.0f ms, median %.0f ms, worst %.0f ms\n", 1e3 * seconds[0], RUNS,
           1e3 * seconds[1], 1e3 * seconds[1 + RUNS / 2], 1e3 * seconds[RUNS]);
    return true;
}

int main(int count, char **arguments) {
    Display *display = count == 3 ? XOpenDisplay(NULL) : NULL;
    g_autofree char *home = display ? g_dir_make_tmp("limber-start-XXXXXX", NULL) : NULL;
    if (!home) {
        g_printerr("Usage, with an X display: bench_studio_start STUDIO FILE\n");
        return 2;
    }
    // Default settings and empty caches, and nothing of the user's is touched.
    const char *const folders[] = {"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_setenv(folders[i], home, TRUE);
    }
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", FALSE);
    g_setenv("GTK_A11Y", "none", FALSE);
    g_setenv("GSK_RENDERER", "cairo", FALSE);
    bool is_measured = measure(display, arguments + 1);
    XCloseDisplay(display);
    char command[] = "rm", flag[] = "-r";
    g_spawn_sync(NULL, (char *[]){command, flag, home, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                 NULL);
    return is_measured ? 0 : 1;
}
