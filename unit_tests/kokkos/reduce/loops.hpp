#pragma once

// Runs one reduction's body over each kind of policy. The body takes a position and accumulators.

#include "kokkos/support/team_shape.hpp"

namespace assay::test::reduce {

template <class Body>
struct OverRows : Body {
  Index length;
  Index columns;

  template <class... Accumulators>
  KOKKOS_FUNCTION void operator()(int row, int column, Accumulators&&... accumulators) const {
    const Index position = row * columns + column;
    if (position < length) Body::operator()(position, accumulators...);
  }
};

template <class Exec, class Body>
struct OverThreads : Body {
  Index length;

  template <class... Accumulators>
  KOKKOS_FUNCTION void operator()(const Member<Exec>& team, Accumulators&&... accumulators) const {
    if (thread_number(team) < length) Body::operator()(thread_number(team), accumulators...);
  }
};

struct AnyLoop {
  std::string_view policy;
  Index length;
  Index width = 1;  ///< The columns of the MDRange, or the size of a team.

  [[nodiscard]] int count_of_widths() const {
    return static_cast<int>((length + width - 1) / width);
  }

  [[nodiscard]] bool is_empty_mdrange() const { return policy == "mdrange" && length == 0; }

  /// For reductions that a zero would change.
  void pin_partial_warp(Case& c) const {
    c.known_defect("team-reduction-in-a-partial-warp", policy == "team" && width < 32 &&
                                                           (width & (width - 1)) != 0 &&
                                                           count_of_widths() > width);
  }
};

template <class Exec>
AnyLoop draw_loop(Case& c, Index longest) {
  AnyLoop loop{c.word("policy", {"range", "mdrange", "team"}), 0};
  if (loop.policy == "mdrange") loop.width = c.between("columns", 1, 70, {1, 3, 33});
  if (loop.policy == "team")
    loop.width = draw_team_size(c, c.target().is_host ? std::min(Exec().concurrency(), 16) : 128);
  // A host's threads meet after each team, which is slow if they outnumber its cores.
  const bool is_slow = loop.policy == "team" && c.target().is_host && loop.width > 1;
  loop.length = c.length("length", is_slow ? std::min<Index>(longest, 20 * loop.width) : longest);
  return loop;
}

template <class Exec, class Body, class... Results>
void reduce_over(const AnyLoop& loop, const Body& body, Results&&... results) {
  const char* const label = "assay::test::reduce";
  if (loop.policy == "range") {
    Kokkos::parallel_reduce(label, Range<Exec>(0, loop.length), body, results...);
  } else if (loop.policy == "mdrange") {
    const Kokkos::MDRangePolicy<Exec, Kokkos::Rank<2>> policy(
        {0, 0}, {loop.count_of_widths(), static_cast<int>(loop.width)});
    Kokkos::parallel_reduce(label, policy, OverRows<Body>{body, loop.length, loop.width},
                            results...);
  } else {
    const Kokkos::TeamPolicy<Exec> policy(loop.count_of_widths(), static_cast<int>(loop.width));
    Kokkos::parallel_reduce(label, policy, OverThreads<Exec, Body>{body, loop.length}, results...);
  }
}

/// Where one value that differs from the others goes.
inline Index draw_position(Case& c, const char* name, Index length) {
  return c.between(name, 0, length - 1, {0, length / 2, length - 1});
}

}  // namespace assay::test::reduce
