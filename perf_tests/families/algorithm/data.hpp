#pragma once

// The inputs of sorts, made backwards from the results that they must give.

#include <cstdint>
#include <limits>

#include "families/shuffle.hpp"

namespace assay::bench::algorithm {

/// Rising keys that are spread evenly over 63 bits, and whose low bits look random.
struct SortedKey {
  Index size;

  KOKKOS_FUNCTION Index operator()(Index i) const {
    const Index step = Kokkos::Experimental::finite_max_v<Index> / size;
    return i * step + noise(i, 0, 30);
  }
};

inline constexpr Noise sorted_value{30, 1};

struct Unsorted {
  Index size;
  Array<std::uint64_t> shuffled_keys = make_array<std::uint64_t>(
      "assay::sort::shuffled_keys", size, Shuffled<SortedKey>{{size}, Shuffle(size)});
  Array<int> shuffled_values = make_array<int>("assay::sort::shuffled_values", size,
                                               Shuffled<Noise>{sorted_value, Shuffle(size)});
  Array<std::uint64_t> keys{"assay::sort::keys", static_cast<std::size_t>(size)};
  Array<int> values{"assay::sort::values", static_cast<std::size_t>(size)};
  /// For the peers that need them.
  Array<std::uint64_t> spare_keys{"assay::sort::spare_keys", keys.size()};
  Array<int> spare_values{"assay::sort::spare_values", keys.size()};

  /// These arrays, and as much again as Kokkos's sorts allocate.
  static constexpr std::size_t bytes_per_element = 3 * 12 + 24;

  explicit Unsorted(Index count) : size(count) {}
};

template <bool WithValues>
Trial sorts(Unsorted& data, RunVariant run) {
  Trial trial = writing(data.keys, SortedKey{data.size}, std::move(run));
  trial.reset = [&data] {
    Kokkos::deep_copy(Backend(), data.keys, data.shuffled_keys);
    if (WithValues) Kokkos::deep_copy(Backend(), data.values, data.shuffled_values);
  };
  return WithValues ? also_writing(data.values, sorted_value, trial) : trial;
}

}  // namespace assay::bench::algorithm
