#pragma once

#include <iosfwd>

#include "commands/request.hpp"
#include "model/results.hpp"

namespace assay::report {

// Each prints its verdict, writes the files and returns the exit status, or throws an InputError.

int run_show(const Request& request, std::ostream& out);

int run_compare(const Request& request, std::ostream& out);

int run_fleet(const Request& request, std::ostream& out);

int run_history(const Request& request, std::ostream& out);

/// For a dry run. Throws the InputError that `fleet` would give with these settings and this
/// baseline, if any, for results like `planned`; or one if the baseline is of other hardware or
/// other rows.
void require_a_contract_that_applies(const Results& planned,
                                     const std::vector<std::string>& settings,
                                     const std::string& baseline);

}  // namespace assay::report
