// Telling widgets that what they show has changed. UI thread only.
#ifndef ST_BASE_CHANGES_H
#define ST_BASE_CHANGES_H

#include <glib-object.h>

typedef enum st_change {
    ST_DOCUMENT_CHANGED = 1 << 0, ///< What st_session_shown() gives: an edit, a preview, or another clip.
    ST_MODEL_CHANGED = 1 << 1,    ///< Its model, too.
    ST_HISTORY_CHANGED = 1 << 2,
    ST_FILE_CHANGED = 1 << 3, ///< The path, or whether there is unsaved work.
    ST_TIME_CHANGED = 1 << 4,
    ST_TRANSPORT_CHANGED = 1 << 5, ///< Playing, looping, speed or duration.
    ST_RANGE_CHANGED = 1 << 6,
    ST_SPAN_CHANGED = 1 << 7, ///< The stretch of time that the timeline shows.
    ST_BONES_CHOSEN = 1 << 8,
    ST_CURVES_CHOSEN = 1 << 9, ///< Which are chosen, or which are listed.
    ST_KEYS_CHOSEN = 1 << 10,
    ST_EVENT_CHOSEN = 1 << 11,
    ST_POSE_CHANGED = 1 << 12, ///< What the character shows, for any reason.
    ST_MODE_CHANGED = 1 << 13, ///< A tool or a toggle, such as auto-key.
    ST_SETTINGS_CHANGED = 1 << 14
} st_change;

typedef struct st_changes st_changes;

/// `what` holds those of the watched changes that have happened.
typedef void st_change_handler(void *user, unsigned what);

st_changes *st_changes_new(void);
void st_changes_free(st_changes *changes);

/// Calls `handler` after any change in `mask`, in the order of watching, until `owner` is disposed. With no owner, it
/// is called for as long as `changes` lives.
void st_watch(st_changes *changes, unsigned mask, st_change_handler *handler, void *user, GObject *owner);

/// Changes gather, and are handled together before the next input or frame.
void st_announce(st_changes *changes, unsigned what);

/// Tells every st_changes there is.
void st_announce_everywhere(unsigned what);

#endif
