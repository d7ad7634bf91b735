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

  template <class Team>
  class Lease;

  /// Some arrays, with whatever their last user left in them. They are returned at the end of the
  /// scope, so they can be neither returned twice nor forgotten.
  template <class Team>
  class [[nodiscard]] Blocks {
   public:
    Blocks(const Blocks&) = delete;
    Blocks& operator=(const Blocks&) = delete;

    KOKKOS_FUNCTION ~Blocks() {
      lease_.team_.team_barrier();  // No thread may reuse the memory while another still reads it.
      lease_.taken_ -= count_;
      if (lease_.taken_ != first_) {
        detail::stop("assay::Workspace: blocks must be returned in the reverse order of taking");
      }
    }

    [[nodiscard]] KOKKOS_FUNCTION View operator[](int i) const& {
      if (detail::checks_indices() && (i < 0 || i >= count_)) {
        detail::refuse_in_kernel("assay::Workspace: no such block", ": ", count_,
                                 " were taken, not ", i + 1);
      }
      return lease_.block(first_ + i);
    }
    KOKKOS_FUNCTION View operator[](int i) const&& { return detail::used_without_a_name(this)[i]; }

   private:
    friend Workspace;
    KOKKOS_FUNCTION Blocks(const Lease<Team>& lease, int count)
        : lease_(lease), first_(lease.taken_), count_(count) {
      if (count < 0 || count > lease.blocks_ - first_) {
        detail::stop("assay::Workspace: a team took more blocks than the workspace was made with");
      }
      lease.taken_ += count;
    }

    const Lease<Team>& lease_;
    int first_;
    int count_;
  };

  /// The same for one array.
  template <class Team>
  class [[nodiscard]] Block {
   public:
    KOKKOS_FUNCTION T& operator()(std::int64_t k) const& { return view_(k); }
    [[nodiscard]] KOKKOS_FUNCTION const View& view() const& { return view_; }

    KOKKOS_FUNCTION T& operator()(std::int64_t k) const&& {
      return detail::used_without_a_name(this)(k);
    }
    [[nodiscard]] KOKKOS_FUNCTION const View& view() const&& {
      return detail::used_without_a_name(this).view();
    }

   private:
    friend Workspace;
    KOKKOS_FUNCTION explicit Block(const Lease<Team>& lease)
        : taken_(lease, 1), view_(lease.block(taken_.first_)) {}

    Blocks<Team> taken_;
    View view_;
  };

  /// A team's blocks, until the end of the scope.
  template <class Team>
  class [[nodiscard]] Lease {
   public:
    KOKKOS_FUNCTION Block<Team> take() const& { return Block<Team>(*this); }
    KOKKOS_FUNCTION Blocks<Team> take(int count) const& { return {*this, count}; }

    KOKKOS_FUNCTION Block<Team> take() const&& { return detail::used_without_a_name(this).take(); }
    KOKKOS_FUNCTION Blocks<Team> take(int count) const&& {
      return detail::used_without_a_name(this).take(count);
    }

   private:
    friend Workspace;
    KOKKOS_FUNCTION Lease(const Team& team, const Workspace& workspace)
        : team_(team),
          slot_(workspace.slots_.acquire(team)),
          length_(workspace.length_),
          pitch_(workspace.pitch_),
          blocks_(workspace.blocks_),
          memory_(workspace.memory_.data() + pitch_ * blocks_ * slot_.index()) {}

    [[nodiscard]] KOKKOS_FUNCTION View block(int own) const {
      return View(memory_ + own * pitch_, length_);
    }

    const Team& team_;
    typename TeamSlots<Exec>::template Lease<Team> slot_;
    // These are copies, since a reference can make each thread of a GPU copy the whole kernel.
    std::size_t length_;
    std::size_t pitch_;
    int blocks_;
    T* memory_;
    mutable int taken_ = 0;  // Every thread counts for itself, and all count alike.
  };

  /// One that has no blocks, to be assigned to later.
  Workspace() = default;

  template <class... Properties>
  Workspace(const Kokkos::TeamPolicy<Properties...>& policy, std::int64_t length,
            std::int64_t blocks)
      : Workspace(policy, length, blocks,
                  Memory(Kokkos::view_alloc(policy.space(), Kokkos::WithoutInitializing,
                                            "assay::Workspace"),
                         bytes_needed(policy, length, blocks) / sizeof(T))) {}

  /// With its blocks in `bytes` of the caller's memory, which must outlast its kernels.
  template <class... Properties>
  Workspace(const Kokkos::TeamPolicy<Properties...>& policy, std::int64_t length,
            std::int64_t blocks, void* memory, std::size_t bytes)
      : Workspace(policy, length, blocks,
                  borrow(memory, bytes, bytes_needed(policy, length, blocks))) {}

  template <class... Properties>
  static std::size_t bytes_needed(const Kokkos::TeamPolicy<Properties...>& policy,
                                  std::int64_t length, std::int64_t blocks) {
    if (length < 0 || blocks < 1 || blocks > std::numeric_limits<int>::max()) {
      detail::refuse("assay::Workspace needs a length of 0 or more and 1 to 2^31 - 1 blocks",
                     ", not a length of ", length, " and ", blocks, " blocks");
    }
    const int slots = TeamSlots<Exec>::size_for(policy);
    const double bytes =
        static_cast<double>(length) * sizeof(T) * static_cast<double>(blocks) * (slots + 1.0);
    if (bytes >= 0x1p62) {
      detail::refuse("assay::Workspace must be smaller than 2^62 bytes", ", but a length of ",
                     length, " and ", blocks, " blocks need ", bytes);
    }
    return pitch_of(length) * blocks * slots * sizeof(T);
  }

  template <class Team>
  KOKKOS_FUNCTION Lease<Team> acquire(const Team& team) const {
    return {team, *this};
  }

 private:
  using Memory = Kokkos::View<T*, typename Exec::memory_space>;

  template <class Policy>
  Workspace(const Policy& policy, std::int64_t length, std::int64_t blocks, const Memory& memory)
      : slots_(policy),
        memory_(memory),
        length_(length),
        pitch_(pitch_of(length)),
        blocks_(static_cast<int>(blocks)) {}

  /// Blocks are whole cache lines apart: teams share none, and repack finds them aligned.
  static std::size_t pitch_of(std::int64_t length) {
    constexpr std::size_t line_bytes = 128;
    return detail::round_up(length, line_bytes / std::gcd(line_bytes, sizeof(T)));
  }

  static Memory borrow(void* memory, std::size_t bytes, std::size_t needed) {
    if (bytes < needed || (memory == nullptr && needed > 0)) {
      detail::refuse("assay::Workspace needs more memory", ": ", needed, " bytes, not ",
                     memory == nullptr ? 0 : bytes);
    }
    if (reinterpret_cast<std::uintptr_t>(memory) % alignof(T) != 0) {
      detail::refuse("assay::Workspace needs memory that is aligned like its elements", ", to ",
                     alignof(T), " bytes, but it starts at ", memory);
    }
    return Memory(static_cast<T*>(memory), needed / sizeof(T));
  }

  TeamSlots<Exec> slots_;
  Memory memory_;
  std::size_t length_ = 0;
  std::size_t pitch_ = 0;
  int blocks_ = 0;
};

}  // namespace assay
