// What a column kernel needs of a team: scans, extremes, and each pack evaluated once.

#include <assay/team_reduce.hpp>
#include <assay/team_scan.hpp>

#include <algorithm>
#include <limits>
#include <string_view>

#include "support/affine.hpp"
#include "support/models.hpp"
#include "support/team_results.hpp"

namespace assay::test {
namespace {

using Four = Pack<double, 4>;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Scans in place, and returns the level that the scan reached last.
template <class Exec, Order O>
struct ScanInPlace {
  ViewOn<Four*, Exec> column;
  int begin, end;
  Direction direction;

  KOKKOS_FUNCTION double operator()(const Team<Exec>& team) const {
    team_scan<O>(team, begin, end, column, column, direction);
    return level(column, direction == Direction::up ? end - 1 : begin);
  }
};

template <class Exec, Order O, class Model>
void expect_team_scans(const std::vector<double>& levels, const Model& model) {
  for (const TeamShape shape : team_shapes<Exec>()) {
    for (const auto& [begin, end] : {std::pair{0, 1}, {1, 3}, {3, 72}, {0, 600}}) {
      for (const Direction direction : {Direction::up, Direction::down}) {
        std::vector<double> range(levels.begin() + begin, levels.begin() + end);
        if (direction == Direction::down) std::ranges::reverse(range);
        range = model(range);
        const double last = range.back();
        if (direction == Direction::down) std::ranges::reverse(range);
        std::vector<double> expected = levels;
        std::ranges::copy(range, expected.begin() + begin);

        const auto memory = to_device<Exec>(levels);
        EXPECT_THAT((results_in_every_thread<Exec, double>(
                        shape, 1, ScanInPlace<Exec, O>{repack<4>(memory), begin, end, direction})),
                    testing::Each(last));
        EXPECT_THAT(memory, Holds(expected)) << shape << ", [" << begin << ", " << end << ")";
      }
    }
  }
}

ASSAY_TEST_SUITE(Columns, Backends);

TYPED_TEST(Columns, AreScannedUpAndDownInEachOrder) {
  const auto one_chain = [](const std::vector<double>& terms) {
    return scanned(terms, std::plus());
  };
  const std::vector<double> rough = rough_values<double>(600);
  expect_team_scans<TypeParam, Order::serial>(rough, one_chain);
  expect_team_scans<TypeParam, Order::reproducible>(
      rough, [](const auto& terms) { return scan_model(terms); });
  expect_team_scans<TypeParam, Order::fast>(tabulate<double>(600, [](Index k) { return k + 1; }),
                                            one_chain);
}

/// The least level for team 0, and the greatest for team 1.
template <class Exec>
struct Extremes {
  ViewOn<Four*, Exec> column;
  int begin, end;

  KOKKOS_FUNCTION double operator()(const Team<Exec>& team) const {
    if (team.league_rank() == 0) return view_min(team, begin, end, column);
    return view_max(team, begin, end, [&](Index k) { return level(column, k); });
  }
};

TYPED_TEST(Columns, HaveExtremesThatIgnoreOtherLanesAndKeepInfinityAndNaN) {
  const double infinity = std::numeric_limits<double>::infinity();
  const auto memory =
      to_device<TypeParam>(std::vector<double>{-9, -3, -5, -4, -2, infinity, not_a_number, 1});
  const auto expect = [&](int begin, int end, const std::vector<double>& least_and_greatest) {
    expect_in_every_thread<TypeParam>(least_and_greatest,
                                      Extremes<TypeParam>{repack<4>(memory), begin, end});
  };
  expect(1, 5, {-5, -2});
  expect(5, 6, {infinity, infinity});
  expect(3, 3, {infinity, -infinity});
  expect(0, 8, {not_a_number, not_a_number});
}

template <class Exec, Order O>
struct CountEvaluations {
  ViewOn<int*, Exec> evaluations;

  KOKKOS_FUNCTION double operator()(const Team<Exec>& team) const {
    return view_reduce<O>(team, 3, 2050, [&](Index i) {
      Kokkos::atomic_inc(&evaluations(i));
      return Four(1);
    });
  }
};

template <class Exec, Order O>
void expect_one_evaluation_of_each_pack(TeamShape shape) {
  const ViewOn<int*, Exec> evaluations("assay::test::evaluations", 513);
  EXPECT_THAT(
      (results_in_every_thread<Exec, double>(shape, 1, CountEvaluations<Exec, O>{evaluations})),
      testing::Each(2047));
  EXPECT_THAT(evaluations, Holds(std::vector(513, 1))) << shape;
}

TYPED_TEST(Columns, HaveEachPackEvaluatedOnce) {
  for (const TeamShape shape : team_shapes<TypeParam>()) {
    expect_one_evaluation_of_each_pack<TypeParam, Order::fast>(shape);
    expect_one_evaluation_of_each_pack<TypeParam, Order::serial>(shape);
    expect_one_evaluation_of_each_pack<TypeParam, Order::exact>(shape);
    // Portable threads take whole blocks of terms, and two blocks can share a pack.
    const bool is_portable = detail::is_host<TypeParam> ||
                             std::is_base_of_v<detail::GpuKernels, backend::Kernels<TypeParam>>;
    if (shape.threads == 1 || !is_portable)
      expect_one_evaluation_of_each_pack<TypeParam, Order::reproducible>(shape);
  }
}

ASSAY_TEST_SUITE(ColumnDeathTest, Backends);

TYPED_TEST(ColumnDeathTest, ARangePastTheViewEndsAKernelOnAHost) {
  if (!detail::is_host<Kokkos::DefaultExecutionSpace>)
    GTEST_SKIP() << "It needs a Kokkos without a GPU.";
  const auto run = [](int begin, int end) {
    const Extremes<TypeParam> extremes{ViewOn<Four*, TypeParam>("column", 2), begin, end};
    results_in_every_thread<TypeParam, double>({1, 1}, 1, extremes);
  };
  EXPECT_DEATH(run(0, 9),
               testing::HasSubstr("reaches outside its view, which has 8 scalars, not [0, 9)"));
  EXPECT_DEATH(run(-1, 8),
               testing::HasSubstr("reaches outside its view, which has 8 scalars, not [-1, 8)"));
}

}  // namespace
}  // namespace assay::test
