#pragma once

// CUB's sum whose bits do not depend on the order of the terms. It is not exact.

#include <cub/version.cuh>

#include "native/gpu/peers.hpp"

#if CUB_VERSION >= 300500
#include <cuda/execution>
#include <cuda/memory_pool>

namespace assay::bench::native {

template <>
inline constexpr bool has_unordered_sum<GpuPeers> = true;

template <class T>
T unordered_sum(GpuPeers& peers, const T* values, Index count) {
  const cuda::std::execution::env settings{
      cuda::execution::require(cuda::execution::determinism::gpu_to_gpu),
      cuda::stream_ref(peers.exec().cuda_stream()),
      cuda::device_memory_pool_ref(vendor::pool_that_keeps_memory(peers.exec().cuda_device()))};
  T* const result = peers.pinned_result<T>();
  backend::cuda::check(
      count <= std::numeric_limits<int>::max()
          ? cub::DeviceReduce::Sum(values, result, static_cast<int>(count), settings)
          : cub::DeviceReduce::Sum(values, result, count, settings),
      "CUB");
  peers.fence();
  return *result;
}

}  // namespace assay::bench::native
#endif
