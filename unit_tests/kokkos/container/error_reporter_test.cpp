// An ErrorReporter keeps as many reports as it has room for, each whole and with its reporter.

#include <Kokkos_ErrorReporter.hpp>

#include <set>

#include "kokkos/support/property.hpp"

namespace assay::test::container {
namespace {

struct Reports {
  std::vector<int> reporters;
  std::vector<double> values;
  int attempts = 0;
};

/// Kokkos 5 renamed these calls.
template <class Reporter>
Reports reports_of(Reporter& reporter) {
  Reports reports;
  if constexpr (requires { reporter.get_reports(); }) {
    std::tie(reports.reporters, reports.values) = reporter.get_reports();
    reports.attempts = reporter.num_report_attempts();
    expect_count("num_reports()", reporter.num_reports(), reports.values.size());
  } else {
    reporter.getReports(reports.reporters, reports.values);
    reports.attempts = reporter.getNumReportAttempts();
  }
  return reports;
}

ASSAY_TEST_SUITE(KokkosContainerErrorReporter, Backends);

ASSAY_PROPERTY(KokkosContainerErrorReporter, KeepsTheReportsThatFit, 40) {
  const auto room = static_cast<int>(c.between("capacity", 1, 2000, {1, 10, 2000}));
  const Index attempts = c.length("attempts", 4097);
  Kokkos::Experimental::ErrorReporter<double, typename Exec::device_type> reporter(room);
  for (int round = 0; round < 2; ++round) {
    Index accepted = 0;
    Kokkos::parallel_reduce(
        "assay::test::report", Range<Exec>(0, attempts),
        KOKKOS_LAMBDA(Index i, Index & sum) {
          sum += reporter.add_report(static_cast<int>(i), 0.5 * static_cast<double>(i)) ? 1 : 0;
        },
        accepted);
    const Reports reports = reports_of(reporter);
    expect_count("the reports that it accepted", accepted, std::min<Index>(room, attempts));
    expect_count("the attempts", reports.attempts, attempts);
    expect_count("full()", reporter.full(), attempts >= room);
    expect_count("the reporters that differ",
                 std::set(reports.reporters.begin(), reports.reporters.end()).size(), accepted);
    std::vector<double> expected;
    expected.reserve(reports.reporters.size());
    for (const int id : reports.reporters) expected.push_back(0.5 * id);
    expect_equal("the reports", reports.values, expected);
    reporter.clear();
  }
}

}  // namespace
}  // namespace assay::test::container
