#include "judge/relapses.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "judge/gpu_condition.hpp"

namespace assay::report {
namespace {

/// The first of the runs that count: the last few, as far as they are of the GPU in use.
template <class Run, class NodeOf>
std::size_t first_that_counts(const std::vector<Run>& runs, const NodeOf& node_of) {
  const auto gpu_in = [&](std::size_t run) {
    return std::invoke(node_of, runs[run])->context.gpu.uuid;
  };
  std::size_t first = runs.size() - 1;
  while (first > 0 && runs.size() - first < runs_in_which_faults_recur &&
         gpu_in(first - 1) == gpu_in(first))
    --first;
  return first;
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

struct Losses {
  Spells spells;
  /// At the last onset.
  Change onset;

  /// A run is slow if it is below both what is usual now and what was usual then.
  void see(const Node& run, const Change& against_now, const Change& against_then) {
    const bool is_slow =
        against_now.verdict == RowVerdict::slower && against_then.verdict == RowVerdict::slower;
    if (is_slow && spells.was_well) onset = against_then;
    spells.see(run, is_slow,
               against_now.is_compared() && -against_now.log_ratio < against_now.allowance / 2);
  }
};

bool has_a_loss(const Comparison& comparison) {
  const auto is_slower = [](const Change& change) { return change.verdict == RowVerdict::slower; };
  return std::ranges::any_of(comparison.rows, is_slower) ||
         std::ranges::any_of(comparison.scopes, is_slower);
}

Levels usual_before(const std::vector<Levels>& runs, std::size_t run) {
  std::vector<const Levels*> earlier;
  for (std::size_t i = run - std::min(run, runs_in_a_level); i < run; ++i)
    earlier.push_back(&runs[i]);
  return pooled(earlier);
}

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
  const std::size_t first = first_that_counts(runs, &Levels::node);
  for (std::size_t run = first; run < runs.size(); ++run) {
    const auto against = [&](const Levels& reference) {
      return hold_against(reference, runs[run], rules, Against::earlier_runs, rates);
    };
    const Comparison now = against(usual);
    const Comparison then = run > first && has_a_loss(now) ? against(usual_before(runs, run)) : now;
    const Node& node = *runs[run].node;
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].see(node, now.rows[i], then.rows[i]);
    for (std::size_t i = 0; i < scopes.size(); ++i)
      scopes[i].see(node, now.scopes[i], then.scopes[i]);
  }

  std::vector<Finding> findings;
  const auto find = [&](const Losses& losses, Subject subject, std::string_view name, double rate,
                        Unit unit) {
    findings.push_back({Reason::recurring_loss, subject, name,
                        rate * std::exp(losses.onset.log_ratio), rate, losses.spells.last->source,
                        unit, Against::earlier_runs, losses.onset.cause});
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
  for (const Node* run : std::span(runs).subspan(first_that_counts(runs, std::identity()))) {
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
