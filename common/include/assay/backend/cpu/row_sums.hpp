#pragma once

// Sums of a matrix's rows by host threads, where the portable way of one row at a time is slow.

#include <assay/detail/order.hpp>
#include <assay/detail/sum_portable.hpp>

#include <algorithm>
#include <bit>

namespace assay::backend::cpu {

using detail::Index;

/// Rows of at most `Lanes` terms, and at least half as many. The other lanes would stay
/// zero, and folding them all would take longer than fetching the terms.
template <int Lanes, class T, class Exec, class Rows, class Out>
void sum_short_rows(const Exec& exec, const Rows& rows, const Out& out) {
  constexpr Index rows_per_task = 1024;
  constexpr int upper = Lanes / 2;
  const auto sum_some = [=](Index task) {
    const Index end = detail::lesser((task + 1) * rows_per_task, rows.count);
    const Index length = rows.length;
    for (Index row = task * rows_per_task; row < end; ++row) {
      const auto term = rows[row];
      T lanes[upper];
      ASSAY_UNROLL
      for (int k = 0; k < upper; ++k) {
        lanes[k] = term(k);
        if (upper + k < length) lanes[k] += term(upper + k);
      }
      out[row] = T(0) + detail::fold_halves<upper>(lanes);  // No sum is -0.
    }
  };
  detail::run_tasks("assay::row_sums", exec, detail::ceil_div(rows.count, rows_per_task), sum_some);
}

/// Sums neighbouring rows side by side, where columns are contiguous. Each row gets the very
/// additions that it would get alone.
template <class T, class Rows>
class Band {
 public:
  /// Long enough for the prefetcher, and short enough that a few sums for each stay in the L1
  /// cache.
  static constexpr Index most_rows = 4096 / sizeof(T);

  Band(const Rows& rows, Index first_row)
      : first_(rows[first_row].elements),
        count_(detail::lesser(most_rows, rows.count - first_row)) {}

  [[nodiscard]] Index count() const { return count_; }

  /// The columns [begin, end), `step` apart, from left to right.
  void chain(Index begin, Index end, Index step, T* __restrict__ sums) const {
    with_four_columns(begin, end, step,
                      [=](Index r, T a, T b, T c, T d) { sums[r] = T(0) + a + b + c + d; });
    for (begin += 4 * step; begin < end; begin += 4 * step) {
      with_four_columns(begin, end, step,
                        [=](Index r, T a, T b, T c, T d) { sums[r] = sums[r] + a + b + c + d; });
    }
  }

  /// The lanes of one block that start at `begin` and are `step` apart, folded in halves.
  void lanes(Index begin, Index end, Index step, T* __restrict__ sums) const {
    if (step == detail::sum_lanes) return chain(begin, end, step, sums);
    if (4 * step <= detail::sum_lanes && begin + 4 * step >= end) {
      return with_four_columns(begin, end, step, [=](Index r, T a, T b, T c, T d) {
        sums[r] = T(0) + ((a + c) + (b + d));
      });
    }
    T upper[most_rows];
    lanes(begin, end, 2 * step, sums);
    lanes(begin + step, end, 2 * step, upper);
    add(upper, sums);
  }

  /// The blocks of [begin, end), in pairs and then pairs of pairs.
  void blocks(Index begin, Index end, T* sums) const {
    if (end - begin <= detail::sum_block) return lanes(begin, end, 1, sums);
    const auto middle =
        begin + static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(end - begin)) / 2);
    T later[most_rows];
    blocks(begin, middle, sums);
    blocks(middle, end, later);
    add(later, sums);
  }

 private:
  /// Calls `use(r, a, b, c, d)` with each row's terms in four columns. Those from `end` on are 0.
  template <class Use>
  void with_four_columns(Index begin, Index end, Index step, const Use use) const {
    using Element = std::remove_cvref_t<decltype(first_[0])>;
    static const Element zeros[most_rows] = {};
    const auto column = [&](Index k) { return k < end ? &first_[k] : zeros; };
    const Element *const a = column(begin), *const b = column(begin + step);
    const Element *const c = column(begin + 2 * step), *const d = column(begin + 3 * step);
    for (Index r = 0, count = count_; r < count; ++r) {
      use(r, static_cast<T>(a[r]), static_cast<T>(b[r]), static_cast<T>(c[r]),
          static_cast<T>(d[r]));
    }
  }

  void add(const T* __restrict__ terms, T* __restrict__ sums) const {
    for (Index r = 0; r < count_; ++r) sums[r] += terms[r];
  }

  decltype(std::declval<Rows>()[0].elements) first_;
  Index count_;
};

template <Order O, class T, class Exec, class Rows, class Out>
void sum_rows_in_bands(const Exec& exec, const Rows& rows, const Out& out) {
  using OfRows = Band<T, Rows>;
  const Index bands = detail::ceil_div(rows.count, OfRows::most_rows);
  // Few bands are cut into parts. Their length is a power of two, so they pair up as blocks do.
  const Index wanted_parts =
      O == Order::serial ? 1 : detail::ceil_div(8 * Index{exec.concurrency()}, bands);
  const auto part_length = static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(
      std::max<Index>(detail::ceil_div(rows.length, wanted_parts), detail::sum_block))));
  const Index parts = std::max<Index>(1, detail::ceil_div(rows.length, part_length));
  const detail::Scratch<detail::PartialSums, Exec> scratch(
      exec, parts == 1 ? 0 : rows.count * parts * sizeof(T));
  T* const partials = scratch.template as<T>();

  detail::run_tasks("assay::row_sums", exec, bands * parts, [=](Index task) {
    const Index first_row = task % bands * OfRows::most_rows;
    const Index part = task / bands;
    const Index end = detail::lesser((part + 1) * part_length, rows.length);
    const OfRows band(rows, first_row);
    T sums[OfRows::most_rows];
    if constexpr (O == Order::reproducible) {
      band.blocks(part * part_length, end, sums);
    } else {
      band.chain(part * part_length, end, 1, sums);
    }
    if (parts == 1) {
      for (Index r = 0; r < band.count(); ++r) out[first_row + r] = sums[r];
    } else {
      for (Index r = 0; r < band.count(); ++r) partials[(first_row + r) * parts + part] = sums[r];
    }
  });
  if (parts == 1) return;
  detail::run_tasks("assay::sum::fold", exec, rows.count,
                    detail::FoldParts<T, Out>{partials, parts, out});
}

/// Chooses the way by the matrix's shape, for any order but Order::exact.
template <Order O, class T, detail::Contiguous C, class Exec, class Rows, class Out>
void sum_matrix_rows(const Exec& exec, const Rows& rows, const Out& out) {
  if constexpr (C != detail::Contiguous::rows) {
    if (rows.matrix.row_stride == 1 && rows.count > 1)
      return sum_rows_in_bands<O, T>(exec, rows, out);
  }
  if constexpr (O != Order::serial && C != detail::Contiguous::columns) {
    if (rows.length == 1 || rows.length == 2) return sum_short_rows<2, T>(exec, rows, out);
    if (rows.length == 3 || rows.length == 4) return sum_short_rows<4, T>(exec, rows, out);
  }
  if constexpr (O == Order::reproducible && C != detail::Contiguous::columns) {
    if (rows.length == 0) return detail::sum_rows<T>(exec, rows, out);
    if (rows.length <= 8) return sum_short_rows<8, T>(exec, rows, out);
    if (rows.length <= 16) return sum_short_rows<16, T>(exec, rows, out);
    if (rows.length < 32) return sum_short_rows<32, T>(exec, rows, out);
  }
  // Chains of additions side by side beat lanes in rows that fill those only once or twice.
  if (O == Order::serial || (O == Order::fast && rows.length < 2 * detail::sum_lanes)) {
    return detail::sum_rows_serially<T>(exec, rows, out);
  }
  if constexpr (O != Order::serial) detail::sum_rows<T>(exec, rows, out);
}

}  // namespace assay::backend::cpu
