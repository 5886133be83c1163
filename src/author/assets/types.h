// The playback asset types. A line here gives a type its NAME.TYPE.json file, its schema, and its place in `check`,
// `info` and `pack`.
#ifndef LB_AUTHOR_ASSETS_TYPES_H
#define LB_AUTHOR_ASSETS_TYPES_H

#include "author/assets/asset.h"

/// Each is an lb_asset_type, and the name of its table.
// clang-format off
#define LB_PLAYBACK_ASSET_TYPES(X) \
    X(lb_mask_asset, "mask") \
    X(lb_motion_asset, "motion") \
    X(lb_action_asset, "action") \
    X(lb_blend_asset, "blend") \
    X(lb_graph_asset, "graph") \
    X(lb_overrides_asset, "overrides") \
    X(lb_rig_asset, "rig") \
    X(lb_retarget_asset, "retarget") \
    X(lb_manifest_asset, "manifest") \
    X(lb_registry_asset, "registry") \
    X(lb_property_clip_asset, "property_clip") \
    X(lb_scene_clip_asset, "scene_clip") \
    X(lb_cutscene_asset, "cutscene") \
    X(lb_scene_asset, "scene") \
    X(lb_composition_asset, "comp") \
    /* The list ends here. */
// clang-format on

#define LB_DECLARE_ASSET_TYPE(type, name) extern const lb_asset_type type;
#define LB_LIST_ASSET_TYPE(type, name) &(type),
LB_PLAYBACK_ASSET_TYPES(LB_DECLARE_ASSET_TYPE)

#endif
