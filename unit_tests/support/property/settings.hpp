#pragma once

// What the program that runs the properties tells them, and what they tell it.

#include <array>
#include <atomic>
#include <optional>
#include <set>

#include "support/property/arguments.hpp"

namespace assay::test {

/// Where a property has got to. It is kept in memory that outlives a crash of the tests' process.
struct Progress {
  std::atomic<std::uint64_t> cases_begun = 0;
  /// The command that replays the running case, as far as it is drawn. Empty between properties.
  std::array<char, 2048> replay{};
  /// The known defect that a crash or a hang would be put down to just now, if any.
  std::array<char, 64> harmful_defect{};
  /// The inputs that Kokkos may refuse by aborting just now, if any.
  std::array<char, 64> refusable_inputs{};
};

struct SearchSettings {
  std::string program = "assay_unit_tests";
  std::uint64_t seed = 1;
  int draws = 100;
  bool strict = false;
  std::optional<Assignment> only_case;
  /// The defects and refusable inputs that have ended a process in the test that runs first. Their
  /// cases are left out of that test.
  std::set<std::string> survived;
  /// Whether another process takes over if this one ends itself.
  bool is_supervised = false;
  Progress* progress = nullptr;
};

SearchSettings& search_settings();

/// The names under which a property leaves its findings with testing::Test::RecordProperty.
inline constexpr const char* defects_property = "known_defects";
inline constexpr const char* usage_error_property = "usage_error";

}  // namespace assay::test
