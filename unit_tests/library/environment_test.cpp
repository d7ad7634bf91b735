// Ordered and exact sums on host threads whose floating-point environment is not the default one.

#include <assay/assay.hpp>

#include <cfenv>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "search.hpp"
#include "support/exact_model.hpp"
#include "support/models.hpp"

namespace assay::test {

// In a build for a GPU alone nothing uses it, which nvcc would warn of in an unnamed namespace.
struct FloatSettings {
  int rounding = FE_TONEAREST;
  bool flushes = false;
  bool traps = false;

  /// Flushing and traps have no standard call, and stay off where this knows no other.
  void apply_to_this_thread() const {
    std::fesetenv(FE_DFL_ENV);
    std::fesetround(rounding);
#ifdef __x86_64__
    constexpr unsigned flush_to_zero_and_read_as_zero = 0x8040;
    if (flushes) _mm_setcsr(_mm_getcsr() | flush_to_zero_and_read_as_zero);
#endif
#ifdef __GLIBC__
    if (traps) feenableexcept(FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO);
#endif
  }
};

namespace {

/// Holds the settings on the calling thread and on those of `Exec`, until the end of the scope.
template <class Exec>
class WithSettings {
 public:
  explicit WithSettings(FloatSettings settings) { apply(settings); }
  WithSettings(const WithSettings&) = delete;
  WithSettings& operator=(const WithSettings&) = delete;
  ~WithSettings() { apply({}); }

 private:
  static void apply(FloatSettings settings) {
    Kokkos::parallel_for("assay::test::settings", detail::task_range(Exec(), Exec().concurrency()),
                         [settings](Index /*thread*/) { settings.apply_to_this_thread(); });
    Exec().fence();
    settings.apply_to_this_thread();
  }
};

template <class Exec, Order O>
double summed_by_a_team(const ViewOn<double*, Exec>& terms, int threads) {
  double total = 0;
  Kokkos::parallel_for("assay::test::team", policy_of<Exec>({threads, 1}, 1),
                       [&](const Team<Exec>& team) {
                         const double sum = view_reduce<O>(team, 0, std::ssize(terms), terms);
                         Kokkos::single(Kokkos::PerTeam(team), [&] { total = sum; });
                       });
  Exec().fence();
  return total;
}

template <class Exec>
void keep_bits(Case& c) {
  const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  const FloatSettings settings{modes[c.choice("rounding", {"nearest", "up", "down", "to_zero"})],
                               c.flag("flushes"), c.flag("traps")};
  const Index length = c.length("length", 70'001);
  const auto threads =
      static_cast<int>(c.between("team", 1, std::min(2, max_team_size(Exec())), {1, 2}));
  const int scale = c.flag("subnormal") ? -1045 : 0;
  std::vector<double> values = rough_values<double>(length, c.random_below(1000) + 1);
  for (double& value : values) value = std::ldexp(value, scale);
  const std::vector<float> floats =
      tabulate<float>(length, [&](Index i) { return std::ldexp(values[i], scale == 0 ? 0 : 905); });
  const auto terms = to_device<Exec>(values);
  const auto float_terms = to_device<Exec>(floats);
  const ViewOn<double*, Exec> running("assay::test::running", length);
  std::vector<double> sums;
  float of_floats = 0;
  bool is_restored = false;
  {
    const WithSettings<Exec> scope(settings);
    sums = {sum<Order::exact>(Exec(), terms),
            summed_by_a_team<Exec, Order::exact>(terms, threads),
            sum<Order::reproducible>(Exec(), terms),
            summed_by_a_team<Exec, Order::reproducible>(terms, threads),
            sum<Order::serial>(Exec(), terms),
            summed_by_a_team<Exec, Order::serial>(terms, threads)};
    of_floats = sum<Order::exact>(Exec(), float_terms);
    inclusive_scan<Order::reproducible>(Exec(), terms, running);
    is_restored = std::fegetround() == settings.rounding;
  }
  const double exact = exact_model(values), reproducible = reproducible_model(values),
               serial = serial_model(values);
  Case::expect(sums == std::vector{exact, exact, reproducible, reproducible, serial, serial},
               "a sum differs");
  Case::expect(of_floats == exact_model(floats), "the sum of floats differs");
  Case::expect(to_host(running) == scan_model(values), "the scan differs");
  Case::expect(is_restored, "the caller's rounding mode has changed");
}

template <class Exec>
double exact_sum_with(FloatSettings settings, const std::vector<double>& values) {
  const auto terms = to_device<Exec>(values);
  const WithSettings<Exec> scope(settings);
  return sum<Order::exact>(Exec(), terms);
}

ASSAY_TEST_SUITE(FloatEnvironment, Backends);

TYPED_TEST(FloatEnvironment, ChangesNoOrderedOrExactResult) {
  if constexpr (detail::is_host<TypeParam>) {
    search_for_failure<TypeParam>(keep_bits<TypeParam>, 100);
  } else {
    GTEST_SKIP() << "A GPU has no environment to change.";
  }
}

TYPED_TEST(FloatEnvironment, LosesNoSmallTermAndSpringsNoTrap) {
  if constexpr (detail::is_host<TypeParam>) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const FloatSettings traps{.traps = true};
    for (const Index count : {64, 100'000}) {
      auto terms = tabulate<double>(count, [](Index i) { return i % 2 == 0 ? 1e307 : -1e307; });
      EXPECT_EQ(exact_sum_with<TypeParam>(traps, terms), 0);
      terms = tabulate<double>(count, [](Index i) { return i < 2 ? 0 : i % 2 == 0 ? 1 : -1; });
      terms[0] = 1e-20;
      EXPECT_EQ(exact_sum_with<TypeParam>({.rounding = FE_UPWARD}, terms), 1e-20);
      terms[0] = 8.3e-312;
      EXPECT_EQ(exact_sum_with<TypeParam>({.flushes = true}, terms), 8.3e-312);
      terms[0] = infinity;
      EXPECT_EQ(exact_sum_with<TypeParam>(traps, terms), infinity);
    }
  } else {
    GTEST_SKIP() << "A GPU has no environment to change.";
  }
}

}  // namespace
}  // namespace assay::test
