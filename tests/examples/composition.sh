#!/bin/sh
# Usage: composition.sh LIMBER
# Bakes the example composition, and checks where the character runs and looks, and what is heard.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$root/examples/assets/." "$scratch"
cd "$scratch"

"$1" demo -o hero.glb >/dev/null
"$1" bake run.comp.json -o run.glb >/dev/null
[ "$(grep -c '"step.wav"' run.manifest.json)" -eq 12 ]
[ "$(grep -c '"particles"' run.manifest.json)" -eq 12 ]

# The path ends a fifth of the way along an edge of the meadow.
"$1" pose run.glb --time 4.4 | awk '
    $1 == "v" && $4 == 13 { height[$2] = $3 }
    $1 == "Root" { x = $2 - 0.2; y = $3 - 0.8 * height[0] - 0.2 * height[1]; z = $4 - 13; print; found = 1 }
    END { exit !found || height[0] < 0.1 || x * x + y * y + z * z > 1e-6 }' meadow.obj -

# The head's +Z is within 10 degrees of the door, though the path heads away from it.
"$1" pose run.glb --time 1.6 | awk '
    $1 == "Head" {
        x = 3.55 - $2; y = 1.9 - $3; z = 10.5 - $4
        along = 2 * ($5 * $7 + $8 * $6) * x + 2 * ($6 * $7 - $8 * $5) * y + (1 - 2 * ($5 * $5 + $6 * $6)) * z
        cosine = along / sqrt(x * x + y * y + z * z)
        print "the head is off by a cosine of " cosine
    }
    END { exit !(cosine > 0.985) }'

# A step is heard each 11 frames of 30: a sound after 0.1 s of silence, in 48 kHz stereo, four frames to a line.
"$1" render run.comp.json -o run.wav >/dev/null
od -A n -v -t d2 -j 44 run.wav | awk '
    $1 * $1 + $2 * $2 > 10000 {
        if (!steps || NR - last > 1200) {
            late = NR / 12000 - steps++ * 11 / 30
            wrong += late < -0.005 || late > 0.02
        }
        last = NR
    }
    END { print steps + 0 " steps, " wrong + 0 " out of time"; exit steps != 12 || wrong }'
