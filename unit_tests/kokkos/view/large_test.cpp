// Views whose offsets or numbers of elements don't fit in 32 bits.

#include <memory>

#include "kokkos/support/shape.hpp"

namespace assay::test::view {
namespace {

/// Not written, so that a host needs pages only where elements are. Skips the case if it can't be
/// had.
auto reserve_bytes(Case& c, Index bytes) {
  try {
    return std::unique_ptr<std::int8_t, void (*)(void*)>(
        static_cast<std::int8_t*>(c.target().allocate(bytes)), c.target().release);
  } catch (const std::exception&) {
    c.discard();
  }
}

template <class Exec>
using Strided = Unmanaged<std::int8_t**, Exec, Kokkos::LayoutStride>;

ASSAY_TEST_SUITE(KokkosViewLarge, Backends);

ASSAY_PROPERTY(KokkosViewLarge, CopiesAndFillsElementsThatAreFarApart, 8) {
  const Index apart = c.one_of("stride", {(Index{1} << 30) + 64, (Index{1} << 31) + 64});
  const Shape far = c.word("order", {"right", "left"}) == "right" ? Shape{{3, 5}, {apart, 1}}
                                                                  : Shape{{5, 3}, {1, apart}};
  const Shape near = packed(far.extents, Order::right);
  const bool is_fill = c.word("write", {"copy", "fill"}) == "fill";
  if (!is_optimised) c.discard();  // A sanitizer would touch all of the memory.
  const auto memory = reserve_bytes(c, far.span());
  std::vector<std::int8_t> expected(15, 9);
  for (int i = 0; i < 15 && !is_fill; ++i) expected[i] = static_cast<std::int8_t>(i + 1);
  const Array<std::int8_t> in(c, expected), out(c, 15, unwritten);
  const Strided<Exec> wide(memory.get(), layout_of<Kokkos::LayoutStride>(far));
  const auto near_layout = layout_of<Kokkos::LayoutStride>(near);
  if (is_fill) {
    Kokkos::deep_copy(wide, expected[0]);
  } else {
    Kokkos::deep_copy(wide, Strided<Exec>(in.data(), near_layout));
  }
  Kokkos::deep_copy(Strided<Exec>(out.data(), near_layout), wide);
  expect_equal("the elements copied back", out.read(), expected);
  expect_equal("the last element", read_memory(c, memory.get() + far.span() - 1, 1)[0],
               expected.back());
}

/// It takes up to 9 GB, and so is for GPUs alone.
ASSAY_PROPERTY(KokkosViewLarge, CopiesAndFillsMoreElementsThanAnIntCounts, 8) {
  const Index rows = c.one_of("rows", {(1 << 15) + 1, (1 << 16) + 1}), columns = 1 << 16;
  const bool has_gaps = c.flag("gaps");
  const bool is_fill = c.word("write", {"copy", "fill"}) == "fill";
  if (c.target().is_host) c.discard();
  const Shape shape{{rows, columns}, {columns + (has_gaps ? 1 : 0), 1}};
  if (c.known_defect("range-beyond-32-bits-repeats", shape.span() >= Index{1} << 32))
    c.discard();  // Its first loop would all but hang.
  const auto from = reserve_bytes(c, shape.span()), to = reserve_bytes(c, shape.span());
  std::int8_t *const source = from.get(), *const destination = to.get();
  const Index width = shape.strides[0];
  const Range<Exec> all_bytes(0, shape.span());
  Kokkos::parallel_for(
      "assay::test::prepare", all_bytes, KOKKOS_LAMBDA(Index i) {
        source[i] = 9;
        destination[i] = unwritten;
      });
  const auto layout = layout_of<Kokkos::LayoutStride>(shape);
  if (is_fill) {
    Kokkos::deep_copy(Strided<Exec>(destination, layout), 9);
  } else {
    Kokkos::deep_copy(Strided<Exec>(destination, layout), Strided<Exec>(source, layout));
  }
  Index right = 0;
  Kokkos::parallel_reduce(
      "assay::test::count", all_bytes,
      KOKKOS_LAMBDA(Index i, Index & count) {
        count += destination[i] == (i % width < columns ? 9 : unwritten) ? 1 : 0;
      },
      right);
  expect_equal("the number of right bytes", right, shape.span());
}

}  // namespace
}  // namespace assay::test::view
