// Finding things by a few typed letters.
#ifndef ST_BASE_SEARCH_H
#define ST_BASE_SEARCH_H

/// How well a name fits what was typed, best first.
typedef enum st_fit {
    ST_FITS_WHOLLY,
    ST_FITS_START,
    ST_FITS_WORD_STARTS, ///< Each typed word begins one of the name's, in any order.
    ST_FITS_INITIALS,
    ST_FITS_INSIDE,  ///< Each typed word is somewhere in the name.
    ST_FITS_CONTEXT, ///< Each is in the name or in its context.
    ST_DOES_NOT_FIT
} st_fit;

/// Case does not count, nor does an ellipsis at the end. With nothing typed, every name fits at its start. `context`
/// may be NULL.
st_fit st_search_fit(const char *typed, const char *name, const char *context);

#endif
