#include "clip/curves/drag.h"

#include "author/keying/draft.h"
#include "base/messages.h"
#include "clip/timeline/clip_timeline.h"
#include "core/scalar.h"

/// In pixels: a shorter drag is a click.
#define LEAST_DRAG 3

static bool is_same_curve(st_curve a, st_curve b) {
    return a.track == b.track && a.component == b.component;
}

// What cannot be seen is not dragged.
static void let_hidden_keys_go(const st_graph *graph) {
    uint8_t *shown = g_new0(uint8_t, (size_t)graph->clip->track_count + 1);
    for (guint i = 0; i < graph->curves->len; i++) {
        const st_graph_curve *curve = st_graph_curve_at(graph, i);
        shown[curve->curve.track] |= curve->track->type == LB_TRACK_QUATERNION ? 15 : 1 << curve->curve.component;
    }
    for (int32_t track = 0; track < graph->clip->track_count; track++) {
        for (st_curve curve = {track, 0}; curve.component < 4; curve.component++) {
            if (!(shown[track] >> curve.component & 1) && st_first_chosen_key(graph->editor, curve) != LB_NONE) {
                st_choose_keys(graph->editor->choice, curve, (lb_interval){-INFINITY, INFINITY}, false);
            }
        }
    }
    g_free(shown);
}

static void grab_key(st_graph *graph, st_graph_drag *drag) {
    st_clip_editor *editor = graph->editor;
    st_curve curve = drag->grabbed.on.curve;
    double time = drag->grabbed.key.time;
    drag->was_chosen = lb_intervals_contain(st_chosen_keys(editor->choice, curve), time);
    if (!drag->was_chosen && !drag->from.shift && !drag->from.control) {
        st_clear_keys(editor->choice);
    }
    st_choose_keys(editor->choice, curve, (lb_interval){time, time}, true);
    let_hidden_keys_go(graph);
    drag->earliest = time;
    for (guint i = 0; i < graph->curves->len; i++) {
        const st_graph_curve *shown = st_graph_curve_at(graph, i);
        int32_t first = st_first_chosen_key(editor, shown->curve);
        drag->earliest =
            first == LB_NONE ? drag->earliest : lb_min(drag->earliest, lb_keys_at(shown->keys, first).time);
    }
}

void st_graph_press(st_graph *graph, st_graph_drag *drag, st_graph_pointer pointer) {
    if (!graph->clip || drag->clip) {
        return;
    }
    st_spot spot = st_graph_pick(graph, pointer.x, pointer.y);
    if (spot.kind >= ST_ON_KEY && graph->clip != st_session_document_clip(graph->editor->session)) {
        st_say("These keys are a preview: apply or cancel it first.");
        return;
    }
    if (spot.kind >= ST_ON_KEY && st_are_keys_moving(graph->editor)) {
        st_say("The last change to keys is still being made.");
        return;
    }
    *drag = (st_graph_drag){graph->clip, g_array_copy(graph->curves), spot, spot, pointer, .to = pointer};
    lb_arena_retain(drag->clip->arena);
    graph->is_held = true;
    if (spot.kind != ST_ON_NOTHING) {
        st_point_at_curve(graph->editor, spot.on.curve);
    }
    if (spot.kind == ST_ON_KEY) {
        grab_key(graph, drag);
    }
}

bool st_drag_lifts(const st_graph_drag *drag, const st_graph_curve *curve) {
    return curve->track->type == LB_TRACK_QUATERNION ? is_same_curve(curve->curve, drag->grabbed.on.curve)
                                                     : !lb_track_is_discrete(curve->track);
}

static void add_lift(st_edit *edit, const st_graph *graph, const st_graph_drag *drag, const st_graph_curve *curve) {
    st_edit_add(edit, "move-keys");
    st_edit_keys(edit, drag->clip, curve->curve, st_chosen_keys(graph->editor->choice, curve->curve));
    if (curve->track->type == LB_TRACK_QUATERNION) {
        lb_quat turn =
            lb_turn_to_component(curve->track, drag->grabbed.key.time, curve->curve.component, drag->moved.key.value);
        st_edit_set(edit, "offset", "%.9g,%.9g,%.9g,%.9g", turn.x, turn.y, turn.z, turn.w);
    } else {
        double rise = st_graph_value(graph, curve, drag->down) - st_graph_value(graph, curve, 0);
        st_edit_set(edit, "offset", "%.9g", rise * st_shown_factor(curve->track));
    }
}

// NULL if nothing has moved.
static st_edit *moving_edit(const st_graph *graph, const st_graph_drag *drag) {
    if (drag->seconds == 0 && drag->down == 0) {
        return NULL;
    }
    st_edit *edit = st_edit_new("Move Keys");
    for (guint i = 0; drag->down != 0 && i < drag->curves->len; i++) {
        const st_graph_curve *curve = &g_array_index(drag->curves, st_graph_curve, i);
        if (st_drag_lifts(drag, curve) && st_first_chosen_key(graph->editor, curve->curve) != LB_NONE) {
            add_lift(edit, graph, drag, curve);
        }
    }
    if (drag->seconds != 0) {
        st_edit_add(edit, "move-keys");
        st_edit_set(edit, "by", "%.17g", drag->seconds);
        st_edit_chosen_keys(edit, graph->editor->choice);
    }
    return edit;
}

static st_edit *bending_edit(const st_graph_drag *drag) {
    const st_spot *spot = &drag->moved;
    bool is_out = spot->kind == ST_ON_OUT_HANDLE;
    const char *side = is_out ? "out" : "in";
    st_edit *edit = st_key_edit(drag->clip, spot->on.curve, spot->key.time, "Drag Tangent", "set-tangents");
    st_edit_set(edit, "side", "%s", spot->key.shape.broken || drag->to.shift ? side : "both");
    if (spot->on.track->type == LB_TRACK_QUATERNION) {
        lb_vec3 rates = lb_turn_rates_for_slope(spot->on.track, spot->key.time, is_out, spot->on.curve.component,
                                                spot->handle.slope);
        double radians = lb_unit_factor(LB_UNIT_ANGLE);
        st_edit_set(edit, "slope", "%.9g,%.9g,%.9g", rates.x / radians, rates.y / radians, rates.z / radians);
    } else {
        st_edit_set(edit, "slope", "%.9g", spot->handle.slope * st_shown_factor(spot->on.track));
    }
    if (spot->handle.is_weighted) {
        st_edit_add(edit, "set-tangents");
        st_edit_key(edit, drag->clip, spot->on.curve, spot->key.time);
        st_edit_set(edit, "side", "%s", side);
        st_edit_set(edit, "weight", "%.9g", spot->handle.weight);
    }
    return edit;
}

static double snapped(const st_graph *graph, double time, st_graph_pointer pointer) {
    return st_snap_in_clip(graph->editor, &graph->axis, time, pointer.alt ? GDK_ALT_MASK : 0);
}

static void move_keys(const st_graph *graph, st_graph_drag *drag) {
    const st_spot *grabbed = &drag->grabbed;
    double across = drag->to.x - drag->from.x, down = drag->to.y - drag->from.y;
    bool is_level = (drag->to.shift && fabs(across) >= fabs(down)) || !st_drag_lifts(drag, &grabbed->on);
    bool is_upright = (drag->to.shift && !is_level) || fabs(across) < LEAST_DRAG;
    double time = snapped(graph, grabbed->key.time + across / graph->axis.pixels_per_second, drag->to);
    drag->seconds = is_upright || lb_is_at(grabbed->key.time, time)
                        ? 0
                        : lb_max(time - grabbed->key.time, lb_min(-drag->earliest, 0));
    drag->down = is_level ? 0 : down;
    drag->moved.key.time = grabbed->key.time + drag->seconds;
    drag->moved.key.value = (float)st_graph_value(graph, &grabbed->on, grabbed->y + drag->down);
}

static void aim_handle(const st_graph *graph, st_graph_drag *drag) {
    const st_spot *grabbed = &drag->grabbed;
    lb_handle handle = grabbed->handle;
    handle.is_weighted |= drag->to.control;
    drag->moved.handle = lb_aim_handle(handle, st_axis_time(&graph->axis, drag->to.x) - grabbed->key.time,
                                       st_graph_value(graph, &grabbed->on, drag->to.y) - grabbed->key.value);
    st_graph_place_handle(graph, &drag->moved);
}

static st_edit *edit_of(const st_graph *graph, const st_graph_drag *drag) {
    return drag->grabbed.kind == ST_ON_KEY ? moving_edit(graph, drag) : bending_edit(drag);
}

// Undoing, or any other edit, takes away what was grabbed.
static bool is_overtaken(const st_graph *graph, const st_graph_drag *drag) {
    return st_session_document_clip(graph->editor->session) != drag->clip;
}

void st_graph_move(st_graph *graph, st_graph_drag *drag, st_graph_pointer pointer) {
    if (!drag->clip) {
        return;
    }
    drag->to = pointer;
    drag->has_moved |= hypot(pointer.x - drag->from.x, pointer.y - drag->from.y) >= LEAST_DRAG;
    if (!drag->has_moved || drag->grabbed.kind < ST_ON_KEY) {
        return;
    }
    if (is_overtaken(graph, drag)) {
        st_say("The clip is changing; finish that first, and then drag.");
        st_graph_release(graph, drag, true);
        return;
    }
    if (drag->grabbed.kind == ST_ON_KEY) {
        move_keys(graph, drag);
    } else {
        aim_handle(graph, drag);
    }
    drag->has_previewed = true;
    st_session_preview(graph->editor->session, edit_of(graph, drag));
}

static void finish_choosing(const st_graph *graph, const st_graph_drag *drag) {
    st_choice *choice = graph->editor->choice;
    const st_spot *spot = &drag->grabbed;
    bool extends = drag->from.shift || drag->from.control;
    if (spot->kind == ST_ON_KEY && !extends) {
        st_choose_only_key(graph->editor, spot->on.curve, spot->key.time);
    } else if (spot->kind == ST_ON_KEY && drag->was_chosen) {
        st_choose_keys(choice, spot->on.curve, (lb_interval){spot->key.time, spot->key.time}, false);
    } else if (spot->kind < ST_ON_KEY && !extends) {
        st_clear_keys(choice);
    }
    if (drag->has_moved) {
        st_graph_choose_box(graph, drag->from.x, drag->from.y, drag->to.x, drag->to.y, !drag->from.control);
    }
}

void st_graph_release(st_graph *graph, st_graph_drag *drag, bool is_cancelled) {
    if (!drag->clip) {
        return;
    }
    st_edit *edit = drag->has_previewed && !is_cancelled && !is_overtaken(graph, drag) ? edit_of(graph, drag) : NULL;
    if (edit) {
        st_apply_moving_keys(graph->editor, edit, drag->seconds);
    } else if (drag->has_previewed) {
        st_session_preview(graph->editor->session, NULL);
    } else if (!is_cancelled && graph->clip == drag->clip) {
        finish_choosing(graph, drag);
    }
    lb_arena_release(drag->clip->arena);
    g_array_unref(drag->curves);
    *drag = (st_graph_drag){0};
    graph->is_held = false;
    graph->is_stale = true;
}

static const st_graph_curve *curve_to_key(const st_graph *graph) {
    st_curve current;
    bool has_current = st_current_curve(graph->editor, &current);
    for (guint i = 0; i < graph->curves->len; i++) {
        if (graph->curves->len == 1 || (has_current && is_same_curve(st_graph_curve_at(graph, i)->curve, current))) {
            return st_graph_curve_at(graph, i);
        }
    }
    return NULL;
}

void st_graph_add_key(st_graph *graph, st_graph_pointer pointer) {
    st_spot spot = st_graph_pick(graph, pointer.x, pointer.y);
    const st_graph_curve *curve = spot.kind == ST_ON_NOTHING ? curve_to_key(graph) : &spot.on;
    if (spot.kind >= ST_ON_KEY) {
        st_transport_seek(&graph->editor->transport, spot.key.time);
        return;
    }
    if (!curve || (spot.kind == ST_ON_NOTHING && curve->track->type == LB_TRACK_QUATERNION)) {
        st_say("Double-click on a curve to add a key to it.");
        return;
    }
    double time = lb_max(snapped(graph, st_axis_time(&graph->axis, pointer.x), pointer), 0);
    double value = st_graph_value(graph, curve, pointer.y) * st_shown_factor(curve->track);
    st_edit *edit = st_edit_new("Add Key");
    st_edit_add(edit, "add-key");
    st_edit_curve(edit, graph->clip, curve->curve);
    st_edit_set(edit, "at", "%.17g", time);
    if (spot.kind == ST_ON_NOTHING) {
        st_edit_set(edit, "value", "%.9g", curve->track->type == LB_TRACK_SWITCH ? value > 0.5 : value);
    }
    st_apply_choosing_key(graph->editor, edit, curve->curve, time);
}
