#pragma once

#include <functional>
#include <optional>
#include <string>

#include "input/entry.hpp"
#include "input/test_entries.hpp"
#include "model/results.hpp"

namespace assay::report {

inline constexpr int max_nesting = 64;

/// Hands over the context's scalars and each entry of "benchmarks" as it reaches them, with no tree
/// in between: a fleet is gigabytes of JSON. A file with "tests" in the place of "benchmarks" has
/// them returned. It overwrites `text`, and throws an InputError if that is anything else.
std::optional<TestEntries> parse_result_json(std::string& text,
                                             const std::function<void(Settings)>& on_context,
                                             const std::function<void(const Entry&)>& on_entry);

}  // namespace assay::report
