// The search for failing inputs, on made-up properties.

#include "support/property/search.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "assay/format/exit_status.hpp"
#include "support/property/known_defects.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;

const Target made_up_gpu{"Cuda", 40701, false, 3};

Findings search_with(const Property& property, int sweep_cases, int draws = 0,
                     const Target& target = made_up_gpu, std::uint64_t seed = 1) {
  SearchSettings settings;
  settings.draws = draws;
  settings.seed = seed;
  return search(property, target, sweep_cases, settings, "Suite/Cuda.Test");
}

Findings replay(const Property& property, std::string_view text) {
  SearchSettings settings;
  settings.only_case = parse_case(text);
  return search(property, made_up_gpu, 100, settings, "Suite/Cuda.Test");
}

TEST(PropertySearch, TriesEachCombinationOfASmallPropertyOnce) {
  std::multiset<std::pair<Index, Index>> seen, all{{1, 0}, {2, 0}, {2, 1}, {3, 0}, {3, 1}, {3, 2}};
  const auto property = [&](Case& c) {
    const Index size = c.one_of("size", {1, 2, 3});
    seen.emplace(size, c.between("position", 0, size - 1, {0, 1, 2}));
  };
  EXPECT_EQ(search_with(property, 1000).checked_cases, 6);
  EXPECT_EQ(seen, all);
}

TEST(PropertySearch, CoversAllPairsOfALargePropertyInFewCases) {
  std::set<std::array<Index, 4>> pairs;
  const auto property = [&](Case& c) {
    std::vector<Index> values;
    for (Index i = 0; i < 8; ++i) {
      values.push_back(c.one_of(std::to_string(i), {0, 1, 2, 3, 4, 5}));
      for (Index j = 0; j < i; ++j) pairs.insert({i, values[i], j, values[j]});
    }
  };
  search_with(property, 90);  // Of 1.7 million combinations.
  EXPECT_EQ(pairs.size(), 28 * 36);
}

TEST(PropertySearch, DrawsBetweenTheEdgesAndShrinksToTheSmallestFailure) {
  const auto property = [](Case& c) {
    const Index length = c.between("length", 0, 100'000, {0, 100'000});
    const Index begin = c.between("begin", INT64_MIN, INT64_MAX, {0, INT64_MIN, INT64_MAX});
    c.flag("harmless");
    c.expect(length < 700 || length > 90'000 || begin > -5, "wrong");
  };
  EXPECT_FALSE(search_with(property, 100).failure);
  const Findings findings = search_with(property, 100, 200);
  ASSERT_TRUE(findings.failure);
  EXPECT_EQ(findings.failure->replay_command,
            "assay_unit_tests --gtest_filter=Suite/Cuda.Test --kokkos-num-threads=3 --assay_seed=1 "
            "--assay_case=length=700,begin=-5,harmless=no");
  EXPECT_TRUE(replay(property, "length=700,begin=-5,harmless=no").failure);
  EXPECT_FALSE(replay(property, "length=699,begin=-5").failure);
}

TEST(PropertySearch, FollowsItsSeed) {
  const auto draws_of = [](std::uint64_t seed) {
    std::vector<std::uint64_t> drawn;
    search_with([&](Case& c) { drawn.push_back(c.length("length", 5000) + c.random_bits()); }, 5, 5,
                made_up_gpu, seed);
    return drawn;
  };
  EXPECT_EQ(draws_of(1).size(), 10);
  EXPECT_EQ(draws_of(1), draws_of(1));
  EXPECT_NE(draws_of(1), draws_of(2));
}

TEST(PropertySearch, RefusesACaseThatThePropertyDoesNotHave) {
  const auto property = [](Case& c) {
    c.between("size", 1, 9, {1}), c.word("order", {"up", "down"});
  };
  EXPECT_EQ(replay(property, "size=9,order=down").checked_cases, 1);
  for (const char* text :
       {"size=10", "size=3x", "size=", "order=left", "colour=1", "size", "size=1,size=2"})
    EXPECT_THROW(replay(property, text), format::UsageError) << text;
}

TEST(PropertySearch, TakesAnExceptionForAFailureUnlessARefusalIsAllowed) {
  const auto throwing = [](bool is_allowed) {
    return search_with(
        [&](Case& c) {
          c.may_be_refused("odd inputs", is_allowed);
          throw std::runtime_error("no");
        },
        1);
  };
  EXPECT_THAT(throwing(false).failure.value().message, HasSubstr("it threw: no"));
  EXPECT_FALSE(throwing(true).failure);
  const auto wrong = [](Case& c) { c.may_be_refused("odd inputs", true), c.fail("wrong"); };
  EXPECT_TRUE(search_with(wrong, 1).failure);
}

/// Fails from `first_wrong` on, and pins 8 and 9.
Property pinned_from(Index first_wrong) {
  return [=](Case& c) {
    const Index size = c.one_of("size", {9, 8, 7, 6});
    c.known_defect("reduce-in-blocks-below-a-warp", size >= 8);
    c.expect(size < first_wrong, "wrong");
  };
}

TEST(KnownDefects, CoverOnlyTheirOwnInputs) {
  const Findings within = search_with(pinned_from(9), 10);
  EXPECT_FALSE(within.failure);
  EXPECT_EQ(within.defects.at("reduce-in-blocks-below-a-warp").failed_cases, 1);
  EXPECT_EQ(within.defects.at("reduce-in-blocks-below-a-warp").pinned_cases, 2);
  EXPECT_TRUE(search_with(pinned_from(10), 10).defects.empty());
  EXPECT_EQ(case_text(search_with(pinned_from(7), 10).failure.value().arguments), "size=7");
}

TEST(KnownDefects, CoverOnlyTheirOwnBackendsAndVersions) {
  EXPECT_FALSE(search_with(pinned_from(8), 10, 0, {"Cuda", 40799}).failure);
  EXPECT_TRUE(search_with(pinned_from(8), 10, 0, {"Cuda", 50000}).failure);
  EXPECT_TRUE(search_with(pinned_from(8), 10, 0, {"OpenMP", 40701}).failure);
}

TEST(KnownDefects, MustBeInTheTableOnce) {
  for (const KnownDefect& defect : known_defects()) EXPECT_EQ(&known_defect(defect.id), &defect);
  EXPECT_TRUE(search_with([](Case& c) { c.known_defect("made-up", false); }, 1).failure);
}

}  // namespace
}  // namespace assay::test
