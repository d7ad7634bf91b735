#pragma once

// A Stream on a CUDA GPU.

#include <assay/backend/cuda/launch.hpp>

#include "assay/bench/stream/kernel.hpp"

namespace assay::bench {

/// Like backend::cuda::prefetch_to_l2, but the cache drops other lines before these.
__device__ inline void prefetch_to_l2_and_keep([[maybe_unused]] const void* address,
                                               [[maybe_unused]] unsigned bytes) {
#if __CUDA_ARCH__ >= 900
  unsigned long long policy;
  asm("createpolicy.fractional.L2::evict_last.b64 %0, 1.0;" : "=l"(policy));
  asm volatile("cp.async.bulk.prefetch.L2.global.L2::cache_hint [%0], %1, %2;" ::"l"(address),
               "r"(bytes), "l"(policy));
#endif
}

/// Smaller blocks can't be started fast enough to keep up with stores alone.
inline constexpr int stream_threads = 256;

/// A copy has one load in flight for each thread, which is a little short of saturating HBM3e.
/// Each block makes that up by prefetching for the block this far ahead.
inline constexpr Index stream_prefetch_blocks = 1024;

template <class T, class Op>
__global__ void __launch_bounds__(stream_threads) stream_kernel(const Stream<T, Op> stream) {
  if constexpr (Op::inputs == 1) {
    constexpr Index per_block = stream_threads * Stream<T, Op>::Vector::lanes;
    const Index ahead = (blockIdx.x + stream_prefetch_blocks) * per_block;
    if (threadIdx.x == 0 && ahead + per_block <= stream.size) {
      prefetch_to_l2_and_keep(stream.in[0] + ahead, per_block * sizeof(T));
    }
  }
  stream(Index{blockIdx.x} * stream_threads + threadIdx.x);
}

template <class T, class Op>
void run_on_gpu(const Kokkos::Cuda& exec, const Stream<T, Op>& stream) {
  backend::cuda::launch("assay::stream::tuned", exec, stream_kernel<T, Op>,
                        detail::ceil_div(stream.vectors(), stream_threads), stream_threads, stream);
}

}  // namespace assay::bench
