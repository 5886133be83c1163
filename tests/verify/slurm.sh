#!/bin/sh
# Runs `limber batch --slurm` on a real Slurm of one node, and compares the outputs with a local run's.
# Usage, as root: slurm.sh LIMBER. It needs Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
# The cluster lives in a temporary folder and in a network namespace that has only loopback.
set -eu
limber=$(realpath "$1")
if [ "${2:-}" != inside ]; then
    exec unshare --net "$0" "$limber" inside
fi
ip link set lo up
# Slurm resolves no address on a host whose only one is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

work=$(mktemp -d)
daemons=
stop() {
    # shellcheck disable=SC2086 # A list of ids.
    [ -z "$daemons" ] || kill $daemons 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap stop EXIT
trap 'exit 1' INT TERM

fail() {
    find "$work" -name '*.log' -exec tail -n 20 {} +
    echo "slurm: $1"
    exit 1
}

# Repeats a command for up to two minutes.
await() {
    deadline=$(($(date +%s) + 120))
    until "$@"; do
        [ "$(date +%s)" -lt "$deadline" ] || fail "gave up waiting for: $*"
        sleep 0.5
    done
}

is_idle() { [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; }
is_empty() { waiting=$(squeue --noheader) && [ -z "$waiting" ]; }

chmod 755 "$work"
mkdir "$work/state" "$work/spool"
export SLURM_CONF="$work/slurm.conf"
cat >"$SLURM_CONF" <<END
ClusterName=limber
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node Default=YES State=UP
END

mungekey --create --keyfile="$work/munge.key"
munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" --pid-file="$work/munge.pid" \
    --seed-file="$work/munge.seed" >"$work/munged.log" 2>&1 &
daemons=$!
await test -S "$work/munge.socket"
slurmctld -D >"$work/slurmctld.log" 2>&1 &
daemons="$! $daemons"
slurmd -D -N node >"$work/slurmd.log" 2>&1 &
daemons="$! $daemons"
await is_idle

# Twelve edits, and a pack of them all, which no one shard can make.
make_library() {
    mkdir "$1"
    "$limber" demo --quiet -o "$1/hero.glb"
    jobs='' outputs=''
    for job in 1 2 3 4 5 6 7 8 9 10 11 12; do
        jobs="$jobs{\"command\": \"edit\", \"inputs\": [\"hero.glb#Walk\"], \"output\": \"out/$job.glb\",
                    \"flags\": [\"--only\", \"stretch\", \"--factor\", $job]},"
        outputs="$outputs${outputs:+,}\"out/$job.glb\""
    done
    printf '{"limber": 1, "type": "queue", "jobs": [%s {"command": "pack", "inputs": [%s], "output": "out/all.lbp"}]}' \
        "$jobs" "$outputs" >"$1/all.queue.json"
}

# shellcheck disable=SC2016 # The name is to stay text.
remote="$work/it's "'$(touch "$SLURM_CONF.ran") 100%j'
make_library "$work/local"
make_library "$remote"
"$limber" batch --quiet "$work/local/all.queue.json"
"$limber" batch "$remote/all.queue.json" --slurm --shards 3 --sbatch=--time=5
await is_empty

diff -r "$work/local/out" "$remote/out" || fail "the outputs differ from a local run's"
[ ! -e "$SLURM_CONF.ran" ] || fail "a file's name was run"
[ "$(cat "$remote"/.all.records/slurm-*.log | grep -c '^13 jobs: 4 done')" = 3 ] || fail "the shards are not even"
grep -qx '13 jobs: 1 done, 12 up to date' "$remote"/.all.records/slurm-*.log || fail "the last job did not pack"
echo "slurm: 3 shards and a last job wrote the same 13 files as a local run"
