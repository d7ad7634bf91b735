// Packs with operands of other types: each lane must have the type and the value of scalar code.

#include <assay/pack_levels.hpp>
#include <assay/pack_reduce.hpp>

#include <tuple>

#include "search.hpp"

namespace assay::test {
namespace {

template <class A, class B>
auto chosen(bool holds, A yes, B no) {
  using Common = std::common_type_t<A, B>;
  return holds ? static_cast<Common>(yes) : static_cast<Common>(no);
}
template <int N, class A, class B>
auto chosen(const Mask<N>& mask, const A& yes, const B& no) {
  return where(mask, yes, no);
}

/// Each of `a` and `b` is a scalar or a pack. `b` is not zero.
template <class A, class B>
auto mixed_formulas(const A& a, const B& b) {
  using std::sqrt, std::pow, std::floor;
  const auto common = chosen(a < b, a, b);
  if constexpr (is_pack<A> || is_pack<B>) {
    return std::tuple(a + b, a - b, a * b, a / b, a <= b, a == b, a != b, a && b, common, -common,
                      min(a, b), max(a, b), sqrt(a * a + b * b), floor(common), pow(b, a > b),
                      square(common));
  } else {
    return std::tuple(a + b, a - b, a * b, a / b, a <= b, a == b, a != b, a != 0 && b != 0, common,
                      -common, chosen(b < a, b, a), chosen(a < b, b, a), sqrt(a * a + b * b),
                      floor(common), pow(b, a > b), common * common);
  }
}

template <class Packs, class Scalars, std::size_t... I>
void expect_lane(const Packs& packs, int lane, const Scalars& scalars,
                 std::index_sequence<I...> /*all*/) {
  static_assert((std::is_same_v<typename std::tuple_element_t<I, Packs>::scalar_type,
                                std::tuple_element_t<I, Scalars>> &&
                 ...));
  const bool agree[] = {std::get<I>(packs)[lane] == std::get<I>(scalars)...};
  const auto wrong = std::ranges::find(agree, false) - agree;
  if (wrong != sizeof...(I)) Case::fail("formula " + std::to_string(wrong) + " differs");
}

/// Multiples of a quarter, if T has those. All formulas are exact in them but for their last step,
/// so fused operations change nothing.
template <class T>
T draw_operand(Case& c) {
  const Index whole = 1 + c.random_below(std::is_signed_v<T> ? 120 : 250);
  const auto magnitude =
      static_cast<T>(std::is_integral_v<T> ? whole : static_cast<double>(whole) / 4);
  return std::is_signed_v<T> && c.random_below(2) == 0 ? static_cast<T>(-magnitude) : magnitude;
}

template <class A, class B>
void compute_with(Case& c) {
  Pack<A, 4> a;
  Pack<B, 4> b;
  for (A& value : a.values) value = draw_operand<A>(c);
  for (B& value : b.values) value = draw_operand<B>(c);
  constexpr auto all = std::make_index_sequence<16>();
  Whole total = 0;
  for (int lane = 0; lane < 4; ++lane) {
    const auto scalars = mixed_formulas(a[lane], b[lane]);
    expect_lane(mixed_formulas(a, b), lane, scalars, all);
    expect_lane(mixed_formulas(a, b[lane]), lane, scalars, all);
    expect_lane(mixed_formulas(a[lane], b), lane, scalars, all);
    Case::expect(
        divide_where(a > 9, a, b, b)[lane] == chosen(a[lane] > 9, a[lane] / b[lane], b[lane]),
        "divide_where differs");
    Pack<A, 4> updated = a;
    updated /= b;
    Case::expect(updated[lane] == static_cast<A>(a[lane] / b[lane]), "/= differs");
    total += static_cast<Whole>(a[lane]);
  }
  if constexpr (std::is_integral_v<A>) Case::expect(reduce_sum(a) == total, "reduce_sum differs");
}

/// Levels that a column of integers lacks keep a filler's fraction.
void fill_missing_levels(Case& c) {
  const Index packs = c.between("packs", 1, 4, {1, 2});
  const Index first = c.between("first", -7, 14, {-4, -3, -1, 0, 1, 3});
  const Index levels = 3 * packs - c.between("spare", 0, 2, {0, 2});
  const Index i = c.between("pack", 0, packs - 1, {0, packs - 1});
  // The column lies between two packs that no call may touch.
  using Host = Kokkos::DefaultHostExecutionSpace;
  const auto memory = to_device<Host>(tabulate<int>(3 * packs + 6, [](Index k) { return k + 7; }));
  const auto column = subview_at<0>(repack<3>(memory), Kokkos::pair<Index, Index>(1, packs + 1));
  const auto at = [](Index k, Index count) {
    return k >= 0 && k < count ? static_cast<double>(k + 10) : 0.5;
  };
  const auto wanted = iota<Index, 3>(first);
  for (int lane = 0; lane < 3; ++lane) {
    const Index k = first + lane;
    Case::expect(3 * pack_of<3>(k) + lane_of<3>(k) == k && lane_of<3>(k) >= 0 && lane_of<3>(k) < 3,
                 "pack_of or lane_of differs");
    Case::expect(load_pack<3>(column, first, 0.5)[lane] == at(k, 3 * packs), "load_pack differs");
    Case::expect(gather(column, wanted, wanted >= 0 && wanted < levels, 0.5)[lane] == at(k, levels),
                 "gather differs");
    Case::expect(previous_levels(column, i, 0.5)[lane] == at(3 * i + lane - 1, 3 * packs),
                 "previous_levels differs");
    Case::expect(next_levels(column, i, levels, 0.5)[lane] == at(3 * i + lane + 1, levels),
                 "next_levels differs");
  }
  store_pack(column, first, Pack<int, 3>(-1));
  for (Index k = -3; k < 3 * packs + 3; ++k) {
    const bool is_stored = k >= std::max<Index>(first, 0) && k < std::min(first + 3, 3 * packs);
    Case::expect(memory(k + 3) == (is_stored ? -1 : k + 10), "store_pack differs");
  }
}

template <class Exec>
std::vector<double> fractions_of_integers() {
  const ViewOn<Pack<double, 4>*, Exec> out("assay::test::out", 4);
  Kokkos::parallel_for(
      "assay::test::fractions", Kokkos::RangePolicy<Exec>(0, 1), KOKKOS_LAMBDA(int first) {
        const auto k = iota<int, 4>(first);
        out(0) = where(k < 2, k, 0.5);
        out(1) = assay::max(k, 0.5);
        out(2) = assay::sqrt(k);
        out(3) = k * 0.5;
      });
  return to_host(scalarize(out));
}

ASSAY_TEST_SUITE(MixedPacks, Backends);

TYPED_TEST(MixedPacks, OfIntegersKeepFractionsInAKernel) {
  EXPECT_THAT(fractions_of_integers<TypeParam>(),
              Holds<double>({0, 1, 0.5, 0.5, 0.5, 1, 2, 3, 0, 1, std::sqrt(2.0), std::sqrt(3.0), 0,
                             0.5, 1, 1.5}));
}

TEST(MixedLanes, ComputeWhatScalarsDo) {
  search_for_failure<Kokkos::DefaultHostExecutionSpace>(
      [](Case& c) {
        go_on_with_one(c, {{"int_double", compute_with<int, double>},
                           {"float_double", compute_with<float, double>},
                           {"float_int", compute_with<float, int>},
                           {"uint8", compute_with<std::uint8_t, std::uint8_t>},
                           {"int16_int64", compute_with<std::int16_t, std::int64_t>}});
      },
      100);
}

TEST(MixedLanes, KeepTheFillerOfMissingLevels) {
  search_for_failure<Kokkos::DefaultHostExecutionSpace>(fill_missing_levels, 300);
}

TEST(MixedLanes, OfAMaskAreCounted) { EXPECT_EQ(reduce_sum(iota<float, 8>(0) > 2), 5); }

}  // namespace
}  // namespace assay::test
