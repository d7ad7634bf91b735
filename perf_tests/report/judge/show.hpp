#pragma once

#include <optional>

#include "judge/criteria.hpp"
#include "judge/report.hpp"
#include "model/results.hpp"
#include "model/test_results.hpp"

namespace assay::report {

/// The verdict on one node's benchmarks, its tests, or both.
Report show_report(const std::optional<Results>& benchmarks, const Criteria& criteria = {},
                   const std::optional<TestResults>& tests = {});

}  // namespace assay::report
