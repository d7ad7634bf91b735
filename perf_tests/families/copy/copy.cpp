// Kokkos::deep_copy: between the host and the device, between layouts, and of one value.

#include "families/add_native.hpp"
#include "families/copy/tuned.hpp"
#include "families/mdrange/tuned.hpp"
#include "families/stream/data.hpp"
#include "native/grids.hpp"
#include "native/memory.hpp"

namespace assay::bench::copy {

enum class Way : std::uint8_t { to_device, to_host };

template <Way W, class HostSpace>
struct Transfer {
  using DeviceSpace = Backend::memory_space;
  using Sender = std::conditional_t<W == Way::to_device, HostBackend, Backend>;
  using Receiver = std::conditional_t<W == Way::to_device, Backend, HostBackend>;
  Kokkos::View<double*, std::conditional_t<W == Way::to_device, HostSpace, DeviceSpace>> from;
  Kokkos::View<double*, std::conditional_t<W == Way::to_device, DeviceSpace, HostSpace>> to;

  explicit Transfer(Index size)
      : from(Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::copy::from"), size),
        to(Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::copy::to"), size) {
    fill<Sender>(from, GridValue());
    Kokkos::fence("assay::copy");
  }

  /// It counts each byte once.
  static Operation<Transfer> operation(Index size) {
    auto transfer =
        through_memory<Transfer>(W == Way::to_device ? "to_device" : "to_host", "double", size,
                                 8 * size, 16 * size, writes<Receiver>(&Transfer::to, GridValue()));
    transfer.has_peak = false;
    transfer.drift = on_host ? 0 : 0.15;
    // The host's cores copy pageable memory to a pinned buffer first.
    transfer.measures_neighbours = !on_host && std::is_same_v<HostSpace, Kokkos::HostSpace>;
    return transfer;
  }
};

template <Way W>
void add_transfer(Family& family) {
  using Pageable = Transfer<W, Kokkos::HostSpace>;
  using Pinned = Transfer<W, Kokkos::SharedHostPinnedSpace>;
  const Index size =
      std::min<Index>(family.sizes().out_of_cache(Index{1} << 24, 8, 16), 2'000'000'000);
  const auto with_kokkos = [](const auto& d) { Kokkos::deep_copy(d.to, d.from); };
  const auto without_kokkos = [size](auto& peers, const auto& d) {
    native::copy(peers, d.from.data(), size, d.to.data());
  };
  family.add(Pageable::operation(size), variants::kokkos(), with_kokkos);
  if (!on_host) {
    add_native(family, Pageable::operation(size), without_kokkos, {"native_pageable"});
    family.add(Pinned::operation(size), variants::tuned("pinned host memory"), with_kokkos);
  }
  add_native(family, Pinned::operation(size), without_kokkos);
}

struct InteriorExpected {
  Halo halo;
  KOKKOS_FUNCTION Index operator()(Index i) const { return GridValue()(halo.outer_of(i)); }
};

struct NativeInterior {
  Halo halo;
  const double* __restrict__ in;
  double* __restrict__ out;

  KOKKOS_FUNCTION void operator()(int x, int y, int z) const {
    out[halo.inner(x, y, z)] = in[halo.outer(x, y, z)];
  }
};

void add_strided(Family& family) {
  const Operation<HaloData> strided = HaloData::operation<InteriorExpected>(family, "strided");
  family.add(strided, variants::kokkos(), [](const HaloData& d) {
    Kokkos::deep_copy(Backend(), d.out_field(), interior_of(d.in_field()));
  });
  add_native(family, strided, [](auto& peers, const HaloData& d) {
    native::for_each_point(peers, d.halo.nx, d.halo.ny, d.halo.nz,
                           NativeInterior{d.halo, d.in.data(), d.out.data()});
  });
  family.add(strided, variants::tuned(point_loop_spelling), [](const HaloData& d) {
    const auto interior = interior_of(d.in_field());
    for_each_point_of(d.out_field(),
                      CopyPoint<decltype(interior), Field<3>>{interior, d.out_field()});
  });
}

/// Of `columns` lines of `rows` elements.
struct TransposeExpected {
  int rows, columns;

  KOKKOS_FUNCTION Index operator()(Index i) const {
    const auto position = static_cast<int>(i);
    return GridValue()(Index{position % columns} * rows + position / columns);
  }
};

void add_transpose(Family& family) {
  // Not square, so that rows and columns can't be mixed up unnoticed.
  const Index wanted = usual_size(family, 16, 16);
  const int rows = extents_for<2>(wanted / 2)[0];
  const auto columns = static_cast<int>(detail::ceil_div(wanted, rows));
  const Index size = Index{rows} * columns;
  const auto transpose =
      through_memory<CopyData>("transpose", "double", size, 16 * size, 16 * size,
                               writes(&CopyData::out, TransposeExpected{rows, columns}));
  using Left = Field<2, Kokkos::LayoutLeft>;
  using Right = Field<2, Kokkos::LayoutRight>;
  family.add(transpose, variants::kokkos(), [=](const CopyData& d) {
    Kokkos::deep_copy(Backend(), Right(d.out.data(), rows, columns),
                      Left(d.in.data(), rows, columns));
  });
  add_native(family, transpose, [=](auto& peers, const CopyData& d) {
    native::transpose(peers, d.in.data(), rows, columns, d.out.data());
  });
  family.add(transpose, variants::tuned("a tile in team scratch"), [=](const CopyData& d) {
    transpose_through_scratch(Left(d.in.data(), rows, columns), Right(d.out.data(), rows, columns));
  });
}

void add_fill(Family& family) {
  const Index size = usual_size(family, 8, 16);
  const auto set = through_memory<CopyData>("fill", "double", size, 8 * size, 16 * size,
                                            writes(&CopyData::out, StreamExpected<double, Set>()));
  family.add(set, variants::kokkos(),
             [](const CopyData& d) { Kokkos::deep_copy(Backend(), d.out, double{stream_scalar}); });
  add_native(family, set, [size](auto& peers, const CopyData& d) {
    peers.for_each(size, StreamLoop<Set, double*>{nullptr, nullptr, d.out.data()});
  });
  family.add(set, variants::tuned("a pack for each thread"),
             [](const CopyData& d) { fill_in_packs(d.out, double{stream_scalar}); });
}

void add_rows(Family& family) {
  add_transfer<Way::to_device>(family);
  add_transfer<Way::to_host>(family);
  add_strided(family);
  add_transpose(family);
  add_fill(family);
}

const Registration registration("copy", add_rows, 100);

}  // namespace assay::bench::copy
