// The mathematics, on numbers whose answers are known.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "statistics/correlation.hpp"
#include "statistics/distributions.hpp"
#include "statistics/level.hpp"
#include "statistics/scatter.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

TEST(ReportDistributions, MatchTheirClosedFormsAndTables) {
  constexpr double pi = std::numbers::pi;
  for (const double t : {-2.0, 0.0, 0.3, 1.0, 5.0, 400.0}) {
    EXPECT_NEAR(student_tail(t, 1), 0.5 - std::atan(t) / pi, 1e-9) << t;
    EXPECT_NEAR(student_tail(t, 2), 0.5 - t / (2 * std::sqrt(2 + t * t)), 1e-9) << t;
  }
  EXPECT_NEAR(student_tail(5, 1e6) / (std::erfc(5 / std::numbers::sqrt2) / 2), 1, 1e-3);
  EXPECT_NEAR(student_quantile(0.025, 10), 2.228, 1e-3);
  EXPECT_NEAR(digamma(1), -std::numbers::egamma, 1e-7);
  EXPECT_NEAR(trigamma(0.5), pi * pi / 2, 1e-7);
  EXPECT_NEAR(inverse_trigamma(pi * pi / 6), 1, 1e-5);
  EXPECT_NEAR(std::exp(log_choose(5, 2)), 10, 1e-9);
}

TEST(ReportPooling, RowsThatAreAlikeShareTheirNoiseAndOthersKeepTheirOwn) {
  std::vector<Variance> alike(100, {9e-4, 4});
  alike[0].value = 1e-5;
  moderate(alike);
  EXPECT_GT(alike[0].value, 8e-4);
  EXPECT_GT(alike[0].degrees, 100);

  std::vector<Variance> unlike(100, {1e-2, 4});
  std::fill_n(unlike.begin(), 50, Variance{1e-6, 4});
  moderate(unlike);
  EXPECT_LT(unlike.front().value, 1e-5);
  EXPECT_GT(unlike.back().value, 8e-3);
}

TEST(ReportSummaries, TheMarginOfErrorIsStudentsAndForgivesOneValueInSeven) {
  EXPECT_NEAR(margin_of_error({1, 2, 3}), 4.303 / std::sqrt(3), 1e-3);
  EXPECT_EQ(margin_of_error({1, 2, 90, 3, 4, 5, 6}), margin_of_error({1, 2, 3, 4, 5, 6}));
  EXPECT_GT(margin_of_error({1, 2, 90, 3, 4, 5}), 10);
  EXPECT_EQ(margin_of_error({7}), 0);
}

TEST(ReportLevels, FindTheNoiseTheStraysAndEachLevelOfASimulatedRun) {
  for (const std::size_t repetitions : {5U, 200U}) {
    std::mt19937_64 random(1);
    std::vector<std::vector<double>> series(500, std::vector<double>(repetitions));
    for (std::vector<double>& values : series) {
      for (double& value : values)
        value = std::normal_distribution(3.0, 0.02)(random) -
                (std::bernoulli_distribution(0.05)(random) ? 0.3 : 0);
    }
    RepetitionPrior prior{{1e-4, 2}, 0.002, 0.9, 0.25, 500};
    std::vector<double> errors;
    for (const Level& level : levels_of(series, prior)) errors.push_back(level.value - 3);
    EXPECT_NEAR(std::sqrt(prior.noise.value), 0.02, 0.003) << repetitions;
    EXPECT_NEAR(prior.stray_share, 0.06, 0.04) << repetitions;
    EXPECT_NEAR(median(errors), 0, 0.004) << "a plain mean would be 0.015 too low";
  }
}

TEST(ReportLevels, TheChancesOfAllNumbersOfStraysAddUp) {
  const RepetitionPrior prior{{}, 0.05, 0.9, 0.25, 500};
  EXPECT_NEAR(prior.chance_of(0, 7, 0), 1, 1e-9);
  EXPECT_NEAR(prior.chance_of(1, 1, 0), 0.05, 1e-9);
  EXPECT_NEAR(prior.chance_of(1, 1, 0.25), 0.05 / std::numbers::e, 1e-9);
}

TEST(ReportScatter, HasTheSizeOfItsNoiseWhateverHasChanged) {
  for (const double loss : {0.0, 1.0}) {
    std::mt19937_64 random(1);
    std::vector<Difference> differences(2000, {0, 1e-4});
    for (std::size_t i = 0; i < differences.size(); ++i)
      differences[i].value = std::normal_distribution(0.0, 0.05)(random) - (i % 3 == 0 ? loss : 0);
    EXPECT_NEAR(std::sqrt(excess_of(differences) + 1e-4), 0.05, 0.003) << loss;
  }
}

TEST(ReportStatistics, APresumedVarianceNeverMakesALossSurer) {
  const Level level = Level::of(0, {1e-4, 2}, 3);
  for (const double loss : {0.03, 0.3, 3.0}) {
    double chance = 0;
    for (const double presumed : {0.0, 1e-4, 1e-3, 1e-2}) {
      const double wider =
          level.chance_of_reaching(loss, level.error, {1e-3, 5}, Tails::heavy, {presumed, known});
      EXPECT_GT(wider, chance) << "a loss of " << loss << " with " << presumed;
      chance = wider;
    }
  }
}

TEST(ReportStatistics, CorrelationIsTheMeanOverThePairsThatVary) {
  // The pairs have 1, 0.5 and 0.5.
  const Correlation found =
      correlation_within({{{1, 2, 3}, {10, 30, 50, 0}, {1, 3, 2}, {7, 7, 7}}});
  EXPECT_NEAR(found.value, 2.0 / 3, 1e-12);
  EXPECT_EQ(found.degrees, 6);
  EXPECT_EQ(correlation_within({{{1, 2, 3}, {7, 7, 7}}, {{1, 2, 3}, {1}}, {}}).degrees, 0);
  EXPECT_NEAR(correlation_within({{{1, 2, 3, 4}, {2, 4, 6, 8}}, {{1, 2}, {2, 1}}}).value, 0.5,
              1e-12);
  EXPECT_NEAR((Correlation{0.5, 100}.less(2)), 0.3358, 1e-4);
}

}  // namespace
}  // namespace assay::report
