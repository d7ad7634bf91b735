# Compiles every CUDA kernel, and a row.
source .ci/devices/switch_on_backend.sh
work=build/ci/devices/cuda
switch_on_backend "$work" CUDA Cuda 'KOKKOS_ARCH_NVIDIA_GPU 90' KOKKOS_ARCH_HOPPER KOKKOS_ARCH_HOPPER90

nvcc=(nvcc -std=c++20 -arch=sm_90 --extended-lambda --Werror all-warnings -Xcompiler -fopenmp "${includes[@]}")
"${nvcc[@]}" --cubin .ci/devices/gpu_kernels.cu -o "$work/kernels.cubin"
# nvcc rewrites host code too, and not always rightly, so a row goes through both of its passes.
"${nvcc[@]}" -x cu -c examples/own_row/own_row.cpp -o "$work/own_row.o"

# A kernel is a template, which proves nothing until it is instantiated.
kernels=$(git grep --untracked -h -A1 __global__ -- '*.hpp' | grep -oP '\w+_kernel(?=\()')
declared=$(git grep --untracked -h __global__ -- '*.hpp' | wc -l)
if (($(wc -l <<<"$kernels") != declared)); then
  echo "The name of every __global__ function must end in _kernel." >&2
  exit 1
fi
for kernel in $kernels; do
  if ! grep -q "${#kernel}$kernel" "$work/kernels.cubin"; then
    echo ".ci/devices/gpu_kernels.cu does not instantiate $kernel." >&2
    exit 1
  fi
done
echo "Compiled $declared CUDA kernels."
