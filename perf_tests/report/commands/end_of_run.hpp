#pragma once

// The verdicts that the benchmarks print by themselves. Each returns the exit status.

#include <ostream>
#include <string>
#include <vector>

#include "model/results.hpp"

namespace assay::report {

/// What `show` prints.
int print_verdict(const Results& results, std::ostream& out);

/// What `compare` prints.
int print_comparison(const Results& baseline, const Results& result, std::ostream& out);

/// One line. `floors` are those of --assay_require, and one that can't apply is an InputError.
int print_health(const Results& results, const std::vector<std::string>& floors, std::ostream& out);

/// Throws that error for a floor that is not PATTERN=LIMIT, before any time is spent.
void require_readable_floors(const std::vector<std::string>& floors);

}  // namespace assay::report
