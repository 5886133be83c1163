// Hearing what reading or writing a file leaves out.
#include "base/messages.h"
#include "session/inside.h"

#include <string.h>

static void hear_note(void *user, lb_note_kind kind, const char *message) {
    st_losses *losses = user;
    g_autoptr(GString) told = g_string_new(message);
    g_string_replace(told, "--scale and --up override this", "File > Reopen with Import Settings overrides this", 1);
    losses->next.note(losses->next.user, kind, told->str);
    if (kind == LB_NOTE_DROPPED || kind == LB_NOTE_RESAMPLED) {
        bool has_path =
            g_str_has_prefix(message, losses->path) && g_str_has_prefix(message + strlen(losses->path), ": ");
        g_string_append_printf(losses->lines, "%s%s\n", st_fate_of(kind, message),
                               has_path ? message + strlen(losses->path) + 2 : message);
    }
}

static bool hear_progress(void *user, const char *activity, double done) {
    const st_losses *losses = user;
    return losses->next.progress(losses->next.user, activity, done);
}

lb_listener st_listen_for_losses(st_losses *losses) {
    return (lb_listener){hear_note, hear_progress, losses};
}
