#pragma once

// The files that a site writes by hand. Each reader throws an InputError that names the line.

#include <string>
#include <vector>

#include "input/text_file.hpp"
#include "model/roster.hpp"

namespace assay::report {

/// Each argument of --expect is a number of ranks, or a file with one host a line.
Roster read_roster(const std::vector<std::string>& arguments);

/// The values of the options in the files of --settings, in their order.
struct SiteSettings {
  std::vector<ListLine> tolerances;
  std::vector<ListLine> requirements;
};

/// A line is "--tolerance VALUE" or "--require VALUE", as it would stand in a command.
SiteSettings read_settings(const std::vector<std::string>& files);

}  // namespace assay::report
