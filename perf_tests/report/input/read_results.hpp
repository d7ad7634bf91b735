#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>

#include "model/results.hpp"
#include "model/test_results.hpp"

// Each throws an InputError that starts with the source's name.
namespace assay::report {

/// What a result file holds. Its contents tell which, not its name.
using AnyResults = std::variant<Results, TestResults>;

AnyResults parse_any_results(std::string_view text, const std::string& source);

AnyResults read_any_results(const std::filesystem::path& file);

/// Reads Google Benchmark's JSON, and refuses a file of tests.
Results parse_results(std::string_view text, const std::string& source);

Results read_results(const std::filesystem::path& file);

}  // namespace assay::report
