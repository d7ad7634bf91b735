#pragma once

// out[i] = op(in[i]...) as fast as the memory allows. `op` takes scalars and packs alike, and the
// arrays start on cache lines, as Kokkos's allocations do.

#include <assay/backend/cpu.hpp>
#include <assay/backend/spaces.hpp>
#include <assay/detail/index.hpp>
#include <assay/pack.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <assay/backend/cuda/device.hpp>
#include <assay/backend/cuda/launch.hpp>
#endif

namespace assay::backend::bench {

using detail::Index;

template <class T, class Op, int Inputs>
struct Stream {
  /// The widest access of a GPU thread, and the widest that every x86-64 has.
  using Vector = Pack<T, 16 / sizeof(T)>;

  Op op;
  Index size;
  T* out;
  const T* in[Inputs + 1];

  template <class Value>
  KOKKOS_FORCEINLINE_FUNCTION Value result(Index i) const {
    const auto at = [i](const T* array) { return *reinterpret_cast<const Value*>(array + i); };
    if constexpr (Inputs == 0) {
      return op();
    } else if constexpr (Inputs == 1) {
      return op(at(in[0]));
    } else {
      return op(at(in[0]), at(in[1]));
    }
  }

  [[nodiscard]] Index vectors() const { return detail::ceil_div(size, Vector::lanes); }

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index vector) const {
    const Index first = vector * Vector::lanes;
    if (first + Vector::lanes <= size) {
      *reinterpret_cast<Vector*>(out + first) = result<Vector>(first);
    } else {
      for (Index i = first; i < size; ++i) out[i] = result<T>(i);
    }
  }
};

template <class T, class Op, int Inputs>
void stream_share(const Stream<T, Op, Inputs> stream, Index thread, Index threads) {
  using Vector = typename Stream<T, Op, Inputs>::Vector;
  constexpr int pages = 8;  // Reading from more at once gains nothing.
  constexpr Index step = pages * cpu::line_bytes / sizeof(T);
  const Index share = detail::round_up(detail::ceil_div(stream.size, threads), step);
  const Index end = detail::lesser((thread + 1) * share, stream.size);
  const bool fits_cache = (Inputs + 1) * share * sizeof(T) <= cpu::private_cache_bytes();
  Index i = thread * share;
  for (; !fits_cache && i + step <= end; i += step) {
    for (int input = 0; input != Inputs; ++input) cpu::read_ahead<pages>(stream.in[input] + i);
    for (Index j = i; j < i + step; j += Vector::lanes) {
      cpu::stream(*reinterpret_cast<Vector*>(stream.out + j), stream.template result<Vector>(j));
    }
  }
  for (; i < end; ++i) stream.out[i] = stream.template result<T>(i);
  cpu::finish_streaming();
}

template <class Exec, class T, class Op, int Inputs>
void run_tuned(const Exec& exec, const Stream<T, Op, Inputs>& stream) {
  if constexpr (is_host<Exec>) {
    const Index threads = exec.concurrency();
    Kokkos::parallel_for("assay::stream::tuned", detail::task_range(exec, threads),
                         [=](Index thread) { stream_share(stream, thread, threads); });
  } else {
    Kokkos::parallel_for("assay::stream::tuned", detail::Range<Exec>(exec, 0, stream.vectors()),
                         stream);
  }
}

#ifdef KOKKOS_ENABLE_CUDA
/// Smaller blocks can't be started fast enough to keep up with stores alone.
inline constexpr int stream_threads = 256;

/// A copy has one load in flight for each thread, which is a little short of saturating HBM3e.
/// Each block makes that up by prefetching for the block this far ahead.
inline constexpr Index stream_prefetch_blocks = 1024;

template <class T, class Op, int Inputs>
__global__ void __launch_bounds__(stream_threads)
    stream_kernel(const Stream<T, Op, Inputs> stream) {
  if constexpr (Inputs == 1) {
    constexpr Index per_block = stream_threads * Stream<T, Op, Inputs>::Vector::lanes;
    const Index ahead = (blockIdx.x + stream_prefetch_blocks) * per_block;
    if (threadIdx.x == 0 && ahead + per_block <= stream.size) {
      cuda::prefetch_to_l2_and_keep(stream.in[0] + ahead, per_block * sizeof(T));
    }
  }
  stream(Index{blockIdx.x} * stream_threads + threadIdx.x);
}

template <class T, class Op, int Inputs>
void run_tuned(const Kokkos::Cuda& exec, const Stream<T, Op, Inputs>& stream) {
  cuda::launch("assay::stream::tuned", exec, stream_kernel<T, Op, Inputs>,
               detail::ceil_div(stream.vectors(), stream_threads), stream_threads, stream);
}
#endif

}  // namespace assay::backend::bench
