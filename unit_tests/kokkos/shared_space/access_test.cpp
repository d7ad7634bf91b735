// The memory that both the host and the backend can use: copies, kernels and results in it.

#include "kokkos/support/property.hpp"

namespace assay::test::shared_space {
namespace {

#if defined(KOKKOS_HAS_SHARED_SPACE) && defined(KOKKOS_HAS_SHARED_HOST_PINNED_SPACE)
template <class Exec, class Space>
void check_access(Case& c) {
  const Index length = c.length("length", 70'001);
  const bool is_copied_in = c.word("written_by", {"host", "deep_copy"}) == "deep_copy";
  auto expected = random_values<int>(c, length, -1000, 1000);
  const Array<int> in(c, expected), out(c, length, unwritten);
  const Kokkos::View<int*, Kokkos::LayoutRight, Space> shared("assay::test::shared", length);
  const Kokkos::View<Index, Space> sum("assay::test::shared_sum");
  Kokkos::fence();
  const auto seen_by_host = [&] { return std::vector(shared.data(), shared.data() + length); };
  expect_equal("the new elements", seen_by_host(), std::vector(length, 0));
  if (is_copied_in) {
    Kokkos::deep_copy(shared, Unmanaged<int*, Exec>(in.data(), length));
  } else {
    std::copy(expected.begin(), expected.end(), shared.data());
  }

  // Beside a GPU, a host backend takes only a result that is typed as being in HostSpace.
  using ResultSpace = std::conditional_t<detail::is_host<Exec>, Kokkos::HostSpace, Space>;
  int* const data = shared.data();
  Kokkos::parallel_reduce(
      "assay::test::use_shared", Range<Exec>(0, length),
      KOKKOS_LAMBDA(Index i, Index & total) { total += Kokkos::atomic_add_fetch(&data[i], 5); },
      Kokkos::View<Index, ResultSpace>(sum.data()));
  Exec().fence();
  Index expected_sum = 0;
  for (int& value : expected) expected_sum += value += 5;
  expect_equal("the elements as the host sees them", seen_by_host(), expected);
  expect_equal("the sum", *sum.data(), expected_sum);
  Kokkos::deep_copy(Unmanaged<int*, Exec>(out.data(), length), shared);
  expect_equal("the elements copied out", out.read(), expected);
}

ASSAY_TEST_SUITE(KokkosSharedSpaceAccess, Backends);

ASSAY_PROPERTY(KokkosSharedSpaceAccess, IsOpenToTheHostAndToKernels, 80) {
  go_on_with(c, "space",
             {{"shared", check_access<Exec, Kokkos::SharedSpace>},
              {"pinned", check_access<Exec, Kokkos::SharedHostPinnedSpace>}});
}
#endif

}  // namespace
}  // namespace assay::test::shared_space
