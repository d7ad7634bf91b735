#pragma once

// Passes over an array that leave a count of themselves in every element.

#include "assay/bench.hpp"

namespace assay::bench::migrate {

/// Values wrap here, so that no number of passes overflows them.
inline constexpr int value_mask = (1 << 30) - 1;

struct AfterPasses {
  Index passes;
  KOKKOS_FUNCTION Index operator()(Index i) const {
    return (noise(i, 0, 20) + passes) & value_mask;
  }
};

template <class View>
struct Increment {
  View view;
  KOKKOS_FUNCTION void operator()(Index i) const { view(i) = (view(i) + 1) & value_mask; }
};

/// An array that counts the passes made over it, on whichever side.
template <class Space>
struct Counted {
  Kokkos::View<int*, Space> view;
  Index passes = 0;

  explicit Counted(Index size)
      : view(Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::migrate"), size) {}

  template <class Exec>
  void pass() {
    Kokkos::parallel_for("assay::migrate::pass", detail::Range<Exec>(0, view.size()),
                         Increment<decltype(view)>{view});
    ++passes;
    if constexpr (!std::is_same_v<Exec, Backend>) Exec().fence();
  }
};

/// The reference of a pass on `Exec`. A pass that is skipped leaves the values behind the count, so
/// nothing need be poisoned.
template <class Exec, class Space>
Trial counts_every_pass(Counted<Space>& data, RunVariant run) {
  fill<Exec>(data.view, AfterPasses{data.passes});
  Exec().fence();
  return {.poison = {}, .run = std::move(run), .check = [&data] {
            return check_elements<Exec>(data.view, AfterPasses{data.passes});
          }};
}

}  // namespace assay::bench::migrate
