#include "judge/one_node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "judge/node_judge.hpp"

namespace assay::report {
namespace {

Verdict verdict_on(NodeJudge judge, bool needs_speed, const Rules& rules) {
  return {{std::move(judge).finish(needs_speed)}, {}, rules.criteria().strict};
}

/// The defects that `tests` met and `other` did not, although it ran a test that shows them.
std::set<std::string_view> defects_only_in(const TestResults& tests, const TestResults& other) {
  std::set<std::string_view> ran;
  for (const TestRecord& test : other.tests) {
    if (test.status != TestStatus::skipped) ran.insert(test.name);
  }
  std::set<std::string_view> defects;
  for (const TestRecord& test : tests.tests) {
    if (ran.contains(test.name)) defects.insert(test.defects.begin(), test.defects.end());
  }
  for (const KnownDefect& defect : other.defects) defects.erase(defect.id);
  return defects;
}

void compare_tests(const TestResults& before, const TestResults& after, NodeJudge& judge) {
  for (const auto& [reason, tests, other] : {std::tuple(Reason::defect_fixed, &before, &after),
                                             std::tuple(Reason::defect_gained, &after, &before)}) {
    std::set<std::string_view> ids = defects_only_in(*tests, *other);
    // A test that is new may show a defect too, but tells nothing of the baseline.
    for (const KnownDefect& defect : tests->defects) {
      if (ids.erase(defect.id) > 0)
        judge.add({reason, Subject::test, defect.id, 0, 0, defect.summary});
    }
  }
  std::map<std::string_view, bool> is_right;
  for (const TestRecord& test : after.tests) {
    if (test.status != TestStatus::skipped)
      is_right.try_emplace(test.name, true).first->second &= !test.is_wrong();
  }
  std::set<std::string_view> expected;
  for (const TestRecord& test : before.tests) {
    if (test.status != TestStatus::skipped) expected.insert(test.name);
    if (test.is_wrong() && is_right.contains(test.name) && is_right[test.name])
      judge.add({Reason::test_fixed, Subject::test, test.name});
  }
  judge.require_tests(is_right.size(), expected.size());
  const auto shared = static_cast<double>(
      std::ranges::count_if(expected, [&](auto name) { return is_right.contains(name); }));
  const auto all = static_cast<double>(expected.size());
  if (is_right.size() >= expected.size() && 2 * shared < all)
    judge.add({Reason::fewer_tests, Subject::run, {}, shared, all});
  if (!before.context.incomplete.empty())
    judge.add({Reason::incomplete_baseline, Subject::file, before.source, 0, 0,
               before.context.incomplete});
}

}  // namespace

Verdict judge_alone(const Node& node, const Rules& rules) {
  return verdict_on(NodeJudge(node, rules), false, rules);
}

Verdict judge_health(const Node& node, const Rules& rules) {
  return verdict_on(NodeJudge(node, rules, true), true, rules);
}

void require_usable_baseline(const Node& baseline, const Node& result, const Rules& rules) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(
        fmt::format("{}: {}, so as a baseline it can vouch for nothing", baseline.source, cause));
  };
  if (baseline.context.is_quick && !result.context.is_quick)
    refuse("it is of a run with --assay_quick");
  bool is_usable = !baseline.errors.empty();
  for (const Sample& sample : baseline.samples) {
    is_usable |= sample.rate.median > 0;
    // Another project's benchmark may well have a case that moves no bytes.
    if (baseline.context.from_assay() && sample.rate.median <= 0)
      refuse(fmt::format("the rate of {} is 0", rules.kind(sample.row).name));
  }
  if (!is_usable) refuse("no row has a rate above 0");
}

Verdict judge_against(const Node& baseline, const Node& result, const Rules& rules) {
  if (!(baseline.has_benchmarks && result.has_benchmarks) && !(baseline.tests && result.tests))
    throw InputError(fmt::format("one of {} and {} holds only tests, and the other only benchmarks",
                                 baseline.source, result.source));
  NodeJudge judge(result, rules);
  const Context& before = baseline.context;
  const Context& after = result.context;
  if (!baseline.has_benchmarks &&
      (before.device != after.device || before.from_gpu() != after.from_gpu())) {
    judge.add({Reason::other_hardware, Subject::file, baseline.source, 0, 0, before.device});
  }
  Blame blame;
  blame.add_node({&baseline, &result}, rules);
  judge.blame_the_build(blame);
  if (baseline.tests && result.tests) compare_tests(*baseline.tests, *result.tests, judge);
  if (baseline.tests && !result.tests) judge.add({Reason::no_tests, Subject::run});
  if (baseline.has_benchmarks && !result.has_benchmarks)
    judge.add({Reason::no_benchmarks, Subject::run});
  if (baseline.has_benchmarks && result.has_benchmarks) {
    require_usable_baseline(baseline, result, rules);
    for (Finding finding : wrong_results_of(baseline, rules)) {
      if (finding.subject != Subject::row) continue;
      finding.reason = Reason::wrong_baseline;
      judge.add(finding);
    }
    if (!baseline.context.incomplete.empty())
      judge.add({Reason::incomplete_baseline, Subject::file, baseline.source, 0, 0,
                 baseline.context.incomplete});
    const bool is_paired =
        !result.context.pair.empty() && result.context.pair == baseline.context.pair;
    const auto [own, reference] =
        is_paired ? paired_levels(result, baseline, rules)
                  : std::pair(levels_of(result, rules), levels_of(baseline, rules));
    judge.hold_against_baseline(reference, own, errors_of_a_comparison);
  }
  return verdict_on(std::move(judge), true, rules);
}

}  // namespace assay::report
