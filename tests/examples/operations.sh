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
"$1" edit in.glb -o in.comp.json -q new-composition 'then' add-block --clip in.glb#Walk 'then' \
    add-block --clip in.glb#Run 'then' add-layer --name Upper 'then' add-marker --name hit --at 0.5 'then' \
    add-object --name Target 'then' embed-clip --from in.glb#Idle --name Pose
echo '{"limber": 1, "type": "comp", "model": "in.glb", "layers": [{"name": "limbs", "blocks": [{"name": "reach",
    "duration": 2, "ik": {"effectors": [{"chain": "left_arm", "keys": [{"position": [0.3, 1, 0.3]}]}]}}]}]}' >reach.comp.json
"$1" schema --operations | sed -n 's/^    //p' >examples
[ -s examples ]
status=0
while read -r example; do
    case $example in
    motion-*) files="in.motion.json -o out.motion.json" ;;
    ik-*) files="reach.comp.json -o out.comp.json" ;;
    path-*) files="route.comp.json -o out.comp.json" ;;
    new-composition*) files="in.glb -o out.comp.json" ;;
    new-asset*) files="in.glb -o out.mask.json" ;;
    extract-clip*) files="in.comp.json -o out.clip.json" ;;
    *-field\ --field* | *-item\ --field* | *-layer\ --name* | *-marker\ --name* | *-object\ --name* | *-block\ --* | \
        *-blocks\ --* | embed-clip* | link-clip*) files="in.comp.json -o out.comp.json" ;;
    bake-controls*) files="in.glb --clip Walk -o out.glb fit-controls --rig controls.rig.json then" ;;
    from-muscles*) files="in.glb --clip Walk -o out.glb to-muscles then" ;;
    *) files="in.glb --clip Walk -o out.glb" ;;
    esac
    echo "$files -q $example" | xargs "$1" edit || { echo "failed: $example" && status=1; }
done <examples
exit "$status"
