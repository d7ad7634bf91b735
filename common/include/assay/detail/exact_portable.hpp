#pragma once

// Exact sums of rows on a GPU. A thread keeps its terms in levels, and adds those to one of many
// shared accumulators with atomics on integers, whose order changes nothing.
//
// Bits below a thread's last level take atomics for each term. So a first pass drops them, and
// notes how much that was. Only if that could change the rounding does a second pass add
// everything.

#include <assay/detail/exact_levels.hpp>
#include <assay/detail/exact_rows.hpp>
#include <assay/detail/scratch.hpp>
#include <assay/detail/sum_terms.hpp>
#include <assay/detail/tasks.hpp>

#include <algorithm>

namespace assay::detail {

enum class ExactPass { only, dropping, second };

/// Each row has `per_row` accumulators, which are zero between sums.
template <class T>
struct SharedSums {
  /// For all rows together: enough that atomics seldom meet.
  static constexpr Index wanted = 1024;

  ExactSum<T>* data;
  int per_row;
  /// For each row, an exponent field that is above what any strand has dropped, or 0 for nothing.
  /// It is set to 0 again once the row's result is known.
  int* dropped;
  ExactPass pass;

  [[nodiscard]] KOKKOS_FUNCTION bool skips(Index row) const {
    return pass == ExactPass::second && dropped[row] == 0;
  }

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
    if (shared.skips(row)) return;
    const auto& term = rows[row];
    const Index length = rows.length;
    ExactWord* const words = shared.of(row, static_cast<int>(strand % shared.per_row)).words;
    LevelBound bound(0, 0);
    Levels<3> levels(bound);
    double dropped = 0;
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
      if (levels_hold_them && shared.pass == ExactPass::dropping) {
        ASSAY_UNROLL
        for (double& value : terms) {
          levels.take(value);
          dropped += Kokkos::abs(value);
        }
        continue;
      }
      ASSAY_UNROLL
      for (double& value : terms) {
        // NaN gets past fmax. It then spoils the levels, and so the sum, as it should.
        if (levels_hold_them) levels.take(value);
        if (value != 0) deposit(words, value);
      }
    }
    empty(levels, bound, words);
    if (dropped != 0) {
      const auto above =
          static_cast<int>(Kokkos::bit_cast<std::uint64_t>(dropped) >> 52 & 0x7FF) + 1;
      int* const of_row = shared.dropped + row;
      if (Kokkos::atomic_load(of_row) < above) Kokkos::atomic_max(of_row, above);
    }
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
  Index strands_per_row;

  [[nodiscard]] KOKKOS_FUNCTION Index groups_per_row() const {
    return ceil_div(shared.per_row - 1, group);
  }

  KOKKOS_FUNCTION void operator()(Words /*step*/, Index task) const {
    const auto place = static_cast<int>(task % ExactWords::count);
    const Index row = task / ExactWords::count / groups_per_row();
    if (shared.skips(row)) return;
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

  /// Whether the row's sum is rounded alike with all that was dropped, and with its opposite.
  [[nodiscard]] KOKKOS_FUNCTION bool is_decided([[maybe_unused]] Index row) const {
    if constexpr (std::is_floating_point_v<KeptBy<Out>>) {
      if (shared.pass != ExactPass::dropping || shared.dropped[row] == 0) return true;
      if (shared.dropped[row] >= 0x7FF) return false;
      // Twice the bound has room for the rounding of the strands' own sums.
      const double most =
          2 * static_cast<double>(strands_per_row) * power_of_two(shared.dropped[row] - 1023);
      ExactSum<T> end = shared.of(row, 0);
      const auto lowest = rounded_value<KeptBy<Out>>(end.add_double(-most).words);
      return have_same_bits(lowest, rounded_value<KeptBy<Out>>(end.add_double(2 * most).words));
    } else {
      return true;
    }
  }

  KOKKOS_FUNCTION void operator()(Result /*step*/, Index row) const {
    if (shared.skips(row)) return;
    if (is_decided(row)) {
      store_exact<T>(out[row], shared.of(row, 0));
      shared.dropped[row] = 0;
    }
    shared.of(row, 0) = {};
  }
};

struct SharedExactSums;

template <class T, class Exec, class Rows, class Out>
void sum_strands(const Exec& exec, const Rows& rows, const SharedSums<T>& shared, const Out& out) {
  const AddStrands<T, Rows> add{rows, shared};
  run_tasks("assay::sum::exact", exec, rows.count * add.strands_per_row, add);
  using Merge = MergeShared<T, Out>;
  const Merge merge{shared, out, add.strands_per_row};
  const Index words = rows.count * merge.groups_per_row() * ExactWords::count;
  Kokkos::parallel_for("assay::sum::merge", task_range<typename Merge::Words>(exec, words), merge);
  Kokkos::parallel_for("assay::sum::round", task_range<typename Merge::Result>(exec, rows.count),
                       merge);
}

/// A row of up to so many terms is too little work to pay for accumulators of its own.
inline constexpr Index longest_quick_row = 1 << 14;

template <class T, class Exec, class Rows, class Out>
void sum_rows_exactly(const Exec& exec, const Rows& rows, const Out& out) {
  // A thread for each row coalesces its loads if rows are interleaved, but they must be many.
  const bool suits_threads = may_try_quickly<Rows, Out> && rows_are_interleaved(rows) &&
                             rows.count >= exec.concurrency() / 16;
  if (rows.length < (suits_threads ? longest_quick_row : 512) || rows.count == 0) {
    return run_tasks("assay::sum::exact", exec, rows.count,
                     ExactSumOfARow<T, Rows, Out>{rows, out});
  }
  const auto per_row = static_cast<int>(ceil_div(SharedSums<T>::wanted, rows.count));
  const Scratch<SharedExactSums, Exec> scratch(
      exec, rows.count * (per_row * sizeof(ExactSum<T>) + sizeof(int)));
  auto* const sums = scratch.template as<ExactSum<T>>();
  int* const dropped = reinterpret_cast<int*>(sums + rows.count * per_row);
  // Fewer terms take less time at their worst than the launches of a second pass.
  constexpr Index fewest_terms_to_drop_from = 1 << 15;
  if (may_try_quickly<Rows, Out> && rows.count * rows.length >= fewest_terms_to_drop_from) {
    sum_strands<T>(exec, rows, {sums, per_row, dropped, ExactPass::dropping}, out);
    sum_strands<T>(exec, rows, {sums, per_row, dropped, ExactPass::second}, out);
  } else {
    sum_strands<T>(exec, rows, {sums, per_row, dropped, ExactPass::only}, out);
  }
}

}  // namespace assay::detail
