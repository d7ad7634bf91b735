// Kokkos's machine model promises that the same reduction or scan, run again with the same
// resources, rounds in the same way.

#include "kokkos/reduce/loops.hpp"
#include "support/views.hpp"

namespace assay::test::reduce {
namespace {

struct RoughSum {
  using value_type = double;
  const double* terms;

  KOKKOS_FUNCTION void operator()(Index i, double& sum) const { sum += terms[i]; }
  KOKKOS_FUNCTION void operator()(Index i, double& sum, bool /*is_final*/) const {
    sum += terms[i];
  }
};

ASSAY_TEST_SUITE(KokkosReduceRounding, Backends);

ASSAY_PROPERTY(KokkosReduceRounding, IsTheSameInEveryRun, 80) {
  const AnyLoop loop = draw_loop<Exec>(c, c.target().is_host ? 20'001 : 400'001);
  const bool is_scan = loop.policy == "range" && c.flag("scan");
  const Array<double> terms(c, rough_values<double>(loop.length));
  const RoughSum body{terms.data()};
  std::vector<double> totals(6);
  for (double& total : totals) {
    if (is_scan) {
      Kokkos::parallel_scan("assay::test::again", Range<Exec>(0, loop.length), body, total);
    } else {
      reduce_over<Exec>(loop, body, total);
    }
  }
  expect_equal("the totals of six runs", totals, std::vector(totals.size(), totals[0]));
}

}  // namespace
}  // namespace assay::test::reduce
