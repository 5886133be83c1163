#include "clip/tools/catalogue.h"

#include "widgets/field_text.h"

#include <glib.h>

static const st_field_look mirror_looks[] = {
    {.name = "pair", .label = "Extra pairs", .placeholder = "Bone=Bone"},
    {0},
};

static const st_field_look tween_looks[] = {
    {.name = "amount", .label = "Blend", .slider_high = 1},
    {0},
};

static const st_field_look reduce_looks[] = {
    {.name = "error", .label = "Largest error", .placeholder = "Auto"},
    {.name = "position", .placeholder = "Auto"},
    {.name = "rotation", .placeholder = "Auto"},
    {.name = "scale", .placeholder = "Auto", .step = 0.001},
    {.name = "other", .label = "Other values", .step = 0.001},
    {.name = "cubic", .label = "Fit cubic curves"},
    {0},
};

static const st_field_look smooth_looks[] = {
    {.name = "window", .step = 2, .slider_low = 3, .slider_high = 51},
    {0},
};

static const st_field_look bridge_looks[] = {
    {.name = "duration", .placeholder = "As the range"},
    {0},
};

static const st_field_look loop_looks[] = {
    {.name = "shortest", .placeholder = "0.4 s"},
    {.name = "longest", .placeholder = "4 s"},
    {.name = "keep", .label = "Keep travel"},
    {0},
};

static const st_field_look travel_looks[] = {
    {.name = "bone", .placeholder = "Hips"},
    {.name = "error", .label = "Largest error"},
    {0},
};

static const st_field_look in_place_looks[] = {
    {.name = "bone", .placeholder = "Hips"},
    {0},
};

const st_listed_tool st_listed_tools[] = {
    {"mirror", "Mirror", "Swap left and right", mirror_looks},
    {"tween", "Tween", "Key a pose between two keys", tween_looks},
    {"reduce", "Reduce", "Remove keys that are not needed", reduce_looks},
    {"smooth", "Smooth", "Filter out jitter and spikes", smooth_looks},
    {"bridge", "Bridge", "Replace a range with a blend", bridge_looks},
    {"loop", "Loop", "Make one seamless cycle", loop_looks},
    {"extract-root", "Root Motion", "Move the travel onto the root", travel_looks},
    {"in-place", "In Place", "Take the travel out", in_place_looks},
    {0},
};

const st_listed_tool *st_listed_tool_of(const lb_operation *operation) {
    for (const st_listed_tool *tool = st_listed_tools; tool->operation; tool++) {
        if (strcmp(tool->operation, operation->table.name) == 0) {
            return tool;
        }
    }
    return NULL;
}

const char *st_operation_title(const lb_operation *operation) {
    const st_listed_tool *listed = st_listed_tool_of(operation);
    g_autofree char *title = listed ? g_strdup(listed->title) : st_label_of(operation->table.name);
    for (char *space = strchr(title, ' '); space; space = strchr(space + 1, ' ')) {
        space[1] = g_ascii_toupper(space[1]);
    }
    return g_intern_string(title);
}

static char *flag_label(const char *flag, const lb_operation *operation) {
    const st_listed_tool *listed = st_listed_tool_of(operation);
    const lb_field *field = lb_table_find(&operation->table, flag);
    const char *own = listed && field ? st_find_look(listed->looks, field)->label : NULL;
    return own ? g_strdup(own) : st_label_of(flag);
}

char *st_without_flags(const char *text, const lb_operation *operation) {
    g_autofree char *valid = g_utf8_make_valid(text, -1), *prefix = g_strconcat(operation->table.name, ": ", NULL);
    const char *rest = g_str_has_prefix(valid, prefix) ? valid + strlen(prefix) : valid;
    GString *out = g_string_new(NULL);
    while (*rest) {
        bool is_flag = (out->len == 0 || rest[-1] == ' ') && g_str_has_prefix(rest, "--") && g_ascii_islower(rest[2]);
        size_t length = is_flag ? strspn(rest, "-" G_CSET_a_2_z) : 1;
        if (is_flag) {
            g_autofree char *flag = g_strndup(rest + 2, length - 2), *label = flag_label(flag, operation);
            g_string_append_printf(out, "“%s”", label);
        } else {
            g_string_append_c(out, *rest);
        }
        rest += length;
    }
    out->str[0] = g_ascii_toupper(out->str[0]);
    return g_string_free(out, false);
}
