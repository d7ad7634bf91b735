#pragma once

// A Stream as fast as the memory allows.

#include <assay/backend/spaces.hpp>

#include "assay/bench/stream/tuned_host.hpp"

#if defined(KOKKOS_ENABLE_CUDA) && !defined(ASSAY_PORTABLE)
#include "families/stream/tuned_cuda.hpp"
#endif

namespace assay::bench {

/// The portable kernel, for a GPU that has none of its own.
template <class Exec, class T, class Op>
void run_on_gpu(const Exec& exec, const Stream<T, Op>& stream) {
  Kokkos::parallel_for("assay::stream::tuned", detail::Range<Exec>(exec, 0, stream.vectors()),
                       stream);
}

/// Runs one Stream again and again.
class TunedStream {
 public:
  template <class Exec, class T, class Op>
  void run(const Exec& exec, const Stream<T, Op>& stream) {
    if constexpr (detail::is_host<Exec>) {
      on_host_.run(exec, stream);
    } else {
      run_on_gpu(exec, stream);
    }
  }

 private:
  TunedHostStream on_host_;
};

}  // namespace assay::bench
