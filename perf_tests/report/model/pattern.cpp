#include "model/pattern.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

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

}  // namespace assay::report
