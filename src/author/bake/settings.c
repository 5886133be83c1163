#include "author/bake/settings.h"

#include "author/composition/composition.h"
#include "author/limits.h"
#include "core/definition.h"

#include <string.h>

#define FIELD(member, type) LB_FIELD(lb_bake_def, member, type)
#define OPTIONAL(member, type) LB_OPTIONAL(lb_bake_def, member, has_##member, type)

static const char *const root_names[] = {"standard", "in_place_xz", "in_place", NULL};
static const char *const driver_names[] = {"travel", "hips", NULL};
static const char *const tangent_names[] = {"linear", "auto", "clamped_auto", NULL};

/// Where each group of rows begins.
enum {
    CLIP_ROWS = 2,
    ROOT_ROWS = CLIP_ROWS + 4,
    KEY_ROWS = ROOT_ROWS + 8,
    EXTRA_ROWS = KEY_ROWS + 12
};

static const lb_field fields[] = {
    {FIELD(start, DOUBLE), .unit = LB_UNIT_SECONDS, .high = LB_MAX_CLIP_SECONDS, .help = "Where the clip begins."},
    {OPTIONAL(end, DOUBLE), .unit = LB_UNIT_SECONDS, .high = LB_MAX_CLIP_SECONDS,
     .help = "Where it ends. Without it, at the composition's end."},

    [CLIP_ROWS] = {FIELD(name, STRING), .help = "The clip's name. Without it, the composition's."},
    {OPTIONAL(frame_rate, DOUBLE), .unit = LB_UNIT_HERTZ, .low = 1, .high = 240,
     .help = "The keys in a second. Without it, the composition's rate."},
    {FIELD(looping, BOOL), .help = "Marks the clip as a cycle."},
    {FIELD(muscles, BOOL), .help = "Writes a humanoid's joints as Unity's muscle curves."},

    [ROOT_ROWS] = {FIELD(root_mode, CHOICE), .choices = root_names,
                   .help = "Keeps all the travel, only its height and turning, or none."},
    {FIELD(strip_x, BOOL), .help = "Also takes out the travel along X."},
    {FIELD(strip_y, BOOL), .help = "Also takes out its height."},
    {FIELD(strip_z, BOOL), .help = "Also takes out the travel along Z."},
    {FIELD(strip_yaw, BOOL), .help = "Also takes out its turning."},
    {FIELD(root_driver, CHOICE), .choices = driver_names,
     .help = "What the root follows: root motion and trajectories, or the hips."},
    {FIELD(root_joint, STRING), .help = "The bone that carries the travel. Without it, the topmost."},
    {FIELD(world_space, BOOL), .initial = "true",
     .help = "Keeps the character where the composition has it, and not at the origin at first."},

    [KEY_ROWS] = {FIELD(mask, STRING), .refers_to = "mask", .help = "A mask; what it gives no weight is left out."},
    {FIELD(positions, BOOL), .initial = "true", .help = "Writes joints' positions."},
    {FIELD(rotations, BOOL), .initial = "true", .help = "Writes joints' rotations."},
    {FIELD(scales, BOOL), .initial = "true", .help = "Writes joints' scales."},
    {FIELD(euler, BOOL), .help = "Writes rotations as angles, and not as quaternions."},
    {FIELD(tangents, CHOICE), .choices = tangent_names, .help = "How values get from key to key."},
    {OPTIONAL(decimals, INT), .low = 1, .high = 9, .help = "Rounds metres, degrees and other values to these places."},
    {FIELD(reduce, BOOL), .help = "Removes the keys that the motion can do without, within 1 mm."},
    {OPTIONAL(error, DOUBLE), .unit = LB_UNIT_METRES, .low = 0.00001, .high = 1,
     .help = "Reduces, so that a point 3 cm from any joint strays no more than this."},
    {OPTIONAL(position_error, DOUBLE), .unit = LB_UNIT_METRES, .high = 1,
     .help = "Reduces, so that a bone strays no more than this on its parent."},
    {OPTIONAL(rotation_error, DOUBLE), .unit = LB_UNIT_ANGLE, .high = 25, .help = "The same for its rotation."},
    {OPTIONAL(scale_error, DOUBLE), .high = 1, .help = "The same for its scale."},

    [EXTRA_ROWS] = {FIELD(events, BOOL), .initial = "true", .help = "Writes the events that its clips fire."},
    {FIELD(markers, BOOL), .help = "Writes an event for each marker."},
    {FIELD(effect_triggers, BOOL), .help = "Writes an event named \"effect\" for each effect."},
    {FIELD(stretch, BOOL), .initial = "true", .help = "Keeps changed lengths and scales of joints as metadata too."},
    {FIELD(manifest, BOOL), .initial = "true", .help = "Writes the effects, if there are any, to NAME.manifest.json."},
    {FIELD(action, BOOL), .help = "Writes NAME.action.json, which plays the clip with its manifest."},
};

#define ROWS(name, first, end)                                                                                         \
    { name, "How to bake a composition.", sizeof(lb_bake_def), fields + (first), (end) - (first) }

const lb_table lb_bake_def_table = ROWS("bake", 0, LB_COUNT_OF(fields));
const lb_table lb_bake_clip_table = ROWS("bake_clip", CLIP_ROWS, ROOT_ROWS);
const lb_table lb_bake_root_table = ROWS("bake_root", ROOT_ROWS, KEY_ROWS);
const lb_table lb_bake_key_table = ROWS("bake_keys", KEY_ROWS, EXTRA_ROWS);
const lb_table lb_bake_extra_table = ROWS("bake_extras", EXTRA_ROWS, LB_COUNT_OF(fields));

void lb_init_bake_def(lb_bake_def *def, uint32_t size) {
    lb_bake_def defaults = {0};
    lb_table_init(&lb_bake_def_table, &defaults);
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

void lb_copy_bake_option(const lb_field *row, lb_bake_def *to, const lb_bake_def *from) {
    memcpy((char *)to + row->offset, (const char *)from + row->offset, lb_field_value_size(row));
    if (row->is_optional) {
        *(bool *)((char *)to + row->given_offset) = lb_field_is_given(row, from);
    }
}

void lb_read_bake_settings(const lb_document *composition, lb_bake_def *def) {
    const lb_doc_composition *value = composition ? lb_composition_of(composition) : NULL;
    for (const lb_field *row = fields; value && def && row < fields + LB_COUNT_OF(fields); row++) {
        if (row->offset < def->size && row->given_offset < def->size) {
            lb_copy_bake_option(row, def, &value->bake);
        }
    }
}
