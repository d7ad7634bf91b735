// Every row of assay_perf_tests, with its result spoiled.

#include <gmock/gmock.h>

#include "assay/bench.hpp"
#include "harness/families.hpp"
#include "harness/options.hpp"

namespace assay::bench {
namespace {

void take_steps(std::initializer_list<std::function<void()>> steps) {
  for (const auto& step : steps) {
    if (step) step();
    Kokkos::fence("assay::test::every_row");
  }
}

TEST(EveryRow, PassesItsOwnResultAndFailsASpoiledOne) {
  Options options;
  options.quick = true;
  options.size = 333;
  const Machine machine{.available_bytes = 1e9};
  Sizes sizes(options, machine);
  const Rows rows = rows_of_all_families(sizes);
  ASSERT_GT(rows.size(), 400U);  // The Threads backend, which has few native rows, has the fewest.
  for (const Row& row : rows) {
    DataCache cache;
    const Trial trial = row.prepare(cache);
    take_steps({trial.poison, trial.reset, trial.run});
    EXPECT_EQ(trial.check(), std::nullopt) << row.name;
    // A migration has no output, but counts its passes: its check has a test of its own.
    if (!trial.poison && row.name.starts_with("migrate/")) continue;
    take_steps({trial.poison});
    EXPECT_NE(trial.check(), std::nullopt) << row.name << " passes a spoiled result";
    take_steps({trial.reset});
    EXPECT_NE(trial.check(), std::nullopt) << row.name << " passes without having run";
  }
}

}  // namespace
}  // namespace assay::bench
