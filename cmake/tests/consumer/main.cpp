#include <assay/assay.hpp>

#include <cstdio>

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::DefaultExecutionSpace exec;

  const int count = 1000;
  const Kokkos::View<int*> values("values", count);
  Kokkos::deep_copy(exec, values, 2);
  assay::inclusive_scan(exec, values, values);

  int total = 0;
  Kokkos::deep_copy(total, Kokkos::subview(values, count - 1));
  std::printf("total %d\n", total);
  return total == 2 * count ? 0 : 1;
}
