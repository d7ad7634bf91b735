#include "judge/row_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "model/group_by.hpp"
#include "model/named_row.hpp"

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
// steadier than the lower quartile of its family, or than the middle one of its siblings.
void doubt_lucky_spreads(const std::vector<RowChange*>& rows, Rate RowChange::* run) {
  const auto spread_of = [run](RowChange* row) -> double& { return (row->*run).spread; };
  const auto raise_to_quantile = [&](auto groups, std::size_t parts) {
    for (std::vector<RowChange*>& group : groups) {
      std::ranges::sort(group, {}, spread_of);
      const double least = spread_of(group[(group.size() - 1) / parts]);
      for (RowChange* row : group) spread_of(row) = std::max(spread_of(row), least);
    }
  };
  const auto operation_and_size = [](const RowChange* row) {
    return std::pair(operation_of(row->name), row->name.substr(row->name.rfind('/') + 1));
  };
  raise_to_quantile(group_by(rows, [](const RowChange* row) { return family_of(row->name); }), 4);
  raise_to_quantile(group_by(rows, operation_and_size), 2);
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

  std::vector<std::string> names;
  std::vector<RowChange*> compared;
  for (RowChange& row : rows) {
    names.push_back(row.name);
    if (row.compared()) compared.push_back(&row);
  }
  tolerances.require_matches(names);
  doubt_lucky_spreads(compared, &RowChange::before);
  doubt_lucky_spreads(compared, &RowChange::after);
  for (RowChange* row : compared) {
    row->tolerance = tolerances.of(row->name);
    row->change = change_of(judge_speed(row->before, row->after, row->tolerance));
  }
  return rows;
}

}  // namespace assay::report
