#pragma once

#include <assay/detail/row_scans.hpp>
#include <assay/scan.hpp>
#include <assay/team_sources.hpp>

#include <cstdint>

namespace assay {

enum class Direction {
  up,   ///< From the first level of the range to the last.
  down  ///< From the last to the first.
};

namespace detail {

/// The team stores the terms, and scans them where they are.
template <Order O, class Team, class Source, class T>
KOKKOS_INLINE_FUNCTION void team_scan_in_output(const Team& team, Index begin, Index end,
                                                const Source& source, const Strided<T> levels,
                                                Direction direction) {
  const PackRange<SourceTraits<Source>::count> packs{begin, end};
  if (O == Order::fast && direction == Direction::up && is_one_host_thread(team)) {
    T running = 0;
    for (Index i = packs.first(), past_last = packs.past_last(); i < past_last; ++i) {
      for_each_scalar(source, i, begin, end, [&](Index k, const auto& value) {
        levels[k] = running = Plus()(running, static_cast<T>(value));
      });
    }
    return;
  }

  Kokkos::parallel_for(
      Kokkos::TeamVectorRange(team, packs.first(), packs.past_last()), [&](Index i) {
        for_each_scalar(source, i, begin, end,
                        [&](Index k, const auto& value) { levels[k] = converted<T>(value); });
      });
  team.team_barrier();

  const Strided<T> in_turn =
      direction == Direction::up ? levels + begin : Strided<T>{&levels[end - 1], -levels.stride};
  using Problem = ScanProblem<T, Strided<T>, Strided<T>, Plus, false>;
  backend::Kernels<typename Team::execution_space>::template team_scan<O>(
      team, Problem{in_turn, in_turn, end - begin, {}, {}});
  team.team_barrier();
}

/// Refuses running sums that have wrapped round. Their terms had the same signed type.
template <class Team, class T>
KOKKOS_INLINE_FUNCTION void check_team_scan(const Team& team, Index begin, Index end,
                                            const Strided<T> levels, Direction direction) {
  Kokkos::parallel_for(Kokkos::TeamVectorRange(team, begin + 1, end), [&](Index k) {
    if (direction == Direction::up ? has_wrapped_between(levels[k - 1], levels[k])
                                   : has_wrapped_between(levels[k], levels[k - 1])) {
      Misfits().report();
    }
  });
  team.team_barrier();
}

/// Where the output can't hold the terms, one thread keeps the running sum in a `Sum`.
template <class Sum, class Team, class Source, class T>
KOKKOS_INLINE_FUNCTION void team_scan_in_wider_type(const Team& team, Index begin, Index end,
                                                    const Source& source, const Strided<T> levels,
                                                    Direction direction) {
  Kokkos::single(Kokkos::PerTeam(team), [&] {
    using Term =
        std::conditional_t<Kokkos::is_view_v<Source>, ScalarOfView<Source>, ScalarOfCall<Source>>;
    const Term term{source};
    Sum running = zero<Sum>();
    for (Index done = 0; done < end - begin; ++done) {
      const Index k = direction == Direction::up ? begin + done : end - 1 - done;
      add_to(running, rounded_term<Sum>(ComputedAs<Sum, Term>{term}, k));
      if (!store_total(levels[k], running)) Misfits().report();
    }
  });
  team.team_barrier();
}

}  // namespace detail

/// Sets each scalar k of `out` in [begin, end) to the sum of the source's scalars from `begin` to k
/// or, downward, from `end - 1` to k. The source is as for view_reduce, is evaluated once, and may
/// be `out`. The whole team calls it, and can read all of `out` afterwards.
template <Order O = Order::fast, class Team, class Source, class Out>
KOKKOS_INLINE_FUNCTION void team_scan(const Team& team, std::int64_t begin, std::int64_t end,
                                      const Source& source, const Out& out,
                                      Direction direction = Direction::up) {
  static_assert(O != Order::exact, "assay: Order::exact is for sums, not for scans.");
  using From = typename detail::SourceTraits<Source>::Scalar;
  using To = detail::ScalarOf<typename Out::value_type>;
  static_assert(!std::is_same_v<To, bool>,
                "assay: a running sum doesn't fit a bool. Give the output an integer type.");
  detail::require_output_for<To, From>();
  detail::require_compiler_keeps<O>();
  detail::check_range(source, begin, end);
  detail::check_range(out, begin, end);
  if (end <= begin) return;

  const auto scalars = assay::scalarize(out);
  const detail::Strided<To> levels{scalars.data(), static_cast<detail::Index>(scalars.stride(0))};
  detail::check_same_or_apart(source, levels, begin, end);
  const detail::EnvironmentScope scope(detail::environment_for<O, To>);
  using Wide = detail::ScanAccumulator<To, From, true>;
  using Exact = detail::WideInteger<2>;
  if constexpr (std::is_same_v<Wide, To>) {
    if constexpr (detail::checks_running_sums<To, From> && !detail::are_signed_alike<To, From>) {
      if (detail::may_overflow<To, From>(end - begin))
        return detail::team_scan_in_wider_type<Exact>(team, begin, end, source, levels, direction);
    }
    detail::team_scan_in_output<O>(team, begin, end, source, levels, direction);
    if constexpr (detail::are_signed_alike<To, From>)
      detail::check_team_scan(team, begin, end, levels, direction);
  } else if constexpr (detail::Integer<From> && std::is_arithmetic_v<To>) {
    detail::team_scan_in_wider_type<Exact>(team, begin, end, source, levels, direction);
  } else {
    static_assert(O != Order::reproducible,
                  "assay: a reproducible team_scan keeps its terms in the output, which is too "
                  "narrow for these. Give the output the source's type, or use Order::serial.");
    detail::team_scan_in_wider_type<Wide>(team, begin, end, source, levels, direction);
  }
}

}  // namespace assay
