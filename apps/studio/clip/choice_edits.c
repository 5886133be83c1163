// Narrowing an edit's last step to what is chosen.
#include "base/messages.h"
#include "clip/choice_inside.h"

// With no `times`, the whole curve.
static void pick(st_edit *edit, const lb_track *track, st_curve curve, lb_intervals times) {
    lb_step *step = st_edit_step(edit);
    if (step) {
        const lb_picked_curve picked = {track->path, track->property, curve.track, curve.component, times};
        lb_selection_pick_curve(&step->selection, picked, st_edit_arena(edit), st_edit_mistake(edit));
    }
}

void st_edit_curve(st_edit *edit, const lb_doc_clip *clip, st_curve curve) {
    pick(edit, &clip->tracks[curve.track], curve, (lb_intervals){0});
}

void st_edit_key(st_edit *edit, const lb_doc_clip *clip, st_curve curve, double time) {
    pick(edit, &clip->tracks[curve.track], curve, (lb_intervals){&(lb_interval){time, time}, 1});
}

void st_edit_keys(st_edit *edit, const lb_doc_clip *clip, st_curve curve, lb_intervals times) {
    pick(edit, &clip->tracks[curve.track], curve, times);
}

bool st_edit_chosen_bones(st_edit *edit, st_choice *choice) {
    if (st_active_bone(choice) == LB_NONE) {
        st_say("Select a bone first.");
        return false;
    }
    for (int32_t node = 0; node < choice->model->node_count; node++) {
        lb_step *step = st_edit_step(edit);
        if (step && choice->turns[node]) {
            lb_selection_pick_bone(&step->selection, choice->model->nodes[node].path, st_edit_arena(edit),
                                   st_edit_mistake(edit));
        }
    }
    return true;
}

// Edits act on the document, which may have tracks that a preview lacks.
static bool pick_chosen(st_edit *edit, st_choice *choice, bool picks_keys) {
    st_choice_follow(choice);
    bool has_any = false;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, choice->tracks);
    for (gpointer data; g_hash_table_iter_next(&iterator, &data, NULL);) {
        const st_track_choice *entry = data;
        const lb_track *track = entry->stored;
        for (int32_t c = 0; track && c < track->curve_count; c++) {
            GArray *spans = picks_keys && st_span_slot(track, c) == c ? entry->spans[c] : NULL;
            lb_intervals times = {spans ? (const void *)spans->data : NULL, spans ? (int32_t)spans->len : 0};
            if (picks_keys ? times.count > 0 : entry->components >> c & 1) {
                pick(edit, track, (st_curve){(int32_t)(track - choice->stored_clip->tracks), c}, times);
                has_any = true;
            }
        }
    }
    return has_any;
}

bool st_edit_chosen_curves(st_edit *edit, st_choice *choice) {
    bool has_any = pick_chosen(edit, choice, false);
    if (!has_any) {
        st_say("Select a curve first.");
    }
    return has_any;
}

bool st_edit_chosen_keys(st_edit *edit, st_choice *choice) {
    bool has_any = st_chosen_key_count(choice) > 0 && pick_chosen(edit, choice, true);
    if (!has_any) {
        st_say("Select a key first.");
    }
    return has_any;
}
