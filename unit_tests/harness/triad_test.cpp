// The triad that a run on a host measures beside its rows, with made-up trials in its place.

#include "harness/measure/triad.hpp"

#include <vector>

#include "whole_run.hpp"

namespace assay::bench {
namespace {

Machine host_with_triad(const std::function<Trial(Index)>& triad) {
  return {.cache_bytes = 1e6, .available_bytes = 1e10, .triad = triad};
}

Trial triad_that_finds(const Fault& fault) {
  return {.poison = [] {}, .run = [] {}, .check = [fault] { return fault; }};
}

/// The doubles in each array of the triad beside `row`, or 0 if there is none.
Index triad_size_beside(const Row& row) {
  Index size = 0;
  Machine machine = host_with_triad([&](Index wanted) {
    size = wanted;
    return triad_that_finds({});
  });
  Rows rows{row};
  measure_triad(machine, rows);
  EXPECT_EQ(machine.context.contains(format::key::triad_bytes_per_second), size > 0);
  return size;
}

TEST(TriadBesideRows, MovesAsManyBytesAsTheLargestRowThatNeedsIt) {
  Row row = right_row("ocean/mix/kokkos/double/1");
  row.work = 2400;
  EXPECT_EQ(triad_size_beside(row), 100);
  row.work = 1e12;
  EXPECT_EQ(triad_size_beside(row), 41'666'667) << "a gigabyte is far enough beyond this cache";
  row.traits.has_peak = false;
  EXPECT_EQ(triad_size_beside(row), 0);
  row.traits = {.unit = format::Unit::items};
  EXPECT_EQ(triad_size_beside(row), 0);
  EXPECT_EQ(triad_size_beside(right_row("stream/triad/tuned/double/1")), 0);
}

using TriadDeathTest = WholeRun;

TEST_F(TriadDeathTest, ItsRateIsInTheFileAndEachRowIsAShareOfIt) {
  const Machine host = host_with_triad([](Index) { return triad_that_finds({}); });
  EXPECT_EXIT(run({right_row("ocean/mix/kokkos/double/1")}, {}, host), testing::ExitedWithCode(0),
              "Rate +Triad");
  const report::Results results = files()[0];
  ASSERT_EQ(results.rows.size(), 1U);
  const double triad = std::stod(results.context.settings.at(format::key::triad_bytes_per_second));
  EXPECT_DOUBLE_EQ(results.rows[0].triad_fraction.value_or(-1),
                   results.rows[0].rate.median / triad);
}

TEST_F(TriadDeathTest, AWrongOneFailsTheRun) {
  const Machine host = host_with_triad([](Index) { return triad_that_finds("a bit flipped"); });
  EXPECT_EXIT(run({right_row("ocean/mix/kokkos/double/1")}, {}, host), testing::ExitedWithCode(1),
              "stream/triad/tuned/double/41667 +WRONG: a bit flipped");
}

TEST_F(TriadDeathTest, TheRowsRunEvenIfThereIsNoMemoryForIt) {
  const Machine host = host_with_triad([](Index) -> Trial { throw std::bad_alloc(); });
  EXPECT_EXIT(run({right_row("ocean/mix/kokkos/double/1")}, {}, host), testing::ExitedWithCode(0),
              "no memory for the triad");
}

}  // namespace
}  // namespace assay::bench
