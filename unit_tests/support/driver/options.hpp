#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/property/settings.hpp"

namespace assay::test {

struct Options {
  SearchSettings search;
  std::optional<std::string> out_dir;
  std::optional<double> timeout_seconds;
  bool in_process = false;
  bool list_defects = false;
  /// The program's name and the flags that are not Assay's, for Kokkos.
  std::vector<std::string> others;
};

/// What --help prints.
std::string help_text();

/// Takes what GoogleTest has left of the command line. Throws a UsageError.
Options parse_options(int argc, char** argv);

}  // namespace assay::test
