// Sums, minima and maxima of a function over a box, against loops over its points.

#include <Kokkos_OffsetView.hpp>
#include <assay/reduce.hpp>
#include <assay/reshape.hpp>

#include <cmath>

#include "search.hpp"
#include "support/exact_model.hpp"
#include "support/models.hpp"

namespace assay::test {
namespace {

using Left = Kokkos::LayoutLeft;
using Right = Kokkos::LayoutRight;

/// Looks a point's value up in a table, with the last index fastest, and counts the call.
template <class T, int Rank>
struct LookUp {
  const T* values;
  int* calls;
  Index begin[Rank] = {}, extent[Rank] = {};

  template <class... Indices>
  KOKKOS_FUNCTION T operator()(Indices... indices) const {
    Index number = 0;
    int d = 0;
    ((number = number * extent[d] + (indices - begin[d]), ++d), ...);
    Kokkos::atomic_inc(calls + number);
    return values[number];
  }
};

template <class Exec, class T, int Rank, class Layout>
class DrawnBox {
 public:
  Box<Rank, Layout> box;
  Index points = 1;

  explicit DrawnBox(Case& c) {
    // Beyond 32 bits, a GPU counts in another type.
    const Index begin = c.one_of("begin", {0, -3, Index{1} << 40});
    const Index long_one = c.between("long_dimension", 0, Rank - 1, {0, Rank - 1});
    for (int d = 0; d < Rank; ++d) {
      const Index most = Rank <= 3 ? 40 : 4;
      box.end[d] =
          d == long_one ? 1 : c.between("extent" + std::to_string(d), 0, most, {3, 1, most});
      points *= box.end[d];
    }
    box.end[long_one] = c.length("long_extent", 70'001 / std::max<Index>(points, 1));
    points *= box.end[long_one];
    for (int d = 0; d < Rank; ++d) {
      function_.extent[d] = box.end[d];
      function_.begin[d] = box.begin[d] = d % 2 == 0 ? begin : -begin;
      box.end[d] += box.begin[d];
    }
  }

  /// `reduce(function)` must call the function once for each point.
  template <class Reduce>
  auto result_for(const std::vector<T>& values, const Reduce& reduce) {
    const auto table = to_device<Exec>(values);
    const auto calls = to_device<Exec>(std::vector<int>(points));
    function_.values = table.data();
    function_.calls = calls.data();
    const auto result = reduce(function_);
    expect_same("the calls", to_host(calls), std::vector(points, 1));
    return result;
  }

  [[nodiscard]] std::vector<Index> point(Index number) const {
    std::vector<Index> indices(Rank);
    for (int d = Rank - 1; d >= 0; number /= function_.extent[d--])
      indices[d] = box.begin[d] + number % function_.extent[d];
    return indices;
  }

 private:
  LookUp<T, Rank> function_{};
};

template <class Exec, int Rank, class Layout, Order O>
void sum_reals(Case& c) {
  DrawnBox<Exec, double, Rank, Layout> drawn(c);
  auto values = rough_values<double>(drawn.points, static_cast<unsigned>(c.random_bits()));
  for (double& value : values) value = O == Order::fast ? std::round(value) : value;
  const bool stays = c.flag("result_on_the_device");
  const double total = drawn.result_for(values, [&](const auto& function) {
    if (!stays) return sum<O>(Exec(), drawn.box, function);
    const auto result = to_device<Exec>(std::vector{-1.0});
    sum<O>(Exec(), drawn.box, function, assay::subview(result, 0));
    return to_host(result)[0];
  });
  expect_same<double>("the sum", {total},
                      {O == Order::reproducible ? reproducible_model(values)
                       : O == Order::exact      ? exact_model(values)
                                                : serial_model(values)});
}

/// Few different values, so that most are there several times.
template <class T>
std::vector<T> draw_rivals(Case& c, Index count) {
  using Traits = std::numeric_limits<T>;
  std::vector<T> kinds{0, 1, Traits::lowest(), Traits::max()};
  if constexpr (std::is_floating_point_v<T>) {
    kinds.insert(kinds.end(), {-T{0}, Traits::infinity(), -Traits::infinity(), Traits::quiet_NaN(),
                               -Traits::quiet_NaN()});
  }
  const auto draw = [&](const char* name) {
    return kinds[c.between(name, 0, std::ssize(kinds) - 1, {0, 2, 3, 4, 7})];
  };
  const T usual = draw("usual"), rare[] = {draw("rare"), draw("other_rare")};
  std::vector<T> values(count, usual);
  for (int i = 0; i < 6 && count > 0; ++i) values[c.random_below(count)] = rare[i % 2];
  return values;
}

/// The position of the first winner, or the size if there is none.
template <class T>
Index first_winner(const std::vector<T>& values, bool is_least) {
  const auto key = [&](T value) {
    const long double signed_value =
        is_least ? static_cast<long double>(value) : -static_cast<long double>(value);
    const bool is_number = !std::isnan(signed_value);
    return std::tuple(is_number, is_number ? signed_value : 0,
                      is_number && !std::signbit(signed_value));
  };
  return std::ranges::min_element(values, {}, key) - values.begin();
}

template <class T>
void expect_winner(T actual, const std::vector<T>& values, Index first, bool is_least) {
  using Traits = std::numeric_limits<T>;
  const T highest = Traits::has_infinity ? Traits::infinity() : Traits::max();
  const T lowest = Traits::has_infinity ? -Traits::infinity() : Traits::lowest();
  const T expected = !values.empty() ? values[first] : is_least ? highest : lowest;
  if (std::isnan(static_cast<double>(expected)) && std::isnan(static_cast<double>(actual))) return;
  expect_same<T>("the value", {actual}, {expected});
}

template <class Exec, class T, int Rank, class Layout, bool Least>
void find_extremes(Case& c) {
  DrawnBox<Exec, T, Rank, Layout> drawn(c);
  const std::vector<T> values = draw_rivals<T>(c, drawn.points);
  const Index first = first_winner(values, Least);
  const auto found = drawn.result_for(values, [&](const auto& function) {
    return std::get<Least>(std::tie(maximum_with_place, minimum_with_place))(Exec(), drawn.box,
                                                                             function);
  });
  expect_winner(found.value, values, first, Least);
  expect_same(
      "the place", std::vector(found.place.data(), found.place.data() + Rank),
      values.empty() ? std::vector(drawn.box.end, drawn.box.end + Rank) : drawn.point(first));
  const T alone = drawn.result_for(values, [&](const auto& function) {
    return std::get<Least>(std::tie(maximum, minimum))(Exec(), drawn.box, function);
  });
  expect_winner(alone, values, first, Least);
}

/// The gaps of the view hold a value that would win.
template <class Exec>
void find_in_a_view(Case& c) {
  const Index rows = c.between("rows", 1, 70, {1, 2, 33}), columns = 1 + c.length("columns", 1100);
  const bool is_left = c.flag("left");
  const Index gap = c.flag("gaps") ? 1 : 0;
  const Index row_stride = is_left ? 1 : columns + gap, column_stride = is_left ? rows + gap : 1;
  std::vector<float> values(rows * columns),
      memory(rows * row_stride + columns * column_stride, 1e9F);
  for (Index i = 0; i < rows * columns; ++i) {
    values[i] = static_cast<float>(c.random_below(500));
    memory[i / columns * row_stride + i % columns * column_stride] = values[i];
  }
  const auto owner = to_device<Exec>(memory);
  const ViewOn<float**, Exec, Kokkos::LayoutStride> view(
      owner.data(), Kokkos::LayoutStride(rows, row_stride, columns, column_stride));
  const Index first = first_winner(values, false);
  const ViewOn<Located<float, 2>*, Exec> found("assay::test::found", 1);
  maximum_with_place(Exec(), view, assay::subview(found, 0));
  const auto [value, place] = to_host(found)[0];
  expect_same<Index>("the place", {place[0], place[1]}, {first / columns, first % columns});
  const ViewOn<double*, Exec> wider("assay::test::wider", 1);
  maximum(Exec(), view, assay::subview(wider, 0));
  expect_same<double>("the values", {value, to_host(wider)[0]}, {values[first], values[first]});
}

ASSAY_TEST_SUITE(Boxes, Backends);

TYPED_TEST(Boxes, SumsHaveTheBitsOfTheirOrder) {
  using Exec = TypeParam;
  search_for_failure<Exec>(
      [](Case& c) {
        go_on_with_one(c, {{"1_reproducible", sum_reals<Exec, 1, void, Order::reproducible>},
                           {"2_left_serial", sum_reals<Exec, 2, Left, Order::serial>},
                           {"2_left_exact", sum_reals<Exec, 2, Left, Order::exact>},
                           {"3_left_reproducible", sum_reals<Exec, 3, Left, Order::reproducible>},
                           {"4_right_reproducible", sum_reals<Exec, 4, Right, Order::reproducible>},
                           {"6_left_fast", sum_reals<Exec, 6, Left, Order::fast>}});
      },
      300);
}

TYPED_TEST(Boxes, ExtremesAreTheFirstOfTheirKind) {
  using Exec = TypeParam;
  search_for_failure<Exec>(
      [](Case& c) {
        go_on_with_one(c, {{"3_left_double_min", find_extremes<Exec, double, 3, Left, true>},
                           {"5_right_float_max", find_extremes<Exec, float, 5, Right, false>},
                           {"1_int16_max", find_extremes<Exec, std::int16_t, 1, void, false>},
                           {"view", find_in_a_view<Exec>}});
      },
      400);
}

struct Large {
  KOKKOS_FUNCTION int operator()(Index i) const { return (1 << 30) + static_cast<int>(i); }
};

TYPED_TEST(Boxes, TakeEveryFormOfBoundsAndAddIntegersIn64Bits) {
  const TypeParam exec;
  constexpr Index of_four = (Index{1} << 32) + 6;
  EXPECT_EQ(sum(exec, 4, Large()), of_four);
  EXPECT_EQ(sum(exec, {std::size_t{4}}, Large()), of_four);
  EXPECT_EQ(sum(exec, std::array{4U}, Large()), of_four);
  EXPECT_EQ(sum(exec, Kokkos::Array<int, 1>{4}, Large()), of_four);
  EXPECT_EQ(sum(exec, Box({-1}, {2L}), Large()), Index{3} << 30);
  const ViewOn<int*, TypeParam> six("assay::test::six", 6);
  EXPECT_EQ(sum(exec, box_of(six, 2), Large()), (Index{1} << 31) + 5);
  EXPECT_EQ(sum(exec, box_of(six, 4), Large()), 0);
  EXPECT_REFUSED(box_of(six, -1), "0 ghost cells or more");
  EXPECT_REFUSED(sum(exec, -1, Large()), "dimension 0 runs from 0 to -1");
  EXPECT_REFUSED(sum(exec, Index{1} << 50, Large()), "at most 2^44 points");
}

/// Its product of two indices overflows an int.
struct SquareOfTheFirst {
  template <class I>
  KOKKOS_FUNCTION auto operator()(I i, I /*j*/) const {
    return i * i;
  }
};

TYPED_TEST(Boxes, OfAnOffsetViewStartAtItsFirstIndices) {
  const ViewOn<double**, TypeParam> memory("assay::test::field", 14, 6);
  const Kokkos::Experimental::OffsetView<double**, Right, TypeParam> field(memory, {-2, 1});
  const auto inner = box_of(field, 2);
  EXPECT_THAT(inner.begin, testing::ElementsAre(0, 3));
  EXPECT_THAT(inner.end, testing::ElementsAre(10, 5));
}

TYPED_TEST(Boxes, GiveIndicesOf64BitsOnEveryBackend) {
  EXPECT_EQ(maximum(TypeParam(), {100'001, 2}, SquareOfTheFirst()), 10'000'000'000);
}

TEST(BoxesOnAHost, TellTheZerosOfLongDoublesApart) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  const auto zeros = to_device<Host>(std::vector{0.0L, -0.0L, 0.0L});
  EXPECT_EQ(minimum_with_place(Host(), zeros).place[0], 1);
  EXPECT_FALSE(std::signbit(maximum(Host(), zeros)));
}

/// The greatest term of a box of 3 - i points.
struct GreatestOfAnotherBox {
  KOKKOS_FUNCTION int operator()([[maybe_unused]] Index i) const {
    int greatest = 0;
    KOKKOS_IF_ON_HOST((greatest = maximum(Kokkos::DefaultHostExecutionSpace(), 3 - i, Large());))
    return greatest;
  }
};

TEST(BoxesOnAHost, AShortCallMayMakeAnotherAndALongOneDoesNotWaitForItself) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  EXPECT_EQ(minimum(Host(), 3, GreatestOfAnotherBox()), 1 << 30);
  const detail::Scratch<detail::PartialSums, Host> held(Host(), 1);
  EXPECT_REFUSED(sum(Host(), 100'000, Large()), "too long to run inside it");
}

TYPED_TEST(Boxes, AResultOnTheDeviceIsConvertedOnce) {
  using Exec = TypeParam;
  const ViewOn<float*, Exec> out("assay::test::out", 3);
  // Just above the midpoint of two floats, and on it once rounded to a double.
  const auto terms = to_device<Exec>(std::vector{1 + 0x1p-24, 0x1p-80});
  sum<Order::exact>(Exec(), terms, assay::subview(out, 0));
  sum(Exec(), 4, Large(), assay::subview(out, 1));
  dot(Exec(), terms, terms, assay::subview(out, 2));
  EXPECT_THAT(out, Holds<float>({1 + 0x1p-23F, 0x1p32F, 1 + 0x1p-23F}));
  const ViewOn<Kokkos::complex<float>*, Exec> complex("assay::test::complex", 1);
  sum<Order::exact>(Exec(), terms, assay::subview(complex, 0));
  EXPECT_EQ(to_host(complex)[0], Kokkos::complex<float>(1 + 0x1p-23F));
  EXPECT_REFUSED(sum(Exec(), terms, ViewOn<double, Exec>()), "has no memory");
  if constexpr (detail::is_host<Exec>) {
    EXPECT_REFUSED(sum(Exec(), 4, Large(), ViewOn<int, Exec>("narrow")), "that of 'narrow'");
  }
}

}  // namespace
}  // namespace assay::test
