// Sums of values whose type is not that of the result, against a model in 128 bits.

#include <assay/reduce.hpp>
#include <assay/reshape.hpp>

#include "search.hpp"

namespace assay::test {
namespace {

/// A matrix in either order, with or without gaps. Its elements are numbered row by row.
struct DrawnMatrix {
  Index rows, columns, row_stride, column_stride;

  explicit DrawnMatrix(Case& c)
      : rows(c.between("rows", 0, 70, {0, 1, 2, 33})),
        columns(c.length("columns", rows <= 2 ? 40'000 : 1100)) {
    const Index gap = c.flag("gaps") ? 1 : 0;
    const bool is_left = c.flag("left");
    row_stride = is_left ? 1 : std::max<Index>(1, columns + gap);
    column_stride = is_left ? std::max<Index>(1, rows + gap) : 1;
  }

  /// The gaps hold ones, which no sum may count.
  template <class Exec, class T>
  [[nodiscard]] ViewOn<T*, Exec> memory_with(const Wholes& values) const {
    Wholes memory(rows * row_stride + columns * column_stride, 1);
    for (Index i = 0; i < rows * columns; ++i)
      memory[i / columns * row_stride + i % columns * column_stride] = values[i];
    return wholes_on_device<Exec, T>(memory);
  }

  template <class Exec, class T>
  [[nodiscard]] ViewOn<T**, Exec, Kokkos::LayoutStride> over(const ViewOn<T*, Exec>& memory) const {
    return ViewOn<T**, Exec, Kokkos::LayoutStride>(
        memory.data(), Kokkos::LayoutStride(rows, row_stride, columns, column_stride));
  }
};

/// `call` gives the sum of `terms`. If 64 bits can't hold that, an exact one refuses it, and any
/// other gives its low bits.
template <Order O, class Call>
void expect_total(const Wholes& terms, const Call& call) {
  // In halves, since a sum of products can outgrow the model's type too.
  Whole high = 0, low = 0;
  for (const Whole term : terms) {
    high += term >> 64;
    low += static_cast<std::uint64_t>(term);
  }
  high += low >> 64;
  using Result = decltype(call());
  static_assert(sizeof(Result) == 8);
  const auto expected = static_cast<Result>(low);
  const bool fits = high == Whole{expected} >> 64;
  Result actual = 0;
  const bool refused = is_refused([&] { actual = call(); }, "must fit 64 bits");
  Case::expect(refused == (O == Order::exact && !fits),
               refused ? "it was refused" : "it was accepted");
  if (!refused) expect_converted(std::vector{actual}, {expected});
}

template <class Exec, class T, Order O>
void sum_integers(Case& c) {
  const DrawnMatrix matrix(c);
  const Wholes values = draw_wholes(c, "values", matrix.rows * matrix.columns, Limits::of<T>());
  const auto memory = matrix.memory_with<Exec, T>(values);
  expect_total<O>(values, [&] { return sum<O>(Exec(), matrix.over<Exec, T>(memory)); });
}

template <class Exec, class A, class B, Order O>
void dot_integers(Case& c) {
  const Index length = c.length("length", 40'000);
  const Wholes a = draw_wholes(c, "left", length, Limits::of<A>());
  const Wholes b = draw_wholes(c, "right", length, Limits::of<B>());
  Wholes terms;
  for (Index i = 0; i < length; ++i) terms.push_back(a[i] * b[i]);
  expect_total<O>(terms, [&] {
    return dot<O>(Exec(), wholes_on_device<Exec, A>(a), wholes_on_device<Exec, B>(b));
  });
}

template <class Exec, class From, class To, Order O>
void sum_rows_of_integers(Case& c) {
  const DrawnMatrix matrix(c);
  const Wholes values = draw_wholes(c, "values", matrix.rows * matrix.columns, Limits::of<From>());
  Wholes totals(matrix.rows);
  for (Index i = 0; i < std::ssize(values); ++i) totals[i / matrix.columns] += values[i];
  bool fits = true;
  if constexpr (std::is_integral_v<To>) fits = Limits::of<To>().hold(totals);
  if (!fits && !detail::is_host<Exec>) Case::discard();  // A GPU refuses by ending the process.

  const auto memory = matrix.memory_with<Exec, From>(values);
  const ViewOn<To*, Exec> out("assay::test::out", matrix.rows);
  const bool refused = is_refused(
      [&] { row_sums<O>(Exec(), matrix.over<Exec, From>(memory), out); }, "does not fit");
  Case::expect(refused != fits, refused ? "it was refused" : "it was accepted");
  if (fits) expect_converted(to_host(out), totals);
}

ASSAY_TEST_SUITE(MixedSums, Backends);

TYPED_TEST(MixedSums, OfIntegersHave64Bits) {
  using Exec = TypeParam;
  search_for_failure<Exec>(
      [](Case& c) {
        go_on_with_one(c, {{"bool", sum_integers<Exec, bool, Order::fast>},
                           {"int16", sum_integers<Exec, std::int16_t, Order::serial>},
                           {"uint32", sum_integers<Exec, std::uint32_t, Order::reproducible>},
                           {"int64", sum_integers<Exec, std::int64_t, Order::exact>}});
      },
      200);
}

TYPED_TEST(MixedSums, OfProductsKeepEachSignAndBit) {
  using Exec = TypeParam;
  search_for_failure<Exec>(
      [](Case& c) {
        go_on_with_one(
            c, {{"int16", dot_integers<Exec, std::int16_t, std::int16_t, Order::fast>},
                {"int_unsigned", dot_integers<Exec, int, unsigned, Order::fast>},
                {"int", dot_integers<Exec, int, int, Order::exact>},
                {"int64_uint64", dot_integers<Exec, std::int64_t, std::uint64_t, Order::exact>}});
      },
      200);
}

TYPED_TEST(MixedSums, OfRowsFitTheirOutputOrAreRefused) {
  using Exec = TypeParam;
  search_for_failure<Exec>(
      [](Case& c) {
        go_on_with_one(
            c, {{"int8", sum_rows_of_integers<Exec, std::int8_t, std::int8_t, Order::fast>},
                {"int64_unsigned", sum_rows_of_integers<Exec, std::int64_t, unsigned, Order::fast>},
                {"uint64_float", sum_rows_of_integers<Exec, std::uint64_t, float, Order::serial>}});
      },
      200);
}

TYPED_TEST(MixedSums, CountBeyondTheTypeOfTheirTerms) {
  using Exec = TypeParam;
  const Exec exec;
  EXPECT_EQ(sum(exec, wholes_on_device<Exec, bool>(Wholes(1000, 1))), 1000);
  EXPECT_EQ(sum(exec, wholes_on_device<Exec, std::uint8_t>(Wholes(1000, 1))), 1000);
  EXPECT_EQ(sum<Order::exact>(exec, to_device<Exec>(std::vector(3, 1 << 30))), 3'221'225'472);
  const auto shorts = to_device<Exec>(std::vector<std::int16_t>{200});
  EXPECT_EQ(dot(exec, shorts, shorts), 40'000);
  EXPECT_EQ(dot(exec, to_device<Exec>(std::vector{-1}), to_device<Exec>(std::vector{1U})), -1);
  EXPECT_EQ(dot(exec, to_device<Exec>(std::vector{16'777'217}), to_device<Exec>(std::vector{1.0F})),
            16'777'217.0);
}

TYPED_TEST(MixedSums, OfAnEmptyViewWithAHugeExtentAreZero) {
  const ViewOn<bool**, TypeParam, Kokkos::LayoutStride> none(
      static_cast<bool*>(nullptr), Kokkos::LayoutStride(Index{1} << 40, 1, 0, Index{1} << 40));
  EXPECT_EQ(sum(TypeParam(), none), 0);
}

TYPED_TEST(MixedSums, OfRowsAreRoundedOnlyOnce) {
  using Exec = TypeParam;
  // The second row is just above the midpoint of two floats, and on it once rounded to a double.
  const auto terms = to_device<Exec>(std::vector{1e8 + 1, -1e8, 1 + 0x1p-24, 0x1p-80});
  const ViewOn<float*, Exec> out("assay::test::out", 2);
  row_sums<Order::exact>(Exec(), reshape<double**>(terms, 2, 2), out);
  EXPECT_THAT(out, Holds<float>({1, 1 + 0x1p-23F}));
  row_sums(Exec(), reshape<double**>(terms, 2, 2), out);
  EXPECT_THAT(out, Holds<float>({1, 1}));
}

TEST(ExactSums, TakeAWiderTermAsItIs) {
  ExactSum<float> of_doubles;
  of_doubles += 1e8 + 1;
  of_doubles += -1e8;
  EXPECT_EQ(of_doubles.value(), 1);
  ExactSum<double> of_integers;
  of_integers += (std::uint64_t{1} << 63) + 3;
  of_integers += std::numeric_limits<std::int64_t>::min();
  EXPECT_EQ(of_integers.value(), 3);
}

}  // namespace
}  // namespace assay::test
