#pragma once

#include <string>
#include <string_view>

namespace assay::report {

/// `pattern` is a shell wildcard for the whole name, in which * also matches a slash.
bool matches(const std::string& pattern, const std::string& row_name);

/// Throws the InputError for a pattern of `option` that matches no row, and so is probably
/// mistyped.
[[noreturn]] void refuse_unmatched(std::string_view option, std::string_view pattern);

}  // namespace assay::report
