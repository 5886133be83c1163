#include "settings/settings.h"

#include "base/messages.h"
#include "settings/file.h"

/// A drag on a slider is saved once.
#define SAVE_DELAY_MS 300

/// Settings with the memory of their strings and lists.
typedef struct owned_settings {
    st_all_settings values;
    lb_arena *arena;
} owned_settings;

static owned_settings current, saved;
static char *file;
static guint save_timer;

static bool keep(owned_settings *owned, st_all_settings values, lb_error *error) {
    lb_arena *arena = lb_arena_create(NULL, error);
    if (!arena || !lb_table_own(&st_settings_table, &values, arena, error)) {
        lb_arena_release(arena);
        return false;
    }
    lb_arena_release(owned->arena);
    *owned = (owned_settings){values, arena};
    return true;
}

const st_all_settings *st_settings(void) {
    static bool has_defaults;
    if (!has_defaults) {
        lb_table_init(&st_settings_table, &current.values);
        has_defaults = true;
    }
    return &current.values;
}

void st_flush_settings(void) {
    if (!save_timer) {
        return;
    }
    g_clear_handle_id(&save_timer, g_source_remove);
    lb_error error;
    if (!st_write_settings(file, &current.values, &saved.values, &error) || !keep(&saved, current.values, &error)) {
        st_complain("The settings could not be saved", &error);
    }
}

static gboolean save_now(void *unused G_GNUC_UNUSED) {
    st_flush_settings();
    return G_SOURCE_REMOVE;
}

void st_set_settings(const st_all_settings *settings) {
    if (lb_table_equal(&st_settings_table, settings, st_settings())) {
        return;
    }
    lb_error error;
    if (!lb_table_validate(&st_settings_table, settings, &error) || !keep(&current, *settings, &error)) {
        st_complain("The setting was not changed", &error);
        return;
    }
    if (file) {
        g_clear_handle_id(&save_timer, g_source_remove);
        save_timer = g_timeout_add(SAVE_DELAY_MS, save_now, NULL);
    }
    st_announce_everywhere(ST_SETTINGS_CHANGED);
}

void st_watch_settings(st_change_handler *handler, void *user, GObject *owner) {
    static st_changes *changes;
    changes = changes ? changes : st_changes_new();
    st_watch(changes, ST_SETTINGS_CHANGED, handler, user, owner);
}

// Settings are read before the window shows, which would then cover the complaint.
static gboolean complain_of_reading(void *error) {
    st_complain("Some settings could not be read, and have their defaults", error);
    return G_SOURCE_REMOVE;
}

void st_load_settings(const char *path) {
    st_flush_settings();
    g_free(file);
    file = path ? g_strdup(path) : g_build_filename(g_get_user_config_dir(), "limber", "studio.json", NULL);
    st_all_settings values = *st_settings();
    lb_table_init(&st_settings_table, &values);
    lb_error error;
    lb_arena *arena = lb_arena_create(NULL, &error);
    bool is_whole = arena && st_read_settings(file, &values, arena, &error);
    if (!keep(&current, values, &error) || !keep(&saved, values, &error) || !is_whole) {
        g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, complain_of_reading, g_memdup2(&error, sizeof error), g_free);
    }
    lb_arena_release(arena);
    st_announce_everywhere(ST_SETTINGS_CHANGED);
}
