// Loops and reductions over an MDRangePolicy.

#include <assay/reduce.hpp>

#include "families/add_native.hpp"
#include "families/mdrange/boxes.hpp"
#include "families/mdrange/tuned.hpp"
#include "families/reduce/sum_data.hpp"
#include "families/stream/data.hpp"
#include "native/grids.hpp"

namespace assay::bench::mdrange {

using OwnLayout = Backend::array_layout;
constexpr bool own_is_left = std::is_same_v<OwnLayout, Kokkos::LayoutLeft>;
using OtherLayout = std::conditional_t<own_is_left, Kokkos::LayoutRight, Kokkos::LayoutLeft>;

template <int Rank, class Layout = OwnLayout>
void add_copy(Family& family, const char* name) {
  const Extents<Rank> n = extents_for<Rank>(usual_size(family, 16, 16));
  const Index size = points_in(n);
  const auto copy = through_memory<CopyData>(name, "double", size, 16 * size, 16 * size,
                                             writes(&CopyData::out, GridValue()));
  const auto loop_over = [n](const CopyData& d) {
    return CopyPoint<Field<Rank, Layout>>{as_field<Layout>(d.in, n), as_field<Layout>(d.out, n)};
  };
  family.add(copy, variants::kokkos(), [=](const CopyData& d) {
    const auto loop = loop_over(d);
    Kokkos::parallel_for("assay::mdrange::copy", whole_of(loop.out), loop);
  });
  add_native(family, copy, [size](auto& peers, const CopyData& d) {
    peers.for_each(size, StreamLoop<Copy, double*>{d.in.data(), nullptr, d.out.data()});
  });
  if constexpr (Rank == 3 && std::is_same_v<Layout, OwnLayout>) {
    family.add(copy, variants::tuned(point_loop_spelling), [=](const CopyData& d) {
      const auto loop = loop_over(d);
      for_each_point_of(loop.out, loop);
    });
  } else {
    family.add(copy, variants::tuned("one flat loop"), [=](const CopyData& d) {
      const auto loop = loop_over(d);
      copy_in_one_flat_loop(loop.in, loop.out);
    });
  }
}

/// The Laplacian on seven points.
struct Stencil {
  Field<3> in, out;

  KOKKOS_FUNCTION void operator()(int i, int j, int k) const {
    out(i, j, k) = in(i, j + 1, k + 1) + in(i + 2, j + 1, k + 1) + in(i + 1, j, k + 1) +
                   in(i + 1, j + 2, k + 1) + in(i + 1, j + 1, k) + in(i + 1, j + 1, k + 2) -
                   6 * in(i + 1, j + 1, k + 1);
  }
};

struct NativeStencil {
  Halo halo;
  const double* __restrict__ in;
  double* __restrict__ out;

  KOKKOS_FUNCTION void operator()(int x, int y, int z) const {
    const double* const at = in + halo.outer(x, y, z);
    out[halo.inner(x, y, z)] = at[-1] + at[1] + at[-halo.line()] + at[halo.line()] +
                               at[-halo.plane()] + at[halo.plane()] - 6 * at[0];
  }
};

struct StencilExpected {
  Halo halo;

  KOKKOS_FUNCTION Index operator()(Index position) const {
    const Index centre = halo.outer_of(position);
    const auto bend = [centre](Index step) {
      return GridValue()(centre - step) - 2 * GridValue()(centre) + GridValue()(centre + step);
    };
    return bend(1) + bend(halo.line()) + bend(halo.plane());
  }
};

void add_stencil(Family& family) {
  Operation<HaloData> stencil = HaloData::operation<StencilExpected>(family, "stencil");
  stencil.intensity = 7.0 / 16;
  family.add(stencil, variants::kokkos(), [](const HaloData& d) {
    Kokkos::parallel_for("assay::mdrange::stencil", whole_of(d.out_field()),
                         Stencil{d.in_field(), d.out_field()});
  });
  add_native(family, stencil, [](auto& peers, const HaloData& d) {
    native::for_each_point(peers, d.halo.nx, d.halo.ny, d.halo.nz,
                           NativeStencil{d.halo, d.in.data(), d.out.data()});
  });
  family.add(stencil, variants::tuned(point_loop_spelling), [](const HaloData& d) {
    for_each_point_of(d.out_field(), Stencil{d.in_field(), d.out_field()});
  });
}

void add_reduce(Family& family) {
  using Data = SumData<double, Backend>;
  const Extents<3> n = extents_for<3>(usual_size(family, 8, 16));
  Operation<Data> reduce = Data::sum_operation("double", points_in(n));
  reduce.name = "reduce";
  reduce.should_exceed_cache = true;
  family.add(reduce, variants::kokkos(),
             [n](const Data& d) { return sum_over_mdrange(as_field(d.a, n)); });
  add_native(family, reduce,
             [](auto& peers, const Data& d) { return peers.sum(d.a.data(), std::ssize(d.a)); });
  family.add(reduce, variants::tuned(sum_spelling),
             [n](const Data& d) { return assay::sum(Backend(), as_field(d.a, n)); });
}

void add_rows(Family& family) {
  add_copy<3>(family, "copy");
  add_copy<3, OtherLayout>(family, own_is_left ? "copy_right" : "copy_left");
  add_copy<2>(family, "copy_2d");
  add_copy<6>(family, "copy_6d");
  add_stencil(family);
  add_reduce(family);
  add_boxes(family);
}

const Registration registration("mdrange", add_rows, 90);

}  // namespace assay::bench::mdrange
