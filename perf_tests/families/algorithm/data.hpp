#pragma once

// The inputs of sorts and searches, made backwards from the results that they must give.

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

struct IsOdd {
  KOKKOS_FUNCTION bool operator()(Index value) const { return (value & 1) != 0; }
};

/// Half of the values are kept, at random.
struct Selecting {
  static constexpr Noise value{50};
  Array<Index> in, out, expected;
  Index kept = 0;

  explicit Selecting(Index size)
      : in(make_array<Index>("assay::copy_if::in", size, value)),
        out(make_array<Index>("assay::copy_if::out", size, Poison<Index>())),
        expected(make_array<Index>("assay::copy_if::expected", size, Poison<Index>())) {
    const auto model = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), expected);
    for (Index i = 0; i < size; ++i) {
      model(kept) = value(i);
      kept += IsOdd()(value(i)) ? 1 : 0;
    }
    if (kept < size) model(kept) = Poison<Index>().value;
    Kokkos::deep_copy(expected, model);
  }
};

/// The count must be right, and the rest of the output must stay as it was.
inline Trial selects(Selecting& data, RunVariant run) {
  const auto leaves_the_rest = [](Selecting& d, RunVariant select) {
    return Trial{.poison = [&d] { poison(d.out); },
                 .run = std::move(select),
                 .check = [&d] { return check_elements(d.out, d.expected); }};
  };
  return together(returns(&Selecting::kept), leaves_the_rest)(data, std::move(run));
}

/// The least value moves before every run, so a search that skips any part is caught in time.
struct Haystack {
  static constexpr Noise straw{40};
  Array<double> values;
  Index moves = 0;
  Index needle = 0;

  explicit Haystack(Index size)
      : values(make_array<double>("assay::min_element::values", size, straw)) {}

  void move_needle() {
    Kokkos::deep_copy(Backend(), Kokkos::subview(values, needle),
                      static_cast<double>(straw(needle)));
    needle = noise(++moves, 1, 40) % std::ssize(values);
    Kokkos::deep_copy(Backend(), Kokkos::subview(values, needle), -1.0);
  }
};

inline Trial finds_needle(Haystack& data, RunVariant run) {
  Trial trial = returning(
      0, [&data, run = std::move(run)] { return run() - static_cast<double>(data.needle); });
  trial.reset = [&data] { data.move_needle(); };
  trial.check = [check = trial.check]() -> Fault {
    const Fault fault = check();
    return fault ? "counting from the place of the least value, " + *fault : fault;
  };
  return trial;
}

}  // namespace assay::bench::algorithm
