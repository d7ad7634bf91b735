#!/usr/bin/env bash
# Runs Assay's benchmarks on every node of a job, then says which nodes differ from the rest.
#
#   sbatch --nodes=500 assay.sbatch BIN_DIR [FLAGS OF assay_perf_tests]
#   sbatch --nodes=64 --ntasks-per-node=4 --gpus-per-node=4 --cpus-per-task=16 assay.sbatch BIN_DIR
#
# Results and reports go to assay-<job id>/, and the job exits with the verdict's status.
#
#SBATCH --job-name=assay
#SBATCH --output=assay-%j.out
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=20
# Stops a run that is too slow while there is still time to judge the rows that it has finished.
#SBATCH --signal=TERM@120
set -euo pipefail
shopt -s nullglob

bin=${1:?give the folder that holds assay_perf_tests and assay_report}
shift
results=assay-$SLURM_JOB_ID
mkdir "$results"

export OMP_PROC_BIND=${OMP_PROC_BIND:-spread} OMP_PLACES=${OMP_PLACES:-threads}
# Some releases of srun don't inherit --cpus-per-task.
[[ -z ${SLURM_CPUS_PER_TASK:-} ]] || export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK

# Whatever the site's defaults, a rank that fails or finishes first must not stop the others.
srun --kill-on-bad-exit=0 --wait=0 --output="$results/%N-%t.log" \
  "$bin/assay_perf_tests" --assay_out_dir="$results" "$@" || true

status=0
"$bin/assay_report" fleet "$results" --html "$results/fleet.html" || status=$?

# A rank that crashed has left no file for assay_report to miss.
files=("$results"/*.json)
if ((${#files[@]} < SLURM_NTASKS)); then
  echo "FAIL: only ${#files[@]} of $SLURM_NTASKS ranks left a result; see srun's errors above" \
    "and the logs in $results"
  ((status != 0)) || status=3
fi
exit "$status"
