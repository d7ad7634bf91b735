#include "assay/testing/gpu.hpp"
#include "support/backends.hpp"
#include "support/matchers.hpp"
#include "support/migration_verdict.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;

TEST(MigrationVerdict, IgnoresTheMigratingPassAndAnOutlier) {
  EXPECT_TRUE(pages_stay({100, 100, 100}, {5000, 101, 99, 400, 100}));
  EXPECT_TRUE(pages_stay({100}, {5000, 100}));
}

TEST(MigrationVerdict, FailsAndPrintsAllTimingsIfPagesDoNotStay) {
  const auto verdict = pages_stay({100, 100}, {5000, 400, 410, 395, 405});
  EXPECT_FALSE(verdict);
  EXPECT_THAT(verdict.message(), HasSubstr("{ 100, 100 }"));
  EXPECT_THAT(verdict.message(), HasSubstr("{ 5000, 400, 410, 395, 405 }"));
}

TEST(MigrationVerdict, DrawsTheLineAtOneAndAHalf) {
  EXPECT_TRUE(pages_stay({100}, {5000, 150, 150, 150}));
  EXPECT_FALSE(pages_stay({100}, {5000, 151, 151, 151}));
}

TEST(MigrationVerdict, IsNotSwayedByOneFastSharedOrOneSlowLocalPass) {
  EXPECT_FALSE(pages_stay({100, 100, 100}, {5000, 400, 100, 400}));
  EXPECT_FALSE(pages_stay({100, 9000, 100}, {5000, 400, 400, 400}));
  EXPECT_FALSE(pages_stay({100}, {100}));
}

#ifdef KOKKOS_HAS_SHARED_SPACE
using Shared = Kokkos::View<int*, Kokkos::SharedSpace>;
using Host = Kokkos::DefaultHostExecutionSpace;

/// Takes a pointer, so that local and shared memory get the same instructions. It is not a lambda:
/// on a host, nvcc calls one indirectly for each index, which costs more than the memory does.
struct Increment {
  int* values;
  KOKKOS_FUNCTION void operator()(Index i) const { ++values[i]; }
};

/// Returns the microseconds that it took.
template <class Exec, class Space>
double increment(const Kokkos::View<int*, Space>& values) {
  const Kokkos::Timer timer;
  Kokkos::parallel_for("assay::test::increment", Kokkos::RangePolicy<Exec>(0, values.size()),
                       Increment{values.data()});
  Exec().fence();
  return timer.seconds() * 1e6;
}

/// Local and shared passes alternate, so that a slow spell of the machine hits both.
template <class Exec, class Other>
testing::AssertionResult pages_stay_with(const Shared& shared) {
  constexpr int passes = 15;
  const Kokkos::View<int*, typename Exec::memory_space> local("assay::test::local", shared.size());
  increment<Exec>(local);
  increment<Other>(shared);
  std::vector<double> local_times, shared_times;
  for (int pass = 0; pass < passes; ++pass) {
    shared_times.push_back(increment<Exec>(shared));
    local_times.push_back(increment<Exec>(local));
  }
  return pages_stay(local_times, shared_times) << "\n  (microseconds, on " << Exec::name() << ")";
}

ASSAY_TEST_SUITE(KokkosSharedSpace, Backends);

TYPED_TEST(KokkosSharedSpace, StaysCoherentAsHostAndDeviceTakeTurns) {
  const Shared shared("assay::test::shared", 100'003);
  for (int cycle = 0; cycle < 3; ++cycle) {
    for (int pass = 0; pass < 10; ++pass) increment<TypeParam>(shared);
    for (int pass = 0; pass < 10; ++pass) {
      for (std::size_t i = 0; i < shared.size(); ++i) ++shared.data()[i];
    }
  }
  EXPECT_THAT(shared, Holds(std::vector<int>(shared.size(), 60)));
}

TYPED_TEST(KokkosSharedSpace, PagesStayWhereTheyAreUsed) {
  if (const auto reason = suite::cannot_migrate(TypeParam())) GTEST_SKIP() << *reason;
  // 64 MiB: a pass takes several times a launch, and a migration several times a pass or more.
  const Shared shared("assay::test::shared", 16 << 20);
  EXPECT_TRUE((pages_stay_with<TypeParam, Host>(shared)));
  EXPECT_TRUE((pages_stay_with<Host, TypeParam>(shared)));
}
#endif

}  // namespace
}  // namespace assay::test
