#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/fleet.hpp"

namespace assay::report {

/// The files that are named, and the visible *.json files in the folders that are, each once.
/// Throws an InputError for a folder that holds none.
std::vector<std::filesystem::path> find_result_files(const std::vector<std::string>& arguments);

/// Reads them on several threads; the outcome does not depend on how many.
Fleet load_fleet(const std::vector<std::filesystem::path>& files);

}  // namespace assay::report
