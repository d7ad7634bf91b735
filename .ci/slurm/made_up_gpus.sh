#!/bin/bash
# Stands in for the health check on a host with two GPUs. It picks one as CUDA or HIP would, by the
# name of the host, and the one that SICK names fails. Its flags go to the real check in REAL_BIN.
gpus=(0 1)
# narrow LIST: each runtime counts within what the one before has left.
narrow() {
  local left=() place
  for place in ${1//,/ }; do left+=(${gpus[place]:+"${gpus[place]}"}); done
  [[ -z $1 ]] || gpus=("${left[@]}")
}
[[ $SLURMD_NODENAME == nvidia ]] || narrow "${ROCR_VISIBLE_DEVICES:-}"
[[ $SLURMD_NODENAME == nvidia ]] || narrow "${GPU_DEVICE_ORDINAL:-}"
narrow "${CUDA_VISIBLE_DEVICES:-}"

((${#gpus[@]} > 0)) || { echo "FAIL: no GPU" && exit 3; }
echo "on $SLURMD_NODENAME:${gpus[0]}"
[[ $SICK != "$SLURMD_NODENAME:${gpus[0]}" ]] || exit 1
exec "$REAL_BIN/assay_perf_tests" "$@" --assay_size=1e4 --benchmark_min_time=0 --assay_time_limit=100 \
  --kokkos-num-threads=1
