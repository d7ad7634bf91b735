// If the copy of a functor throws in a launch, the references to Views are no longer counted, so
// their memory is freed while they live. A launch that doesn't throw is right.

#include <Kokkos_Core.hpp>

#include <iostream>
#include <stdexcept>

struct Functor {
  bool throws;
  explicit Functor(bool is_fragile) : throws(is_fragile) {}
  KOKKOS_FUNCTION Functor(const Functor& other) : throws(other.throws) {
    KOKKOS_IF_ON_HOST((if (throws) throw std::length_error("a copy");))
  }
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
};

template <class Exec>
bool is_right(bool meets_defect) {
  const Kokkos::View<int*, Exec> view("view", 1);
  try {
    Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, 1), Functor(meets_defect));
  } catch (const std::length_error&) {
    std::cout << "The launch threw. ";
  }
  const Kokkos::View<const int*, Exec> copy = view;
  std::cout << "A View and its copy have a use_count() of " << view.use_count() << ".\n";
  return view.use_count() == 2;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
