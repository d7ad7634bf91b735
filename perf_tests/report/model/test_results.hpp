#pragma once

#include <string>
#include <vector>

#include "assay/format/test_record.hpp"
#include "model/context.hpp"

namespace assay::report {

using format::TestRecord;
using format::TestStatus;
using format::TestTally;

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

/// What the conformance tests found on one node.
struct TestResults {
  std::string source;
  Context context;
  std::vector<TestRecord> tests;
  std::vector<KnownDefect> defects;
  /// Of all tests, also those that have been removed from `tests` to save memory.
  TestTally tally;
};

}  // namespace assay::report
