#include <fmt/format.h>

#include <ostream>

#include "assay/format/escape.hpp"
#include "render/writers.hpp"

namespace assay::report {

void write_ctest_measurements(const Report& report, std::ostream& out) {
  for (const NodeVerdict& node : report.verdict->nodes) {
    for (const RowRecord& row : node.rows) {
      if (row.sample == nullptr) continue;
      const RowKind& kind = report.rules->kind(row.row);
      out << fmt::format(
                 R"xml(<CTestMeasurement type="numeric/double" name="{} ({}/s)">{:.6g}</CTestMeasurement>)xml",
                 format::escape_markup(format::printable(kind.name)), unit_name(kind.unit),
                 row.sample->rate.median)
          << '\n';
    }
  }
}

}  // namespace assay::report
