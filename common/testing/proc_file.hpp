#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace assay::suite {

/// Reads a file of "key: value" lines, such as /proc/meminfo. Returns the value of the first line
/// that starts with `key`, or nothing.
std::string proc_field(const std::filesystem::path& file, std::string_view key);

}  // namespace assay::suite
