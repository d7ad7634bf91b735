#pragma once

// Exact sums of rows on a GPU. A thread keeps its terms in levels, and adds those to one of many
// shared accumulators with atomics on integers, whose order changes nothing.

#include <assay/detail/exact_levels.hpp>
#include <assay/detail/exact_sum.hpp>
#include <assay/detail/scratch.hpp>
#include <assay/detail/sum_terms.hpp>
#include <assay/detail/tasks.hpp>

#include <algorithm>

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
/// An element of a ConvertingOutput rounds the sum to its own type.
template <class T, class Element>
  requires requires(Element out) { out.misfits; }
KOKKOS_FUNCTION void store_exact(const Element& out, const ExactSum<T>& sum) {
  out = sum;
}

/// Each row has `per_row` accumulators, which are zero between sums.
template <class T>
struct SharedSums {
  /// For all rows together: enough that atomics seldom meet.
  static constexpr Index wanted = 1024;

  ExactSum<T>* data;
  int per_row;

  [[nodiscard]] KOKKOS_FUNCTION ExactSum<T>& of(Index row, int number) const {
    return data[row * per_row + number];
  }
};

/// A thread adds a strand: every 32nd term of a stretch, so that a warp's loads are coalesced.
template <class T, class Rows>
struct AddStrands {
  static constexpr int step = 32;
  static constexpr int loads_in_flight = 8;
  /// Each rise of the bound costs atomics, so it leaves room for larger terms.
  static constexpr int slack = 8;

  Rows rows;
  SharedSums<T> shared;
  bool is_interleaved = rows_are_interleaved(rows);
  Index strands_per_row = ceil_div(rows.length, Index{step} * terms_per_level) * step;

  [[gnu::noinline]] KOKKOS_FUNCTION static void deposit(ExactWord* words, double part) {
    split_into_words(part, [words](int place, ExactWord amount) {
      if (amount != 0) Kokkos::atomic_add(words + place, amount);
    });
  }

  KOKKOS_FORCEINLINE_FUNCTION static void empty(const Levels<3>& levels, const LevelBound& bound,
                                                ExactWord* words) {
    ASSAY_UNROLL
    for (int level = 0; level < 3; ++level) {
      const double part = levels.sums[level] - bound.start_of(level);
      if (part != 0) deposit(words, part);
    }
  }

  KOKKOS_FUNCTION void operator()(Index task) const {
    const Index row = is_interleaved ? task % rows.count : task / strands_per_row;
    const Index strand = is_interleaved ? task / rows.count : task - row * strands_per_row;
    const auto& term = rows[row];
    const Index length = rows.length;
    ExactWord* const words = shared.of(row, static_cast<int>(strand % shared.per_row)).words;
    LevelBound bound(0, 0);
    Levels<3> levels(bound);
    Index k = strand / step * step * terms_per_level + strand % step;
    ASSAY_NO_UNROLL
    for (int done = 0; done < terms_per_level; done += loads_in_flight) {
      if (k >= length) break;
      double terms[loads_in_flight];
      double largest = 0;
      ASSAY_UNROLL
      for (double& value : terms) {
        value = converted<double>(k < length ? rounded_term<T>(term, k) : T{0});
        k += step;
      }
      for (const double value : terms) largest = Kokkos::fmax(largest, Kokkos::abs(value));
      if (const LevelBound raised(largest, slack); largest > bound.value() && raised.is_usable()) {
        empty(levels, bound, words);
        bound = raised;
        levels = Levels<3>(bound);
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

/// Moves all accumulators of a row into its first, and then that into the output.
template <class T, class Out>
struct MergeShared {
  struct Words {};
  struct Result {};
  /// A thread moves one word of so many accumulators.
  static constexpr int group = 16;

  SharedSums<T> shared;
  Out out;

  [[nodiscard]] KOKKOS_FUNCTION Index groups_per_row() const {
    return ceil_div(shared.per_row - 1, group);
  }

  KOKKOS_FUNCTION void operator()(Words /*step*/, Index task) const {
    const auto place = static_cast<int>(task % ExactWords::count);
    const Index row = task / ExactWords::count / groups_per_row();
    const auto first = static_cast<int>(1 + task / ExactWords::count % groups_per_row() * group);
    // A digit's upper half is carried on the way, so that the sum can't overflow.
    const bool carries = place < ExactWords::digits - 1;
    ExactWord words[group];
    for (int i = 0; i < group; ++i) {
      words[i] = first + i < shared.per_row ? shared.of(row, first + i).words[place] : 0;
    }
    ExactWord kept = 0;
    ExactWord carried = 0;
    for (int i = 0; i < group; ++i) {
      kept += carries ? words[i] & digit_mask : words[i];
      carried += carries ? words[i] >> 32 : 0;
      if (words[i] != 0) shared.of(row, first + i).words[place] = 0;
    }
    ExactWord* const total = shared.of(row, 0).words;
    if (kept != 0) Kokkos::atomic_add(total + place, kept);
    if (carried != 0) Kokkos::atomic_add(total + place + 1, carried);
  }

  KOKKOS_FUNCTION void operator()(Result /*step*/, Index row) const {
    store_exact<T>(out[row], shared.of(row, 0));
    shared.of(row, 0) = {};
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
  // A row's accumulator is then small beside the row, and each strand has several rounds.
  constexpr Index shortest_shared_row = 512;
  if (rows.length < shortest_shared_row || rows.count == 0) {
    return run_tasks("assay::sum::exact", exec, rows.count,
                     ExactSumOfARow<T, Rows, Out>{rows, out});
  }
  const auto per_row = static_cast<int>(ceil_div(SharedSums<T>::wanted, rows.count));
  const Scratch<SharedExactSums, Exec> scratch(exec, rows.count * per_row * sizeof(ExactSum<T>));
  const SharedSums<T> shared{scratch.template as<ExactSum<T>>(), per_row};
  const AddStrands<T, Rows> add{rows, shared};
  run_tasks("assay::sum::exact", exec, rows.count * add.strands_per_row, add);
  using Merge = MergeShared<T, Out>;
  const Merge merge{shared, out};
  const Index words = rows.count * merge.groups_per_row() * ExactWords::count;
  Kokkos::parallel_for("assay::sum::merge", task_range<typename Merge::Words>(exec, words), merge);
  Kokkos::parallel_for("assay::sum::round", task_range<typename Merge::Result>(exec, rows.count),
                       merge);
}

}  // namespace assay::detail
