// The rows of an lb_feet_def, for its own table and for those of overrides. The includer defines ROW(member, kind),
// which begins the row of one value, and NEEDED, which is whether joints must be named.
// clang-format off
#define NUMBER(member, most, usual) ROW(member, FLOAT), .high = (most), .initial = (usual)
#define LENGTH(member, usual) NUMBER(member, LB_LONGEST_FEET_SETTING, usual), .unit = LB_UNIT_METRES
#define TIME(member, usual) NUMBER(member, 10, usual), .unit = LB_UNIT_SECONDS
{LB_LIST(lb_feet_def, legs, leg_count, STRUCT), .table = &lb_leg_table, .required = NEEDED, .help = "One to four."},
{ROW(pelvis, STRING), .help = "The joint that drops; otherwise the lowest above every hip."},
{ROW(layers, INT), .initial = "-1", .help = "The bits of the layers that are ground; -1 is all."},
{NUMBER(scale, 1000, "1"), .low = 0.001, .help = "Multiplies each length and speed below."},
{LENGTH(max_step_up, "0.6"), .help = "How far above the character's floor ground is looked for."},
{LENGTH(max_step_down, "0.7"), .help = "How far below the character's floor ground is looked for."},
{LENGTH(height_offset, "0"), .low = -LB_LONGEST_FEET_SETTING, .help = "Added to every foot's height."},
{NUMBER(max_slope, 75, "45"), .unit = LB_UNIT_ANGLE, .help = "The steepest that a foot lies."},
{NUMBER(rotation_weight, 1, "1"), .help = "The share of the ground's slope that a foot takes."},
{TIME(smoothing, "0.12"), .help = "About how long a foot takes over a step in the ground."},
{TIME(anticipation, "0.12"), .help = "How far ahead a swinging foot looks for a step."},
{NUMBER(softness, 0.5, "0.02"), .help = "The share of a leg's length that only the clip straightens it into."},
{NUMBER(pelvis_weight, 1, "1"), .help = "The share of its drop that the pelvis makes; 0 leaves it alone."},
{LENGTH(max_pelvis_drop, "0.6"), .help = "The most that the pelvis drops."},
{TIME(pelvis_smoothing, "0.35"), .help = "About how long the pelvis and the body's lean take to follow."},
{NUMBER(body_pitch, 1, "1"), .help = "With three legs or four, the share of a slope ahead that the body takes."},
{NUMBER(body_roll, 1, "0.25"), .help = "The same for a slope to the side."},
{LENGTH(contact_height, "0.04"), .help = "A foot that the clip has higher than this swings."},
{NUMBER(swing_speed, 1000, "0.5"), .help = "So does one that rises or falls faster, in metres a second."},
{NUMBER(slip_speed, 1000, "0.8"), .help = "So does one that crosses the world faster, in metres a second."},
{NUMBER(swing_weight, 1, "0.7"), .help = "The share of rotation_weight that a swinging foot keeps."},
{TIME(swing_blend, "0.1"), .help = "How long a foot takes to turn by 30 degrees to a slope."},
{ROW(lock, BOOL), .initial = "true", .help = "Whether planted feet are held in place."},
{NUMBER(lock_weight, 1, "0.5"), .help = "The constraint's weight below which no foot locks."},
{NUMBER(unlock_speed, 1000, "0.25"), .help = "The upward speed that frees a foot, in metres a second."},
{TIME(lock_blend, "0.15"),
 .help = "How long a freed foot takes back to the clip. Pressing one down takes a third."},
{LENGTH(max_drift, "0.2"), .help = "A foot is freed when the clip has it this far from its lock."},
{NUMBER(max_twist, 170, "40"), .unit = LB_UNIT_ANGLE, .help = "Or turned by this much."},
{ROW(avoid_edges, BOOL), .initial = "true",
 .help = "Whether a foot that locks at the edge of a step, or against one, first shuffles clear."},
#undef NUMBER
#undef LENGTH
#undef TIME
    // clang-format on
