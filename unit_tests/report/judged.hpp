#pragma once

// The four commands, on results that are in memory.

#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "judge/fleet.hpp"
#include "judge/one_node.hpp"
#include "made_up.hpp"
#include "present/reports.hpp"
#include "present/wording.hpp"
#include "render/charts/charts.hpp"
#include "render/writers.hpp"

namespace assay::report::made_up {

using Texts = std::vector<std::string>;
using Files = std::vector<AnyResults>;

/// All that a command gives.
struct Judged {
  int status;
  std::string banner;
  /// As in "slower stream/set/kokkos/double/1 software".
  Texts findings = {};
  std::set<std::string> failed_hosts, rerun_hosts;
  std::string charts;
  /// What a terminal shows, with each run of spaces as one.
  std::string printed = {};
  /// By the name of its option.
  std::map<std::string, std::string> exports = {};

  Judged(const Report& report, std::string drawn)
      : status(report.status),
        banner(report.banner()),
        failed_hosts(report.verdict->failed_hosts()),
        rerun_hosts(report.verdict->rerun_hosts()),
        charts(std::move(drawn)) {
    for (const Finding* finding : report.verdict->all_findings()) {
      Texts words{std::string(code_of(finding->reason)), std::string(finding->name),
                  std::string(code_of(finding->cause))};
      std::erase(words, "");
      findings.push_back(joined(words, " "));
    }
    const auto written = [&](const auto& write) {
      std::ostringstream out;
      write(report, out);
      return out.str();
    };
    for (const char c : written(write_terminal)) {
      if (c != ' ' || !printed.ends_with(' ')) printed += c;
    }
    exports = {{"html", written([&](const Report& /*same*/, std::ostream& out) {
                  write_html(report, charts, out);
                })},
               {"markdown", written(write_markdown)},
               {"junit", written(write_junit)},
               {"csv", written(write_csv)},
               {"prometheus", written(write_prometheus)},
               {"ctest-measurements", written(write_ctest_measurements)}};
  }
};

inline Criteria requiring(const Texts& floors) {
  return {.floors = {floors.begin(), floors.end()}};
}

inline Criteria tolerating(const Texts& tolerances) { return {Tolerances(tolerances)}; }

inline std::vector<Node> nodes_of(const Files& files, RowTable& rows) {
  std::vector<Node> nodes;
  for (const AnyResults& file : files) nodes.push_back(rows.condense(file));
  return nodes;
}

inline Judged shown(const Files& files, const Criteria& criteria = {}) {
  RowTable rows;
  const Node node = with_tests_joined(nodes_of(files, rows)).at(0);
  const Rules rules(rows, criteria, !node.context.incomplete.empty());
  const Verdict verdict = judge_alone(node, rules);
  const Results* const benchmarks = std::get_if<Results>(&files.front());
  return {show_report(verdict, rules, benchmarks),
          benchmarks != nullptr ? run_charts(*benchmarks) : ""};
}

inline Judged compared(const AnyResults& baseline, const AnyResults& result,
                       const Criteria& criteria = {}) {
  RowTable rows;
  const std::vector<Node> nodes = nodes_of({baseline, result}, rows);
  const Rules rules(rows, criteria);
  const Verdict verdict = judge_against(nodes[0], nodes[1], rules);
  return {compare_report(verdict, rules, nodes[0]), change_chart(verdict.nodes.front(), rules)};
}

inline Judged as_a_fleet(const Files& files, const Criteria& criteria = {},
                         const Roster& roster = {}, const std::optional<Results>& baseline = {}) {
  RowTable rows;
  const std::vector<Node> nodes = with_tests_joined(nodes_of(files, rows));
  const std::vector<Node> baselines = nodes_of(baseline ? Files{*baseline} : Files(), rows);
  const Node* const reference = baseline ? baselines.data() : nullptr;
  const Rules rules(rows, criteria);
  const Verdict verdict = judge_fleet(nodes, reference, roster, rules);
  return {fleet_report(verdict, rules, reference), heat_maps(verdict, rules)};
}

inline Judged as_a_history(const Files& files, const Criteria& criteria = {}) {
  RowTable rows;
  const std::vector<Node> runs = nodes_of(files, rows);
  const Rules rules(rows, criteria);
  std::vector<Timeline> timelines = timelines_of(runs);
  const Verdict verdict = judge_history(timelines, rules);
  return {history_report(verdict, rules, timelines), history_charts(verdict, rules, timelines)};
}

using testing::Contains;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using testing::ThrowsMessage;

}  // namespace assay::report::made_up
