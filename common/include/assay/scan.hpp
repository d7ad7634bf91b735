#pragma once

#include <assay/backend/kernels.hpp>
#include <assay/detail/elements.hpp>
#include <assay/detail/overlap.hpp>
#include <assay/detail/refuse.hpp>
#include <assay/detail/scan_problem.hpp>
#include <assay/detail/view_shape.hpp>
#include <assay/order.hpp>

#include <type_traits>

namespace assay {

/// The operator of a scan that is given none.
struct Plus {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(const T& left, const T& right) const {
    return static_cast<T>(left + right);
  }
};

namespace detail {

template <class In, class Out>
void require_same_or_apart(const In& in, const Out& out) {
  if (!Footprint(in).is_same_as(Footprint(out)) && overlap(Footprint(in), Footprint(out))) {
    refuse("assay: a scan's input and output must be the same elements or lie apart", ", but '",
           in.label(), "' and '", out.label(), "' overlap");
  }
}

template <Order O, class Exec, class In, class Out>
void require_scannable() {
  static_assert(O != Order::exact, "assay: Order::exact is for sums, not for scans.");
  static_assert(!std::is_const_v<typename Out::value_type>,
                "assay: a scan's output must not be const.");
  static_assert(std::is_trivially_copyable_v<typename Out::value_type>,
                "assay: a scan's values must be trivially copyable.");
  require_accessible<Exec, In>();
  require_accessible<Exec, Out>();
  require_compiler_keeps<O>();
}

template <class In, class Out>
void check_scan_views(const In& in, const Out& out) {
  if (in.extent(0) != out.extent(0)) {
    refuse("assay: a scan needs views of the same length", ", but the input '", in.label(),
           "' has ", in.extent(0), " elements and the output '", out.label(), "' has ",
           out.extent(0));
  }
  require_same_or_apart(in, out);
}

/// Order::serial: one thread, one loop.
template <class Problem>
struct SerialScan {
  Problem problem;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    auto carry = problem.seed;
    for (Index i = 0; i < problem.size; ++i) {
      const auto before = carry;
      problem.append(carry, problem.read(i));
      problem.out[i] = Problem::exclusive ? before.value : carry.value;
    }
  }
};

template <Order O, class Exec, class Problem>
void solve_scan(const Exec& exec, const Problem& problem) {
  if constexpr (O == Order::serial) {
    Kokkos::parallel_for("assay::scan", task_range(exec, 1), SerialScan<Problem>{problem});
  } else {
    backend::Kernels<Exec>::template scan<O>(exec, problem);
  }
}

template <Order O, bool Exclusive, class Exec, class In, class Out, class Op, class T>
void scan(const Exec& exec, const In& in, const Out& out, const Op& op, const Carry<T>& seed) {
  static_assert(In::rank == 1 && Out::rank == 1, "assay: a scan takes views of rank 1.");
  require_scannable<O, Exec, In, Out>();
  check_scan_views(in, out);
  if (in.extent(0) == 0) return;

  const auto from = elements<typename In::const_value_type>(in);
  const auto to = elements<T>(out);
  using Problem =
      ScanProblem<T, std::decay_t<decltype(from)>, std::decay_t<decltype(to)>, Op, Exclusive>;
  solve_scan<O>(exec, Problem{from, to, static_cast<Index>(in.extent(0)), op, seed});
}

}  // namespace detail

/// Sets out(i) to in(0) op ... op in(i), computed in the output's type. `op` must be associative,
/// and needs neither to commute nor to have an identity. `in` may be `out`. Does not fence.
template <Order O = Order::fast, class Exec, class In, class Out, class Op = Plus>
  requires Kokkos::is_execution_space_v<Exec>
void inclusive_scan(const Exec& exec, const In& in, const Out& out, const Op& op = {}) {
  detail::scan<O, false>(exec, in, out, op, detail::Carry<typename Out::non_const_value_type>());
}

/// Sets out(i) to init op in(0) op ... op in(i - 1), and is otherwise like inclusive_scan.
template <Order O = Order::fast, class Exec, class In, class Out, class Op = Plus>
  requires Kokkos::is_execution_space_v<Exec>
void exclusive_scan(const Exec& exec, const In& in, const Out& out,
                    const typename Out::non_const_value_type& init, const Op& op = {}) {
  detail::scan<O, true>(exec, in, out, op, detail::Carry(init));
}

/// An inclusive_scan of each row of a rank-2 view, with the same bits in each order but `fast`.
template <Order O = Order::fast, class Exec, class In, class Out, class Op = Plus>
  requires Kokkos::is_execution_space_v<Exec>
void row_scans(const Exec& exec, const In& in, const Out& out, const Op& op = {}) {
  static_assert(In::rank == 2 && Out::rank == 2, "assay::row_scans takes views of rank 2.");
  detail::require_scannable<O, Exec, In, Out>();
  if (in.extent(0) != out.extent(0) || in.extent(1) != out.extent(1)) {
    detail::refuse("assay::row_scans needs views of the same shape", ", but '", in.label(), "' is ",
                   detail::shape_of(in), " and '", out.label(), "' is ", detail::shape_of(out));
  }
  detail::require_same_or_apart(in, out);
  if (in.size() == 0) return;

  using detail::Index;
  using T = typename Out::non_const_value_type;
  auto from = detail::first_row<typename In::const_value_type>(in);
  auto to = detail::first_row<T>(out);
  const detail::RowScans<T, decltype(from), decltype(to), Op> scans{
      {from, static_cast<Index>(in.stride(0))},
      {to, static_cast<Index>(out.stride(0))},
      static_cast<Index>(in.extent(0)),
      static_cast<Index>(in.extent(1)),
      op};
  // Long rows that are too few to give every thread or warp one are scanned in turn, by all.
  constexpr Index long_row = 1 << 17;
  const Index workers = exec.concurrency() / (detail::is_host<Exec> ? 1 : 256);
  if (O != Order::serial && scans.length >= long_row && scans.rows < workers) {
    for (Index row = 0; row < scans.rows; ++row) detail::solve_scan<O>(exec, scans[row]);
  } else {
    backend::Kernels<Exec>::template row_scans<O>(exec, scans);
  }
}

}  // namespace assay
