// The search for failing inputs, on made-up properties.

#include "support/property/search.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "assay/format/exit_status.hpp"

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

/// The failure of a property that throws `message` at inputs that Kokkos may refuse, if
/// `is_allowed`.
std::optional<Counterexample> failure_of_throwing(const char* message, bool is_allowed) {
  const auto property = [&](Case& c) {
    c.may_be_refused("arrays of results beyond shared memory", is_allowed);
    throw std::runtime_error(message);
  };
  return search_with(property, 1).failure;
}

TEST(PropertySearch, TakesAnExceptionForARefusalOnlyIfKokkosRefusesThatInput) {
  const char* const refusal = "CudaParallelLaunch FAILED: shared memory request is too large";
  EXPECT_FALSE(failure_of_throwing(refusal, true));
  EXPECT_THAT(failure_of_throwing(refusal, false).value().message, HasSubstr("it threw: Cuda"));
  for (const char* other : {"cudaDeviceSynchronize() error( cudaErrorECCUncorrectable): ...",
                            "cudaGetLastError() error( cudaErrorIllegalAddress): ...",
                            "MDRange tile dims exceed maximum number of threads", "std::bad_alloc"})
    EXPECT_TRUE(failure_of_throwing(other, true)) << other;

  const auto wrong = [](Case& c) {
    c.may_be_refused("tiles beyond a block", true), c.fail("wrong");
  };
  EXPECT_TRUE(search_with(wrong, 1).failure);
}

}  // namespace
}  // namespace assay::test
