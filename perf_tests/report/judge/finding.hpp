#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>

#include "model/node.hpp"

namespace assay::report {

/// Why there is a finding, the gravest first. The comments name its `value` and `reference`.
enum class Reason : std::uint8_t {
  // A result was wrong.
  wrong_row,
  above_peak,   ///< The share of the peak.
  wrong_test,   ///< Its TestStatus.
  lone_defect,  ///< The peers that lack it, and all peers.
  wrong_baseline,
  // Bad input.
  unreadable,
  // Sick, slow or missing.
  uncorrected_errors,  ///< Their number.
  remap_failed,
  remap_pending,
  hardware_slowdown,  ///< The temperature.
  narrow_link,
  recurring_sickness,   ///< How often.
  below_healthy_share,  ///< The share of the peak, and the healthy one.
  below_floor,          ///< The rate, and any share of the peak.
  slower,               ///< Both rates, or for a family or a run their ratio and 1.
  unstable,             ///< The lowest repetition, and the reference.
  sinking,              ///< The rate of a soak's slowest quarter, and of its first.
  recurring_loss,       ///< As for `slower`, of the last time.
  missing_row,
  no_row_for_floor,
  incomplete,
  recurring_stop,  ///< How often.
  incomplete_baseline,
  same_result,
  same_gpu,
  no_benchmarks,
  no_tests,
  few_tests,  ///< The tests that ran, and the usual number.
  absent_host,
  absent_ranks,  ///< The first and the last.
  few_results,   ///< Their number, and the expected one.
  absent_night,
  // It could not be told.
  maybe_slower,    ///< As for `slower`.
  maybe_unstable,  ///< As for `unstable`.
  cores_moved,     ///< As for `slower`.
  too_noisy,       ///< The standard error of the change, and the tolerance.
  maybe_sinking,   ///< As for `sinking`.
  short_soak,      ///< Its stretches, and the least number.
  other_hardware,
  same_run,
  no_peers,
  not_judged,
  machines_differ,    ///< As for `slower`.
  faster_than_peers,  ///< The ratio, and 1.
  behind_a_peer,      ///< The ratio, and 1.
  mostly_skipped,     ///< The tests that were skipped, and those that ran.
  fewer_tests,        ///< As for `few_tests`.
  fewer_rows,         ///< The rows that it has, and the most that a run like it has.
  fewer_results,      ///< As for `few_results`.
  // Remarks, which fail nothing.
  disturbed,        ///< The share of spoiled timings.
  gpu_shared,       ///< The other processes.
  throttled,        ///< The temperature.
  low_power_limit,  ///< What was seen, and what the GPU can do; so too for the clocks.
  low_sm_clock,
  low_memory_clock,
  corrected_errors,  ///< Their number.
  values_only,
  test_fixed,
  defect_fixed,
  defect_gained,
  lagging_hosts,  ///< The ratio to the rest, and the number of hosts.
  unexpected_host,
  more_nodes  ///< Their number, and the expected one.
};

enum class Subject : std::uint8_t { row, family, run, test, gpu, host, file };

/// What a rate was held against.
enum class Against : std::uint8_t { nothing, baseline, peers, earlier_runs, own_start };

enum class Cause : std::uint8_t { none, unknown, software, machine, interference };

enum class Action : std::uint8_t {
  drain,
  check_software,
  find_cause,
  fix_input,
  rerun,
  measure_more,
  give_reference,
  none
};

/// Its texts point into the results, the criteria or the roster.
struct Finding {
  Reason reason;
  Subject subject;
  std::string_view name = {};
  double value = 0;
  double reference = 0;
  /// A text that goes with the figures: the message of a wrong row, say, or the limit of a floor.
  std::string_view detail = {};
  Unit unit = Unit::iterations;
  Against against = Against::nothing;
  Cause cause = Cause::none;
  /// The result that it is of, if any.
  const Node* node = nullptr;

  /// The exit status that it gives. If `strict`, what could not be told fails.
  [[nodiscard]] int status(bool strict) const;
  [[nodiscard]] Action action() const;
  /// The gravest has the least.
  [[nodiscard]] auto gravity() const {
    return std::tuple(reason, subject == Subject::row, relative_change(reference, value), name);
  }
};

}  // namespace assay::report
