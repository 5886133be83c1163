#include "widgets/field_text.h"

#include "core/number.h"
#include "timeline/transport.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define DEGREE_SIGN "°"
/// As many as a float has.
#define SHOWN_DIGITS 6

static bool is_initials(const char *word) {
    static const char *const initials[] = {"smpte", "ik", "fk", "id", "lod", "uv", "fov", "rgb", NULL};
    return strspn(word, "xyz") == strlen(word) || g_strv_contains(initials, word);
}

char *st_label_of(const char *name) {
    static const char *const hyphened[][2] = {{"x_ray", "X-ray"}, {"t-pose", "T-pose"}, {"non-finite", "Non-finite"}};
    for (size_t i = 0; i < LB_COUNT_OF(hyphened); i++) {
        if (strcmp(name, hyphened[i][0]) == 0) {
            return g_strdup(hyphened[i][1]);
        }
    }
    g_auto(GStrv) words = g_strsplit_set(name, "_-", -1);
    for (char **word = words; *word; word++) {
        bool is_upper = is_initials(*word);
        for (char *letter = *word; is_upper && *letter; letter++) {
            *letter = g_ascii_toupper(*letter);
        }
    }
    char *label = g_strjoinv(" ", words);
    label[0] = g_ascii_toupper(label[0]);
    return label;
}

static st_measure length_measure(const lb_field *field) {
    const char *initial = field->initial ? field->initial : "";
    if (g_str_has_suffix(initial, "cm")) {
        return (st_measure){.suffix = " cm", .size = 0.01, .step = 0.1};
    }
    if (g_str_has_suffix(initial, "mm") || (!initial[0] && field->high > 0 && field->high <= 1)) {
        return (st_measure){.suffix = " mm", .size = 0.001, .step = 0.1};
    }
    return (st_measure){.suffix = " m", .size = 1, .step = 0.01};
}

static st_measure unit_measure(const lb_field *field) {
    switch (field->unit) {
    case LB_UNIT_METRES:
        return length_measure(field);
    case LB_UNIT_SECONDS:
        return (st_measure){.suffix = " s", .size = 1, .step = 0.01};
    case LB_UNIT_ANGLE:
        return (st_measure){.suffix = DEGREE_SIGN,
                            .size = lb_unit_factor(LB_UNIT_ANGLE),
                            .step = field->high > 0 && field->high <= 30 ? 0.05 : 0.5};
    case LB_UNIT_HERTZ:
        return (st_measure){.suffix = " Hz", .size = 1, .step = 1};
    case LB_UNIT_PIXELS:
        return (st_measure){.suffix = " px", .size = 1, .step = 1};
    default:
        return (st_measure){.suffix = "", .size = 1, .step = field->low >= 1 && field->high >= 100 ? 1 : 0.01};
    }
}

st_measure st_measure_of(const lb_field *field, double frame_rate, bool in_frames) {
    if (field->type == LB_FIELD_MOMENT) {
        return (st_measure){.suffix = in_frames ? "f" : " s",
                            .size = in_frames ? 1 / frame_rate : 1,
                            .low = -INFINITY,
                            .high = INFINITY,
                            .step = in_frames ? 1 : 0.01,
                            .unit = LB_UNIT_SECONDS,
                            .frame_rate = frame_rate,
                            .in_frames = in_frames};
    }
    st_measure measure = unit_measure(field);
    measure.unit = field->unit;
    measure.is_whole = field->type == LB_FIELD_INT;
    measure.step = measure.is_whole ? 1 : measure.step;
    bool has_range = field->low != 0 || field->high != 0;
    double widest = measure.is_whole ? INT32_MAX : HUGE_VAL, per_text = lb_unit_factor(field->unit) / measure.size;
    measure.low = has_range ? field->low * per_text : -widest;
    measure.high = has_range ? field->high * per_text : widest;
    return measure;
}

void st_spell_amount(const st_measure *measure, double amount, char text[ST_AMOUNT_CAPACITY]) {
    if (measure->as_timeline && amount >= 0 && amount < INT32_MAX && fabs(amount - round(amount)) < 1e-3) {
        st_format_time(&(st_transport){.frame_rate = measure->frame_rate}, round(amount) * measure->size, text,
                       ST_AMOUNT_CAPACITY);
        return;
    }
    // Small numbers keep their digits as far as the field's least value, and what is smaller is rounding.
    int most = measure->low > 0 ? 9 : measure->in_frames || measure->unit == LB_UNIT_ANGLE ? 3 : 5;
    int before_point = amount != 0 && isfinite(amount) ? (int)floor(log10(fabs(amount))) + 1 : 0;
    char number[LB_NUMBER_CAPACITY];
    lb_format_fixed(amount, CLAMP(SHOWN_DIGITS - before_point, 0, most), number);
    g_snprintf(text, ST_AMOUNT_CAPACITY, "%s%s", number, measure->suffix);
}

static bool read_with_suffix(const st_measure *measure, const char *text, double *amount) {
    double seconds;
    if (measure->frame_rate > 0 && strchr(text, ':') &&
        st_parse_time(&(st_transport){.frame_rate = measure->frame_rate}, text, &seconds)) {
        *amount = measure->in_frames ? round(seconds * measure->frame_rate) : seconds;
        return true;
    }
    const char *rest = lb_parse_number(text, text + strlen(text), true, amount);
    if (!rest) {
        return false;
    }
    rest += strspn(rest, " ");
    if (!rest[0] || g_ascii_strcasecmp(rest, measure->suffix + strspn(measure->suffix, " ")) == 0) {
        return true;
    }
    const lb_field field = {.type = measure->frame_rate > 0 ? LB_FIELD_MOMENT : LB_FIELD_DOUBLE, .unit = measure->unit};
    lb_moment parsed = {0};
    if (!lb_field_parse(&field, text, &parsed, NULL)) {
        return false;
    }
    *amount = lb_moment_seconds(parsed, measure->frame_rate) / measure->size;
    return true;
}

bool st_read_amount(const st_measure *measure, const char *text, double *amount, lb_error *error) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    double read;
    if (!read_with_suffix(measure, trimmed, &read) || !isfinite(read) || (measure->is_whole && read != floor(read))) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "\"%.40s\" is not %s", trimmed,
                       measure->frame_rate > 0           ? "a time, such as 12f or 0.5s"
                       : measure->unit == LB_UNIT_METRES ? "a length, such as 2mm or 0.5m"
                       : measure->is_whole               ? "a whole number"
                                                         : "a number");
    }
    // A change of unit may have rounded it past an end.
    *amount = CLAMP(read, measure->low, measure->high);
    if (fabs(*amount - read) > 1e-12 * fabs(read)) {
        char low[ST_AMOUNT_CAPACITY], high[ST_AMOUNT_CAPACITY];
        st_spell_amount(measure, measure->low, low);
        st_spell_amount(measure, measure->high, high);
        return lb_fail(error, LB_ERROR_ARGUMENT, "\"%.40s\" is not from %s to %s", trimmed, low, high);
    }
    return true;
}

double st_step_amount(const st_measure *measure, double amount, double steps) {
    // Whole steps count from the least value, so that odd numbers stay odd.
    double origin = measure->is_whole && measure->low > -INT32_MAX ? measure->low : 0;
    double count = round((amount - origin) / measure->step + steps);
    // Dividing gives 0.3 where multiplying gives 0.30000000000000004.
    double stepped = origin + (measure->step < 1 ? count / (1 / measure->step) : count * measure->step);
    return CLAMP(stepped, measure->low, measure->high);
}
