#include "judge/show.hpp"

#include <fmt/format.h>

#include "judge/conformance.hpp"
#include "judge/losses.hpp"
#include "judge/one_node.hpp"
#include "judge/operations.hpp"
#include "judge/run_facts.hpp"
#include "model/named_row.hpp"

namespace assay::report {
namespace {

Section rates_section(std::string title) {
  return {std::move(title),
          Tone::plain,
          {{"Row"},
           {"Rate or time", Align::right},
           {"Peak", Align::right},
           {"Triad", Align::right},
           {"Spread", Align::right},
           {"Updates lost", Align::right}}};
}

Line rate_line(const Row& row) {
  return {{row.name, format_rate(row.rate.median, row.unit),
           row.peak_fraction ? format_share(*row.peak_fraction) : "",
           row.triad_fraction ? format_share(*row.triad_fraction) : "",
           row.rate.repetitions > 1 ? format_spread(row.rate.spread) : "",
           row.lost_updates ? fmt::format("{:.0f}", *row.lost_updates) : ""}};
}

Section context_section(const Context& context) {
  Section section("Machine and build", Tone::plain, {{"Setting"}, {"Value"}});
  for (const auto& [key, value] : context) section.lines.push_back({{key, value}});
  return section;
}

void report_rows(Report& report, const Results& results) {
  const std::vector<NamedRow> named = named_rows(results);
  Section wrong("WRONG RESULTS", Tone::bad, {{"Row"}, {"Error"}});
  Section skipped("Skipped", Tone::plain, {{"Row"}, {"Reason"}});
  Section unnamed = rates_section(named.empty() ? "Rows" : "Other rows");
  Section measured = rates_section("Every row");
  for (const Row& row : results.rows) {
    Check check{std::string(family_of(row.name)), row.name, Outcome::passed, row.message};
    if (row.state == RowState::wrong) {
      wrong.lines.push_back({{row.name, row.message}, Tone::bad});
      check.outcome = Outcome::failed;
    } else if (row.state == RowState::skipped) {
      skipped.lines.push_back({{row.name, row.message}});
      check.outcome = Outcome::skipped;
    } else {
      measured.lines.push_back(rate_line(row));
      if (named.empty() || !as_named_row(row)) unnamed.lines.push_back(rate_line(row));
      check.message = format_rate(row.rate.median, row.unit);
    }
    report.checks.push_back(std::move(check));
  }

  if (!wrong.lines.empty()) {
    report.conclude(exit_wrong, fmt::format("{} of {} WRONG", wrong.lines.size(),
                                            count_of(results.rows.size(), "row")));
  }
  report.add(std::move(wrong));
  check_complete(report, results.source, results.context, "run");
  // Other projects' benchmarks may check nothing.
  report.conclude(exit_ok,
                  fmt::format("{} {}", count_of(measured.lines.size(), "row"),
                              results.from_assay() ? "validated" : "ran without an error"));
  if (!skipped.lines.empty()) {
    report.conclude(exit_ok, fmt::format("{} skipped", skipped.lines.size()));
  }

  Section operations = operations_section(named);
  if (results.triad_rate) {
    operations.notes.push_back(
        fmt::format("Triad is the rate as a share of this run's tuned STREAM triad, {}.",
                    format_rate(*results.triad_rate, Unit::bytes)));
  }
  if (operations.is_long_list) report.add(families_section(named));
  report.add(std::move(operations));
  report.add(losses_section(named));
  report.add(std::move(unnamed));
  report.add(std::move(skipped));
  if (!named.empty()) report.appendices.push_back(std::move(measured));
}

}  // namespace

Report show_report(const std::optional<Results>& benchmarks, const Criteria& criteria,
                   const std::optional<TestResults>& tests) {
  const Results no_rows = benchmarks ? Results() : Results{tests->source, tests->context, {}};
  const Results& results = benchmarks ? *benchmarks : no_rows;
  Report report;
  report.title = "Assay: " + results.source + (benchmarks && tests ? " and " + tests->source : "");
  report.subtitle = describe_run(results.context);

  NodeRecord node(results.context, results.source);
  node.is_judged = !benchmarks;
  if (tests) {
    node.status = report_tests(report, *tests);
    node.tests = tests;
    node.tests->forget_uneventful_tests();
  }
  if (benchmarks) report_rows(report, results);
  for (const Row& row : results.rows) {
    node.rows.push_back(record_of(row));
    node.is_judged = node.is_judged || row.state != RowState::skipped;
  }
  finish_node_report(report, std::move(node), results, criteria);
  report.appendices.push_back(context_section(results.context));
  return report;
}

}  // namespace assay::report
