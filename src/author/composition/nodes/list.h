// Every kind of node, one line each, which gives it its place in blocks, .comp.json and the asset reference:
//   LB_NODE(its key in files, its definition, its lb_node_type, its lb_table)
// The definition's header is in defs.h. Whoever includes this defines LB_NODE first.

// Nodes that play clips.
LB_NODE(clip, lb_clip_node_def, lb_clip_node, lb_clip_node_table)
LB_NODE(pose, lb_pose_node_def, lb_pose_node, lb_pose_node_table)
LB_NODE(transform, lb_transform_node_def, lb_transform_node, lb_transform_node_table)

// Nodes that solve.
LB_NODE(foot_ik, lb_foot_ik_def, lb_foot_ik_node, lb_foot_ik_table)
LB_NODE(ik, lb_ik_def, lb_ik_override_node, lb_ik_table)
LB_NODE(look_at, lb_look_at_def, lb_look_at_node, lb_look_at_table)
LB_NODE(jiggle, lb_jiggle_node_def, lb_jiggle_node, lb_jiggle_node_table)

// Nodes that steer.
LB_NODE(trajectory, lb_trajectory_def, lb_trajectory_node, lb_trajectory_table)

// Effects.
LB_NODE(audio, lb_effect_def, lb_effect_node, lb_audio_effect_table)
LB_NODE(shake, lb_effect_def, lb_effect_node, lb_shake_effect_table)
LB_NODE(particles, lb_effect_def, lb_effect_node, lb_particles_effect_table)
LB_NODE(vfx, lb_effect_def, lb_effect_node, lb_vfx_effect_table)
LB_NODE(spawn, lb_effect_def, lb_effect_node, lb_spawn_effect_table)
LB_NODE(script, lb_effect_def, lb_effect_node, lb_script_effect_table)
