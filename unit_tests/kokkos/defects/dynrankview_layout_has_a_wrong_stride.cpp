// With the View that is built on mdspan, the layout() of a DynRankView in LayoutRight has a wrong
// stride, so a view that is made from it reaches outside the memory. LayoutLeft is right.

#include <Kokkos_Core.hpp>
#include <Kokkos_DynRankView.hpp>

#include <iostream>

template <class Exec, class Layout>
bool keeps_its_strides() {
  const Kokkos::DynRankView<int, Layout, Exec> view("view", 4, 3);
  Layout layout = view.layout();
  const Kokkos::DynRankView<int, Layout, Exec> again(view.data(), layout);
  std::cout << "The strides " << view.stride(0) << " and " << view.stride(1) << " became "
            << again.stride(0) << " and " << again.stride(1) << ".\n";
  return again.stride(0) == view.stride(0) && again.stride(1) == view.stride(1);
}

template <class Exec>
bool is_right(bool meets_defect) {
  return meets_defect ? keeps_its_strides<Exec, Kokkos::LayoutRight>()
                      : keeps_its_strides<Exec, Kokkos::LayoutLeft>();
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
