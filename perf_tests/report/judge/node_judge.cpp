#include "judge/node_judge.hpp"

#include <algorithm>
#include <cmath>

#include "judge/cached_share.hpp"
#include "judge/gpu_condition.hpp"
#include "judge/soak.hpp"

namespace assay::report {
namespace {

/// For a change that is too noisy to tell, or graver.
Reason reason_of(const Change& change) {
  if (change.verdict == RowVerdict::unstable) return Reason::unstable;
  if (change.verdict == RowVerdict::slower) return Reason::slower;
  if (change.doubt == Doubt::other_machine) return Reason::machines_differ;
  if (change.doubt == Doubt::moved_cores) return Reason::cores_moved;
  if (change.doubt == Doubt::strays) return Reason::maybe_unstable;
  return change.doubt == Doubt::noise ? Reason::maybe_slower : Reason::too_noisy;
}

bool is_held_to_the_peak(const Sample& sample, const RowKind& row, const Context& context) {
  return context.from_assay() && row.unit == Unit::bytes && sample.peak_fraction &&
         cached_share(sample, row, context) <= largest_cached_share;
}

/// It cannot have moved the bytes that it counts.
bool is_above_the_peak(const Sample& sample, const RowKind& row, const Context& context) {
  return is_held_to_the_peak(sample, row, context) &&
         *sample.peak_fraction * (1 - cached_share(sample, row, context)) > 1;
}

}  // namespace

std::vector<Finding> wrong_results_of(const Node& node, const Rules& rules) {
  std::vector<Finding> findings;
  for (const auto& [row, message] : node.errors) {
    if (rules[row].is_wanted)
      findings.push_back({Reason::wrong_row, Subject::row, rules.kind(row).name, 0, 0, message});
  }
  for (const Sample& sample : node.samples) {
    if (rules[sample.row].is_wanted &&
        is_above_the_peak(sample, rules.kind(sample.row), node.context))
      findings.push_back(
          {Reason::above_peak, Subject::row, rules.kind(sample.row).name, *sample.peak_fraction});
  }
  for (std::size_t i = 0; node.tests && i < node.tests->tests.size(); ++i) {
    const TestRecord& test = node.tests->tests[i];
    if (test.is_wrong())
      findings.push_back({Reason::wrong_test, Subject::test, test.name,
                          static_cast<double>(test.status), 0, test.message});
  }
  for (Finding& finding : findings) finding.node = &node;
  return findings;
}

NodeJudge::NodeJudge(const Node& node, const Rules& rules, bool shares_suffice)
    : node_(node), rules_(rules), verdict_{&node, {}, wrong_results_of(node, rules)} {
  for (std::uint32_t row = 0; row < rules.size(); ++row) verdict_.rows.push_back({row});
  for (const Node::Note& error : node.errors) mark(error.row, RowVerdict::wrong);
  for (const Sample& sample : node.samples) {
    verdict_.rows[sample.row].sample = &sample;
    const bool is_wrong = is_above_the_peak(sample, rules.kind(sample.row), node.context);
    mark(sample.row, is_wrong ? RowVerdict::wrong : RowVerdict::validated);
  }
  if (node.tests) judge_tests(*node.tests);
  if (!node.has_benchmarks) return;

  const Context& context = node.context;
  for (const Finding& finding : findings_of(context.gpu)) add(finding);
  if (!context.incomplete.empty())
    add({Reason::incomplete, Subject::file, node.source, 0, 0, context.incomplete});
  if (context.spoiled_share >= spoiled_share_that_disturbs && !context.is_quick)
    add({.reason = Reason::disturbed,
         .subject = Subject::run,
         .value = context.spoiled_share,
         .cause = Cause::interference});
  judge_floors(shares_suffice);
  if (context.is_soak() && context.incomplete.empty()) judge_soak();
}

void NodeJudge::judge_soak() {
  const double error_rate =
      errors_of_a_comparison.of_failing / static_cast<double>(node_.samples.size());
  for (const Sample& sample : node_.samples) {
    const RowRule& rule = rules_[sample.row];
    std::optional<Finding> finding = find_sinking(sample.rate, rule.tolerance, error_rate);
    if (!finding || !rule.is_wanted || !rule.is_judged) continue;
    finding->name = rules_.kind(sample.row).name;
    finding->unit = rules_.kind(sample.row).unit;
    mark(sample.row,
         finding->reason == Reason::sinking ? RowVerdict::unstable : RowVerdict::too_noisy,
         finding->cause);
    add(*finding);
  }
}

void NodeJudge::add(Finding finding) {
  if (finding.node == nullptr) finding.node = &node_;
  verdict_.findings.push_back(finding);
}

void NodeJudge::mark(std::size_t row, RowVerdict verdict, Cause cause) {
  RowRecord& record = verdict_.rows[row];
  if (verdict >= record.verdict) return;
  record.verdict = verdict;
  record.cause = cause;
}

void NodeJudge::judge_tests(const TestResults& tests) {
  if (!tests.context.incomplete.empty()) {
    add({Reason::incomplete, Subject::file, tests.source, 0, 0, tests.context.incomplete});
  } else if (tests.tally.is_mostly_skipped()) {
    add({Reason::mostly_skipped, Subject::file, tests.source,
         static_cast<double>(tests.tally.of(TestStatus::skipped)),
         static_cast<double>(tests.tally.ran())});
  }
}

void NodeJudge::require_tests(std::size_t ran, std::size_t usual) {
  if (ran < usual)
    add({2 * ran < usual ? Reason::few_tests : Reason::fewer_tests,
         Subject::run,
         {},
         static_cast<double>(ran),
         static_cast<double>(usual)});
}

void NodeJudge::blame_the_build(const Blame& blame) {
  for (Finding& finding : verdict_.findings) {
    if (finding.reason <= Reason::wrong_test && blame.is_the_builds(finding))
      finding.cause = Cause::software;
  }
}

// A row that is short by itself is the software's, as it is in a comparison.
Cause NodeJudge::cause_of_shortfall(const Sample& sample) const {
  if (sample.rate.interference > spoiling_interference) return Cause::interference;
  const auto control =
      rules_.kind(sample.row).role == Role::native ? sample.row : rules_[sample.row].control;
  const Sample* const native = control ? verdict_.rows[*control].sample : nullptr;
  if (native == nullptr) return is_held_back(node_.context.gpu) ? Cause::machine : Cause::unknown;
  const RowKind& kind = rules_.kind(sample.row);
  const std::vector<const Floor*>& floors = rules_[sample.row].floors;
  const bool has_held = floors.empty() ? native->peak_fraction >= kind.healthy_share
                                       : std::ranges::all_of(floors, [&](const Floor* floor) {
                                           return floor->is_met(kind, *native);
                                         });
  return has_held ? Cause::software : Cause::machine;
}

void NodeJudge::judge_floors(bool shares_suffice) {
  const auto fall_short = [&](std::size_t row, Finding finding) {
    finding.unit = rules_.kind(row).unit;
    if (const Sample* sample = verdict_.rows[row].sample)
      finding.cause = cause_of_shortfall(*sample);
    mark(row, RowVerdict::below_floor, finding.cause);
    add(finding);
  };
  std::set<const Floor*> applied;
  for (const Sample& sample : node_.samples) {
    const RowKind& kind = rules_.kind(sample.row);
    const RowRule& rule = rules_[sample.row];
    applied.insert(rule.floors.begin(), rule.floors.end());
    verdict_.is_judged |= !rule.floors.empty();
    for (const Floor* floor : rule.floors) {
      if (is_held_to_the_peak(sample, kind, node_.context))
        floor->require_within_reach(kind, sample);
    }
    const auto missed = std::ranges::find_if(
        rule.floors, [&](const Floor* floor) { return !floor->is_met(kind, sample); });
    if (missed != rule.floors.end()) {
      fall_short(sample.row, {Reason::below_floor, Subject::row, kind.name, sample.rate.median,
                              sample.peak_fraction.value_or(0), (*missed)->limit()});
    }
    // A site's floor takes the place of the share that the row declares.
    if (!rule.is_wanted || !rule.floors.empty() || kind.healthy_share == 0 ||
        !is_held_to_the_peak(sample, kind, node_.context))
      continue;
    verdict_.is_judged |= shares_suffice;
    if (*sample.peak_fraction < kind.healthy_share)
      fall_short(sample.row, {Reason::below_healthy_share, Subject::row, kind.name,
                              *sample.peak_fraction, kind.healthy_share});
  }
  // Leaving a row out must not be a way to meet its floor.
  for (const Node::Note& error : node_.errors)
    applied.insert(rules_[error.row].floors.begin(), rules_[error.row].floors.end());
  for (const auto& [row, message] : node_.skipped) {
    if (rules_[row].floors.empty()) continue;
    applied.insert(rules_[row].floors.begin(), rules_[row].floors.end());
    mark(row, RowVerdict::below_floor);
    add({Reason::no_row_for_floor, Subject::row, rules_.kind(row).name, 0, 0, message});
  }
  for (const Floor& floor : rules_.criteria().floors) {
    if (!applied.contains(&floor)) add({Reason::no_row_for_floor, Subject::row, floor.pattern()});
  }
}

// Of several comparisons, the gravest counts for each row.
void NodeJudge::take_row(std::size_t row, const Change& change, const Levels& reference,
                         Against against) {
  RowRecord& record = verdict_.rows[row];
  if (!change.is_compared() || !rules_[row].is_wanted || record.sample == nullptr ||
      node_.context.is_quick)
    return;
  verdict_.is_judged |= change.verdict != RowVerdict::shown_only;
  const Rate& rate = record.sample->rate;
  const double expected = std::exp(reference.rows[row]->median);
  if (change.verdict < record.verdict || record.reference == 0) record.reference = expected;
  mark(row, change.verdict, change.cause);
  if (change.verdict > RowVerdict::too_noisy) return;

  Finding finding{
      reason_of(change), Subject::row, rules_.kind(row).name, expected * std::exp(change.log_ratio),
      expected,          {},           rules_.kind(row).unit, against,
      change.cause,      &node_};
  if (finding.reason == Reason::unstable || finding.reason == Reason::maybe_unstable) {
    finding.value = rate.median * std::exp(std::ranges::min(rate.offsets));
  } else if (finding.reason == Reason::too_noisy) {
    finding.value = std::sqrt(change.noise.value);
    finding.reference = -std::expm1(-change.allowance);
  }
  Finding& kept = speed_findings_.try_emplace(row, finding).first->second;
  if (std::pair(finding.reason, finding.action()) < std::pair(kept.reason, kept.action()))
    kept = finding;
}

void NodeJudge::take_scope(std::size_t scope, const Change& change, Against against) {
  if (change.verdict > RowVerdict::too_noisy || node_.context.is_quick) return;
  const Finding finding{reason_of(change),
                        scope == whole_run ? Subject::run : Subject::family,
                        rules_.scopes()[scope],
                        std::exp(change.log_ratio),
                        1,
                        {},
                        {},
                        against,
                        change.cause};
  // If the whole run is slower, that its families are goes without saying.
  const auto says_it = [&](const Finding& other) {
    return other.against != Against::nothing && other.reason <= finding.reason &&
           other.action() <= finding.action() &&
           (other.subject == Subject::run ||
            (other.subject == Subject::family && other.name == finding.name));
  };
  if (std::ranges::none_of(verdict_.findings, says_it)) add(finding);
}

void NodeJudge::take(const Comparison& comparison, const Levels& reference, Against against) {
  for (std::size_t row = 0; row < rules_.size(); ++row)
    take_row(row, comparison.rows[row], reference, against);
  for (std::size_t scope = 0; scope < comparison.scopes.size(); ++scope)
    take_scope(scope, comparison.scopes[scope], against);
  verdict_.resolution = std::max(verdict_.resolution, comparison.resolution);
}

void NodeJudge::hold_against_baseline(const Levels& baseline, const Levels& own, ErrorRates rates) {
  const Node& other = *baseline.node;
  for (const Node::Note& error : other.errors) mark(error.row, RowVerdict::wrong_baseline);
  const bool is_other_hardware = other.context.device != node_.context.device ||
                                 other.context.from_gpu() != node_.context.from_gpu();
  if (is_other_hardware || other.fingerprint == node_.fingerprint) {
    add({is_other_hardware ? Reason::other_hardware : Reason::same_run, Subject::file, other.source,
         0, 0, other.context.device});
    for (RowRecord& record : verdict_.rows) {
      if (baseline.rows[record.row] && record.reference == 0)
        record.reference = std::exp(baseline.rows[record.row]->median);
    }
    return;
  }
  if (node_.context.is_quick && !other.context.is_quick)
    return add({Reason::not_judged, Subject::run});
  take(hold_against(baseline, own, rules_, Against::baseline, rates), baseline, Against::baseline);
  require_rows(
      [&](std::size_t row) {
        return baseline.rows[row] && baseline.rows[row]->median > log_rate(0);
      },
      node_);
}

void NodeJudge::require_rows(const std::function<bool(std::size_t)>& is_expected,
                             const Node& fullest, double share) {
  const std::size_t findings = verdict_.findings.size();
  for (RowRecord& record : verdict_.rows) {
    if (record.verdict != RowVerdict::skipped || !rules_[record.row].is_wanted ||
        !is_expected(record.row))
      continue;
    record.verdict = RowVerdict::missing;
    const auto note = std::ranges::find(node_.skipped, record.row, &Node::Note::row);
    add({Reason::missing_row, Subject::row, rules_.kind(record.row).name, 0, 0,
         note != node_.skipped.end() ? note->message : std::string_view()});
  }
  const auto wanted_in = [&](const Node& node) {
    const auto is_wanted = [&](const auto& result) { return rules_[result.row].is_wanted; };
    return static_cast<double>(std::ranges::count_if(node.samples, is_wanted) +
                               std::ranges::count_if(node.errors, is_wanted));
  };
  if (verdict_.findings.size() == findings && wanted_in(node_) < share * wanted_in(fullest))
    add({Reason::fewer_rows, Subject::run, {}, wanted_in(node_), wanted_in(fullest)});
}

NodeVerdict NodeJudge::finish(bool needs_speed) && {
  for (const auto& entry : speed_findings_) add(entry.second);
  const auto explains = [](const Finding& finding) {
    return finding.reason < Reason::not_judged && finding.action() != Action::fix_input;
  };
  if (needs_speed && node_.has_benchmarks && node_.context.is_quick) {
    add({Reason::values_only, Subject::run});
  } else if (node_.has_benchmarks && (needs_speed ? !verdict_.is_judged : node_.samples.empty()) &&
             std::ranges::none_of(verdict_.findings, explains)) {
    add({Reason::not_judged, Subject::run});
  }
  std::vector<bool> was_skipped(rules_.size());
  for (const Node::Note& note : node_.skipped) was_skipped[note.row] = true;
  std::erase_if(verdict_.rows, [&](const RowRecord& record) {
    return !rules_[record.row].is_wanted ||
           (record.verdict == RowVerdict::skipped && !was_skipped[record.row]);
  });
  verdict_.rows.shrink_to_fit();
  std::ranges::sort(verdict_.findings, {}, &Finding::gravity);
  return std::move(verdict_);
}

}  // namespace assay::report
