#pragma once

#include <functional>
#include <string>

#include "input/entry.hpp"
#include "model/results.hpp"

namespace assay::report {

inline constexpr int max_nesting = 64;

/// Hands over the context's scalars and each entry of "benchmarks" as it reaches them, with no tree
/// in between: a fleet is gigabytes of JSON. Throws an InputError if `text` is anything else.
void parse_benchmark_json(std::string text, const std::function<void(Context)>& on_context,
                          const std::function<void(const Entry&)>& on_entry);

}  // namespace assay::report
