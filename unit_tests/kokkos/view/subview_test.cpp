// A subview has the chosen elements of its parent, for every mix of indices, ranges and ALL.

#include "kokkos/support/shape.hpp"

namespace assay::test::view {
namespace {

enum Kind { one_index, some, all };

struct Slice {
  Index begin;
  Index end;
};

template <Kind K>
KOKKOS_FUNCTION auto argument(const Slice& slice) {
  if constexpr (K == one_index) {
    return slice.begin;
  } else if constexpr (K == some) {
    return Kokkos::pair<Index, Index>(slice.begin, slice.end);
  } else {
    return Kokkos::ALL;
  }
}

/// What a subview tells of itself.
struct Seen {
  Index offset;
  Index extents[6];
  Index strides[6];
  Index rank;
  bool is_contiguous;
};

template <class Layout, Kind... K>
struct Slicer {
  using Data = typename Stars<int, sizeof...(K)>::Type;
  template <class Exec>
  using Parent = Unmanaged<Data, Exec, Layout>;

  template <class View, std::size_t... D>
  KOKKOS_FUNCTION static Seen slice(const View& parent, const Slice* slices,
                                    std::index_sequence<D...> /*dimensions*/) {
    const auto part = Kokkos::subview(parent, argument<K>(slices[D])...);
    Seen seen{part.data() - parent.data(), {}, {}, part.rank(), part.span_is_contiguous()};
    if constexpr (decltype(part)::rank > 0) {
      for (int d = 0; d < seen.rank; ++d) {
        seen.extents[d] = static_cast<Index>(part.extent(d));
        seen.strides[d] = static_cast<Index>(part.stride(d));
      }
    }
    return seen;
  }

  /// The same code serves every backend, so most mixes are made on the host alone.
  static Seen on_host(Case& /*c*/, int* data, const Shape& shape, const Slice* slices) {
    return slice(Parent<Kokkos::HostSpace>(data, layout_of<Layout>(shape)), slices,
                 std::make_index_sequence<sizeof...(K)>());
  }

  template <class Exec>
  struct Kernel {
    Parent<Exec> parent;
    const Slice* slices;
    Seen* out;

    KOKKOS_FUNCTION void operator()(Index /*only*/) const {
      *out = slice(parent, slices, std::make_index_sequence<sizeof...(K)>());
    }
  };

  template <class Exec>
  static Seen in_kernel(Case& c, int* data, const Shape& shape, const Slice* slices) {
    const Array<Slice> in(c, std::vector(slices, slices + sizeof...(K)));
    const Array<Seen> out(c, 1, Seen{});
    Kokkos::parallel_for(
        "assay::test::subview", Range<Exec>(0, 1),
        Kernel<Exec>{Parent<Exec>(data, layout_of<Layout>(shape)), in.data(), out.data()});
    return out.read()[0];
  }
};

struct Mix {
  std::string name;
  Order order;
  std::vector<Kind> kinds;
  Seen (*take)(Case&, int* data, const Shape&, const Slice*);
};

/// `Exec` is void for a subview that the host makes.
template <class Exec, class Layout, Kind... K>
Mix mix() {
  const char* const orders[] = {"right", "left", "stride"};
  [[maybe_unused]] const char* const kinds[] = {"_index", "_range", "_all"};
  Mix made{(std::string(orders[static_cast<int>(order_of<Layout>)]) + ... + kinds[K]),
           order_of<Layout>,
           {K...},
           nullptr};
  if constexpr (std::is_void_v<Exec>) {
    made.take = Slicer<Layout, K...>::on_host;
  } else {
    made.take = Slicer<Layout, K...>::template in_kernel<Exec>;
  }
  return made;
}

template <class Layout, int Rank, Kind... Chosen>
void add_every_mix(std::vector<Mix>& mixes) {
  if constexpr (sizeof...(Chosen) == Rank) {
    mixes.push_back(mix<void, Layout, Chosen...>());
  } else {
    add_every_mix<Layout, Rank, Chosen..., one_index>(mixes);
    add_every_mix<Layout, Rank, Chosen..., some>(mixes);
    add_every_mix<Layout, Rank, Chosen..., all>(mixes);
  }
}

void check_subview(Case& c, const std::vector<Mix>& mixes) {
  const Mix chosen = pick(c, "arguments", mixes);
  std::vector<Index> extents(chosen.kinds.size());
  for (std::size_t d = 0; d < chosen.kinds.size(); ++d)
    extents[d] = c.between("extent" + std::to_string(d), 1, 6, {1, 3, 4});
  const Shape parent =
      chosen.order == Order::any ? draw_strides(c, extents, "") : packed(extents, chosen.order);
  std::vector<Slice> slices;
  Shape expected;
  Index offset = 0;
  for (std::size_t d = 0; d < extents.size(); ++d) {
    Slice slice{0, extents[d]};
    const Index last = extents[d] - 1;
    if (chosen.kinds[d] != all)
      slice.begin = c.between("begin" + std::to_string(d), 0, last, {0, 1, last});
    if (chosen.kinds[d] == some) {
      slice.end = c.between("end" + std::to_string(d), slice.begin, extents[d],
                            {extents[d], last, slice.begin + 1, slice.begin});
    }
    slices.push_back(slice);
    offset += slice.begin * parent.strides[d];
    if (chosen.kinds[d] == one_index) continue;
    expected.extents.push_back(slice.end - slice.begin);
    expected.strides.push_back(parent.strides[d]);
  }
  std::vector<int> never_touched(parent.span());
  const Seen seen = chosen.take(c, never_touched.data(), parent, slices.data());
  expect_shape({{seen.extents, seen.extents + seen.rank}, {seen.strides, seen.strides + seen.rank}},
               expected);
  if (expected.size() == 0) return;
  expect_equal("the offset of its first element", seen.offset, offset);
  // Saying "no" of a subview that happens to be contiguous costs only speed.
  c.expect(!seen.is_contiguous || expected.span() == expected.size(),
           "span_is_contiguous() is true, but there are gaps");
}

std::vector<Mix> every_small_mix() {
  std::vector<Mix> mixes;
  add_every_mix<Kokkos::LayoutRight, 3>(mixes);
  add_every_mix<Kokkos::LayoutLeft, 3>(mixes);
  add_every_mix<Kokkos::LayoutStride, 2>(mixes);
  return mixes;
}

ASSAY_TEST_SUITE(KokkosViewSubview, Backends);

ASSAY_PROPERTY(KokkosViewSubview, HasTheChosenElements, 2000) {
  static const std::vector<Mix> mixes = every_small_mix();
  check_subview(c, mixes);
}

ASSAY_PROPERTY(KokkosViewSubview, HasTheChosenElementsInAKernel, 200) {
  check_subview(c, {mix<Exec, Kokkos::LayoutRight, some, all, some>(),
                    mix<Exec, Kokkos::LayoutLeft, some, one_index, all, some>(),
                    mix<Exec, Kokkos::LayoutRight, one_index, some, all, one_index, some, all>(),
                    mix<Exec, Kokkos::LayoutStride, all, one_index, some, some, one_index>()});
}

}  // namespace
}  // namespace assay::test::view
