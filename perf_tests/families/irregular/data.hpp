#pragma once

// The inputs of gathers, scatters and sparse products.

#include "families/reduce/sum_data.hpp"
#include "families/shuffle.hpp"

namespace assay::bench::irregular {

inline constexpr Noise moved_value{50};

/// A gather reads `in` at the places, and a scatter writes `out` there.
template <bool Gathers>
struct Permuting {
  Array<int> places;
  Array<double> in, out;

  /// A scatter's input is shuffled, so that its output is in order.
  explicit Permuting(Index size)
      : places(make_array<int>("assay::irregular::places", size, Shuffle(size))),
        in(Gathers ? make_array<double>("assay::irregular::in", size, moved_value)
                   : make_array<double>("assay::irregular::in", size, shuffled_values(size))),
        out(make_array<double>("assay::irregular::out", size, Poison<double>())) {}

  static Shuffled<Noise> shuffled_values(Index size) { return {moved_value, Shuffle(size)}; }

  static Reference<Permuting> reference(Index size) {
    if (Gathers) return writes(&Permuting::out, shuffled_values(size));
    return writes(&Permuting::out, moved_value);
  }
};

/// A square matrix whose rows have from 8 to 39 entries, in bands that lie ever farther apart.
struct Bands {
  static constexpr Index period = 32;
  static constexpr Index shortest = 8;
  static constexpr double entries_per_row = shortest + (period - 1) / 2.0;
  Index rows;

  /// The entries in all rows before `row`.
  KOKKOS_FUNCTION static Index start(Index row) {
    const Index rest = row % period;
    return row * shortest + row / period * (period * (period - 1) / 2) + rest * (rest - 1) / 2;
  }
  [[nodiscard]] KOKKOS_FUNCTION Index column(Index row, Index entry) const {
    const Index apart = entry * entry * entry;
    const Index right = row + (entry % 2 == 0 ? apart : -apart);
    return right >= 0 && right < rows ? right : row;
  }
  KOKKOS_FUNCTION static Index value(Index position) { return SmallInput{0}(position); }
  KOKKOS_FUNCTION static Index x(Index column) { return noise(column, 1, 30); }
};

struct BandsStart {
  KOKKOS_FUNCTION Index operator()(Index row) const { return Bands::start(row); }
};

struct BandsProduct {
  Bands bands;

  KOKKOS_FUNCTION Index operator()(Index row) const {
    Index sum = 0;
    for (Index entry = 0; entry < Bands::shortest + row % Bands::period; ++entry) {
      sum += Bands::value(Bands::start(row) + entry) * Bands::x(bands.column(row, entry));
    }
    return sum;
  }
};

struct FillColumns {
  Bands bands;
  Array<int> columns;

  KOKKOS_FUNCTION void operator()(Index row) const {
    const Index first = Bands::start(row);
    for (Index k = first; k < Bands::start(row + 1); ++k) {
      columns(k) = static_cast<int>(bands.column(row, k - first));
    }
  }
};

/// y = matrix x, with the matrix in compressed rows.
struct SparseProduct {
  Array<Index> starts;
  Array<int> columns;
  Array<double> values, x, y;

  explicit SparseProduct(Index rows)
      : starts(make_array<Index>("assay::spmv::starts", rows + 1, BandsStart())),
        columns(make_array<int>("assay::spmv::columns", Bands::start(rows), Poison<int>())),
        values(make_array<double>("assay::spmv::values", Bands::start(rows), SmallInput{0})),
        x(make_array<double>("assay::spmv::x", rows, Noise{30, 1})),
        y(make_array<double>("assay::spmv::y", rows, Poison<double>())) {
    Kokkos::parallel_for("assay::spmv::fill", detail::Range<Backend>(0, rows),
                         FillColumns{{rows}, columns});
  }
};

}  // namespace assay::bench::irregular
