// A team's sums, extremes and scans of packs of integers, against a model in 128 bits.

#include <assay/team_reduce.hpp>
#include <assay/team_scan.hpp>

#include "search.hpp"

namespace assay::test {
namespace {

/// Each call's result for the levels [begin, end), and their running sums if it `scans`.
template <class Exec, class From, class To, Order O>
struct ReduceAndScan {
  using Packs = Pack<From, 3>;
  ViewOn<From*, Exec> scalars;
  Index begin, end;
  bool scans;
  Direction direction;
  ViewOn<To*, Exec> sums;
  ViewOn<Index*, Exec> results;

  KOKKOS_FUNCTION void operator()(const Team<Exec>& team) const {
    const auto column = repack<3>(scalars);
    const auto computed = [&](Index i) -> Packs { return column(i); };
    const Index of_calls[] = {
        view_reduce<O>(team, begin, end, column), view_reduce<O>(team, begin, end, computed),
        team_reduce<O, From>(team, begin, end, [&](Index k, From& sum) { sum = scalars(k); }),
        view_min(team, begin, end, column), view_max(team, begin, end, computed)};
    Kokkos::single(Kokkos::PerTeam(team), [&] {
      for (int call = 0; call < 5; ++call) results(call) = of_calls[call];
    });
    if (scans) team_scan(team, begin, end, computed, sums, direction);
  }
};

template <class Exec, class From, class To, Order O>
void reduce_and_scan(Case& c) {
  const std::vector<TeamShape> shapes = team_shapes<Exec>();
  const TeamShape shape = shapes[c.between("shape", 0, std::ssize(shapes) - 1, {0, 1, 4, 8})];
  const Index begin = c.between("begin", 0, 7, {0, 1, 3});
  const Index end = begin + c.length("length", 2100);
  const Direction direction = c.flag("down") ? Direction::down : Direction::up;
  const Wholes values = draw_wholes(c, "values", 3 * pack_count<3>(end + 1), Limits::of<From>());

  Wholes sums(values.size());
  Whole total = 0, least = Limits::of<From>().highest, most = Limits::of<From>().lowest;
  for (Index done = 0; done < end - begin; ++done) {
    const Index k = direction == Direction::up ? begin + done : end - 1 - done;
    sums[k] = total += values[k];
    least = std::min(least, values[k]);
    most = std::max(most, values[k]);
  }
  // A team refuses by ending the process.
  if (!Limits::of<Index>().hold(total)) Case::discard();
  bool scans = true;
  if constexpr (std::is_integral_v<To>) scans = Limits::of<To>().hold(sums);

  const ReduceAndScan<Exec, From, To, O> kernel{
      wholes_on_device<Exec, From>(values),
      begin,
      end,
      scans,
      direction,
      ViewOn<To*, Exec>("assay::test::sums", values.size()),
      ViewOn<Index*, Exec>("assay::test::results", 5)};
  Kokkos::parallel_for("assay::test::mixed", policy_of<Exec>(shape, 1), kernel);
  expect_converted(to_host(kernel.results), {total, total, total, least, most});
  if (scans) expect_converted(to_host(kernel.sums), sums);
}

/// The check of team_scan, which can't be tried in a kernel without ending the process.
template <int N>
void find_shared_levels(Case& c) {
  const Index begin = c.between("begin", 0, 4, {0, 1});
  const Index end = begin + c.between("length", 1, 8, {1, 2, 5});
  const Index first = N * c.between("first", 0, 6, {0, 1, 2}),
              stride = c.between("stride", 1, 3, {1, 2});
  const Index out_first = c.between("out_first", 0, 30, {0, 1, 2, 3, 6});
  const Index out_stride = c.between("out_stride", 1, 6, {1, 2, 3});
  bool shares = false;
  for (Index k = begin; k < end; ++k) {
    for (Index other = begin; other < end; ++other) {
      const Index place = first + other / N * N * stride + other % N;
      shares = shares || (other != k && place == out_first + k * out_stride);
    }
  }
  std::vector<Pack<int, N>> memory(100);
  const Kokkos::View<Pack<int, N>*, Kokkos::LayoutStride, Kokkos::HostSpace> column(
      memory.data() + first / N, Kokkos::LayoutStride(pack_count<N>(end), stride));
  const detail::Strided<int> out{reinterpret_cast<int*>(memory.data()) + out_first, out_stride};
  Case::expect(detail::shares_other_levels(column, out, begin, end) == shares,
               shares ? "it found no shared level" : "it found a shared level");
}

template <class Exec, class From, class To>
std::vector<To> scanned_by_a_team(const ViewOn<From*, Exec>& in, const ViewOn<To*, Exec>& out) {
  Kokkos::parallel_for(
      "assay::test::scan", policy_of<Exec>({1, 1}, 1),
      KOKKOS_LAMBDA(const Team<Exec>& team) { team_scan(team, 0, in.extent_int(0), in, out); });
  return to_host(out);
}

ASSAY_TEST_SUITE(MixedTeams, Backends);

TYPED_TEST(MixedTeams, AddIntegersIn64Bits) {
  using Exec = TypeParam;
  search_for_failure<Exec>(
      [](Case& c) {
        go_on_with_one(
            c, {{"uint8_int16", reduce_and_scan<Exec, std::uint8_t, std::int16_t, Order::fast>},
                {"int_float", reduce_and_scan<Exec, int, float, Order::serial>},
                {"int64_int", reduce_and_scan<Exec, std::int64_t, int, Order::exact>}});
      },
      200);
}

TYPED_TEST(MixedTeams, ScanDoublesIntoFloatsWithoutNarrowingThem) {
  const ViewOn<float*, TypeParam> out("assay::test::out", 2);
  EXPECT_THAT((scanned_by_a_team<TypeParam, double, float>(
                  to_device<TypeParam>(std::vector{1e8 + 1, -1e8}), out)),
              Holds<float>({1e8, 1}));
}

TEST(TeamScanOverlap, IsFoundExactly) {
  search_for_failure<Kokkos::DefaultHostExecutionSpace>(
      [](Case& c) {
        go_on_with_one(c, {{"scalars", find_shared_levels<1>}, {"packs", find_shared_levels<3>}});
      },
      3000);
}

ASSAY_TEST_SUITE(MixedTeamsDeathTest, Backends);

TYPED_TEST(MixedTeamsDeathTest, ASumThatDoesNotFitOrAShiftedOutputEndsTheKernel) {
  using Exec = Kokkos::DefaultHostExecutionSpace;
  if (!detail::is_host<Kokkos::DefaultExecutionSpace>)
    GTEST_SKIP() << "It needs a Kokkos without a GPU.";
  const auto terms = to_device<Exec>(std::vector{100, 100, 100});
  const ViewOn<std::uint8_t*, Exec> bytes("assay::test::bytes", 3);
  EXPECT_DEATH((scanned_by_a_team<Exec, int, std::uint8_t>(terms, bytes)), "does not fit");
  const ViewOn<int*, Exec> front(terms.data(), 2), back(terms.data() + 1, 2);
  EXPECT_DEATH((scanned_by_a_team<Exec, int, int>(front, back)), "lie apart");
}

}  // namespace
}  // namespace assay::test
