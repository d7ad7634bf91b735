#include "statistics/change_points.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <utility>

#include "statistics/distributions.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

/// Beyond this many standard deviations, a difference is a step or a spike.
constexpr double spike_distance = 3.5;

/// Made-up or rounded rates may have no noise at all. A step of under 0.1% interests nobody.
constexpr double least_series_variance = 1e-6;

/// Where stretches begin, and the series' length at the end.
using Bounds = std::vector<std::size_t>;

/// Sums of products of the position x and the value y, about their means in each stretch.
struct Moments {
  double xx = 0;
  double xy = 0;
  double yy = 0;

  Moments operator+(const Moments& b) const { return {xx + b.xx, xy + b.xy, yy + b.yy}; }
  Moments operator-(const Moments& b) const { return {xx - b.xx, xy - b.xy, yy - b.yy}; }
  [[nodiscard]] double slope(Slope kind) const {
    return kind == Slope::allowed && xx > 0.25 ? xy / xx : 0;
  }
  /// The squares that a least-squares fit leaves.
  [[nodiscard]] double residue(Slope kind) const { return yy - slope(kind) * xy; }
};

/// Gives any stretch's mean and moments in constant time.
class RunningSums {
 public:
  explicit RunningSums(const std::vector<double>& series) : sums_(series.size() + 1) {
    for (std::size_t i = 0; i < series.size(); ++i) {
      const double y = series[i];
      sums_[i + 1] = {sums_[i].y + y, sums_[i].xy + static_cast<double>(i) * y,
                      sums_[i].yy + y * y};
    }
  }

  [[nodiscard]] std::size_t size() const { return sums_.size() - 1; }

  /// The mean of a stretch, once `slope` is taken out of the series.
  [[nodiscard]] double level(std::size_t begin, std::size_t end, double slope) const {
    return (sums_[end].y - sums_[begin].y) / static_cast<double>(end - begin) -
           slope * static_cast<double>(begin + end - 1) / 2;
  }

  [[nodiscard]] Moments moments(std::size_t begin, std::size_t end) const {
    const auto n = static_cast<double>(end - begin);
    const double y = sums_[end].y - sums_[begin].y;
    return {n * (n * n - 1) / 12,
            sums_[end].xy - sums_[begin].xy - y * static_cast<double>(begin + end - 1) / 2,
            sums_[end].yy - sums_[begin].yy - y * y / n};
  }

  [[nodiscard]] Moments moments(const Bounds& bounds) const {
    Moments all;
    for (std::size_t i = 1; i < bounds.size(); ++i) all = all + moments(bounds[i - 1], bounds[i]);
    return all;
  }

 private:
  struct Sums {
    double y = 0;
    double xy = 0;
    double yy = 0;
  };
  std::vector<Sums> sums_;
};

struct Cut {
  /// The square of the CUSUM statistic: the squares that cutting there saves.
  double gain;
  std::size_t at;
  std::size_t begin;
  std::size_t end;
};

Cut best_cut(const RunningSums& sums, std::size_t begin, std::size_t end, double slope) {
  Cut best{-1, begin, begin, end};
  for (std::size_t at = begin + 1; at < end; ++at) {
    const double step = sums.level(at, end, slope) - sums.level(begin, at, slope);
    const double gain = step * step * static_cast<double>((at - begin) * (end - at)) /
                        static_cast<double>(end - begin);
    if (gain > best.gain) best = {gain, at, begin, end};
  }
  return best;
}

/// The seeds are intervals of every halved length, each overlapping the next by half. The best cut
/// of one counts if no better cut lies inside it.
Bounds seeded_bounds(const RunningSums& sums, double slope, double least_gain) {
  std::vector<Cut> cuts;
  for (std::size_t length = sums.size(); length >= 2; length = length == 2 ? 0 : (length + 1) / 2) {
    for (std::size_t begin = 0; begin + length / 2 < sums.size(); begin += length / 2) {
      const Cut cut = best_cut(sums, begin, std::min(begin + length, sums.size()), slope);
      if (cut.gain > least_gain) cuts.push_back(cut);
    }
  }
  std::ranges::sort(cuts, std::greater(), &Cut::gain);
  std::set<std::size_t> bounds{0, sums.size()};
  for (const Cut& cut : cuts) {
    if (*bounds.upper_bound(cut.begin) >= cut.end) bounds.insert(cut.at);
  }
  return {bounds.begin(), bounds.end()};
}

/// Moves each step to its best place between its neighbours, and drops it if the fit does as well
/// without, as when a slope explains it.
Bounds refined(const RunningSums& sums, const Bounds& bounds, Slope kind, double least_gain) {
  Moments all = sums.moments(bounds);
  Bounds kept{0};
  for (std::size_t i = 1; i + 1 < bounds.size(); ++i) {
    const std::size_t begin = kept.back();
    const std::size_t end = bounds[i + 1];
    const auto cut_at = [&](std::size_t at) {
      return sums.moments(begin, at) + sums.moments(at, end);
    };
    const Moments others = all - cut_at(bounds[i]);
    const std::size_t at = best_cut(sums, begin, end, all.slope(kind)).at;
    const Moments with = others + cut_at(at);
    const Moments without = others + sums.moments(begin, end);
    const bool is_kept = without.residue(kind) - with.residue(kind) > least_gain;
    if (is_kept) kept.push_back(at);
    all = is_kept ? with : without;
  }
  kept.push_back(sums.size());
  return kept;
}

/// Steps and the slope depend on each other, so it finds them in turns.
Bounds fit_bounds(const RunningSums& sums, Slope kind, double least_gain) {
  Bounds bounds = seeded_bounds(sums, 0, least_gain);
  for (int turn = 0; turn < (kind == Slope::allowed ? 2 : 0); ++turn) {
    bounds = refined(sums, bounds, kind, least_gain);
    bounds = seeded_bounds(sums, sums.moments(bounds).slope(kind), least_gain);
  }
  return refined(sums, refined(sums, bounds, kind, least_gain), kind, least_gain);
}

void flatten_spikes(std::vector<double>& series, double reach) {
  for (std::size_t i = 1; i + 1 < series.size(); ++i) {
    const double between = std::clamp(series[i], std::min(series[i - 1], series[i + 1]),
                                      std::max(series[i - 1], series[i + 1]));
    if (std::abs(series[i] - between) > reach) series[i] = between;
  }
}

}  // namespace

Variance scatter_of(const std::vector<double>& series) {
  if (series.size() < 5) return {};
  std::vector<double> differences;
  for (std::size_t i = 1; i < series.size(); ++i) differences.push_back(series[i] - series[i - 1]);
  const double centre = median(differences);
  const double reach = spike_distance * robust_deviation(differences);
  double squares = 0;
  double count = 0;
  for (const double difference : differences) {
    if (std::abs(difference - centre) > reach) continue;
    squares += std::pow(difference - centre, 2);
    count += 1;
  }
  // A difference has twice the variance of a value. Neighbouring ones share a value, and so are
  // worth two thirds of a degree of freedom each.
  return {squares / (count - 1) / 2, (count - 1) * 2 / 3};
}

Course fit_course(std::vector<double> series, Variance noise, double false_alarm_rate,
                  Slope slope) {
  noise = {std::max(noise.value, least_series_variance), noise.degrees > 0 ? noise.degrees : 1e6};
  // Both directions at each position count as a test.
  const double chance = false_alarm_rate / 2 / static_cast<double>(series.size());
  const double least_gain = noise.value * std::pow(student_quantile(chance, noise.degrees), 2);
  flatten_spikes(series, spike_distance * std::sqrt(noise.value));
  const RunningSums sums(series);

  const auto cost = [&](const Bounds& bounds, Slope kind) {
    const std::size_t parameters = bounds.size() + (kind == Slope::allowed ? 1 : 0);
    return sums.moments(bounds).residue(kind) + least_gain * static_cast<double>(parameters);
  };
  Course course;
  Bounds bounds = fit_bounds(sums, Slope::none, least_gain);
  // Two or three values that differ are better told as steps.
  if (slope == Slope::allowed && series.size() > 3) {
    Bounds sloped = fit_bounds(sums, slope, least_gain);
    if (cost(sloped, slope) < cost(bounds, Slope::none)) {
      bounds = std::move(sloped);
      course.slope = sums.moments(bounds).slope(slope);
    }
  }
  for (std::size_t i = 1; i < bounds.size(); ++i) {
    course.stretches.push_back(
        {bounds[i - 1], bounds[i], sums.level(bounds[i - 1], bounds[i], course.slope)});
  }
  return course;
}

}  // namespace assay::report
