#include "report/verdict/row_changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "report/row_name.hpp"

namespace assay::report {
namespace {

Change change_of(Speed speed) {
  if (speed == Speed::slower) return Change::slower;
  if (speed == Speed::too_noisy) return Change::too_noisy;
  return speed == Speed::faster ? Change::faster : Change::same;
}

bool is_in(const Row* row, RowState state) { return row != nullptr && row->state == state; }

RowChange pair_up(const Row* before, const Row* after) {
  RowChange row;
  row.name = (before != nullptr ? before : after)->name;
  const auto uncompared = [&](Change change, std::string reason) {
    row.change = change;
    row.reason = std::move(reason);
    return row;
  };
  if (is_in(after, RowState::wrong)) return uncompared(Change::wrong, after->message);
  if (is_in(before, RowState::wrong)) {
    return uncompared(Change::wrong, "in the baseline, so record a new one: " + before->message);
  }
  if (!is_in(before, RowState::measured)) {
    return is_in(after, RowState::measured)
               ? uncompared(Change::added, "not measured in the baseline")
               : uncompared(Change::skipped, "measured in neither run");
  }
  if (after == nullptr) return uncompared(Change::missing, "not in the result");
  if (after->state == RowState::skipped) {
    return uncompared(Change::missing, "skipped: " + after->message);
  }
  if (before->unit != after->unit) {
    return uncompared(Change::missing,
                      fmt::format("counts {}, but {} in the baseline", unit_name(after->unit),
                                  unit_name(before->unit)));
  }
  row.unit = after->unit;
  row.before = before->rate;
  row.after = after->rate;
  return row;
}

// Among hundreds of noisy rows, some have five repetitions that agree by luck. So no row counts as
// steadier than the lower quartile of its family.
std::map<std::string_view, double> least_credible_spreads(const Results& results) {
  std::map<std::string_view, std::vector<double>> spreads;
  for (const Row& row : results.rows) {
    if (row.state == RowState::measured) spreads[family_of(row.name)].push_back(row.rate.spread);
  }
  std::map<std::string_view, double> least;
  for (auto& [family, values] : spreads) {
    std::ranges::sort(values);
    least[family] = values[(values.size() - 1) / 4];
  }
  return least;
}

}  // namespace

std::vector<RowChange> row_changes(const Results& baseline, const Results& result,
                                   const Tolerances& tolerances) {
  std::unordered_map<std::string_view, const Row*> unpaired;
  for (const Row& row : result.rows) unpaired.emplace(row.name, &row);
  std::vector<RowChange> rows;
  for (const Row& row : baseline.rows) {
    const auto partner = unpaired.extract(row.name);
    rows.push_back(pair_up(&row, partner ? partner.mapped() : nullptr));
  }
  for (const Row& row : result.rows) {
    if (unpaired.contains(row.name)) rows.push_back(pair_up(nullptr, &row));
  }

  const auto least_before = least_credible_spreads(baseline);
  const auto least_after = least_credible_spreads(result);
  std::vector<std::string> names;
  for (RowChange& row : rows) {
    names.push_back(row.name);
    if (!row.compared()) continue;
    row.before.spread = std::max(row.before.spread, least_before.at(family_of(row.name)));
    row.after.spread = std::max(row.after.spread, least_after.at(family_of(row.name)));
    row.tolerance = tolerances.of(row.name);
    row.change = change_of(judge_speed(row.before, row.after, row.tolerance));
  }
  tolerances.require_matches(names);
  return rows;
}

}  // namespace assay::report
