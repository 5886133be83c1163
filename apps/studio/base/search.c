#include "base/search.h"

#include <glib.h>
#include <stdbool.h>

static char *fold(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_DEFAULT_COMPOSE);
    char *folded = g_strstrip(g_utf8_casefold(composed, -1));
    if (g_str_has_suffix(folded, "…")) {
        folded[strlen(folded) - strlen("…")] = 0;
    }
    return folded;
}

static bool starts_word(const char *name, const char *place) {
    return place == name || !g_unichar_isalnum(g_utf8_get_char(g_utf8_prev_char(place)));
}

static bool has_initials(const char *name, const char *initials) {
    for (const char *place = name; *place && *initials; place = g_utf8_next_char(place)) {
        if (starts_word(name, place) && g_utf8_get_char(place) == g_utf8_get_char(initials)) {
            initials = g_utf8_next_char(initials);
        }
    }
    return !*initials;
}

static st_fit fit_word(const char *word, const char *name, const char *context) {
    const char *first = strstr(name, word);
    for (const char *place = first; place; place = strstr(place + 1, word)) {
        if (starts_word(name, place)) {
            return ST_FITS_WORD_STARTS;
        }
    }
    return first ? ST_FITS_INSIDE : strstr(context, word) ? ST_FITS_CONTEXT : ST_DOES_NOT_FIT;
}

st_fit st_search_fit(const char *typed, const char *name, const char *context) {
    g_autofree char *sought = fold(typed), *folded_name = fold(name), *folded_context = fold(context);
    if (g_str_has_prefix(folded_name, sought)) {
        return *sought && strcmp(folded_name, sought) == 0 ? ST_FITS_WHOLLY : ST_FITS_START;
    }
    g_auto(GStrv) words = g_strsplit(sought, " ", -1);
    st_fit worst = ST_FITS_WORD_STARTS;
    for (char **word = words; *word; word++) {
        st_fit fit = **word ? fit_word(*word, folded_name, folded_context) : ST_FITS_WORD_STARTS;
        worst = MAX(worst, fit);
    }
    return worst > ST_FITS_INITIALS && has_initials(folded_name, sought) ? ST_FITS_INITIALS : worst;
}
