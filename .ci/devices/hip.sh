# Checks the kernels for an AMD GPU, in the compiler's host and device passes. It makes no code.
source .ci/devices/switch_on_backend.sh
work=build/ci/devices/hip
switch_on_backend "$work" HIP HIP 'KOKKOS_ARCH_AMD_GPU "gfx90a"' KOKKOS_ARCH_AMD_GFX90A

rocm=$PWD/build/ci/devices/rocm
[[ -d $rocm/usr ]] || cmake -DINTO="$rocm" -P .ci/devices/UnpackHipHeaders.cmake

clang++-19 -std=c++20 -x hip --offload-arch=gfx90a -nogpulib --rocm-path="$rocm/usr" -fopenmp \
  -Wall -Wextra -Wshadow -Werror -fsyntax-only "${includes[@]}" .ci/devices/gpu_kernels.cu
echo "Checked the HIP kernels for gfx90a."
