#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay::report {

/// `pattern` is a shell wildcard for the whole name, in which * also matches a slash.
bool matches(const std::string& pattern, const std::string& row_name);

/// Throws the InputError for a pattern of `option` that matches no row, and so is probably
/// mistyped.
[[noreturn]] void refuse_unmatched(std::string_view option, std::string_view pattern);

/// Throws that error unless `pattern` matches one of the names.
void require_match(std::string_view option, const std::string& pattern,
                   const std::vector<std::string>& row_names);

}  // namespace assay::report
