// The running X server and studio, and the line to the probe.
#ifndef LB_TESTS_STUDIO_HARNESS_PROCESS_H
#define LB_TESTS_STUDIO_HARNESS_PROCESS_H

#include "studio/harness/studio.h"

#include <glib.h>

/// Plain data, so that studio_look can keep it in a file between commands.
typedef struct studio_state {
    char home[64], display[16];
    const char *test;
    GPid server, program;
    /// How much of the log has been checked.
    size_t log_read;
    studio_point pointer, last_press;
    gint64 last_press_time;
    /// For studio_look: the processes outlive this one, waits are short, and the log is shown and not judged.
    bool is_by_hand;
} studio_state;

extern studio_state studio;

/// Ends both processes, and removes the home folder.
void studio_clean_up(void);

/// Returns the probe's answer, or why it has none, valid until the next call.
const char *studio_ask(const char *verb, const char *argument, bool *is_answered);

/// Asks until there is an answer.
const char *studio_insist(const char *verb, const char *argument);

/// Runs xdotool. `last` is one more argument, which may hold spaces, or NULL.
void studio_send(const char *last, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
