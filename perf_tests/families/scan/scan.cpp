// Running sums and maxima.

// Under clang, CUB does not compile once Kokkos's algorithms have been included.
#include "native/native.hpp"

#include <Kokkos_StdAlgorithms.hpp>
#include <assay/scan.hpp>

#include "assay/testing/scan_data.hpp"
#include "families/scan/offsets.hpp"
#include "families/scan/parallel_scan.hpp"
#include "families/scan/row_scans.hpp"

namespace assay::bench::scan {

using Peers = Native<Backend>;

/// A sum that no library can recognize as one.
template <class T>
struct UserSum {
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const { return a + b; }
  KOKKOS_FUNCTION static T identity() { return 0; }
};

template <class T>
struct UserMax {
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const { return a < b ? b : a; }
  KOKKOS_FUNCTION static T identity() { return Kokkos::reduction_identity<T>::max(); }
};

/// `Result` is the output that the scan must give, and `Op` is one operator, or none.
template <class T, class Result, class... Op>
void add_operation(Family& family, const char* name, const char* type, Index size,
                   const Inputs<suite::ScanData<T, Result, Backend>>& arrays) {
  using Data = suite::ScanData<T, Result, Backend>;
  const double moved = 2.0 * static_cast<double>(size) * sizeof(T);
  const Operation<Data> operation{.name = name,
                                  .type = type,
                                  .size = size,
                                  .work = bytes(moved),
                                  .footprint = moved,
                                  .inputs = arrays,
                                  .reference = writes(&Data::out, &Data::result),
                                  .should_exceed_cache = true};
  family.add(operation, variants::kokkos(), [](const Data& d) {
    Kokkos::Experimental::inclusive_scan("assay::scan::kokkos", Backend(), d.in, d.out, Op()...);
  });
  family.add(operation, {"parallel_scan"}, [size](const Data& d) {
    Kokkos::parallel_scan("assay::scan::parallel_scan", detail::Range<Backend>(0, size),
                          ParallelScan<T, Op...>{d.in, d.out});
  });
  if constexpr (Peers::has_scan) {
    family.add(operation, variants::native(),
               [size, peers = Peers(Backend())](const Data& d) mutable {
                 peers.inclusive_scan(d.in.data(), d.out.data(), size, Op()...);
               });
  }
  family.add(operation, variants::tuned(scan_spelling), [exec = Backend()](const Data& d) {
    assay::inclusive_scan(exec, d.in, d.out, Op()...);
  });
  if constexpr (std::is_floating_point_v<T> && sizeof...(Op) == 0) {
    family.add(operation, {"reproducible"}, [exec = Backend()](const Data& d) {
      assay::inclusive_scan<Order::reproducible>(exec, d.in, d.out);
    });
  }
}

template <class T>
void add_type(Family& family, const char* type) {
  for (const Index size : family.sizes().beyond_cache(sizeof(T), 2)) {
    const auto sums = made_once_from<suite::ScanData<T, suite::RunningSum, Backend>>(size);
    const auto maxima = made_from<suite::ScanData<T, suite::RunningMax, Backend>>(size);
    add_operation<T, suite::RunningSum>(family, "sum", type, size, sums);
    add_operation<T, suite::RunningSum, UserSum<T>>(family, "sum_functor", type, size, sums);
    add_operation<T, suite::RunningMax, UserMax<T>>(family, "max", type, size, maxima);
  }
}

void add_rows(Family& family) {
  add_type<std::uint64_t>(family, "uint64");
  add_type<std::int64_t>(family, "int64");
  add_type<double>(family, "double");
  add_type<std::int32_t>(family, "int32");
  add_type<float>(family, "float");
  add_row_scans(family);
  add_offsets(family);
}

const Registration registration("scan", add_rows, 20);

}  // namespace assay::bench::scan
