#pragma once

#include <assay/detail/divisor.hpp>
#include <assay/detail/elements.hpp>
#include <assay/detail/slabs.hpp>
#include <assay/detail/view_shape.hpp>

#include <algorithm>

namespace assay::detail {

/// Indexes like a pointer, over the elements of a view of any layout, with the last index fastest.
/// The view has at least two dimensions, and is not empty. Offsets are computed in `Word`.
template <class T, int Rank, class Word>
class Unravelled {
 public:
  Unravelled(const T* data, const Shape<Rank>& shape) : data_(data), shape_(shape) {
    for (int d = 1; d < Rank; ++d) {
      by_extent_[d] = Divisor<Word>(static_cast<Word>(extent(d)));
      jump_[d] = static_cast<Word>(stride(d - 1) - extent(d) * stride(d));
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION const T& operator[](Index k) const {
    auto rest = static_cast<Word>(k);
    Word offset = rest * static_cast<Word>(stride(Rank - 1));
    for (int d = Rank - 1; d > 0; --d) {
      rest = by_extent_[d].quotient(rest);
      offset += rest * jump_[d];
    }
    return data_[offset];
  }

  /// Copies elements line by line, which spares the arithmetic for each.
  template <class To>
  void copy(Index first, int count, To* to) const {
    const Index length = extent(Rank - 1);
    const Index step = stride(Rank - 1);
    const Index lines = extent(Rank - 2);
    const Index line_step = stride(Rank - 2);
    Index column = first % length;
    Index line = first / length % lines;
    for (Index done = 0; done < count; line = 0) {
      // The lines of one plane are evenly spaced.
      const T* const plane = &(*this)[first + done - column - line * length];
      for (; line < lines && done < count; ++line, column = 0) {
        const T* const from = plane + line * line_step + column * step;
        const Index taken = lesser(length - column, count - done);
        if (step == 1 && taken >= shortest_memcpy) {
          std::copy_n(from, taken, to + done);
        } else {
          for (Index k = 0; k < taken; ++k) to[done + k] = static_cast<To>(from[k * step]);
        }
        done += taken;
      }
    }
  }

  /// At least `wanted` of them, if the shape allows.
  [[nodiscard]] Slabs interleaved_slabs(Index wanted) const {
    return shape_.runs_along_first() ? Slabs(shape_.extent, Rank, wanted) : Slabs();
  }

  /// Element `k`, and those at the same place in the following slabs, if those share one index.
  [[nodiscard]] Strided<const T> across_slabs(Index k) const {
    return {&(*this)[k], stride(shape_.first_long_dimension())};
  }

 private:
  static constexpr Index shortest_memcpy = 8;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Index extent(int d) const {
    return static_cast<Index>(shape_.extent[d]);
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Index stride(int d) const {
    return static_cast<Index>(shape_.stride[d]);
  }

  const T* data_;
  Shape<Rank> shape_;
  Divisor<Word> by_extent_[Rank];
  /// What the offset gains each time that an index starts again from 0. It may wrap around.
  Word jump_[Rank] = {};
};

template <class Word, class View, int Rank>
auto unravel(const View& view, const Shape<Rank>& shape) {
  return Unravelled<typename View::non_const_value_type, Rank, Word>(view.data(), shape);
}

/// Whether 32 bits serve as the Word of an Unravelled. A GPU then needs a third of the
/// instructions.
template <int Rank>
bool has_narrow_offsets(const Shape<Rank>& shape) {
  std::size_t last = 0;
  for (int d = 0; d < Rank; ++d) last += (shape.extent[d] - 1) * shape.stride[d];
  return std::max(shape.size(), last) < std::size_t{1} << 31;
}

template <class Elements>
inline constexpr bool is_unravelled = false;
template <class T, int Rank, class Word>
inline constexpr bool is_unravelled<Unravelled<T, Rank, Word>> = true;

}  // namespace assay::detail
