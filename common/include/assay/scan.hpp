#pragma once

#include <assay/backend/kernels.hpp>
#include <assay/detail/elements.hpp>
#include <assay/detail/last_offset.hpp>
#include <assay/detail/overlap.hpp>
#include <assay/detail/plus.hpp>
#include <assay/detail/refuse.hpp>
#include <assay/detail/results.hpp>
#include <assay/detail/scan_problem.hpp>
#include <assay/detail/scan_types.hpp>
#include <assay/detail/view_shape.hpp>
#include <assay/order.hpp>
#include <assay/pack.hpp>
#include <assay/subview.hpp>

#include <cmath>
#include <limits>
#include <type_traits>

namespace assay {

namespace detail {

/// Plus, for a scan that reports its own overflows as it goes, which spares another pass.
struct WatchedPlus : Plus {
  using WatchesOverflow = void;
  Misfits misfits;
};

template <class In, class Out>
void require_same_or_apart(const In& in, const Out& out) {
  if (!Footprint(in).is_same_as(Footprint(out)) && overlap(Footprint(in), Footprint(out))) {
    refuse("assay: a scan's input and output must be the same elements or lie apart", ", but '",
           in.label(), "' and '", out.label(), "' overlap");
  }
}

template <Order O, class Exec, class In, class Out, class Op>
void require_scannable() {
  using From = typename In::non_const_value_type;
  using To = typename Out::non_const_value_type;
  static_assert(!std::is_same_v<Op, Plus> || (!is_pack<From> && !is_pack<To>),
                "assay: a scan of packs could run over their levels or within each lane. For the "
                "levels, pass scalarize(view). For the lanes, pass an operator on packs.");
  static_assert(!std::is_same_v<Op, Plus> || !std::is_same_v<To, bool>,
                "assay: a running sum doesn't fit a bool. Give the output an integer type, or pass "
                "an operator.");
  static_assert(
      !is_pack<To> || !narrows<To, From>,
      "assay: a scan would narrow its input to these packs. Give the output wider lanes.");
  // An operator of the user's own may well turn numbers into truth values.
  if constexpr (!std::is_same_v<To, bool>) require_output_for<To, From>();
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
    run_tasks("assay::scan", exec, 1, SerialScan<Problem>{problem});
  } else {
    backend::Kernels<Exec>::template scan<O>(exec, problem);
  }
}

/// A scan of each row of a view of rank 2 that is not empty, in the output's type.
template <Order O, class Exec, class In, class Out, class Op>
void scan_rows(const Exec& exec, const In& in, const Out& out, const Op& op) {
  using T = typename Out::non_const_value_type;
  auto from = first_row<typename In::const_value_type>(in);
  auto to = first_row<T>(out);
  const RowScans<T, decltype(from), decltype(to), Op> scans{
      {from, static_cast<Index>(in.stride(0))},
      {to, static_cast<Index>(out.stride(0))},
      static_cast<Index>(in.extent(0)),
      static_cast<Index>(in.extent(1)),
      op};
  using Kernels = backend::Kernels<Exec>;
  // A few long rows are scanned in turn, each by the whole device.
  constexpr Index long_row = 1 << 17;
  if (O != Order::serial && scans.length >= long_row &&
      scans.rows < Kernels::template fewest_long_rows<T>(exec)) {
    for (Index row = 0; row < scans.rows; ++row) solve_scan<O>(exec, scans[row]);
  } else {
    Kernels::template row_scans<O>(exec, scans);
  }
}

/// The same for a view of rank 1 or 2. `seed` is present exactly if the scan is exclusive.
template <Order O, bool Exclusive, class Exec, class In, class Out, class Op, class T>
void scan_in_type_of_output(const Exec& exec, const In& in, const Out& out, const Op& op,
                            [[maybe_unused]] const Carry<T>& seed) {
  if constexpr (rank_of<In> == 2) {
    scan_rows<O>(exec, in, out, op);
  } else {
    const auto from = elements<typename In::const_value_type>(in);
    const auto to = elements<T>(out);
    using Problem =
        ScanProblem<T, std::decay_t<decltype(from)>, std::decay_t<decltype(to)>, Op, Exclusive>;
    solve_scan<O>(exec, Problem{from, to, static_cast<Index>(in.extent(0)), op, seed});
  }
}

/// `init` as a `T`. If that is an integer type, it must hold the value.
template <class T, class Init>
T first_result(const Init& init) {
  if constexpr (Integer<T> && std::is_arithmetic_v<Init> && narrows<T, Init>) {
    bool is_held = false;
    if constexpr (Integer<Init>) {
      is_held = fits<T>(init);
    } else {
      const Init limit = std::ldexp(Init{1}, std::numeric_limits<T>::digits);
      is_held =
          init == std::trunc(init) && init < limit && init >= (std::is_signed_v<T> ? -limit : 0);
    }
    if (!is_held)
      refuse("assay::exclusive_scan's init must fit the output's type", ", but it is ", +init);
    return static_cast<T>(init);
  } else {
    return init;
  }
}

/// The `init` of an inclusive scan.
struct NoInit {};

template <class T, class Init>
Carry<T> seed_from([[maybe_unused]] const Init& init) {
  if constexpr (std::is_same_v<Init, NoInit>) {
    return {};
  } else {
    return Carry<T>(first_result<T>(init));
  }
}

struct WideResults;

/// Scans into temporary memory of the type `Wide`, and rounds each result once.
template <Order O, class Wide, class Exec, class In, class Out, class Op, class Init>
void scan_in_wider_type(const Exec& exec, const In& in, const Out& out, const Op& op,
                        const Init& init) {
  constexpr bool exclusive = !std::is_same_v<Init, NoInit>;
  const Scratch<WideResults, Exec> scratch(exec, in.size() * sizeof(Wide));
  using Results =
      Kokkos::View<typename Dynamic<Wide, rank_of<In>>::type, Kokkos::LayoutRight,
                   typename Exec::memory_space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  const auto results = view_from<Results>(scratch.template as<Wide>(), shape_of(in));
  RoundResult<typename Out::value_type, Wide> round{results.data(), table_of(out), 0};
  Carry<Wide> seed;
  if constexpr (!exclusive || !(Integer<Wide> || is_wide_integer<Wide>)) {
    seed = seed_from<Wide>(init);
  } else if constexpr (is_wide_integer<Wide> && Integer<Init>) {
    seed = Carry<Wide>(Wide(init));
  } else {
    seed = Carry<Wide>(Wide(0));
    round.init = static_cast<double>(init);
  }
  scan_in_type_of_output<O, exclusive>(exec, in, results, op, seed);
  run_tasks("assay::scan::round", exec, static_cast<Index>(in.size()), round);
}

/// A scan between views of any types, whose shapes have been checked.
template <Order O, class Exec, class In, class Out, class Op, class Init = NoInit>
void scan(const Exec& exec, const In& in, const Out& out, const Op& op, const Init& init = {}) {
  using From = typename In::non_const_value_type;
  using To = typename Out::non_const_value_type;
  constexpr bool exclusive = !std::is_same_v<Init, NoInit>;
  constexpr bool adds = std::is_same_v<Op, Plus>;
  using Wide = ScanAccumulator<To, From, adds>;
  const auto size = static_cast<Index>(in.size());
  if (size == 0) return;
  const TaskEnvironment environment(environment_for<O, To>);
  if constexpr (!std::is_same_v<Wide, To>) {
    scan_in_wider_type<O, Wide>(exec, in, out, op, init);
  } else {
    const Carry<To> seed = seed_from<To>(init);
    using Input = typename In::value_type;
    refuse_misfits<Exec>(out, [&]([[maybe_unused]] Misfits misfits) {
      if constexpr (!adds && Integer<From> && Integer<To> && narrows<To, From> &&
                    !std::is_same_v<To, bool>) {
        run_tasks("assay::scan::check", exec, size, CheckInput<To, Input>{table_of(in), misfits});
      }
      constexpr bool is_watched = adds && are_signed_alike<To, From> && rank_of<In> == 1 &&
                                  O != Order::serial && backend::Kernels<Exec>::scan_watches;
      if constexpr (is_watched) {
        scan_in_type_of_output<O, exclusive>(exec, in, out, WatchedPlus{{}, misfits}, seed);
      } else {
        scan_in_type_of_output<O, exclusive>(exec, in, out, op, seed);
      }
      if constexpr (adds && checks_running_sums<To, From> && !is_watched) {
        const Table<To> results = table_of(out);
        if (!may_overflow<To, From>(results.columns, exclusive ? seed.value : To{0})) return;
        run_tasks("assay::scan::check", exec, size,
                  CheckRunningSum<exclusive, To, Input>{table_of(in), results, misfits});
      }
    });
  }
}

template <Order O, class Exec, class In, class Out, class Op, class Init>
void scan_line(const Exec& exec, const In& in, const Out& out, const Op& op, const Init& init) {
  static_assert(In::rank == 1 && Out::rank == 1, "assay: a scan takes views of rank 1.");
  require_scannable<O, Exec, In, Out, Op>();
  check_scan_views(in, out);
  scan<O>(exec, in, out, op, init);
}

}  // namespace detail

/// Sets out(i) to in(0) op ... op in(i), with no input narrowed. `op` must be associative,
/// and needs neither to commute nor to have an identity. `in` may be `out`. Does not fence.
template <Order O = Order::fast, class Exec, class In, class Out, class Op = Plus>
  requires Kokkos::is_execution_space_v<Exec>
void inclusive_scan(const Exec& exec, const In& in, const Out& out, const Op& op = {}) {
  detail::scan_line<O>(exec, in, out, op, detail::NoInit());
}

/// Sets out(i) to init op in(0) op ... op in(i - 1), and is otherwise like inclusive_scan.
template <Order O = Order::fast, class Exec, class In, class Out, class Op = Plus,
          class Init = typename Out::non_const_value_type>
  requires Kokkos::is_execution_space_v<Exec>
void exclusive_scan(const Exec& exec, const In& in, const Out& out, const Init& init,
                    const Op& op = {}) {
  detail::scan_line<O>(exec, in, out, op, init);
}

/// Sets out(i) to the sum of the counts before i, for each i up to their number, and returns the
/// last: the total. The counts may be the first elements of `out`. Fences `exec`.
template <class Exec, class Counts, class Out>
  requires Kokkos::is_execution_space_v<Exec>
auto offsets(const Exec& exec, const Counts& counts, const Out& out) {
  using Count = typename Counts::non_const_value_type;
  using Offset = typename Out::non_const_value_type;
  static_assert(
      Counts::rank == 1 && Out::rank == 1 && detail::Integer<Count> && detail::Integer<Offset>,
      "assay::offsets takes views of integers, of rank 1.");
  const auto length = static_cast<detail::Index>(counts.extent(0));
  if (out.extent(0) != counts.extent(0) + 1) {
    detail::refuse("assay::offsets needs one more output element than counts", ", but '",
                   counts.label(), "' has ", length, " elements and '", out.label(), "' has ",
                   out.extent(0));
  }
  const auto starts =
      assay::subview_at<0>(out, Kokkos::pair<detail::Index, detail::Index>(0, length));
  if (!detail::Footprint(counts).is_same_as(detail::Footprint(starts)))
    detail::require_same_or_apart(counts, out);
  const detail::Scratch<detail::LastCount, Exec> aside(exec, sizeof(Count));
  const Count* last = length == 0 ? nullptr : &detail::elements<const Count>(counts)[length - 1];
  if (length > 0 && static_cast<const void*>(counts.data()) == out.data()) {
    detail::run_tasks("assay::offsets", exec, 1,
                      detail::CopyOne<Count>{last, aside.template as<Count>()});
    last = aside.template as<Count>();
  }
  exclusive_scan(exec, counts, starts, 0);
  if constexpr (!detail::checks_running_sums<Offset, Count>) {  // The scan lets these wrap round.
    detail::refuse_misfits<Exec>(out, [&](detail::Misfits misfits) {
      using Check = detail::CheckRunningSum<true, Offset, typename Counts::value_type>;
      detail::run_tasks("assay::scan::check", exec, length,
                        Check{detail::table_of(counts), detail::table_of(starts), misfits});
    });
  }
  using Total = detail::TotalOfCounts<Offset>;
  const Total total = detail::awaited<Total>("assay::offsets", exec, [&](Total* place) {
    const detail::Strided<Offset> all{out.data(), static_cast<detail::Index>(out.stride(0))};
    detail::run_tasks(
        "assay::offsets", exec, 1,
        detail::LastOffset<Count, Offset>{last, all, length, &place->value, &place->is_misfit});
  });
  if (total.is_misfit != 0)
    detail::refuse(detail::Misfits::message(), " than that of '", out.label(), "'");
  return total.value;
}

/// An inclusive_scan of each row of a rank-2 view, with the same bits in each order but `fast`.
template <Order O = Order::fast, class Exec, class In, class Out, class Op = Plus>
  requires Kokkos::is_execution_space_v<Exec>
void row_scans(const Exec& exec, const In& in, const Out& out, const Op& op = {}) {
  static_assert(In::rank == 2 && Out::rank == 2, "assay::row_scans takes views of rank 2.");
  detail::require_scannable<O, Exec, In, Out, Op>();
  if (in.extent(0) != out.extent(0) || in.extent(1) != out.extent(1)) {
    detail::refuse("assay::row_scans needs views of the same shape", ", but '", in.label(), "' is ",
                   detail::shape_of(in), " and '", out.label(), "' is ", detail::shape_of(out));
  }
  detail::require_same_or_apart(in, out);
  detail::scan<O>(exec, in, out, op);
}

}  // namespace assay
