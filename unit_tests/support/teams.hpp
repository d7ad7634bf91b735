#pragma once

#include <assay/backend/spaces.hpp>
#include <assay/team_policy.hpp>

#include <string_view>
#include <vector>

namespace assay::test {

template <class Exec>
using Team = typename Kokkos::TeamPolicy<Exec>::member_type;

struct TeamShape {
  int threads;
  int lanes;
};

/// Every size on a small host, and a spread on a large one. On a GPU, sizes below, at and above a
/// warp. Vector lengths above 1 are among them.
template <class Exec>
std::vector<TeamShape> team_shapes() {
  if constexpr (!detail::is_host<Exec>) {
    return {{1, 1}, {2, 1}, {1, 32}, {4, 8}, {32, 1}, {96, 1}, {16, 4}, {128, 1}, {128, 2}};
  } else {
    const int largest = max_team_size(Exec());
    std::vector<TeamShape> shapes{{1, 4}, {largest, 2}};
    for (int threads = 1; threads <= largest; threads += threads < 16 ? 1 : threads)
      shapes.push_back({threads, 1});
    return shapes;
  }
}

/// Whether the launch stays clear of Kokkos's known defect threads-dynamic-teams.
template <class Exec>
bool can_schedule_dynamically(TeamShape shape) {
  return std::string_view(Exec::name()) != "Threads" || Exec().concurrency() % shape.threads == 0;
}

template <class Exec, class... Properties>
Kokkos::TeamPolicy<Exec, Properties...> policy_of(TeamShape shape, int league) {
  return {Exec(), league, shape.threads, shape.lanes};
}

inline std::ostream& operator<<(std::ostream& out, const TeamShape& shape) {
  return out << "teams of " << shape.threads << " threads with " << shape.lanes << " lanes";
}

}  // namespace assay::test
