// Random numbers lie in the range that was asked for, and fill it evenly.

#include <algorithm>
#include <cmath>

#include "kokkos/random/pools.hpp"
#include "kokkos/support/property.hpp"

namespace assay::test::random {
namespace {

/// Each of 64 threads draws 64 numbers.
constexpr Index drawers = 64, draws = drawers * 64;

/// Pearson's test in at most 16 bins. Even numbers fail it less than once in 10^13 times.
void expect_even(const std::vector<long double>& values, long double start, long double end,
                 bool are_whole) {
  const long double width = end - start;
  const int bins = static_cast<int>(are_whole ? std::min(width, 16.0L) : 16);
  const auto edge = [&](int bin) {
    return are_whole ? std::ceil(width * bin / bins) : width * bin / bins;
  };
  long double chi_squared = 0;
  for (int bin = 0; bin < bins; ++bin) {
    const long double from = start + edge(bin), to = start + edge(bin + 1);
    const long double expected = (to - from) / width * values.size();
    const auto count =
        std::ranges::count_if(values, [&](long double x) { return from <= x && x < to; });
    chi_squared += (count - expected) * (count - expected) / expected;
  }
  if (chi_squared > 110) fail_on_value("chi-squared", number_text(chi_squared, 4), "at most 110");
}

enum class Bounds { none, range, start_and_end };

template <class Pool, class T>
struct Draw {
  Pool pool;
  Bounds bounds;
  T start, end;
  T* out;

  KOKKOS_FUNCTION void operator()(Index drawer) const {
    using Rand = Kokkos::rand<typename Pool::generator_type, T>;
    auto generator = pool.get_state();
    for (Index i = drawer; i < draws; i += drawers) {
      out[i] = bounds == Bounds::none    ? Rand::draw(generator)
               : bounds == Bounds::range ? Rand::draw(generator, end)
                                         : Rand::draw(generator, start, end);
    }
    pool.free_state(generator);
  }
};

template <class T>
std::pair<T, T> draw_interval(Case& c, Bounds bounds) {
  using Limits = std::numeric_limits<T>;
  const std::string_view width =
      c.word("width", {"ten", "one", "billion", "two_thirds_of_max", "max"});
  const T end = width == "ten"       ? 10
                : width == "one"     ? 1
                : width == "billion" ? T(1e9)
                : width == "max"     ? Limits::max()
                                     : Limits::max() / 3 * 2;
  if (bounds == Bounds::range) return {0, end};
  const std::string_view start = c.word("start", {"zero", "negative", "near_end"});
  if (start == "negative" && Limits::is_signed) return {static_cast<T>(T{0} - end), end};
  return {start == "near_end" ? static_cast<T>(end / 4 * 3) : 0, end};
}

template <class Pool, class T>
void check_draws(Case& c) {
  using Limits = std::numeric_limits<T>;
  const auto bounds = static_cast<Bounds>(c.choice("bounds", {"none", "range", "start_and_end"}));
  const T largest = Kokkos::rand<typename Pool::generator_type, T>::max();
  const auto [start, end] =
      bounds == Bounds::none ? std::pair<T, T>(0, largest) : draw_interval<T>(c, bounds);
  const Array<T> out(c, draws, 0);
  const auto pool = small_pool<Pool>(c.random_bits());
  const long double width = static_cast<long double>(end) - start;
  const auto widest = static_cast<long double>(Limits::max());
  c.known_defect("random-integer-range-overflows", Limits::is_integer && width > widest);
  Kokkos::parallel_for("assay::test::draw",
                       Range<typename Pool::device_type::execution_space>(0, drawers),
                       Draw<Pool, T>{pool, bounds, start, end, out.data()});
  const std::vector<T> values = out.read();
  // Without bounds, max() itself may come. A real number may be rounded up to its bound.
  const bool may_reach_end = bounds == Bounds::none || !Limits::is_integer;
  for (const T value : values) {
    if (start <= value && (value < end || (may_reach_end && value == end))) continue;
    c.known_defect("random-real-range-overflows",
                   !std::isfinite(static_cast<long double>(value)) && width * 0x1p64L > widest);
    fail_on_value("a draw", text_of(value),
                  "one in [" + text_of(start) + ", " + text_of(end) + ")");
  }
  expect_even({values.begin(), values.end()}, start, end, Limits::is_integer);
}

template <class Pool>
void check_any_type(Case& c) {
  with_type<int, unsigned, Index, std::uint64_t, float, double>(
      c, [&](auto zero) { check_draws<Pool, decltype(zero)>(c); });
}

ASSAY_TEST_SUITE(KokkosRandom, Backends);

ASSAY_PROPERTY(KokkosRandom, DrawsEvenlyWithinItsBounds, 400) {
  with_pool<Exec>(c,
                  [&]<class Pool>(std::type_identity<Pool> /*pool*/) { check_any_type<Pool>(c); });
}

template <class Exec, class Pool>
void check_normal(Case& c) {
  const bool is_standard = c.flag("standard");
  const double mean = is_standard ? 0 : -30, deviation = is_standard ? 1 : 4;
  const auto pool = small_pool<Pool>(c.random_bits());
  const Array<double> out(c, draws, 0);
  double* const numbers = out.data();
  Kokkos::parallel_for(
      "assay::test::normal", Range<Exec>(0, draws), KOKKOS_LAMBDA(Index i) {
        auto generator = pool.get_state();
        numbers[i] = is_standard ? generator.normal() : generator.normal(mean, deviation);
        pool.free_state(generator);
      });
  std::vector<long double> quantiles;
  for (const double x : out.read())
    quantiles.push_back(std::erfc((mean - x) / deviation / std::sqrt(2.0)) / 2);
  expect_even(quantiles, 0, 1, false);
}

ASSAY_PROPERTY(KokkosRandom, DrawsNormalNumbers, 6) {
  with_pool<Exec>(
      c, [&]<class Pool>(std::type_identity<Pool> /*pool*/) { check_normal<Exec, Pool>(c); });
}

}  // namespace
}  // namespace assay::test::random
