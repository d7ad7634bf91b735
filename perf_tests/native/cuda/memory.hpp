#pragma once

#include <cstdint>
#include <memory>

#include "native/cuda/peers.hpp"

namespace assay::bench::native {

/// The device's usual pool gives all free memory back at each fence, and Kokkos may use it too.
/// This one keeps a little, and lasts as long as the process.
inline cudaMemPool_t pool_that_keeps_memory(int device) {
  static const cudaMemPool_t pool = [device] {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = device;
    cudaMemPool_t made = nullptr;
    backend::cuda::check(cudaMemPoolCreate(&made, &properties), "cudaMemPoolCreate");
    std::uint64_t kept_bytes = 64 << 20;
    backend::cuda::check(
        cudaMemPoolSetAttribute(made, cudaMemPoolAttrReleaseThreshold, &kept_bytes),
        "cudaMemPoolSetAttribute");
    return made;
  }();
  return pool;
}

inline std::shared_ptr<double[]> allocate(CudaPeers& peers, Index count) {
  const int device = peers.exec().cuda_device();
  const cudaStream_t stream = peers.exec().cuda_stream();
  static const bool has_pools = [device] {
    int answer = 0;
    backend::cuda::check(cudaDeviceGetAttribute(&answer, cudaDevAttrMemoryPoolsSupported, device),
                         "cudaDeviceGetAttribute");
    return answer != 0;
  }();
  double* memory = nullptr;
  if (!has_pools) {
    backend::cuda::check(cudaMalloc(&memory, count * sizeof(double)), "cudaMalloc");
    return {memory, [](double* used) { cudaFree(used); }};
  }
  backend::cuda::check(cudaMallocFromPoolAsync(&memory, count * sizeof(double),
                                               pool_that_keeps_memory(device), stream),
                       "cudaMallocFromPoolAsync");
  return {memory, [stream](double* used) { cudaFreeAsync(used, stream); }};
}

template <class T>
void copy(CudaPeers& peers, const T* from, Index count, T* to) {
  backend::cuda::check(
      cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, peers.exec().cuda_stream()),
      "cudaMemcpyAsync");
}

}  // namespace assay::bench::native
