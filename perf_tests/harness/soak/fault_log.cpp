#include "harness/soak/fault_log.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "assay/format/keys.hpp"
#include "judge/thresholds.hpp"
#include "statistics/distributions.hpp"

namespace assay::bench {

void FaultLog::add(const std::string& fault, const std::map<std::string, double>& counters) {
  namespace counter = format::counter;
  if (++count_ <= most_in_full) first_.push_back(fault);
  if (!counters.contains(counter::faulty_unit) || !counters.contains(counter::units)) return;
  ++by_unit_[static_cast<int>(counters.at(counter::faulty_unit))];
  units_ = counters.at(counter::units);
}

std::string FaultLog::describe(std::int64_t passes, const std::string& unit) const {
  std::string text = fmt::format("wrong in {} of {} passes", count_, passes);
  double located = 0;
  for (const auto& entry : by_unit_) located += entry.second;
  if (located > 1 && units_ > 1) {
    const auto [worst, most] =
        *std::ranges::max_element(by_unit_, {}, [](const auto& entry) { return entry.second; });
    // A bound on the chance that any unit gets so many, if faults fall on all alike.
    const double log_chance = report::log_choose(located, most) - (most - 1) * std::log(units_);
    text += log_chance < std::log(report::chance_of_a_cluster)
                ? fmt::format(", and {} of them cluster on {} {}", most, unit, worst)
                : fmt::format(", with no cluster on one {}", unit);
  }
  return fmt::format("{}: {}", text, fmt::join(first_, "; "));
}

}  // namespace assay::bench
