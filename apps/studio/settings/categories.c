// The members of each category of settings.
#include "settings/settings.h"

static const char *const themes[] = {"system", "light", "dark", NULL};

static const lb_field general_fields[] = {
    {LB_FIELD(st_general_settings, theme, CHOICE), .choices = themes, .help = "Light, dark, or as the desktop is."},
    {LB_FIELD(st_general_settings, default_frame_rate, DOUBLE), .unit = LB_UNIT_HERTZ, .low = 1, .high = 1000,
     .initial = "30", .help = "The frame rate of a new clip."},
    {LB_FIELD(st_general_settings, ripple_delete, BOOL), .help = "Deleting a range also closes the gap."},
};

const lb_table st_general_table = LB_TABLE("general", st_general_settings, general_fields, "Looks and defaults.");

static const char *const time_formats[] = {"frames", "seconds", "smpte", NULL};
static const char *const waveforms[] = {"energy_bars", "first_curve", NULL};

static const lb_field timeline_fields[] = {
    {LB_FIELD(st_timeline_settings, time_format, CHOICE), .choices = time_formats,
     .help = "How the ruler and the time fields show time."},
    {LB_FIELD(st_timeline_settings, waveform, CHOICE), .choices = waveforms,
     .help = "What the overview strip draws: how much moves, or the first curve."},
    {LB_FIELD(st_timeline_settings, fit_on_opening, BOOL), .initial = "true",
     .help = "A clip opens fitted to the timeline, and not at the default zoom."},
    {LB_FIELD(st_timeline_settings, default_zoom, DOUBLE), .low = 20, .high = 800, .initial = "200",
     .help = "Pixels a second, for a clip that does not open fitted."},
    {LB_FIELD(st_timeline_settings, loop_on_opening, BOOL), .initial = "true",
     .help = "A clip opens with looping turned on."},
    {LB_FIELD(st_timeline_settings, preview_speed, DOUBLE), .low = 0.1, .high = 4, .initial = "1",
     .help = "The speed at which a newly opened clip plays."},
    {LB_FIELD(st_timeline_settings, scroll_sensitivity, DOUBLE), .low = 0.1, .high = 5, .initial = "1",
     .help = "Multiplies how far the wheel scrolls through time."},
    {LB_FIELD(st_timeline_settings, auto_scroll, BOOL), .initial = "true",
     .help = "The timeline pans to keep the playhead in view."},
    {LB_FIELD(st_timeline_settings, auto_scroll_margin, INT), .unit = LB_UNIT_PIXELS, .high = 200, .initial = "40",
     .help = "How near the playhead comes to an edge before the timeline pans."},
};

const lb_table st_timeline_table =
    LB_TABLE("timeline", st_timeline_settings, timeline_fields, "The timeline and playback.");

static const char *const snap_modes[] = {"none", "frames", "edges", "markers", "all", NULL};

static const lb_field interaction_fields[] = {
    {LB_FIELD(st_interaction_settings, snap_mode, CHOICE), .choices = snap_modes, .initial = "frames",
     .help = "What a drag in time snaps to: frames, the edges of ranges, events and the playhead, or all of them."},
    {LB_FIELD(st_interaction_settings, snap_tolerance, INT), .unit = LB_UNIT_PIXELS, .low = 1, .high = 50,
     .initial = "8", .help = "How near an edge or a marker a drag snaps to it."},
    {LB_FIELD(st_interaction_settings, handle_width, INT), .unit = LB_UNIT_PIXELS, .low = 4, .high = 20, .initial = "8",
     .help = "The width of the edges by which a range is dragged."},
    {LB_FIELD(st_interaction_settings, select_new_items, BOOL), .initial = "true",
     .help = "A key or an event is selected as soon as it is added."},
    {LB_FIELD(st_interaction_settings, move_step, DOUBLE), .unit = LB_UNIT_METRES, .low = 0.0001, .high = 100,
     .initial = "0.05", .help = "What the move gizmo snaps to."},
    {LB_FIELD(st_interaction_settings, rotate_step, DOUBLE), .unit = LB_UNIT_ANGLE, .low = 0.1, .high = 180,
     .initial = "15", .help = "What the rotate gizmo snaps to."},
    {LB_FIELD(st_interaction_settings, scale_step, DOUBLE), .low = 0.001, .high = 1, .initial = "0.1",
     .help = "What the scale gizmo snaps to."},
};

const lb_table st_interaction_table =
    LB_TABLE("interaction", st_interaction_settings, interaction_fields, "Dragging and selecting.");

static const lb_field history_fields[] = {
    {LB_FIELD(st_history_settings, max_steps, INT), .low = 1, .high = 10000, .initial = "200",
     .help = "How many steps of each document can be undone."},
    {LB_FIELD(st_history_settings, grouping_window, DOUBLE), .unit = LB_UNIT_SECONDS, .high = 5, .initial = "0.5",
     .help = "Repeated adjustments that lie this close together are undone as one."},
};

const lb_table st_history_table = LB_TABLE("history", st_history_settings, history_fields, "Undo and redo.");

static const char *const bone_shapes[] = {"lines", "diamonds", "boxes", NULL};

static const char *const bone_colors[] = {"sides", "keys", NULL};
static const char *const hues[] = {"grey", "white", "yellow", "orange", "red", "pink", "blue", "cyan", "green", NULL};

static const lb_field viewport_fields[] = {
    {LB_FIELD(st_viewport_settings, show_character, BOOL), .initial = "true",
     .help = "Draws the meshes, or a solid figure where there are none."},
    {LB_FIELD(st_viewport_settings, show_ground, BOOL), .initial = "true", .help = "Draws the floor and its grid."},
    {LB_FIELD(st_viewport_settings, follow, BOOL), .initial = "true",
     .help = "Moves the camera along with a character that travels."},
    {LB_FIELD(st_viewport_settings, show_bones, BOOL), .initial = "true", .help = "Draws the skeleton."},
    {LB_FIELD(st_viewport_settings, animated_only, BOOL), .help = "Draws only the bones that have curves."},
    {LB_FIELD(st_viewport_settings, x_ray, BOOL), .initial = "true", .help = "Draws bones over the mesh."},
    {LB_FIELD(st_viewport_settings, show_axes, BOOL), .help = "Draws each bone's own axes."},
    {LB_FIELD(st_viewport_settings, show_names, BOOL), .help = "Writes each bone's name beside it."},
    {LB_FIELD(st_viewport_settings, bone_shape, CHOICE), .choices = bone_shapes, .initial = "diamonds",
     .help = "How a bone is drawn."},
    {LB_FIELD(st_viewport_settings, joint_size, DOUBLE), .low = 0.2, .high = 4, .initial = "1",
     .help = "The size of joints, as a multiple of the usual."},
    {LB_FIELD(st_viewport_settings, bone_width, DOUBLE), .low = 0.2, .high = 4, .initial = "1",
     .help = "The width of bones, as a multiple of the usual."},
    {LB_FIELD(st_viewport_settings, bone_colors, CHOICE), .choices = bone_colors, .initial = "sides",
     .help = "With sides, animated bones are blue on the left and orange on the right. With keys, all are alike."},
    {LB_FIELD(st_viewport_settings, plain_color, CHOICE), .choices = hues, .initial = "grey",
     .help = "The color of bones that have no curves."},
    {LB_FIELD(st_viewport_settings, animated_color, CHOICE), .choices = hues, .initial = "green",
     .help = "The color of bones that have curves."},
    {LB_FIELD(st_viewport_settings, chosen_color, CHOICE), .choices = hues, .initial = "yellow",
     .help = "The color of selected bones."},
    {LB_FIELD(st_viewport_settings, onion_skins, BOOL), .help = "Draws ghosts of earlier and later poses."},
    {LB_FIELD(st_viewport_settings, onion_count, INT), .low = 1, .high = 8, .initial = "2",
     .help = "How many ghosts there are before the playhead, and after it."},
    {LB_FIELD(st_viewport_settings, onion_spacing, DOUBLE), .unit = LB_UNIT_SECONDS, .low = 0.001, .high = 2,
     .initial = "0.1", .help = "The time between ghosts. It is rounded to whole frames."},
    {LB_FIELD(st_viewport_settings, trails, BOOL),
     .help = "Draws the paths of the selected bones, or else of the hands and feet, with a dot for each frame."},
    {LB_FIELD(st_viewport_settings, trail_length, DOUBLE), .unit = LB_UNIT_SECONDS, .low = 0.05, .high = 4,
     .initial = "0.5", .help = "How far a trail runs on each side of the playhead."},
    {LB_FIELD(st_viewport_settings, root_path, BOOL), .help = "Draws the character's way over the ground."},
    {LB_FIELD(st_viewport_settings, contacts, BOOL), .help = "Marks where the feet stand, in red where they slide."},
};

const lb_table st_viewport_table =
    LB_TABLE("viewport", st_viewport_settings, viewport_fields, "What is drawn with the character.");

static const lb_field categories[] = {
    {LB_FIELD(st_all_settings, general, STRUCT), .table = &st_general_table, .help = "General"},
    {LB_FIELD(st_all_settings, timeline, STRUCT), .table = &st_timeline_table, .help = "Timeline and Playback"},
    {LB_FIELD(st_all_settings, interaction, STRUCT), .table = &st_interaction_table, .help = "Interaction"},
    {LB_FIELD(st_all_settings, history, STRUCT), .table = &st_history_table, .help = "Undo and Redo"},
    {LB_FIELD(st_all_settings, viewport, STRUCT), .table = &st_viewport_table, .help = "Viewport"},
};

const lb_table st_settings_table = LB_TABLE("settings", st_all_settings, categories, "The studio's settings.");
