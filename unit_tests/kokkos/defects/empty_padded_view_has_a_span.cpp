// With the View that is built on mdspan, one that has padding and no elements gets a span of nearly
// 2^64, and too little memory for its header. Without padding it is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  using View = Kokkos::View<double**, Kokkos::LayoutRight, Exec>;
  const View view =
      meets_defect
          ? View(Kokkos::view_alloc("view", Kokkos::AllowPadding, Kokkos::WithoutInitializing), 0,
                 17)
          : View("view", 0, 17);
  std::cout << "A View of 0 x 17 has a span of " << view.span() << ".\n";
  return view.span() == 0;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
