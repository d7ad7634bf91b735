#pragma once

#include "judge/requirements.hpp"
#include "judge/tolerances.hpp"

namespace assay::report {

/// What a site asks of its results.
struct Criteria {
  Tolerances tolerances = Tolerances();
  Requirements requirements = Requirements();
  /// Whether "too noisy to tell" and "not judged" fail.
  bool strict = false;
};

}  // namespace assay::report
