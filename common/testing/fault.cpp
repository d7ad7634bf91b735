#include "assay/testing/fault.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay::suite {

std::string wrong_value(Index index, ExactNumber value, ExactNumber expected) {
  return wrong_element({index}, value, expected);
}

std::string wrong_element(const std::vector<Index>& indices, ExactNumber value,
                          ExactNumber expected) {
  std::string place = "the value";
  if (indices.size() == 1) place = fmt::format("index {}", indices.front());
  if (indices.size() > 1) place = fmt::format("index ({})", fmt::join(indices, ", "));
  return fmt::format("{} is {}, expected {}", place, to_text(value), to_text(expected));
}

}  // namespace assay::suite
