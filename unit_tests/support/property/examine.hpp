#pragma once

#include <string_view>

#include "support/property/examination.hpp"
#include "support/property/settings.hpp"
#include "support/property/target.hpp"

namespace assay::test {

/// Runs the program of the defect `id` on `target` until its standing is decided, unless that has
/// been done already. The program may end this process; a supervised run then goes on in another.
const Examination& examine(std::string_view id, const Target& target,
                           const SearchSettings& settings);

}  // namespace assay::test
