// What views cost: slicing them, indexing them, and touching them for the first time.

#include <assay/reshape.hpp>

#include "families/add_native.hpp"
#include "families/launch/tuned.hpp"
#include "families/view/indexing.hpp"
#include "families/view/slices.hpp"
#include "native/memory.hpp"

namespace assay::bench::view {

using Range = detail::Range<Backend>;
using Data = StreamData<double, Backend>;
using Scaled = StreamExpected<double, Scale>;

Operation<Data> scaling(const char* name, Index size) {
  const double array_bytes = static_cast<double>(size) * sizeof(double);
  return {.name = name,
          .type = "double",
          .size = size,
          .work = bytes(2 * array_bytes),
          .footprint = 3 * array_bytes,
          .reference = writes(&Data::out, Scaled()),
          .should_exceed_cache = true};
}

template <class Loop>
void run_over_columns(const Loop& loop) {
  Kokkos::parallel_for("assay::view::subview", Range(0, loop.threads()), loop);
}

/// The library's subview against index arithmetic.
void add_subview(Family& family) {
  constexpr int levels = 32;
  const Index wanted = family.sizes().out_of_cache(on_host ? 1 << 24 : 64'000'000, 16, 24);
  const Index columns = std::max<Index>(1, wanted / fields / levels);
  const Operation<Data> subview = scaling("subview", columns * fields * levels);
  const auto shaped = [columns](const Array<double>& flat) -> Columns {
    return reshape<double***>(flat, columns, int{fields}, int{levels});
  };
  family.add(subview, variants::kokkos(), [=](const Data& d) {
    run_over_columns(ScaleColumns<IndexArithmetic, levels>{shaped(d.a), shaped(d.out)});
  });
  family.add(subview, variants::tuned(), [=](const Data& d) {
    run_over_columns(ScaleColumns<AssaySubview, levels>{shaped(d.a), shaped(d.out)});
  });
}

/// Its slices are so short that their cost shows.
void add_kokkos_subview(Family& family) {
  constexpr int levels = 4;
  const Index columns = detail::ceil_div(usual_size(family, 16, 16), Index{fields} * levels);
  const Index size = columns * fields * levels;
  const Operation<OwnedColumns> operation{.name = "kokkos_subview",
                                          .type = "double",
                                          .size = size,
                                          .work = bytes(16 * size),
                                          .inputs = made_from<OwnedColumns>(columns, levels),
                                          .reference = writes(&OwnedColumns::flat_out, Scaled()),
                                          .should_exceed_cache = true};
  family.add(operation, variants::kokkos(), [](const OwnedColumns& d) {
    run_over_columns(ScaleColumns<KokkosSubview, levels>{d.in, d.out});
  });
  family.add(operation, {"unmanaged", Role::other, "unmanaged Views"}, [](const OwnedColumns& d) {
    run_over_columns(ScaleColumns<KokkosSubview, levels, UnmanagedColumns>{d.in, d.out});
  });
  add_native(family, operation, [](auto& peers, const OwnedColumns& d) {
    const ScaleColumns<IndexArithmetic, levels, UnmanagedColumns> loop{d.in, d.out};
    peers.for_each(loop.threads(), loop);
  });
  family.add(operation, variants::tuned("assay::subview"), [](const OwnedColumns& d) {
    run_over_columns(ScaleColumns<AssaySubview, levels>{d.in, d.out});
  });
}

void add_index_6d(Family& family) {
  const Index cells = detail::ceil_div(usual_size(family, 16, 24), elements_in_a_6d_cell);
  const Operation<Data> operation = scaling("index_6d", cells * elements_in_a_6d_cell);
  family.add(operation, variants::kokkos(), [cells](const Data& d) {
    const auto shaped = [=](const auto& flat) { return Cells6(flat.data(), cells, 2, 2, 2, 2, 2); };
    Kokkos::parallel_for("assay::view::index_6d", Range(0, cells),
                         ScaleCells6<Cells6>{shaped(d.a), shaped(d.out)});
  });
  add_native(family, operation, [cells](auto& peers, const Data& d) {
    const auto edge = static_cast<int>(std::ssize(d.a) / cells / 16);  // Known only at run time.
    peers.for_each(
        cells, ScaleCells6<PointerCells6>{{d.a.data(), cells, edge}, {d.out.data(), cells, edge}});
  });
  family.add(operation, variants::tuned("extents in the type"), [cells](const Data& d) {
    const auto shaped = [=](const auto& flat) { return FixedCells6(flat.data(), cells); };
    Kokkos::parallel_for("assay::view::fixed_6d", Range(0, cells),
                         ScaleCells6<FixedCells6>{shaped(d.a), shaped(d.out)});
  });
}

template <class Views>
void scale_nodes(const Data& d) {
  const Index cells = std::ssize(d.a) / nodes_in_a_cell;
  const auto shaped = [=](const Array<double>& flat) {
    return typename Views::Cells(flat.data(), cells, int{nodes_in_a_cell});
  };
  Kokkos::parallel_for("assay::view::dyn_rank", Range(0, cells),
                       ScaleNodes<Views>{shaped(d.a), shaped(d.out)});
}

void add_dyn_rank(Family& family) {
  const Operation<Data> operation =
      scaling("dyn_rank", detail::round_up(usual_size(family, 16, 24), nodes_in_a_cell));
  family.add(operation, variants::kokkos(), scale_nodes<WithDynamicRank>);
  add_native(family, operation, [](auto& peers, const Data& d) {
    peers.for_each(std::ssize(d.a), StreamLoop<Scale, double*>{d.a.data(), nullptr, d.out.data()});
  });
  family.add(operation, variants::tuned("a View of fixed rank"), scale_nodes<WithFixedRank>);
}

/// An array that each run allocates and writes. It is freed between runs.
struct Fresh {
  Index size;
  Array<double> array = {};
  std::shared_ptr<double[]> native_memory = {};

  explicit Fresh(Index count) : size(count) {}
};

struct FirstValue {
  KOKKOS_FUNCTION Index operator()(Index i) const { return i + 1; }
};

struct WriteFirstValues {
  double* out;
  KOKKOS_FUNCTION void operator()(Index i) const { out[i] = static_cast<double>(FirstValue()(i)); }
};

Trial writes_a_fresh_array(Fresh& d, RunVariant run) {
  // The allocator may hand out the same memory again, so the old values must go first.
  const auto spoil = [&d] {
    poison(d.array);
    Backend().fence("assay::view::first_touch");
  };
  return {.poison = spoil,
          .run = std::move(run),
          .check = [&d]() -> Fault {
            if (std::ssize(d.array) != d.size) return "no array of the right size was allocated";
            return check_elements(d.array, FirstValue());
          },
          .reset =
              [&d, spoil] {
                spoil();
                d = Fresh(d.size);
              }};
}

void add_first_touch(Family& family) {
  const Index size = usual_size(family, 8, 8);
  auto operation = through_memory<Fresh>("first_touch", "double", size, 8 * size, 8 * size,
                                         writes_a_fresh_array);
  // Most of its time is the operating system's or the driver's, which find the pages.
  operation.drift = 0.3;
  const auto write = [size](Fresh& d, const Array<double>& allocated) {
    d.array = allocated;
    Kokkos::parallel_for("assay::view::first_touch", Range(0, size),
                         WriteFirstValues{allocated.data()});
  };
  family.add(operation, variants::kokkos(),
             [=](Fresh& d) { write(d, Array<double>("assay::view::fresh", size)); });
  add_native(family, operation, [size](auto& peers, Fresh& d) {
    d.native_memory = native::allocate(peers, size);
    d.array = Array<double>(d.native_memory.get(), size);
    peers.for_each(size, WriteFirstValues{d.native_memory.get()});
  });
  family.add(operation, variants::tuned(uninitialized_spelling),
             [=](Fresh& d) { write(d, allocate_uninitialized(size)); });
}

void add_rows(Family& family) {
  add_subview(family);
  add_kokkos_subview(family);
  add_index_6d(family);
  add_dyn_rank(family);
  add_first_touch(family);
}

const Registration registration("view", add_rows, 60);

}  // namespace assay::bench::view
