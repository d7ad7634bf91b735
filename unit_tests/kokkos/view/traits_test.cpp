// A View's memory traits change how it reaches its elements, and never which ones.

#include "kokkos/support/property.hpp"

namespace assay::test::view {
namespace {

template <class Exec, unsigned Traits, class T>
void check_traits(Case& c) {
  using Owner = Kokkos::View<T*, Exec>;
  using Reader = Kokkos::View<const T*, Exec, Kokkos::MemoryTraits<Traits>>;
  const Index length = c.length("length", 5000);
  // Only an allocation's start is aligned.
  const Index first = (Traits & Kokkos::Aligned) != 0 ? 0 : c.one_of("first", {0, 1, 64});
  const Owner owner("assay::test::owner", first + length);
  Kokkos::parallel_for(
      "assay::test::number", Range<Exec>(0, first + length),
      KOKKOS_LAMBDA(Index i) { owner(i) = static_cast<T>(i % 100); });
  const Reader reader = Owner(owner, Kokkos::pair(first, first + length));
  expect_count("use_count()", owner.use_count(), (Traits & Kokkos::Unmanaged) != 0 ? 1 : 2);
  const Array<T> out(c, length, unwritten);
  T* const reversed = out.data();
  Kokkos::parallel_for(
      "assay::test::read", Range<Exec>(0, length),
      KOKKOS_LAMBDA(Index i) { reversed[length - 1 - i] = reader(i); });
  std::vector<T> expected(length);
  for (Index i = 0; i < length; ++i) expected[length - 1 - i] = static_cast<T>((first + i) % 100);
  expect_equal("the elements that were read", out.read(), expected);
}

ASSAY_TEST_SUITE(KokkosViewTraits, Backends);

ASSAY_PROPERTY(KokkosViewTraits, ChangeNoElement, 100) {
  using Kokkos::RandomAccess;
  go_on_with(
      c, "traits",
      {{"random_access", check_traits<Exec, RandomAccess, double>},
       {"random_access_to_bytes", check_traits < Exec, RandomAccess | Kokkos::Unmanaged, char > },
       {"restrict", check_traits<Exec, Kokkos::Restrict, int>},
       {"aligned", check_traits<Exec, Kokkos::Aligned, float>}});
}

}  // namespace
}  // namespace assay::test::view
