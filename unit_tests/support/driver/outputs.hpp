#pragma once

// A run as the text of a file.

#include "support/driver/ledger.hpp"

namespace assay::test {

/// The result file that assay_report reads. docs/result-files.md describes it.
std::string result_json(const Ledger& ledger);
/// One element of its list of tests.
std::string result_json_entry(const TestRun& test);

// GoogleTest writes its files as a process ends, so a crash would take them along. These have the
// form that it documents for --gtest_output.
std::string googletest_json(const Ledger& ledger);
std::string googletest_xml(const Ledger& ledger);

}  // namespace assay::test
