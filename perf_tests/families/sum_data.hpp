#pragma once

// Arrays to add up. Their terms are small and as often negative as positive, so a partial sum of n
// of them stays near the square root of n: exact in any order, even in float. No term is zero, so
// none can be lost unnoticed.

#include "harness/validate.hpp"

namespace assay::perf {

/// One of -4 to 4, but not 0.
struct SmallInput {
  int salt;
  KOKKOS_FUNCTION Index operator()(Index i) const {
    const Index value = noise(i, salt, 3) - 4;
    return value < 0 ? value : value + 1;
  }
};

/// Read by kernels, and by the host when it reports a wrong one.
using ExpectedRowSums = Kokkos::View<Index*, Kokkos::SharedHostPinnedSpace>;

/// Of a matrix of SmallInput{0}. Hashing its terms for each check would take longer than the rows.
inline ExpectedRowSums expected_row_sums(Index rows, Index length) {
  ExpectedRowSums sums(Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::rows::sums"), rows);
  for (Index row = 0; row < rows; ++row) {
    Index sum = 0;
    for (Index k = 0; k < length; ++k) sum += SmallInput{0}(row * length + k);
    sums(row) = sum;
  }
  return sums;
}

template <class T, class Exec>
struct SumData {
  Array<T, Exec> a, b;
  Index sum = 0;  ///< Of a.
  Index dot = 0;

  explicit SumData(Index size)
      : a(make_array<T, Exec>("assay::sum::a", size, SmallInput{0})),
        b(make_array<T, Exec>("assay::sum::b", size, SmallInput{1})) {
    // Without Kokkos, whose reductions are under test.
    for (Index i = 0; i < size; ++i) {
      sum += SmallInput{0}(i);
      dot += SmallInput{0}(i)*SmallInput{1}(i);
    }
  }

  [[nodiscard]] T kokkos_sum() const {
    T total = 0;
    Kokkos::parallel_reduce("assay::sum::kokkos", detail::Range<Exec>(0, a.size()), Sum{a}, total);
    return total;
  }

  [[nodiscard]] T kokkos_dot() const {
    T total = 0;
    Kokkos::parallel_reduce("assay::dot::kokkos", detail::Range<Exec>(0, a.size()), Dot{a, b},
                            total);
    return total;
  }

  struct Sum {
    Array<T, Exec> a;
    KOKKOS_FUNCTION void operator()(Index i, T& total) const { total += a(i); }
  };

  struct Dot {
    Array<T, Exec> a, b;
    KOKKOS_FUNCTION void operator()(Index i, T& total) const { total += a(i) * b(i); }
  };
};

}  // namespace assay::perf
