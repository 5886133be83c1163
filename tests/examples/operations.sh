#!/bin/sh
# Usage: operations.sh LIMBER
# Runs the example of every operation in the reference on the demo character's walk, or on motion curves.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$(dirname "$0")/../../examples/assets/controls.rig.json" "$scratch"
cd "$scratch"

"$1" demo -o demo.glb >/dev/null
"$1" convert demo.glb in.glb --no-meshes -q
echo '{"limber": 1, "type": "motion", "position": {"z": {"keys": [{"time": 5, "value": 1}]}}}' >in.motion.json
echo '{"limber": 1, "type": "comp", "model": "in.glb", "layers": [{"name": "way", "blocks": [{"name": "route",
    "duration": 2, "trajectory": {"path": {"points": [{}, {"position": [0, 0, 3]}]}}}]}]}' >route.comp.json
"$1" schema --operations | sed -n 's/^    //p' >examples
[ -s examples ]
status=0
while read -r example; do
    case $example in
    motion-*) files="in.motion.json -o out.motion.json" ;;
    path-*) files="route.comp.json -o out.comp.json" ;;
    bake-controls*) files="in.glb --clip Walk -o out.glb fit-controls --rig controls.rig.json then" ;;
    from-muscles*) files="in.glb --clip Walk -o out.glb to-muscles then" ;;
    *) files="in.glb --clip Walk -o out.glb" ;;
    esac
    echo "$files -q $example" | xargs "$1" edit || { echo "failed: $example" && status=1; }
done <examples
exit "$status"
