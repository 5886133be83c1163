#include "browser/listing.h"

#include "base/search.h"
#include "core/error.h"
#include "io/formats.h"

#include <dirent.h>
#include <errno.h>

typedef struct found {
    char *name, *order;
} found;

typedef struct walk {
    const char *root, *search;
    GArray *found;
    /// Folders still to search, the shallowest first.
    GQueue waiting;
    size_t seen;
} walk;

static void add_found(walk *self, const char *name, bool is_folder) {
    g_autofree char *valid = g_utf8_make_valid(name, -1), *folded = g_utf8_casefold(valid, -1);
    g_autofree char *key = g_utf8_collate_key_for_filename(folded, -1);
    found added = {g_strconcat(name, is_folder ? "/" : "", NULL), g_strconcat(is_folder ? "0" : "1", key, NULL)};
    g_array_append_val(self->found, added);
}

static bool is_readable(const char *name) {
    lb_error error = {0};
    const lb_format *format = lb_format_to_read(name, &error);
    return format && !lb_is_asset_format(format);
}

static void consider(walk *self, const char *name) {
    g_autofree char *path = g_build_filename(self->root, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        if (is_readable(name) && st_search_fit(self->search, "", name) != ST_DOES_NOT_FIT) {
            add_found(self, name, false);
        }
    } else if (!*self->search) {
        add_found(self, name, true);
    } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        g_queue_push_tail(&self->waiting, g_strconcat(name, "/", NULL));
    }
}

static bool is_spent(const walk *self) {
    return *self->search && self->seen >= ST_MOST_SEARCHED;
}

/// A folder below the root that cannot be read is passed over.
static bool read_folder(walk *self, const char *below, const lb_context *context) {
    g_autofree char *path = g_build_filename(self->root, below, NULL);
    DIR *folder = opendir(path);
    if (!folder) {
        return *below || lb_fail(context->error, LB_ERROR_SYSTEM, "%s: %s", path, g_strerror(errno));
    }
    bool goes_on = true;
    for (struct dirent *entry = readdir(folder); entry && goes_on && !is_spent(self); entry = readdir(folder)) {
        if (entry->d_name[0] != '.') {
            g_autofree char *name = g_strconcat(below, entry->d_name, NULL);
            consider(self, name);
        }
        self->seen++;
        goes_on = lb_progress(context, "Listing", MIN(self->seen, ST_MOST_SEARCHED), ST_MOST_SEARCHED);
    }
    closedir(folder);
    return goes_on;
}

static gint compare_found(gconstpointer a, gconstpointer b) {
    const found *first = a, *second = b;
    int order = strcmp(first->order, second->order);
    return order ? order : strcmp(first->name, second->name);
}

bool st_list_folder(const char *folder, const char *search, const lb_context *context, st_listing *listing) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(found));
    walk self = {folder, search, all, G_QUEUE_INIT, 0};
    bool is_read = read_folder(&self, "", context);
    while (is_read && self.waiting.length > 0 && !is_spent(&self)) {
        g_autofree char *below = g_queue_pop_head(&self.waiting);
        is_read = read_folder(&self, below, context);
    }
    g_queue_clear_full(&self.waiting, g_free);
    g_array_sort(all, compare_found);
    *listing = (st_listing){g_new0(char *, all->len + 1), is_spent(&self)};
    for (guint i = 0; i < all->len; i++) {
        listing->names[i] = g_array_index(all, found, i).name;
        g_free(g_array_index(all, found, i).order);
    }
    if (!is_read) {
        g_clear_pointer(&listing->names, g_strfreev);
    }
    return is_read;
}
