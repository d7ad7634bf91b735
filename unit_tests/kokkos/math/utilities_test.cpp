// What Kokkos has in the place of the standard library's small tools, used in a kernel.

#include <algorithm>
#include <chrono>
#include <thread>

#include "kokkos/support/property.hpp"

namespace assay::test::math {
namespace {

struct Descending {
  KOKKOS_FUNCTION constexpr bool operator()(int a, int b) const { return a > b; }
};

/// Writes the result of one call after another.
struct UseUtilities {
  int a, b, third;
  int* results;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    int* out = results;
    const auto add = [&](int first, int second) { *out++ = first, *out++ = second; };
    add(Kokkos::min(a, b), Kokkos::max(a, b));
    add(Kokkos::min(a, b, Descending()), Kokkos::max(a, b, Descending()));
    add(Kokkos::min({a, b, third}), Kokkos::max({a, b, third}));
    add(Kokkos::min({a, b, third}, Descending()), Kokkos::max({a, b, third}, Descending()));
    const auto ends = Kokkos::minmax(a, b);
    add(ends.first, ends.second);
    const auto all_ends = Kokkos::minmax({a, b, third});
    add(all_ends.first, all_ends.second);
    const auto reversed_ends = Kokkos::minmax({a, b, third}, Descending());
    add(reversed_ends.first, reversed_ends.second);
    add(Kokkos::clamp(third, ends.first, ends.second),
        Kokkos::clamp(third, ends.second, ends.first, Descending()));
    // Of equal values, min gives the first, and minmax the first and the last.
    add(&Kokkos::min(a, b) == &a, &ends.second == &b);

    const auto one = Kokkos::make_pair(a, b), other = Kokkos::make_pair(b, third);
    add(one == other, one != other);
    add(one < other, one <= other);
    add(one > other, one >= other);

    Kokkos::Array<int, 3> array{a, b, third};
    Kokkos::kokkos_swap(array[0], array.data()[2]);
    const auto [front, middle, back] = array;
    add(front, back);
    add(middle, static_cast<int>(array.size()));
    add(static_cast<int>(array.max_size()), static_cast<int>(Kokkos::Array<int, 0>().max_size()));
#if KOKKOS_VERSION >= 40400  // Which added to_array.
    const int plain[] = {a, b};
    add(Kokkos::to_array(plain)[1], Kokkos::to_array({b, third})[1]);
#endif
  }
};

ASSAY_TEST_SUITE(KokkosMathUtilities, Backends);

ASSAY_PROPERTY(KokkosMathUtilities, DoWhatTheStandardOnesDo, 27) {
  const auto draw = [&](const char* name) { return static_cast<int>(c.one_of(name, {0, -4, 9})); };
  const int a = draw("a"), b = draw("b"), third = draw("c");
  const auto [low, high] = std::minmax(a, b);
  const auto [lowest, highest] = std::minmax({a, b, third});
  const int clamped = std::clamp(third, low, high);
  const std::pair one(a, b), other(b, third);
  // clang-format off
  const std::vector<int> expected{
      low, high, high, low, lowest, highest, highest, lowest,
      low, high, lowest, highest, highest, lowest, clamped, clamped, a <= b, a <= b,
      one == other, one != other, one < other, one <= other, one > other, one >= other,
      third, a, b, 3, 3, 0,
#if KOKKOS_VERSION >= 40400
      b, third,
#endif
  };
  // clang-format on
  const Array<int> results(c, std::ssize(expected), unwritten);
  Kokkos::parallel_for("assay::test::utilities", Range<Exec>(0, 1),
                       UseUtilities{a, b, third, results.data()});
  expect_equal("the results", results.read(), expected);
  c.expect(Kokkos::pair<int, int>(one).to_std_pair() == one,
           "a pair changes on its way to Kokkos and back");
}

/// It is held between two readings of the steady clock, so a busy machine can't fail it.
ASSAY_PROPERTY(KokkosMathUtilities, ATimerCountsSecondsFromItsReset, 1) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::duration<double> pause(0.002);
  Kokkos::Timer timer;
  std::this_thread::sleep_for(pause);
  const Clock::time_point before_reset = Clock::now();
  timer.reset();
  std::this_thread::sleep_for(pause);
  const std::chrono::duration<double> counted(timer.seconds());
  // It may read another clock, which the system corrects.
  c.expect(counted > pause / 2, "it counts too little");
  c.expect(counted < Clock::now() - before_reset + pause / 2, "it counts from before its reset");
}

/// Launches a lambda that reads a member of its class.
struct WithMembers {
  int* out;
  int number;

  template <class Exec>
  void launch() const {
    Kokkos::parallel_for(
        "assay::test::members", Range<Exec>(0, 1), KOKKOS_CLASS_LAMBDA(Index /*only*/) {
          KOKKOS_IF_ON_HOST((out[0] = number;))
          KOKKOS_IF_ON_DEVICE((out[1] = number;))
        });
  }
};

ASSAY_PROPERTY(KokkosMathUtilities, MacrosCaptureAClassAndTellTheSide, 1) {
  const Array<int> out(c, 2, 0);
  WithMembers{out.data(), 5}.launch<Exec>();
  expect_equal("the writes of the host's and the device's code", out.read(),
               c.target().is_host ? std::vector{5, 0} : std::vector{0, 5});
}

}  // namespace
}  // namespace assay::test::math
