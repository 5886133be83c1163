// The actions of any page that has a timeline.
#include "base/messages.h"
#include "settings/settings.h"
#include "timeline/frame.h"

#include <math.h>

static st_transport *transport_of(void *editor) {
    return st_frame_of(editor)->transport;
}

/// An action's state may be asked for before the page has its widgets.
static const st_transport *state_of(void *editor) {
    static const st_transport none;
    return st_frame_of(editor) ? transport_of(editor) : &none;
}

static void play(void *editor, const st_action *action) {
    (void)action;
    st_transport *transport = transport_of(editor);
    if (transport->duration == 0) {
        st_say("There is no motion to play.");
        return;
    }
    st_transport_play(transport, !transport->is_playing);
}

static bool is_playing(void *editor, const st_action *action) {
    (void)action;
    return state_of(editor)->is_playing;
}

static void step(void *editor, const st_action *action) {
    st_transport_step(transport_of(editor), action->value);
}

static void go_to_end(void *editor, const st_action *action) {
    st_transport *transport = transport_of(editor);
    st_transport_play(transport, transport->is_playing && action->value == 0);
    st_transport_seek(transport, action->value * transport->duration);
    st_transport_reveal(transport, transport->time);
}

static void type_time(void *editor, const st_action *action) {
    (void)action;
    st_frame *frame = st_frame_of(editor);
    gtk_widget_set_visible(frame->widget, TRUE);
    gtk_widget_grab_focus(frame->time_entry);
}

enum {
    LOOPING,
    RESETTING_ROOT
};

static void toggle(void *editor, const st_action *action) {
    st_transport *transport = transport_of(editor);
    st_transport_set_looping(transport, transport->is_looping != (action->value == LOOPING),
                             transport->resets_root != (action->value == RESETTING_ROOT));
}

static bool is_toggled(void *editor, const st_action *action) {
    return action->value == LOOPING ? state_of(editor)->is_looping : state_of(editor)->resets_root;
}

static void toggle_region(void *editor, const st_action *action) {
    (void)action;
    st_transport *transport = transport_of(editor);
    const lb_interval range = transport->range, loop = transport->loop;
    const bool has_length = range.end > range.start;
    if (has_length && !(transport->has_loop && range.start == loop.start && range.end == loop.end)) {
        st_transport_set_loop(transport, &range);
        st_transport_set_looping(transport, true, transport->resets_root);
    } else if (transport->has_loop) {
        st_transport_set_loop(transport, NULL);
    } else {
        st_say("Select a range to loop first: drag in the ruler's Range lane.");
    }
}

static bool has_region(void *editor, const st_action *action) {
    (void)action;
    return state_of(editor)->has_loop;
}

static const st_action playback_actions[] = {
    {"playback.play", "Play", "Plays or pauses.", play, "space", "limber-play-symbolic", is_playing, 0},
    {"playback.first", "First Frame", "Puts the playhead at the start.", go_to_end, "Home", "limber-first-symbolic",
     .value = 0},
    {"playback.last", "Last Frame", "Puts the playhead at the end.", go_to_end, "End", "limber-last-symbolic",
     .value = 1},
    {"playback.previous-frame", "Previous Frame", "Steps back one frame.", step, "Left", "limber-step-back-symbolic",
     .value = -1},
    {"playback.next-frame", "Next Frame", "Steps on one frame.", step, "Right", "limber-step-on-symbolic", .value = 1},
    {"playback.back-ten", "Back Ten Frames", "Steps back ten frames.", step, "<Shift>Left", .value = -10},
    {"playback.on-ten", "Forward Ten Frames", "Steps on ten frames.", step, "<Shift>Right", .value = 10},
    {"playback.go-to", "Go to Time", "Lets you type the playhead's time.", type_time, .keys = "<Control>g"},
    {"playback.loop", "Loop Playback", "Starts again at the end. The clip stays as it is.", toggle, "l",
     "limber-loop-symbolic", is_toggled, LOOPING},
    {"playback.loop-region", "Loop Region", "Makes the range the region that plays, or plays everything again.",
     toggle_region, "<Shift>l", .is_on = has_region},
    {"playback.reset-root", "Reset Root on Loop", "Starts each cycle from the same place, and does not travel on.",
     toggle, NULL, "limber-reset-root-symbolic", is_toggled, RESETTING_ROOT},
    {0},
};

const st_action_group st_playback_actions = {"Playback", "Playback", playback_actions};

static void set_speed(void *editor, const st_action *action) {
    st_transport_set_speed(transport_of(editor), action->value / 100.0);
}

static bool has_speed(void *editor, const st_action *action) {
    return state_of(editor)->speed == action->value / 100.0;
}

#define SPEED(text, percent)                                                                                           \
    {                                                                                                                  \
        "playback.speed-" #percent, "Speed " text "×", "Previews at " #percent "% of the real speed.", set_speed,      \
            .is_on = has_speed, .value = (percent)                                                                     \
    }

static const st_action speed_actions[] = {
    SPEED("0.1", 10), SPEED("0.25", 25), SPEED("0.5", 50), SPEED("1", 100), SPEED("2", 200), SPEED("4", 400), {0},
};

const st_action_group st_speed_actions = {"Playback/Speed", "Preview Speed", speed_actions};

static void set_range_end(void *editor, const st_action *action) {
    st_transport *transport = transport_of(editor);
    const double time = transport->is_playing ? st_transport_on_frame(transport, transport->time) : transport->time;
    lb_interval range = transport->has_range ? transport->range : (lb_interval){0, transport->duration};
    if (action->value == 0) {
        range = (lb_interval){time, range.end > time ? range.end : transport->duration};
    } else {
        range = (lb_interval){range.start < time ? range.start : 0, time};
    }
    st_transport_set_range(transport, &range);
    st_favour_range(st_frame_of(editor));
}

static void clear_range(void *editor, const st_action *action) {
    (void)action;
    if (!transport_of(editor)->has_range) {
        st_say("There is no range to clear.");
    }
    st_transport_set_range(transport_of(editor), NULL);
}

static const st_action range_actions[] = {
    {"timeline.range-start", "Set Range Start", "Starts the range at the playhead.", set_range_end, "i", .value = 0},
    {"timeline.range-end", "Set Range End", "Ends the range at the playhead.", set_range_end, "o", .value = 1},
    {"timeline.range-clear", "Clear Range", "Leaves no range selected. No key changes.", clear_range, .keys = "<Alt>x"},
    {0},
};

const st_action_group st_ruler_range_actions = {"Range", "Selecting a Range", range_actions};

static void zoom(void *editor, const st_action *action) {
    st_transport *transport = transport_of(editor);
    const lb_interval span = transport->span;
    const bool shows_playhead = transport->time >= span.start && transport->time <= span.end;
    st_transport_zoom(transport, pow(1.5, action->value),
                      shows_playhead ? transport->time : (span.start + span.end) / 2);
}

static void fit(void *editor, const st_action *action) {
    st_frame_fit(st_frame_of(editor), action->value);
}

static const st_action zoom_actions[] = {
    {"timeline.zoom-in", "Zoom In on Time", "Shows less time, around the playhead.", zoom, "plus equal KP_Add",
     .value = 1},
    {"timeline.zoom-out", "Zoom Out on Time", "Shows more time.", zoom, "minus KP_Subtract", .value = -1},
    {"timeline.fit", "Fit Selection", "Fits the timeline to the selected keys, or else to the range.", fit, "f",
     .value = false},
    {"timeline.fit-all", "Fit All", "Fits the timeline to the whole length.", fit, "a", "limber-fit-time-symbolic",
     .value = true},
    {0},
};

const st_action_group st_zoom_actions = {"View/Timeline", "Timeline", zoom_actions};

static void set_format(void *editor, const st_action *action) {
    (void)editor;
    ST_SET(timeline.time_format, (st_time_format)action->value);
}

static bool has_format(void *editor, const st_action *action) {
    (void)editor;
    return (int)st_settings()->timeline.time_format == action->value;
}

static const st_action format_actions[] = {
    {"timeline.frames", "Time in Frames", "Counts frames from 0.", set_format, .is_on = has_format, ST_TIME_FRAMES},
    {"timeline.seconds", "Time in Seconds", "Counts seconds.", set_format, .is_on = has_format, ST_TIME_SECONDS},
    {"timeline.smpte", "Time in SMPTE Timecode", "Counts hours, minutes, seconds and frames.", set_format,
     .is_on = has_format, ST_TIME_SMPTE},
    {0},
};

const st_action_group st_time_format_actions = {"View/Time Format", "Time Format", format_actions};

static void set_snap(void *editor, const st_action *action) {
    (void)editor;
    ST_SET(interaction.snap_mode, (st_snap_mode)action->value);
}

static bool has_snap(void *editor, const st_action *action) {
    (void)editor;
    return (int)st_settings()->interaction.snap_mode == action->value;
}

static const st_action snap_actions[] = {
    {"timeline.snap-none", "No Snapping in Time", "Drags land anywhere.", set_snap, .is_on = has_snap, ST_SNAP_NONE},
    {"timeline.snap-frames", "Snap Drags to Frames", "Drags land on frames.", set_snap, .is_on = has_snap,
     ST_SNAP_FRAMES},
    {"timeline.snap-edges", "Snap Drags to Edges",
     "The ends of the clip, the range and the loop region draw drags to them.", set_snap, .is_on = has_snap,
     ST_SNAP_EDGES},
    {"timeline.snap-markers", "Snap Drags to Markers", "Events and the playhead draw drags to them.", set_snap,
     .is_on = has_snap, ST_SNAP_MARKERS},
    {"timeline.snap-all", "Snap Drags to All", "Drags land on edges and markers nearby, and otherwise on frames.",
     set_snap, .is_on = has_snap, ST_SNAP_ALL},
    {0},
};

const st_action_group st_snap_actions = {"View/Snapping in Time", "Snapping in Time", snap_actions};
