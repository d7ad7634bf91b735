#include <fmt/format.h>

#include "assay/format/escape.hpp"
#include "present/wording.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

using format::escape_csv;

std::string number_cell(std::optional<double> number) {
  return number ? fmt::format("{:.6g}", *number) : "";
}

std::string who_is(const Node& node) {
  const Context& context = node.context;
  return fmt::format("{},{},{},{}", escape_csv(context.host),
                     context.rank ? std::to_string(*context.rank) : "", escape_csv(context.bus_id),
                     escape_csv(node.source));
}

bool is_failure(int status) { return status != format::exit_ok && status != format::exit_unsure; }

void write_finding(const Finding& finding, bool strict, std::ostream& out) {
  out << fmt::format(
      "{},finding,{},{},{:d},,,,,,{},{}\n",
      finding.node != nullptr ? who_is(*finding.node) : escape_csv(host_of(finding)) + ",,,",
      escape_csv(subject_of(finding)), code_of(finding.reason), is_failure(finding.status(strict)),
      code_of(finding.cause), code_of(finding.action()));
}

void write_node_lines(const NodeVerdict& node, const Report& report, std::ostream& out) {
  const std::string who = who_is(*node.node);
  const int status = report.verdict->status_of(node);
  const char* const unsure = node.is_judged || !node.node->has_benchmarks ? "unsure" : "not_judged";
  out << fmt::format("{},node,,{},{:d},,,,,,,\n", who,
                     std::array{"ok", "wrong", "failed", "failed", unsure}.at(status),
                     is_failure(status));
  for (const RowRecord& row : node.rows) {
    const RowKind& kind = report.rules->kind(row.row);
    const Sample* const sample = row.sample;
    out << fmt::format(
        "{},row,{},{},{:d},{},{},{},\n", who, escape_csv(kind.name), code_of(row.verdict),
        report.verdict->fails(row.verdict),
        sample != nullptr ? fmt::format("{},{:.6g},{}", unit_name(kind.unit), sample->rate.median,
                                        number_cell(sample->peak_fraction))
                          : ",,",
        row.is_compared() ? fmt::format("{:.6g},{:.6g}", row.reference, row.change()) : ",",
        code_of(row.cause));
  }
  for (std::size_t i = 0; node.node->tests && i < node.node->tests->tests.size(); ++i) {
    const TestRecord& test = node.node->tests->tests[i];
    if (!test.is_wrong() && test.status != TestStatus::known_defect) continue;
    out << fmt::format("{},test,{},{},{:d},,,,,,,\n", who, escape_csv(test.name),
                       name_of(test.status), test.is_wrong());
  }
}

}  // namespace

void write_csv(const Report& report, std::ostream& out) {
  out << "host,rank,gpu,file,kind,name,verdict,fails,unit,rate,peak_fraction,reference,change,"
         "cause,action\n";
  if (report.verdict == nullptr) return;
  for (const NodeVerdict& node : report.verdict->nodes) write_node_lines(node, report, out);
  for (const Finding* finding : report.verdict->all_findings())
    write_finding(*finding, report.verdict->strict, out);
}

}  // namespace assay::report
