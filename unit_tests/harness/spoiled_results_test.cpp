// The checks of the rows that are more than a comparison, given results that are nearly right.

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "families/algorithm/data.hpp"
#include "families/algorithm/random_data.hpp"
#include "families/algorithm/selections.hpp"
#include "families/haystack.hpp"
#include "families/mdrange/grid.hpp"
#include "families/memory/pattern.hpp"
#include "families/migrate/passes.hpp"
#include "support/views.hpp"

namespace assay::bench {
namespace {

using testing::HasSubstr;
using testing::Optional;

Fault fault_after(const Trial& trial) {
  if (trial.poison) trial.poison();
  if (trial.reset) trial.reset();
  trial.run();
  return trial.check();
}

/// Lets `change` edit the elements of `view` as a vector.
template <class View, class Change>
void edit(const View& view, const Change& change) {
  auto elements = test::to_host(view);
  change(elements);
  Kokkos::deep_copy(view, test::to_device<Backend>(elements));
}

TEST(Shuffle, IsAPermutationThatScattersNeighbours) {
  for (const Index size : {1, 2, 3, 64, 65, 1000}) {
    std::vector<Index> places(size);
    std::vector<Index> in_order(size);
    std::iota(in_order.begin(), in_order.end(), 0);
    std::ranges::transform(in_order, places.begin(), Shuffle(size));
    EXPECT_TRUE(std::ranges::is_permutation(places, in_order)) << size;
  }
  const Shuffle shuffle(1'000'000);
  int near = 0;
  for (Index i = 0; i < 1000; ++i) near += std::abs(shuffle(i) - shuffle(i + 1)) < 1000 ? 1 : 0;
  EXPECT_LT(near, 10);
}

TEST(GridExtents, AreNearlyACubeAndFindThemselvesAgain) {
  EXPECT_THAT(extents_for<3>(Index{1} << 27), testing::ElementsAre(512, 512, 512));
  EXPECT_THAT(extents_for<3>(1001), testing::ElementsAre(11, 10, 10));
  EXPECT_THAT(extents_for<6>(1), testing::Each(1));
  for (Index size = 1; size < 3000; ++size) {
    const Extents<3> extents = extents_for<3>(size);
    ASSERT_EQ(extents_for<3>(points_in(extents)), extents) << size;
  }
}

TEST(SortCheck, CatchesOneSwapOfKeysOrOfValues) {
  algorithm::Unsorted data(1000);
  const auto sorted_but = [&](const std::function<void()>& spoil) {
    return fault_after(algorithm::sorts<true>(data, [&] {
      fill(data.keys, algorithm::SortedKey{1000});
      fill(data.values, algorithm::sorted_value);
      spoil();
      return 0;
    }));
  };
  const auto swap = [](auto& elements) { std::swap(elements[700], elements[701]); };
  EXPECT_EQ(sorted_but([] {}), std::nullopt);
  EXPECT_THAT(sorted_but([&] { edit(data.keys, swap); }), Optional(HasSubstr("index 700 ")));
  EXPECT_THAT(sorted_but([&] { edit(data.values, swap); }), Optional(HasSubstr("index 700 ")));
}

TEST(CopyIfCheck, CatchesAWrongCountAWrongValueAndAWriteBeyondTheEnd) {
  algorithm::Selecting<Index> data(1000, 50, false);
  const auto copied = [&](Index count, Index spoiled) {
    return fault_after(algorithm::selects(data, [&] {
      const std::vector<Index> in = test::to_host(data.in);
      edit(data.out, [&](std::vector<Index>& out) {
        std::ranges::copy_if(in, out.begin(), algorithm::IsKept(50));
        if (spoiled >= 0) out[spoiled] = 2;
      });
      return count;
    }));
  };
  EXPECT_EQ(copied(data.kept, -1), std::nullopt);
  EXPECT_NE(copied(data.kept + 1, -1), std::nullopt);
  EXPECT_NE(copied(data.kept, data.kept - 1), std::nullopt);
  EXPECT_NE(copied(data.kept, data.kept), std::nullopt);
}

TEST(MinElementCheck, CatchesASearchOfOnlyAPartInAFewRuns) {
  Haystack data(1000);
  const auto searching = [&](Index length) {
    const Trial trial = finds_needle(data, [&] {
      const std::vector<double> values = test::to_host(data.values);
      return std::min_element(values.begin(), values.begin() + length) - values.begin();
    });
    trial.poison();
    for (int run = 0; run < 20; ++run) {
      trial.reset();
      trial.run();
    }
    return trial.check();
  };
  EXPECT_EQ(searching(1000), std::nullopt);
  EXPECT_NE(searching(750), std::nullopt);
}

TEST(RandomCheck, CatchesANumberOutOfRangeAndNumbersThatAreNotRandom) {
  algorithm::RandomData data(20'000);
  const auto drawn = [&](double (*number)(Index)) {
    return fault_after(algorithm::draws_evenly(data, [&] {
      edit(data.out, [&](std::vector<double>& out) {
        for (Index i = 0; i < std::ssize(out); ++i) out[i] = number(i);
      });
      return 0;
    }));
  };
  static constexpr auto uniform = [](Index i) {
    return static_cast<double>(noise(i, 0, 50)) * 0x1p-50;
  };
  EXPECT_EQ(drawn(uniform), std::nullopt);
  EXPECT_THAT(drawn([](Index i) { return i == 77 ? 1.01 : uniform(i); }),
              Optional(HasSubstr("index 77 ")));
  const auto uneven = Optional(HasSubstr("not evenly spread"));
  EXPECT_THAT(drawn([](Index i) { return uniform(i) * 0.9; }), uneven);
  EXPECT_THAT(drawn([](Index i) { return uniform(i % 256); }), uneven) << "equal seeds";
  EXPECT_THAT(drawn([](Index i) { return static_cast<double>(i) / 20'000; }), uneven) << "a ramp";
}

TEST(MemoryCheck, NamesTheFirstBadOffsetInAnyChunkAndPass) {
  for (const bool in_the_inverse : {false, true}) {
    memory::PatternTest memory(1000, 300);
    memory.write_next_pattern();
    if (in_the_inverse) {
      ASSERT_EQ(memory.verify(true), std::nullopt);
    }
    edit(memory.chunks()[3].words, [](auto& words) { words[99] ^= 1; });
    edit(memory.chunks()[2].words, [](auto& words) { words[5] ^= memory::Word{1} << 63; });
    const auto named = Optional(
        testing::AllOf(HasSubstr("byte offset 4840 "), HasSubstr("998 of 1000 words are right")));
    EXPECT_THAT(memory.verify(!in_the_inverse), named);
    memory.run();
    EXPECT_THAT(memory.verify(false), named) << "a fault must outlast the right runs after it";
  }
}

TEST(MemoryCheck, FlipsEveryBitAndCatchesTwoAddressesThatReachOneWord) {
  memory::PatternTest memory(600, 300);
  memory.write_next_pattern();
  const auto before = test::to_host(memory.chunks()[1].words);
  ASSERT_EQ(memory.verify(true), std::nullopt);
  EXPECT_TRUE(
      std::ranges::equal(before, test::to_host(memory.chunks()[1].words), {}, std::bit_not()));

  Kokkos::deep_copy(memory.chunks()[0].words, memory.chunks()[1].words);
  EXPECT_THAT(memory.verify(false), Optional(HasSubstr("300 of 600 words are right")));
}

TEST(MigrationCheck, CatchesAPassThatWasSkipped) {
  using Data = migrate::Counted<Backend::memory_space>;
  Data data(1000);
  EXPECT_EQ(fault_after(
                migrate::counts_every_pass<Backend>(data, [&] { return data.pass<Backend>(), 0; })),
            std::nullopt);
  EXPECT_NE(fault_after(migrate::counts_every_pass<Backend>(data, [&] { return ++data.passes; })),
            std::nullopt);
}

}  // namespace
}  // namespace assay::bench
