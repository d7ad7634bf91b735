#include <Kokkos_StdAlgorithms.hpp>
#include <assay/backend/bench/native.hpp>
#include <assay/scan.hpp>

#include "families/families.hpp"
#include "families/scan_data.hpp"
#include "harness/backend.hpp"

namespace assay::perf {
namespace scan {

using Native = backend::bench::Native<Backend>;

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

template <class T, class Op = void>
struct ParallelScan {
  using value_type = T;
  Array<T, Backend> in, out;

  KOKKOS_FUNCTION void init(T& value) const { value = Op::identity(); }
  KOKKOS_FUNCTION void join(T& left, const T& right) const { left = Op()(left, right); }
  KOKKOS_FUNCTION void operator()(Index i, T& running, bool is_final) const {
    running = Op()(running, in(i));
    if (is_final) out(i) = running;
  }
};

template <class T>
struct ParallelScan<T, void> {
  Array<T, Backend> in, out;

  KOKKOS_FUNCTION void operator()(Index i, T& running, bool is_final) const {
    running += in(i);
    if (is_final) out(i) = running;
  }
};

/// `Op` is one operator, or none.
template <class T, class Result, class... Op>
void add_operation(Rows& rows, const char* operation, const char* type, Index size) {
  using Data = ScanData<T, Result, Backend>;
  const auto variant = [&](const char* name, std::function<void(const Data&)> run) {
    const double bytes = 2.0 * static_cast<double>(size) * sizeof(T);
    rows.push_back({.name = row_name("scan", operation, name, type, size),
                    .work = {.bytes = bytes},
                    .footprint = bytes,
                    .prepare =
                        [size, run = std::move(run)](DataCache& cache) {
                          const Data& data = cache.get<Data>(size);
                          return data.trial([&data, run] { run(data); });
                        },
                    .should_exceed_cache = true});
  };
  variant("kokkos", [](const Data& d) {
    Kokkos::Experimental::inclusive_scan("assay::scan::kokkos", Backend(), d.in, d.out, Op()...);
  });
  variant("parallel_scan", [size](const Data& d) {
    Kokkos::parallel_scan("assay::scan::parallel_scan", detail::Range<Backend>(0, size),
                          ParallelScan<T, Op...>{d.in, d.out});
  });
  if constexpr (Native::exists || backend::is_host<Backend>) {
    variant("native", [size, native = Native(Backend())](const Data& d) mutable {
      native.inclusive_scan(d.in.data(), d.out.data(), size, Op()...);
    });
  }
  variant("tuned",
          [exec = Backend()](const Data& d) { assay::inclusive_scan(exec, d.in, d.out, Op()...); });
  if constexpr (std::is_floating_point_v<T> && sizeof...(Op) == 0) {
    variant("reproducible", [exec = Backend()](const Data& d) {
      assay::inclusive_scan<Order::reproducible>(exec, d.in, d.out);
    });
  }
}

template <class T>
void add_type(Rows& rows, Sizes& sizes, const char* type) {
  for (const Index size : sizes.beyond_cache(sizeof(T), 2)) {
    add_operation<T, RunningSum>(rows, "sum", type, size);
    add_operation<T, RunningSum, UserSum<T>>(rows, "sum_functor", type, size);
    add_operation<T, RunningMax, UserMax<T>>(rows, "max", type, size);
  }
}

}  // namespace scan

void add_scan_rows(Rows& rows, Sizes& sizes) {
  scan::add_type<std::uint64_t>(rows, sizes, "uint64");
  scan::add_type<std::int64_t>(rows, sizes, "int64");
  scan::add_type<double>(rows, sizes, "double");
  scan::add_type<std::int32_t>(rows, sizes, "int32");
  scan::add_type<float>(rows, sizes, "float");
}

}  // namespace assay::perf
