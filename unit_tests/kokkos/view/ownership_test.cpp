// Views that own their memory: sharing it, resizing it and mirroring it.

#include "kokkos/support/shape.hpp"

namespace assay::test::view {
namespace {

/// Writes 1, 2, 3 and so on to a view's memory.
std::vector<int> number_memory(const Case& c, int* data, Index span) {
  std::vector<int> numbers(span);
  for (Index i = 0; i < span; ++i) numbers[i] = static_cast<int>(i + 1);
  if (span > 0) c.target().copy_in(data, numbers.data(), span * sizeof(int));
  return numbers;
}

/// What a resized view holds: the numbers of the old one where they overlap, and `elsewhere`.
std::vector<int> resized_model(const Shape& before, const Shape& after, int elsewhere) {
  Shape old_part = before, new_part = packed(after.extents, Order::right);
  for (std::size_t d = 0; d < before.extents.size(); ++d)
    old_part.extents[d] = new_part.extents[d] = std::min(before.extents[d], after.extents[d]);
  std::vector<int> elements(after.size(), elsewhere);
  const std::vector<Index> from = old_part.offsets(), to = new_part.offsets();
  for (std::size_t i = 0; i < from.size(); ++i) elements[to[i]] = static_cast<int>(from[i] + 1);
  return elements;
}

template <class Exec, class Layout, std::size_t... D>
void check_resize(Case& c) {
  using View = Kokkos::View<typename Stars<int, sizeof...(D)>::Type, Layout, Exec>;
  const std::string_view call = c.word("call", {"resize", "realloc"});
  const Shape before = packed(draw_extents(c, sizeof...(D), 500, "old_"), order_of<Layout>);
  const std::string_view changed = c.word("changed", {"one_extent", "all_extents", "nothing"});
  std::vector<Index> extents =
      changed == "all_extents" ? draw_extents(c, sizeof...(D), 500) : before.extents;
  if (changed == "one_extent") {
    Index& extent = extents[c.one_of("dimension", {D...})];
    extent = c.flag("grows") ? extent + 2 : extent / 2;
  }
  const Shape after = packed(extents, order_of<Layout>);
  View view("assay::test::resized", before.extents[D]...);
  const View alias = view;
  const std::vector<int> numbers = number_memory(c, view.data(), before.span());
  if (call == "resize") Kokkos::resize(view, after.extents[D]...);
  if (call == "realloc") Kokkos::realloc(view, after.extents[D]...);
  expect_shape(shape_of(view), after);
  c.expect(view.label() == "assay::test::resized", "the label is lost");
  expect_equal("the elements", read_elements(c, view.data(), after),
               call == "resize" ? resized_model(before, after, 0) : std::vector(after.size(), 0));
  if (after.extents != before.extents)
    expect_equal("another View of the old memory", read_memory(c, alias.data(), before.span()),
                 numbers);
}

ASSAY_TEST_SUITE(KokkosViewOwnership, Backends);

ASSAY_PROPERTY(KokkosViewOwnership, ResizeKeepsTheCommonPartAndReallocNothing, 500) {
  go_on_with(c, "view",
             {{"1", check_resize<Exec, Kokkos::LayoutRight, 0>},
              {"2_left", check_resize<Exec, Kokkos::LayoutLeft, 0, 1>},
              {"5_right", check_resize<Exec, Kokkos::LayoutRight, 0, 1, 2, 3, 4>}});
}

ASSAY_PROPERTY(KokkosViewOwnership, MirrorsHaveTheShapeAndShareMemoryOnlyWhereAsked, 60) {
  const std::string_view call = c.word("call", {"mirror", "mirror_view", "mirror_view_and_copy"});
  const Shape shape = packed(draw_extents(c, 2, 500), Order::left);
  const Kokkos::View<int**, Kokkos::LayoutLeft, Exec> view("assay::test::mirrored",
                                                           shape.extents[0], shape.extents[1]);
  const std::vector<int> numbers = number_memory(c, view.data(), shape.span());
  Kokkos::View<int**, Kokkos::LayoutLeft, Kokkos::HostSpace> mirror;
  const Kokkos::HostSpace host;
  if (call == "mirror") mirror = Kokkos::create_mirror(host, view);
  if (call == "mirror_view") mirror = Kokkos::create_mirror_view(host, view);
  if (call == "mirror_view_and_copy") mirror = Kokkos::create_mirror_view_and_copy(host, view);
  Kokkos::fence();
  expect_shape(shape_of(mirror), shape);
  const bool is_shared = c.target().is_host && call != "mirror";
  if (shape.size() > 0)
    expect_count("whether the memory is shared", mirror.data() == view.data(), is_shared);
  expect_equal(
      "the mirror's memory", std::vector(mirror.data(), mirror.data() + shape.span()),
      is_shared || call == "mirror_view_and_copy" ? numbers : std::vector(shape.span(), 0));
}

/// Not trivial: it starts at 5, and as it ends it adds one to a counter, if it was given one.
struct Tracked {
  int value = 5;
  int* endings = nullptr;

  Tracked() = default;
  Tracked(const Tracked&) = delete;
  Tracked& operator=(const Tracked&) = delete;
  KOKKOS_FUNCTION ~Tracked() {
    if (endings != nullptr) Kokkos::atomic_add(endings, 1);
  }
};

ASSAY_PROPERTY(KokkosViewOwnership, ElementsLiveUntilTheLastViewOfThemEnds, 40) {
  const Index length = c.length("length", 5000);
  const std::string_view kept = c.word("kept", {"copy", "subview"});
  const Array<int> endings(c, 1, 0);
  int* const counter = endings.data();
  Kokkos::View<Tracked*, Exec> survivor;
  {
    const Kokkos::View<Tracked*, Exec> view("assay::test::tracked", length);
    expect_count("use_count() of a new View", view.use_count(), 1);
    Kokkos::parallel_for(
        "assay::test::track", Range<Exec>(0, length), KOKKOS_LAMBDA(Index i) {
          if (view(i).value == 5) view(i).endings = counter;
        });
    Exec().fence();
    if (kept == "copy") survivor = view;
    if (kept == "subview") survivor = Kokkos::subview(view, Kokkos::make_pair(length / 2, length));
    const Kokkos::View<const Tracked*, Exec, Kokkos::MemoryTraits<Kokkos::Unmanaged>> onlooker =
        view;
    expect_count("use_count() with one more owner", view.use_count(), 2);
  }
  expect_count("use_count() of the last owner", survivor.use_count(), 1);
  expect_equal("the elements that ended while it lived", endings.read()[0], 0);
  survivor = {};
  expect_count("the elements that were constructed and ended", endings.read()[0], length);
}

}  // namespace
}  // namespace assay::test::view
