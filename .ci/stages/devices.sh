# Compiles the CUDA kernels. Debian's Kokkos is built for OpenMP alone, but its headers hold every
# backend, so a copy of its configuration headers with CUDA switched on is enough to compile.
if ! command -v nvcc >/dev/null; then
  echo "Skipped: nvcc is not on the PATH, so no device code was compiled."
  exit 0
fi

cmake --preset default >/dev/null
kokkos=build/default/provisioned/kokkos/include/kokkos
work=build/ci/devices
mkdir -p "$work/desul/atomics"

# Copies a configuration header of Kokkos, with more lines before its own.
extend() {
  local header=$1
  shift
  { printf '%s\n' "$@" && cat "$kokkos/$header"; } >"$work/$header"
}
extend KokkosCore_config.h '#define KOKKOS_ENABLE_CUDA' '#define KOKKOS_ARCH_NVIDIA_GPU 90' \
  '#define KOKKOS_ARCH_HOPPER' '#define KOKKOS_ARCH_HOPPER90'
extend KokkosCore_Config_SetupBackend.hpp '#include <setup/Kokkos_Setup_Cuda.hpp>'
extend KokkosCore_Config_FwdBackend.hpp '#include <fwd/Kokkos_Fwd_CUDA.hpp>'
{ cat "$kokkos/KokkosCore_Config_DeclareBackend.hpp" && echo '#include <decl/Kokkos_Declare_CUDA.hpp>'; } \
  >"$work/KokkosCore_Config_DeclareBackend.hpp" # CUDA's declarations need the host backend's.
extend desul/atomics/Config.hpp '#define DESUL_ATOMICS_ENABLE_CUDA'

nvcc=(
  nvcc -std=c++20 -arch=sm_90 --extended-lambda --Werror all-warnings -Xcompiler -fopenmp
  -I "$work" -isystem "$kokkos" -I common/include -I perf_tests -I perf_tests/harness/include
  -I build/default/common/testing/include -I build/default/common/format/include
)
# nvcc rewrites host code too, and not always rightly, so a row goes through both of its passes.
"${nvcc[@]}" -x cu -c examples/own_row/own_row.cpp -o "$work/own_row.o" &
"${nvcc[@]}" --cubin .ci/devices/cuda_kernels.cu -o "$work/kernels.cubin"
wait $!

# A kernel is a template, which proves nothing until it is instantiated.
kernels=$(git grep --untracked -h -A1 __global__ -- '*.hpp' | grep -oP '\w+_kernel(?=\()')
declared=$(git grep --untracked -h __global__ -- '*.hpp' | wc -l)
if (($(wc -l <<<"$kernels") != declared)); then
  echo "The name of every __global__ function must end in _kernel." >&2
  exit 1
fi
for kernel in $kernels; do
  if ! grep -q "${#kernel}$kernel" "$work/kernels.cubin"; then
    echo ".ci/devices/cuda_kernels.cu does not instantiate $kernel." >&2
    exit 1
  fi
done
echo "Compiled $declared CUDA kernels."
