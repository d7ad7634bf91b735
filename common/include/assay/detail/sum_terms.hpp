#pragma once

// What the sums over views add up: `count` rows of `length` terms, where rows[r](k) is a term.

#include <assay/detail/elements.hpp>
#include <assay/detail/ordered_sum.hpp>
#include <assay/detail/prefetch.hpp>
#include <assay/detail/unravelled.hpp>

#include <utility>

namespace assay::detail {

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
  static constexpr bool is_computed = is_unravelled<Elements>;
  static constexpr bool has_slabs = is_computed;
  Elements elements;

  [[nodiscard]] Slabs interleaved_slabs(Index wanted) const {
    return elements.interleaved_slabs(wanted);
  }
  [[nodiscard]] auto across_slabs(Index k) const {
    return ElementTerm<T, decltype(elements.across_slabs(k))>{elements.across_slabs(k)};
  }
  void copy(Index first, int count, T* to) const { elements.copy(first, count, to); }
  KOKKOS_FORCEINLINE_FUNCTION T operator()(Index k) const { return converted<T>(elements[k]); }
  KOKKOS_FORCEINLINE_FUNCTION void read_ahead(Index k) const { read_ahead_of(elements, k); }
  void read_along(Index k) const
    requires std::is_pointer_v<Elements>
  {
    detail::read_along<sizeof(*elements) * sum_lanes>(elements + k);
  }
  [[nodiscard]] auto vector_at(Index k) const { return load_vector(elements + k); }
};

template <class T, class A, class B>
struct ProductTerm {
  static constexpr bool is_contiguous = is_array_of<T, A> && is_array_of<T, B>;
  static constexpr bool is_copied = has_vector<T> && is_unravelled<A>;
  static constexpr bool is_computed = is_unravelled<A>;
  static constexpr bool has_slabs = is_computed;
  A a;
  B b;

  [[nodiscard]] Slabs interleaved_slabs(Index wanted) const { return a.interleaved_slabs(wanted); }
  [[nodiscard]] auto across_slabs(Index k) const {
    return ProductTerm<T, decltype(a.across_slabs(k)), decltype(b.across_slabs(k))>{
        a.across_slabs(k), b.across_slabs(k)};
  }
  void copy(Index first, int count, T* to) const {
    T factors[sum_block];
    a.copy(first, count, to);
    b.copy(first, count, factors);
    for (int k = 0; k < count; ++k) to[k] *= factors[k];
  }
  KOKKOS_FORCEINLINE_FUNCTION T operator()(Index k) const { return unfused_product<T>(a[k], b[k]); }
  KOKKOS_FORCEINLINE_FUNCTION void read_ahead(Index k) const {
    read_ahead_of(a, k);
    read_ahead_of(b, k);
  }
  [[nodiscard]] auto vector_at(Index k) const { return rounded_products(a + k, b + k); }
  [[nodiscard]] std::pair<A, B> factors_from(Index k) const
    requires is_contiguous
  {
    return {a + k, b + k};
  }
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
  RowsOf<Elements> matrix;
  Index length;
  Index count;

  KOKKOS_FORCEINLINE_FUNCTION ElementTerm<T, Elements> operator[](Index row) const {
    return {matrix[row]};
  }
};

/// The rows of a matrix, not the one row of a whole view.
template <class Rows>
concept IsMatrix = requires(Rows rows) { rows.matrix; };

template <class Rows>
using TermOf = std::remove_cvref_t<decltype(std::declval<const Rows&>()[0])>;

/// The one row of a view or a box whose slabs may be interleaved.
template <class Rows>
concept HasSlabs = requires { requires decltype(Rows::term)::has_slabs; };

/// Whether neighbouring rows lie nearer to each other than a row's neighbouring terms.
template <class Rows>
bool rows_are_interleaved([[maybe_unused]] const Rows& rows) {
  if constexpr (requires { rows.matrix.first.stride; }) {
    return rows.count > 1 && rows.matrix.row_stride < rows.matrix.first.stride;
  } else {
    return false;
  }
}

}  // namespace assay::detail
