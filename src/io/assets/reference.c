#include "io/assets/reference.h"

#include "io/formats.h"
#include "io/pack_file.h"

#include <string.h>

// Both file names and clip names may hold a '#', so the file is the shortest beginning that has a known extension.
static const lb_format *cut_off_name(char *text, const char **name) {
    for (char *mark = strchr(text, '#'); mark; mark = strchr(mark + 1, '#')) {
        *mark = '\0';
        const lb_format *format = lb_format_to_read(text, NULL);
        if (format || lb_is_pack_path(text)) {
            *name = mark + 1;
            return format;
        }
        *mark = '#';
    }
    return lb_format_to_read(text, NULL);
}

static bool is_of_kind(const lb_format *format, const char *kind, bool names_clip) {
    const char *name = strcmp(format->name, "unity-mask") == 0 ? "mask" : format->name;
    if (strcmp(kind, "clip") == 0) {
        return !(format->traits & LB_FORMAT_HOLDS_NO_CLIP) || strcmp(name, "import") == 0 ||
               (strcmp(name, "comp") == 0 && !names_clip);
    }
    return !names_clip && (strcmp(kind, "model") == 0 ? !lb_playback_asset_type(name) : strcmp(name, kind) == 0);
}

static bool fail_kind(const char *text, const char *kind, lb_error *error) {
    if (strcmp(kind, "model") == 0) {
        return lb_fail(error, LB_ERROR_INVALID, "\"%.200s\" is not a model's file, such as hero.glb", text);
    }
    bool is_clip = strcmp(kind, "clip") == 0;
    return lb_fail(error, LB_ERROR_INVALID,
                   "\"%.200s\" is no %s: expected %sNAME.%s.json, or #NAME for one in the pack", text, kind,
                   is_clip ? "a file of clips such as hero.glb#Walk or " : "", kind);
}

bool lb_parse_reference(const char *holder, const lb_reference *reference, lb_arena *arena, lb_referent *target,
                        lb_error *error) {
    const char *text = *reference->text;
    *target = (lb_referent){.name = text[0] == '#' ? text + 1 : ""};
    if (text[0] == '#') {
        return (text[1] && strcmp(reference->refers_to, "model") != 0) || fail_kind(text, reference->refers_to, error);
    }
    char *relative = lb_arena_string(arena, text, error);
    if (!relative) {
        return false;
    }
    const lb_format *format = cut_off_name(relative, &target->name);
    target->is_pack = lb_is_pack_path(relative);
    bool fits = target->is_pack ? !target->name[0] || strcmp(reference->refers_to, "model") != 0
                                : format && is_of_kind(format, reference->refers_to, target->name[0]);
    if (!fits) {
        return fail_kind(text, reference->refers_to, error);
    }
    target->relative = relative;
    target->path = lb_resolve_reference(arena, holder, relative, error);
    return target->path != NULL;
}
