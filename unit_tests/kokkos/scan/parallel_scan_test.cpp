// parallel_scan over a range, with Kokkos's sum and with a user's operation.

#include "kokkos/scan/suite.hpp"
#include "kokkos/support/bundle.hpp"
#include "support/affine.hpp"

namespace assay::test::scan {
namespace {

/// `out` may be `in`.
template <class T>
struct PrefixSums {
  using value_type = T;
  const T* in;
  T* out;
  Index begin;
  bool is_inclusive;

  KOKKOS_FUNCTION void operator()(Index i, T& sum, bool is_final) const {
    const T term = in[i - begin], before = sum;
    sum += term;
    if (is_final) out[i - begin] = is_inclusive ? sum : before;
  }
};

template <class T>
T term_at(Index i) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(i * 7 % 5 + 1);
  } else {
    return T::of(i);
  }
}

template <class Exec, class T>
void check_prefix_sums(Case& c) {
  const Index length = c.length("length", c.target().is_host || sizeof(T) > 16 ? 20'001 : 600'001);
  const Index begin = c.one_of("begin", {0, 5, -1000});
  const std::string_view result = c.word("total", {"none", "scalar", "view"});
  const bool is_inclusive = c.flag("inclusive"), is_in_place = c.flag("in_place");
  std::vector<T> terms(length), expected(length);
  for (Index i = 0; i < length; ++i) terms[i] = term_at<T>(i);
  const T poison = term_at<T>(3);
  const Array<T> in(c, terms), out(c, length, poison), total_in_view(c, 1, poison);
  const Array<T>& written = is_in_place ? in : out;

  const PrefixSums<T> body{in.data(), written.data(), begin, is_inclusive};
  const Range<Exec> range(begin, begin + length);
  T total = poison;
  c.known_defect("values-lose-their-last-bytes", ends_within_a_word<T> && length > 0);
  c.known_defect("long-scan-of-small-values", sizeof(T) % 2 == 1 && length > 16'384);
  if (result == "none") Kokkos::parallel_scan("assay::test::scan", range, body);
  if (result == "scalar") Kokkos::parallel_scan("assay::test::scan", range, body, total);
  if (result == "view") {
    Unmanaged<T, Exec> view(total_in_view.data());
    Kokkos::parallel_scan("assay::test::scan", range, body, view);
    total = total_in_view.read()[0];
  }
  T sum{};
  const PrefixSums<T> model{terms.data(), expected.data(), 0, is_inclusive};
  for (Index i = 0; i < length; ++i) model(i, sum, true);
  expect_equal("the prefixes", written.read(), expected);
  if (result == "none") return;
  c.known_defect("empty-scan-leaves-its-total", length == 0 && total == poison);
  expect_equal("the total", total, sum);
}

ASSAY_TEST_SUITE(KokkosScanRange, Backends);

ASSAY_PROPERTY(KokkosScanRange, SumsNumbers, 400) {
  with_type<int, std::uint8_t, std::uint16_t, Index, float, double>(
      c, [&](auto zero) { check_prefix_sums<Exec, decltype(zero)>(c); });
}

ASSAY_PROPERTY(KokkosScanRange, SumsValuesOfAnySize, 250) {
  go_on_with(c, "bytes",
             {{"12", check_prefix_sums<Exec, Bundle<int, 3>>},
              {"3", check_prefix_sums<Exec, Bundle<std::uint8_t, 3>>},
              {"6", check_prefix_sums<Exec, Bundle<std::uint16_t, 3>>},
              {"32_aligned", check_prefix_sums<Exec, Bundle<double, 4, 16>>},
              {"136", check_prefix_sums<Exec, Bundle<double, 17>>}});
}

/// Of negative numbers, so that a zero in the place of `init` shows.
struct RunningMaximum {
  using value_type = int;
  const int* in;
  int* out;

  KOKKOS_FUNCTION void init(int& most) const { most = -1'000'000; }
  KOKKOS_FUNCTION void join(int& most, const int& other) const {
    most = most < other ? other : most;
  }
  KOKKOS_FUNCTION void operator()(Index i, int& most, bool is_final) const {
    join(most, in[i]);
    if (is_final) out[i] = most;
  }
};

ASSAY_PROPERTY(KokkosScanRange, UsesTheFunctorsInitAndJoinWithoutATotal, 20) {
  const auto terms = random_values<int>(c, c.length("length", 20'001), -900'000, -1);
  const Array<int> in(c, terms), out(c, std::ssize(terms), unwritten);
  Kokkos::parallel_scan("assay::test::scan", Range<Exec>(0, in.size()),
                        RunningMaximum{in.data(), out.data()});
  expect_equal("the maxima", out.read(),
               scanned(terms, [](int a, int b) { return std::max(a, b); }));
}

/// Composes maps, whose neutral element is not all zeros.
struct Composition {
  using value_type = Affine;
  const Affine* in;
  Affine* out;

  KOKKOS_FUNCTION void init(Affine& map) const { map = {1, 0}; }
  KOKKOS_FUNCTION void join(Affine& first, const Affine& then) const {
    first = Compose()(first, then);
  }
  KOKKOS_FUNCTION void operator()(Index i, Affine& map, bool is_final) const {
    join(map, in[i]);
    if (is_final) out[i] = map;
  }
};

/// The factors of maps commute, so they must be right in any order. Their offsets do not.
template <class Exec>
void check_composition(Case& c, Index length) {
  const std::vector<Affine> maps = affine_maps(length);
  const Array<Affine> in(c, maps), out(c, length, Affine{});
  Affine total{};
  Kokkos::parallel_scan("assay::test::scan", Range<Exec>(0, length),
                        Composition{in.data(), out.data()}, total);
  std::vector<Affine> actual = out.read(), expected = scanned(maps, Compose());
  if (length > 0) {
    actual.push_back(total);
    expected.push_back(expected.back());
  }
  const auto parts = [](const std::vector<Affine>& all, std::uint32_t Affine::* part) {
    return tabulate<std::uint32_t>(std::ssize(all), [&](Index i) { return all[i].*part; });
  };
  expect_equal("the factors", parts(actual, &Affine::a), parts(expected, &Affine::a));
  c.known_defect("scan-swaps-operands",
                 length > 1 && (!c.target().is_host || c.target().host_threads > 1));
  expect_equal("the offsets", parts(actual, &Affine::b), parts(expected, &Affine::b));
}

ASSAY_PROPERTY(KokkosScan, KeepsTheOrderOfOperandsOrShowsTheKnownDifference, 30) {
  check_composition<Exec>(c, c.length("length", 100'003));
}

}  // namespace
}  // namespace assay::test::scan
