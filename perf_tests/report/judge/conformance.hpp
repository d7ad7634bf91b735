#pragma once

// The parts of a report that come from the conformance tests.

#include <map>
#include <set>
#include <string>
#include <utility>

#include "judge/report.hpp"
#include "model/test_results.hpp"

namespace assay::report {

/// As in "crashed: signal 11", with only the start of a long message.
std::string describe_failure(const TestCase& test);

/// The known defects that any node met, each once.
class DefectList {
 public:
  void add(const TestResults& tests, const std::string& host);

  /// Adds a section that says what to avoid, and a clause that does not fail.
  void report_to(Report& report) const;

 private:
  struct Seen {
    KnownDefect defect;
    std::set<std::string> hosts;
  };
  /// By id and backend.
  std::map<std::pair<std::string, std::string>, Seen> defects_;
};

/// Adds one node's tests to its report, and returns the exit status that they give.
int report_tests(Report& report, const TestResults& tests);

}  // namespace assay::report
