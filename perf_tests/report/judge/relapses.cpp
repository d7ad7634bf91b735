#include "judge/relapses.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "judge/gpu_condition.hpp"

namespace assay::report {
namespace {

template <class Run>
std::span<const Run> recent(const std::vector<Run>& runs) {
  return std::span(runs).last(std::min(runs.size(), runs_in_which_faults_recur));
}

/// Follows one fault through the runs. A run that shows neither it nor health is passed over.
struct Spells {
  bool was_well = false;
  std::size_t onsets = 0;
  const Node* last = nullptr;

  void see(const Node& run, bool is_ill, bool is_well) {
    onsets += is_ill && was_well ? 1 : 0;
    if (is_ill) last = &run;
    if (is_ill || is_well) was_well = is_well;
  }

  /// A fault of the `latest` run has a finding of its own.
  [[nodiscard]] bool recur_before(const Node& latest) const {
    return onsets >= onsets_that_recur && last != &latest;
  }
};

/// A run that is slow at the start is no onset, since the rate may have risen since.
struct Losses {
  Spells spells;
  Change last;

  void see(const Node& run, const Change& change) {
    const bool is_slower = change.verdict == RowVerdict::slower;
    spells.see(run, is_slower, change.is_compared() && -change.log_ratio < change.allowance / 2);
    if (is_slower) last = change;
  }
};

bool is_sick(const Node& run) {
  return std::ranges::any_of(findings_of(run.context.gpu), [](const Finding& finding) {
    return finding.status(false) != format::exit_ok;
  });
}

}  // namespace

std::vector<Finding> find_recurring_losses(const std::vector<Levels>& runs, const Levels& usual,
                                           const Rules& rules, ErrorRates rates) {
  std::vector<Losses> rows(rules.size());
  std::vector<Losses> scopes(rules.scopes().size());
  Levels reference = usual;
  const Node* before = recent(runs).front().node;
  for (const Levels& run : recent(runs)) {
    reference.build = std::exchange(before, run.node);
    const Comparison comparison = hold_against(reference, run, rules, Against::earlier_runs, rates);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].see(*run.node, comparison.rows[i]);
    for (std::size_t i = 0; i < scopes.size(); ++i) scopes[i].see(*run.node, comparison.scopes[i]);
  }

  std::vector<Finding> findings;
  const auto find = [&](const Losses& losses, Subject subject, std::string_view name, double rate,
                        Unit unit) {
    findings.push_back({Reason::recurring_loss, subject, name,
                        rate * std::exp(losses.last.log_ratio), rate, losses.spells.last->source,
                        unit, Against::earlier_runs, losses.last.cause});
  };
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rules[row].is_wanted && rows[row].spells.recur_before(*runs.back().node))
      find(rows[row], Subject::row, rules.kind(row).name, std::exp(usual.rows[row]->median),
           rules.kind(row).unit);
  }
  for (std::size_t scope = 0; scope < scopes.size(); ++scope) {
    if (!scopes[scope].spells.recur_before(*runs.back().node)) continue;
    find(scopes[scope], scope == whole_run ? Subject::run : Subject::family, rules.scopes()[scope],
         1, {});
    if (scope == whole_run) break;  // That goes for its families too.
  }
  return findings;
}

std::vector<Finding> find_recurring_faults(const std::vector<const Node*>& runs) {
  if (runs.empty()) return {};
  const Node& latest = *runs.back();
  Spells sickness{.was_well = true};
  Spells stops{.was_well = true};
  for (const Node* run : recent(runs)) {
    if (run->context.gpu.uuid == latest.context.gpu.uuid)
      sickness.see(*run, is_sick(*run), !is_sick(*run));
    stops.see(*run, !run->context.incomplete.empty(), run->context.incomplete.empty());
  }
  std::vector<Finding> findings;
  if (sickness.recur_before(latest))
    findings.push_back({Reason::recurring_sickness, Subject::gpu, latest.context.gpu.uuid,
                        static_cast<double>(sickness.onsets), 0, sickness.last->source});
  if (stops.recur_before(latest))
    findings.push_back({Reason::recurring_stop, Subject::run, "", static_cast<double>(stops.onsets),
                        0, stops.last->source});
  return findings;
}

}  // namespace assay::report
