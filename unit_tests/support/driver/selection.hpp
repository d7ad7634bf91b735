#pragma once

// Which tests GoogleTest runs.

#include <gtest/gtest.h>

#include <deque>
#include <string>
#include <vector>

namespace assay::test {

/// Every test in the program, whether or not it is to run.
std::vector<const testing::TestInfo*> registered_tests();

/// Suite.Test, as a filter spells it.
std::string full_name(const testing::TestInfo& test);

/// Throws a UsageError that names each pattern of --gtest_filter, before any '-', that matches no
/// test. Beside one that matches, GoogleTest would pass over it in silence.
void refuse_patterns_without_tests();

/// From now on GoogleTest runs `tests` and no others, in their usual order, whatever the shard.
void select_only(const std::deque<std::string>& tests);

}  // namespace assay::test
