// The containers that are Views with something more: DualView, DynRankView, OffsetView and
// DynamicView.

#include <Kokkos_DualView.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_OffsetView.hpp>

#include <algorithm>
#include <numeric>

#include "kokkos/support/shape.hpp"

namespace assay::test::container {
namespace {

std::vector<int> one_to(Index count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

ASSAY_TEST_SUITE(KokkosContainerViews, Backends);

/// Takes up to four steps. Each first brings the side that it uses up to date, as a user must.
ASSAY_PROPERTY(KokkosContainerViews, DualViewKeepsTheLatestValues, 500) {
  std::vector<int> model(c.one_of("length", {5, 0, 300}), 0);
  Kokkos::DualView<int*, Exec> dual("assay::test::dual", model.size());
  const bool names_spaces = c.word("calls", {"for_a_side", "for_a_space"}) == "for_a_space";
  using Host = typename decltype(dual)::t_host::device_type;
  using Device = typename decltype(dual)::t_dev::device_type;
  bool was_resized = false;
  for (int step = 1; step <= 4; ++step) {
    const std::string_view action = c.word(
        "step" + std::to_string(step), {"write_host", "write_device", "grow", "shrink", "realloc"});
    if (action.starts_with("write")) {
      for (int& value : model) value = value * 7 + step;
    }
    if (action == "write_host") {
      names_spaces ? dual.template sync<Host>() : dual.sync_host();
      for (std::size_t i = 0; i < model.size(); ++i)
        dual.view_host()(i) = dual.view_host()(i) * 7 + step;
      names_spaces ? dual.template modify<Host>() : dual.modify_host();
      expect_count("need_sync() of the device", dual.template need_sync<Device>(),
                   dual.need_sync_device());
    } else if (action == "write_device") {
      names_spaces ? dual.template sync<Device>() : dual.sync_device();
      int* const data = dual.view_device().data();
      Kokkos::parallel_for(
          "assay::test::dual", Range<Exec>(0, std::ssize(model)),
          KOKKOS_LAMBDA(Index i) { data[i] = data[i] * 7 + step; });
      names_spaces ? dual.template modify<Device>() : dual.modify_device();
    } else if (action == "realloc") {
      c.known_defect("dualview-realloc-leaves-the-host",
                     step % 2 == 0 && std::ranges::count(model, 0) < std::ssize(model));
      model.assign(model.size() + step % 2, 0);
      dual.realloc(model.size());
    } else {
      model.resize(action == "grow" ? model.size() + 3 : model.size() / 2);
      dual.resize(model.size());
      was_resized = true;
    }
  }
  dual.sync_host();
  dual.sync_device();
  expect_count("the extent", dual.extent(0), model.size());
  const int* const on_host = dual.view_host().data();
  expect_equal("the device's side", read_memory(c, dual.view_device().data(), model.size()), model);
  expect_equal("the host's side", std::vector(on_host, on_host + model.size()), model);
  c.known_defect("dualview-resize-leaves-a-flag", was_resized);
  c.expect(!dual.need_sync_host() && !dual.need_sync_device(),
           "it needs a sync after both were made");
  dual.modify_host();
  dual.clear_sync_state();
  c.expect(!dual.need_sync_device(), "it needs a sync after clear_sync_state()");
  if constexpr (!std::is_same_v<typename Host::memory_space, typename Device::memory_space>) {
    using Dual = decltype(dual);
    expect_count("the host's number", Dual::template get_device_side<Host>(), 0);
    expect_count("the device's number", Dual::template get_device_side<Device>(), 1);
  }
}

template <class View>
struct NumberDynRank {
  View view;

  KOKKOS_FUNCTION void operator()(Index number) const {
    Index at[7] = {}, rest = number;
    for (int d = 6; d >= 0; --d) {
      if (d >= static_cast<int>(view.rank())) continue;
      at[d] = rest % view.extent_int(d);
      rest /= view.extent_int(d);
    }
    int& element = view.rank() == 1   ? view(at[0])
                   : view.rank() == 2 ? view(at[0], at[1])
                   : view.rank() == 3 ? view(at[0], at[1], at[2])
                   : view.rank() == 4 ? view(at[0], at[1], at[2], at[3])
                   : view.rank() == 5 ? view(at[0], at[1], at[2], at[3], at[4])
                   : view.rank() == 6 ? view(at[0], at[1], at[2], at[3], at[4], at[5])
                                      : view(at[0], at[1], at[2], at[3], at[4], at[5], at[6]);
    element += static_cast<int>(number + 1);
  }
};

template <class View>
void check_dyn_rank_subview(const View& view, const Shape& shape) {
  const Index row = shape.extents[0] - 1, first = shape.extents[2] / 2;
  const auto part =
      Kokkos::subview(view, row, Kokkos::ALL, Kokkos::make_pair(first, shape.extents[2]));
  expect_count("the rank of a subview", part.rank(), 2);
  expect_shape(dyn_rank_shape(part), {{shape.extents[1], shape.extents[2] - first},
                                      {shape.strides[1], shape.strides[2]}});
  expect_count("its offset", part.data() - view.data(),
               row * shape.strides[0] + first * shape.strides[2]);
}

template <class Exec, class Layout>
void check_dyn_rank(Case& c) {
  using View = Kokkos::DynRankView<int, Layout, Exec>;
  const int rank = static_cast<int>(c.one_of("rank", {1, 2, 3, 4, 5, 6, 7}));
  const Shape shape = packed(draw_extents(c, rank, 2000), order_of<Layout>);
  const View view("assay::test::dyn_rank", layout_of<Layout>(shape));
  expect_count("rank()", view.rank(), rank);
  expect_count("size()", view.size(), shape.size());
  expect_equal("the extents", dyn_rank_shape(view).extents, shape.extents);
  Kokkos::parallel_for("assay::test::number", Range<Exec>(0, shape.size()),
                       NumberDynRank<View>{view});
  expect_equal("the elements", read_elements(c, view.data(), shape), one_to(shape.size()));
  if (rank == 3 && shape.size() > 0) check_dyn_rank_subview(view, shape);

  Layout layout = view.layout();
  const View again(view.data(), layout);
  expect_count("the rank of a view made from its layout()", again.rank(), rank);
  c.known_defect("dynrankview-layout-has-a-wrong-stride",
                 std::is_same_v<Layout, Kokkos::LayoutRight> && rank > 1);
  expect_shape(dyn_rank_shape(again), shape);
}

ASSAY_PROPERTY(KokkosContainerViews, DynRankViewHasTheRankOfItsExtents, 300) {
  go_on_with(c, "layout",
             {{"right", check_dyn_rank<Exec, Kokkos::LayoutRight>},
              {"left", check_dyn_rank<Exec, Kokkos::LayoutLeft>}});
}

ASSAY_PROPERTY(KokkosContainerViews, OffsetViewIndexesFromItsBegins, 150) {
  const Shape shape = packed(draw_extents(c, 3, 2000), Order::right);
  Kokkos::Array<std::int64_t, 3> begins{};
  for (int d = 0; d < 3; ++d)
    begins[d] = c.between("begin" + std::to_string(d), -1'000'000, 1'000'000, {0, -1, 4, -1000});
  const Array<int> memory(c, shape.size(), 0);
  using Plain = Kokkos::View<int***, Kokkos::LayoutRight, Exec>;
  const Kokkos::Experimental::OffsetView<int***, Kokkos::LayoutRight, Exec> view(
      Plain(memory.data(), layout_of<Kokkos::LayoutRight>(shape)), begins);
  for (int d = 0; d < 3; ++d) {
    expect_count("begin()", view.begin(d), begins[d]);
    expect_count("end()", view.end(d), begins[d] + shape.extents[d]);
  }
  const Index columns = shape.extents[1], depth = shape.extents[2];
  Kokkos::parallel_for(
      "assay::test::number", Range<Exec>(0, shape.size()), KOKKOS_LAMBDA(Index i) {
        view(begins[0] + i / depth / columns, begins[1] + i / depth % columns,
             begins[2] + i % depth) += static_cast<int>(i + 1);
      });
  expect_equal("the elements", memory.read(), one_to(shape.size()));
  if (shape.size() == 0) return;
  using Kokkos::subview;  // Older versions have it in OffsetView's own namespace.
  const auto row = subview(view, view.end(0) - 1, begins[1], Kokkos::ALL);
  expect_count("begin() of a subview", row.begin(0), begins[2]);
  expect_count("its offset", row.data() - memory.data(), (shape.extents[0] - 1) * shape.strides[0]);
}

ASSAY_PROPERTY(KokkosContainerViews, DynamicViewKeepsItsElementsAsItGrows, 200) {
  const Index chunk = c.between("chunk", 8, 2000, {8, 9, 64, 1000});
  const Index before = c.length("first_size", 1025), after = c.length("second_size", 1025);
  Kokkos::Experimental::DynamicView<int*, Exec> view("assay::test::dynamic", chunk, 1026);
  view.resize_serial(before);
  Kokkos::parallel_for(
      "assay::test::number", Range<Exec>(0, before),
      KOKKOS_LAMBDA(Index i) { view(i) = static_cast<int>(i + 1); });
  Exec().fence();
  view.resize_serial(after);
  expect_count("size()", view.size(), after);
  c.expect(view.allocation_extent() >= view.size(), "allocation_extent() is below size()");
  const Array<int> out(c, after, unwritten);
  int* const copy = out.data();
  Kokkos::parallel_for(
      "assay::test::extend", Range<Exec>(0, after), KOKKOS_LAMBDA(Index i) {
        if (i >= before) view(i) = static_cast<int>(i + 1);
      });
  Kokkos::parallel_for(
      "assay::test::read", Range<Exec>(0, after), KOKKOS_LAMBDA(Index i) { copy[i] = view(i); });
  expect_equal("the elements", out.read(), one_to(after));
}

}  // namespace
}  // namespace assay::test::container
