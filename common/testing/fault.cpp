#include "assay/testing/fault.hpp"

#include <fmt/format.h>

namespace assay::suite {

std::string wrong_value(Index index, double value, double expected) {
  return fmt::format("index {} is {}, expected {}", index, value, expected);
}

}  // namespace assay::suite
