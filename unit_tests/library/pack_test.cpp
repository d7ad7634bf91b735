#include <assay/pack_math.hpp>
#include <assay/pack_views.hpp>
#include <assay/subview.hpp>

#include <cmath>

#include "support/backends.hpp"
#include "support/matchers.hpp"

namespace assay::test {
namespace {

static_assert(std::is_trivially_copyable_v<Pack<double, 8>>);
static_assert(sizeof(Pack<float, 3>) == 12 && alignof(Pack<float, 3>) == 4);
static_assert(alignof(Pack<float, 2>) == 8 && alignof(Pack<double, 8>) == 16);
static_assert(pack_count<4>(0) == 0 && pack_count<4>(1) == 1 && pack_count<4>(4) == 1 &&
              pack_count<4>(5) == 2);
static_assert(!std::is_constructible_v<bool, Mask<4>>);

/// Formulas of two scalars, or of two packs. Those of a mask give 1 or 0.
template <class X, class Select>
KOKKOS_FUNCTION Kokkos::Array<X, 34> formulas(const X& a, const X& b, const Select& select) {
  using Kokkos::abs, Kokkos::sqrt, Kokkos::cbrt, Kokkos::exp, Kokkos::expm1, Kokkos::log,
      Kokkos::log10, Kokkos::log1p;
  using Kokkos::isnan, Kokkos::isfinite, Kokkos::min, Kokkos::max, Kokkos::pow;
  using Kokkos::sin, Kokkos::cos, Kokkos::tan, Kokkos::tanh, Kokkos::erf, Kokkos::tgamma,
      Kokkos::floor, Kokkos::ceil;
  X compound = a;
  compound += b;
  compound *= b;
  compound -= a;
  compound /= 2;
  return {a + b,
          a - b,
          a * b,
          a / b,
          1 - a * 2,
          -a,
          compound,
          select(a < b),
          select(a <= b),
          select(a > b),
          select(a >= b),
          select(a == b),
          select(a != b),
          select((a > 1 && !(a > 2)) || a < 0.5),
          select(isnan(sqrt(b - a))) + 2 * select(isfinite(1 / (a - b))),
          abs(a - b),
          sqrt(a),
          cbrt(a),
          exp(a),
          expm1(a),
          log(a),
          log10(a),
          log1p(a),
          sin(a),
          cos(a),
          tan(a),
          tanh(a),
          erf(a),
          tgamma(a),
          floor(a),
          ceil(a),
          min(a, b),
          max(a, b),
          pow(a, b)};
}

/// Each formula's 5 lanes, by packs if `Packed`, else lane by lane.
template <class Exec, class T, bool Packed>
struct Evaluate {
  ViewOn<T**, Exec> out{"assay::test::out", 34, 5};

  KOKKOS_FUNCTION void operator()(int lane) const {
    if constexpr (Packed) {
      const auto results = formulas(iota<T, 5>(0) * static_cast<T>(0.75) + static_cast<T>(0.25),
                                    Pack<T, 5>(static_cast<T>(1.75)),
                                    [](const Mask<5>& mask) { return where(mask, T{1}, T{0}); });
      for (int i = 0; i < out.extent_int(0); ++i) out(i, lane) = results[i][lane];
    } else {
      const auto results =
          formulas<T>(lane * 0.75 + 0.25, 1.75, [](bool holds) { return static_cast<T>(holds); });
      for (int i = 0; i < out.extent_int(0); ++i) out(i, lane) = results[i];
    }
  }

  [[nodiscard]] std::vector<T> run() const {
    Kokkos::parallel_for("assay::test::formulas", Kokkos::RangePolicy<Exec>(0, 5), *this);
    return to_host(out);
  }
};

template <class Exec, class T>
Pack<T, 4> reduced_pack() {
  Pack<T, 4> total;
  Kokkos::parallel_reduce(
      "assay::test::packs", Kokkos::RangePolicy<Exec>(0, 1000),
      KOKKOS_LAMBDA(int i, Pack<T, 4>& sum) { sum += iota<T, 4>(i); },
      Kokkos::Sum<Pack<T, 4>>(total));
  return total;
}

ASSAY_TEST_SUITE(Packs, BackendsAndReals);

TYPED_TEST(Packs, ComputeWhatScalarsDo) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  EXPECT_THAT((Evaluate<Exec, T, true>().run()),
              testing::Pointwise(testing::FloatEq(), Evaluate<Exec, T, false>().run()));
}

TYPED_TEST(Packs, AreReductionValues) {
  using T = typename TypeParam::T;
  EXPECT_THAT((reduced_pack<typename TypeParam::Exec, T>().values),
              testing::ElementsAre(499'500, 500'500, 501'500, 502'500));
}

TEST(Masks, SelectAndSummarize) {
  const auto k = iota<double, 4>(1);
  EXPECT_THAT(where(k < 3, k, -1).values, testing::ElementsAre(1, 2, -1, -1));
  EXPECT_THAT(where(k < 3, 0, k * k).values, testing::ElementsAre(0, 0, 9, 16));
  EXPECT_THAT(min(3, max(k, 2)).values, testing::ElementsAre(2, 2, 3, 3));
  EXPECT_THAT(pow(2, k).values, testing::ElementsAre(2, 4, 8, 16));
  EXPECT_THAT((Pack<int, 4>(k / 2).values), testing::ElementsAre(0, 1, 1, 2));
  EXPECT_TRUE(any(k == 4) && any(k == 1) && !any(k == 5));
  EXPECT_TRUE(all(k > 0) && !all(k > 1) && !all(k < 4));
  EXPECT_TRUE(none(k > 4) && !none(k > 3));
}

TYPED_TEST(Packs, ViewsOfThemShareMemoryWithScalars) {
  using T = typename TypeParam::T;
  using Exec = typename TypeParam::Exec;
  const ViewOn<T**, Exec> scalars("assay::test::scalars", 3, 24);
  const auto narrow = subview_at<1>(ViewOn<const T**, Exec>(scalars), Kokkos::pair(4, 16));
  const auto packs = repack<4>(narrow);
  static_assert(std::is_same_v<typename decltype(packs)::value_type, const Pack<T, 4>>);
  static_assert(std::is_same_v<typename decltype(packs)::array_layout, Kokkos::LayoutRight>);
  const auto facts = [&](const auto& view) {
    const auto offset =
        static_cast<std::size_t>(reinterpret_cast<const T*>(view.data()) - scalars.data());
    return std::vector<std::size_t>{offset, view.extent(0), view.extent(1), view.stride(0),
                                    view.stride(1)};
  };
  EXPECT_THAT(facts(packs), testing::ElementsAre(4, 3, 3, 6, 1));
  EXPECT_THAT(facts(repack<6>(packs)), testing::ElementsAre(4, 3, 2, 4, 1));
  EXPECT_THAT(facts(scalarize(packs)), testing::ElementsAre(4, 3, 12, 24, 1));
  const ViewOn<T**, Exec, Kokkos::LayoutStride> strided(scalars.data(),
                                                        Kokkos::LayoutStride(2, 32, 8, 1));
  EXPECT_THAT(facts(repack<4>(strided)), testing::ElementsAre(0, 2, 2, 8, 1));
  const ViewOn<T*, Exec, Kokkos::LayoutLeft> empty;
  EXPECT_EQ(repack<4>(empty).size(), 0U);
}

TYPED_TEST(Packs, RepackRefusesWhatDoesNotDivideOrAlign) {
  using T = typename TypeParam::T;
  const ViewOn<T**, typename TypeParam::Exec> view("assay::test::view", 4, 10);
  EXPECT_REFUSED(repack<4>(view), "10 scalars do not make packs of 4");
  EXPECT_REFUSED(repack<4>(subview_at<1>(view, Kokkos::pair(0, 8))),
                 "dimension 0 has a stride of 10 scalars and the packs have 4");
  EXPECT_REFUSED(repack<2>(subview_at<1>(view, 0)), "last dimension of stride 1, not 10");
  EXPECT_REFUSED(repack<2>(subview_at<1>(view, Kokkos::pair(1, 9))), "aligned like the pack");
}

}  // namespace
}  // namespace assay::test
