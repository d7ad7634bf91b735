#pragma once

#include "assay/bench.hpp"

namespace assay::bench::algorithm {

/// It holds for so many `percent` of values whose lowest bits are random.
struct IsKept {
  int limit;

  explicit IsKept(int percent) : limit(1024 * percent / 100) {}
  KOKKOS_FUNCTION bool operator()(Index value) const { return (value & 1023) < limit; }
};

template <class T>
struct Selecting {
  static constexpr Noise value{8 * sizeof(T) - 2};
  Array<T> in, out, expected;
  Index kept = 0;

  Selecting(Index size, int percent, bool gives_indices)
      : in(make_array<T>("assay::copy_if::in", size, value)),
        out(make_array<T>("assay::copy_if::out", size, Poison<T>())),
        expected(make_array<T>("assay::copy_if::expected", size, Poison<T>())) {
    const auto model = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), expected);
    const IsKept is_kept(percent);
    for (Index i = 0; i < size; ++i) {
      model(kept) = static_cast<T>(gives_indices ? i : value(i));
      kept += is_kept(value(i)) ? 1 : 0;
    }
    if (kept < size) model(kept) = Poison<T>().value;
    Kokkos::deep_copy(expected, model);
  }
};

/// The count must be right, and the rest of the output must stay as it was.
template <class T>
Trial selects(Selecting<T>& data, RunVariant run) {
  const auto leaves_the_rest = [](Selecting<T>& d, RunVariant select) {
    return Trial{.poison = [&d] { poison(d.out); },
                 .run = std::move(select),
                 .check = [&d] { return check_elements(d.out, d.expected); }};
  };
  return together(returns(&Selecting<T>::kept), leaves_the_rest)(data, std::move(run));
}

/// copy_if, at several shares that are kept, and indices_if.
void add_selections(Family& family);

}  // namespace assay::bench::algorithm
