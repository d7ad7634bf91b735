#include "families/scan/row_scans.hpp"

#include <assay/scan.hpp>

#include "families/add_native.hpp"
#include "families/usual_size.hpp"

namespace assay::bench::scan {

using Policy = Kokkos::TeamPolicy<Backend>;

template <class T, class Layout>
using Matrix = Kokkos::View<T**, Layout, Backend::memory_space>;

/// So small that the difference of any two is exact in a T.
template <class T>
struct Result {
  KOKKOS_FUNCTION Index operator()(Index i) const { return noise(i, 0, 5 * sizeof(T)); }
};

/// Each row's input is made backwards from its result.
template <class T, class Layout>
struct RowsToScan {
  static constexpr bool is_right = std::is_same_v<Layout, Kokkos::LayoutRight>;

  struct Input {
    int rows, length;
    KOKKOS_FUNCTION Index operator()(Index i) const {
      const bool is_first = is_right ? static_cast<int>(i) % length == 0 : i < rows;
      return Result<T>()(i) - (is_first ? 0 : Result<T>()(i - (is_right ? 1 : rows)));
    }
  };

  Array<T> flat_in, flat_out;
  Matrix<T, Layout> in, out;

  RowsToScan(Index rows, int length)
      : flat_in(make_array<T>("assay::row_scans::in", rows * length,
                              Input{static_cast<int>(rows), length})),
        flat_out(make_array<T>("assay::row_scans::out", rows * length, Poison<T>())),
        in(flat_in.data(), rows, length),
        out(flat_out.data(), rows, length) {}
};

/// A thread for each row, whose vector lanes scan it. That is Kokkos's fastest way on a GPU.
template <class T, class Layout>
struct ScanInLanes {
  static constexpr int rows_per_team = on_host ? 64 : 4;
  Matrix<T, Layout> in, out;

  KOKKOS_FUNCTION void operator()(const Policy::member_type& team) const {
    const int first = team.league_rank() * rows_per_team;
    const int end = Kokkos::min(first + rows_per_team, in.extent_int(0));
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, first, end), [&](int row) {
      Kokkos::parallel_scan(Kokkos::ThreadVectorRange(team, in.extent_int(1)),
                            [&](int k, T& running, bool is_final) {
                              running += in(row, k);
                              if (is_final) out(row, k) = running;
                            });
    });
  }
};

template <class T, class Layout>
void add_width(Family& family, const std::string& name, Index width, bool by_default) {
  using Data = RowsToScan<T, Layout>;
  constexpr Index moved = 2 * sizeof(T);
  const Index wanted = usual_size(family, moved, moved + 1);
  const auto length = static_cast<int>(std::min(width, wanted));
  const Index rows = detail::ceil_div(wanted, length);
  const Index size = rows * length;
  auto operation =
      through_memory<Data>(name.c_str(), sizeof(T) == 4 ? "float" : "double", size, moved * size,
                           moved * size, writes(&Data::flat_out, Result<T>()));
  operation.inputs = made_from<Data>(rows, length);
  operation.by_default = by_default;
  family.add(operation, variants::kokkos(), [rows](const Data& d) {
    constexpr int together = ScanInLanes<T, Layout>::rows_per_team;
    const Policy policy(static_cast<int>(detail::ceil_div(rows, together)), on_host ? 1 : together,
                        on_host ? 1 : 32);
    Kokkos::parallel_for("assay::row_scans::kokkos", policy, ScanInLanes<T, Layout>{d.in, d.out});
  });
  if constexpr (Data::is_right) {
    add_native(family, operation, [rows, length](auto& peers, const Data& d) {
      peers.row_scans(d.in.data(), rows, length, d.out.data());
    });
  }
  family.add(operation, variants::tuned("assay::row_scans"),
             [](const Data& d) { row_scans(Backend(), d.in, d.out); });
  family.add(operation, {"reproducible"},
             [](const Data& d) { row_scans<Order::reproducible>(Backend(), d.in, d.out); });
}

void add_row_scans(Family& family) {
  for (const int width : {72, 128, 1000})
    add_width<double, Kokkos::LayoutRight>(family, "rows_" + std::to_string(width), width, true);
  for (const int width : {5, 19, 137, 281, 547, 4099, 65'537, 3'000'017, 50'000'017}) {
    const std::string name = "rows_" + std::to_string(width);
    add_width<double, Kokkos::LayoutRight>(family, name, width, false);
    add_width<double, Kokkos::LayoutLeft>(family, name + "_left", width, false);
    add_width<float, Kokkos::LayoutLeft>(family, name + "_left", width, false);
  }
}

}  // namespace assay::bench::scan
