// Integers that are drawn between start and end are not evenly spread if end - start does not fit
// their type. In a narrower range about half lie above the middle, as they should.

#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const int end = meets_defect ? 2'000'000'000 : 1'000'000'000;
  const Kokkos::Random_XorShift64_Pool<Exec> pool(1);
  int count = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Exec>(0, 1),
      KOKKOS_LAMBDA(int /*only*/, int& sum) {
        auto generator = pool.get_state();
        for (int draw = 0; draw < 10'000; ++draw) sum += generator.rand(-end, end) > 0 ? 1 : 0;
        pool.free_state(generator);
      },
      count);
  std::cout << count << " of 10000 draws between " << -end << " and " << end << " are positive.\n";
  return 4500 < count && count < 5500;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
