# Compiles the GPU kernels, for HIP and for CUDA side by side.
cmake --preset default >/dev/null

bash -euo pipefail .ci/devices/hip.sh &
hip=$!
if command -v nvcc >/dev/null; then
  bash -euo pipefail .ci/devices/cuda.sh
else
  echo "Skipped CUDA: nvcc is not on the PATH."
fi
wait "$hip"
