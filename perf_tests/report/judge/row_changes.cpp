#include "judge/row_changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "judge/statistics/between_cards.hpp"

namespace assay::report {
namespace {

bool is_in(const Row* row, RowState state) { return row != nullptr && row->state == state; }

bool has_rate(const Row* row) { return is_in(row, RowState::measured) && row->rate.median > 0; }

RowChange pair_up(const Row* before, const Row* after) {
  RowChange row;
  row.name = (before != nullptr ? before : after)->name;
  const auto uncompared = [&](RowVerdict verdict, std::string reason) {
    row.verdict = verdict;
    row.reason = std::move(reason);
    return row;
  };
  if (is_in(after, RowState::wrong)) return uncompared(RowVerdict::wrong, after->message);
  if (is_in(before, RowState::wrong)) {
    return uncompared(RowVerdict::wrong_baseline, "record a new baseline: " + before->message);
  }
  if (!has_rate(before)) {
    return is_in(after, RowState::measured)
               ? uncompared(RowVerdict::validated, "not measured in the baseline")
               : uncompared(RowVerdict::skipped, "measured in neither run");
  }
  if (after == nullptr) return uncompared(RowVerdict::missing, "not in the result");
  if (after->state == RowState::skipped) {
    return uncompared(RowVerdict::missing, "skipped: " + after->message);
  }
  if (before->unit != after->unit) {
    return uncompared(RowVerdict::missing,
                      fmt::format("counts {}, but {} in the baseline", unit_name(after->unit),
                                  unit_name(before->unit)));
  }
  row.unit = after->unit;
  row.before = before->rate;
  row.after = after->rate;
  return row;
}

}  // namespace

std::string SlowScope::describe() const {
  return fmt::format("{} is {} slower", name, format_spread(-std::expm1(shift.log_ratio)));
}

std::vector<SlowScope> slow_scopes(const std::vector<Shift>& shifts, const RowRules& rules) {
  std::vector<SlowScope> scopes;
  for (std::size_t scope = 0; scope < shifts.size(); ++scope) {
    if (!shifts[scope].is_slower) continue;
    scopes.push_back({rules.scope_names()[scope], shifts[scope]});
    if (scope == whole_run) break;
  }
  return scopes;
}

std::string disturbance_warning(const Variance& disturbance) {
  return fmt::format(
      "Rows moved both ways by about {}, far more than their repetitions explain, so only large "
      "losses can be told. Run on a machine that nothing else uses; --strict fails such a verdict.",
      format_share(std::sqrt(disturbance.value)));
}

void require_usable_baseline(const Results& baseline) {
  bool is_usable = false;
  for (const Row& row : baseline.rows) {
    is_usable = is_usable || has_rate(&row) || row.state == RowState::wrong;
    // Another project's benchmark may well have a case that moves no bytes.
    if (baseline.from_assay() && row.state == RowState::measured && !has_rate(&row)) {
      throw InputError(
          fmt::format("{}: the rate of {} is 0, so as a baseline it can vouch for nothing",
                      baseline.source, row.name));
    }
  }
  if (is_usable) return;
  throw InputError(fmt::format(
      "{}: no row has a rate above 0, so as a baseline it can vouch for nothing", baseline.source));
}

RunChanges run_changes(const Results& baseline, const Results& result,
                       const Tolerances& tolerances) {
  require_usable_baseline(baseline);
  RunChanges changes;
  std::vector<RowKind> kinds;
  std::vector<std::string> names;
  std::vector<Sample> before;
  std::vector<Sample> after;
  const auto add = [&](const Row* old_row, const Row* new_row) {
    const RowChange& row = changes.rows.emplace_back(pair_up(old_row, new_row));
    // Rows that the result lacks still tell how noisy the baseline is.
    if (has_rate(old_row)) before.push_back({kinds.size(), old_row->rate});
    if (row.compared()) after.push_back({kinds.size(), row.after});
    const bool measures_neighbours = (old_row != nullptr && old_row->measures_neighbours) ||
                                     (new_row != nullptr && new_row->measures_neighbours);
    kinds.push_back({row.name, row.unit, measures_neighbours});
    names.push_back(row.name);
  };
  std::unordered_map<std::string_view, const Row*> unpaired;
  for (const Row& row : result.rows) unpaired.emplace(row.name, &row);
  for (const Row& row : baseline.rows) {
    const auto partner = unpaired.extract(row.name);
    add(&row, partner ? partner.mapped() : nullptr);
  }
  for (const Row& row : result.rows) {
    if (unpaired.contains(row.name)) add(nullptr, &row);
  }

  tolerances.require_matches(names);
  const RowRules rules(kinds, tolerances);
  const Yardstick yardstick = yardstick_of_run(before, rules);
  Comparison comparison = hold_against(yardstick, after, rules, run_false_alarm_rate);
  if (ran_on_two_cards(baseline.context, result.context)) {
    excuse_drift_between_cards(comparison, yardstick, after, rules);
  }
  for (std::size_t i = 0; i < after.size(); ++i) {
    RowChange& row = changes.rows[after[i].row];
    row.tolerance = rules[after[i].row].tolerance;
    row.verdict = verdict_of(comparison.speeds[i]);
  }
  changes.slow_scopes = slow_scopes(comparison.shifts, rules);
  changes.disturbance = comparison.disturbance;
  return changes;
}

}  // namespace assay::report
