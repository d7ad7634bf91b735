// Instantiates every CUDA or HIP kernel of the library and of the benchmarks, for the devices stage
// to compile. Nothing links or runs it.

#include <assay/assay.hpp>

#include "assay/bench/soak/load.hpp"
#include "assay/testing/gpu.hpp"
#include "families/stream/tuned.hpp"
#include "native/algorithms.hpp"
#include "native/atomics.hpp"
#include "native/grids.hpp"
#include "native/memory.hpp"

using assay::Order;
using Exec = Kokkos::DefaultExecutionSpace;
static_assert(!assay::detail::is_host<Exec>);
using Vector = Kokkos::View<double*, Exec>;
using Matrix = Kokkos::View<double**, Kokkos::LayoutRight, Exec>;

template <Order O>
double sums(const Vector& vector, const Matrix& matrix) {
  const Kokkos::TeamPolicy<Exec> policy(4, 32);
  const assay::Workspace<double, Exec> workspace(policy, 8, 1);
  Kokkos::parallel_for(
      policy, KOKKOS_LAMBDA(const Kokkos::TeamPolicy<Exec>::member_type& team) {
        auto lease = workspace.acquire(team);
        const auto block = lease.take();
        assay::team_scan(team, 0, 8, block.view(), block.view());
        vector(team.league_rank()) = assay::view_reduce<O>(team, 0, 8, block.view());
      });
  assay::row_sums<O>(Exec(), matrix, vector);
  const Kokkos::View<double**, Kokkos::LayoutLeft, Exec> left;
  assay::row_sums<O>(Exec(), left, vector);
  return assay::sum<O>(Exec(), left) + assay::dot<O>(Exec(), vector, vector);
}

/// Its tile is too large for the one-pass scan's shared memory, although that of 128 bytes is not.
struct SixtyFourBytes {
  double parts[8];
};

struct Later {
  KOKKOS_FUNCTION SixtyFourBytes operator()(const SixtyFourBytes& /*earlier*/,
                                            const SixtyFourBytes& later) const {
    return later;
  }
};

void scan_large_values(const Kokkos::View<SixtyFourBytes*, Exec>& values) {
  assay::inclusive_scan(Exec(), values, values, Later());
}

double library(const Vector& vector, const Matrix& matrix) {
  assay::inclusive_scan(Exec(), vector, vector);
  assay::row_scans(Exec(), matrix, matrix);
  const Kokkos::View<double**, Kokkos::LayoutLeft, Exec> left;
  assay::row_scans<Order::reproducible>(Exec(), left, left);
  assay::sum<Order::reproducible>(Exec(), left);
  return sums<Order::exact>(vector, matrix) + sums<Order::fast>(vector, matrix) +
         sums<Order::serial>(vector, matrix);
}

struct IsPositive {
  KOKKOS_FUNCTION bool operator()(double value) const { return value > 0; }
};

double remedies(const Vector& vector, const Matrix& matrix, const Kokkos::View<int*, Exec>& bins) {
  assay::histogram(Exec(), bins, vector);
  assay::copy_if(Exec(), vector, vector, IsPositive());
  return assay::minimum_with_place(Exec(), vector).value +
         assay::sum(Exec(), assay::box_of(matrix), matrix);
}

/// The kernels that add in another type than that of the terms or of the results.
std::int64_t mixed_types(const Kokkos::View<std::int64_t**, Kokkos::LayoutRight, Exec>& wide,
                         const Kokkos::View<int*, Exec>& narrow, const Vector& vector) {
  const auto row = assay::subview(wide, 0);
  assay::row_sums(Exec(), wide, narrow);
  assay::exclusive_scan(Exec(), row, narrow, 0);
  assay::inclusive_scan(Exec(), row, vector);
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<Exec>(1, 32),
      KOKKOS_LAMBDA(const Kokkos::TeamPolicy<Exec>::member_type& team) {
        assay::team_scan(team, 0, 8, row, narrow);
        row(0) = assay::view_reduce<Order::exact>(team, 0, 8, narrow);
        vector(0) = assay::view_max(team, 0, 8, vector);
      });
  return assay::dot<Order::exact>(Exec(), row, narrow);
}

struct Copy {
  static constexpr int inputs = 1;

  template <class Value>
  KOKKOS_FUNCTION Value operator()(const Value& value) const {
    return value;
  }
};

struct Point {
  KOKKOS_FUNCTION void operator()(int /*x*/, int /*y*/, int /*z*/) const {}
};

void soak(assay::bench::Family& family) { assay::bench::soak::add_load<Exec>(family); }

double benchmarks(const double* in, double* out) {
  const assay::bench::Stream<double, Copy> copy{{}, 64, out, {in, nullptr}};
#ifdef KOKKOS_ENABLE_CUDA
  assay::bench::run_on_gpu(Exec(), copy);
#endif

  assay::bench::Native<Exec> peers{Exec()};
  peers.for_each(64, copy);
  peers.row_sums(in, 8, 8, out);
  peers.team_sums(in, 8, 8, out);
  peers.inclusive_scan(in, out, 64);
  assay::bench::native::for_each_point(peers, 4, 4, 4, Point());
  assay::bench::native::transpose(peers, in, 8, 8, out);
  assay::bench::native::multiply(peers, {}, in, out);
  return peers.sum(in, 64) + peers.dot(in, in, 64);
}
