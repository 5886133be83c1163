// Looking at the studio, and working its mouse and keys.
#include "studio/harness/process.h"

#include <stdio.h>
#include <sys/stat.h>

enum {
    DRAG_STEPS = 4,
    /// A little over GTK's limits for a double click, in pixels and microseconds.
    DOUBLE_CLICK_REACH = 8,
    DOUBLE_CLICK_TIME = 450000
};

void studio_settle(void) {
    bool is_answered = false;
    studio_ask("settle", "", &is_answered);
}

studio_point studio_find(const char *target) {
    char *rest = NULL;
    int x = (int)strtol(studio_insist("find", target), &rest, 10);
    return (studio_point){x, (int)strtol(rest, NULL, 10)};
}

bool studio_shows(const char *target) {
    bool is_answered = false;
    studio_ask("value", target, &is_answered);
    return is_answered;
}

void studio_wait_for(const char *target) {
    studio_insist("value", target);
}

void studio_wait_until_gone(const char *target) {
    studio_insist("gone", target);
}

const char *studio_value(const char *target) {
    return studio_insist("value", target);
}

void studio_wait_for_value(const char *target, const char *pattern) {
    char request[1024];
    snprintf(request, sizeof request, "%s\t%s", target, pattern);
    studio_insist("expect", request);
}

const char *studio_list(const char *target) {
    return studio_insist("list", target);
}

const char *studio_unlabelled(void) {
    return studio_insist("unlabelled", "");
}

void studio_shot(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    studio_insist("shot", whole);
}

static void jump(studio_point to) {
    studio_send(NULL, "mousemove %d %d", MAX(to.x, 0), MAX(to.y, 0));
    studio.pointer = to;
    studio_settle();
}

// A hand never arrives in one movement, and GTK drops a click that does so where a popup has just been.
static void arrive(studio_point at) {
    jump((studio_point){at.x + 1, at.y});
    jump(at);
}

// Two clicks that a test makes apart must not become a double click on a fast machine. GTK also takes a double click
// for two single ones if it comes soon after a click anywhere else on the widget.
static void let_last_click_pass(bool is_anywhere) {
    gint64 left = studio.last_press_time + DOUBLE_CLICK_TIME - g_get_monotonic_time();
    if (left > 0 && (is_anywhere || (abs(studio.pointer.x - studio.last_press.x) <= DOUBLE_CLICK_REACH &&
                                     abs(studio.pointer.y - studio.last_press.y) <= DOUBLE_CLICK_REACH))) {
        g_usleep((gulong)left);
    }
}

static void note_click(void) {
    studio_settle();
    studio.last_press = studio.pointer;
    studio.last_press_time = g_get_monotonic_time();
}

void studio_click_at(studio_point point, int button, int times) {
    arrive(point);
    let_last_click_pass(button == 1 && times > 1);
    studio_send(NULL, "click --repeat %d --delay 1 %d", times, button);
    note_click();
}

void studio_click(const char *target) {
    studio_click_at(studio_find(target), 1, 1);
}

void studio_move(studio_point to) {
    studio_point from = studio.pointer;
    for (int i = 1; i <= DRAG_STEPS; i++) {
        jump((studio_point){from.x + (to.x - from.x) * i / DRAG_STEPS, from.y + (to.y - from.y) * i / DRAG_STEPS});
    }
}

void studio_press(int button) {
    let_last_click_pass(false);
    studio_send(NULL, "mousedown %d", button);
    note_click();
}

void studio_release(int button) {
    studio_send(NULL, "mouseup %d", button);
    studio_settle();
}

void studio_drag(studio_point from, studio_point to) {
    arrive(from);
    studio_press(1);
    studio_move(to);
    studio_release(1);
}

// Does a window manager's job: keys go to the window on top.
static void give_focus(void) {
    studio_insist("focus", "");
}

void studio_key(const char *keys) {
    g_auto(GStrv) each = g_strsplit(keys, " ", -1);
    for (char **key = each; *key; key++) {
        give_focus();
        studio_send(*key, "key --delay 0");
        studio_settle();
    }
}

void studio_hold(const char *key, bool is_down) {
    give_focus();
    studio_send(key, is_down ? "keydown" : "keyup");
    studio_settle();
}

void studio_type(const char *text) {
    give_focus();
    studio_send(text, "type --delay 2 --");
    studio_settle();
}

void studio_fill(const char *target, const char *text) {
    studio_click(target);
    studio_key("ctrl+a");
    if (*text) {
        studio_type(text);
    } else {
        studio_key("BackSpace");
    }
    studio_key("Return");
}

void studio_choose(const char *target, const char *choice) {
    studio_click(target);
    studio_click(choice);
}

void studio_panel(const char *title) {
    char button[256];
    snprintf(button, sizeof button, "%s Panel", title);
    if (strcmp(studio_value(button), "on") != 0) {
        studio_click(button);
    }
}

void studio_run(const char *label) {
    studio_key("ctrl+p");
    studio_type(label);
    studio_click(label);
}

// A slash opens the entry of a dialog that has none on show.
void studio_give_path(const char *path) {
    studio_insist("chooser", "");
    studio_settle();
    studio_key("ctrl+a");
    studio_type("/");
    studio_type(path + 1);
    // A chooser for opening ignores Enter until a timer of its own has enabled the button.
    if (studio_shows("Models and clips")) {
        studio_find("Open");
    }
    studio_key("Return");
}

typedef struct watched_file {
    const char *path;
    struct stat before;
} watched_file;

static bool is_replaced(const void *user) {
    const watched_file *file = user;
    struct stat now;
    studio_settle();
    return stat(file->path, &now) == 0 && now.st_ino != file->before.st_ino;
}

void studio_wait_for_file(const char *path) {
    studio_wait_until(is_replaced, &(watched_file){.path = path}, path);
    studio_settle();
}

static void save(const char *path, bool is_lossy) {
    watched_file file = {.path = path};
    stat(path, &file.before);
    studio_key("ctrl+s");
    if (is_lossy) {
        studio_click("Replace");
    }
    studio_wait_until(is_replaced, &file, "the file to be saved");
    studio_settle();
}

void studio_save(const char *path) {
    save(path, false);
}

void studio_save_lossy(const char *path) {
    save(path, true);
}
