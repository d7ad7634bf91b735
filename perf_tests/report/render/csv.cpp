#include <fmt/format.h>

#include <ostream>

#include "render/escape.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

std::string number_cell(std::optional<double> number) {
  return number ? fmt::format("{:.6g}", *number) : "";
}

std::string_view node_verdict(const NodeRecord& node) {
  if (node.status != exit_ok) return node.status == exit_wrong ? "wrong" : "failed";
  return node.is_judged ? "ok" : "not_judged";
}

void write_node_lines(const NodeRecord& node, bool strict, std::ostream& out) {
  const std::string who = fmt::format("{},{},{},{}", escape_csv(node.host), escape_csv(node.rank),
                                      escape_csv(node.gpu), escape_csv(node.file));
  out << fmt::format("{},node,,{},{:d},,,,,\n", who, node_verdict(node), node.status != exit_ok);
  for (const RowRecord& row : node.rows) {
    const auto change = row.rate && row.reference
                            ? std::optional(relative_change(*row.reference, *row.rate))
                            : std::nullopt;
    out << fmt::format(
        "{},row,{},{},{:d},{},{},{},{},{}\n", who, escape_csv(row.name), name_of(row.verdict),
        fails_node(row.verdict, strict), row.rate ? unit_name(row.unit) : "", number_cell(row.rate),
        number_cell(row.peak_fraction), number_cell(row.reference), number_cell(change));
  }
  if (!node.tests) return;
  for (const TestCase& test : node.tests->tests) {
    out << fmt::format("{},test,{},{},{:d},,,,,\n", who, escape_csv(test.name), test.status_name(),
                       test.is_wrong());
  }
}

}  // namespace

void write_csv(const Report& report, std::ostream& out) {
  out << "host,rank,gpu,file,kind,name,verdict,fails,unit,rate,peak_fraction,reference,change\n";
  report.for_each_node([&](const NodeRecord& node) { write_node_lines(node, report.strict, out); });
}

}  // namespace assay::report
