// The built-in reducers whose result is one number, and their neutral elements.

#include "kokkos/reduce/loops.hpp"

namespace assay::test::reduce {
namespace {

enum class Op { sum, product, minimum, maximum, logical_and, logical_or, bit_and, bit_or };

template <class T>
KOKKOS_FUNCTION T combine(Op op, T a, T b) {
  if (op == Op::sum) return static_cast<T>(a + b);
  if (op == Op::product) return static_cast<T>(a * b);
  if (op == Op::minimum) return b < a ? b : a;
  if (op == Op::maximum) return a < b ? b : a;
  if constexpr (std::is_integral_v<T>) {
    if (op == Op::bit_and) return a & b;
    if (op == Op::bit_or) return a | b;
  }
  return op == Op::logical_and ? a != 0 && b != 0 : a != 0 || b != 0;
}

/// Whether the result is what a minimum or maximum gives that starts from a finite value.
template <class T>
bool is_finite_for_infinite(Op op, T actual, T expected) {
  using Limits = std::numeric_limits<T>;
  return Limits::has_infinity &&
         ((op == Op::minimum && expected > Limits::max() && actual == Limits::max()) ||
          (op == Op::maximum && expected < Limits::lowest() && actual == Limits::lowest()));
}

template <class T>
void check_identity(Case& c) {
  using Identity = Kokkos::reduction_identity<T>;
  std::vector<std::string_view> names{"sum", "prod", "min", "max"};
  std::vector<T> identities{Identity::sum(), Identity::prod(), Identity::min(), Identity::max()};
  if constexpr (std::is_integral_v<T>) {
    names.insert(names.end(), {"land", "lor", "band", "bor"});
    identities.insert(identities.end(),
                      {Identity::land(), Identity::lor(), Identity::band(), Identity::bor()});
  }
  const int chosen = c.choice("identity", names);
  const auto op = static_cast<Op>(chosen);
  const T value = draw_edge<T>(c, "value");
  const T actual = combine(op, identities[chosen], value);
  c.known_defect("min-max-of-infinities", is_finite_for_infinite(op, actual, value));
  c.known_defect("bitwise-and-starts-from-zero", op == Op::bit_and && actual == 0);
  const bool is_logical = op == Op::logical_and || op == Op::logical_or;
  expect_equal("the value combined with the neutral element", actual,
               is_logical ? static_cast<T>(value != 0) : value);
}

template <class T>
struct Fold {
  Op op;
  const T* values;

  KOKKOS_FUNCTION void operator()(Index i, T& result) const {
    result = combine(op, result, values[i]);
  }
};

/// Values whose reduction is exact in any order. One of them decides the result.
template <class T>
std::vector<T> draw_terms(Case& c, Op op) {
  const Index length = c.length("length", 40'001);
  const bool is_arithmetic = op == Op::sum || op == Op::product;
  std::vector<T> values = is_arithmetic ? random_values<T>(c, length, 0, 3)
                                        : std::vector(length, draw_edge<T>(c, "others"));
  if (op == Op::product) {
    for (T& value : values) value = value == 0 ? T(-1) : T(1);
  }
  if (length == 0) return values;
  const Index position = draw_position(c, "position", length);
  if (!is_arithmetic) {
    values[position] = draw_edge<T>(c, "one");
  } else if (std::is_floating_point_v<T> && c.flag("infinite")) {
    values[position] = std::numeric_limits<T>::infinity();
  } else {  // Too large for the next smaller type.
    values[position] = static_cast<T>(Index{3} << (std::numeric_limits<T>::digits * 2 / 3));
  }
  return values;
}

template <class Exec, template <class, class> class Reducer, class T>
void check_values(Case& c, Op op, const std::vector<T>& values) {
  const Array<T> in(c, values);
  T actual = unwritten;
  const Reducer<T, Kokkos::HostSpace> reducer(actual);
  Kokkos::parallel_reduce("assay::test::reduce", Range<Exec>(0, in.size()), Fold<T>{op, in.data()},
                          reducer);
  T expected{};
  reducer.init(expected);
  if (!values.empty()) expected = values[0];
  for (std::size_t i = 1; i < values.size(); ++i) expected = combine(op, expected, values[i]);
  if (op == Op::logical_and || op == Op::logical_or) expected = expected != 0;
  c.known_defect("min-max-of-infinities", is_finite_for_infinite(op, actual, expected));
  c.known_defect("bitwise-and-starts-from-zero", op == Op::bit_and && actual == 0);
  expect_equal("the result", actual, expected);
}

template <class Exec, template <class, class> class Reducer, Op Operation, class... T>
void check_reducer(Case& c) {
  with_type<T...>(c, [&](auto zero) {
    check_values<Exec, Reducer>(c, Operation, draw_terms<decltype(zero)>(c, Operation));
  });
}

ASSAY_TEST_SUITE(KokkosReduce, Backends);

ASSAY_PROPERTY(KokkosReduce, NeutralElementsChangeNoValue, 2000) {
  go_on_with(c, "type",
             {{"int", check_identity<int>},
              {"char", check_identity<char>},
              {"signed_char", check_identity<signed char>},
              {"unsigned_char", check_identity<unsigned char>},
              {"short", check_identity<short>},
              {"unsigned_short", check_identity<unsigned short>},
              {"unsigned", check_identity<unsigned>},
              {"long", check_identity<long>},
              {"unsigned_long", check_identity<unsigned long>},
              {"long_long", check_identity<long long>},
              {"unsigned_long_long", check_identity<unsigned long long>},
              {"float", check_identity<float>},
              {"double", check_identity<double>}});
}

ASSAY_PROPERTY(KokkosReduce, SumsAndProducts, 400) {
  go_on_with(
      c, "reducer",
      {{"Sum",
        check_reducer<Exec, Kokkos::Sum, Op::sum, int, std::int8_t, short, Index, float, double>},
       {"Prod", check_reducer<Exec, Kokkos::Prod, Op::product, int, double>}});
}

ASSAY_PROPERTY(KokkosReduce, MinimaAndMaxima, 900) {
  go_on_with(
      c, "reducer",
      {{"Min", check_reducer<Exec, Kokkos::Min, Op::minimum, int, std::uint64_t, float, double>},
       {"Max", check_reducer<Exec, Kokkos::Max, Op::maximum, short, Index, float, double>}});
}

ASSAY_PROPERTY(KokkosReduce, LogicalAndBitwise, 600) {
  go_on_with(c, "reducer",
             {{"LAnd", check_reducer<Exec, Kokkos::LAnd, Op::logical_and, int>},
              {"LOr", check_reducer<Exec, Kokkos::LOr, Op::logical_or, int>},
              {"BAnd", check_reducer<Exec, Kokkos::BAnd, Op::bit_and, int, std::uint64_t>},
              {"BOr", check_reducer<Exec, Kokkos::BOr, Op::bit_or, std::uint8_t, Index>}});
}

ASSAY_PROPERTY(KokkosReduce, MinimumOfInfinitiesIsInfinite, 1) {
  check_values<Exec, Kokkos::Min>(c, Op::minimum,
                                  std::vector(1000, std::numeric_limits<float>::infinity()));
}

}  // namespace
}  // namespace assay::test::reduce
