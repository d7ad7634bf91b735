#pragma once

#include <assay/team_slots.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>

namespace assay {

/// Temporary arrays for teams: `blocks` of `length` elements for each team that runs at once.
/// Capture it by value. The whole team makes every call and leaves every scope.
template <class T, class Exec = Kokkos::DefaultExecutionSpace>
class Workspace {
 public:
  using View = Kokkos::View<T*, Kokkos::LayoutRight, typename Exec::device_type,
                            Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

  /// One array, with whatever its last user left in it. It is returned at the end of the scope, so
  /// it can be neither returned twice nor forgotten.
  template <class Team>
  class [[nodiscard]] Block {
   public:
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;

    KOKKOS_FUNCTION ~Block() {
      team_.team_barrier();  // No thread may reuse the memory while another still reads it.
      if (--taken_ != place_) {
        Kokkos::abort("assay::Workspace: blocks must be returned in the reverse order of taking");
      }
    }

    KOKKOS_FUNCTION T& operator()(std::int64_t k) const { return view_(k); }
    [[nodiscard]] KOKKOS_FUNCTION const View& view() const { return view_; }

   private:
    friend Workspace;
    KOKKOS_FUNCTION Block(const Team& team, const View& view, int& taken)
        : team_(team), view_(view), taken_(taken), place_(taken++) {}

    const Team& team_;
    View view_;
    int& taken_;
    int place_;
  };

  /// A team's blocks, until the end of the scope.
  template <class Team>
  class [[nodiscard]] Lease {
   public:
    KOKKOS_FUNCTION Block<Team> take() {
      if (taken_ == workspace_.blocks_) {
        Kokkos::abort("assay::Workspace: a team took more blocks than the workspace was made with");
      }
      const std::size_t block =
          static_cast<std::size_t>(slot_.index()) * workspace_.blocks_ + taken_;
      return {team_,
              View(workspace_.memory_.data() + block * workspace_.pitch_, workspace_.length_),
              taken_};
    }

   private:
    friend Workspace;
    KOKKOS_FUNCTION Lease(const Team& team, const Workspace& workspace)
        : team_(team), workspace_(workspace), slot_(workspace.slots_.acquire(team)) {}

    const Team& team_;
    const Workspace& workspace_;
    typename TeamSlots<Exec>::template Lease<Team> slot_;
    int taken_ = 0;  // Every thread counts for itself, and all count alike.
  };

  template <class... Properties>
  Workspace(const Kokkos::TeamPolicy<Properties...>& policy, std::int64_t length,
            std::int64_t blocks)
      : slots_(policy), length_(length), blocks_(static_cast<int>(blocks)) {
    if (length < 0 || blocks < 1 || blocks > std::numeric_limits<int>::max()) {
      detail::refuse("assay::Workspace needs a length of 0 or more and 1 to 2^31 - 1 blocks",
                     ", not a length of ", length, " and ", blocks, " blocks");
    }
    const double bytes = static_cast<double>(length) * sizeof(T) * blocks_ * (slots_.size() + 1.0);
    if (bytes >= 0x1p62) {
      detail::refuse("assay::Workspace must be smaller than 2^62 bytes", ", but a length of ",
                     length, " and ", blocks, " blocks need ", bytes);
    }
    // Blocks start on cache lines: teams share none, and repack finds them aligned.
    constexpr std::size_t line_bytes = 128;
    pitch_ = detail::round_up(length, line_bytes / std::gcd(line_bytes, sizeof(T)));
    memory_ =
        Memory(Kokkos::view_alloc(policy.space(), Kokkos::WithoutInitializing, "assay::Workspace"),
               pitch_ * blocks_ * slots_.size());
  }

  template <class Team>
  KOKKOS_FUNCTION Lease<Team> acquire(const Team& team) const {
    return {team, *this};
  }

 private:
  using Memory = Kokkos::View<T*, typename Exec::memory_space>;

  TeamSlots<Exec> slots_;
  Memory memory_;
  std::size_t length_;
  std::size_t pitch_;
  int blocks_;
};

}  // namespace assay
