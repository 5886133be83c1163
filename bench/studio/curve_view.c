// Times the curve view at every zoom. Where it draws a draft, the exact picture that follows is not counted.
// Usage: bench_studio_curve_view FILE [WIDTH HEIGHT [SCALE]]
#include "clip/curves/picture.h"
#include "zooms.h"

static void paint(const stage *on, const st_painter *painter) {
    st_graph *graph = st_graph_of(on->editor);
    st_graph_resize(graph, painter->width, painter->height);
    graph->revision++;
    st_paint_graph(on->user, painter, graph, &(st_graph_drag){0});
}

static void ignore(void *user) {
    (void)user;
}

// Takes the first so many curves of the list, and fits the values to the whole clip.
static void time_curves(const stage *on, const GArray *curves, guint count, bool are_keys_chosen) {
    st_clip_editor *editor = on->editor;
    st_clear_curves(editor->choice);
    st_clear_keys(editor->choice);
    for (guint i = 0; i < MIN(count, curves->len); i++) {
        st_choose_curve(editor->choice, g_array_index(curves, st_curve, i), true);
        st_choose_keys(editor->choice, g_array_index(curves, st_curve, i), (lb_interval){0, INFINITY}, are_keys_chosen);
    }
    st_transport_set_span(&editor->transport, (lb_interval){0, editor->transport.duration});
    st_graph_of(editor)->is_stale = true;
    g_autofree char *title =
        g_strdup_printf("%u curves%s:", st_graph_of(editor)->curves->len, are_keys_chosen ? ", keys chosen" : "");
    time_zooms(title, on);
}

static void time_view(stage *on) {
    g_autoptr(GArray) curves = g_array_new(FALSE, FALSE, sizeof(st_curve));
    st_list_curves(on->editor, curves);
    on->paint = paint;
    on->user = st_picture_new(ignore, NULL);
    time_curves(on, curves, 7, false);
    time_curves(on, curves, 35, false);
    time_curves(on, curves, curves->len, false);
    time_curves(on, curves, curves->len, true);
    st_graph_normalise(st_graph_of(on->editor), true);
    time_zooms("The same, normalised:", on);
    printf("%" G_GINT64_FORMAT " keys, in %d by %d pixels at scale %d\n", st_chosen_key_count(on->editor->choice),
           on->width, on->height, on->scale);
    st_picture_free(on->user);
}

int main(int count, char **arguments) {
    return run_stage(count, arguments, time_view);
}
