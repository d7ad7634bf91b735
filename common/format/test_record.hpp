#pragma once

// What the tests record of themselves, and the report reads.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::format {

enum class TestStatus : std::uint8_t { passed, failed, crashed, hung, skipped, known_defect };

/// As a result file spells them, in the order of the enumeration.
inline constexpr std::array<std::string_view, 6> test_status_names{
    "passed", "failed", "crashed", "hung", "skipped", "known_defect"};

constexpr std::string_view name_of(TestStatus status) {
  return test_status_names.at(static_cast<std::size_t>(status));
}

inline std::optional<TestStatus> test_status_named(std::string_view name) {
  const auto found = std::ranges::find(test_status_names, name);
  if (found == test_status_names.end()) return std::nullopt;
  return static_cast<TestStatus>(found - test_status_names.begin());
}

struct TestRecord {
  std::string name;  ///< As in "KokkosRange/Cuda.VisitsEachIndexOnce".
  std::string area = {};
  TestStatus status = TestStatus::passed;
  std::string message = {};
  /// The ids of the known defects that it met.
  std::vector<std::string> defects = {};

  [[nodiscard]] bool is_wrong() const {
    return status == TestStatus::failed || status == TestStatus::crashed ||
           status == TestStatus::hung;
  }
};

/// How many tests ended in each way.
struct TestTally {
  std::array<std::size_t, test_status_names.size()> counts{};

  void add(TestStatus status) { ++counts.at(static_cast<std::size_t>(status)); }
  [[nodiscard]] std::size_t of(TestStatus status) const {
    return counts.at(static_cast<std::size_t>(status));
  }
  [[nodiscard]] std::size_t wrong() const {
    return of(TestStatus::failed) + of(TestStatus::crashed) + of(TestStatus::hung);
  }
  [[nodiscard]] std::size_t ran() const {
    return of(TestStatus::passed) + of(TestStatus::known_defect) + wrong();
  }
  /// Such a run can't vouch for what it was asked to check.
  [[nodiscard]] bool is_mostly_skipped() const { return of(TestStatus::skipped) > ran(); }
};

/// Says so if only a part of the tests in the program was selected, by a filter or a shard.
/// Otherwise it is empty.
inline std::string extent_of_a_run(const TestTally& tally, std::size_t tests_in_program,
                                   const std::string& shard) {
  const std::size_t selected = tally.ran() + tally.of(TestStatus::skipped);
  if (selected >= tests_in_program) return "";
  return "only " + std::to_string(selected) + " of the program's " +
         std::to_string(tests_in_program) + " tests" + (shard.empty() ? "" : ", as shard " + shard);
}

}  // namespace assay::format
