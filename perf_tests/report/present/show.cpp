#include <fmt/format.h>

#include <algorithm>

#include "present/findings.hpp"
#include "present/losses.hpp"
#include "present/operations.hpp"
#include "present/reports.hpp"
#include "present/tests.hpp"
#include "present/wording.hpp"
#include "statistics/summaries.hpp"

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

void add_soak(Report& report, const Results& results) {
  report.clauses.push_back(fmt::format("{:.0f} passes checked in a soak of {}",
                                       results.context.soak_passes,
                                       format_duration(results.context.soak_seconds)));
  Section section("Soak", Tone::plain,
                  {{"Row"},
                   {"Rate", Align::right},
                   {"Clock", Align::right},
                   {"Power", Align::right},
                   {"Hottest", Align::right}});
  for (const Row& row : results.rows) {
    if (row.course.empty()) continue;
    const auto cell = [](double value, const char* unit) {
      return value > 0 ? fmt::format("{:.0f} {}", value, unit) : "";
    };
    section.lines.push_back(
        {{row.name,
          format_rate(median_of(row.course, [](const Moment& at) { return at.rate; }), row.unit),
          cell(median_of(row.course, [](const Moment& at) { return at.clock_mhz; }), "MHz"),
          cell(median_of(row.course, [](const Moment& at) { return at.power_w; }), "W"),
          cell(std::ranges::max(row.course, {}, &Moment::temperature_c).temperature_c, "C")}});
  }
  report.add(std::move(section));
}

void add_rows(Report& report, const Results& results) {
  const std::vector<NamedRow> named = named_rows(results);
  Section skipped("Skipped", Tone::plain, {{"Row"}, {"Reason"}});
  Section unnamed = rates_section(named.empty() ? "Rows" : "Other rows");
  Section measured = rates_section("Every row");
  for (const Row& row : results.rows) {
    if (row.state == RowState::skipped) skipped.lines.push_back({{row.name, row.message}});
    if (row.state != RowState::measured) continue;
    measured.lines.push_back(rate_line(row));
    if (named.empty() || !as_named_row(row)) unnamed.lines.push_back(rate_line(row));
  }
  // Other projects' benchmarks may check nothing.
  report.clauses.push_back(
      fmt::format("{} {}", count_of(measured.lines.size(), "row"),
                  results.context.from_assay() ? "validated" : "ran without an error"));
  if (!skipped.lines.empty())
    report.clauses.push_back(fmt::format("{} skipped", skipped.lines.size()));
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

Report show_report(const Verdict& verdict, const Rules& rules, const Results* benchmarks) {
  const Node& node = *verdict.nodes.front().node;
  Report report = report_of(verdict, rules);
  report.title = "Assay: " + node.source +
                 (node.has_benchmarks && node.tests ? " and " + node.tests->source : "");
  report.subtitle = describe(node.context);
  if (node.tests) add_tests(report, *node.tests);
  if (benchmarks != nullptr) (node.context.is_soak() ? add_soak : add_rows)(report, *benchmarks);
  Section context("Machine and build", Tone::plain, {{"Setting"}, {"Value"}});
  for (const auto& [key, value] : node.context.settings) context.lines.push_back({{key, value}});
  report.appendices.push_back(std::move(context));
  return report;
}

std::string health_line(const Verdict& verdict, const Rules& rules) {
  const NodeVerdict& node = verdict.nodes.front();
  std::vector<std::string> clauses, remarks;
  for (const Finding& finding : node.findings) {
    const bool lacks_a_floor = finding.reason == Reason::not_judged;
    (finding.action() == Action::none ? remarks : clauses)
        .push_back(lacks_a_floor
                       ? "speed not judged: give a floor, as in --assay_require='*=200GB/s'"
                       : fmt::format("{}{}: {}", subject_of(finding),
                                     finding.status(false) == format::exit_wrong ? " is WRONG" : "",
                                     describe(finding)));
  }
  for (const RowRecord& row : node.rows) {
    if (row.verdict != RowVerdict::validated) continue;
    const RowKind& kind = rules.kind(row.row);
    clauses.push_back(fmt::format("{} validated at {}", kind.name,
                                  format_rate(row.sample->rate.median, kind.unit)));
    if (row.sample->peak_fraction)
      clauses.back() += fmt::format(", {} of the peak", format_share(*row.sample->peak_fraction));
  }
  clauses.insert(clauses.end(), remarks.begin(), remarks.end());
  const Context& context = node.node->context;
  // A warning's first sentence is its cause, and the rest its remedy.
  for (const std::string& warning : context.warnings)
    clauses.push_back(warning.substr(0, warning.find(". ")));
  std::vector<std::string> place{context.host, context.device, context.bus_id};
  std::erase(place, "");
  return fmt::format("{}: {} [{}]", format::word_for(verdict.status()), joined(clauses, "; "),
                     joined(place, ", "));
}

}  // namespace assay::report
