#include "judge/fleet/group_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/row_changes.hpp"
#include "judge/statistics/between_cards.hpp"
#include "model/pattern.hpp"

namespace assay::report {
namespace {

/// Appends the rows that only the baseline has to `rows`.
std::vector<Sample> baseline_samples(const Results& baseline, const RowTable& table,
                                     std::vector<RowKind>& rows) {
  std::vector<Sample> samples;
  for (const Row& row : baseline.rows) {
    if (row.state != RowState::measured || row.rate.median <= 0) continue;
    const std::size_t position = table.position_of(row.name).value_or(rows.size());
    if (position == rows.size()) rows.push_back({row.name, row.unit});
    if (rows[position].unit != row.unit && rows[position].unit != Unit::iterations) {
      throw InputError(fmt::format("{}: {} counts {}, but {} in the fleet", baseline.source,
                                   row.name, unit_name(row.unit), unit_name(rows[position].unit)));
    }
    rows[position].measures_neighbours |= row.measures_neighbours;
    samples.push_back({position, row.rate});
  }
  return samples;
}

/// Turns the findings of a node's rows and tests into complaints.
void complain_of_findings(NodeVerdict& verdict, bool strict) {
  struct Kind {
    RowVerdict verdict;
    Trouble trouble;
    std::string_view word;
  };
  constexpr std::array<Kind, 6> kinds{
      {{RowVerdict::wrong, Trouble::wrong, "WRONG"},
       {RowVerdict::unstable, Trouble::unstable, "unstable"},
       {RowVerdict::below_floor, Trouble::slow, "below the floor"},
       {RowVerdict::missing, Trouble::slow, "missing"},
       {RowVerdict::slower, Trouble::slow, "lagging"},
       {RowVerdict::too_noisy, Trouble::too_noisy, "too noisy to tell"}}};
  for (const Kind& kind : kinds) {
    const auto rows = std::ranges::count(verdict.findings, kind.verdict, &Finding::verdict);
    if (rows == 0 || !fails_node(kind.verdict, strict)) continue;
    verdict.complain(
        kind.trouble,
        fmt::format("{} {}", count_of(static_cast<std::size_t>(rows), "row"), kind.word));
  }
  if (const auto& tests = verdict.node->tests) {
    const std::size_t wrong = tests->tally.wrong();
    if (wrong > 0) verdict.complain(Trouble::wrong, count_of(wrong, "test") + " WRONG");
    if (is_incomplete(tests->context)) verdict.complain(Trouble::untested, "tests incomplete");
  }
}

/// The middle disturbance of a sample of the nodes that have one, if a third of them do.
Variance common_disturbance(const GroupVerdict& group, double false_alarm_rate) {
  const std::vector<Node>& nodes = group.group->nodes;
  std::vector<Variance> found;
  std::size_t sampled = 0;
  for (std::size_t i = 0; i < nodes.size(); i += 1 + nodes.size() / 50, ++sampled) {
    const Variance own =
        hold_against(group.peers, nodes[i].samples, group.rules, false_alarm_rate).disturbance;
    if (own.value > 0) found.push_back(own);
  }
  if (found.size() < 2 || 3 * found.size() < sampled) return {};
  std::ranges::sort(found, {}, &Variance::value);
  return found[found.size() / 2];
}

struct GroupBaseline {
  Yardstick yardstick;
  const Context* context;
};

class GroupJudge {
 public:
  GroupJudge(const GroupVerdict& group, const Criteria& criteria,
             std::optional<GroupBaseline> baseline, double false_alarm_rate)
      : group_(group),
        criteria_(criteria),
        baseline_(std::move(baseline)),
        false_alarm_rate_(false_alarm_rate),
        floors_of_row_(group.rows.size()),
        nodes_with_row_(group.rows.size()) {
    for (std::size_t row = 0; row < group.rows.size(); ++row) {
      for (const Floor& floor : criteria.requirements.floors()) {
        if (matches(floor.pattern(), group.rows[row].name)) floors_of_row_[row].push_back(&floor);
      }
    }
    for (const Node& node : group.group->nodes) {
      benchmarked_nodes_ += node.has_benchmarks ? 1 : 0;
      for (const Sample& sample : node.samples) ++nodes_with_row_[sample.row];
      for (const Node::Note& error : node.errors) ++nodes_with_row_[error.row];
    }
  }

  [[nodiscard]] NodeVerdict judge(const Node& node) const {
    NodeVerdict verdict{&node};
    if (node.has_benchmarks) {
      for (const auto& [row, message] : node.errors) {
        verdict.findings.push_back({.row = row, .verdict = RowVerdict::wrong, .message = message});
      }
      verdict.comparison = compare(verdict, group_.peers, false);
      if (baseline_) compare(verdict, baseline_->yardstick, true);
      check_floors(verdict);
      find_missing_rows(verdict);
      keep_gravest_of_each_row(verdict.findings);
      if (is_incomplete(node.context)) verdict.complain(Trouble::slow, "incomplete");
    }
    complain_of_findings(verdict, criteria_.strict);
    return verdict;
  }

 private:
  Comparison compare(NodeVerdict& verdict, const Yardstick& yardstick, bool is_baseline) const {
    const std::vector<Sample>& samples = verdict.node->samples;
    Comparison comparison = hold_against(yardstick, samples, group_.rules, false_alarm_rate_);
    const Context& context = verdict.node->context;
    if (is_baseline ? ran_on_two_cards(*baseline_->context, context)
                    : context.contains(key::gpu_uuid)) {
      excuse_drift_between_cards(comparison, yardstick, samples, group_.rules);
    }
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const Speed speed = comparison.speeds[i];
      if (speed == Speed::not_compared || speed == Speed::shown_only) continue;
      const std::size_t row = samples[i].row;
      verdict.is_judged = verdict.is_judged || is_baseline || nodes_with_row_[row] >= least_peers;
      const double reference = yardstick.norms[row]->median;
      const double change = relative_change(reference, samples[i].rate.median);
      if (speed == Speed::unstable || change < -group_.rules[row].tolerance / 2) {
        verdict.findings.push_back({row, verdict_of(speed), &samples[i], reference, is_baseline});
      }
    }
    for (const SlowScope& scope : slow_scopes(comparison.shifts, group_.rules)) {
      verdict.complain(Trouble::slow, scope.describe() + (is_baseline ? " than the baseline" : ""));
    }
    return comparison;
  }

  void check_floors(NodeVerdict& verdict) const {
    const auto fall_short = [&](std::size_t row, const Sample* sample, std::string message) {
      verdict.findings.push_back(
          {row, RowVerdict::below_floor, sample, 0, false, std::move(message)});
    };
    for (const Sample& sample : verdict.node->samples) {
      const RowKind& row = group_.rows[sample.row];
      for (const Floor* floor : floors_of_row_[sample.row]) {
        verdict.is_judged = true;
        auto message =
            floor->shortfall(row.name, row.unit, sample.rate.median, sample.peak_fraction);
        if (message) fall_short(sample.row, &sample, std::move(*message));
      }
    }
    for (const auto& [row, reason] : verdict.node->skipped) {
      if (!floors_of_row_[row].empty()) fall_short(row, nullptr, "skipped: " + reason);
    }
    // Leaving a row out must not be a way to meet its floor.
    for (const Floor& floor : criteria_.requirements.floors()) {
      const auto is_covered = [&](const auto& entry) {
        return std::ranges::count(floors_of_row_[entry.row], &floor) > 0;
      };
      if (std::ranges::none_of(verdict.node->samples, is_covered) &&
          std::ranges::none_of(verdict.node->errors, is_covered) &&
          std::ranges::none_of(verdict.node->skipped, is_covered)) {
        verdict.complain(Trouble::slow, "no row for the floor of " + floor.pattern());
      }
    }
  }

  /// A node must have the baseline's rows, and those that half of its group has.
  void find_missing_rows(NodeVerdict& verdict) const {
    std::vector<bool> has_row(group_.rows.size());
    for (const Sample& sample : verdict.node->samples) has_row[sample.row] = true;
    for (std::size_t row = 0; row < has_row.size(); ++row) {
      const bool is_expected = 2 * nodes_with_row_[row] >= benchmarked_nodes_ ||
                               (baseline_ && baseline_->yardstick.norms[row]);
      if (is_expected && !has_row[row]) verdict.findings.push_back({row, RowVerdict::missing});
    }
  }

  static void keep_gravest_of_each_row(std::vector<Finding>& findings) {
    std::ranges::sort(findings, {}, [](const Finding& f) { return std::pair(f.row, f.rank()); });
    findings.erase(std::ranges::unique(findings, {}, &Finding::row).begin(), findings.end());
    std::ranges::sort(findings, {}, [](const Finding& f) { return std::pair(f.rank(), f.row); });
  }

  const GroupVerdict& group_;
  const Criteria& criteria_;
  std::optional<GroupBaseline> baseline_;
  double false_alarm_rate_;
  std::vector<std::vector<const Floor*>> floors_of_row_;
  std::vector<std::size_t> nodes_with_row_;
  std::size_t benchmarked_nodes_ = 0;
};

}  // namespace

GroupVerdict judge_group(const std::string& hardware, const HardwareGroup& group,
                         const Criteria& criteria, const Results* baseline,
                         double false_alarm_rate) {
  std::vector<RowKind> rows = group.rows.kinds();
  std::vector<Sample> samples;
  if (baseline != nullptr) samples = baseline_samples(*baseline, group.rows, rows);
  const RowRules rules(rows, criteria.tolerances);
  GroupVerdict verdict{hardware, &group, rules, yardstick_of_peers(group.nodes, rules)};
  verdict.rows = std::move(rows);
  verdict.peers.disturbance = common_disturbance(verdict, false_alarm_rate);
  if (verdict.peers.disturbance.value > 0) {
    verdict.warnings.push_back(disturbance_warning(verdict.peers.disturbance));
  }

  std::optional<GroupBaseline> group_baseline;
  if (baseline != nullptr) group_baseline = {yardstick_of_run(samples, rules), &baseline->context};
  const GroupJudge judge(verdict, criteria, std::move(group_baseline), false_alarm_rate);
  for (const Node& node : group.nodes) verdict.nodes.push_back(judge.judge(node));
  return verdict;
}

}  // namespace assay::report
