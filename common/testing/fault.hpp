#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "assay/testing/exact_number.hpp"

namespace assay::suite {

using Index = std::int64_t;

/// What is wrong with a result, or nothing if it is right.
using Fault = std::optional<std::string>;

/// "index 5 is 3, expected 4".
std::string wrong_value(Index index, ExactNumber value, ExactNumber expected);

/// The same for any rank: "index (1, 2) is 3, expected 4".
std::string wrong_element(const std::vector<Index>& indices, ExactNumber value,
                          ExactNumber expected);

}  // namespace assay::suite
