#include "model/pattern.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "model/results.hpp"

namespace assay::report {

bool matches(const std::string& pattern, const std::string& row_name) {
  return fnmatch(pattern.c_str(), row_name.c_str(), 0) == 0;
}

void refuse_unmatched(std::string_view option, std::string_view pattern) {
  throw InputError(
      fmt::format("{}: '{}' matches no row; a pattern covers the whole name, with * for any text, "
                  "as in 'family/operation/*'",
                  option, pattern));
}

void require_match(std::string_view option, const std::string& pattern,
                   const std::vector<std::string>& row_names) {
  const auto is_match = [&](const std::string& name) { return matches(pattern, name); };
  if (std::ranges::none_of(row_names, is_match)) refuse_unmatched(option, pattern);
}

}  // namespace assay::report
