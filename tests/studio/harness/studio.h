// Uses the real studio as a person does: on an X server of its own, with real mouse and key events.
//
// A target says what to act on. Each name is a pattern with * and ?, and fits a widget's accessible name, else a
// label, else a tooltip. Only what is on show counts.
//   "Bridge"                  a widget. It is scrolled into view
//   "Range > Start"           one inside another
//   "Remove #2"               the second that fits
//   "Dope sheet @ Key of *"   the middle of what a canvas describes so; "@ Key of *" looks on every canvas
//   "Viewport % 0.5 0.25"     a point of a widget, as shares of its width and height
//
// Every call waits for its target, acts, and then waits until the studio is idle. A target that never comes, a crash,
// or a warning from GTK fails the test.
#ifndef LB_TESTS_STUDIO_HARNESS_STUDIO_H
#define LB_TESTS_STUDIO_HARNESS_STUDIO_H

#include "support/check.h"

/// In the screen's pixels.
typedef struct studio_point {
    int x, y;
} studio_point;

typedef struct studio_options {
    /// The command line, ending in NULL.
    const char *arguments[8];
    /// NAME=VALUE, ending in NULL, such as "GDK_SCALE=2".
    const char *environment[8];
    /// Of the screen, which the window fills. Zero gives 1280 by 800.
    int width, height;
    bool is_dark;
    /// Another GTK program to run in the studio's place, or NULL.
    const char *program;
} studio_options;

/// A test with a fresh home folder. The studio is ended afterwards, and a failure leaves a picture in the build folder.
#define studio_test(test) cmocka_unit_test_prestate_setup_teardown(test, studio_set_up, studio_tear_down, #test)
int studio_set_up(void **state);
int studio_tear_down(void **state);

/// The path of `name` in the home folder, which is where the studio runs. Valid until exit.
const char *studio_path(const char *name);

/// `file` may be NULL. A test may start the studio again after it has ended, and finds the same home folder.
void studio_start(const char *file);
void studio_start_with(const studio_options *options);

/// Waits for the studio to end by itself, and requires success.
void studio_wait_for_exit(void);

/// Ends it as a crash does.
void studio_kill(void);

/// Waits until events are handled, other threads rest and the frame is drawn. Timers are not waited for.
void studio_settle(void);

/// Where the target is. It must be enabled and not covered.
studio_point studio_find(const char *target);

/// The first answers at once.
bool studio_shows(const char *target);
void studio_wait_for(const char *target);
void studio_wait_until_gone(const char *target);

/// An entry's or a label's text, a list's choice, a number, "on" or "off", or what a canvas says there. Valid until the
/// next call.
const char *studio_value(const char *target);
void studio_wait_for_value(const char *target, const char *pattern);

/// Waits until `holds` is true. `what` names it in a failure.
void studio_wait_until(bool (*holds)(const void *user), const void *user, const char *what);

/// A line for each thing on show within the target, or everywhere for "". Valid until the next call.
const char *studio_list(const char *target);

/// A line for each control on show that lacks a name or a tooltip. Valid until the next call.
const char *studio_unlabelled(void);

void studio_click(const char *target);

/// Buttons are 1 to 3; 4 and 5 turn the wheel up and down. `times` is 2 for a double click.
void studio_click_at(studio_point point, int button, int times);
void studio_drag(studio_point from, studio_point to);

/// The parts of a drag. The pointer travels in several steps.
void studio_move(studio_point to);
void studio_press(int button);
void studio_release(int button);

/// Keys as xdotool spells them, with spaces between: "ctrl+z Right Right".
void studio_key(const char *keys);

/// Keeps a modifier such as "shift" down, or lets it go.
void studio_hold(const char *key, bool is_down);
void studio_type(const char *text);

/// Replaces an entry's text, and presses Enter.
void studio_fill(const char *target, const char *text);

/// Picks from a drop-down list.
void studio_choose(const char *target, const char *choice);

/// Opens a side panel by its title, unless it is open.
void studio_panel(const char *title);

/// Runs an action, by its label, from the command palette.
void studio_run(const char *label);

/// Answers a dialog that asks for a file.
void studio_give_path(const char *path);
void studio_wait_for_file(const char *path);

/// Presses Ctrl+S, and waits until the file has been replaced. The second expects a warning of losses, and accepts.
void studio_save(const char *path);
void studio_save_lossy(const char *path);

/// Writes the screen as a PNG file.
void studio_shot(const char *path);

#endif
