#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace assay::suite {

using Index = std::int64_t;

/// What is wrong with a result, or nothing if it is right.
using Fault = std::optional<std::string>;

/// "index 5 is 3, expected 4".
std::string wrong_value(Index index, double value, double expected);

}  // namespace assay::suite
