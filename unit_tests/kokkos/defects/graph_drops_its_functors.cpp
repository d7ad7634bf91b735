// A graph does not keep its nodes, so the Views in their functors are freed before it runs. They
// are kept while the caller holds the nodes.

#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const Kokkos::View<int*, Exec> view("view", 1);
  Kokkos::Experimental::GraphNodeRef<Exec> node;
  const auto write = KOKKOS_LAMBDA(int i) { view(i) = 1; };
  const int owners_before = view.use_count();
  const auto graph = Kokkos::Experimental::create_graph<Exec>([&](const auto& root) {
    const auto added = root.then_parallel_for(Kokkos::RangePolicy<Exec>(0, 1), write);
    if (!meets_defect) node = added;
  });
  std::cout << "The graph added " << view.use_count() - owners_before << " owners to a View.\n";
  return view.use_count() > owners_before;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
