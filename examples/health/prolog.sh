#!/bin/bash
# A Slurm prolog that checks the job's GPUs, all at once. If one fails, Slurm drains the node and
# requeues the job. The verdicts go to a log. See docs/health.md.
#
# In slurm.conf:  Prolog=/etc/slurm/prolog.sh

# Slurm gives a prolog no PATH and none of the job's environment, so edit these three.
program=${ASSAY_PERF_TESTS:-/opt/assay/bin/assay_perf_tests}
log=${ASSAY_HEALTH_LOG:-/var/log/assay_health.log}
floors=() # For an H100: floors=(--assay_require='stream/*=85%')

# Slurm numbers GPUs in the order of the bus. A job without any is not checked: the node's GPUs may
# be busy with other jobs.
export CUDA_DEVICE_ORDER=PCI_BUS_ID
IFS=, read -ra gpus <<<"${CUDA_VISIBLE_DEVICES:-}"

check() {
  local verdict status
  verdict=$(CUDA_VISIBLE_DEVICES=$1 "$program" --assay_health "${floors[@]}" 2>&1)
  status=$?
  printf '%(%F %T)T job %s, GPU %s: %s\n' -1 "${SLURM_JOB_ID:-none}" "$1" "$verdict" >>"$log"
  # Status 4 says that the values were right, but that there is no floor to judge the speed by.
  ((status == 4)) || return $status
}

checks=()
for gpu in "${gpus[@]}"; do
  check "$gpu" &
  checks+=($!)
done

status=0
for pid in "${checks[@]}"; do wait "$pid" || status=$?; done
exit $status
