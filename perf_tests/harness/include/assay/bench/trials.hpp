#pragma once

// The trials that need no kernel of their own.

#include <functional>
#include <vector>

#include "assay/bench/run_variant.hpp"
#include "assay/bench/trial.hpp"

namespace assay::bench {

/// The trial of a run that must return `expected`, every time.
Trial returning(suite::ExactNumber expected, RunVariant run, const Tolerance& tolerance = {});

namespace validation {

/// The steps of both trials, around the run of `outer`, which calls that of `inner`.
Trial nested(const Trial& outer, const Trial& inner);

/// A reference that has been given its data.
using MakeTrial = std::function<Trial(RunVariant)>;

/// The trial of one run that must pass all the trials which `references` make of it.
Trial passing_all(const std::vector<MakeTrial>& references, RunVariant run);

}  // namespace validation
}  // namespace assay::bench
