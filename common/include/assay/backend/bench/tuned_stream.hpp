#pragma once

// A Stream as fast as the memory allows.

#include <assay/backend/bench/stream_host.hpp>
#include <assay/backend/spaces.hpp>

#include <optional>

#ifdef KOKKOS_ENABLE_CUDA
#include <assay/backend/cuda/device.hpp>
#include <assay/backend/cuda/launch.hpp>
#endif

namespace assay::backend::bench {

template <class Exec, class T, class Op>
void run_on_gpu(const Exec& exec, const Stream<T, Op>& stream) {
  Kokkos::parallel_for("assay::stream::tuned", detail::Range<Exec>(exec, 0, stream.vectors()),
                       stream);
}

#ifdef KOKKOS_ENABLE_CUDA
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
      cuda::prefetch_to_l2_and_keep(stream.in[0] + ahead, per_block * sizeof(T));
    }
  }
  stream(Index{blockIdx.x} * stream_threads + threadIdx.x);
}

template <class T, class Op>
void run_on_gpu(const Kokkos::Cuda& exec, const Stream<T, Op>& stream) {
  cuda::launch("assay::stream::tuned", exec, stream_kernel<T, Op>,
               detail::ceil_div(stream.vectors(), stream_threads), stream_threads, stream);
}
#endif

/// Runs one Stream again and again. On a host, the first run times both kinds of store.
class TunedStream {
 public:
  template <class Exec, class T, class Op>
  void run(const Exec& exec, const Stream<T, Op>& stream) {
    if constexpr (is_host<Exec>) {
      if (!stores_) {
        stores_ = faster_stores([&](Stores stores) {
          const Kokkos::Timer timer;
          run_on_host(exec, stream, stores);
          exec.fence("assay::stream::tuned");
          return timer.seconds();
        });
      }
      run_on_host(exec, stream, *stores_);
    } else {
      run_on_gpu(exec, stream);
    }
  }

 private:
  std::optional<Stores> stores_;
};

}  // namespace assay::backend::bench
