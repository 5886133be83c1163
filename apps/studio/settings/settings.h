// What the user prefers, kept between runs. UI thread only; it needs no display.
// A new setting is a member here and a row in categories.c: the file and the settings window follow from those.
#ifndef ST_SETTINGS_SETTINGS_H
#define ST_SETTINGS_SETTINGS_H

#include "base/changes.h"
#include "core/fields.h"

typedef enum st_theme {
    ST_THEME_SYSTEM,
    ST_THEME_LIGHT,
    ST_THEME_DARK
} st_theme;

typedef struct st_general_settings {
    st_theme theme;
    /// For a new clip.
    double default_frame_rate;
    /// Whether deleting a range closes the gap.
    bool ripple_delete;
} st_general_settings;

typedef enum st_time_format {
    ST_TIME_FRAMES,
    ST_TIME_SECONDS,
    ST_TIME_SMPTE
} st_time_format;

typedef enum st_waveform {
    ST_WAVEFORM_ENERGY_BARS,
    ST_WAVEFORM_FIRST_CURVE
} st_waveform;

typedef struct st_timeline_settings {
    st_time_format time_format;
    st_waveform waveform;
    /// Whether a clip opens fitted to the timeline. Otherwise it opens at `default_zoom`, in pixels a second.
    bool fit_on_opening;
    double default_zoom;
    bool loop_on_opening;
    double preview_speed;
    double scroll_sensitivity;
    bool auto_scroll;
    int32_t auto_scroll_margin;
} st_timeline_settings;

typedef enum st_snap_mode {
    ST_SNAP_NONE,
    ST_SNAP_FRAMES,
    ST_SNAP_EDGES,   ///< Of the clip, the range and the loop region.
    ST_SNAP_MARKERS, ///< Events and the playhead.
    ST_SNAP_ALL
} st_snap_mode;

typedef struct st_interaction_settings {
    st_snap_mode snap_mode;
    /// In pixels.
    int32_t snap_tolerance, handle_width;
    bool select_new_items;
    /// What a gizmo snaps to: metres, radians and a share of the size.
    double move_step, rotate_step, scale_step;
} st_interaction_settings;

typedef struct st_history_settings {
    int32_t max_steps;
    /// In seconds.
    double grouping_window;
} st_history_settings;

typedef enum st_bone_shape {
    ST_BONE_LINES,
    ST_BONE_DIAMONDS,
    ST_BONE_BOXES
} st_bone_shape;

typedef enum st_bone_colors {
    ST_COLOR_BY_SIDE,
    ST_COLOR_BY_KEYS
} st_bone_colors;

typedef enum st_hue {
    ST_GREY,
    ST_WHITE,
    ST_YELLOW,
    ST_ORANGE,
    ST_RED,
    ST_PINK,
    ST_BLUE,
    ST_CYAN,
    ST_GREEN
} st_hue;

typedef struct st_viewport_settings {
    bool show_character, show_ground, follow;
    bool show_bones, animated_only, x_ray, show_axes, show_names;
    st_bone_shape bone_shape;
    /// Multiples of the usual size.
    double joint_size, bone_width;
    st_bone_colors bone_colors;
    st_hue plain_color, animated_color, chosen_color;
    bool onion_skins;
    /// How many ghosts there are on each side, and the seconds between them.
    int32_t onion_count;
    double onion_spacing;
    bool trails, root_path, contacts;
    /// Seconds on each side of the playhead.
    double trail_length;
} st_viewport_settings;

typedef struct st_all_settings {
    st_general_settings general;
    st_timeline_settings timeline;
    st_interaction_settings interaction;
    st_history_settings history;
    st_viewport_settings viewport;
} st_all_settings;

/// The last has a struct field for each category.
extern const lb_table st_general_table, st_timeline_table, st_interaction_table, st_history_table, st_viewport_table,
    st_settings_table;

/// The defaults, until st_load_settings(). The pointer stays the same.
const st_all_settings *st_settings(void);

/// Takes a copy, saves it soon, and announces ST_SETTINGS_CHANGED everywhere. A value out of range is refused.
void st_set_settings(const st_all_settings *settings);

/// Sets one member, as in `ST_SET(viewport.x_ray, true)`.
#define ST_SET(member, value)                                                                                          \
    do {                                                                                                               \
        st_all_settings st_changed_settings = *st_settings();                                                          \
        st_changed_settings.member = (value);                                                                          \
        st_set_settings(&st_changed_settings);                                                                         \
    } while (0)

/// As st_watch() for ST_SETTINGS_CHANGED, for what belongs to no document.
void st_watch_settings(st_change_handler *handler, void *user, GObject *owner);

/// Reads the file, and saves to it from then on. NULL is limber/studio.json in the user's configuration folder. What
/// cannot be read is said, and keeps its default.
void st_load_settings(const char *path);

/// Writes at once what is waiting to be saved: before quitting.
void st_flush_settings(void);

#endif
