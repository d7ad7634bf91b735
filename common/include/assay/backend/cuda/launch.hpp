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

/// A block's dynamic shared memory without and with asking. Both leave room for a few variables.
inline constexpr std::size_t usual_shared_bytes = 47 << 10;
inline std::size_t most_shared_bytes(const Kokkos::Cuda& exec) {
  return exec.cuda_device_prop().sharedMemPerBlockOptin - 1024;
}

struct LaunchOptions {
  cudaLaunchAttribute* attribute = nullptr;
  std::size_t shared_bytes = 0;
};

template <class... Parameters, class... Arguments>
void launch_with(LaunchOptions options, const char* label, const Kokkos::Cuda& exec,
                 void (*kernel)(Parameters...), detail::Index blocks, dim3 threads,
                 const Arguments&... arguments) {
  if (blocks == 0) return;
  const cudaLaunchConfig_t config{dim3(static_cast<unsigned>(blocks)),
                                  threads,
                                  options.shared_bytes,
                                  exec.cuda_stream(),
                                  options.attribute,
                                  options.attribute != nullptr ? 1U : 0U};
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
  launch_with({}, label, exec, kernel, blocks, threads, arguments...);
}

/// The same with dynamic shared memory, up to all that the device allows a block.
template <class Kernel, class... Arguments>
void launch_with_shared_memory(std::size_t bytes, const char* label, const Kokkos::Cuda& exec,
                               Kernel* kernel, detail::Index blocks, dim3 threads,
                               const Arguments&... arguments) {
  if (bytes > usual_shared_bytes) {
    // Every caller asks for the same limit, so that no host thread lowers another's.
    const auto limit = static_cast<int>(most_shared_bytes(exec));
    check(cudaSetDevice(exec.cuda_device()), label);
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, limit), label);
  }
  launch_with({nullptr, bytes}, label, exec, kernel, blocks, threads, arguments...);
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
  launch_with({waits ? &early : nullptr}, label, exec, Kernel, blocks, threads, arguments...);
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
