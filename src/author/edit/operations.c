// The list of operations.
#include "author/edit/assets/assets.h"
#include "author/edit/clips/clips.h"
#include "author/edit/controls/controls.h"
#include "author/edit/events/events.h"
#include "author/edit/feet/feet.h"
#include "author/edit/filters/filters.h"
#include "author/edit/ik_paths/ik_paths.h"
#include "author/edit/keys/keys.h"
#include "author/edit/mirror/mirror.h"
#include "author/edit/muscles/muscles.h"
#include "author/edit/paths/paths.h"
#include "author/edit/ranges/ranges.h"
#include "author/edit/repair/repair.h"
#include "author/edit/skeleton/skeleton.h"
#include "author/edit/sockets/set_socket.h"
#include "author/edit/timeline/timeline.h"
#include "author/edit/travel/travel.h"

#define OPERATIONS(...) ((const lb_operation *const[]){__VA_ARGS__, NULL})

// clang-format off
const lb_operation_group lb_operation_groups[] = {
    {"Ranges", OPERATIONS(&lb_crop_operation, &lb_trim_head_operation, &lb_trim_tail_operation, &lb_extract_operation,
                          &lb_delete_operation, &lb_shift_operation, &lb_reverse_operation, &lb_stretch_operation,
                          &lb_copy_operation, &lb_cut_operation, &lb_paste_operation, &lb_snap_operation,
                          &lb_bake_operation, &lb_frame_rate_operation)},

    {"Events", OPERATIONS(&lb_add_event_operation, &lb_set_events_operation, &lb_move_events_operation,
                          &lb_delete_events_operation)},

    {"Clips", OPERATIONS(&lb_set_clip_operation, &lb_new_clip_operation, &lb_duplicate_operation, &lb_rename_clip_operation,
                         &lb_delete_clip_operation, &lb_replace_operation, &lb_paste_new_operation,
                         &lb_export_pose_operation, &lb_make_additive_operation)},

    {"Keys", OPERATIONS(&lb_add_key_operation, &lb_delete_keys_operation, &lb_move_keys_operation,
                        &lb_nudge_keys_operation, &lb_set_keys_operation, &lb_set_tangents_operation,
                        &lb_set_interpolation_operation, &lb_key_pose_operation, &lb_unkey_pose_operation,
                        &lb_set_pose_operation, &lb_tween_operation)},

    {"Curves", OPERATIONS(&lb_add_curve_operation, &lb_offset_curves_operation, &lb_set_extrapolation_operation,
                          &lb_delete_curves_operation, &lb_clear_bones_operation, &lb_rename_curve_operation,
                          &lb_rename_path_operation, &lb_rebind_paths_operation)},

    {"Rotations", OPERATIONS(&lb_to_euler_operation, &lb_to_quaternion_operation, &lb_euler_filter_operation,
                             &lb_align_quaternions_operation)},

    {"Filters", OPERATIONS(&lb_smooth_operation, &lb_reduce_operation)},

    {"Feet", OPERATIONS(&lb_mark_contacts_operation, &lb_pin_feet_operation, &lb_floor_operation)},

    {"Repair", OPERATIONS(&lb_fix_operation, &lb_despike_operation, &lb_blend_pops_operation,
                          &lb_lift_feet_operation)},

    {"Root motion, bridges and loops",
     OPERATIONS(&lb_extract_root_operation, &lb_apply_root_operation, &lb_in_place_operation, &lb_align_operation,
                &lb_scale_operation, &lb_bridge_operation, &lb_loop_operation)},

    {"Motion curves", OPERATIONS(&lb_motion_duration_operation)},

    {"Mirror", OPERATIONS(&lb_mirror_operation)},

    {"Control rigs", OPERATIONS(&lb_fit_controls_operation, &lb_bake_controls_operation)},

    {"Muscles", OPERATIONS(&lb_to_muscles_operation, &lb_from_muscles_operation)},

    {"Skeleton", OPERATIONS(&lb_add_bone_operation, &lb_delete_bone_operation, &lb_rename_bone_operation,
                            &lb_reparent_operation, &lb_set_bone_operation, &lb_update_pose_operation,
                            &lb_clear_retarget_pose_operation, &lb_rebind_skin_operation,
                            &lb_check_skeleton_operation)},

    {"Sockets", OPERATIONS(&lb_set_socket_operation)},

    {"Any asset", OPERATIONS(&lb_new_asset_operation, &lb_set_field_operation, &lb_add_item_operation,
                             &lb_move_item_operation, &lb_remove_field_operation)},

    {"Compositions", OPERATIONS(&lb_new_composition_operation, &lb_add_layer_operation, &lb_move_layer_operation,
                                &lb_delete_layer_operation, &lb_add_marker_operation, &lb_move_marker_operation,
                                &lb_delete_marker_operation, &lb_add_object_operation, &lb_rename_object_operation,
                                &lb_delete_object_operation,
                                &lb_embed_clip_operation, &lb_extract_clip_operation, &lb_link_clip_operation)},

    {"Blocks", OPERATIONS(&lb_add_block_operation, &lb_set_block_operation, &lb_move_blocks_operation,
                          &lb_trim_block_operation, &lb_scale_block_operation, &lb_split_blocks_operation,
                          &lb_duplicate_blocks_operation, &lb_delete_blocks_operation)},

    {"Paths", OPERATIONS(&lb_path_preset_operation, &lb_path_add_operation, &lb_path_set_operation,
                         &lb_path_delete_operation, &lb_path_close_operation, &lb_path_reverse_operation,
                         &lb_path_smooth_operation, &lb_path_timing_operation, &lb_path_subdivide_operation,
                         &lb_path_mirror_operation, &lb_path_transform_operation, &lb_path_extract_operation)},

    {"IK paths", OPERATIONS(&lb_ik_key_operation, &lb_ik_delete_operation, &lb_ik_bake_operation, &lb_ik_reset_operation,
                            &lb_ik_snap_operation, &lb_ik_align_operation, &lb_ik_mirror_operation,
                            &lb_ik_reverse_operation, &lb_ik_space_operation)},

    {0},
};
// clang-format on
