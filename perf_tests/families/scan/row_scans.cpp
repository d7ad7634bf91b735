#include "families/scan/row_scans.hpp"

#include <assay/scan.hpp>

#include "families/add_native.hpp"
#include "families/mdrange/grid.hpp"

namespace assay::bench::scan {

using Matrix = Field<2, Kokkos::LayoutRight>;
using Policy = Kokkos::TeamPolicy<Backend>;

/// Each row's input is made backwards from its result, which is GridValue.
struct RowsToScan {
  struct Input {
    int length;
    KOKKOS_FUNCTION Index operator()(Index i) const {
      return GridValue()(i) - (static_cast<int>(i) % length == 0 ? 0 : GridValue()(i - 1));
    }
  };

  Array<double> flat_in, flat_out;
  Matrix in, out;

  RowsToScan(Index rows, int length)
      : flat_in(make_array<double>("assay::row_scans::in", rows * length, Input{length})),
        flat_out(make_array<double>("assay::row_scans::out", rows * length, Poison<double>())),
        in(flat_in.data(), rows, length),
        out(flat_out.data(), rows, length) {}
};

/// A thread for each row, whose vector lanes scan it. That is Kokkos's fastest way on a GPU.
struct ScanInLanes {
  static constexpr int rows_per_team = on_host ? 64 : 4;
  Matrix in, out;

  KOKKOS_FUNCTION void operator()(const Policy::member_type& team) const {
    const int first = team.league_rank() * rows_per_team;
    const int end = Kokkos::min(first + rows_per_team, in.extent_int(0));
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, first, end), [&](int row) {
      Kokkos::parallel_scan(Kokkos::ThreadVectorRange(team, in.extent_int(1)),
                            [&](int k, double& running, bool is_final) {
                              running += in(row, k);
                              if (is_final) out(row, k) = running;
                            });
    });
  }
};

void add_row_scans(Family& family) {
  for (const int length : {72, 128, 1000}) {
    const Index rows = detail::ceil_div(usual_size(family, 16, 16), length);
    const Index size = rows * length;
    auto operation = through_memory<RowsToScan>("rows_", "double", size, 16 * size, 16 * size,
                                                writes(&RowsToScan::flat_out, GridValue()));
    operation.name += std::to_string(length);
    operation.inputs = made_from<RowsToScan>(rows, length);
    family.add(operation, variants::kokkos(), [rows](const RowsToScan& d) {
      constexpr int together = ScanInLanes::rows_per_team;
      const Policy policy(static_cast<int>(detail::ceil_div(rows, together)),
                          on_host ? 1 : together, on_host ? 1 : 32);
      Kokkos::parallel_for("assay::row_scans::kokkos", policy, ScanInLanes{d.in, d.out});
    });
    add_native(family, operation, [rows, length](auto& peers, const RowsToScan& d) {
      peers.row_scans(d.in.data(), rows, length, d.out.data());
    });
    family.add(operation, variants::tuned("assay::row_scans"),
               [](const RowsToScan& d) { row_scans(Backend(), d.in, d.out); });
    family.add(operation, {"reproducible"},
               [](const RowsToScan& d) { row_scans<Order::reproducible>(Backend(), d.in, d.out); });
  }
}

}  // namespace assay::bench::scan
