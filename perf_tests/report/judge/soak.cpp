#include "judge/soak.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "judge/thresholds.hpp"
#include "judge/wander.hpp"
#include "statistics/summaries.hpp"
#include "statistics/variance.hpp"

namespace assay::report {

std::optional<Finding> find_sinking(const Rate& rate, double tolerance, double error_rate) {
  const std::size_t stretches = rate.offsets.size();
  if (stretches < least_stretches)
    return Finding{
        Reason::short_soak, Subject::row, {}, static_cast<double>(stretches), least_stretches};

  // Neighbouring stretches agree by luck, so the noise is taken from the steps between longer
  // parts.
  const std::size_t count = stretches < parts_of_a_soak ? least_stretches : parts_of_a_soak;
  std::vector<double> parts, steps;
  for (std::size_t part = 0; part < count; ++part) {
    const auto start_of = [&](std::size_t nth) {
      return rate.offsets.begin() + static_cast<std::ptrdiff_t>(nth * stretches / count);
    };
    parts.push_back(median({start_of(part), start_of(part + 1)}));
    if (part > 0) steps.push_back(parts[part] - parts[part - 1]);
  }
  const std::size_t in_a_quarter = count / 4;
  const auto quarter_from = [&](std::size_t part) {
    return median_of(std::span(parts).subspan(part, in_a_quarter), std::identity());
  };
  const double first = quarter_from(0);
  double slowest = HUGE_VAL;
  for (std::size_t part = in_a_quarter; part + in_a_quarter <= count; ++part)
    slowest = std::min(slowest, quarter_from(part));

  // A machine wanders, so a quarter is taken to be no more certain than one of its parts.
  const Variance noise{std::max(least_variance, std::pow(robust_deviation(steps), 2)),
                       robust_efficiency * static_cast<double>(steps.size())};
  const double allowance = rounding_slack - std::log1p(-std::min(tolerance, most_interference));
  constexpr double later_quarters = 3;
  const double loss = first - slowest;
  const double own_loss = loss + std::log1p(-rate.high_interference);
  const Variance at_worst = noise.widened(from_moving_cores(rate.placement));
  const bool has_sunk =
      own_loss > allowance &&
      chance_of_exceeding(own_loss, at_worst, Tails::heavy) < error_rate / later_quarters;
  if (!has_sunk && loss <= allowance && std::sqrt(noise.value) <= allowance) return std::nullopt;
  return Finding{.reason = has_sunk ? Reason::sinking : Reason::maybe_sinking,
                 .subject = Subject::row,
                 .value = rate.median * std::exp(slowest),
                 .reference = rate.median * std::exp(first),
                 .against = Against::own_start,
                 .cause = has_sunk                                         ? Cause::machine
                          : rate.high_interference > spoiling_interference ? Cause::interference
                                                                           : Cause::none};
}

}  // namespace assay::report
