// With the View that is built on mdspan, a DynRankView that is made from a View in LayoutRight has
// wrong strides, and reaches outside the memory. LayoutLeft is right.

#include <Kokkos_Core.hpp>
#include <Kokkos_DynRankView.hpp>

#include <iostream>

template <class Exec, class Layout>
bool keeps_its_span() {
  const Kokkos::View<int**, Layout, Exec> view("view", 4, 3);
  const Kokkos::DynRankView<int, Layout, Exec> converted = view;
  std::cout << "A span of " << view.span() << " became one of " << converted.span() << ".\n";
  return converted.span() == view.span();
}

template <class Exec>
bool is_right(bool meets_defect) {
  return meets_defect ? keeps_its_span<Exec, Kokkos::LayoutRight>()
                      : keeps_its_span<Exec, Kokkos::LayoutLeft>();
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
