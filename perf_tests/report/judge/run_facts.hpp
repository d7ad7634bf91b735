#pragma once

// What the reports of all commands say in the same words.

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/report.hpp"
#include "model/results.hpp"

namespace assay::report {

/// One line on where and with what a run was made.
std::string describe_run(const Context& context);

/// Whether a setting can explain a difference in speed, unlike the date or a temperature.
bool affects_speed(std::string_view key);

/// As in "repetitions from 60.0 GB/s to 100 GB/s".
std::string describe_range(const Rate& rate, Unit unit);

/// The first few, as in "n1, n2, n3 and 5 more".
std::string name_some(const std::set<std::string>& names);

/// Fails `report` if the run was stopped, which it calls `what`.
void check_complete(Report& report, const std::string& source, const Context& context,
                    std::string_view what);

/// Each message names a file and the cause.
void report_unreadable(Report& report, const std::vector<std::string>& messages);

inline constexpr std::string_view noise_remedy =
    "These fail only under --strict. To tell, run on an idle machine with bound threads, or with "
    "more repetitions: --benchmark_repetitions=20.";

inline constexpr std::string_view shown_only_note =
    "These measure what else the server runs. To judge them, name them in --tolerance "
    "PATTERN=PERCENT.";

inline constexpr std::string_view single_repetition_warning =
    "Some rows have one repetition, so noise can pass for a difference: run with "
    "--benchmark_repetitions=5.";

}  // namespace assay::report
