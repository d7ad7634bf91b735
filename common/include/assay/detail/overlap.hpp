#pragma once

// Whether views share memory. Columns of one matrix interleave, and share none.

#include <assay/detail/index.hpp>

#include <cstdint>
#include <numeric>

namespace assay::detail {

/// The bytes of a view of rank 1 or 2: `rows` times `columns` elements of `size` bytes.
struct Footprint {
  Index start, size;
  Index rows, row_step;
  Index columns, column_step;

  template <class View>
  explicit Footprint(const View& view)
      : start(reinterpret_cast<std::intptr_t>(view.data())),
        size(sizeof(*view.data())),
        rows(static_cast<Index>(view.extent(0))),
        row_step(static_cast<Index>(view.stride(0)) * size),
        columns(1),
        column_step(0) {
    if constexpr (View::rank() == 2) {
      columns = static_cast<Index>(view.extent(1));
      column_step = static_cast<Index>(view.stride(1)) * size;
    }
  }

  [[nodiscard]] Index end() const {
    return start + (rows - 1) * row_step + (columns - 1) * column_step + size;
  }

  [[nodiscard]] Footprint column(Index number) const {
    Footprint one = *this;
    one.start += number * column_step;
    one.columns = 1;
    return one;
  }

  /// Whether element (i, j) of both is the same, for all i and j.
  [[nodiscard]] bool is_same_as(const Footprint& other) const {
    return start == other.start && size == other.size &&
           (row_step == other.row_step || rows == 1) &&
           (column_step == other.column_step || columns == 1);
  }
};

inline bool spans_overlap(const Footprint& a, const Footprint& b) {
  return a.rows * a.columns > 0 && b.rows * b.columns > 0 && a.start < b.end() && b.start < a.end();
}

/// Whether the elements of both keep to their own parts of a period, as a field's components do.
inline bool are_out_of_phase(const Footprint& a, const Footprint& b) {
  const Index period =
      std::gcd(std::gcd(a.row_step, a.column_step), std::gcd(b.row_step, b.column_step));
  if (period == 0) return false;
  const Index phase = ((b.start - a.start) % period + period) % period;
  return phase >= a.size && phase + b.size <= period;
}

/// Views that interleave in a less regular way than these tests know are taken to overlap.
inline bool overlap(const Footprint& a, const Footprint& b) {
  if (!spans_overlap(a, b) || are_out_of_phase(a, b)) return false;
  if (b.columns == 1 && a.columns > 1) {
    for (Index column = 0; column < a.columns; ++column) {
      if (overlap(a.column(column), b)) return true;
    }
    return false;
  }
  if (a.row_step != b.row_step || a.row_step == 0) return true;
  // Each row of both lies in a stretch of the step that they share.
  const Index phase = ((b.start - a.start) % a.row_step + a.row_step) % a.row_step;
  const auto row_bytes = [](const Footprint& f) {
    return (f.columns - 1) * f.column_step + f.size;
  };
  if (phase >= row_bytes(a) && phase + row_bytes(b) <= a.row_step) return false;
  if (a.columns == 1 || a.column_step != b.column_step || a.column_step == 0) return true;
  // Or else each column does, as in two bands of rows of a LayoutLeft matrix.
  const Index shift = ((b.start - a.start) % a.column_step + a.column_step) % a.column_step;
  const auto column_bytes = [](const Footprint& f) { return (f.rows - 1) * f.row_step + f.size; };
  return shift < column_bytes(a) || shift + column_bytes(b) > a.column_step;
}

}  // namespace assay::detail
