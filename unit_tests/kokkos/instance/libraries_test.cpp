// Two parts of a program that were compiled apart share one Kokkos: its threads, its counts of
// references and its locks.

#include "kokkos/support/events.hpp"
#include "kokkos/support/instances.hpp"
#include "kokkos/support/other_library/calls.hpp"

namespace assay::test::instance {
namespace {

ASSAY_TEST_SUITE(KokkosInstanceLibraries, Backends);

ASSAY_PROPERTY(KokkosInstanceLibraries, ShareViewsAndThreads, 40) {
  const OtherLibrary<Exec>& other = other_library_for<Exec>();
  using Kokkos::Experimental::UniqueTokenScope;
  c.known_defect("hidden-symbols-see-one-thread", other.tokens() == 1 && Exec().concurrency() > 1);
  expect_count("the size of the other library's UniqueToken", other.tokens(),
               Kokkos::Experimental::UniqueToken<Exec, UniqueTokenScope::Global>().size());
  const Index size = c.one_of("bins", {1, 7}), length = c.length("length", 20'001);
  const Exec instance = draw_instance<Exec>(c);
  std::vector<Index> expected(size);
  for (Index i = 0; i < length; ++i) expected[i % size] += i;
  expect_no_leak([&] {
    const auto counts = other.allocate(size);
    other.scatter(instance, counts, length);
    expect_count("use_count()", counts.use_count(), 1);
    expect_equal("the counts", read_memory(c, counts.data(), size), expected);
  });
}

/// On a GPU the two kernels may run at once, and then must take the same locks.
ASSAY_PROPERTY(KokkosInstanceLibraries, ShareTheLocksOfAtomics, 10) {
  const Index length = c.length("length", 300);
  const Kokkos::View<Kokkos::complex<double>, Exec> sum("assay::test::sum");
  const Exec other = new_instance<Exec>();
  Exec().fence();
  other_library_for<Exec>().add_under_locks(other, sum.data(), length);
  Kokkos::parallel_for(
      "assay::test::add", Range<Exec>(0, length),
      KOKKOS_LAMBDA(Index /*i*/) { Kokkos::atomic_add(&sum(), Kokkos::complex<double>(0, 1)); });
  const Kokkos::complex<double> total = read_memory(c, sum.data(), 1)[0];
  expect_count("the other library's additions", total.real(), length);
  expect_count("this one's", total.imag(), length);
}

}  // namespace
}  // namespace assay::test::instance
