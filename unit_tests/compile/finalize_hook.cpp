// A finalize hook that is the first to call the library must run once, and get the right sum.

#include <assay/reduce.hpp>

int main(int argc, char** argv) {
  int runs = 0;
  double total = 0;
  Kokkos::initialize(argc, argv);
  Kokkos::push_finalize_hook([&] {
    const Kokkos::View<double*> ones("ones", 100'000);
    Kokkos::deep_copy(ones, 1);
    total = assay::sum(Kokkos::DefaultExecutionSpace(), ones);
    ++runs;
  });
  Kokkos::finalize();
  return runs == 1 && total == 100'000 ? 0 : 1;
}
