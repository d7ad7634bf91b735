// Launches as programs make them: with functors that throw or make virtual calls, and from inside
// an OpenMP region.

#include <new>
#include <stdexcept>

#include "kokkos/support/instances.hpp"
#include "kokkos/support/visits.hpp"

namespace assay::test::instance {
namespace {

/// Lets so many copies of it be made on the host, and throws at the next.
struct Fragile {
  int* copies_left;

  explicit Fragile(int* count) : copies_left(count) {}
  KOKKOS_FUNCTION Fragile(const Fragile& other) : copies_left(other.copies_left) {
    KOKKOS_IF_ON_HOST((count_a_copy();))
  }
  [[maybe_unused]] void count_a_copy() const {
    if ((*copies_left)-- == 0) throw std::length_error("a copy too many");
  }
  KOKKOS_FUNCTION void operator()(Index /*i*/) const {}
};

ASSAY_TEST_SUITE(KokkosInstanceCaller, Backends);

/// Only a parallel_for: a reduction and a scan copy the functor where no exception may leave.
ASSAY_PROPERTY(KokkosInstanceCaller, GoesOnAfterAFunctorsCopyHasThrown, 4) {
  auto copies_left = static_cast<int>(c.one_of("copies", {0, 1, 2, 3}));
  const Kokkos::View<int*, Exec> view("assay::test::counted", 1);
  c.known_defect("a-throwing-copy-ends-counting", true);
  bool was_caught = false;
  try {
    Kokkos::parallel_for("assay::test::fragile", Range<Exec>(0, 3), Fragile(&copies_left));
  } catch (const std::length_error&) {
    was_caught = true;
  }
  expect_count("whether the exception reached the caller", was_caught, copies_left < 0);
  const Kokkos::View<const int*, Exec> copy = view;
  expect_count("use_count() of a View that was copied afterwards", view.use_count(), 2);
  const Visits visits(c, 3);
  const Tally tally = visits.tally();
  Kokkos::parallel_for(
      "assay::test::afterwards", Range<Exec>(0, 3), KOKKOS_LAMBDA(Index i) { tally.mark(i); });
  visits.expect_each_once();
}

#ifndef KOKKOS_ENABLE_SYCL  // It has no virtual calls in kernels.
struct Same {
  Same() = default;
  Same(const Same&) = delete;
  Same& operator=(const Same&) = delete;
  KOKKOS_FUNCTION virtual ~Same() {}  // NOLINT(modernize-use-equals-default): it is for both sides.
  KOKKOS_FUNCTION virtual Index of(Index i) const { return i; }
};

struct Doubled : Same {
  KOKKOS_FUNCTION Index of(Index i) const override { return 2 * i; }
};

/// As Kokkos's guide says, the objects are made in a kernel, so that they get the device's table.
ASSAY_PROPERTY(KokkosInstanceCaller, MakesVirtualCallsOnObjectsMadeInAKernel, 20) {
  static_assert(sizeof(Doubled) == sizeof(void*));
  const Index length = c.length("length", 5000);
  const Array<void*> room(c, length, nullptr);
  void** const places = room.data();
  Kokkos::parallel_for(
      "assay::test::construct", Range<Exec>(0, length), KOKKOS_LAMBDA(Index i) {
        if (i % 3 == 0) new (static_cast<void*>(places + i)) Doubled;
        if (i % 3 != 0) new (static_cast<void*>(places + i)) Same;
      });
  Index sum = 0, expected = 0;
  Kokkos::parallel_reduce(
      "assay::test::call", Range<Exec>(0, length),
      KOKKOS_LAMBDA(Index i, Index & part) {
        part += reinterpret_cast<const Same*>(places + i)->of(i);
      },
      sum);
  for (Index i = 0; i < length; ++i) expected += i % 3 == 0 ? 2 * i : i;
  expect_equal("the sum of the calls", sum, expected);
}
#endif

#ifdef KOKKOS_ENABLE_OPENMP
template <class Exec>
struct MarkShare {
  Tally tally;
  Index first;
  KOKKOS_FUNCTION void operator()(Index i) const { tally.mark(first + i); }
  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const { (*this)(team.league_rank()); }
};

/// One thread of the region launches at a time. Kokkos 5 refuses unless OpenMP may nest.
ASSAY_PROPERTY(KokkosInstanceCaller, LaunchesFromTheThreadsOfAnOpenMPRegion, 12) {
  constexpr int length = 50;
  const bool is_openmp = c.target().backend == "OpenMP";
  const int levels = c.word("nesting", {"on", "off"}) == "on" ? 2 : 1;
  const bool has_teams = c.word("policy", {"range", "teams"}) == "teams";
  const bool has_more = c.word("threads", {"as_kokkos", "one_more"}) == "one_more";
  const int threads = Kokkos::OpenMP().concurrency() + (has_more ? 1 : 0);
  const Visits visits(c, Index{threads} * length);
  const Tally tally = visits.tally();
  c.may_be_refused("launches inside an OpenMP region", is_openmp && levels == 1);
  c.known_defect("teams-in-a-larger-openmp-region",
                 is_openmp && levels == 1 && has_teams && has_more);

  const OpenMPLevels nesting(levels);
#pragma omp parallel for ordered schedule(static, 1) num_threads(threads)
  for (int share = 0; share < threads; ++share) {
#pragma omp ordered
    {
      const MarkShare<Exec> body{tally, Index{share} * length};
      if (has_teams)
        Kokkos::parallel_for("assay::test::share", Kokkos::TeamPolicy<Exec>(length, 1), body);
      if (!has_teams) Kokkos::parallel_for("assay::test::share", Range<Exec>(0, length), body);
    }
  }

  visits.expect_each_once();
}
#endif

}  // namespace
}  // namespace assay::test::instance
