// Field tables: a struct described once, for loading, saving, validation, schemas, flags and help.
#ifndef LB_CORE_FIELDS_H
#define LB_CORE_FIELDS_H

#include "core/arena.h"
#include "core/buffer.h"

/// A field's C type.
typedef enum lb_field_type {
    LB_FIELD_BOOL,   ///< bool
    LB_FIELD_INT,    ///< int32_t
    LB_FIELD_FLOAT,  ///< float
    LB_FIELD_DOUBLE, ///< double
    LB_FIELD_STRING, ///< const char *, never NULL
    LB_FIELD_CHOICE, ///< An enum; `choices` names its values from 0.
    LB_FIELD_VEC3,   ///< lb_vec3
    LB_FIELD_QUAT,   ///< lb_quat
    LB_FIELD_MOMENT, ///< lb_moment
    LB_FIELD_MATRIX, ///< lb_matrix. This and those below have no spelling as a flag.
    LB_FIELD_BYTES,  ///< lb_bytes
    LB_FIELD_CURVE,  ///< const lb_curve *, possibly NULL
    LB_FIELD_STRUCT  ///< The struct that `table` describes.
} lb_field_type;

/// What a number measures. Structs hold metres, seconds and radians; text has degrees, and lengths take a suffix.
typedef enum lb_unit {
    LB_UNIT_NONE,
    LB_UNIT_METRES,
    LB_UNIT_SECONDS,
    LB_UNIT_ANGLE,
    LB_UNIT_HERTZ,
    LB_UNIT_PIXELS
} lb_unit;

/// A time as typed: "0.5" seconds or "15f" frames.
typedef struct lb_moment {
    double amount;
    bool in_frames;
} lb_moment;

typedef struct lb_table lb_table;

typedef struct lb_field {
    /// The JSON key, in snake case. The flag is the same with hyphens.
    const char *name;
    /// One sentence.
    const char *help;
    size_t offset;
    lb_field_type type;
    lb_unit unit;
    /// The range of a number, in the unit that text uses. With both 0, any finite number will do.
    double low, high;
    /// The default, spelled as for a flag. NULL for zero, empty, the first choice or the identity.
    const char *initial;
    /// For a choice: the names, ending in NULL.
    const char *const *choices;
    /// For a struct.
    const lb_table *table;
    /// A list is a pointer to items of `type`, with an int32_t count at `count_offset`.
    /// An optional field has a bool at `given_offset`, which says whether it was set.
    size_t count_offset, given_offset;
    bool is_list, is_optional;
    bool required;
    /// Whether JSON may spell a number's 0 and 1 as false and true.
    bool takes_bool;
    /// Whether JSON may give a number for a string, which then holds its digits.
    bool takes_number;
    /// Whether a string is the path of another file, which an asset holds as seen from its own folder. It may end in
    /// "#CLIP".
    bool is_path;
    /// For a string of a playback asset that is a reference: "clip", "model", or the type of the asset that it names.
    const char *refers_to;
} lb_field;

struct lb_table {
    const char *name;
    /// One sentence.
    const char *help;
    size_t struct_size;
    const lb_field *fields;
    size_t field_count;
};

/// These begin a row: `{LB_FIELD(lb_doc_event, time, DOUBLE), .unit = LB_UNIT_SECONDS, .help = "..."}`.
#define LB_FIELD(owner, member, kind) .name = #member, .type = LB_FIELD_##kind, .offset = offsetof(owner, member)
#define LB_LIST(owner, member, count, kind)                                                                            \
    LB_FIELD(owner, member, kind), .is_list = true, .count_offset = offsetof(owner, count)
#define LB_OPTIONAL(owner, member, given, kind)                                                                        \
    LB_FIELD(owner, member, kind), .is_optional = true, .given_offset = offsetof(owner, given)
#define LB_TABLE(table_name, owner, rows, table_help)                                                                  \
    { table_name, table_help, sizeof(owner), rows, LB_COUNT_OF(rows) }

/// Sets every field that the table describes to its default. Other members are left alone.
void lb_table_init(const lb_table *table, void *object);

/// The field with this name, in which a hyphen stands for an underscore, or NULL.
const lb_field *lb_table_find(const lb_table *table, const char *name);

/// Checks every range and choice, in lists and inner structs too. An error begins with the field's JSON Pointer.
bool lb_table_validate(const lb_table *table, const void *object, lb_error *error);

/// Makes `object`, a shallow copy, stand alone: copies its strings, bytes and lists to `arena` and shares its curves.
bool lb_table_own(const lb_table *table, void *object, lb_arena *arena, lb_error *error);

/// Whether every field is the same in both. Curves are the same only if they are one curve.
bool lb_table_equal(const lb_table *table, const void *a, const void *b);
bool lb_field_equal(const lb_field *field, const void *a, const void *b);

/// Carries `hash` on over every field, alike on every platform. The table has no moments, bytes or curves.
uint64_t lb_table_hash(const lb_table *table, const void *object, uint64_t hash);

/// The size of one value of the field: one item, for a list.
size_t lb_field_value_size(const lb_field *field);

/// The field's values and how many there are: a list's items, or else the one value.
const void *lb_field_values(const lb_field *field, const void *object, int32_t *count);

/// False for an optional field that was not set.
static inline bool lb_field_is_given(const lb_field *field, const void *object) {
    return !field->is_optional || *(const bool *)((const char *)object + field->given_offset);
}

/// Sets one value, not a whole object, to the field's default.
void lb_field_init_value(const lb_field *field, void *value);

/// Checks one value that is not a struct. The error gives the value and what is allowed.
bool lb_field_check_value(const lb_field *field, const void *value, lb_error *error);

/// Whether the field has its default in `object`: an empty list, an optional that is not given, or an equal value.
bool lb_field_is_default(const lb_field *field, const void *object);

/// Sets a field that is not a list from its spelling as a flag, and checks it. A string is not copied.
/// Vectors are numbers joined by commas; a bool is "true" or "false". On failure nothing changes.
bool lb_field_parse(const lb_field *field, const char *text, void *object, lb_error *error);

/// The same, but a list gains an item, and a string is copied. Both go to `arena`.
bool lb_field_set(const lb_field *field, const char *text, void *object, lb_arena *arena, lb_error *error);

/// Says what the field accepts, such as "fast or small" or "a length from 0 to 1 m, such as 0.1mm".
void lb_field_describe(const lb_field *field, char *text, size_t capacity);

/// What text's numbers are multiplied by to give the struct's: radians per degree for angles, and otherwise 1.
double lb_unit_factor(lb_unit unit);

/// The unit as text has it, such as "degrees", or "" for none.
const char *lb_unit_name(lb_unit unit);

/// Whether JSON may spell the number as a flag does, as in "15f" or "5mm".
static inline bool lb_field_takes_suffix(const lb_field *field) {
    return field->type == LB_FIELD_MOMENT || (field->unit == LB_UNIT_METRES && field->type <= LB_FIELD_DOUBLE);
}

static inline double lb_moment_seconds(lb_moment moment, double frame_rate) {
    return moment.in_frames ? moment.amount / frame_rate : moment.amount;
}

#endif
