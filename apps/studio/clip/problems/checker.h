// The faults in the current clip's motion, found off the UI thread. It needs no display.
#ifndef ST_CLIP_PROBLEMS_CHECKER_H
#define ST_CLIP_PROBLEMS_CHECKER_H

#include "author/check/check.h"
#include "clip/editor.h"

typedef struct st_checker st_checker;

/// The editor's one checker. It announces ST_MODE_CHANGED when a check starts or ends.
st_checker *st_checker_of(st_clip_editor *editor);

/// While it is watching, it checks again after every edit. It starts idle.
void st_checker_watch(st_checker *checker, bool is_watching);

/// The thresholds. The setter takes a copy.
const lb_check_def *st_checker_def(const st_checker *checker);
void st_checker_set_def(st_checker *checker, const lb_check_def *def);

/// The last findings, or NULL. They may be of an earlier state, and last until the next ST_MODE_CHANGED.
const lb_findings *st_checker_findings(const st_checker *checker);

/// Counts the checks that have ended, so that a list knows when to change.
unsigned st_checker_round(const st_checker *checker);

/// Whether the last check was of the clip and the thresholds as they are.
bool st_checker_is_current(const st_checker *checker);

/// Why the last check failed, or NULL.
const char *st_checker_error(const st_checker *checker);

/// Moves the playhead to the finding's worst moment, marks its span as the range, and selects its bone.
void st_checker_jump(st_checker *checker, int32_t index);

/// These say so where there is nothing to mend, or the findings are out of date.
void st_checker_fix(st_checker *checker, int32_t index);
void st_checker_fix_all(st_checker *checker);

#endif
