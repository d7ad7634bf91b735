#pragma once

#include <iosfwd>

#include "commands/request.hpp"

namespace assay::report {

// Each prints its verdict, writes the files and returns the exit status, or throws an InputError.

int run_show(const Request& request, std::ostream& out);

int run_compare(const Request& request, std::ostream& out);

int run_fleet(const Request& request, std::ostream& out);

int run_history(const Request& request, std::ostream& out);

}  // namespace assay::report
