#pragma once

// A Stream as fast as the memory allows.

#include <assay/backend/spaces.hpp>

#include <optional>

#include "families/stream/tuned_host.hpp"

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

/// Runs one Stream again and again. On a host, the first run times both kinds of store.
class TunedStream {
 public:
  template <class Exec, class T, class Op>
  void run(const Exec& exec, const Stream<T, Op>& stream) {
    if constexpr (detail::is_host<Exec>) {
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

}  // namespace assay::bench
