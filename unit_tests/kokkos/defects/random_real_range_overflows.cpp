// A float that is drawn from a range wider than 1.8e19 can be infinite, because the range is
// multiplied by 64 random bits before it is divided. A narrower range is right.

#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const float end = meets_defect ? 1e30F : 1e15F;
  const Kokkos::Random_XorShift64_Pool<Exec> pool(1);
  int count = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Exec>(0, 1),
      KOKKOS_LAMBDA(int /*only*/, int& sum) {
        auto generator = pool.get_state();
        for (int draw = 0; draw < 10'000; ++draw) sum += generator.frand(end) > end ? 1 : 0;
        pool.free_state(generator);
      },
      count);
  std::cout << count << " of 10000 draws up to " << end << " are beyond it.\n";
  return count == 0;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
