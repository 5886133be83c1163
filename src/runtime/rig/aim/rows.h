// The rows of an lb_aim_def, for its own table and for those of overrides. The includer defines ROW(member, kind),
// which begins the row of one value, and NEEDED, which is whether joints must be named; and TARGETS_ROW.
// clang-format off
#define ANGLE(member, most, usual) ROW(member, FLOAT), .unit = LB_UNIT_ANGLE, .high = (most), .initial = (usual)
#define SECONDS(member, usual) ROW(member, FLOAT), .unit = LB_UNIT_SECONDS, .high = 60, .initial = (usual)
{LB_LIST(lb_aim_def, joints, joint_count, STRING), .required = NEEDED,
 .help = "The chain, from the top down. The last one points at the target."},
{LB_LIST(lb_aim_def, shares, share_count, FLOAT), .high = 1e6,
 .help = "Each joint's part in the turn, in proportion; equal by default."},
TARGETS_ROW
{ROW(forward, VEC3),
 .help = "The last joint's own axis that aims; by default, +Z of the model at rest."},
{ROW(up, VEC3), .help = "Its own axis that it turns about; by default, +Y of the model at rest."},
{ROW(origin, VEC3), .help = "A point on the line of sight, in the last joint's own space."},
{ANGLE(max_turn, 180, "60"), .help = "The limit to either side; 180 is none."},
{ANGLE(max_tilt, 90, "45"), .help = "The limit up and down."},
{ANGLE(max_angle, 180, "180"), .help = "The limit on both together; 180 is none."},
{ANGLE(soft_limit, 180, "0"), .help = "How far before each limit the turn begins to ease off."},
{ROW(limits_from, CHOICE), .choices = (const char *const[]){"pose", "parent", NULL},
 .help = "Whether the limits lie around the animated direction, or the resting one on the chain's parent."},
{ROW(beyond_limits, CHOICE), .choices = (const char *const[]){"hold", "release", NULL},
 .help = "Whether it stays at a limit that the target has passed, or eases back to the animation."},
{SECONDS(release_time, "0.3"), .help = "How long releasing and returning take."},
{SECONDS(smoothing, "0.1"), .help = "How far the chain trails a moving target."},
{ROW(chain_weight, FLOAT), .high = 1, .initial = "1",
 .help = "How much of the turn the chain makes."},
{LB_LIST(lb_aim_def, eyes, eye_count, STRING), .help = "Joints that each turn to the target themselves."},
{ROW(eyes_weight, FLOAT), .high = 1, .initial = "1",
 .help = "How much of their turn the eyes make."},
{ANGLE(eye_limit, 90, "30"), .help = "How far the eyes turn from straight ahead."},
{ROW(saccades, FLOAT), .high = 1, .help = "How far and how often the eyes dart about."},
{ANGLE(saccade_angle, 45, "3"), .help = "The farthest dart, with saccades at 1."},
{ROW(seed, INT), .high = 16777215, .help = "Picks the darts. A host may set it as a value."},
{ANGLE(tolerance, 180, "1"), .help = "The error within which it has reached."},
#undef ANGLE
#undef SECONDS
    // clang-format on
