#include "statistics/level.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "statistics/distributions.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

/// A long series is split only at so many places, which keeps the cost in proportion.
constexpr std::size_t most_split_places = 16;
constexpr int passes = 3;
constexpr double least_weight = 1e-9;
/// The first shape of the beta distribution of rows' shares of strays. At 2, a tenth of the rows
/// have twice the usual share.
constexpr double stray_shape = 2;

/// The logarithm of the chance that just these `strays` of `count` repetitions stray.
double log_chance_of_a_split(double share, double strays, double count) {
  const double steady_shape = stray_shape * (1 - share) / share;
  return log_beta(stray_shape + strays, steady_shape + count - strays) -
         log_beta(stray_shape, steady_shape);
}

/// What the repetitions of one series say of the prior.
struct Fit {
  Variance own_noise;
  double strays = 0;
};

class Fitter {
 public:
  explicit Fitter(const RepetitionPrior& prior) : prior_(prior) {}

  Fit fit(const std::vector<double>& sorted, Level& level) {
    list_splits(sorted);
    const Split best = std::ranges::max(splits_, {}, &Split::log_weight);
    double total = 0;
    for (Split& split : splits_)
      total += split.weight = std::exp(split.log_weight - best.log_weight);

    const auto count = static_cast<double>(sorted.size());
    Fit fit;
    level.candidates.clear();
    level = {std::move(level.candidates), 0, {}, noise_of(best), count};
    for (const Split& split : splits_) {
      const double weight = split.weight / total;
      if (weight < least_weight) continue;
      const Variance error = split.steady > 0
                                 ? noise_of(split) / split.steady
                                 : Variance{std::pow(prior_.stray_distance / count, 2), known};
      level.candidates.push_back({weight, split.mean, error, noise_of(split)});
      level.value += weight * split.mean;
      fit.strays += weight * (count - split.steady);
      fit.own_noise.value += weight * split.squares;
      fit.own_noise.degrees += weight * std::max(0.0, split.steady - 1);
    }
    level.error.degrees = level.noise.degrees;
    for (const Level::Candidate& one : level.candidates)
      level.error.value += one.weight * (one.error.value + std::pow(one.value - level.value, 2));
    const double degrees = fit.own_noise.degrees;
    fit.own_noise = degrees < 0.5 ? Variance() : Variance{fit.own_noise.value / degrees, degrees};
    return fit;
  }

 private:
  struct Split {
    double steady, mean, squares, log_weight;
    double weight = 0;
  };

  [[nodiscard]] Variance noise_of(const Split& split) const {
    const double degrees = prior_.noise.degrees + std::max(0.0, split.steady - 1);
    return {(prior_.noise.value * prior_.noise.degrees + split.squares) / degrees, degrees};
  }

  /// The terms of a split's log weight that depend only on its two counts.
  double constant_of(std::size_t steady, std::size_t count) {
    std::vector<double>& constants = constants_[count];
    const double half = prior_.noise.degrees / 2;
    for (auto k = static_cast<double>(constants.size()); constants.size() <= steady; ++k) {
      const auto all = static_cast<double>(count);
      constants.push_back(log_chance_of_a_split(prior_.stray_share, all - k, all) -
                          (all - k) * std::log(prior_.stray_distance));
      if (k == 0) continue;
      constants.back() += std::lgamma(half + (k - 1) / 2) - std::lgamma(half) - std::log(k) / 2 -
                          (k - 1) / 2 * std::log(2 * std::numbers::pi * half * prior_.noise.value);
    }
    return constants[steady];
  }

  // The steady ones' mean has a flat prior, and their variance an inverse gamma one.
  void list_splits(const std::vector<double>& sorted) {
    const std::size_t count = sorted.size();
    sums_.assign(1, 0);
    squares_.assign(1, 0);
    for (const double value : sorted) {
      sums_.push_back(sums_.back() + (value - sorted[count / 2]));
      squares_.push_back(squares_.back() + std::pow(value - sorted[count / 2], 2));
    }
    const auto log_strays = [&](std::size_t begin, std::size_t end, double centre) {
      const auto below = static_cast<double>(begin);
      const auto above = static_cast<double>(count - end);
      const double distance =
          below * centre - sums_[begin] + sums_[count] - sums_[end] - above * centre;
      return below * log_down_ + above * log_up_ - distance / prior_.stray_distance;
    };
    // If all have strayed, the level lies a little above the highest.
    const double beyond = prior_.stray_distance / static_cast<double>(count);
    splits_.assign(1, {0, sorted.back() + beyond, 0,
                       constant_of(0, count) + std::log(beyond) +
                           log_strays(count, count, sorted.back() - sorted[count / 2])});
    const std::size_t places = std::min(count, most_split_places);
    for (std::size_t first = 0; first < places; ++first) {
      for (std::size_t last = first + 1; last <= places; ++last) {
        const std::size_t begin = first * count / places;
        const std::size_t end = last * count / places;
        const auto steady = static_cast<double>(end - begin);
        const double centre = (sums_[end] - sums_[begin]) / steady;
        const double squares =
            std::max(0.0, squares_[end] - squares_[begin] - steady * centre * centre);
        const double misfit = (prior_.noise.degrees + steady - 1) / 2 *
                              std::log1p(squares / (prior_.noise.degrees * prior_.noise.value));
        splits_.push_back(
            {steady, sorted[count / 2] + centre, squares,
             constant_of(end - begin, count) - misfit + log_strays(begin, end, centre)});
      }
    }
  }

  RepetitionPrior prior_;
  double log_down_ = std::log(prior_.down_share);
  double log_up_ = std::log1p(-prior_.down_share);
  std::map<std::size_t, std::vector<double>> constants_;
  std::vector<double> sums_, squares_;
  std::vector<Split> splits_;
};

/// Far out, a sum has the tails of its heavier part, which Satterthwaite's degrees understate.
double chance_with_both(double distance, const Variance& within, const Variance& between,
                        Tails tails, const Variance& presumed = {}) {
  return std::max(chance_of_exceeding(distance, (within + between).widened(presumed), tails),
                  distance > 0 ? chance_of_exceeding(distance, within, tails) : 0);
}

}  // namespace

Level Level::of(double value, const Variance& noise, double count) {
  return {{{1, value, noise / count, noise}}, value, noise / count, noise, count};
}

double Level::chance_of_reaching(double mark, const Variance& mark_error, const Variance& between,
                                 Tails tails, const Variance& presumed) const {
  double chance = 0;
  for (const Candidate& one : candidates) {
    // Both series have the same prior, so its degrees of freedom count once.
    Variance within = one.error + mark_error;
    within.degrees =
        std::min(within.degrees, std::max(one.error.degrees, mark_error.degrees) + count - 1);
    chance += one.weight * chance_with_both(mark - one.value, within, between, tails, presumed);
  }
  return chance;
}

double Level::chance_of_a_repetition_down(double depth, const Variance& between) const {
  double chance = 0;
  for (const Candidate& one : candidates) {
    // The level's error is estimated from the same noise, and so adds no degrees of freedom.
    const Variance within{one.noise.value + one.error.value, one.noise.degrees};
    chance +=
        one.weight * chance_with_both(depth + one.value - value, within, between, Tails::heavy);
  }
  return chance;
}

double RepetitionPrior::chance_of(std::size_t strays, std::size_t count, double distance) const {
  const double share = stray_share * std::exp(-std::min(distance / stray_distance, 10.0));
  const auto all = static_cast<double>(count);
  double chance = 0;
  for (auto k = static_cast<double>(strays); k <= all; ++k)
    chance += std::exp(log_choose(all, k) + log_chance_of_a_split(share, k, all));
  return chance;
}

// Each pass over the series tells the next one what the prior should be. The first has a rough one,
// in which strays are common.
std::vector<Level> levels_of(std::vector<std::vector<double>> series, RepetitionPrior& prior) {
  std::vector<double> deviations;
  for (std::vector<double>& values : series) {
    std::ranges::sort(values);
    if (values.size() > 1) deviations.push_back(standard_deviation(values));
  }
  const RepetitionPrior presumed = prior;
  prior.stray_share = 0.02;
  if (deviations.size() >= least_variances_to_pool)
    prior.noise.value = std::max(least_variance, std::pow(median(deviations), 2));

  std::vector<Level> levels(series.size());
  for (int pass = 0; pass < passes; ++pass) {
    Fitter fitter(prior);
    std::vector<Variance> noises;
    double strays = presumed.stray_share * presumed.weight;
    double repetitions = presumed.weight;
    for (std::size_t i = 0; i < series.size(); ++i) {
      if (series[i].empty()) continue;
      const Fit fit = fitter.fit(series[i], levels[i]);
      noises.push_back(fit.own_noise);
      strays += fit.strays;
      repetitions += levels[i].count;
    }
    prior.stray_share = std::min(most_strays, strays / repetitions);
    if (const Variance fitted = fit_prior(noises); fitted.degrees > 0) prior.noise = fitted;
  }
  return levels;
}

}  // namespace assay::report
