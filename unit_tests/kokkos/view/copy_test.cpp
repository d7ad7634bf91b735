// deep_copy, between Views and from a value. It writes every element and nothing between them.

#include "kokkos/support/shape.hpp"

namespace assay::test::view {
namespace {

using Left = Kokkos::LayoutLeft;
using Right = Kokkos::LayoutRight;
using Stride = Kokkos::LayoutStride;

template <class T, int Rank, class Layout, class Exec>
auto view_over(T* data, const Shape& shape) {
  return Unmanaged<typename Stars<T, Rank>::Type, Exec, Layout>(data, layout_of<Layout>(shape));
}

/// With an instance, the copy need not have ended when the call returns.
template <class Exec, class To, class From>
void copy_somehow(bool on_instance, const To& to, const From& from) {
  if (on_instance) {
    Kokkos::deep_copy(Exec(), to, from);
    Exec().fence();
  } else {
    Kokkos::deep_copy(to, from);
  }
}

struct Copier {
  std::string_view name;
  int rank;
  Order to;
  Order from;
  void (*copy)(bool on_instance, double* to, const Shape&, double* from, const Shape&);
  void (*fill)(bool on_instance, double* to, const Shape&, double value);
};

template <class Exec, int Rank, class To, class From>
Copier copier(std::string_view name) {
  return {name,
          Rank,
          order_of<To>,
          order_of<From>,
          [](bool on_instance, double* to, const Shape& to_shape, double* from,
             const Shape& from_shape) {
            copy_somehow<Exec>(on_instance, view_over<double, Rank, To, Exec>(to, to_shape),
                               view_over<double, Rank, From, Exec>(from, from_shape));
          },
          [](bool on_instance, double* to, const Shape& shape, double value) {
            copy_somehow<Exec>(on_instance, view_over<double, Rank, To, Exec>(to, shape), value);
          }};
}

template <class Exec>
std::vector<Copier> copiers() {
  return {copier<Exec, 1, Stride, Stride>("1_stride"),
          copier<Exec, 2, Stride, Stride>("2_stride"),
          copier<Exec, 3, Stride, Stride>("3_stride"),
          copier<Exec, 4, Stride, Stride>("4_stride"),
          copier<Exec, 5, Stride, Stride>("5_stride"),
          copier<Exec, 6, Stride, Stride>("6_stride"),
          copier<Exec, 7, Stride, Stride>("7_stride"),
          copier<Exec, 8, Stride, Stride>("8_stride"),
          copier<Exec, 2, Left, Right>("2_right_to_left"),
          copier<Exec, 2, Right, Stride>("2_stride_to_right")};
}

Shape draw_shape_in(Case& c, Order order, const std::vector<Index>& extents,
                    const std::string& prefix) {
  return order == Order::any ? draw_strides(c, extents, prefix) : packed(extents, order);
}

void check_copy(Case& c, const std::vector<Copier>& all) {
  const Copier chosen = pick(c, "views", all);
  const std::vector<Index> extents = draw_extents(c, chosen.rank, 3000);
  const Shape to_shape = draw_shape_in(c, chosen.to, extents, "to_");
  const Shape from_shape = draw_shape_in(c, chosen.from, extents, "from_");
  const auto source = random_values<double>(c, from_shape.span(), 100, 1'000'000);
  std::vector<double> expected(to_shape.span(), unwritten);
  const Array<double> from(c, source), to(c, expected);
  const bool on_instance = c.flag("on_instance");
  chosen.copy(on_instance, to.data(), to_shape, from.data(), from_shape);
  const std::vector<Index> written = to_shape.offsets(), read = from_shape.offsets();
  for (std::size_t i = 0; i < written.size(); ++i) expected[written[i]] = source[read[i]];
  expect_equal("the destination's memory", to.read(), expected);
  expect_equal("the source's memory", from.read(), source);
}

void check_fill(Case& c, const std::vector<Copier>& all) {
  const Copier chosen = pick(c, "views", all);
  const Shape shape = draw_shape_in(c, chosen.to, draw_extents(c, chosen.rank, 3000), "");
  const double values[] = {2.5, 0.0, -0.0, std::numeric_limits<double>::denorm_min()};
  const double value = values[c.choice("value", {"2.5", "0", "-0", "smallest"})];
  std::vector<double> expected(shape.span(), unwritten);
  const Array<double> to(c, expected);
  const bool on_instance = c.flag("on_instance");
  c.known_defect("fill-of-rank-7", chosen.rank == 7 && shape.span() > shape.size() &&
                                       (shape.extents[2] != shape.extents[3] ||
                                        shape.extents[3] != shape.extents[4]));
  chosen.fill(on_instance, to.data(), shape, value);
  for (const Index offset : shape.offsets()) expected[offset] = value;
  const std::vector<double> actual = to.read();
  expect_equal("the memory", actual, expected);
  c.known_defect("fill-loses-negative-zero",
                 std::signbit(value) && shape.size() > 0 && shape.span() == shape.size());
  for (const Index offset : shape.offsets())
    c.expect(std::signbit(actual[offset]) == std::signbit(value), "the sign of zero is lost");
}

ASSAY_TEST_SUITE(KokkosViewCopy, Backends);

ASSAY_PROPERTY(KokkosViewCopy, CopiesBetweenAnyLayouts, 1200) { check_copy(c, copiers<Exec>()); }

ASSAY_PROPERTY(KokkosViewCopy, FillsAnyLayout, 700) { check_fill(c, copiers<Exec>()); }

/// The rows of a matrix with some columns left out: still a LayoutRight, but with gaps.
ASSAY_PROPERTY(KokkosViewCopy, CopiesAndConvertsPaddedRows, 150) {
  const Index rows = c.between("rows", 0, 70, {1, 0, 2, 33});
  const Index columns = c.between("columns", 0, 70, {1, 0, 2, 33});
  const Index to_width = columns + c.one_of("to_padding", {0, 1, 5});
  const Index from_width = columns + c.one_of("from_padding", {0, 1, 5});
  const auto source = random_values<int>(c, rows * from_width, -1000, 1000);
  std::vector<double> expected(rows * to_width, unwritten);
  const Array<int> from(c, source);
  const Array<double> to(c, expected);
  const Kokkos::pair<Index, Index> kept(0, columns);
  copy_somehow<Exec>(
      c.flag("on_instance"),
      Kokkos::subview(Unmanaged<double**, Exec>(to.data(), rows, to_width), Kokkos::ALL, kept),
      Kokkos::subview(Unmanaged<int**, Exec>(from.data(), rows, from_width), Kokkos::ALL, kept));
  for (Index i = 0; i < rows * columns; ++i)
    expected[i / columns * to_width + i % columns] = source[i / columns * from_width + i % columns];
  expect_equal("the destination's memory", to.read(), expected);
}

/// Hosts copy long runs in parallel and by words, so the ends and the alignment matter.
ASSAY_PROPERTY(KokkosViewCopy, CopiesBytesOfAnyLengthAndAlignment, 250) {
  const std::string_view direction = c.word("direction", {"within", "to_host", "from_host"});
  const Index length = c.between("length", 0, 200'000, {0, 1, 7, 8, 9, 4097, 81'925, 200'000});
  const Index to_start = c.between("to_start", 0, 16, {0, 1, 4, 8});
  const Index from_start = c.between("from_start", 0, 16, {0, 1, 4, 8});
  const bool on_instance = c.flag("on_instance");
  auto source = random_values<std::int8_t>(c, from_start + length, -100, 0);
  std::vector<std::int8_t> on_host(to_start + length + 16, unwritten), expected = on_host;
  const Array<std::int8_t> from(c, source), to(c, on_host);
  using Bytes = Unmanaged<std::int8_t*, Exec>;
  using HostBytes = Unmanaged<std::int8_t*, Kokkos::HostSpace>;
  const Bytes to_view(to.data() + to_start, length), from_view(from.data() + from_start, length);
  if (direction == "within") copy_somehow<Exec>(on_instance, to_view, from_view);
  if (direction == "to_host")
    copy_somehow<Exec>(on_instance, HostBytes(on_host.data() + to_start, length), from_view);
  if (direction == "from_host")
    copy_somehow<Exec>(on_instance, to_view, HostBytes(source.data() + from_start, length));
  std::copy_n(source.begin() + from_start, length, expected.begin() + to_start);
  expect_equal("the destination's memory", direction == "to_host" ? on_host : to.read(), expected);
}

ASSAY_PROPERTY(KokkosViewCopy, CopiesSingleValues, 30) {
  const double value = draw_edge<double>(c, "value");
  const bool on_instance = c.flag("on_instance");
  const Array<double> cells(c, 3, unwritten);
  const Unmanaged<double, Exec> first(cells.data()), last(cells.data() + 2);
  copy_somehow<Exec>(on_instance, first, value);
  copy_somehow<Exec>(on_instance, last, first);
  double back = unwritten;
  Kokkos::deep_copy(back, last);
  expect_equal("the cells", cells.read(), {value, unwritten, value});
  expect_equal("the value copied back", back, value);
}

}  // namespace
}  // namespace assay::test::view
