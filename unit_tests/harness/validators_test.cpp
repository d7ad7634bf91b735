// The benchmarks' checks, given results that are spoiled on purpose.

#include <functional>
#include <limits>
#include <set>

#include "assay/testing/scan_data.hpp"
#include "families/reduce/sum_data.hpp"
#include "families/stream/data.hpp"
#include "support/affine.hpp"
#include "support/backends.hpp"
#include "support/matchers.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

bench::Fault fault_of(const bench::Trial& trial, int runs = 1) {
  trial.poison();
  for (int run = 0; run < runs; ++run) trial.run();
  return trial.check();
}

template <class View>
void spoil(const View& view, Index i, typename View::value_type value) {
  Kokkos::deep_copy(Kokkos::subview(view, i), value);
}

template <class Exec, class T>
void triad(const bench::StreamData<T, Exec>& data) {
  Kokkos::parallel_for(
      "assay::test::triad", detail::Range<Exec>(0, data.out.size()),
      bench::StreamLoop<bench::Triad, bench::Array<T, Exec>>{data.a, data.b, data.out});
}

template <class Op, class Exec, class T>
bench::Trial trial_of(const bench::StreamData<T, Exec>& data, const std::function<void()>& run) {
  return bench::writing<Exec>(data.out, bench::StreamExpected<T, Op>(), run);
}

ASSAY_TEST_SUITE(Validators, BackendsAndReals);

TYPED_TEST(Validators, NameTheIndexOfASpoiledStreamElement) {
  using T = typename TypeParam::T;
  const bench::StreamData<T, typename TypeParam::Exec> data(1000);
  for (const Index index : {0, 500, 999}) {
    const Index right = bench::StreamExpected<T, bench::Triad>()(index);
    const T off_by_a_bit = std::nextafter(static_cast<T>(right), T{0});
    for (const T value :
         {off_by_a_bit, std::numeric_limits<T>::quiet_NaN(), std::numeric_limits<T>::infinity()}) {
      const auto trial = trial_of<bench::Triad>(data, [&] {
        triad(data);
        spoil(data.out, index, value);
      });
      EXPECT_THAT(fault_of(trial), Optional(testing::StartsWith(bench::wrong_value(
                                       index, value, static_cast<double>(right)))));
    }
  }
}

TYPED_TEST(Validators, CatchAKernelThatWritesNothingAfterOneThatDid) {
  const bench::StreamData<typename TypeParam::T, typename TypeParam::Exec> data(1000);
  EXPECT_EQ(fault_of(trial_of<bench::Triad>(data, [&] { triad(data); }), 1000), std::nullopt);
  EXPECT_THAT(fault_of(trial_of<bench::Triad>(data, [] {})), Optional(HasSubstr("index 0 is nan")));
}

TYPED_TEST(Validators, CatchAnotherOperation) {
  const bench::StreamData<typename TypeParam::T, typename TypeParam::Exec> data(1000);
  const auto run = [&] { triad(data); };
  EXPECT_NE(fault_of(trial_of<bench::Add>(data, run)), std::nullopt);
  EXPECT_NE(fault_of(trial_of<bench::Copy>(data, [&] { Kokkos::deep_copy(data.out, data.b); })),
            std::nullopt);
}

TYPED_TEST(Validators, CatchScansThatCopyOrGetOnlyTheEndRight) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const suite::ScanData<T, suite::RunningMax, Exec> max(1000);
  const auto larger = [](T a, T b) { return std::max(a, b); };
  const auto write = [](const auto& data, const std::vector<T>& values) {
    return fault_of(bench::writing<Exec>(
        data.out, data.result, [&] { Kokkos::deep_copy(data.out, to_device<Exec>(values)); }));
  };
  EXPECT_EQ(write(max, scanned(to_host(max.in), larger)), std::nullopt);
  EXPECT_THAT(write(max, to_host(max.in)), Optional(HasSubstr("index 1 is")));

  const suite::ScanData<T, suite::RunningSum, Exec> sum(1000);
  const auto right = scanned(to_host(sum.in), std::plus());
  EXPECT_EQ(write(sum, right), std::nullopt);
  std::vector<T> only_last(1000, 0);
  only_last.back() = right.back();
  EXPECT_THAT(write(sum, only_last), Optional(HasSubstr("1 of 1000 elements are right")));
}

TEST(ReturnedValue, MustBeRightInEveryRun) {
  EXPECT_EQ(fault_of(bench::returning(7, [] { return 7; }), 3), std::nullopt);
  EXPECT_THAT(fault_of(bench::returning(7, [] { return 7; }), 0), Optional(HasSubstr("never ran")));
  for (const double wrong : {8.0, std::numeric_limits<double>::quiet_NaN()}) {
    int run = 0;
    EXPECT_THAT(fault_of(bench::returning(7, [&] { return ++run == 2 ? wrong : 7; }), 3),
                Optional("it returned " + suite::to_text(wrong) + ", expected 7"));
  }
}

TEST(SumInputs, AreNeverZeroSoThatALostTermShows) {
  const auto terms = tabulate<Index>(1000, bench::SmallInput{0});
  EXPECT_THAT(std::set<Index>(terms.begin(), terms.end()),
              testing::ElementsAre(-4, -3, -2, -1, 1, 2, 3, 4));
}

}  // namespace
}  // namespace assay::test
