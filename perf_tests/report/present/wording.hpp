#pragma once

// The words for findings. The codes are for other programs, and docs/results.md lists them.

#include <string>
#include <string_view>

#include "judge/tolerances.hpp"
#include "judge/verdict.hpp"

namespace assay::report {

std::string_view code_of(Reason reason);
std::string_view code_of(Subject subject);
std::string_view code_of(Cause cause);
std::string_view code_of(Action action);
std::string_view code_of(RowVerdict verdict);

/// What the banner says of `count` subjects that have this finding: "3 rows slower".
std::string clause_for(const Finding& finding, std::size_t count);

/// As in "the family stream", or the name of a row.
std::string subject_of(const Finding& finding);

/// What was found, with its figures: "-11.9%: 3.70 TB/s against the baseline's 4.20 TB/s".
std::string describe(const Finding& finding);

/// One line on where and with what a run was made.
std::string describe(const Context& context);

/// "tolerance 5%, 15% for atomic/*".
std::string describe(const Tolerances& tolerances);

}  // namespace assay::report
