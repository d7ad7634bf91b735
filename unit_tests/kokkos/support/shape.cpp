#include "kokkos/support/shape.hpp"

#include <algorithm>
#include <numeric>

namespace assay::test {

Index Shape::size() const {
  return std::accumulate(extents.begin(), extents.end(), Index{1}, std::multiplies());
}

Index Shape::span() const {
  Index last = 0;
  for (std::size_t d = 0; d < extents.size(); ++d) last += (extents[d] - 1) * strides[d];
  return size() == 0 ? 0 : last + 1;
}

std::vector<Index> Shape::offsets() const {
  std::vector<Index> all{0};
  for (std::size_t d = 0; d < extents.size(); ++d) {
    std::vector<Index> longer;
    for (const Index offset : all) {
      for (Index i = 0; i < extents[d]; ++i) longer.push_back(offset + i * strides[d]);
    }
    all = std::move(longer);
  }
  return all;
}

std::vector<Index> draw_extents(Case& c, int rank, Index most, const std::string& prefix) {
  std::vector<Index> extents(rank);
  const Index longest =
      c.between(prefix + "longest_dimension", 0, rank - 1, {0, rank / 2, rank - 1});
  for (int d = 0; d < rank; ++d) {
    if (d == longest) continue;
    extents[d] = c.between(prefix + "extent" + std::to_string(d), 1,
                           std::min<Index>(most, rank > 4 ? 3 : 9), {1, 2, 3, 5});
    most /= extents[d];
  }
  extents[longest] = c.between(prefix + "extent" + std::to_string(longest), 0, most,
                               {1, 0, 2, 3, 7, 32, 33, 100, 257, most});
  return extents;
}

Shape packed(const std::vector<Index>& extents, Order order) {
  Shape shape{extents, extents};
  Index stride = 1;
  for (std::size_t step = 0; step < extents.size(); ++step) {
    const std::size_t d = order == Order::left ? step : extents.size() - 1 - step;
    shape.strides[d] = stride;
    stride *= extents[d];
  }
  return shape;
}

Shape draw_strides(Case& c, const std::vector<Index>& extents, const std::string& prefix) {
  const std::string_view order = c.word(prefix + "order", {"right", "left", "shuffled"});
  const std::string_view gaps = c.word(prefix + "gaps", {"none", "elements", "rows"});
  std::vector<std::size_t> fastest_first(extents.size());
  std::iota(fastest_first.begin(), fastest_first.end(), 0);
  if (order == "right") std::ranges::reverse(fastest_first);
  for (Index d = 1; order == "shuffled" && d < std::ssize(extents); ++d)
    std::swap(fastest_first[d], fastest_first[c.random_below(d + 1)]);

  Shape shape{extents, extents};
  Index stride = gaps == "elements" ? 3 : 1;
  for (const std::size_t d : fastest_first) {
    shape.strides[d] = stride;
    stride = stride * std::max<Index>(extents[d], 1) + (gaps == "rows" ? 1 : 0);
  }
  return shape;
}

void expect_shape(const Shape& actual, const Shape& expected) {
  expect_equal("the extents", actual.extents, expected.extents);
  for (std::size_t d = 0; d < expected.extents.size(); ++d) {
    if (expected.size() > 0 && expected.extents[d] > 1)
      expect_equal("stride " + std::to_string(d), actual.strides[d], expected.strides[d]);
  }
}

}  // namespace assay::test
