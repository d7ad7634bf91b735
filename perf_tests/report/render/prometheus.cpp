#include <fmt/format.h>

#include <functional>
#include <map>
#include <ostream>
#include <utility>

#include "assay/format/escape.hpp"
#include "present/wording.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

/// Takes one sample of a node: its own labels, each after a comma, and its value.
using Emit = std::function<void(std::string_view, double)>;

std::string label(std::string_view name, std::string_view value) {
  return fmt::format(R"(,{}="{}")", name, format::escape_label(value));
}

/// The format wants all samples of a metric together, so this walks the nodes once for each.
void write_metric(const Report& report, std::string_view name, std::string_view help,
                  const std::function<void(const NodeVerdict&, const Emit&)>& samples_of,
                  std::ostream& out) {
  bool has_header = false;
  std::map<std::string, int> uses;
  for (const NodeVerdict& node : report.verdict->nodes) {
    const Context& context = node.node->context;
    std::string who = label("host", node.node->host()).substr(1);
    if (context.rank) who += label("rank", std::to_string(*context.rank));
    if (context.from_gpu()) who += label("gpu", context.bus_id);
    // Two series with the same labels would have the whole file refused.
    if (const int use = ++uses[who]; use > 1) who += label("repeat", std::to_string(use));
    samples_of(node, [&](std::string_view labels, double value) {
      if (!std::exchange(has_header, true))
        out << fmt::format("# HELP {0} {1}\n# TYPE {0} gauge\n", name, help);
      out << fmt::format("{}{{{}{}}} {:.6g}\n", name, who, labels, value);
    });
  }
}

void write_row_metrics(const Report& report, std::ostream& out) {
  const auto write = [&](const std::string& name, std::string_view help, auto figure_of) {
    write_metric(
        report, name, help,
        [&](const NodeVerdict& node, const Emit& emit) {
          for (const RowRecord& row : node.rows) {
            if (const std::optional<double> figure =
                    row.sample != nullptr ? figure_of(row) : std::nullopt)
              emit(label("row", report.rules->kind(row.row).name), *figure);
          }
        },
        out);
  };
  for (const Unit unit : {Unit::bytes, Unit::items, Unit::iterations, Unit::flops}) {
    write(fmt::format("assay_row_{}_per_second", unit_name(unit)), "The median rate of a row.",
          [&](const RowRecord& row) {
            return report.rules->kind(row.row).unit == unit ? std::optional(row.sample->rate.median)
                                                            : std::nullopt;
          });
  }
  write("assay_row_peak_ratio", "The rate of a row over the peak bandwidth.",
        [](const RowRecord& row) { return row.sample->peak_fraction; });
  write("assay_row_reference_ratio", "The rate of a row over what it was held against.",
        [](const RowRecord& row) {
          return row.is_compared() ? std::optional(1 + row.change()) : std::nullopt;
        });
  write_metric(
      report, "assay_row_fails", "Whether a row fails its node.",
      [&](const NodeVerdict& node, const Emit& emit) {
        for (const RowRecord& row : node.rows) {
          emit(label("row", report.rules->kind(row.row).name) +
                   label("verdict", code_of(row.verdict)),
               report.verdict->fails(row.verdict) ? 1 : 0);
        }
      },
      out);
}

void emit_test_counts(const NodeVerdict& node, const Emit& emit) {
  const std::optional<TestResults>& tests = node.node->tests;
  for (std::size_t i = 0; tests && i < format::test_status_names.size(); ++i) {
    emit(label("status", format::test_status_names[i]),
         static_cast<double>(tests->tally.counts[i]));
  }
}

void emit_finding_counts(const NodeVerdict& node, const Emit& emit) {
  std::map<std::string, double> counts;
  for (const Finding& finding : node.findings)
    ++counts[label("reason", code_of(finding.reason)) + label("cause", code_of(finding.cause))];
  for (const auto& [labels, count] : counts) emit(labels, count);
}

}  // namespace

void write_prometheus(const Report& report, std::ostream& out) {
  out << "# HELP assay_exit_status The exit status of assay_report; 0 if all is well.\n"
      << "# TYPE assay_exit_status gauge\n"
      << "assay_exit_status " << report.status << '\n';
  if (report.verdict == nullptr) return;
  write_metric(
      report, "assay_node_status", "The exit status that a node alone would give.",
      [&](const NodeVerdict& node, const Emit& emit) { emit("", report.verdict->status_of(node)); },
      out);
  write_metric(report, "assay_findings", "How many findings a node has of each reason and cause.",
               emit_finding_counts, out);
  write_metric(report, "assay_tests", "How many conformance tests ended in each way.",
               emit_test_counts, out);
  write_row_metrics(report, out);
}

}  // namespace assay::report
