#!/bin/bash
# A Slurm prolog that checks the job's GPUs, all at once. If one fails, Slurm drains the node and
# requeues the job. The verdicts go to a log. See docs/health.md.
#
# In slurm.conf:  Prolog=/etc/slurm/prolog.sh

# Slurm gives a prolog no PATH and none of the job's environment, so edit these three.
program=${ASSAY_PERF_TESTS:-/opt/assay/bin/assay_perf_tests}
log=${ASSAY_HEALTH_LOG:-/var/log/assay_health.log}
floors=() # For an H100: floors=(--assay_require='stream/*=85%')

# Slurm names the job's GPUs in the variable of their vendor or, if it doesn't know that, in those of
# all. HIP obeys CUDA's too, but counts within AMD's list, so only one of them may stay. A job
# without GPUs is not checked: the node's may be busy with other jobs.
gpus=()
variables=()
for variable in CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES ZE_AFFINITY_MASK; do
  [[ -n ${!variable:-} && ${!variable} != NoDevFiles ]] || continue
  ((${#gpus[@]} > 0)) || IFS=, read -ra gpus <<<"${!variable}"
  [[ $variable == ROCR_* && ${#variables[@]} -gt 0 ]] || variables+=("$variable")
done
unset CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES HIP_VISIBLE_DEVICES GPU_DEVICE_ORDINAL ZE_AFFINITY_MASK
export CUDA_DEVICE_ORDER=PCI_BUS_ID # Slurm numbers GPUs in the order of the bus.

note() { printf '%(%F %T)T job %s, GPU %s: %s\n' -1 "${SLURM_JOB_ID:-none}" "$gpu" "$*" >>"$log"; }

# Status 2 is a mistake in the flags, and 126 and 127 one in the program's path. Neither is the node's.
is_our_mistake() { (($1 == 2 || $1 == 126 || $1 == 127)); }

check() {
  local verdict status
  for variable in "${variables[@]}"; do export "$variable=$gpu"; done
  verdict=$("$program" --assay_health "$@" 2>&1)
  status=$?
  if is_our_mistake $status; then
    verdict="ERROR: NOT CHECKED${1:+ AGAINST YOUR FLOORS}; mend $0: $verdict"
    echo "$verdict" >&2
    /usr/bin/logger --priority=daemon.err --tag=assay -- "$verdict" 2>/dev/null
  fi
  note "$verdict"
  if is_our_mistake $status; then
    (($# == 0)) || check # The default floor still finds a GPU that is wrong or sick.
    return
  fi
  # Status 4 says that the values were right, but that there is no floor to judge the speed by.
  ((status == 4)) || return $status
}

checks=()
for gpu in "${gpus[@]}"; do
  check "${floors[@]}" &
  checks+=($!)
done

status=0
for pid in "${checks[@]}"; do wait "$pid" || status=$?; done
exit $status
