#include "assay/testing/exact_number.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <limits>

namespace assay::suite {

// It is not in the header, since a compiler's pass for a GPU may take a long double for a double.
static_assert(std::numeric_limits<ExactNumber>::digits >= 64);

bool is_within(const Tolerance& tolerance, ExactNumber value, ExactNumber expected) {
  if (value == expected) return true;
  return std::isfinite(value) && std::isfinite(expected) &&
         std::abs(value - expected) <= tolerance.amount + tolerance.share * std::abs(expected);
}

std::string to_text(ExactNumber number) {
  if (std::isnan(number)) return "nan";
  const ExactNumber magnitude = std::abs(number);
  if (magnitude >= 0x1p53 && magnitude < 0x1p64 && magnitude == std::floor(magnitude)) {
    return fmt::format("{}{}", number < 0 ? "-" : "", static_cast<std::uint64_t>(magnitude));
  }
  const auto rounded = static_cast<double>(number);
  return rounded == number ? fmt::format("{}", rounded) : fmt::format("{:.21g}", number);
}

}  // namespace assay::suite
