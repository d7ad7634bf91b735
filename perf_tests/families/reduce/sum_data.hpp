#pragma once

// Arrays to add up. Their terms are small and as often negative as positive, so a partial sum of n
// of them stays near the square root of n: exact in any order, even in float. No term is zero, so
// none can be lost unnoticed.

#include <mutex>

#include "assay/bench.hpp"
#include "families/in_shares.hpp"
#include "families/remembered.hpp"

namespace assay::bench {

inline constexpr const char* sum_spelling = "assay::sum or assay::dot";

/// One of -4 to 4, but not 0.
struct SmallInput {
  int salt;
  KOKKOS_FUNCTION Index operator()(Index i) const {
    const Index value = noise(i, salt, 3) - 4;
    return value < 0 ? value : value + 1;
  }
};

/// The sum of the terms of SmallInput{0}, and that of their products with those of SmallInput{1}.
/// They are added without Kokkos, whose reductions are under test.
struct Totals {
  Index sum = 0;
  Index dot = 0;

  void add(Index first, Index count) {
    for (Index i = first; i < first + count; ++i) {
      sum += SmallInput{0}(i);
      dot += SmallInput{0}(i)*SmallInput{1}(i);
    }
  }

  /// Of `count` parts, of which `add_parts(totals, first, end)` adds some.
  template <class AddParts>
  static Totals of_parts(Index count, const AddParts& add_parts) {
    Totals all;
    std::mutex mutex;
    in_shares(count, [&](Index first, Index end) {
      Totals own;
      add_parts(own, first, end);
      const std::lock_guard lock(mutex);
      all.sum += own.sum;
      all.dot += own.dot;
    });
    return all;
  }

  static Totals of_first(Index size) {
    const auto add_up = [](Index count) {
      return of_parts(
          count, [](Totals& totals, Index first, Index end) { totals.add(first, end - first); });
    };
    return remembered(add_up, size);
  }
};

template <class T, class Exec>
struct SumData {
  Array<T, Exec> a, b;
  Index sum;  ///< Of a.
  Index dot;

  explicit SumData(Index size)
      : a(make_array<T, Exec>("assay::sum::a", size, SmallInput{0})),
        b(make_array<T, Exec>("assay::sum::b", size, SmallInput{1})),
        sum(Totals::of_first(size).sum),
        dot(Totals::of_first(size).dot) {}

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
