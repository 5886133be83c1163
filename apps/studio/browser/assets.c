#include "browser/assets.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

/// A .meta file larger than this is passed over.
#define MOST_META_BYTES (16 << 20)
#define GUID_LENGTH 32

/// The ids that Unity gives a file's main object.
#define SPRITE_ID "21300000"
#define TEXTURE_ID "2800000"
#define SOUND_ID "8300000"

struct st_assets {
    GStringChunk *strings;
    /// From references to names, from names to references, and from guids to files.
    GHashTable *names, *references, *files;
};

static const char *add(st_assets *assets, const char *name, const char *reference) {
    char *kept = g_string_chunk_insert(assets->strings, name);
    char *target = g_string_chunk_insert(assets->strings, reference);
    g_hash_table_insert(assets->names, target, kept);
    g_hash_table_insert(assets->references, kept, target);
    return kept;
}

typedef struct meta {
    st_assets *assets;
    const char *file;
    char guid[GUID_LENGTH + 1];
    /// 2 for a file in Unity's own format, and 3 for an imported one.
    int type;
} meta;

static void add_object(const meta *of, const char *id, const char *part) {
    g_autofree char *reference = g_strdup_printf("{fileID: %s, guid: %s, type: %d}", id, of->guid, of->type);
    g_autofree char *name = part ? g_strdup_printf("%s: %s", of->file, part) : g_strdup(of->file);
    if (strcmp(id, "0") != 0 && !g_hash_table_contains(of->assets->names, reference) &&
        !g_hash_table_contains(of->assets->references, name)) {
        add(of->assets, name, reference);
    }
}

static const char *value_of(const char *line, const char *label) {
    return g_str_has_prefix(line, label) ? line + strlen(label) : NULL;
}

static const char *find_value(char **lines, const char *label) {
    while (*lines && !value_of(*lines, label)) {
        lines++;
    }
    return *lines ? value_of(*lines, label) : NULL;
}

// Versions of Unity list a file's parts in three ways: "ID: NAME"; "CLASS: ID" and then "second: NAME"; and a sprite's
// "name: NAME" and later "internalID: ID".
static void add_parts(const meta *of, char **lines) {
    const char *sprite = NULL;
    for (char **line = lines; *line; line++) {
        size_t digits = strspn(*line, "-0123456789");
        const char *after = digits > 0 ? value_of(*line + digits, ": ") : NULL;
        const char *second = after && line[1] ? value_of(line[1], "second: ") : NULL;
        if (second) {
            add_object(of, after, second);
        } else if (after) {
            g_autofree char *id = g_strndup(*line, digits);
            add_object(of, id, after);
        } else if (value_of(*line, "name: ") || value_of(*line, "- name: ")) {
            sprite = strchr(*line, ':') + 2;
        } else if (sprite && value_of(*line, "internalID: ")) {
            add_object(of, value_of(*line, "internalID: "), g_steal_pointer(&sprite));
        }
    }
}

static const char *main_object(char **lines) {
    if (find_value(lines, "TextureImporter:")) {
        return g_strcmp0(find_value(lines, "spriteMode: "), "1") == 0 ? SPRITE_ID : TEXTURE_ID;
    }
    return find_value(lines, "AudioImporter:") ? SOUND_ID : find_value(lines, "mainObjectFileID: ");
}

static void read_meta(st_assets *assets, const char *path, const char *name) {
    g_autofree char *text = NULL, *file = g_strndup(name, strlen(name) - strlen(".meta"));
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        return;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_strstrip(*line);
    }
    const char *guid = find_value(lines, "guid: "), *id = main_object(lines);
    if (!guid || strlen(guid) != GUID_LENGTH || find_value(lines, "folderAsset: yes")) {
        return;
    }
    meta of = {assets, file, .type = find_value(lines, "NativeFormatImporter:") ? 2 : 3};
    g_strlcpy(of.guid, guid, sizeof of.guid);
    g_hash_table_insert(assets->files, g_string_chunk_insert(assets->strings, guid),
                        g_string_chunk_insert(assets->strings, file));
    if (id) {
        add_object(&of, id, NULL);
    }
    add_parts(&of, lines);
}

static char *root_of(const char *file, bool is_unity) {
    char *folder = g_path_get_dirname(file);
    const char *project = is_unity ? g_strrstr(file, "/Assets/") : NULL;
    if (project) {
        folder[project - file + (ptrdiff_t)strlen("/Assets")] = '\0';
    }
    return folder;
}

static void consider(st_assets *assets, const char *root, const char *name, bool is_unity, GQueue *waiting) {
    g_autofree char *path = g_build_filename(root, name, NULL);
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        return;
    }
    if (S_ISDIR(status.st_mode) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        g_queue_push_tail(waiting, g_strconcat(name, "/", NULL));
    } else if (S_ISREG(status.st_mode) && is_unity == (bool)g_str_has_suffix(name, ".meta")) {
        if (!is_unity) {
            add(assets, name, name);
        } else if (status.st_size <= MOST_META_BYTES) {
            read_meta(assets, path, name);
        }
    }
}

st_assets *st_find_assets(const char *file, const lb_context *context) {
    st_assets *assets = g_new(st_assets, 1);
    *assets = (st_assets){g_string_chunk_new(4096), g_hash_table_new(g_str_hash, g_str_equal),
                          g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(g_str_hash, g_str_equal)};
    const bool is_unity = g_str_has_suffix(file, ".anim");
    g_autofree char *root = root_of(file, is_unity);
    GQueue waiting = G_QUEUE_INIT;
    g_queue_push_tail(&waiting, g_strdup(""));
    size_t seen = 0;
    bool goes_on = true;
    while (goes_on && waiting.length > 0) {
        g_autofree char *below = g_queue_pop_head(&waiting), *path = g_build_filename(root, below, NULL);
        g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
        for (const char *entry = folder ? g_dir_read_name(folder) : NULL; entry && goes_on;
             entry = g_dir_read_name(folder)) {
            g_autofree char *name = g_strconcat(below, entry, NULL);
            if (entry[0] != '.') {
                consider(assets, root, name, is_unity, &waiting);
            }
            seen++;
            goes_on = seen < ST_MOST_SEARCHED && lb_progress(context, "Listing", seen, ST_MOST_SEARCHED);
        }
    }
    g_queue_clear_full(&waiting, g_free);
    return assets;
}

void st_assets_free(st_assets *assets) {
    if (assets) {
        g_hash_table_unref(assets->names);
        g_hash_table_unref(assets->references);
        g_hash_table_unref(assets->files);
        g_string_chunk_free(assets->strings);
        g_free(assets);
    }
}

const char *st_asset_name(st_assets *assets, const char *reference) {
    if (!assets) {
        return reference;
    }
    const char *name = g_hash_table_lookup(assets->names, reference);
    char id[24], guid[GUID_LENGTH + 1];
    if (name || sscanf(reference, "{fileID: %23[-0-9], guid: %32[0-9a-f]", id, guid) != 2) {
        return name ? name : reference;
    }
    // A part that its file's .meta does not list goes by its id.
    const char *file = g_hash_table_lookup(assets->files, guid);
    g_autofree char *numbered = file ? g_strdup_printf("%s #%s", file, id) : NULL;
    return file ? add(assets, numbered, reference) : reference;
}

const char *st_asset_reference(const st_assets *assets, const char *name) {
    const char *reference = assets ? g_hash_table_lookup(assets->references, name) : NULL;
    return reference ? reference : name;
}

void st_offer_assets(const st_assets *assets, GHashTable *names) {
    if (!assets) {
        return;
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, assets->references);
    for (gpointer name; g_hash_table_iter_next(&each, &name, NULL);) {
        g_hash_table_add(names, name);
    }
}
