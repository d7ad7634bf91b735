#pragma once

#include <functional>
#include <map>
#include <vector>

#include "judge/blame.hpp"
#include "judge/comparison.hpp"

namespace assay::report {

/// The wrong rows and tests of a result.
std::vector<Finding> wrong_results_of(const Node& node, const Rules& rules);

/// The judge of one node, which every command uses. They differ in what they hold the node against.
class NodeJudge {
 public:
  /// Finds all that needs no other result: what is wrong, sick, below a floor or cut short.
  /// If `shares_suffice`, a row that has its healthy share of the peak counts as judged.
  NodeJudge(const Node& node, const Rules& rules, bool shares_suffice = false);

  [[nodiscard]] const Node& node() const { return node_; }
  void add(Finding finding);

  /// Finds whether the tests ran to their end, and checked enough.
  void judge_tests(const TestResults& tests);

  /// Finds whether the node ran as many tests as is `usual`. Under half of that fails. One that ran
  /// a few less may only have lacked memory for them.
  void require_tests(std::size_t ran, std::size_t usual);

  /// Takes the rows and scopes of a comparison with `reference`.
  void take(const Comparison& comparison, const Levels& reference, Against against);
  void take_row(std::size_t row, const Change& change, const Levels& reference, Against against);
  void take_scope(std::size_t scope, const Change& change, Against against);

  /// Holds the node against a baseline, unless that is of other hardware or the same run.
  void hold_against_baseline(const Levels& baseline, const Levels& own, ErrorRates rates);

  /// Finds the rows that the node lacks, of those that `is_expected`. If it lacks none of those, it
  /// must still have `share` of the wanted rows of the `fullest` run like it.
  void require_rows(const std::function<bool(std::size_t)>& is_expected, const Node& fullest,
                    double share = 1);

  /// Puts those of its wrong results down to the software that are the build's.
  void blame_the_build(const Blame& blame);

  /// If it `needs_speed`, a node whose rates were held against nothing can't pass.
  NodeVerdict finish(bool needs_speed) &&;

 private:
  void mark(std::size_t row, RowVerdict verdict, Cause cause = Cause::none);
  void judge_floors(bool shares_suffice);
  void judge_soak();
  [[nodiscard]] Cause cause_of_shortfall(const Sample& sample) const;

  const Node& node_;
  const Rules& rules_;
  /// Until it is finished, it has a record for every row of the rules.
  NodeVerdict verdict_;
  /// By row, what a comparison has found.
  std::map<std::size_t, Finding> speed_findings_;
};

}  // namespace assay::report
