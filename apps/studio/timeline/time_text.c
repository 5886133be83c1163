// Times as people read and type them, whatever the locale.
#include "settings/settings.h"
#include "timeline/transport.h"

#include <math.h>
#include <string.h>

/// Timecode counts whole frames to the second, and drops none: at 29.97 it counts as at 30.
static int64_t timecode_rate(const st_transport *transport) {
    return MAX(llround(transport->frame_rate), 1);
}

static void write_timecode(const st_transport *transport, double time, bool is_brief, char *text, size_t capacity) {
    const int64_t frame = llround(time * transport->frame_rate), rate = timecode_rate(transport);
    const int64_t seconds = ABS(frame) / rate;
    char hours[24] = "";
    if (!is_brief || seconds >= 3600) {
        g_snprintf(hours, sizeof hours, "%02d:", (int)(seconds / 3600));
    }
    g_snprintf(text, capacity, "%s%s%02d:%02d:%0*d", frame < 0 ? "-" : "", hours, (int)(seconds / 60 % 60),
               (int)(seconds % 60), rate > 100 ? 3 : 2, (int)(ABS(frame) % rate));
}

static void write_time(const st_transport *transport, double time, bool is_brief, char *text, size_t capacity) {
    const st_time_format format = st_settings()->timeline.time_format;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    // Adding 0 takes the sign off a negative zero.
    if (format == ST_TIME_SMPTE) {
        write_timecode(transport, time, is_brief, text, capacity);
    } else if (format == ST_TIME_SECONDS) {
        g_ascii_formatd(number, sizeof number, is_brief ? "%.10g" : "%.3f", round(time * 1000) / 1000 + 0.0);
        g_snprintf(text, capacity, "%ss", number);
    } else {
        g_ascii_formatd(number, sizeof number, "%.10g", round(time * transport->frame_rate * 100) / 100 + 0.0);
        g_snprintf(text, capacity, "%s%s", number, is_brief ? "" : "f");
    }
}

void st_format_time(const st_transport *transport, double time, char *text, size_t capacity) {
    write_time(transport, time, false, text, capacity);
}

void st_format_label(const st_transport *transport, double time, char *text, size_t capacity) {
    write_time(transport, time, true, text, capacity);
}

/// The last part is frames; seconds, minutes and hours may come before it.
static bool parse_timecode(const st_transport *transport, const char *text, double *time) {
    g_auto(GStrv) parts = g_strsplit(text, ":", 5);
    const guint count = g_strv_length(parts);
    double frames = 0;
    for (guint i = 0; i < count; i++) {
        guint64 part;
        if (count > 4 || !g_ascii_string_to_unsigned(parts[i], 10, 0, G_MAXINT32, &part, NULL)) {
            return false;
        }
        frames = frames * (double)(i + 1 == count ? timecode_rate(transport) : 60) + (double)part;
    }
    *time = frames / transport->frame_rate;
    return true;
}

bool st_parse_time(const st_transport *transport, const char *text, double *time) {
    g_autofree char *copy = g_ascii_strdown(text, -1);
    g_strstrip(g_strdelimit(copy, ",", '.'));
    if (strchr(copy, ':')) {
        return parse_timecode(transport, copy, time);
    }
    char *unit;
    const double number = g_ascii_strtod(copy, &unit);
    if (unit == copy || !isfinite(number) || strchr(copy, 'x')) {
        return false;
    }
    g_strchug(unit);
    if (*unit && strcmp(unit, "s") != 0 && strcmp(unit, "f") != 0) {
        return false;
    }
    const bool is_seconds = *unit ? *unit == 's' : st_settings()->timeline.time_format == ST_TIME_SECONDS;
    *time = is_seconds ? number : number / transport->frame_rate;
    return true;
}
