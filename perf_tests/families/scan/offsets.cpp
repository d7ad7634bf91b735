#include "families/scan/offsets.hpp"

#include <assay/scan.hpp>

#include "families/add_native.hpp"
#include "families/usual_size.hpp"
#include "native/algorithms.hpp"

namespace assay::bench::scan {

/// The counts are 0 or 1, so that no total outgrows an int.
struct Counts {
  struct Offset {
    KOKKOS_FUNCTION Index operator()(Index i) const { return i / 2 + (i % 2) * noise(i, 0, 1); }
  };
  struct Count {
    KOKKOS_FUNCTION Index operator()(Index i) const { return Offset()(i + 1) - Offset()(i); }
  };

  Array<int> with_a_spare, counts, out;

  explicit Counts(Index size)
      : with_a_spare(make_array<int>("assay::offsets::counts", size + 1, Count())),
        counts(with_a_spare.data(), size),
        out(make_array<int>("assay::offsets::out", size + 1, Poison<int>())) {}
};

void offsets_in_kokkos(const Counts& d) {
  const Array<int> counts = d.with_a_spare, out = d.out;
  int total = 0;
  Kokkos::parallel_scan(
      "assay::offsets::kokkos", Kokkos::RangePolicy<Backend>(0, out.size()),
      KOKKOS_LAMBDA(int i, int& running, bool is_final) {
        if (is_final) out(i) = running;
        running += counts(i);
      },
      total);
}

void add_offsets(Family& family) {
  const Index size = usual_size(family, 8, 8);
  auto operation = through_memory<Counts>("offsets", "int32", size, 8 * size, 8 * size,
                                          writes(&Counts::out, Counts::Offset()));
  operation.by_default = false;
  family.add(operation, variants::kokkos(), offsets_in_kokkos);
  add_native(family, operation, [size](auto& peers, const Counts& d) {
    native::offsets(peers, d.counts.data(), size, d.out.data());
  });
  family.add(operation, variants::tuned("assay::offsets"),
             [](const Counts& d) { assay::offsets(Backend(), d.counts, d.out); });
}

}  // namespace assay::bench::scan
