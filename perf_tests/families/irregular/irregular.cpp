// Memory that is reached through indices: gathers, scatters, a histogram and a sparse product.

#include "families/add_native.hpp"
#include "families/irregular/histograms.hpp"
#include "families/irregular/tuned.hpp"
#include "native/algorithms.hpp"

namespace assay::bench::irregular {

using Range = Kokkos::RangePolicy<Backend>;

/// Over views or over pointers.
template <bool Gathers, class Places, class Values>
struct Permute {
  Places places;
  Values in, out;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if constexpr (Gathers) {
      out[i] = in[places[i]];
    } else {
      out[places[i]] = in[i];
    }
  }
};

/// The rate of scattered accesses depends on the pages that the arrays happen to get.
constexpr double scattered_drift = 0.1;

template <bool Gathers>
void add_permuting(Family& family, const char* name) {
  using Data = Permuting<Gathers>;
  const Index size = usual_size(family, 8, 20);  // The shuffled array alone must exceed the cache.
  auto operation =
      through_memory<Data>(name, "double", size, 20 * size, 20 * size, Data::reference(size));
  operation.drift = scattered_drift;
  family.add(operation, variants::kokkos(), [size](const Data& d) {
    Kokkos::parallel_for("assay::irregular::permute", Range(0, size),
                         Permute<Gathers, Array<int>, Array<double>>{d.places, d.in, d.out});
  });
  add_native(family, operation, [size](auto& peers, const Data& d) {
    peers.for_each(size,
                   Permute<Gathers, int*, double*>{d.places.data(), d.in.data(), d.out.data()});
  });
}

void multiply_row_by_row(const SparseProduct& p) {
  Kokkos::parallel_for(
      "assay::spmv::rows", Range(0, p.y.size()), KOKKOS_LAMBDA(Index row) {
        double sum = 0;
        for (Index k = p.starts(row); k < p.starts(row + 1); ++k) {
          sum += p.values(k) * p.x(p.columns(k));
        }
        p.y(row) = sum;
      });
}

/// Its size is the number of entries.
void add_spmv(Family& family) {
  const auto wanted = static_cast<double>(usual_size(family, 12, 14));
  const auto rows = static_cast<Index>(std::ceil(wanted / Bands::entries_per_row));
  const Index entries = Bands::start(rows);
  const Index moved = 12 * entries + 24 * rows;
  auto spmv = through_memory<SparseProduct>("spmv", "double", entries, moved, moved,
                                            writes(&SparseProduct::y, BandsProduct{{rows}}));
  spmv.inputs = made_from<SparseProduct>(rows);
  spmv.intensity = 2.0 * static_cast<double>(entries) / static_cast<double>(moved);
  family.add(spmv, variants::kokkos(), multiply_row_by_row);
  add_native(family, spmv, [rows](auto& peers, const SparseProduct& p) {
    const native::SparseMatrix matrix{rows, p.starts.data(), p.columns.data(), p.values.data()};
    native::multiply(peers, matrix, p.x.data(), p.y.data());
  });
  family.add(spmv, variants::tuned("vector lanes for each row"), multiply_with_vector_lanes);
}

void add_rows(Family& family) {
  add_permuting<true>(family, "gather");
  add_permuting<false>(family, "scatter");
  add_histograms(family);
  add_spmv(family);
}

const Registration registration("irregular", add_rows, 110);

}  // namespace assay::bench::irregular
