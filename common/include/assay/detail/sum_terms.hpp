#pragma once

// What the sums over views add up: `count` rows of `length` terms, where rows[r](k) is a term.

#include <assay/detail/elements.hpp>
#include <assay/detail/ordered_sum.hpp>
#include <assay/detail/prefetch.hpp>
#include <assay/detail/view_shape.hpp>

#include <algorithm>

namespace assay::detail {

/// Indexes like a pointer, over the elements of a view of any layout, with the last index fastest.
template <class T, int Rank>
struct Unravelled {
  const T* data;
  Shape<Rank> shape;

  KOKKOS_FUNCTION const T& operator[](Index k) const {
    auto rest = static_cast<std::size_t>(k);
    std::size_t offset = 0;
    for (int d = Rank - 1; d >= 0; --d) {
      offset += rest % shape.extent[d] * shape.stride[d];
      rest /= shape.extent[d];
    }
    return data[offset];
  }

  /// Copies elements line by line, with one division for each line and not several for each
  /// element.
  template <class To>
  void copy(Index first, int count, To* to) const {
    const auto length = static_cast<Index>(shape.extent[Rank - 1]);
    const auto stride = static_cast<Index>(shape.stride[Rank - 1]);
    for (Index column = first % length, done = 0; done < count; column = 0) {
      const T* const line = &(*this)[first + done];
      const Index taken = lesser(length - column, count - done);
      if (stride == 1) {
        std::copy_n(line, taken, to + done);
      } else {
        for (Index k = 0; k < taken; ++k) to[done + k] = static_cast<To>(line[k * stride]);
      }
      done += taken;
    }
  }
};

template <class Elements>
inline constexpr bool is_unravelled = false;
template <class T, int Rank>
inline constexpr bool is_unravelled<Unravelled<T, Rank>> = Rank > 1;

template <class Elements>
KOKKOS_FORCEINLINE_FUNCTION void read_ahead_of([[maybe_unused]] const Elements& elements,
                                               [[maybe_unused]] Index k) {
  if constexpr (std::is_pointer_v<Elements>) {
    // A cache line from each page for every line that the next sum_lanes terms fill.
    [[maybe_unused]] constexpr int pages = sizeof(*elements) * sum_lanes <= 256 ? 4 : 8;
    KOKKOS_IF_ON_HOST((detail::read_ahead<pages>(elements + k);))
  }
}

template <class T, class Elements>
inline constexpr bool is_array_of = has_vector<T> && std::is_same_v<Elements, const T*>;

template <class T, class Elements>
struct ElementTerm {
  using Stored = void;
  static constexpr bool is_contiguous = is_array_of<T, Elements>;
  static constexpr bool is_copied = has_vector<T> && is_unravelled<Elements>;
  Elements elements;

  void copy(Index first, int count, T* to) const { elements.copy(first, count, to); }
  KOKKOS_FORCEINLINE_FUNCTION T operator()(Index k) const { return static_cast<T>(elements[k]); }
  KOKKOS_FORCEINLINE_FUNCTION void read_ahead(Index k) const { read_ahead_of(elements, k); }
  [[nodiscard]] auto vector_at(Index k) const { return load_vector(elements + k); }
};

template <class T, class A, class B>
struct ProductTerm {
  static constexpr bool is_contiguous = is_array_of<T, A> && is_array_of<T, B>;
  static constexpr bool is_copied = has_vector<T> && is_unravelled<A>;
  A a;
  B b;

  void copy(Index first, int count, T* to) const {
    T factors[sum_block];
    a.copy(first, count, to);
    b.copy(first, count, factors);
    for (int k = 0; k < count; ++k) to[k] *= factors[k];
  }
  KOKKOS_FORCEINLINE_FUNCTION T operator()(Index k) const { return unfused_product(a[k], b[k]); }
  KOKKOS_FORCEINLINE_FUNCTION void read_ahead(Index k) const {
    read_ahead_of(a, k);
    read_ahead_of(b, k);
  }
  [[nodiscard]] auto vector_at(Index k) const { return rounded_products(a + k, b + k); }
};

template <class Term>
struct OneRow {
  Term term;
  Index length;
  Index count = 1;

  KOKKOS_FORCEINLINE_FUNCTION const Term& operator[](Index /*row*/) const { return term; }
};

template <class T, class Elements>
struct MatrixRows {
  Elements first_row;
  Index row_stride;
  Index length;
  Index count;

  KOKKOS_FORCEINLINE_FUNCTION ElementTerm<T, Elements> operator[](Index row) const {
    if constexpr (std::is_pointer_v<Elements>) {
      return {first_row + row * row_stride};
    } else {
      return {{first_row.data + row * row_stride, first_row.stride}};
    }
  }
};

}  // namespace assay::detail
