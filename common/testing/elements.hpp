#pragma once

// The elements of a view of any rank and layout, numbered so that one flat loop can visit them.

#include <Kokkos_Core.hpp>

#include <type_traits>

#include "assay/testing/closeness.hpp"
#include "assay/testing/fault.hpp"

namespace assay::suite {

/// A number for each dimension of a view.
template <int Rank>
struct Indices {
  Index of[Rank > 0 ? Rank : 1] = {};

  bool operator==(const Indices&) const = default;
};

/// The indices from `first` on, `count` of them in each dimension.
template <int Rank>
struct Box {
  Indices<Rank> first, count;

  [[nodiscard]] Index size() const {
    Index product = 1;
    for (int d = 0; d != Rank; ++d) product *= count.of[d];
    return product;
  }

  /// The last index counts fastest.
  KOKKOS_FUNCTION Indices<Rank> operator[](Index position) const {
    Indices<Rank> indices = first;
    if constexpr (Rank > 1) {
      for (int d = Rank - 1; d > 0; --d) {
        indices.of[d] += position % count.of[d];
        position /= count.of[d];
      }
    }
    indices.of[0] += position;
    return indices;
  }

  [[nodiscard]] KOKKOS_FUNCTION bool contains(const Indices<Rank>& indices) const {
    for (int d = 0; d != Rank; ++d) {
      if (indices.of[d] < first.of[d] || indices.of[d] >= first.of[d] + count.of[d]) return false;
    }
    return true;
  }
};

/// A view's memory and shape, whatever its layout. It does not own the memory.
template <class T, int Rank>
struct Elements {
  using Value = std::remove_const_t<T>;
  static constexpr int rank = Rank;

  T* data = nullptr;
  Indices<Rank> strides;
  /// The elements that are meant.
  Box<Rank> box;

  KOKKOS_FUNCTION T& operator[](const Indices<Rank>& indices) const {
    Index offset = 0;
    for (int d = 0; d != Rank; ++d) offset += indices.of[d] * strides.of[d];
    return data[offset];
  }
};

/// All the elements of `view`, for kernels on `Exec`.
template <class Exec, class View>
auto elements_of(const View& view) {
  static_assert(Kokkos::is_view_v<View>,
                "assay: only a Kokkos::View can be checked. Keep one of the same memory in the "
                "operation's data, such as offset_view.view() or dual_view.view_device().");
  using T = typename View::non_const_value_type;
  static_assert(WholeNumber<T> || RealNumber<T>,
                "assay: only integers of up to 64 bits and reals can be checked. For complex "
                "numbers or structures, keep a view of their parts in the operation's data.");
  static_assert(Kokkos::SpaceAccessibility<Exec, typename View::memory_space>::accessible,
                "assay: the check's kernels cannot reach this view. Name an execution space that "
                "can, as in writes<HostBackend>(...).");
  constexpr int rank = View::rank();
  Elements<typename View::value_type, rank> elements;
  elements.data = view.data();
  if constexpr (rank > 0) {
    for (int d = 0; d != rank; ++d) {
      elements.strides.of[d] = static_cast<Index>(view.stride(d));
      elements.box.count.of[d] = static_cast<Index>(view.extent(d));
    }
  }
  return elements;
}

/// What `function`, which may be a view, gives for `indices`.
template <class Function, int Rank, class... Earlier>
KOKKOS_FORCEINLINE_FUNCTION auto value_at(const Function& function,
                                          [[maybe_unused]] const Indices<Rank>& indices,
                                          Earlier... earlier) {
  if constexpr (sizeof...(Earlier) != Rank) {
    return value_at(function, indices, earlier..., indices.of[sizeof...(Earlier)]);
  } else if constexpr (Kokkos::is_view_v<Function>) {
    // An atomic view returns a proxy.
    return static_cast<typename Function::non_const_value_type>(function(earlier...));
  } else {
    return function(earlier...);
  }
}

}  // namespace assay::suite
