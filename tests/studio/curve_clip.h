// A small clip of 2 s at 10 frames a second, with a track of each kind that the curve view treats apart.
#ifndef LB_TESTS_STUDIO_CURVE_CLIP_H
#define LB_TESTS_STUDIO_CURVE_CLIP_H

enum {
    SWING_TRACK,
    SLIDE_TRACK,
    TURN_TRACK,
    SPRITE_TRACK
};

static const char curve_clip[] =
    "{\"limber\": 1, \"type\": \"clip\", \"name\": \"Bend\", \"duration\": 2, \"frame_rate\": 10, \"tracks\": [\n"
    "{\"path\": \"Arm\", \"property\": \"rotation\", \"type\": \"euler\", \"curves\": [{\"segment\": \"hermite\", "
    "\"keys\": [{\"time\": 0, \"value\": 0}, {\"time\": 1, \"value\": 40}, {\"time\": 2, \"value\": 90}]}, null, "
    "null]},\n"
    "{\"path\": \"Arm\", \"property\": \"translation\", \"type\": \"vector\", \"curves\": [null, {\"keys\": "
    "[{\"time\": 0.2, \"value\": 3}, {\"time\": 0.8, \"value\": 5}, {\"time\": 1.6, \"value\": 4}]}, null]},\n"
    "{\"path\": \"Head\", \"property\": \"rotation\", \"type\": \"quaternion\", \"curves\": ["
    "{\"keys\": [{\"time\": 0, \"value\": 0}, {\"time\": 1.2, \"value\": 0.6}, {\"time\": 2, \"value\": 0}]},"
    "{\"keys\": [{\"time\": 0, \"value\": 0}, {\"time\": 1.2, \"value\": 0}, {\"time\": 2, \"value\": 0}]},"
    "{\"keys\": [{\"time\": 0, \"value\": 0}, {\"time\": 1.2, \"value\": 0}, {\"time\": 2, \"value\": 0}]},"
    "{\"keys\": [{\"time\": 0, \"value\": 1}, {\"time\": 1.2, \"value\": 0.8}, {\"time\": 2, \"value\": 1}]}]},\n"
    "{\"path\": \"Head\", \"property\": \"sprite\", \"type\": \"reference\", \"references\": [\"calm\", \"<grin> & "
    "co\"], "
    "\"curves\": [{\"segment\": \"hold\", \"keys\": [{\"time\": 0, \"value\": 0}, {\"time\": 1, \"value\": 1}]}]}]}\n";

#endif
