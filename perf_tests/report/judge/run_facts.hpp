#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/report.hpp"
#include "model/results.hpp"

namespace assay::report {

/// One line on where and with what a run was made.
std::string describe_run(const Context& context);

/// Whether a setting can explain a difference in speed, unlike the date or the rank.
bool affects_speed(std::string_view key);

/// The lines of a setting that hold anything, without their indentation.
std::vector<std::string> lines_of(const std::string& value);

/// Appends the run's warnings to `section`, each after `prefix`.
void add_warnings(Section& section, const Context& context, std::string_view prefix);

/// Fails `report` if a signal stopped the run, which it calls `what`.
void check_complete(Report& report, const Results& results, std::string_view what);

inline constexpr std::string_view noise_remedy =
    "These do not fail. To tell, run on an idle machine with bound threads, or with more "
    "repetitions: --benchmark_repetitions=20. Neither helps a row that drifts between runs: "
    "one that declares so, or one on a GPU that lasts little longer than its launch.";

inline constexpr std::string_view single_repetition_warning =
    "Some rows have one repetition, so noise can pass for a difference: run with "
    "--benchmark_repetitions=5.";

inline constexpr std::string_view incomplete_message =
    "a signal stopped the run, so later rows are missing";

}  // namespace assay::report
