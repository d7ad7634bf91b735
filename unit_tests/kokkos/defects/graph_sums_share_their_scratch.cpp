// Sums in a graph that no edge orders get each other's partial sums, because they share their
// instance's scratch memory. The same sums are right in a chain.

#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const Kokkos::View<long*, Exec> sums("sums", 4);
  const Kokkos::RangePolicy<Exec> terms(0, 4'000'000);
  const auto add_index = KOKKOS_LAMBDA(int i, long& sum) { sum += i; };
  const auto graph = Kokkos::Experimental::create_graph<Exec>([&](const auto& root) {
    Kokkos::Experimental::GraphNodeRef<Exec> first = root, last = root;
    for (int k = 0; k < 4; ++k)
      last = (meets_defect ? first : last)
                 .then_parallel_reduce(terms, add_index, Kokkos::subview(sums, k));
  });
  int wrong = 0;
  for (int round = 0; round < (Exec().concurrency() > 1000 ? 100 : 1); ++round) {
    Kokkos::deep_copy(sums, 0);
    graph.submit();
    const auto seen = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), sums);
    Kokkos::fence();
    for (int k = 0; k < 4; ++k) wrong += seen(k) != 7'999'998'000'000 ? 1 : 0;
  }
  std::cout << wrong << " sums were wrong.\n";
  return wrong == 0;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
