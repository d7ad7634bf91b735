#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "model/results.hpp"

namespace assay::report {

/// What the command line asks for. An empty path means that the format is not wanted.
struct Request {
  std::vector<std::string> inputs;
  std::vector<std::string> tolerances;
  std::string html;
  std::string markdown;
  std::string junit;
};

// Each prints its verdict, writes the files and returns the exit status, or throws an InputError.

int run_show(const Request& request, std::ostream& out);

/// What `run_show` prints, for results that are already in memory.
int show(const Results& results, std::ostream& out);

/// The inputs are the baseline and the result.
int run_compare(const Request& request, std::ostream& out);

int run_fleet(const Request& request, std::ostream& out);

}  // namespace assay::report
