#pragma once

// Google Benchmark's formats, written from all runs at once. They take their context from
// benchmark::AddCustomContext.

#include <iosfwd>
#include <string>

#include "harness/output/runs.hpp"

namespace assay::bench {

/// JSON that a strict parser reads, if the runs have been corrected.
std::string as_json(const Runs& runs);

/// One element of its list of benchmarks.
std::string as_json_entry(const Run& run);

/// A column for every counter of any run. The context, which is no CSV, goes to `context`, or
/// without one into the text.
std::string as_csv(const Runs& runs, std::ostream* context);

/// The context and the console's table, without colours.
std::string as_table(const Runs& runs, bool counters_in_columns);

}  // namespace assay::bench
