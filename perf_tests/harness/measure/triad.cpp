#include "harness/measure/triad.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <exception>
#include <vector>

#include "assay/format/keys.hpp"
#include "assay/format/row_name.hpp"
#include "harness/measure/runner.hpp"
#include "statistics/summaries.hpp"

namespace assay::bench {
namespace {

constexpr double triad_bytes_per_element = 3 * sizeof(double);

/// The triad moves as many bytes as the largest row, so that both find them in the same level of
/// the memory. Far beyond the cache its rate no longer changes, so it need not grow further.
Index triad_size(const Machine& machine, const Rows& rows) {
  constexpr double least_limit = 1e9;
  constexpr double caches_at_most = 12;  // Four for each array, as STREAM's rules ask.
  double moved = 0;
  for (const Row& row : rows) {
    if (row.name.starts_with(format::tuned_triad_rows)) return 0;
    if (row.traits.unit == format::Unit::bytes && row.traits.has_peak) {
      moved = std::max(moved, row.work);
    }
  }
  moved = std::min({moved, std::max(least_limit, caches_at_most * machine.cache_bytes),
                    machine.available_bytes / 2});
  return static_cast<Index>(std::ceil(moved / triad_bytes_per_element));
}

/// The median of a few timings.
double triad_runs_per_second(const Machine& machine, const Trial& triad) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds shortest_repetition(15);
  std::vector<double> rates;
  for (int repetition = 0; repetition < 5; ++repetition) {
    const auto start = Clock::now();
    std::chrono::duration<double> taken{};
    double runs = 0;
    for (; taken < shortest_repetition; taken = Clock::now() - start) {
      triad.run();
      machine.fence();
      ++runs;
    }
    rates.push_back(runs / taken.count());
  }
  return report::median(std::move(rates));
}

Row wrong_triad(Index size, const std::string& fault) {
  return {.name = fmt::format("{}{}", format::tuned_triad_rows, size),
          .traits = {format::Role::tuned, format::Unit::bytes},
          .work = triad_bytes_per_element * static_cast<double>(size),
          .prepare = [fault](DataCache& /*cache*/) {
            return Trial{.poison = {}, .run = [] {}, .check = [fault] { return Fault(fault); }};
          }};
}

}  // namespace

void measure_triad(Machine& machine, Rows& rows) {
  const Index size = triad_size(machine, rows);
  if (!machine.triad || size == 0) return;
  try {
    const Trial triad = machine.triad(size);
    for (const auto& step : {triad.run, triad.poison}) {  // The first run is the warm-up.
      step();
      machine.fence();
    }
    const double rate =
        triad_runs_per_second(machine, triad) * triad_bytes_per_element * static_cast<double>(size);
    if (const Fault fault = triad.check()) return rows.push_back(wrong_triad(size, *fault));
    machine.context[format::key::triad_bytes_per_second] = fmt::format("{:.0f}", rate);
  } catch (const std::exception& error) {
    if (!is_lack_of_memory(error)) return rows.push_back(wrong_triad(size, error.what()));
    machine.warnings.emplace_back(
        "There was no memory for the triad, so rates are not shown as shares of it. Raise a limit "
        "such as `ulimit -v`.");
  }
}

}  // namespace assay::bench
