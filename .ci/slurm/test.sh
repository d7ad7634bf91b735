#!/usr/bin/env bash
# Usage, in namespaces of its own: test.sh BIN_DIR REFRAME
export REAL_BIN=$1
reframe=$2
root=$PWD
source unit_tests/support/expect.sh
# shellcheck source=.ci/slurm/cluster.sh
source "$root/.ci/slurm/cluster.sh"
start_cluster

mkdir bin
for name in assay_unit_tests assay_perf_tests assay_report; do
  ln -s "$root/.ci/slurm/sick_program.sh" "bin/$name"
done
# All hosts share this machine's cores, so their speeds mean nothing.
echo '--tolerance 99.99' >lenient.txt
export OMP_NUM_THREADS=1 OMP_PROC_BIND=false FAULT=none:none ASSAY_SETTINGS=lenient.txt
export ASSAY_TESTS='KokkosDefects*min_max*'
rows=(--benchmark_filter=stream/triad/kokkos/double --assay_size=1e4 --benchmark_min_time=1e-4)

has() { grep -qE -- "$1" "$2" || fail "$2 lacks $1:" "$(cat "$2")"; }
has_ended() { [[ -z $(squeue --noheader --name=assay,assay-verdict) ]]; }

# submit SBATCH_FLAGS...: sets $job and $results.
submit() {
  wait_until all_hosts_are_idle
  job=$(sbatch --parsable --nodes=4 "$@" "$root/examples/slurm/assay.sbatch" "$PWD/bin" "${rows[@]}")
  results=assay-$job
}

# ends_with STATUS TEXT
ends_with() {
  wait_until has_ended
  has "$2" "$results.out"
  scontrol show job "$job" >job.txt
  has "ExitCode=$1:" job.txt
}

# lists TO_DRAIN TO_RUN_AGAIN
lists() {
  [[ $(paste -sd ' ' "$results/drain.txt") == "$1" && $(paste -sd ' ' "$results/rerun.txt") == "$2" ]] ||
    fail "It should drain '$1' and run '$2' again:" "$(tail "$results"/{drain,rerun,verdict}.txt)"
}

is_refused() {
  ends_with 2 "$1"
  [[ ! -e $results ]] || fail "The job should have been refused before it started."
}

is_measuring() { grep -qs stream/triad "$results/$1"-?.json; }

echo "A healthy job"
submit
ends_with 0 '^PASS: 4 nodes ok'
lists '' ''

echo "A wrong result, and a rank that crashes"
FAULT=c2:is_wrong submit
ends_with 1 '^FAIL: 1 row WRONG on c2'
lists c2 ''
FAULT=c3:crashes submit
ends_with 3 '^FAIL: no benchmarks on c3'
lists '' c3
FAULT='c*:crashes' submit
ends_with 3 '^FAIL: no host left a result of assay_perf_tests'
lists '' 'c1 c2 c3 c4'

echo "A host goes down; then the one that runs the script"
for host in c3 c1; do
  FAULT=$host:takes_long submit
  for other in c{1..4}; do wait_until is_measuring "$other"; done
  wait_until eval "[[ \$(grep -l assay_incomplete $results/*.json | wc -l) == 1 ]]"
  cut_power_of "$host"
  # Slurm keeps a job that has lost its script until the time limit, for which this stands.
  [[ $host != c1 ]] || scancel "$job"
  wait_until has_ended
  has "^FAIL: an incomplete run on $host" "$results/verdict.txt"
  lists '' "$host"
  restore_power_of "$host"
done

echo "A rank ignores SIGTERM; the time limit comes for all"
FAULT=c2:sticks ASSAY_RESERVE=54 submit --time=1
ends_with 3 '^FAIL: an incomplete run on c2[;.]'
has 'while stream/triad/kokkos/double/10000 was running' "$results.out"
lists '' c2
FAULT='c*:takes_long' ASSAY_RESERVE=56 submit --time=1
ends_with 3 '^FAIL: an incomplete run on c1'
lists '' 'c1 c2 c3 c4'

echo "Noisy hosts under --strict"
FAULT='c*:is_noisy' ASSAY_STRICT=1 ASSAY_SETTINGS='' submit
ends_with 3 '^FAIL: .*too noisy'
lists '' 'c1 c2 c3 c4'

echo "Mistakes are refused at once"
echo "--require 'steam/*=1GB/s'" >typo.txt
echo "--require 'stream/*=85%'" >no_peak.txt
ASSAY_SETTINGS=typo.txt submit
is_refused 'steam/\*'
ASSAY_SETTINGS=no_peak.txt submit
is_refused 'has no known peak'
ASSAY_TESTS='Kokos*' submit
is_refused 'matches no test'
submit --partition=gpu --nodes=3 --gpus-per-node=2
is_refused 'the job has 6 GPUs but 3 ranks'
submit --partition=gpu --nodes=3 --gpus-per-node=2 --ntasks-per-node=2
ends_with 0 '^PASS: 6 nodes ok'

# use_prolog SICK_GPU FLOORS
use_prolog() {
  sed "s|^floors=()|floors=($2)|" "$root/examples/health/prolog.sh" >prolog.sh
  printf '#!/bin/bash\n%s\nexec /bin/bash %s\n' "export REAL_BIN='$REAL_BIN' SICK=$1 \
    ASSAY_PERF_TESTS='$root/.ci/slurm/made_up_gpus.sh' ASSAY_HEALTH_LOG=$PWD/health.txt" "$PWD/prolog.sh" >prolog
  rm -f health.txt
}
run_on_every_gpu() { timeout 60 srun --partition=gpu --nodes=3 --gpus-per-node=2 true; }

echo "The prolog checks each GPU of each vendor, and a mistyped floor drains no host"
for floors in '' "'--assay_require=steam/*=1B/s'"; do
  use_prolog none "$floors"
  run_on_every_gpu
  wait_until all_hosts_are_idle
  for host in amd nvidia any; do for gpu in 0 1; do has "GPU $gpu: on $host:$gpu" health.txt; done; done
done
has 'ERROR: NOT CHECKED AGAINST YOUR FLOORS' health.txt
use_prolog amd:1 "$floors"
run_on_every_gpu >/dev/null 2>&1 || true
[[ $(sinfo --noheader --states=drain --format=%N) == amd ]] || fail "Only amd should be drained:" "$(sinfo)"
printf '#!/bin/sh\n' >prolog

echo "ReFrame"
# check SCHEDULER LAUNCHER TASKS STATUS TEXT
check() {
  rm -rf stage output
  cat >site.yaml <<END
{"systems": [{"name": "test", "hostnames": [".*"], "partitions": [{"name": "cpu", "scheduler": "$1",
  "launcher": "$2", "environs": ["builtin"]}]}]}
END
  program=$reframe expect "$4" "$5" -C site.yaml -c "$root/examples/reframe/assay_check.py" -r \
    --report-file=report.json --keep-stage-files -S "bin_dir=$PWD/bin" -S "num_tasks=$3" -S num_tasks_per_node=2 \
    -S "test_filter=$ASSAY_TESTS" -S "flags=$(IFS=, && echo "${rows[*]}")" -S report_flags=--tolerance=99.99
}
export HOME=$PWD OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_if_base_retain_loopback=1 OMPI_MCA_oob_tcp_if_include=lo
check local mpirun 8 0 PASSED
(($(find stage -name '*.tests.json' | wc -l) == 8)) || fail "The tests should run on all 8 ranks:" "$(find stage)"
FAULT=c4:crashes check squeue srun 8 1 'no benchmarks on c4'
