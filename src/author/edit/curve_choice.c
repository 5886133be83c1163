#include "author/edit/curve_choice.h"

#include "author/node_path.h"
#include "core/names.h"

#include <stdio.h>
#include <string.h>

/// The bytes of an error message that a list of names may take.
#define LIST_ROOM 500
/// Paths end within 1,024 bytes of a shorthand, so this holds any but an unreasonable property's name.
#define PATH_ROOM 2048

typedef struct name_list {
    char text[LIST_ROOM + 32];
    size_t length;
    int32_t left_out;
} name_list;

static void list_name(name_list *list, const char *name) {
    size_t length = strlen(name);
    if (list->left_out > 0 || list->length + length > LIST_ROOM) {
        list->left_out++;
    } else if (length > 0) {
        list->length += (size_t)snprintf(list->text + list->length, sizeof list->text - list->length, "%s%s",
                                         list->length ? ", " : "", name);
    }
}

static bool fail_unknown(const char *kind, const char *typed, const char *nearest, const name_list *list,
                         lb_error *error) {
    char guess[LB_CURVE_NAME_CAPACITY + 32] = ".", more[48] = "";
    if (nearest) {
        snprintf(guess, sizeof guess, "; did you mean \"%s\"?", nearest);
    }
    if (list->left_out) {
        snprintf(more, sizeof more, " and %d more", list->left_out);
    }
    return lb_fail(error, LB_ERROR_ARGUMENT, "there is no %s \"%.100s\"%s There %s%s%s", kind, typed, guess,
                   list->length || list->left_out ? "are: " : "are none", list->text, more);
}

const char *lb_component_ending(const lb_track *track, int32_t component) {
    static const char *const endings[2][4] = {{".x", ".y", ".z", ".w"}, {".r", ".g", ".b", ".a"}};
    return component == LB_NONE || track->curve_count == 1 ? "" : endings[track->type == LB_TRACK_COLOR][component];
}

void lb_spell_curve_name(const lb_track *track, int32_t component, char name[LB_CURVE_NAME_CAPACITY]) {
    snprintf(name, LB_CURVE_NAME_CAPACITY, "%.120s%s%.120s%s", lb_short_name(track->path), track->path[0] ? ":" : "",
             track->property, lb_component_ending(track, component));
}

typedef enum match {
    WHOLE_NAME,
    PART_OF_NAME
} match;

/// A track's longest name, and where its shorter ones begin in it.
typedef struct track_names {
    char text[PATH_ROOM];
    size_t length, starts[4];
} track_names;

static bool spell_names(const lb_track *track, track_names *names) {
    size_t path = strlen(track->path), property = strlen(track->property), colon = path > 0;
    if (path + property + 4 > PATH_ROOM) {
        return false;
    }
    memcpy(names->text, track->path, path);
    names->text[path] = ':';
    memcpy(names->text + path + colon, track->property, property);
    names->length = path + colon + property;
    const char *slash = strrchr(track->path, '/');
    names->starts[0] = (size_t)(lb_short_name(track->path) - track->path);
    names->starts[1] = slash ? (size_t)(slash + 1 - track->path) : 0;
    names->starts[2] = path + colon;
    names->starts[3] = 0;
    return true;
}

// The whole path is tried only by a pattern with a slash, or "*Arm*" would take the fingers too.
static bool names_fit(const track_names *names, size_t length, const char *pattern, match how) {
    if (how == PART_OF_NAME) {
        return lb_has_part(names->text + names->starts[1], length - names->starts[1], pattern, strlen(pattern));
    }
    for (size_t i = 0; i < (strchr(pattern, '/') ? 4u : 3u); i++) {
        if (lb_fits_pattern(names->text + names->starts[i], length - names->starts[i], pattern)) {
            return true;
        }
    }
    return false;
}

static unsigned fitting_components(const lb_track *track, const char *pattern, match how) {
    track_names names;
    unsigned all = (1u << track->curve_count) - 1, fitting = 0;
    if (!spell_names(track, &names)) {
        return 0;
    }
    if (names_fit(&names, names.length, pattern, how)) {
        return all;
    }
    for (int32_t c = 0; c < track->curve_count && track->curve_count > 1; c++) {
        memcpy(names.text + names.length, lb_component_ending(track, c), 2);
        fitting |= names_fit(&names, names.length + 2, pattern, how) ? 1u << c : 0;
    }
    return fitting && track->type == LB_TRACK_QUATERNION ? all : fitting;
}

static bool fail_unknown_curve(const lb_doc_clip *clip, const char *pattern, lb_error *error) {
    name_list list = {0};
    lb_suggestion suggestion = {.typed = pattern};
    char name[LB_CURVE_NAME_CAPACITY], nearest[LB_CURVE_NAME_CAPACITY];
    for (int32_t t = 0; t < clip->track_count; t++) {
        lb_spell_curve_name(&clip->tracks[t], LB_NONE, name);
        list_name(&list, name);
        lb_suggestion_offer(&suggestion, name);
        suggestion.best = suggestion.best == name ? memcpy(nearest, name, sizeof name) : suggestion.best;
    }
    return fail_unknown("curve", pattern, suggestion.best, &list, error);
}

bool lb_choose_curves(const lb_doc_clip *clip, const char *pattern, unsigned *components, lb_error *error) {
    unsigned found = 0;
    for (match how = WHOLE_NAME; !found && how <= PART_OF_NAME; how++) {
        for (int32_t t = 0; t < clip->track_count; t++) {
            unsigned fitting = fitting_components(&clip->tracks[t], pattern, how);
            components[t] |= fitting;
            found |= fitting;
        }
    }
    return found || fail_unknown_curve(clip, pattern, error);
}

static bool fail_unknown_bone(const lb_model *model, const lb_doc_clip *clip, const char *typed, lb_error *error) {
    name_list list = {0};
    lb_suggestion suggestion = {.typed = typed};
    for (int32_t i = 0; i < (model->node_count > 0 || !clip ? model->node_count : clip->track_count); i++) {
        const char *path = model->node_count > 0 ? model->nodes[i].path : clip->tracks[i].path;
        if (model->node_count > 0 || i == 0 || strcmp(path, clip->tracks[i - 1].path) != 0) {
            list_name(&list, lb_short_name(path));
            lb_suggestion_offer(&suggestion, lb_short_name(path));
        }
    }
    return fail_unknown("bone", typed, suggestion.best, &list, error);
}

// Whether the step of `path` that ends after `length` bytes is the bone: by its name, with or without a namespace, or
// by its path.
static bool step_fits(const char *path, size_t length, const char *pattern) {
    size_t name = length, bare = length;
    while (name > 0 && path[name - 1] != '/') {
        name--;
    }
    while (bare > name && path[bare - 1] != ':') {
        bare--;
    }
    return lb_fits_pattern(path + name, length - name, pattern) ||
           lb_fits_pattern(path + bare, length - bare, pattern) ||
           (strchr(pattern, '/') && lb_fits_pattern(path, length, pattern));
}

static bool path_fits(const char *path, const char *pattern, bool with_children) {
    for (const char *slash = strchr(path, '/'); with_children && slash; slash = strchr(slash + 1, '/')) {
        if (step_fits(path, (size_t)(slash - path), pattern)) {
            return true;
        }
    }
    return path[0] && step_fits(path, strlen(path), pattern);
}

bool lb_choose_bones(const lb_model *model, const lb_doc_clip *clip, const char *pattern, bool with_children,
                     bool *nodes, bool *tracks, lb_error *error) {
    bool *own = lb_allocate(lb_arena_allocator(clip->arena), (size_t)model->node_count, sizeof(bool), error);
    if (!own) {
        return false;
    }
    bool found = false;
    for (int32_t i = 0; i < model->node_count; i++) {
        int32_t index = model->order[i];
        const lb_node *node = &model->nodes[index];
        own[index] = (with_children && node->parent != LB_NONE && own[node->parent]) ||
                     path_fits(node->path, pattern, false) || lb_fits_pattern(node->name, strlen(node->name), pattern);
        nodes[index] |= own[index];
        found |= own[index];
    }
    for (int32_t t = 0; t < clip->track_count; t++) {
        int32_t node = lb_model_find_node(model, clip->tracks[t].path);
        bool fits = node != LB_NONE ? own[node] : path_fits(clip->tracks[t].path, pattern, with_children);
        tracks[t] |= fits;
        found |= fits;
    }
    lb_release(lb_arena_allocator(clip->arena), own);
    return found || fail_unknown_bone(model, clip, pattern, error);
}

bool lb_choose_node(const lb_model *model, const char *name, int32_t *node, lb_error *error) {
    *node = lb_model_find_node(model, name);
    return *node != LB_NONE || fail_unknown_bone(model, NULL, name, error);
}
