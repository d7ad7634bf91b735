#!/usr/bin/env bash
# Runs Assay's conformance tests and benchmarks on every node of a job, then says which nodes are
# wrong, slow or missing.
#
#   sbatch --nodes=500 assay.sbatch BIN_DIR [FLAGS OF assay_perf_tests]
#   sbatch --nodes=64 --ntasks-per-node=4 --gpus-per-node=4 --cpus-per-task=16 assay.sbatch BIN_DIR
#
# From the environment:
#   ASSAY_BASELINE   a result that each node is also held against
#   ASSAY_SETTINGS   a file of floors and tolerances
#   ASSAY_STRICT     if not empty, what could not be told fails
#   ASSAY_TESTS      the tests to run, as GoogleTest's filter; Kokkos* if unset, and none if empty
#
# Results and reports go to assay-<job id>/, and the job exits with the verdict's status.
#
#SBATCH --job-name=assay
#SBATCH --output=assay-%j.out
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=30
# A second try, on other nodes, would hide the node that failed.
#SBATCH --no-requeue
# Stops a run that is too slow while there is still time to judge the rows that it has finished.
#SBATCH --signal=TERM@120
set -euo pipefail

bin=${1:?give the folder that holds the programs of Assay}
shift
tests=${ASSAY_TESTS-Kokkos*}
# A mistyped name must not cost the whole job.
ls ${ASSAY_BASELINE:+"$ASSAY_BASELINE"} ${ASSAY_SETTINGS:+"$ASSAY_SETTINGS"} >/dev/null || exit 2
results=assay-$SLURM_JOB_ID
mkdir "$results" || exit 2

# Some releases of Slurm set SLURM_NTASKS only if --ntasks was given.
ranks=${SLURM_NTASKS:-$((SLURM_JOB_NUM_NODES * ${SLURM_NTASKS_PER_NODE:-1}))}
scontrol show hostnames "$SLURM_JOB_NODELIST" >"$results/hosts.txt"

export OMP_PROC_BIND=${OMP_PROC_BIND:-spread} OMP_PLACES=${OMP_PLACES:-threads}
# Some releases of srun don't inherit --cpus-per-task.
[[ -z ${SLURM_CPUS_PER_TASK:-} ]] || export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK

# Whatever the site's defaults, a rank that fails or finishes first must not stop the others.
on_every_rank() {
  srun --ntasks="$ranks" --kill-on-bad-exit=0 --wait=0 --output="$results/%N-%t.$1.log" \
    "$bin/$1" --assay_out_dir="$results" "${@:2}"
}

ranks_status=0
[[ -z $tests ]] || on_every_rank assay_unit_tests --gtest_filter="$tests" || ranks_status=$?
on_every_rank assay_perf_tests "$@" || ranks_status=$?

"$bin/assay_report" fleet "$results" --expect "$ranks" --expect "$results/hosts.txt" \
  ${ASSAY_BASELINE:+--baseline "$ASSAY_BASELINE"} ${ASSAY_SETTINGS:+--settings "$ASSAY_SETTINGS"} \
  ${ASSAY_STRICT:+--strict} --html "$results/fleet.html" --csv "$results/fleet.csv" \
  --failed-hosts "$results/drain.txt" --rerun-hosts "$results/rerun.txt"

# If a program started on no node, the report has nothing to miss it by.
if ((ranks_status != 0)); then
  echo "FAIL: srun ended with status $ranks_status; see its errors above and the logs in $results"
  exit 3
fi
