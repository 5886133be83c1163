#include "clip/curves/in_hand.h"

#include "author/edit/keys/typed_value.h"
#include "base/messages.h"
#include "core/number.h"

/// Counted, since an edit may finish after its editor has gone. `editor` is then NULL.
typedef struct pointing {
    st_clip_editor *editor;
    st_curve curve;
    int32_t moves_under_way, frames_to_nudge;
} pointing;

static void *new_pointing(st_clip_editor *editor) {
    pointing *state = g_rc_box_new(pointing);
    *state = (pointing){editor, {LB_NONE, 0}, 0, 0};
    return state;
}

static void drop_pointing(void *user) {
    ((pointing *)user)->editor = NULL;
    g_rc_box_release(user);
}

static pointing *pointing_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "pointing", new_pointing, drop_pointing);
}

const lb_keys *st_keys_of(const lb_doc_clip *clip, st_curve curve) {
    if (!clip || curve.track < 0 || curve.track >= clip->track_count) {
        return NULL;
    }
    const lb_track *track = &clip->tracks[curve.track];
    bool is_present = curve.component < track->curve_count && track->curves[curve.component];
    return is_present ? lb_curve_keys(track->curves[curve.component]) : NULL;
}

void st_list_curves(st_clip_editor *editor, GArray *curves) {
    const lb_doc_clip *clip = st_session_clip(editor->session);
    int32_t count = 0;
    const int32_t *tracks = st_listed_tracks(editor->choice, &count);
    for (int32_t i = 0; i < count; i++) {
        for (st_curve curve = {tracks[i], 0}; curve.component < 4; curve.component++) {
            if (st_keys_of(clip, curve)) {
                g_array_append_val(curves, curve);
            }
        }
    }
}

bool st_is_of_chosen_bone(st_clip_editor *editor, st_curve curve) {
    const char *path = st_session_clip(editor->session)->tracks[curve.track].path;
    int32_t node = lb_model_find_node(st_session_shown(editor->session)->model, path);
    return node != LB_NONE && st_is_bone_chosen(editor->choice, node);
}

int32_t st_first_chosen_key(st_clip_editor *editor, st_curve curve) {
    const lb_keys *keys = st_keys_of(st_session_document_clip(editor->session), curve);
    lb_intervals spans = keys ? st_chosen_keys(editor->choice, curve) : (lb_intervals){0};
    for (int32_t i = 0; i < spans.count; i++) {
        st_key_range range = st_keys_within(keys, spans.items[i]);
        if (range.first < range.end) {
            return range.first;
        }
    }
    return LB_NONE;
}

// Higher for a better claim to be the current curve, and 0 for none.
static int claim_of(st_clip_editor *editor, st_curve curve) {
    if (!st_keys_of(st_session_clip(editor->session), curve)) {
        return 0;
    }
    return st_first_chosen_key(editor, curve) != LB_NONE ? 3
           : st_is_curve_chosen(editor->choice, curve)   ? 2
                                                         : st_is_of_chosen_bone(editor, curve);
}

bool st_current_curve(st_clip_editor *editor, st_curve *curve) {
    const lb_doc_clip *clip = st_session_clip(editor->session);
    *curve = pointing_of(editor)->curve;
    int best = claim_of(editor, *curve);
    for (int32_t track = 0; clip && best < 3 && track < clip->track_count; track++) {
        for (st_curve other = {track, 0}; other.component < 4; other.component++) {
            int claim = claim_of(editor, other);
            *curve = claim > best ? other : *curve;
            best = MAX(best, claim);
        }
    }
    return st_keys_of(clip, *curve) != NULL;
}

void st_point_at_curve(st_clip_editor *editor, st_curve curve) {
    pointing_of(editor)->curve = curve;
    st_announce(editor->changes, ST_KEYS_CHOSEN);
}

void st_choose_only_key(st_clip_editor *editor, st_curve curve, double time) {
    st_clear_keys(editor->choice);
    st_choose_keys(editor->choice, curve, (lb_interval){time, time}, true);
    st_point_at_curve(editor, curve);
}

static bool narrow_to_curves(st_edit *edit, st_clip_editor *editor) {
    if (st_chosen_curve_count(editor->choice) > 0) {
        return st_edit_chosen_curves(edit, editor->choice);
    }
    const lb_doc_clip *clip = st_session_clip(editor->session);
    bool has_any = false;
    for (int32_t track = 0; clip && track < clip->track_count; track++) {
        for (st_curve curve = {track, 0}; curve.component < 4; curve.component++) {
            if (st_first_chosen_key(editor, curve) != LB_NONE) {
                st_edit_curve(edit, clip, curve);
                has_any = true;
            }
        }
    }
    if (!has_any && st_active_bone(editor->choice) == LB_NONE) {
        st_say("Select a curve, a key or a bone first.");
        return false;
    }
    return has_any || st_edit_chosen_bones(edit, editor->choice);
}

st_edit *st_edit_of_curves(st_clip_editor *editor, const char *label, const char *operation) {
    st_edit *edit = st_edit_new("%s", label);
    st_edit_add(edit, operation);
    if (!narrow_to_curves(edit, editor)) {
        g_clear_pointer(&edit, st_edit_free);
    }
    return edit;
}

st_edit *st_key_edit(const lb_doc_clip *clip, st_curve curve, double time, const char *verb, const char *operation) {
    char name[160];
    st_name_curve(clip, curve, name, sizeof name);
    st_edit *edit = st_edit_new("%s of %s", verb, name);
    st_edit_add(edit, operation);
    st_edit_key(edit, clip, curve, time);
    return edit;
}

typedef struct sequel {
    pointing *state;
    /// With a track of LB_NONE, `seconds` is how far the chosen keys move, or NaN if they go. Otherwise it is a key's
    /// time.
    st_curve curve;
    double seconds;
} sequel;

static void follow_edit(void *user, bool is_applied) {
    sequel *next = user;
    st_clip_editor *editor = next->state->editor;
    next->state->moves_under_way--;
    if (editor && is_applied && isnan(next->seconds)) {
        st_clear_keys(editor->choice);
    } else if (editor && is_applied && next->curve.track == LB_NONE) {
        st_shift_chosen_keys(editor->choice, next->seconds);
    } else if (editor && is_applied && st_keys_of(st_session_clip(editor->session), next->curve)) {
        st_choose_only_key(editor, next->curve, next->seconds);
    }
    if (editor) {
        int32_t frames = is_applied ? next->state->frames_to_nudge : 0;
        next->state->frames_to_nudge = 0;
        if (frames != 0) {
            st_nudge_keys(editor, frames);
        }
        st_announce(editor->changes, ST_KEYS_CHOSEN);
    }
    g_rc_box_release(next->state);
    g_free(next);
}

void st_apply_choosing_key(st_clip_editor *editor, st_edit *edit, st_curve curve, double time) {
    sequel *next = g_new(sequel, 1);
    *next = (sequel){g_rc_box_acquire(pointing_of(editor)), curve, time};
    next->state->moves_under_way++;
    st_edit_then(edit, follow_edit, next);
    st_session_apply(editor->session, edit);
}

void st_apply_moving_keys(st_clip_editor *editor, st_edit *edit, double seconds) {
    st_apply_choosing_key(editor, edit, (st_curve){LB_NONE, 0}, seconds);
}

void st_apply_deleting_keys(st_clip_editor *editor, st_edit *edit) {
    st_apply_moving_keys(editor, edit, NAN);
}

void st_nudge_keys(st_clip_editor *editor, int32_t frames) {
    if (st_are_keys_moving(editor)) {
        pointing_of(editor)->frames_to_nudge += frames;
        return;
    }
    const lb_doc_clip *clip = st_need_clip(editor);
    st_edit *edit = st_edit_new("Nudge Keys");
    st_edit_add(edit, "nudge-keys");
    st_edit_set(edit, "frames", "%d", frames);
    st_edit_allow_grouping(edit);
    if (clip && st_edit_chosen_keys(edit, editor->choice)) {
        st_apply_moving_keys(editor, edit, frames / clip->frame_rate);
    } else {
        st_edit_free(edit);
    }
}

bool st_are_keys_moving(st_clip_editor *editor) {
    return pointing_of(editor)->moves_under_way > 0;
}

double st_shown_factor(const lb_track *track) {
    return track->type == LB_TRACK_EULER ? 1 / lb_unit_factor(LB_UNIT_ANGLE) : 1;
}

const char *st_shown_unit(const lb_track *track) {
    return track->type == LB_TRACK_EULER ? "°" : lb_track_unit(track) == LB_UNIT_METRES ? " m" : "";
}

// Long references, such as an engine's ids, are told apart without the ending that the track's first few share.
static size_t telling_length(const lb_track *track, const char *name) {
    enum {
        SHORT_NAME = 24,
        MOST_COMPARED = 16
    };
    const size_t length = strlen(name);
    size_t shared = length;
    for (int32_t r = 0; r < MIN(track->reference_count, MOST_COMPARED); r++) {
        const char *other = track->references[r];
        size_t same = 0, other_length = strlen(other);
        while (same < MIN(shared, other_length) && name[length - 1 - same] == other[other_length - 1 - same]) {
            same++;
        }
        shared = other_length > 0 ? same : shared;
    }
    size_t kept = length <= SHORT_NAME || shared == length ? length : length - shared;
    return kept + strcspn(name + kept, ",. ");
}

void st_spell_value(const lb_track *track, double value, char *text, size_t capacity) {
    if (track->type == LB_TRACK_REFERENCE) {
        const char *name = value >= 0 && value < track->reference_count ? track->references[(int32_t)value] : "";
        int length = (int)telling_length(track, name);
        g_snprintf(text, capacity, "%.*s%s", length, name, !*name ? "none" : name[length] ? "…" : "");
    } else if (track->type == LB_TRACK_SWITCH) {
        g_strlcpy(text, value != 0 ? "on" : "off", capacity);
    } else {
        char number[LB_NUMBER_CAPACITY];
        lb_format_fixed(value * st_shown_factor(track), track->type == LB_TRACK_EULER ? 2 : 4, number);
        g_snprintf(text, capacity, "%s%s", number, st_shown_unit(track));
    }
}
