#include "base/changes.h"

typedef struct watcher {
    unsigned mask;
    st_change_handler *handler;
    void *user;
    /// Becomes NULL when the owner goes.
    GObject *owner;
    gboolean has_owner;
} watcher;

struct st_changes {
    GPtrArray *watchers;
    unsigned pending;
    guint source;
};

static GSList *everywhere;

static void forget_owner(gpointer data, GObject *gone) {
    (void)gone;
    ((watcher *)data)->owner = NULL;
}

static void free_watcher(gpointer data) {
    watcher *entry = data;
    if (entry->owner) {
        g_object_weak_unref(entry->owner, forget_owner, entry);
    }
    g_free(entry);
}

st_changes *st_changes_new(void) {
    st_changes *changes = g_new0(st_changes, 1);
    changes->watchers = g_ptr_array_new_with_free_func(free_watcher);
    everywhere = g_slist_prepend(everywhere, changes);
    return changes;
}

void st_changes_free(st_changes *changes) {
    everywhere = g_slist_remove(everywhere, changes);
    if (changes->source) {
        g_source_remove(changes->source);
    }
    g_ptr_array_set_size(changes->watchers, 0);
    g_ptr_array_unref(changes->watchers);
    g_free(changes);
}

void st_watch(st_changes *changes, unsigned mask, st_change_handler *handler, void *user, GObject *owner) {
    watcher *entry = g_new(watcher, 1);
    *entry = (watcher){mask, handler, user, owner, owner != NULL};
    if (owner) {
        g_object_weak_ref(owner, forget_owner, entry);
    }
    g_ptr_array_add(changes->watchers, entry);
}

static gboolean is_gone(const watcher *entry) {
    return entry->has_owner && !entry->owner;
}

static gboolean deliver(gpointer data) {
    st_changes *changes = data;
    unsigned what = changes->pending;
    changes->pending = 0;
    changes->source = 0;
    // A handler may add watchers, or free `changes`, which empties this list.
    g_autoptr(GPtrArray) watchers = g_ptr_array_ref(changes->watchers);
    for (guint i = watchers->len; i-- > 0;) {
        if (is_gone(watchers->pdata[i])) {
            g_ptr_array_remove_index(watchers, i);
        }
    }
    for (guint i = 0; i < watchers->len; i++) {
        const watcher *entry = watchers->pdata[i];
        if ((entry->mask & what) && !is_gone(entry)) {
            entry->handler(entry->user, entry->mask & what);
        }
    }
    return G_SOURCE_REMOVE;
}

void st_announce(st_changes *changes, unsigned what) {
    changes->pending |= what;
    if (!changes->source) {
        changes->source = g_idle_add_full(G_PRIORITY_HIGH, deliver, changes, NULL);
    }
}

void st_announce_everywhere(unsigned what) {
    for (GSList *item = everywhere; item; item = item->next) {
        st_announce(item->data, what);
    }
}
