#include "base/messages.h"

#include <string.h>

static st_messenger current;

void st_set_messenger(const st_messenger *messenger) {
    current = messenger ? *messenger : (st_messenger){0};
}

void st_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_utf8_make_valid(raw, -1);
    if (current.say) {
        current.say(text);
    } else {
        g_printerr("%s\n", text);
    }
}

void st_complain(const char *heading, const lb_error *error) {
    g_autofree char *cause = g_utf8_make_valid(error->message, -1);
    if (current.complain) {
        current.complain(heading, cause);
    } else {
        g_printerr("%s: %s\n", heading, cause);
    }
}

void st_log_note(lb_note_kind kind, const char *message) {
    g_autofree char *text = g_utf8_make_valid(message, -1);
    if (current.note) {
        current.note(kind, text);
    } else {
        g_printerr("%s\n", text);
    }
}

const char *st_fate_of(lb_note_kind kind, const char *message) {
    if (kind == LB_NOTE_DROPPED && !strstr(message, "left out")) {
        return "Left out: ";
    }
    return kind == LB_NOTE_RESAMPLED && !strstr(message, "resampled") ? "Resampled: " : "";
}

void st_ask(const st_question *question, void (*answered)(void *user, int choice), void *user) {
    if (current.ask) {
        current.ask(question, answered, user);
    } else {
        answered(user, -1);
    }
}

void st_ask_path(const char *title, st_path_use use, const char *suggestion,
                 void (*chosen)(void *user, const char *path), void *user) {
    if (current.ask_path) {
        current.ask_path(title, use, suggestion, chosen, user);
    } else {
        chosen(user, NULL);
    }
}
