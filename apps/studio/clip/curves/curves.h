// What the clip page takes from this folder: the curve view, two panels, and the actions on keys and curves.
#ifndef ST_CLIP_CURVES_CURVES_H
#define ST_CLIP_CURVES_CURVES_H

#include "clip/editor.h"
#include "shell/page.h"
#include "timeline/timeline.h"

extern const st_panel st_curves_panel, st_key_panel;
extern const st_action_group st_key_actions, st_interpolation_actions, st_tangent_actions, st_extrapolation_actions,
    st_curve_actions;

st_pane st_curve_pane(st_clip_editor *editor);

/// For st_claim_keys(): the actions that Delete and Ctrl+A run where keys are shown.
extern const char *const st_key_claims[];

#endif
