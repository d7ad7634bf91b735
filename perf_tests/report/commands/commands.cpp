#include "commands/commands.hpp"

#include <cerrno>
#include <ostream>
#include <system_error>

#include "commands/report_files.hpp"
#include "commands/selection.hpp"
#include "input/many_files.hpp"
#include "input/site_files.hpp"
#include "judge/compare.hpp"
#include "judge/fleet/fleet_report.hpp"
#include "judge/history/history_report.hpp"
#include "judge/show.hpp"
#include "render/charts/charts.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

int publish(const Report& report, const std::function<std::string()>& charts,
            const Request& request, std::ostream& out) {
  // The files come first, because a reader such as `head` ends the program by closing the pipe.
  write_report_files(request, report, charts);
  if (request.ctest_measurements) write_ctest_measurements(report, out);
  write_terminal(report, out);
  if (!out.flush()) {
    throw InputError("cannot print the verdict: " + std::generic_category().message(errno));
  }
  return report.status;
}

/// One node's results of both kinds.
struct NodeFiles {
  std::optional<Results> benchmarks;
  std::optional<TestResults> tests;

  void add(AnyResults results) {
    const Context& context = *std::visit([](const auto& kind) { return &kind.context; }, results);
    const Context* const earlier = benchmarks ? &benchmarks->context
                                   : tests    ? &tests->context
                                              : nullptr;
    auto* const more_tests = std::get_if<TestResults>(&results);
    if ((benchmarks && more_tests == nullptr) ||
        (earlier != nullptr && place_of(*earlier) != place_of(context))) {
      throw InputError(
          "show takes one node's benchmarks and tests; for more, use fleet or history");
    }
    if (more_tests == nullptr) {
      benchmarks = std::get<Results>(std::move(results));
    } else if (tests) {
      tests->merge(std::move(*more_tests));
    } else {
      tests = std::move(*more_tests);
    }
  }
};

}  // namespace

int run_show(const Request& request, std::ostream& out) {
  prepare_report_files(request);
  const Criteria criteria = criteria_of(request);
  NodeFiles node;
  for (const auto& file : find_result_files(request.inputs)) node.add(read_any_results(file));
  RowSelection selection(request.only);
  if (node.benchmarks) node.benchmarks = selection.narrow(std::move(*node.benchmarks));
  selection.require_matches();
  const auto charts = [&] { return node.benchmarks ? run_charts(*node.benchmarks) : ""; };
  return publish(show_report(node.benchmarks, criteria, node.tests), charts, request, out);
}

int show(const Results& results, std::ostream& out) {
  const Report report = show_report(results);
  write_terminal(report, out);
  return report.status;
}

int run_compare(const Request& request, std::ostream& out) {
  prepare_report_files(request);
  const Criteria criteria = criteria_of(request);
  RowSelection selection(request.only);
  const Results baseline = selection.narrow(read_results(request.baseline));
  const Results result = selection.narrow(read_results(request.inputs.at(0)));
  selection.require_matches();
  const auto charts = [&] {
    return change_chart(run_changes(baseline, result, criteria.tolerances).rows) +
           run_charts(result);
  };
  return publish(compare_report(baseline, result, criteria), charts, request, out);
}

int run_fleet(const Request& request, std::ostream& out) {
  prepare_report_files(request);
  FleetCriteria asked{criteria_of(request), read_roster(request.expect)};
  RowSelection selection(request.only);
  if (!request.baseline.empty()) asked.baseline = selection.narrow(read_results(request.baseline));
  FleetBuilder builder;
  auto unreadable = read_each(find_result_files(request.inputs), [&](AnyResults results) {
    if (auto* const tests = std::get_if<TestResults>(&results)) {
      builder.add(std::move(*tests));
    } else {
      builder.add(selection.narrow(std::get<Results>(std::move(results))));
    }
  });
  selection.require_matches();
  const Fleet fleet = std::move(builder).finish(std::move(unreadable));
  const FleetVerdict verdict = judge_fleet(fleet, asked);
  const auto charts = [&] { return heat_maps(verdict.groups); };
  return publish(fleet_report(verdict, fleet.unreadable, asked), charts, request, out);
}

int run_history(const Request& request, std::ostream& out) {
  prepare_report_files(request);
  const Criteria criteria = criteria_of(request);
  RowSelection selection(request.only);
  HistoryBuilder builder;
  auto unreadable =
      read_each(find_result_files(request.inputs, Subfolders::included), [&](AnyResults results) {
        if (auto* const run = std::get_if<Results>(&results))
          builder.add(selection.narrow(std::move(*run)));
      });
  const History history = std::move(builder).finish(std::move(unreadable));
  selection.require_matches();
  const Trends trends = find_trends(history, criteria.tolerances);
  const auto charts = [&] { return history_charts(history, trends); };
  return publish(history_report(history, trends, criteria), charts, request, out);
}

}  // namespace assay::report
