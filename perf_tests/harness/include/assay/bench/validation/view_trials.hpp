#pragma once

// The trials of runs whose result is in a view. `Out` is an Output.

#include <functional>
#include <utility>

#include "assay/bench/validation/output.hpp"
#include "assay/bench/validation/snapshot.hpp"

namespace assay::bench::validation {

/// The trial of a run that must write every element of `output`, ghost cells apart.
template <class Out>
Trial filling(const Out& output, std::function<void()> run) {
  return {.poison = [output] { output.mark_unwritten(); },
          .run = std::move(run),
          .check = [output] { return output.check(true); }};
}

/// The trial of a run that must turn `start` into what is expected of `output`.
template <class Out, class Start>
Trial updating(const Out& output, const Start& start, std::function<void()> run) {
  if (!output.check(false)) {
    output.refuse(
        "is as expected before any run, so a variant that does nothing would pass. Start from "
        "other values, or lower the tolerance");
  }
  return {.poison = {},
          .run = std::move(run),
          .check = [output] { return output.check(false); },
          .reset = [output, start] { start.restore(output.all()); }};
}

/// `trial`, which must also leave the ghost cells of `output` as they are in `start`.
template <class Out, class Start>
Trial keeping_ghosts(const Out& output, const Start& start, Trial trial) {
  trial.check = [output, start, check = trial.check] {
    const Fault fault = check();
    return fault ? fault : start.changed_ghost(output.all(), output.inside(), output.label());
  };
  return trial;
}

}  // namespace assay::bench::validation
