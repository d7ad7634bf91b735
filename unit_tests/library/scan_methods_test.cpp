// A host picks its way through a long scan by a trial, so the public calls may not reach them all.

#include <assay/backend/cpu/scan.hpp>
#include <assay/scan.hpp>

#include <algorithm>

#include "support/affine.hpp"
#include "support/backends.hpp"
#include "support/matchers.hpp"

namespace assay::test {
namespace {

namespace cpu = backend::cpu;
using cpu::ScanMethod;

template <class T, class Op, bool Exclusive>
using Problem = detail::ScanProblem<T, const T*, T*, Op, Exclusive>;

/// Two whole stretches between the first and the last, which no method but `tile_by_tile` takes.
template <class T>
constexpr Index length = 3 * cpu::tiles_per_stretch * detail::ScanShape<T>::tile + 5;

/// It does not commute, and is exact.
struct FirstNegativeOrLater {
  template <class T>
  KOKKOS_FUNCTION T operator()(T earlier, T later) const {
    return earlier < 0 ? earlier : later;
  }
};

/// Scans to every place in a cache line, between guards. Without streaming, it scans in place.
template <class Access, bool Exclusive, class T, class Op>
void expect_scan_by(ScanMethod method, const std::vector<T>& values, const Op& op) {
  constexpr Index line = cpu::line_bytes / sizeof(T);
  constexpr T guard = 77;
  const Index size = std::ssize(values);
  std::vector<T> terms = values;
  std::rotate(terms.begin(), terms.end() - (Exclusive ? 1 : 0), terms.end());
  const std::vector<T> results = scanned(terms, op);
  const auto seed = Exclusive ? detail::Carry<T>(values.back()) : detail::Carry<T>();

  for (Index margin = 1; margin <= line; ++margin) {
    std::vector<T> out(size + line + 1, guard), expected = out;
    std::ranges::copy(results, expected.begin() + margin);
    if constexpr (!Access::streams) std::ranges::copy(values, out.begin() + margin);
    const T* const in = Access::streams ? values.data() : out.data() + margin;
    const Kokkos::DefaultHostExecutionSpace exec;
    cpu::scan_in_one_pass<Access>(
        exec, Problem<T, Op, Exclusive>{in, out.data() + margin, size, op, seed}, method);
    exec.fence();
    ASSERT_THAT(out, Holds(expected))
        << sizeof(T) << "-byte values, " << margin << " into the array";
  }
}

template <class T, class Op>
void expect_scans_by(ScanMethod method, const std::vector<T>& values, const Op& op) {
  expect_scan_by<cpu::StreamingAccess, true>(method, values, op);
  expect_scan_by<cpu::CachingAccess, false>(method, values, op);
}

/// The first negative one is in the last whole stretch.
template <class T>
std::vector<T> reals() {
  return tabulate<T>(length<T>,
                     [](Index i) { return i > length<T> * 7 / 8 && i % 3 == 0 ? -i : i; });
}

TEST(ScanMethods, VectorsKeepTheOrderAtEveryAlignment) {
  if (!cpu::has_avx2()) GTEST_SKIP() << "It needs a CPU with AVX2.";
  using std::uint32_t, std::uint64_t;
  expect_scans_by(ScanMethod::in_vectors, maps_in_halves<uint32_t>(length<uint32_t>),
                  ComposeHalves());
  expect_scans_by(ScanMethod::in_vectors, maps_in_halves<uint64_t>(length<uint64_t>),
                  ComposeHalves());
  expect_scans_by(ScanMethod::in_vectors, reals<double>(), FirstNegativeOrLater());
}

TEST(ScanMethods, TilesKeepTheOrderAloneOrSideBySide) {
  for (const ScanMethod method : {ScanMethod::tile_by_tile, ScanMethod::side_by_side})
    expect_scans_by(method, reals<double>(), FirstNegativeOrLater());
}

/// Whether a scan reports the one overflow in its input, or else a sum that is just in range.
template <class T, bool Exclusive>
bool reports_overflow(ScanMethod method, Index place, T excess) {
  std::vector<T> values(length<T>, 0);
  values[0] = -1;
  values[place] = std::numeric_limits<T>::min() + 1 - excess;
  int found = 0;
  const Problem<T, detail::WatchedPlus, Exclusive> problem{
      values.data(),
      values.data(),
      length<T>,
      {{}, {&found}},
      Exclusive ? detail::Carry<T>(0) : detail::Carry<T>()};
  const Kokkos::DefaultHostExecutionSpace exec;
  cpu::scan_in_one_pass<cpu::CachingAccess>(exec, problem, method);
  exec.fence();
  return found != 0;
}

template <class T, bool Exclusive>
void expect_overflows_reported() {
  constexpr Index tile = detail::ScanShape<T>::tile;
  for (const ScanMethod method : {ScanMethod::tile_by_tile, ScanMethod::in_vectors}) {
    if (method == ScanMethod::in_vectors && !cpu::has_avx2()) continue;
    // Every place in a line, and both ends, of each tile of a whole stretch.
    for (Index step = -20; step < 20; ++step) {
      const Index place = (cpu::tiles_per_stretch + 1 + (step & 3)) * tile + step;
      EXPECT_TRUE((reports_overflow<T, Exclusive>(method, place, 1))) << place;
    }
    EXPECT_FALSE((reports_overflow<T, Exclusive>(method, 5 * tile + 40, 0)));
  }
}

TEST(ScanMethods, EachReportsAnOverflowAtAnyPlace) {
  expect_overflows_reported<int, true>();
  expect_overflows_reported<std::int64_t, false>();
}

TEST(ScanMethods, TheTrialWritesNothingAndOnlyFastRegroupsReals) {
  const auto values = tabulate<double>(length<double>, [](Index i) { return -1 - i; });
  std::vector<double> out = values;
  const Problem<double, FirstNegativeOrLater, false> problem{
      out.data(), out.data(), length<double>, {}, {}};
  EXPECT_EQ(cpu::scan_method_for(problem, Order::reproducible), ScanMethod::tile_by_tile);
  EXPECT_NE(cpu::scan_method_for(problem, Order::fast), ScanMethod::tile_by_tile);
  EXPECT_THAT(out, Holds(values));
}

}  // namespace
}  // namespace assay::test
