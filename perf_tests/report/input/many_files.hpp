#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "input/read_results.hpp"

namespace assay::report {

enum class Subfolders : std::uint8_t { left_out, included };

/// The files that are named, and the visible *.json files in the folders that are, each once.
/// Throws an InputError for a folder that holds none.
std::vector<std::filesystem::path> find_result_files(const std::vector<std::string>& arguments,
                                                     Subfolders subfolders = Subfolders::left_out);

/// Reads them on several threads, and hands them to `take` on this one, in order. Returns the
/// message of each InputError that reading or taking a file threw.
std::vector<std::string> read_each(const std::vector<std::filesystem::path>& files,
                                   const std::function<void(AnyResults)>& take);

}  // namespace assay::report
