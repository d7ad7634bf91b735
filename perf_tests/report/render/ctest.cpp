#include <fmt/format.h>

#include <ostream>

#include "render/escape.hpp"
#include "render/writers.hpp"

namespace assay::report {

void write_ctest_measurements(const Report& report, std::ostream& out) {
  report.for_each_node([&](const NodeRecord& node) {
    for (const RowRecord& row : node.rows) {
      if (!row.rate) continue;
      out << fmt::format(
                 R"xml(<CTestMeasurement type="numeric/double" name="{} ({}/s)">{:.6g}</CTestMeasurement>)xml",
                 escape_markup(printable(row.name)), unit_name(row.unit), *row.rate)
          << '\n';
    }
  });
}

}  // namespace assay::report
