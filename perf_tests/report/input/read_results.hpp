#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "model/node.hpp"

// Each throws an InputError that starts with the source's name.
namespace assay::report {

AnyResults parse_any_results(std::string_view text, const std::string& source);

AnyResults read_any_results(const std::filesystem::path& file);

/// `text` is what a run of benchmarks has just written.
Results parse_results(std::string_view text, const std::string& source);

}  // namespace assay::report
