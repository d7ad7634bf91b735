#include "assay/bench/sizes.hpp"

#include <gmock/gmock.h>

#include "assay/testing/host_memory.hpp"
#include "assay/testing/thread_binding.hpp"
#include "harness/selection.hpp"
#include "support/scratch_folder.hpp"

namespace assay::bench {
namespace {

using suite::binding_of;
using suite::CpuSet;
using suite::host_available_bytes;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Options with_flags(std::vector<std::string> flags) {
  flags.insert(flags.begin(), "program");
  return *parse_options(static_cast<int>(flags.size()), as_argv(flags).data());
}

TEST(Sizes, AreTenToTheEightOrFourTimesTheCache) {
  const Options options;
  const Machine small_cache{.cache_bytes = 50e6, .available_bytes = 80e9};
  const Machine large_cache{.cache_bytes = 400e6, .available_bytes = 80e9};
  EXPECT_THAT(Sizes(options, small_cache).beyond_cache(8, 3), ElementsAre(100'000'000));
  Sizes sizes(options, large_cache);
  EXPECT_THAT(sizes.beyond_cache(8, 3), ElementsAre(200'000'000));
  EXPECT_THAT(sizes.beyond_cache(4, 3), ElementsAre(400'000'000));
  EXPECT_THAT(sizes.warnings(), IsEmpty());

  const Options health = with_flags({"--assay_health"});
  EXPECT_THAT(Sizes(health, large_cache).beyond_cache(8, 3), ElementsAre(100'000'000));
  EXPECT_THAT(Sizes(health, {.cache_bytes = 1e9, .available_bytes = 80e9}).beyond_cache(8, 3),
              ElementsAre(166'666'667));
}

TEST(Sizes, LeaveTheCacheByTheBytesThatARowTouches) {
  const Options options;
  const Machine machine{.cache_bytes = 300e6, .available_bytes = 80e9};
  Sizes sizes(options, machine);
  EXPECT_EQ(sizes.out_of_cache(1000, 8, 24), 150'000'000);
  EXPECT_EQ(sizes.out_of_cache(100'000'000, 16, 24), 100'000'000);
  const Options given = with_flags({"--assay_size=10"});
  EXPECT_EQ(Sizes(given, machine).out_of_cache(1000, 4, 4), 10);
}

TEST(Sizes, ShrinkToFitAndSaySo) {
  const Options options;
  const Machine machine{.available_bytes = 1e9};
  Sizes sizes(options, machine);
  EXPECT_THAT(sizes.beyond_cache(8, 3), ElementsAre(25'000'000));
  EXPECT_THAT(sizes.warnings(), ElementsAre(HasSubstr("shrunk to fit the 1.0 GB")));
}

TEST(Sizes, FollowTheFlags) {
  const Machine machine{.available_bytes = 1e9};
  const Options sweep = with_flags({"--assay_sweep", "--assay_size=2.5e5"});
  EXPECT_THAT(Sizes(sweep, machine).beyond_cache(8, 3),
              ElementsAre(1000, 10'000, 100'000, 250'000));
  EXPECT_EQ(Sizes(sweep, machine).at_most(1000, 10), 1000);
  EXPECT_EQ(Sizes(sweep, machine).at_most(1'000'000, 10), 250'000);
  const Options huge = with_flags({"--assay_size=3e9"});
  EXPECT_EQ(Sizes(huge, machine).of(10, 8), 3'000'000'000);
}

std::vector<std::string> selected(const std::vector<std::string>& flags) {
  const Rows rows{{.name = "usual", .footprint = 10, .prepare = {}},
                  {.name = "rare", .prepare = {}, .by_default = false},
                  {.name = "greedy/row", .prepare = {}, .only_by_name = true},
                  {.name = "other", .prepare = {}}};
  std::vector<std::string> names;
  for (const Row& row : select_rows(rows, with_flags(flags), {.available_bytes = 10}))
    names.push_back(row.name);
  return names;
}

TEST(Selection, LeavesRareRowsToAFilterOrAFlag) {
  EXPECT_THAT(selected({}), ElementsAre("usual", "other"));
  EXPECT_THAT(selected({"--assay_all"}), ElementsAre("usual", "rare", "other"));
  EXPECT_THAT(selected({"--assay_quick"}), ElementsAre("usual", "rare", "other"));
  EXPECT_THAT(selected({"--benchmark_filter=usual", "--benchmark_filter=^(rare|other)$"}),
              ElementsAre("rare", "other"));
  EXPECT_THAT(selected({"--benchmark_filter=-usual"}), ElementsAre("other"));
  EXPECT_THROW(selected({"--benchmark_filter=-usual|other"}), UsageError);
}

TEST(Selection, RunsAGreedyRowOnlyIfItsFamilyIsNamed) {
  EXPECT_THAT(selected({"--benchmark_filter=^greedy/"}), ElementsAre("greedy/row"));
  EXPECT_THAT(selected({"--benchmark_filter=."}), ElementsAre("usual", "rare", "other"));
  EXPECT_THAT([] { selected({"--benchmark_filter=/row"}); },
              testing::ThrowsMessage<UsageError>(HasSubstr("--benchmark_filter=^greedy/")));
}

TEST(Selection, WarnsOfArraysThatFitInCache) {
  const Rows rows{{.name = "a", .footprint = 30e6, .prepare = {}, .should_exceed_cache = true}};
  EXPECT_THAT(size_warnings(rows, {}, {.cache_bytes = 50e6}),
              ElementsAre(HasSubstr("Raise --assay_size")));
  EXPECT_THAT(size_warnings(rows, {}, {.cache_bytes = 5e6}), IsEmpty());

  const Rows one_of_three_arrays{{.name = "set",
                                  .traits = {.unit = format::Unit::bytes},
                                  .work = 40e6,
                                  .footprint = 120e6,
                                  .should_exceed_cache = true}};
  EXPECT_THAT(size_warnings(one_of_three_arrays, {}, {.cache_bytes = 50e6}), testing::SizeIs(1));
}

TEST(ThreadBinding, FollowsFromTheCpusOfEachThread) {
  EXPECT_EQ(binding_of({CpuSet{0, 1}}), "one thread");
  EXPECT_EQ(binding_of({CpuSet{0, 2}, CpuSet{1, 3}}), "bound");
  EXPECT_EQ(binding_of({CpuSet{0, 1}, CpuSet{0, 1}}), "unbound");
  EXPECT_EQ(binding_of({CpuSet{0}, CpuSet{1}, CpuSet{0}}), "oversubscribed");
  EXPECT_FALSE(suite::cpus_of_this_thread().empty());
}

TEST(ThreadBinding, WarnsOfRanksThatShareTheirCpus) {
  EXPECT_THAT(suite::shared_cpus_warning(4, 64, 64),
              testing::Optional(HasSubstr("4 ranks on this node each take 64 of its 64 CPUs")));
  EXPECT_TRUE(suite::shared_cpus_warning(4, 17, 64));
  EXPECT_FALSE(suite::shared_cpus_warning(4, 16, 64));
  EXPECT_FALSE(suite::shared_cpus_warning(1, 128, 64)) << "that has a warning of its own";

  const CpuSet before = suite::cpus_of_this_thread();
  EXPECT_GE(suite::cpus_of_this_job(), std::ssize(before));
  EXPECT_EQ(suite::cpus_of_this_thread(), before);
}

TEST(AvailableMemory, IsTheTightestOfTheNodeAndItsControlGroups) {
  const test::ScratchFolder root;
  root.write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    4000 kB\n");
  EXPECT_EQ(host_available_bytes(root.path()), 4'096'000);
  root.write("proc/self/cgroup", "0::/job/step\n");
  root.write("sys/fs/cgroup/job/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/job/memory.max", "3000000\n");
  EXPECT_EQ(host_available_bytes(root.path()), 3'000'000);
  root.write("sys/fs/cgroup/job/memory.stat", "anon 500000\nfile 900000\nshmem 100000\n");
  EXPECT_EQ(host_available_bytes(root.path()), 2'400'000) << "cached files can be given back";
  root.write("proc/self/cgroup", "5:cpuset:/\n4:memory:/job\n");
  root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "2000000\n");
  EXPECT_EQ(host_available_bytes(root.path()), 2'000'000);
}

}  // namespace
}  // namespace assay::bench
