#pragma once

// The serial model of a View: extents, strides, and the offsets that follow from them.

#include "kokkos/support/property.hpp"

namespace assay::test {

enum class Order { right, left, any };

struct Shape {
  std::vector<Index> extents;
  std::vector<Index> strides;

  [[nodiscard]] Index size() const;
  /// The length of memory that holds all elements.
  [[nodiscard]] Index span() const;
  /// Where each element is, with the last index running fastest.
  [[nodiscard]] std::vector<Index> offsets() const;
};

/// Mostly small, with at most `most` elements. One in a few is empty.
std::vector<Index> draw_extents(Case& c, int rank, Index most, const std::string& prefix = "");

/// Strides without gaps, the smallest last or first.
Shape packed(const std::vector<Index>& extents, Order order);

/// Strides in any order of the dimensions, with or without gaps. No two elements overlap.
Shape draw_strides(Case& c, const std::vector<Index>& extents, const std::string& prefix);

/// Fails unless the view has these extents and, where they matter, these strides.
void expect_shape(const Shape& actual, const Shape& expected);

template <class View>
Shape shape_of(const View& view) {
  Shape shape;
  for (std::size_t d = 0; d < View::rank; ++d) {
    shape.extents.push_back(static_cast<Index>(view.extent(d)));
    shape.strides.push_back(static_cast<Index>(view.stride(d)));
  }
  return shape;
}

/// The same for a DynRankView, which in older versions has no stride(dimension).
template <class View>
Shape dyn_rank_shape(const View& view) {
  Index strides[9] = {};
  view.stride(strides);
  Shape shape{{}, {strides, strides + view.rank()}};
  for (unsigned d = 0; d < view.rank(); ++d) shape.extents.push_back(view.extent_int(d));
  return shape;
}

/// The elements of a view in the backend's memory, with the last index running fastest.
template <class T>
std::vector<T> read_elements(const Case& c, const T* data, const Shape& shape) {
  const std::vector<T> memory = read_memory(c, data, shape.span());
  std::vector<T> elements;
  for (const Index offset : shape.offsets()) elements.push_back(memory[offset]);
  return elements;
}

/// `T` with `Rank` stars.
template <class T, int Rank>
struct Stars : Stars<T*, Rank - 1> {};
template <class T>
struct Stars<T, 0> {
  using Type = T;
};

template <class Layout>
inline constexpr Order order_of = std::is_same_v<Layout, Kokkos::LayoutRight>  ? Order::right
                                  : std::is_same_v<Layout, Kokkos::LayoutLeft> ? Order::left
                                                                               : Order::any;

template <class Layout>
Layout layout_of(const Shape& shape) {
  Layout layout;
  for (std::size_t d = 0; d < shape.extents.size(); ++d) {
    layout.dimension[d] = shape.extents[d];
    if constexpr (order_of<Layout> == Order::any) layout.stride[d] = shape.strides[d];
  }
  return layout;
}

template <class Layout>
Shape draw_shape(Case& c, const std::vector<Index>& extents, const std::string& prefix = "") {
  return order_of<Layout> == Order::any ? draw_strides(c, extents, prefix)
                                        : packed(extents, order_of<Layout>);
}

}  // namespace assay::test
