#include "author/stored_curve.h"
#include "author/track.h"
#include "core/number.h"
#include "core/tangents.h"
#include <string.h>

/// The most keys that are written as text: of a sampled curve, and of one with tangents, which a person shaped.
#define MOST_PLAIN_TEXT_KEYS 16
#define MOST_SHAPED_TEXT_KEYS 256
#define MODE_BYTES 4

static const char *const segments[] = {"linear", "hold", "hold_next", "hermite", "weighted", NULL};
static const char *const modes[] = {"free", "auto", "clamped_auto", "flat", "linear", NULL};
static const char *const extrapolations[] = {"hold", "linear", "cycle", "cycle_offset", "ping_pong", NULL};

static const lb_field key_fields[] = {
    {LB_FIELD(lb_stored_key, time, DOUBLE), .unit = LB_UNIT_SECONDS, .required = true,
     .help = "When it is; later than the key before."},
    {LB_FIELD(lb_stored_key, value, DOUBLE), .required = true, .help = "Its value; degrees in an Euler track."},
    {LB_OPTIONAL(lb_stored_key, segment, has_segment, CHOICE), .choices = segments,
     .help = "How the value gets to the next key, where that differs from the curve's segment."},
    {LB_OPTIONAL(lb_stored_key, in_slope, has_in_slope, DOUBLE),
     .help = "The change per second on arriving; if left out, what its mode gives."},
    {LB_OPTIONAL(lb_stored_key, out_slope, has_out_slope, DOUBLE),
     .help = "The change per second on leaving; if left out, what its mode gives."},
    {LB_FIELD(lb_stored_key, in_weight, FLOAT), .high = 1, .initial = "0.33333334",
     .help = "The share of a weighted segment that the arriving handle spans."},
    {LB_FIELD(lb_stored_key, out_weight, FLOAT), .high = 1, .initial = "0.33333334",
     .help = "The share of a weighted segment that the leaving handle spans."},
    {LB_FIELD(lb_stored_key, in_mode, CHOICE), .choices = modes, .help = "How an editor keeps the arriving slope."},
    {LB_FIELD(lb_stored_key, out_mode, CHOICE), .choices = modes, .help = "How an editor keeps the leaving slope."},
    {LB_FIELD(lb_stored_key, broken, BOOL), .help = "Whether the two tangents are edited apart."},
};
static const lb_table key_table = LB_TABLE("key", lb_stored_key, key_fields, "One key of a curve.");

static const lb_field curve_fields[] = {
    {LB_FIELD(lb_stored_curve, segment, CHOICE), .choices = segments,
     .help = "How the value gets from each key to the next."},
    {LB_FIELD(lb_stored_curve, before, CHOICE), .choices = extrapolations, .help = "The value before the first key."},
    {LB_FIELD(lb_stored_curve, after, CHOICE), .choices = extrapolations, .help = "The value after the last key."},
    {LB_LIST(lb_stored_curve, keys, key_count, STRUCT), .table = &key_table,
     .help = "The keys as text, in place of the blocks below."},
    {LB_FIELD(lb_stored_curve, rate, DOUBLE), .unit = LB_UNIT_HERTZ, .high = 1e6,
     .help = "Puts key i at i / rate seconds, in place of times."},
    {LB_FIELD(lb_stored_curve, times, BYTES),
     .help = "Each key's seconds, as a float64; with no rate either, the times are those of the curve before."},
    {LB_FIELD(lb_stored_curve, values, BYTES),
     .help = "Each key's value, as a float32, or as float64 degrees in an Euler track."},
    {LB_FIELD(lb_stored_curve, slopes, BYTES), .help = "Each key's in and out slope, stored as its value is."},
    {LB_FIELD(lb_stored_curve, weights, BYTES), .help = "Each key's in and out weight, as float32."},
    {LB_FIELD(lb_stored_curve, modes, BYTES),
     .help =
         "Four bytes a key: its segment, in mode and out mode, by their place in the lists of choices, and broken."},
};
const lb_table lb_stored_curve_table =
    LB_TABLE("curve", lb_stored_curve, curve_fields, "The keys of one number, as text or as little-endian blocks.");

lb_unit lb_curve_field_unit(const lb_table *table, const lb_field *field, const void *object) {
    bool is_euler = table == &lb_track_table && ((const lb_track *)object)->type == LB_TRACK_EULER;
    return is_euler ? LB_UNIT_ANGLE : field->unit;
}

double lb_shortest_in_unit(double value, double factor, bool is_float) {
    char text[LB_NUMBER_CAPACITY];
    double candidate = value;
    if (factor == 1 || value == 0) {
        if (is_float && value != 0) {
            lb_parse_number(text, text + lb_format_float((float)value, text), false, &candidate);
        }
        return candidate;
    }
    for (int decimals = 0; decimals <= 12; decimals++) {
        lb_parse_number(text, text + lb_format_fixed(value / factor, decimals, text), false, &candidate);
        if ((is_float ? (float)(candidate * factor) : candidate * factor) == value) {
            return candidate;
        }
    }
    return value / factor;
}

/// Not every float of radians is the image of a float of degrees, so angles take doubles.
static size_t value_width(lb_unit unit) {
    return unit == LB_UNIT_ANGLE ? sizeof(double) : sizeof(float);
}

static void put_number(uint8_t *block, size_t index, size_t width, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (width == sizeof(float)) {
        float narrow = (float)value;
        uint32_t narrow_bits;
        memcpy(&narrow_bits, &narrow, sizeof narrow_bits);
        bits = narrow_bits;
    }
    for (size_t i = 0; i < width; i++) {
        block[index * width + i] = (uint8_t)(bits >> 8 * i);
    }
}

static double get_number(lb_bytes block, size_t index, size_t width) {
    uint64_t bits = 0;
    for (size_t i = 0; i < width; i++) {
        bits |= (uint64_t)block.data[index * width + i] << 8 * i;
    }
    uint32_t narrow_bits = (uint32_t)bits;
    float narrow;
    double wide;
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return width == sizeof(float) ? narrow : wide;
}

/// Which blocks a curve needs besides its values.
typedef struct needs {
    bool times, slopes, weights, modes;
} needs;

/// The rate at which key i lies at exactly i / rate, if the curve is such. survey() checks it against every key.
static double guess_rate(const lb_curve *curve) {
    double step = lb_curve_key_count(curve) > 1 ? lb_curve_key(curve, 1).time : 0;
    if (step < 1e-6 || step > 1e3) {
        return 0;
    }
    double whole = floor(1 / step + 0.5);
    double broadcast = floor(1.001 / step + 0.5) * 1000 / 1001;
    return whole > 0 && 1 / whole == step ? whole : broadcast > 0 && 1 / broadcast == step ? broadcast : 1 / step;
}

/// Only a free slope of 0 is sure to read back the same when it is left out.
static bool needs_slope(float slope, uint8_t mode) {
    return slope != 0 || signbit(slope) || mode != LB_TANGENT_FREE;
}

static needs survey(const lb_curve *curve, lb_segment segment, double rate) {
    needs found = {.times = rate == 0};
    for (int32_t i = 0; i < lb_curve_key_count(curve); i++) {
        lb_key key = lb_curve_key(curve, i);
        const lb_key_shape *shape = &key.shape;
        found.times = found.times || key.time != i / rate;
        found.slopes |= needs_slope(shape->in_slope, shape->in_mode) || needs_slope(shape->out_slope, shape->out_mode);
        found.weights |= shape->in_weight != LB_NEUTRAL_WEIGHT || shape->out_weight != LB_NEUTRAL_WEIGHT;
        found.modes |= shape->segment != segment || shape->in_mode || shape->out_mode || shape->broken;
    }
    return found;
}

static bool store_keys(const lb_curve *curve, double factor, lb_arena *scratch, lb_stored_curve *stored,
                       lb_error *error) {
    stored->key_count = lb_curve_key_count(curve);
    stored->keys = LB_NEW(scratch, lb_stored_key, (size_t)stored->key_count, error);
    for (int32_t i = 0; stored->keys && i < stored->key_count; i++) {
        lb_key key = lb_curve_key(curve, i);
        stored->keys[i] = (lb_stored_key){.time = key.time,
                                          .value = lb_shortest_in_unit(key.value, factor, true),
                                          .segment = (lb_segment)key.shape.segment,
                                          .has_segment = key.shape.segment != stored->segment,
                                          .in_slope = lb_shortest_in_unit(key.shape.in_slope, factor, true),
                                          .out_slope = lb_shortest_in_unit(key.shape.out_slope, factor, true),
                                          .has_in_slope = needs_slope(key.shape.in_slope, key.shape.in_mode),
                                          .has_out_slope = needs_slope(key.shape.out_slope, key.shape.out_mode),
                                          .in_weight = key.shape.in_weight,
                                          .out_weight = key.shape.out_weight,
                                          .in_mode = (lb_tangent_mode)key.shape.in_mode,
                                          .out_mode = (lb_tangent_mode)key.shape.out_mode,
                                          .broken = key.shape.broken};
    }
    return stored->keys != NULL;
}

/// Takes a block of `size` bytes from the front of `room`.
static uint8_t *take_block(uint8_t **room, size_t size, lb_bytes *block) {
    uint8_t *data = *room;
    *block = (lb_bytes){size ? data : NULL, size};
    *room += size;
    return data;
}

static bool store_blocks(const lb_curve *curve, lb_unit unit, needs needed, lb_arena *scratch, lb_stored_curve *stored,
                         lb_error *error) {
    size_t count = (size_t)lb_curve_key_count(curve);
    size_t width = value_width(unit);
    double factor = lb_unit_factor(unit);
    size_t sizes[] = {needed.times ? sizeof(double) : 0, width, needed.slopes ? 2 * width : 0,
                      needed.weights ? 2 * sizeof(float) : 0, needed.modes ? MODE_BYTES : 0};
    uint8_t *room = lb_arena_allocate(scratch, count, sizes[0] + sizes[1] + sizes[2] + sizes[3] + sizes[4], error);
    if (!room) {
        return false;
    }
    uint8_t *times = take_block(&room, count * sizes[0], &stored->times);
    uint8_t *values = take_block(&room, count * sizes[1], &stored->values);
    uint8_t *slopes = take_block(&room, count * sizes[2], &stored->slopes);
    uint8_t *weights = take_block(&room, count * sizes[3], &stored->weights);
    uint8_t *mode_block = take_block(&room, count * sizes[4], &stored->modes);
    for (size_t i = 0; i < count; i++) {
        lb_key key = lb_curve_key(curve, (int32_t)i);
        put_number(values, i, width, key.value / factor);
        if (needed.times) {
            put_number(times, i, sizeof(double), key.time);
        }
        if (needed.slopes) {
            put_number(slopes, 2 * i, width, key.shape.in_slope / factor);
            put_number(slopes, 2 * i + 1, width, key.shape.out_slope / factor);
        }
        if (needed.weights) {
            put_number(weights, 2 * i, sizeof(float), key.shape.in_weight);
            put_number(weights, 2 * i + 1, sizeof(float), key.shape.out_weight);
        }
        if (needed.modes) {
            uint8_t bytes[MODE_BYTES] = {key.shape.segment, key.shape.in_mode, key.shape.out_mode, key.shape.broken};
            memcpy(mode_block + MODE_BYTES * i, bytes, MODE_BYTES);
        }
    }
    return true;
}

bool lb_store_curve(const lb_curve *curve, lb_curve_place place, bool as_text, lb_arena *scratch,
                    lb_stored_curve *stored, lb_error *error) {
    const lb_keys *keys = lb_curve_keys(curve);
    lb_segment segment = (lb_segment)lb_curve_key(curve, 0).shape.segment;
    *stored = (lb_stored_curve){.segment = segment, .before = keys->before, .after = keys->after};
    double rate = guess_rate(curve);
    needs needed = survey(curve, segment, rate);
    bool is_shaped = needed.slopes || needed.weights || needed.modes;
    if (as_text || keys->count <= (is_shaped ? MOST_SHAPED_TEXT_KEYS : MOST_PLAIN_TEXT_KEYS)) {
        return store_keys(curve, lb_unit_factor(place.unit), scratch, stored, error);
    }
    stored->rate = needed.times ? 0 : rate;
    needed.times = needed.times && !(place.sibling && lb_curve_same_times(curve, place.sibling));
    return store_blocks(curve, place.unit, needed, scratch, stored, error);
}

static bool count_block_keys(const lb_stored_curve *stored, lb_curve_place place, size_t *count, lb_error *error) {
    size_t width = value_width(place.unit);
    *count = stored->values.size / width;
    if (*count > LB_MAX_CURVE_KEYS) {
        return lb_fail(error, LB_ERROR_LIMIT, "%zu keys are more than the limit of %d", *count, LB_MAX_CURVE_KEYS);
    }
    const struct {
        const char *name;
        size_t size, key_size;
    } blocks[] = {{"values", stored->values.size, width},
                  {"times", stored->times.size, sizeof(double)},
                  {"slopes", stored->slopes.size, 2 * width},
                  {"weights", stored->weights.size, 2 * sizeof(float)},
                  {"modes", stored->modes.size, MODE_BYTES}};
    for (size_t i = 0; i < LB_COUNT_OF(blocks); i++) {
        if (blocks[i].size && stored->key_count) {
            return lb_fail(error, LB_ERROR_INVALID, "has both \"keys\" and \"%s\"; keep one", blocks[i].name);
        }
        if (blocks[i].size && blocks[i].size != *count * blocks[i].key_size) {
            return lb_fail(error, LB_ERROR_INVALID, "\"%s\" has %zu bytes, but %zu keys take %zu", blocks[i].name,
                           blocks[i].size, *count, *count * blocks[i].key_size);
        }
    }
    if (stored->rate > 0 && (stored->key_count || stored->times.size)) {
        return lb_fail(error, LB_ERROR_INVALID, "has both a \"rate\" and times of its own; keep one");
    }
    bool borrows_times = *count && stored->rate == 0 && !stored->times.size;
    if (borrows_times && (!place.sibling || (size_t)lb_curve_key_count(place.sibling) != *count)) {
        return lb_fail(error, LB_ERROR_INVALID, "needs \"times\" or \"rate\", or a curve of %zu keys before it",
                       *count);
    }
    return true;
}

static lb_key key_from_text(const lb_stored_curve *stored, size_t index, double factor) {
    const lb_stored_key *key = &stored->keys[index];
    lb_key_shape shape = {(float)(key->in_slope * factor),
                          (float)(key->out_slope * factor),
                          key->in_weight,
                          key->out_weight,
                          (uint8_t)(key->has_segment ? key->segment : stored->segment),
                          (uint8_t)key->in_mode,
                          (uint8_t)key->out_mode,
                          key->broken};
    return (lb_key){key->time, (float)(key->value * factor), shape};
}

static lb_key key_from_blocks(const lb_stored_curve *stored, size_t index, lb_curve_place place, double factor) {
    size_t width = value_width(place.unit);
    lb_key key = {.value = (float)(get_number(stored->values, index, width) * factor),
                  .shape = lb_plain_shape(stored->segment)};
    key.time = stored->times.size ? get_number(stored->times, index, sizeof(double))
               : stored->rate > 0 ? (double)index / stored->rate
                                  : lb_curve_key(place.sibling, (int32_t)index).time;
    if (stored->slopes.size) {
        key.shape.in_slope = (float)(get_number(stored->slopes, 2 * index, width) * factor);
        key.shape.out_slope = (float)(get_number(stored->slopes, 2 * index + 1, width) * factor);
    }
    if (stored->weights.size) {
        key.shape.in_weight = (float)get_number(stored->weights, 2 * index, sizeof(float));
        key.shape.out_weight = (float)get_number(stored->weights, 2 * index + 1, sizeof(float));
    }
    if (stored->modes.size) {
        const uint8_t *bytes = stored->modes.data + MODE_BYTES * index;
        key.shape.segment = bytes[0];
        key.shape.in_mode = bytes[1];
        key.shape.out_mode = bytes[2];
        key.shape.broken = bytes[3];
    }
    return key;
}

/// Gives the slopes that the file leaves out the values that their modes say.
static void complete_slopes(const lb_stored_curve *stored, const lb_curve_source *source, lb_key_shape *shapes) {
    for (int32_t i = 0; i < source->count; i++) {
        int32_t first = i > 0 ? i - 1 : i;
        int32_t last = i + 1 < source->count ? i + 1 : i;
        lb_key neighbourhood[3];
        for (int32_t k = first; k <= last; k++) {
            neighbourhood[k - first] = (lb_key){source->times[k], source->values[k], shapes[k]};
        }
        lb_set_slopes_from_modes(neighbourhood, last - first + 1);
        if (!stored->key_count || !stored->keys[i].has_in_slope) {
            shapes[i].in_slope = neighbourhood[i - first].shape.in_slope;
        }
        if (!stored->key_count || !stored->keys[i].has_out_slope) {
            shapes[i].out_slope = neighbourhood[i - first].shape.out_slope;
        }
    }
}

const lb_curve *lb_restore_curve(const lb_stored_curve *stored, lb_curve_place place, const lb_curve *times_like,
                                 lb_arena *scratch, lb_arena *owner, lb_error *error) {
    size_t count;
    if (!count_block_keys(stored, place, &count, error)) {
        return NULL;
    }
    count += (size_t)stored->key_count;
    if (count == 0) {
        lb_error_set(error, LB_ERROR_INVALID, "a curve needs \"keys\" or \"values\"; write null for no curve");
        return NULL;
    }
    bool is_shaped = stored->key_count || stored->slopes.size || stored->weights.size || stored->modes.size;
    double *times = LB_NEW(scratch, double, count, error);
    float *values = LB_NEW(scratch, float, count, error);
    lb_key_shape *shapes = LB_NEW(scratch, lb_key_shape, is_shaped ? count : 0, error);
    if (!times || !values || !shapes) {
        return NULL;
    }
    double factor = lb_unit_factor(place.unit);
    for (size_t i = 0; i < count; i++) {
        lb_key key = stored->key_count ? key_from_text(stored, i, factor) : key_from_blocks(stored, i, place, factor);
        times[i] = key.time;
        values[i] = key.value;
        if (is_shaped) {
            shapes[i] = key.shape;
        }
    }
    lb_curve_source source = {.count = (int32_t)count,
                              .times = times,
                              .values = values,
                              .shapes = is_shaped ? shapes : NULL,
                              .segment = stored->segment,
                              .before = stored->before,
                              .after = stored->after,
                              .times_like = place.sibling ? place.sibling : times_like};
    if (is_shaped && !stored->slopes.size) {
        complete_slopes(stored, &source, shapes);
    }
    return lb_curve_create(owner, &source, error);
}
