#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "model/results.hpp"

namespace assay::report {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

/// Reads Google Benchmark's JSON, or throws an InputError that starts with `source`.
Results parse_results(std::string_view text, const std::string& source);

Results read_results(const std::filesystem::path& file);

}  // namespace assay::report
