#include "viewport/handles/gizmo_parts.h"

typedef struct gizmo_layer {
    st_gizmo_def def;
    st_gizmo_part hot;
    st_gizmo_drag drag;
    /// As it was at the press.
    st_lens lens;
} gizmo_layer;

static st_gizmo_part part_at(const gizmo_layer *layer, const st_lens *lens, double x, double y, st_gizmo *gizmo) {
    return layer->def.find(layer->def.user, gizmo) ? st_gizmo_part_at(gizmo, lens, x, y) : ST_PART_NONE;
}

static void draw(void *user, cairo_t *cairo, const st_lens *lens) {
    const gizmo_layer *layer = user;
    st_gizmo gizmo;
    if (layer->drag.grip.is_drag) {
        st_draw_gizmo_drag(cairo, &layer->drag, lens);
    } else if (layer->def.find(layer->def.user, &gizmo)) {
        st_draw_gizmo(cairo, &gizmo, lens, layer->hot, false);
    }
}

static bool press(void *user, const st_lens *lens, st_pointer pointer) {
    gizmo_layer *layer = user;
    st_gizmo gizmo;
    const st_gizmo_part part = part_at(layer, lens, pointer.x, pointer.y, &gizmo);
    if (part != ST_PART_NONE) {
        layer->drag = st_begin_gizmo_drag(&gizmo, lens, part, pointer);
        layer->lens = *lens;
    }
    return part != ST_PART_NONE;
}

// A camera that follows what is dragged would carry the drag on by itself, so the lens is the press's.
static void drag(void *user, const st_lens *lens, st_pointer pointer) {
    (void)lens;
    gizmo_layer *layer = user;
    const bool was_drag = layer->drag.grip.is_drag;
    st_follow_gizmo_drag(&layer->drag, &layer->lens, pointer);
    if (layer->drag.grip.is_drag) {
        if (!was_drag) {
            layer->def.begin(layer->def.user);
        }
        layer->def.change(layer->def.user, &layer->drag.motion);
    }
}

static void release(void *user, bool is_cancelled) {
    gizmo_layer *layer = user;
    if (layer->drag.grip.is_drag) {
        layer->drag.grip.is_drag = false;
        layer->hot = ST_PART_NONE;
        layer->def.end(layer->def.user, is_cancelled);
    } else if (!is_cancelled && layer->def.click) {
        layer->def.click(layer->def.user, &layer->lens, layer->drag.grip.pressed);
    }
}

static bool hover(void *user, const st_lens *lens, st_pointer pointer) {
    gizmo_layer *layer = user;
    st_gizmo gizmo;
    const st_gizmo_part was = layer->hot;
    layer->hot = part_at(layer, lens, pointer.x, pointer.y, &gizmo);
    return layer->hot != was;
}

// The ball is left to what lies behind it.
static bool describe(void *user, const st_lens *lens, double x, double y, char *text, size_t capacity) {
    static const char *const names[][ST_PART_BALL] = {
        {"Move along X", "Move along Y", "Move along Z", "Move along Y and Z", "Move along X and Z",
         "Move along X and Y", "Move across the view"},
        {"Rotate about X", "Rotate about Y", "Rotate about Z", "", "", "", "Rotate about the view"},
        {"Scale along X", "Scale along Y", "Scale along Z", "", "", "", "Scale evenly"}};
    st_gizmo gizmo;
    const st_gizmo_part part = part_at(user, lens, x, y, &gizmo);
    return part < ST_PART_BALL && g_strlcpy(text, names[gizmo.tool][part], capacity) > 0;
}

st_layer st_gizmo_layer(const st_gizmo_def *def) {
    gizmo_layer *layer = g_new0(gizmo_layer, 1);
    layer->def = *def;
    layer->hot = ST_PART_NONE;
    return (st_layer){.draw = draw,
                      .press = press,
                      .drag = drag,
                      .release = release,
                      .hover = hover,
                      .describe = describe,
                      .destroy = g_free,
                      .user = layer};
}
