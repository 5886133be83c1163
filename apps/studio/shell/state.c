#include "shell/state.h"

enum {
    MOST_RECENT_FILES = 12
};

static const char group[] = "window";
static GKeyFile *loaded;

static char *state_path(void) {
    return g_build_filename(g_get_user_state_dir(), "limber", "studio.ini", NULL);
}

static GKeyFile *state(void) {
    if (!loaded) {
        g_autofree char *path = state_path();
        loaded = g_key_file_new();
        g_key_file_load_from_file(loaded, path, G_KEY_FILE_NONE, NULL);
    }
    return loaded;
}

int st_recall_number(const char *name, int fallback, int least, int most) {
    g_autoptr(GError) error = NULL;
    int value = g_key_file_get_integer(state(), group, name, &error);
    return error || value < least || value > most ? fallback : value;
}

void st_remember_number(const char *name, int value) {
    g_key_file_set_integer(state(), group, name, value);
}

char *st_recall_text(const char *name) {
    g_autofree char *escaped = g_key_file_get_value(state(), group, name, NULL);
    return escaped ? g_uri_unescape_string(escaped, NULL) : NULL;
}

void st_remember_text(const char *name, const char *text) {
    g_autofree char *escaped = g_uri_escape_string(text, "/", FALSE);
    g_key_file_set_value(state(), group, name, escaped);
}

static char *recent_name(int index) {
    return g_strdup_printf("recent-%d", index);
}

char **st_recent_files(void) {
    char **paths = g_new0(char *, MOST_RECENT_FILES + 1);
    for (int i = 0, count = 0; i < MOST_RECENT_FILES; i++) {
        g_autofree char *name = recent_name(i);
        paths[count] = st_recall_text(name);
        count += paths[count] != NULL;
    }
    return paths;
}

static void forget_recent_files(void) {
    for (int i = 0; i < MOST_RECENT_FILES; i++) {
        g_autofree char *name = recent_name(i);
        g_key_file_remove_key(state(), group, name, NULL);
    }
}

void st_clear_recent_files(void) {
    forget_recent_files();
    st_save_state();
}

void st_add_recent_file(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_auto(GStrv) earlier = st_recent_files();
    forget_recent_files();
    st_remember_text("recent-0", whole);
    for (int i = 0, count = 1; earlier[i] && count < MOST_RECENT_FILES; i++) {
        if (strcmp(earlier[i], whole) != 0) {
            g_autofree char *name = recent_name(count++);
            st_remember_text(name, earlier[i]);
        }
    }
    st_save_state();
}

void st_save_state(void) {
    g_autofree char *path = state_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = g_key_file_to_data(state(), NULL, NULL);
    g_mkdir_with_parents(folder, 0700);
    // It is not worth a wait for the disk. Where it cannot be written, it lasts for this run.
    if (g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL)) {
        g_key_file_unref(loaded);
        loaded = NULL;
    }
}
