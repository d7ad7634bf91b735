// A parallel_reduce over an empty MDRangePolicy does not call the functor's final(). It also writes
// its result from the host, which crashes if that is in device memory. A box of one index is right.

#include <Kokkos_Core.hpp>

#include <iostream>

struct CountAndAddTen {
  using value_type = int;
  KOKKOS_FUNCTION void operator()(int /*i*/, int /*j*/, int& count) const { ++count; }
  KOKKOS_FUNCTION void final(int& count) const { count += 10; }
};

template <class Exec>
bool is_right(bool meets_defect) {
  const int rows = meets_defect ? 0 : 1;
  const Kokkos::MDRangePolicy<Exec, Kokkos::Rank<2>> box({0, 0}, {rows, 1});
  int result = -1;
  Kokkos::parallel_reduce(box, CountAndAddTen(), result);
  if (result == rows + 10) {
    const Kokkos::View<int, Exec> on_device("result");
    Kokkos::parallel_reduce(box, CountAndAddTen(), on_device);
    Kokkos::deep_copy(result, on_device);
  }
  std::cout << "A count of " << rows << " indices, to which final() adds 10, is " << result
            << ".\n";
  return result == rows + 10;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
