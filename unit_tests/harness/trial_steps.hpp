#pragma once

// A reference's trial, taken through the steps of one repetition.

#include <Kokkos_Core.hpp>

#include "assay/bench/operation.hpp"

namespace assay::test {

/// What the check says after `runs` calls of `run`. `data` is then reset, as for the next row.
template <class Data, class Reference>
bench::Fault outcome(const Reference& reference, Data& data, const bench::RunVariant& run,
                     int runs = 1) {
  const auto step = [](const std::function<void()>& action) {
    if (action) action();
    Kokkos::fence("assay::test::step");
  };
  const bench::Trial trial = reference(data, run);
  step(trial.poison);
  for (int i = 0; i < runs; ++i) {
    step(trial.reset);
    step(trial.run);
  }
  bench::Fault fault = trial.check();
  step(trial.reset);
  return fault;
}

}  // namespace assay::test
