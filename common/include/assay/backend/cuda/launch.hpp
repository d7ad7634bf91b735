#pragma once

#include <assay/detail/index.hpp>

#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

namespace assay::backend::cuda {

inline void check(cudaError_t status, const char* what) {
  if (status != cudaSuccess) {
    throw std::runtime_error(std::string(what) + ": " + cudaGetErrorString(status));
  }
}

template <class... Parameters, class... Arguments>
void launch_with(cudaLaunchAttribute* attribute, const char* label, const Kokkos::Cuda& exec,
                 void (*kernel)(Parameters...), detail::Index blocks, dim3 threads,
                 const Arguments&... arguments) {
  if (blocks == 0) return;
  const cudaLaunchConfig_t config{
      dim3(static_cast<unsigned>(blocks)), threads, 0, exec.cuda_stream(), attribute,
      attribute != nullptr ? 1U : 0U};
  check(cudaSetDevice(exec.cuda_device()), label);
  const bool traced = Kokkos::Tools::profileLibraryLoaded();
  if (traced) Kokkos::Profiling::pushRegion(label);
  const cudaError_t status = cudaLaunchKernelEx(&config, kernel, arguments...);
  if (traced) Kokkos::Profiling::popRegion();
  check(status, label);
}

/// Launches a kernel on the instance's device and stream, inside a Kokkos Tools region.
template <class Kernel, class... Arguments>
void launch(const char* label, const Kokkos::Cuda& exec, Kernel* kernel, detail::Index blocks,
            dim3 threads, const Arguments&... arguments) {
  launch_with(nullptr, label, exec, kernel, blocks, threads, arguments...);
}

/// From Hopper on, hides the launch of a kernel behind the end of the one before it, its leader.
/// The kernel must call wait_for_leader() before it touches memory.
template <auto Kernel, class... Arguments>
void launch_follower(const char* label, const Kokkos::Cuda& exec, detail::Index blocks,
                     dim3 threads, const Arguments&... arguments) {
  static const bool waits = [label] {
    cudaFuncAttributes compiled{};
    check(cudaFuncGetAttributes(&compiled, Kernel), label);
    return compiled.ptxVersion >= 90;
  }();
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  launch_with(waits ? &early : nullptr, label, exec, Kernel, blocks, threads, arguments...);
}

__device__ inline void let_follower_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

__device__ inline void wait_for_leader() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

}  // namespace assay::backend::cuda
