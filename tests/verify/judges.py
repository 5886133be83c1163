"""usage: judges.py LIMBER WORK_DIR DATA_DIR

Converts files with Limber, and compares what other programs make of the results with what Limber makes of the sources.
"""

import bisect
import json
import math
import os
import shutil
import struct
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

LIMBER, WORK, DATA = (Path(argument).resolve() for argument in sys.argv[1:])
OUT = WORK / "files"
GLTF_ENDINGS = (".glb", ".gltf", ".vrm", ".vrma")

# Shares of the scene's size. Blender blends rotations linearly between keys, and rebuilds bones from their matrices.
THREE_TOLERANCE = 1e-4
BLENDER_TOLERANCE = 1e-3
# Metres, on frames.
FBX_TOLERANCE = 1e-3

# Real files, each with a clip.
FOR_BOTH = [
    ("gltf/khronos/Fox/Fox.gltf", "Run"),
    ("gltf/khronos/CesiumMan.glb", "0"),
    ("gltf/khronos/RiggedFigure.glb", "0"),
    ("gltf/khronos/AnimatedMorphCube.glb", "0"),
    ("gltf/characters/Knight.glb", "Running_A"),
    ("gltf/characters/kenney/character.glb", "walk"),
    ("bvh/cmu/09_01.bvh", "0"),
    ("bvh/other/mixed_orders_24.bvh", "0"),
    ("bvh/other/six_channel_blender.bvh", "0"),
]
FOR_THREE = [
    *(("gltf/khronos/InterpolationTest.glb", str(clip)) for clip in range(9)),
    ("gltf/khronos/BoxAnimated.glb", "0"),
    ("gltf/compressed/MeshoptCubeTest/MeshoptCubeTest.gltf", "0"),
    ("gltf/vrm/test.vrma", "0"),
    ("gltf/khronos/MorphStressTest.glb", "1"),
    ("gltf/khronos/AnimatedMorphCube-quantized/AnimatedMorphCube.gltf", "0"),
    ("gltf/characters/robot.glb", "1"),
    ("gltf/characters/mannequiny.glb", "run"),
    ("gltf/characters/UniversalAnimationLibrary/AnimationLibrary_Godot_Standard.gltf", "Sword_Attack_RM"),
    ("gltf/generator/Animation_SamplerType/Animation_SamplerType_01.gltf", "0"),
    *((f"gltf/generator/Animation_Skin/Animation_Skin_{number}.gltf", "0") for number in ("01", "09")),
]
AS_BVH = [("bvh/cmu/09_01.bvh", "0"), ("bvh/other/mixed_orders_24.bvh", "0"), ("gltf/khronos/Fox.glb", "Walk")]

AS_FBX = [
    ("gltf/characters/Knight.glb", "Running_A"),
    ("gltf/characters/Knight.glb", "2H_Melee_Attack_Spin"),
    ("gltf/characters/mannequiny.glb", "run"),
    ("gltf/khronos/CesiumMan.glb", "0"),
    ("gltf/khronos/AnimatedMorphCube.glb", "0"),
    ("gltf/khronos/Fox.glb", "Walk"),
    ("bvh/cmu/09_01.bvh", "0"),
    ("bvh/other/mixed_orders_24.bvh", "0"),
    ("fbx/maya_game_sausage_7500_binary_combined.fbx", "0"),
    ("fbx/maya_interpolation_modes_7500_binary.fbx", "0"),
    ("fbx/maya_extrapolate_cube_7700_binary.fbx", "0"),
    ("fbx/maya_post_rotate_order_7500_ascii.fbx", "0"),
]


class Failure(Exception):
    pass


@dataclass
class Job:
    source: Path
    clip: str
    path: Path
    duration: float
    times: list[float]
    start: float

    def __str__(self) -> str:
        return f"{self.source.name}, clip {self.clip}, as {self.path.suffix}"


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False, timeout=600)
    if done.returncode:
        raise Failure(f"{' '.join(map(str, command))} exited {done.returncode}:\n{(done.stdout + done.stderr)[-2000:]}")
    return done.stdout


def ask(name: str, command: list[object], questions: list) -> list:
    jobs, results = WORK / f"{name}-jobs.json", WORK / f"{name}-results.json"
    jobs.write_text(json.dumps(questions))
    results.unlink(missing_ok=True)
    run(*command, jobs, results)
    answers = json.loads(results.read_text())
    if len(answers) != len(questions):
        raise Failure(f"{name} gave {len(answers)} answers to {len(questions)} questions")
    return answers


def judge_validity(demo: Path, sources: list[Path]) -> list[str]:
    pairs = []
    for number, source in enumerate(sources):
        for ending in (".glb", ".gltf") if number % 8 == 0 else (".glb",):
            written = OUT / f"valid-{number}{ending}"
            run(LIMBER, "convert", source, written)
            pairs.append((source, written))
    pairs.append((None, demo))
    command = ["node", WORK / "validate.mjs"]
    errors = ask("validator", command, [str(written) for _, written in pairs])
    faulty = [(source, written, found) for (source, written), found in zip(pairs, errors) if found]
    excusable = sorted({str(source) for source, _, _ in faulty if source and source.suffix in GLTF_ENDINGS})
    inherited = dict(zip(excusable, ask("validator", command, excusable)))
    problems = []
    for source, written, found in faulty:
        added = Counter(e["code"] for e in found) - Counter(e["code"] for e in inherited.get(str(source), []))
        new = [error for error in found if error["code"] in added]
        problems += [f"validator: {written.name}, from {source}: {error}" for error in new[:3]]
    print(f"validator: {len(pairs)} written files, of which {len(faulty)} have errors, {len(problems)} not in the source")
    return problems


def key_times(path: Path, facts: dict) -> list[float]:
    """The frames of a BVH or an FBX, or the keys of a GLB's densest sampler."""
    if path.suffix != ".glb":
        return [frame / facts["frame_rate"] for frame in range(round(facts["duration"] * facts["frame_rate"]) + 1)]
    file = path.read_bytes()
    size = int.from_bytes(file[12:16], "little")
    root = json.loads(file[20 : 20 + size])
    inputs = [root["accessors"][sampler["input"]] for sampler in root["animations"][0]["samplers"]]
    keys = max(inputs, key=lambda accessor: accessor["count"])
    start = 28 + size + root["bufferViews"][keys["bufferView"]].get("byteOffset", 0) + keys.get("byteOffset", 0)
    return list(struct.unpack_from(f"<{keys['count']}f", file, start))


def make_job(name: str, source: Path, clip: str, on_keys: bool, shares: tuple[float, ...] = (0.237, 0.711)) -> Job:
    path = OUT / name
    if source.name.endswith(".comp.json"):
        run(LIMBER, "bake", source, "-o", path)
    else:
        run(LIMBER, "convert", source, path, "--clip", clip)
    facts = json.loads(run(LIMBER, "info", path, "--json"))["clips"][0]
    times = [facts["duration"] * share for share in shares]
    if on_keys:
        keys = key_times(path, facts)
        times = [min(keys, key=lambda key, time=time: abs(key - time)) for time in times]
    return Job(source, clip, path, facts["duration"], times, facts["source_start"])


def our_pose(job: Job, time: float) -> tuple[list[dict], list[tuple], float]:
    """The source's joints and vertices, and the size of its scene."""
    command = [LIMBER, "pose", job.source, "--clip", job.clip, "--time", f"{time:.9f}"]
    joints = json.loads(run(*command, "--json"))["joints"]
    vertices = []
    if job.source.suffix not in (".bvh", ".vrma") and job.path.suffix != ".bvh":
        mesh = job.path.with_suffix(".obj")
        run(*command, "--mesh", mesh)
        vertices = [tuple(map(float, line.split()[1:4])) for line in mesh.read_text().splitlines() if line[:2] == "v "]
    points = vertices + [joint["world"][12:15] for joint in joints]
    return joints, vertices, math.hypot(*(max(axis) - min(axis) for axis in zip(*points)))


def cloud_gap(ours: list[tuple], theirs: list[list[float]], reach: float) -> float:
    """The farthest that some points of either cloud are from the other; infinite beyond `reach`."""
    worst = 0.0
    theirs = [tuple(point) for point in theirs]
    for these, those in ((ours, sorted(set(theirs))), (theirs, sorted(set(ours)))):
        for point in these[:: len(these) // 400 + 1]:
            near = those[bisect.bisect(those, (point[0] - reach,)) : bisect.bisect(those, (point[0] + reach,))]
            worst = max(worst, min((math.dist(point, other) for other in near), default=math.inf))
    return worst


def three_gaps(job: Job, joints: list[dict], answer: dict, size: float) -> list[float]:
    """Compares places, and points along each axis of each node."""
    gaps = [0 if abs(answer["duration"] - job.duration) < 1e-4 else math.inf]
    for index, joint in enumerate(joints):
        ours, theirs = joint["world"], answer["matrices"][joint.get("node", index)]
        gaps.append(math.dist(ours[12:15], theirs[12:15]))
        for axis in (0, 4, 8):
            length = max(math.hypot(*ours[axis : axis + 3]), 1e-9)
            gaps.append(math.dist(ours[axis : axis + 3], theirs[axis : axis + 3]) / length * size / 10)
    return gaps


def blender_gaps(_job: Job, joints: list[dict], answer: dict, _size: float) -> list[float]:
    """Blender turns bones to suit itself, so only places compare. It renames nodes whose names repeat."""
    names = Counter(joint["name"] for joint in joints)
    gaps = [
        math.dist(joint["world"][12:15], answer["places"][joint["name"]])
        for joint in joints
        if names[joint["name"]] == 1 and joint["name"] in answer["places"]
    ]
    return gaps if 2 * len(gaps) >= len(joints) else [math.inf]


def ask_poses(name: str, command: list[object], jobs: list[Job]) -> list:
    return ask(name, command, [{"path": str(job.path), "times": job.times, "start": job.start} for job in jobs])


def judge_poses(name: str, command: list[object], jobs: list[Job], joint_gaps: Callable, tolerance: float) -> list[str]:
    answers = ask_poses(name, command, jobs)
    problems, worst = [], 0.0
    for job, poses in zip(jobs, answers):
        for time, answer in zip(job.times, poses, strict=True):
            joints, vertices, size = our_pose(job, time)
            gaps = {
                "joints": joint_gaps(job, joints, answer, size),
                "vertices": [cloud_gap(vertices, answer["vertices"], 3 * tolerance * size)],
            }
            for what, distances in gaps.items():
                worst = max(worst, max(distances) / size)
                if not all(distance <= tolerance * size for distance in distances):
                    share = max(distances) / size
                    problems.append(f"{name}: {job}, at {time:.3f} s: {what} are off by {share:.1e} of its size")
    print(f"{name}: {len(jobs)} clips; the largest difference is {worst:.1e} of a scene's size")
    return problems


def judge_three(clips: list[tuple[Path, str]]) -> list[str]:
    jobs = [make_job(f"three-{number}.glb", *clip, on_keys=False) for number, clip in enumerate(clips)]
    return judge_poses("three.js", ["node", WORK / "pose_three.mjs"], jobs, three_gaps, THREE_TOLERANCE)


def blender_command() -> list[object]:
    script = Path(__file__).with_name("pose_blender.py")
    # Blender takes its libraries from the first Python on the path, which must be the one installed beside it.
    path = f"PATH={Path(shutil.which('blender') or '').parent}:{os.environ['PATH']}"
    return ["env", path, "blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", script, "--"]


def judge_blender(as_glb: list[tuple[Path, str]], as_bvh: list[tuple[Path, str]]) -> list[str]:
    jobs = [make_job(f"blender-{number}.glb", *clip, on_keys=True) for number, clip in enumerate(as_glb)]
    jobs += [make_job(f"blender-{number}.bvh", *clip, on_keys=True) for number, clip in enumerate(as_bvh)]
    return judge_poses("Blender", blender_command(), jobs, blender_gaps, BLENDER_TOLERANCE)


def judge_fbx(clips: list[tuple[Path, str]]) -> list[str]:
    shares = (0.0, 0.237, 0.43, 0.711, 0.9)
    jobs = [make_job(f"blender-{number}.fbx", *clip, on_keys=True, shares=shares) for number, clip in enumerate(clips)]
    problems = []
    for job, poses in zip(jobs, ask_poses("Blender-FBX", blender_command(), jobs)):
        joint_gap = vertex_gap = 0.0
        for time, answer in zip(job.times, poses, strict=True):
            joints, vertices, size = our_pose(job, time)
            joint_gap = max(joint_gap, *blender_gaps(job, joints, answer, size))
            vertex_gap = max(vertex_gap, cloud_gap(vertices, answer["vertices"], 3 * FBX_TOLERANCE))
        verdict = f"Blender: {job}: joints are off by {joint_gap * 1e3:.3f} mm, vertices by {vertex_gap * 1e3:.3f} mm"
        print(verdict)
        if not max(joint_gap, vertex_gap) <= FBX_TOLERANCE:
            problems.append(verdict)
    return problems


def judge_bake(demo: Path) -> list[str]:
    """What both make of the baked composition of every kind of node, on its frames, against its live evaluation."""
    project = Path(__file__).resolve().parents[2]
    shutil.copy(demo, OUT / "hero.glb")
    for name in ("hill.obj", "door.obj", "step.wav"):
        shutil.copy(project / "examples/assets" / name, OUT)
    source = Path(shutil.copy(project / "tests/composition/every_node.comp.json", OUT))
    jobs = [make_job("baked.glb", source, "0", on_keys=True, shares=(0.1, 0.3, 0.45, 0.65, 0.78, 1.0))]
    (errors,) = ask("validator-bake", ["node", WORK / "validate.mjs"], [str(jobs[0].path)])
    return [
        *(f"validator: baked.glb: {error}" for error in errors),
        *judge_poses("three.js-bake", ["node", WORK / "pose_three.mjs"], jobs, three_gaps, THREE_TOLERANCE),
        *judge_poses("Blender-bake", blender_command(), jobs, blender_gaps, BLENDER_TOLERANCE),
    ]


def real(clips: list[tuple[str, str]]) -> list[tuple[Path, str]]:
    return [(DATA / path, clip) for path, clip in clips] if DATA.is_dir() else []


def main() -> int:
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir()
    demo, demo_clip = OUT / "demo.glb", OUT / "demo.clip.json"
    run(LIMBER, "demo", "-o", demo)
    run(LIMBER, "convert", demo, demo_clip, "--clip", "1")
    demo_clips = [(demo, clip["name"]) for clip in json.loads(run(LIMBER, "info", demo, "--json"))["clips"]]
    if not DATA.is_dir():
        print(f"SKIPPED: the real files, as there is no {DATA}")
    sources = [demo, demo_clip, *sorted(path for path in DATA.rglob("*") if path.suffix in (*GLTF_ENDINGS, ".bvh"))]
    with ThreadPoolExecutor(3) as pool:
        verdicts = [
            pool.submit(judge_validity, demo, sources),
            pool.submit(judge_three, demo_clips + real(FOR_BOTH + FOR_THREE)),
            pool.submit(judge_blender, demo_clips[1:3] + real(FOR_BOTH), demo_clips[1:3] + real(AS_BVH)),
            pool.submit(judge_fbx, demo_clips + real(AS_FBX)),
            pool.submit(judge_bake, demo),
        ]
    problems = []
    for verdict in verdicts:
        try:
            problems += verdict.result()
        except Failure as failure:
            problems.append(str(failure))
    print("\n".join(f"FAILED {problem}" for problem in problems) or "The outside judges agree.")
    return 1 if problems else 0


sys.exit(main())
