#include "harness/row.hpp"

#include <fmt/format.h>

namespace assay::perf {

std::string wrong_value(Index index, double value, double expected) {
  return fmt::format("index {} is {}, expected {}", index, value, expected);
}

std::string row_name(std::string_view family, std::string_view operation, std::string_view variant,
                     std::string_view type, Index size) {
  return fmt::format("{}/{}/{}/{}/{}", family, operation, variant, type, size);
}

}  // namespace assay::perf
