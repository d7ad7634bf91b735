#pragma once

// Which tests GoogleTest runs.

#include <deque>
#include <string>

namespace assay::test {

/// Throws a UsageError that names each pattern of --gtest_filter, before any '-', that matches no
/// test. Beside one that matches, GoogleTest would pass over it in silence.
void refuse_patterns_without_tests();

/// From now on GoogleTest runs `tests` and no others, in their usual order, whatever the shard.
void select_only(const std::deque<std::string>& tests);

}  // namespace assay::test
