// The scans of Kokkos's standard algorithms, against the standard library's.

#include <Kokkos_StdAlgorithms.hpp>

#include <numeric>

#include "kokkos/scan/suite.hpp"

namespace assay::test::scan {
namespace {

namespace algorithms = Kokkos::Experimental;

struct Larger {
  KOKKOS_FUNCTION Index operator()(Index a, Index b) const { return a < b ? b : a; }
};

struct Plus {
  KOKKOS_FUNCTION Index operator()(Index a, Index b) const { return a + b; }
};

/// It changes zero, and changes a value again if it is applied twice.
struct Stretch {
  KOKKOS_FUNCTION Index operator()(Index a) const { return 3 * a + 1; }
};

ASSAY_PROPERTY(KokkosScan, SumsAndMaxima, 500) {
  const std::string_view scan =
      c.word("scan", {"inclusive", "inclusive_max", "inclusive_init", "exclusive", "exclusive_max",
                      "transform_inclusive", "transform_inclusive_init", "transform_exclusive"});
  const Index length = c.length("length", 30'001);
  const Index init = c.one_of("init", {0, 5, -2000});
  const bool is_in_place = c.flag("in_place");
  const auto terms = random_values<Index>(c, length, -1000, c.one_of("highest", {1000, -1}));
  const Array<Index> in(c, terms), out(c, length, unwritten);
  const Array<Index>& written = is_in_place ? in : out;
  const Unmanaged<Index*, Exec> from(in.data(), length), to(written.data(), length);
  std::vector<Index> expected(length);
  auto end = algorithms::begin(to);

#define ASSAY_TRY_SCAN(name, function, ...)                                                 \
  if (scan == (name)) {                                                                     \
    end = algorithms::function(Exec(), from, to __VA_OPT__(, ) __VA_ARGS__);                \
    std::function(terms.begin(), terms.end(), expected.begin() __VA_OPT__(, ) __VA_ARGS__); \
  }
  ASSAY_TRY_SCAN("inclusive", inclusive_scan, )
  ASSAY_TRY_SCAN("inclusive_max", inclusive_scan, Larger())
  ASSAY_TRY_SCAN("inclusive_init", inclusive_scan, Plus(), init)
  ASSAY_TRY_SCAN("exclusive", exclusive_scan, init)
  ASSAY_TRY_SCAN("exclusive_max", exclusive_scan, init, Larger())
  ASSAY_TRY_SCAN("transform_inclusive", transform_inclusive_scan, Plus(), Stretch())
  ASSAY_TRY_SCAN("transform_inclusive_init", transform_inclusive_scan, Plus(), Stretch(), init)
  ASSAY_TRY_SCAN("transform_exclusive", transform_exclusive_scan, init, Plus(), Stretch())
#undef ASSAY_TRY_SCAN

  expect_equal("the prefixes", written.read(), expected);
  expect_count("the returned position", end - algorithms::begin(to), length);
}

/// The sums have the type of the initial value, and not that of the terms.
ASSAY_PROPERTY(KokkosScan, SumsInTheTypeOfTheInitialValue, 50) {
  const bool is_inclusive = c.flag("inclusive");
  const Index length = c.length("length", 5000), init = Index{1} << 40;
  const auto terms = random_values<short>(c, length, 0, 30'000);
  const Array<short> in(c, terms);
  const Array<Index> out(c, length, unwritten);
  const Unmanaged<short*, Exec> from(in.data(), length);
  const Unmanaged<Index*, Exec> to(out.data(), length);
  std::vector<Index> expected(length);
  if (is_inclusive) {
    algorithms::inclusive_scan(Exec(), from, to, Plus(), init);
    std::inclusive_scan(terms.begin(), terms.end(), expected.begin(), Plus(), init);
  } else {
    algorithms::exclusive_scan(Exec(), from, to, init);
    std::exclusive_scan(terms.begin(), terms.end(), expected.begin(), init);
  }
  expect_equal("the prefixes", out.read(), expected);
}

}  // namespace
}  // namespace assay::test::scan
