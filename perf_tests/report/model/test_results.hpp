#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/context.hpp"

namespace assay::report {

enum class TestStatus : std::uint8_t { passed, failed, crashed, hung, skipped, known_defect };

/// As a result file spells them, in the order of the enumeration.
inline constexpr std::array<std::string_view, 6> test_status_names{
    "passed", "failed", "crashed", "hung", "skipped", "known_defect"};

struct TestCase {
  std::string name;
  std::string area;
  TestStatus status = TestStatus::passed;
  std::string message;

  [[nodiscard]] bool is_wrong() const {
    return status == TestStatus::failed || status == TestStatus::crashed ||
           status == TestStatus::hung;
  }
  [[nodiscard]] std::string_view status_name() const {
    return test_status_names.at(static_cast<std::size_t>(status));
  }
};

/// A fault of this Kokkos that the tests know of.
struct KnownDefect {
  std::string id;
  std::string backend;
  std::string summary;
  std::string avoid;
  std::string upstream;
  /// Its program showed it, on a version or backend that the table of defects doesn't list.
  bool is_unexpected = false;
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
};

/// What the conformance tests found on one node.
struct TestResults {
  std::string source;
  Context context;
  std::vector<TestCase> tests;
  std::vector<KnownDefect> defects;
  /// Of all tests, also those that `forget_uneventful_tests` has removed.
  TestTally tally;

  /// Adds another run on the same node. A later pass does not undo a failure.
  void merge(TestResults repeat);

  /// Removes the tests that passed or were skipped, so that thousands of nodes fit in memory.
  void forget_uneventful_tests();
};

}  // namespace assay::report
