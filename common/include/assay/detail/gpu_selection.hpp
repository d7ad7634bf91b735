#pragma once

// A selection on any GPU. A team marks its groups through scratch memory, so that neighbouring
// threads read neighbouring elements.

#include <assay/detail/gpu_scan.hpp>
#include <assay/detail/selection.hpp>

namespace assay::detail {

template <class Exec, class Selection>
struct MarkInTeams {
  static constexpr int groups_per_team = 128;
  static constexpr int loads_in_flight = sizeof(typename Selection::Element) <= 8 ? 16 : 4;
  static constexpr int members = groups_per_team * Marks::group / loads_in_flight;
  /// An odd number of words, which spreads the groups over the banks of scratch memory.
  static constexpr int pitch = Marks::group + 4;

  Selection selection;
  Marks marks;

  static int threads() { return 256; }
  static std::size_t scratch_bytes() { return team_array_bytes<bool>(groups_per_team * pitch); }

  KOKKOS_FUNCTION void operator()(const TeamOf<Exec>& team) const {
    bool* const is_kept = team_array<bool>(team, groups_per_team * pitch);
    const Index first_group = Index{team.league_rank()} * groups_per_team;
    const Index first = first_group * Marks::group;
    for_members(team, members, [&](int member) {
      Carry<typename Selection::Element> elements[loads_in_flight];
      ASSAY_UNROLL
      for (int i = 0; i < loads_in_flight; ++i) {
        const int k = member + i * members;
        elements[i] = Carry(selection.in[lesser(first + k, selection.size - 1)]);
      }

      ASSAY_UNROLL
      for (int i = 0; i < loads_in_flight; ++i) {
        const int k = member + i * members;
        is_kept[k / Marks::group * pitch + k % Marks::group] =
            first + k < selection.size && selection.keeps(elements[i].value);
      }
    });
    const auto groups = static_cast<int>(lesser(marks.groups - first_group, groups_per_team));
    for_members(team, groups, [&](int group) {
      std::uint32_t kept = 0;
      ASSAY_UNROLL
      for (int k = 0; k < Marks::group; ++k) kept |= std::uint32_t{is_kept[group * pitch + k]} << k;
      marks.set(first_group + group, kept);
    });
  }
};

template <class Exec, class Selection>
void select_in_teams(const Exec& exec, const Selection& selection) {
  using Mark = MarkInTeams<Exec, Selection>;
  select_by_marks(
      exec, selection,
      [&](const Marks& marks) {
        run_teams("assay::copy_if::mark", exec, ceil_div(marks.groups, Mark::groups_per_team),
                  Mark{selection, marks});
      },
      [&](const auto& counts) { scan_in_teams(exec, counts); });
}

}  // namespace assay::detail
