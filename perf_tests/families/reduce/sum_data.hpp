#pragma once

// Arrays to add up. Their terms are small and as often negative as positive, so a partial sum of n
// of them stays near the square root of n: exact in any order, even in float. No term is zero, so
// none can be lost unnoticed.

#include "assay/bench.hpp"

namespace assay::bench {

inline constexpr const char* sum_spelling = "assay::sum or assay::dot";

/// On a GPU, a plain parallel_reduce over an array differs by 5% between healthy cards of one kind.
inline constexpr double plain_sum_drift = detail::is_host<Backend> ? 0 : 0.1;

/// `operation`, for its row in plain Kokkos.
template <class Data>
Operation<Data> plain_sum(Operation<Data> operation) {
  operation.drift = plain_sum_drift;
  return operation;
}

/// One of -4 to 4, but not 0.
struct SmallInput {
  int salt;
  KOKKOS_FUNCTION Index operator()(Index i) const {
    const Index value = noise(i, salt, 3) - 4;
    return value < 0 ? value : value + 1;
  }
};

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

  static Operation<SumData> sum_operation(const char* type, Index size) {
    const double array_bytes = static_cast<double>(size) * sizeof(T);
    return {.name = "sum",
            .type = type,
            .size = size,
            .work = bytes(array_bytes),
            .footprint = 2 * array_bytes,
            .reference = returns(&SumData::sum)};
  }

  static Operation<SumData> dot_operation(const char* type, Index size) {
    Operation<SumData> operation = sum_operation(type, size);
    operation.name = "dot";
    operation.work.amount *= 2;
    operation.reference = returns(&SumData::dot);
    return operation;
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

}  // namespace assay::bench
