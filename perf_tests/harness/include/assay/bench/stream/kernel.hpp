#pragma once

#include <assay/detail/index.hpp>
#include <assay/pack.hpp>

namespace assay::bench {

using detail::Index;

/// out[i] = op(in[i]...). `op` takes scalars and packs alike, and the arrays start on cache lines,
/// as Kokkos's allocations do.
template <class T, class Op>
struct Stream {
  /// The widest access of a GPU thread, and the widest that every x86-64 has.
  using Vector = Pack<T, 16 / sizeof(T)>;

  Op op;
  Index size;
  T* out;
  const T* in[2];  ///< The first `Op::inputs` of them are read.

  template <class Value>
  KOKKOS_FORCEINLINE_FUNCTION Value result(Index i) const {
    const auto at = [i](const T* array) { return *reinterpret_cast<const Value*>(array + i); };
    if constexpr (Op::inputs == 0) {
      return op();
    } else if constexpr (Op::inputs == 1) {
      return op(at(in[0]));
    } else {
      return op(at(in[0]), at(in[1]));
    }
  }

  [[nodiscard]] Index vectors() const { return detail::ceil_div(size, Vector::lanes); }

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index vector) const {
    const Index first = vector * Vector::lanes;
    if (first + Vector::lanes <= size) {
      *reinterpret_cast<Vector*>(out + first) = result<Vector>(first);
    } else {
      for (Index i = first; i < size; ++i) out[i] = result<T>(i);
    }
  }
};

}  // namespace assay::bench
