// A container frees all that it allocates, after it has been copied and has grown.

#include <Kokkos_Bitset.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_ScatterView.hpp>

#include "kokkos/support/events.hpp"
#include "kokkos/support/property.hpp"

namespace assay::test::container {
namespace {

template <class Container, class Grow>
void copy_and_grow(Container container, const Grow& grow) {
  const Container earlier = container;
  grow(container);
  Container later = earlier;
  later = container;
  container = Container();
  Case::expect(later.is_allocated(), "is_allocated() is false of a copy");
  Case::expect(!container.is_allocated(), "is_allocated() holds of a default container");
}

ASSAY_TEST_SUITE(KokkosContainerMemory, Backends);

ASSAY_PROPERTY(KokkosContainerMemory, IsAllFreedWithTheLastCopy, 20) {
  const std::string_view kind =
      c.word("container", {"bitset", "dual_view", "dynamic_view", "scatter_view"});
  const auto length = static_cast<unsigned>(c.one_of("length", {5, 3000}));
  const std::string label = "assay::test::contained";
  expect_no_leak([&] {
    if (kind == "bitset")
      copy_and_grow(Kokkos::Bitset<Exec>(length), [&](auto& bits) { bits = {2 * length}; });
    if (kind == "dual_view") {
      copy_and_grow(Kokkos::DualView<int*, Exec>(label, length),
                    [&](auto& view) { view.resize(2 * length); });
    }
    if (kind == "dynamic_view") {
      copy_and_grow(Kokkos::Experimental::DynamicView<int*, Exec>(label, 64, 2 * length),
                    [&](auto& view) { view.resize_serial(length); });
    }
    if (kind == "scatter_view") {
      copy_and_grow(
          Kokkos::Experimental::ScatterView<double* [2], Kokkos::LayoutRight, Exec>(label, length),
          [&](auto& view) { view.resize(2 * length); });
    }
  });
}

}  // namespace
}  // namespace assay::test::container
