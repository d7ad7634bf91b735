#pragma once

// Whole runs of made-up rows. Google Benchmark allows one in a process, so each is a death test.

#include <gmock/gmock.h>

#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "assay/format/keys.hpp"
#include "assay/testing/launcher.hpp"
#include "harness/run_rows.hpp"
#include "input/read_results.hpp"
#include "support/scratch_folder.hpp"

namespace assay::bench {

inline Row row_of(const std::string& name, const Trial& trial) {
  return {.name = name,
          .traits = {.unit = format::Unit::bytes},
          .work = 1e6,
          .prepare = [trial](DataCache& /*cache*/) { return trial; }};
}

/// A right row that does `run`.
inline Row right_row(const std::string& name, const std::function<void()>& run = [] {}) {
  return row_of(name, {.poison = {}, .run = run, .check = [] { return Fault(); }});
}

/// Its check fails only the `when`th time.
inline Row wrong_row(const std::string& name, int when) {
  const auto check = [when, checks = std::make_shared<int>(0)] {
    return ++*checks == when ? Fault(wrong_value(5, 3, 4)) : Fault();
  };
  return row_of(name, {.poison = {}, .run = [] {}, .check = check});
}

inline std::string text_of(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

inline report::Results results_in(const std::filesystem::path& file) {
  return std::get<report::Results>(report::read_any_results(file));
}

class WholeRun : public testing::Test {
 protected:
  /// Standard output joins standard error, which a death test matches, unless it goes to a `file`.
  [[noreturn]] void run(const Rows& rows, std::vector<std::string> flags = {}, Machine machine = {},
                        const char* file = nullptr) const {
    flags.insert(flags.begin(),
                 {"suite", "--benchmark_min_time=0", "--benchmark_out=" + out().string(),
                  "--assay_out_dir=" + folder_.path().string()});
    const auto options = parse_options(static_cast<int>(flags.size()), as_argv(flags).data());
    std::ofstream printed(file != nullptr ? folder_.path() / file : "");
    std::cout.rdbuf(file != nullptr ? printed.rdbuf() : std::cerr.rdbuf());
    // The format's number makes the report read the rows' traits.
    machine.context[format::key::format] = format::current_format;
    Outputs outputs(*options);
    std::_Exit(run_rows(*options, outputs, machine, rows));
  }

  /// The files of --benchmark_out and of --assay_out_dir.
  [[nodiscard]] std::filesystem::path out() const { return folder_.path() / "out"; }
  [[nodiscard]] std::filesystem::path rank_file() const {
    return folder_.path() / (suite::host_and_rank() + ".json");
  }

  [[nodiscard]] std::vector<report::Results> files() const {
    return {results_in(out()), results_in(rank_file())};
  }

  void expect_incomplete_with_only(const std::string& row) const {
    for (const auto& results : files()) {
      EXPECT_FALSE(results.context.incomplete.empty());
      ASSERT_EQ(results.rows.size(), 1U);
      EXPECT_EQ(results.rows[0].name, row);
    }
  }

  test::ScratchFolder folder_;
};

}  // namespace assay::bench
