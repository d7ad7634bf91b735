#!/usr/bin/env bash
# Runs Assay's conformance tests and benchmarks on every node of a job, then says which hosts to
# drain and which to run again. docs/accepting.md is the guide.
#
#   sbatch --nodes=500 assay.sbatch BIN_DIR [FLAGS OF assay_perf_tests]
#   sbatch --nodes=64 --ntasks-per-node=4 --gpus-per-node=4 --cpus-per-task=16 assay.sbatch BIN_DIR
#   sbatch --nodes=500 --time=70 assay.sbatch BIN_DIR --assay_soak=1h
#
# From the environment:
#   ASSAY_BASELINE   a result that each node is also held against
#   ASSAY_SETTINGS   a file of floors and tolerances
#   ASSAY_STRICT     if not empty, what could not be told fails
#   ASSAY_TESTS      the tests to run, as GoogleTest's filter; Kokkos* if unset, and none if empty
#   ASSAY_ANY_GPUS   if not empty, the job may have more or fewer GPUs than ranks
#   ASSAY_RESERVE    the seconds before the time limit at which the ranks are stopped; 120 if unset
#
# Results and reports go to assay-<job id>/, and the job exits with the verdict's status.
#
#SBATCH --job-name=assay
#SBATCH --output=assay-%j.out
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=30
# A node that goes down must not end the job, and a second try on other nodes would hide it.
#SBATCH --no-kill
#SBATCH --no-requeue
set -euo pipefail

refuse() {
  echo "assay.sbatch: $*. Nothing was run." >&2
  exit 2
}

(($# > 0)) || refuse "give the folder that holds the programs of Assay"
bin=$1
shift
tests=${ASSAY_TESTS-Kokkos*}
reserve=${ASSAY_RESERVE:-120}
results=$PWD/assay-$SLURM_JOB_ID
# Some releases of Slurm set SLURM_NTASKS only if --ntasks was given.
ranks=${SLURM_NTASKS:-$((SLURM_JOB_NUM_NODES * ${SLURM_NTASKS_PER_NODE:-1}))}
criteria=(${ASSAY_BASELINE:+--baseline "$ASSAY_BASELINE"} ${ASSAY_SETTINGS:+--settings "$ASSAY_SETTINGS"}
  ${ASSAY_STRICT:+--strict})

export OMP_PROC_BIND=${OMP_PROC_BIND:-spread} OMP_PLACES=${OMP_PLACES:-threads}
# Some releases of srun don't inherit --cpus-per-task.
[[ -z ${SLURM_CPUS_PER_TASK:-} ]] || export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK

# Before it starts

# Slurm says JOB_GRES=gpu:8, or with types gpu:a100:4,gpu:h100:4.
gpus_of_the_job() {
  scontrol --details show job "$SLURM_JOB_ID" | sed -n 's/^ *JOB_GRES=//p' | tr , '\n' |
    awk -F: '$1 == "gpu" || $1 == "gres/gpu" { sum += $NF } END { print sum + 0 }'
}

# Only status 2 is the user's mistake. Any other may be this host's, which the run will show.
try_out() {
  local status=0
  timeout --kill-after=5 60 "$@" >/dev/null || status=$?
  ((status != 2)) || refuse "${1##*/} refuses its flags or files, as it says above"
}

for program in assay_report assay_perf_tests ${tests:+assay_unit_tests}; do
  [[ -x $bin/$program ]] || refuse "there is no program $bin/$program"
done
[[ $reserve =~ ^[1-9][0-9]*$ ]] || refuse "ASSAY_RESERVE takes seconds, not '$reserve'"
gpus=$(gpus_of_the_job)
if ((gpus > 0 && gpus != ranks)) && [[ -z ${ASSAY_ANY_GPUS:-} ]]; then
  refuse "the job has $gpus GPUs but $ranks ranks, and each rank tests one GPU. Give" \
    "--ntasks-per-node the number of GPUs of a host, or set ASSAY_ANY_GPUS=1"
fi
[[ -z $tests ]] || try_out "$bin/assay_unit_tests" --gtest_list_tests --gtest_filter="$tests"
try_out "$bin/assay_perf_tests" "$@" --assay_dry_run ${ASSAY_BASELINE:+--assay_baseline="$ASSAY_BASELINE"} \
  ${ASSAY_SETTINGS:+--assay_settings="$ASSAY_SETTINGS"}

# Without a time limit, Slurm gives a word in the place of a number.
end=$(SLURM_TIME_FORMAT=%s squeue --noheader --jobs="$SLURM_JOB_ID" --format=%e)
[[ $end =~ ^[0-9]+$ ]] || end=$(date --date='10 years' +%s)
(($(date +%s) < end - reserve)) || refuse "the time limit leaves nothing beyond the $reserve s kept for the verdict"

mkdir "$results" || refuse "the folder for the results can't be made"
scontrol show hostnames "$SLURM_JOB_NODELIST" >"$results/hosts.txt"

# The verdict

# If a program started on no node, the report has nothing to miss it by.
program_without_results() {
  local files
  files=$(find "$results" -name '[^.]*.json')
  [[ -z $tests || $files == *.tests.json* ]] || echo assay_unit_tests
  grep -qv -e '\.tests\.json$' -e '^$' <<<"$files" || echo assay_perf_tests
}

judge() {
  local status=0 absent
  absent=$(program_without_results | paste -sd ' ')
  "$bin/assay_report" fleet "$results" --expect "$ranks" --expect "$results/hosts.txt" "${criteria[@]}" \
    --html "$results/fleet.html" --csv "$results/fleet.csv" --failed-hosts "$results/drain.txt" \
    --rerun-hosts "$results/rerun.txt" >"$results/verdict.txt" 2>&1 || status=$?
  if [[ -n $absent ]] && ((status != 1)); then
    rm -f "$results"/fleet.{html,csv} # They may say PASS.
    touch "$results/drain.txt"
    grep -vxFf "$results/drain.txt" "$results/hosts.txt" >"$results/rerun.txt" || true
    echo "FAIL: no host left a result of ${absent/ / or }. Read the logs in $results, and run again." \
      >"$results/verdict.txt"
    status=3
  fi
  cat "$results/verdict.txt"
  return $status
}

# If the host of this script goes down, or the job is cancelled, a second job gives the verdict.
{
  echo '#!/usr/bin/env bash'
  declare -p bin tests results ranks criteria
  declare -f program_without_results judge
  echo judge
} >"$results/judge.sh"
stand_in=$(sbatch --parsable --job-name=assay-verdict --dependency="afterany:$SLURM_JOB_ID" --nodes=1 \
  --ntasks=1 --time=10 --partition="$SLURM_JOB_PARTITION" ${SLURM_JOB_ACCOUNT:+--account="$SLURM_JOB_ACCOUNT"} \
  ${SLURM_JOB_RESERVATION:+--reservation="$SLURM_JOB_RESERVATION"} --output="$results/verdict-job.log" \
  "$results/judge.sh") || echo "If this host goes down, get the verdict with: bash $results/judge.sh"

# The run

# Each rank goes through both programs by itself, so none waits for one that is stuck. Its results
# get Slurm's name for its host, which is the one to drain.
# shellcheck disable=SC2016 # The rank's shell expands these.
rank='export ASSAY_HOST_NAME=$SLURMD_NODENAME
[ -z "$2" ] || "$0/assay_unit_tests" --assay_out_dir="$1" --gtest_filter="$2"
out=$1 && shift 2 && exec "$0/assay_perf_tests" --assay_out_dir="$out" "$@"'
# Whatever the site's defaults, a rank that fails or finishes first must not stop the others.
srun --ntasks="$ranks" --no-kill --kill-on-bad-exit=0 --wait=0 --output="$results/%N-%t.log" \
  sh -c "$rank" "$bin" "$results" "$tests" "$@" &
step=$!

# Returns whether the ranks have ended by that time.
ranks_end_by() {
  while kill -0 "$step" 2>/dev/null; do
    (($(date +%s) < $1)) || return 1
    sleep 0.2
  done
}

# A rank that outlives even SIGKILL is left to Slurm. What it had finished is in its file.
if ! ranks_end_by $((end - reserve)); then
  echo "The time limit is near, so the ranks are stopped."
  scancel --signal=TERM "$SLURM_JOB_ID" || true
  ranks_end_by $(($(date +%s) + 3)) || kill "$step" || true
  ranks_end_by $(($(date +%s) + 3)) || true
fi

status=0
judge || status=$?
[[ -z $stand_in ]] || scancel "${stand_in%%;*}" || true
exit $status
