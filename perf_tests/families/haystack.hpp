#pragma once

#include "assay/bench.hpp"

namespace assay::bench {

inline constexpr const char* extreme_spelling = "assay::minimum or assay::maximum";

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

/// For variants that return the least value, and not its place.
inline Trial finds_least(Haystack& data, RunVariant run) {
  Trial trial = returning(-1, std::move(run));
  trial.reset = [&data] { data.move_needle(); };
  return trial;
}

}  // namespace assay::bench
