#include "runtime/effects/tables.h"

#include "core/definition.h"
#include "core/ramp.h"
#include "runtime/effects/parameters.h"
#include "runtime/spline/spline.h"

#include <string.h>

const char *const lb_effect_kind_names[] = {"audio", "shake", "particles", "vfx", "spawn", "script", NULL};
const char *const lb_effect_space_names[] = {"follow", "stand", "world", NULL};

static const char *const type_names[] = {"float", "int", "bool", "string", "vector", "color", "reference", NULL};
static const char *const target_names[] = {"spawned", "root", "bone", NULL};

static const lb_field value_fields[] = {
    {LB_FIELD(lb_effect_value, name, STRING), .required = true, .help = "The key, the property or the method."},
    {LB_FIELD(lb_effect_value, type, CHOICE), .choices = type_names, .help = "Which member holds the value."},
    {LB_FIELD(lb_effect_value, number, FLOAT), .help = "A float."},
    {LB_FIELD(lb_effect_value, integer, INT), .help = "An int."},
    {LB_FIELD(lb_effect_value, flag, BOOL), .help = "A bool."},
    {LB_FIELD(lb_effect_value, text, STRING), .help = "A string, an enum's value, or the name of a game's asset."},
    {LB_FIELD(lb_effect_value, vector, VEC3), .help = "A vector, or a colour's linear RGB."},
    {LB_FIELD(lb_effect_value, alpha, FLOAT), .high = 1, .initial = "1", .help = "A colour's opacity."},
};
const lb_table lb_effect_value_table = LB_TABLE("effect_value", lb_effect_value, value_fields, "A named, typed value.");

static const lb_field change_fields[] = {
    {LB_FIELD(lb_effect_change, at, FLOAT), .high = LB_LONGEST_EFFECT, .help = "From 0 to 1 through the effect."},
    {LB_FIELD(lb_effect_change, in_seconds, BOOL), .help = "Whether that is seconds from the effect's start."},
    {LB_FIELD(lb_effect_change, target, CHOICE), .choices = target_names,
     .help = "What the effect made, the character, or a bone."},
    {LB_FIELD(lb_effect_change, bone, STRING), .help = "The bone or socket, if the target is one."},
    {LB_FIELD(lb_effect_change, component, STRING), .help = "The part of the target that has the member."},
    {LB_FIELD(lb_effect_change, value, STRUCT), .table = &lb_effect_value_table, .required = true,
     .help = "The member's name, and its new value or its argument."},
    {LB_FIELD(lb_effect_change, calls, BOOL), .help = "Whether the member is a method, and not a property."},
    {LB_FIELD(lb_effect_change, no_argument, BOOL), .help = "Whether that method takes nothing."},
};
const lb_table lb_effect_change_table = LB_TABLE("effect_change", lb_effect_change, change_fields,
                                                 "A property that is set, or a method that is called, at a moment.");

#define FIELD(member, type, ...) {LB_FIELD(lb_effect_def, member, type), __VA_ARGS__},
#define LIST(member, count, ...) {LB_LIST(lb_effect_def, member, count, STRUCT), __VA_ARGS__},
#define CURVE(member, sentence) {LB_RAMP_FIELD(lb_effect_def, member), .help = (sentence)},
#define ROWS(group) LB_##group##_PARAMETERS(FIELD, LIST, CURVE)
#define GROUP_ROW FIELD(group, STRING, .help = "A name that effects may share, so that one override changes them all.")
#define SHARED_ROWS GROUP_ROW ROWS(SHARED_EFFECT)

static const lb_field effect_fields[] = {
    {LB_FIELD(lb_effect_def, name, STRING), .required = true, .help = "Unique in its manifest."},
    {LB_FIELD(lb_effect_def, kind, CHOICE), .choices = lb_effect_kind_names, .help = "Which parameters it has."},
    {LB_FIELD(lb_effect_def, start, FLOAT), .unit = LB_UNIT_SECONDS, .high = LB_LONGEST_EFFECT, .help = "In the clip."},
    {LB_FIELD(lb_effect_def, duration, FLOAT), .unit = LB_UNIT_SECONDS, .high = LB_LONGEST_EFFECT,
     .help = "With 0 it is a moment, which the host plays out."},
    GROUP_ROW ROWS(EFFECT)};
const lb_table lb_effect_table = LB_TABLE("effect", lb_effect_def, effect_fields, "Something that goes with a clip.");

static const lb_field audio_fields[] = {ROWS(AUDIO) SHARED_ROWS};
static const lb_field shake_fields[] = {ROWS(SHAKE) SHARED_ROWS};
static const lb_field particles_fields[] = {ROWS(PARTICLE) ROWS(SCALE) SHARED_ROWS};
static const lb_field vfx_fields[] = {ROWS(VFX) ROWS(VALUE) ROWS(SCALE) SHARED_ROWS};
static const lb_field spawn_fields[] = {ROWS(SPAWN) ROWS(SCALE) SHARED_ROWS};
static const lb_field script_fields[] = {ROWS(SCRIPT) ROWS(VALUE) SHARED_ROWS};

const lb_table lb_audio_effect_table = LB_TABLE("audio", lb_effect_def, audio_fields, "Plays a sound.");
const lb_table lb_shake_effect_table = LB_TABLE("shake", lb_effect_def, shake_fields, "Shakes the cameras nearby.");
const lb_table lb_particles_effect_table = LB_TABLE("particles", lb_effect_def, particles_fields, "Emits particles.");
const lb_table lb_vfx_effect_table = LB_TABLE("vfx", lb_effect_def, vfx_fields, "Runs a VFX graph of the host's.");
const lb_table lb_spawn_effect_table = LB_TABLE("spawn", lb_effect_def, spawn_fields, "Spawns a model.");
const lb_table lb_script_effect_table = LB_TABLE("script", lb_effect_def, script_fields, "Tells the game's code.");

const lb_table *const lb_effect_kind_tables[] = {&lb_audio_effect_table,     &lb_shake_effect_table,
                                                 &lb_particles_effect_table, &lb_vfx_effect_table,
                                                 &lb_spawn_effect_table,     &lb_script_effect_table};

void lb_init_effect_def(lb_effect_def *def, uint32_t size) {
    lb_effect_def defaults = {0};
    lb_table_init(&lb_effect_table, &defaults);
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

void lb_copy_effect_field(const lb_field *field, void *to, const void *from) {
    memcpy((char *)to + field->offset, (const char *)from + field->offset,
           field->is_list ? sizeof(void *) : lb_field_value_size(field));
    if (field->is_list) {
        memcpy((char *)to + field->count_offset, (const char *)from + field->count_offset, sizeof(int32_t));
    }
}

lb_effect_def lb_complete_effect(lb_effect_kind kind, const lb_effect_def *part) {
    lb_effect_def whole = lb_default_effect_def();
    const lb_table *table = lb_effect_kind_tables[kind];
    whole.kind = kind;
    for (size_t i = 0; i < table->field_count; i++) {
        lb_copy_effect_field(&table->fields[i], &whole, part);
    }
    return whole;
}
