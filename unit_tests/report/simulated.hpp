#pragma once

#include <cmath>
#include <cstdint>
#include <random>

#include "judge/thresholds.hpp"
#include "made_up.hpp"
#include "statistics/summaries.hpp"

namespace assay::report::made_up {

/// How the runs of a simulated machine scatter. Each figure is a share of the rate.
struct Noise {
  /// The standard deviation of a repetition.
  double deviation = 0.03;
  int repetitions = 5;
  /// How many repetitions are outliers, which lose from 10% to 50%.
  double outliers = 0;
  /// The standard deviation of a row from run to run, which its repetitions don't show.
  double between_runs = 0;
  /// If set, the rows' deviations run from a tenth of `deviation` up to all of it.
  bool is_mixed = false;
  /// If set, a row gets up to twelve repetitions while it needs them, as it does from the harness.
  bool is_adaptive = false;
  /// The standard deviation of the machine's state. Each run has one state that all its rows share,
  /// and each round of an operation has another on top.
  double wander = 0;
};

/// Makes runs whose rows have the names of a default run's shape, and a rate of 100.
class Simulator {
 public:
  explicit Simulator(Noise noise, std::size_t rows = 274, std::uint64_t seed = 1)
      : noise_(noise), random_(seed) {
    for (std::size_t i = 0; i < rows; ++i) {
      names_.push_back(fmt::format("f{}/op{}/v{}/t/1", i / 40, i / 4, i % 4));
    }
  }

  /// `speed_of(row)` is the share of its healthy rate that a row has.
  template <class SpeedOf>
  Results next_with(SpeedOf speed_of, Settings settings = {}) {
    Results results{fmt::format("run-{}.json", ++runs_), context_of(std::move(settings)), {}};
    results.rows.reserve(names_.size());
    const double of_run = scatter(noise_.wander);
    std::vector<double> of_rounds;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (i % 4 == 0) of_rounds.clear();
      const double share = noise_.is_mixed ? static_cast<double>(i % 10 + 1) / 10 : 1;
      const double level = 100 * of_run * speed_of(i) * scatter(noise_.between_runs);
      std::vector<double> rates;
      std::vector<double> logarithms;
      while (std::ssize(rates) < noise_.repetitions ||
             (noise_.is_adaptive && rates.size() < 12 &&
              margin_of_error(logarithms) > wanted_margin_share * default_tolerance)) {
        if (of_rounds.size() == rates.size()) of_rounds.push_back(scatter(noise_.wander));
        double rate = level * of_rounds[rates.size()] * scatter(share * noise_.deviation);
        if (noise_.outliers > 0 && uniform() < noise_.outliers) rate *= 0.5 + 0.4 * uniform();
        rates.push_back(rate);
        logarithms.push_back(log_rate(rate));
      }
      results.rows.push_back(row(names_[i], rates));
    }
    return results;
  }

  Results next(double speed = 1, Settings settings = {}) {
    return next_with([&](std::size_t) { return speed; }, std::move(settings));
  }

  /// A factor near 1.
  double scatter(double deviation) { return deviation == 0 ? 1 : 1 + deviation * normal_(random_); }

 private:
  double uniform() { return std::uniform_real_distribution()(random_); }

  Noise noise_;
  std::mt19937_64 random_;
  std::normal_distribution<double> normal_;
  std::vector<std::string> names_;
  int runs_ = 0;
};

}  // namespace assay::report::made_up
