#pragma once

// Exact sums of rows on a GPU. A thread keeps its terms in levels, and adds those to one of many
// shared accumulators with atomics on integers, whose order changes nothing.

#include <assay/detail/exact_levels.hpp>
#include <assay/detail/exact_sum.hpp>
#include <assay/detail/ordered_sum.hpp>
#include <assay/detail/scratch.hpp>

namespace assay::detail {

/// An output takes the sum's value, or the sum itself.
template <class T>
KOKKOS_FUNCTION void store_exact(T& out, const ExactSum<T>& sum) {
  out = sum.value();
}
template <class T>
KOKKOS_FUNCTION void store_exact(ExactSum<T>& out, const ExactSum<T>& sum) {
  out = sum;
  normalize(out.words);
}

/// Enough that atomics seldom meet.
inline constexpr int shared_exact_sums = 1024;

/// A thread adds a strand: every 32nd term of a stretch, so that a warp's loads are coalesced.
template <class T, class Term>
struct AddStrands {
  static constexpr int step = 32;
  static constexpr int loads_in_flight = 8;
  /// Each rise of the bound costs atomics, so it leaves room for larger terms.
  static constexpr int slack = 8;

  Term term;
  Index length;
  ExactSum<T>* shared;

  [[nodiscard]] Index strands() const {
    return ceil_div(length, Index{step} * terms_per_level) * step;
  }

  [[gnu::noinline]] KOKKOS_FUNCTION static void deposit(ExactWord* words, double part) {
    split_into_words(part, [words](int place, ExactWord amount) {
      if (amount != 0) Kokkos::atomic_add(words + place, amount);
    });
  }

  KOKKOS_FORCEINLINE_FUNCTION static void empty(const Levels<double, 3>& levels,
                                                const LevelBound& bound, ExactWord* words) {
    ASSAY_UNROLL
    for (int level = 0; level < 3; ++level) {
      const double part = levels.sums[level] - bound.start_of(level);
      if (part != 0) deposit(words, part);
    }
  }

  KOKKOS_FUNCTION void operator()(Index strand) const {
    ExactWord* const words = shared[strand % shared_exact_sums].words;
    LevelBound bound(0, 0);
    Levels<double, 3> levels(bound);
    Index k = strand / step * step * terms_per_level + strand % step;
    ASSAY_NO_UNROLL
    for (int done = 0; done < terms_per_level; done += loads_in_flight) {
      if (k >= length) break;
      double terms[loads_in_flight];
      double largest = 0;
      ASSAY_UNROLL
      for (double& value : terms) {
        value = k < length ? rounded_term<T>(term, k) : 0;
        k += step;
      }
      for (const double value : terms) largest = Kokkos::fmax(largest, Kokkos::abs(value));
      if (const LevelBound raised(largest, slack); largest > bound.value() && raised.is_usable()) {
        empty(levels, bound, words);
        bound = raised;
        levels = Levels<double, 3>(bound);
      }
      const bool levels_hold_them = largest <= bound.value();
      ASSAY_UNROLL
      for (double& value : terms) {
        // NaN gets past fmax. It then spoils the levels, and so the sum, as it should.
        if (levels_hold_them) levels.take(value);
        if (value != 0) deposit(words, value);
      }
    }
    empty(levels, bound, words);
  }
};

/// Adds up the shared accumulators, and leaves them zero for the next sum.
template <class T, class Out>
struct MergeShared {
  struct Carries {};
  struct Words {};
  struct Result {};
  static constexpr int groups = 32;

  ExactSum<T>* shared;
  Out out;
  Index row;

  KOKKOS_FUNCTION void operator()(Carries /*step*/, Index one) const {
    normalize(shared[one].words);
  }

  /// The total is the one after the shared ones.
  KOKKOS_FUNCTION void operator()(Words /*step*/, Index task) const {
    const Index place = task % ExactWords::count;
    ExactWord sum = 0;
    for (Index one = task / ExactWords::count; one < shared_exact_sums; one += groups) {
      sum += shared[one].words[place];
      shared[one].words[place] = 0;
    }
    Kokkos::atomic_add(shared[shared_exact_sums].words + place, sum);
  }

  KOKKOS_FUNCTION void operator()(Result /*step*/, Index /*only*/) const {
    store_exact<T>(out[row], shared[shared_exact_sums]);
    shared[shared_exact_sums] = {};
  }
};

template <class T, class Rows, class Out>
struct ExactSumOfARow {
  Rows rows;
  Out out;

  KOKKOS_FUNCTION void operator()(Index row) const {
    ExactSum<T> sum;
    for (Index k = 0; k < rows.length; ++k) sum += rows[row](k);
    store_exact<T>(out[row], sum);
  }
};

struct SharedExactSums;

template <class T, class Exec, class Rows, class Out>
void sum_rows_exactly(const Exec& exec, const Rows& rows, const Out& out) {
  // The launches for one row take as long as a thread needs for some hundreds of terms.
  if (rows.length <= 512 * rows.count) {
    return Kokkos::parallel_for("assay::sum::exact", Range<Exec>(exec, 0, rows.count),
                                ExactSumOfARow<T, Rows, Out>{rows, out});
  }
  using Merge = MergeShared<T, Out>;
  const Scratch<SharedExactSums, Exec> scratch(exec, (shared_exact_sums + 1) * sizeof(ExactSum<T>));
  auto* const shared = scratch.template as<ExactSum<T>>();
  for (Index row = 0; row < rows.count; ++row) {
    const AddStrands<T, std::decay_t<decltype(rows[row])>> add{rows[row], rows.length, shared};
    Kokkos::parallel_for("assay::sum::exact", Range<Exec>(exec, 0, add.strands()), add);
    const Merge merge{shared, out, row};
    Kokkos::parallel_for("assay::sum::carry",
                         task_range<typename Merge::Carries>(exec, shared_exact_sums), merge);
    Kokkos::parallel_for(
        "assay::sum::merge",
        task_range<typename Merge::Words>(exec, Index{Merge::groups} * ExactWords::count), merge);
    Kokkos::parallel_for("assay::sum::round", task_range<typename Merge::Result>(exec, 1), merge);
  }
}

}  // namespace assay::detail
