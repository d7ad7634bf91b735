// Scratch memory: each team and each thread gets what was asked for, apart from all others'.

#include "kokkos/support/team_shape.hpp"

namespace assay::test::team {
namespace {

struct ScratchRequest {
  int team_words[2];  ///< By level.
  int thread_words[2];
};

struct ScratchTag {};

/// Takes an odd number of bytes first, so that the words after them have to be aligned. Then fills
/// all blocks, runs a reduction and a broadcast, which use scratch of their own, and counts the
/// words that no longer hold what was put there.
template <class Exec>
struct ScratchKernel {
  using value_type = Index;
  using Space = typename Exec::scratch_memory_space;
  template <class T>
  using Block = Kokkos::View<T*, Space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  static constexpr int odd_bytes = 3;

  ScratchRequest request;
  Index* faults;

  static std::size_t bytes_for(int words) {
    return words == 0 ? 0 : Block<char>::shmem_size(odd_bytes) + Block<Index>::shmem_size(words);
  }

  KOKKOS_FUNCTION static Index* take(const Space& space, int words) {
    if (words == 0) return nullptr;
    const Block<char> odd(space, odd_bytes);
    return Block<Index>(space, words).data();
  }

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team, Index& threads) const {
    (*this)(team);
    ++threads;
  }

  KOKKOS_FUNCTION void operator()(ScratchTag /*tag*/, const Member<Exec>& team,
                                  Index& threads) const {
    (*this)(team, threads);
  }

  KOKKOS_FUNCTION void operator()(ScratchTag /*tag*/, const Member<Exec>& team) const {
    (*this)(team);
  }

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    Index* blocks[4];
    for (int level = 0; level < 2; ++level) {
      blocks[level] = take(team.team_scratch(level), request.team_words[level]);
      blocks[2 + level] = take(team.thread_scratch(level), request.thread_words[level]);
    }
    Index wrong = 0;
    for (int block = 0; block < 4; ++block) wrong += fill_or_check(team, blocks[block], block, 0);
    Index threads = 1;
    team.team_barrier();
    team.team_reduce(Kokkos::Sum<Index>(threads));
    team.team_broadcast(threads, 0);
    wrong += threads == team.team_size() ? 0 : 1;
    // The last thread is still reading when the others are ready for their next team.
    const int checks = team.team_rank() == team.team_size() - 1 ? 3 : 1;
    for (int block = 0; block < 4 * checks; ++block)
      wrong += fill_or_check(team, blocks[block % 4], block % 4, 1);
    if (wrong > 0) Kokkos::atomic_add(faults, wrong);
  }

  /// A team's block is read by other threads than those that filled it.
  KOKKOS_FUNCTION Index fill_or_check(const Member<Exec>& team, Index* words, int block,
                                      int pass) const {
    const bool is_shared = block < 2;
    const int count = is_shared ? request.team_words[block] : request.thread_words[block - 2];
    if (count == 0) return 0;
    if (words == nullptr || reinterpret_cast<std::uintptr_t>(words) % alignof(Index) != 0)
      return count;
    const Index owner = is_shared ? team.league_rank() : thread_number(team);
    Index wrong = 0;
    Kokkos::single(Kokkos::PerThread(team), [&] {
      for (int i = is_shared ? (team.team_rank() + pass) % team.team_size() : 0; i < count;
           i += is_shared ? team.team_size() : 1) {
        const Index stamp = (owner * 4 + block) * 1'000'003 + i;
        if (pass == 0) words[i] = stamp;
        wrong += words[i] == stamp ? 0 : 1;
      }
    });
    return wrong;
  }
};

template <class Exec, class... Tag>
void check_scratch(Case& c) {
  using Kernel = ScratchKernel<Exec>;
  using Policy = Kokkos::TeamPolicy<Exec, Tag...>;
  const bool is_reduction = c.word("pattern", {"for", "reduce"}) == "reduce";
  const auto words = [&](const char* name, Index most) {
    return static_cast<int>(c.between(name, 0, most, {0, 1, 3, most}));
  };
  // Level 0 stays within the 32 KiB that every backend has.
  const ScratchRequest request{{words("team_words0", 3000), words("team_words1", 20'000)},
                               {words("thread_words0", 5), words("thread_words1", 100)}};
  const Array<Index> faults(c, 1, 0);
  const Kernel kernel{request, faults.data()};
  const int league =
      static_cast<int>(c.between("league", 0, c.target().is_host ? 9 : 3000, {1, 0, 2, 9, 3000}));
  const int lanes =
      std::min(static_cast<int>(c.one_of("vector_length", {1, 4})), Policy::vector_length_max());
  const auto policy_for = [&](int threads) {
    Policy policy(league, threads, lanes);
    for (int level = 0; level < 2; ++level) {
      policy.set_scratch_size(level, Kokkos::PerTeam(Kernel::bytes_for(request.team_words[level])),
                              Kokkos::PerThread(Kernel::bytes_for(request.thread_words[level])));
    }
    return policy;
  };
  const int largest = is_reduction
                          ? policy_for(1).team_size_max(kernel, Kokkos::ParallelReduceTag())
                          : policy_for(1).team_size_max(kernel, Kokkos::ParallelForTag());
  const int threads = draw_team_size(c, c.target().is_host ? std::min(largest, 64) : largest);
  const Policy policy = policy_for(threads);
  expect_count("scratch_size(1)", policy.scratch_size(1),
               Kernel::bytes_for(request.team_words[1]) +
                   threads * Kernel::bytes_for(request.thread_words[1]));
  if (is_reduction) {
    Index count = unwritten;
    Kokkos::parallel_reduce("assay::test::scratch", policy, kernel, count);
    expect_equal("the number of threads", count, Index{league} * threads);
  } else {
    Kokkos::parallel_for("assay::test::scratch", policy, kernel);
  }
  expect_equal("the number of words that were missing, misaligned or overwritten", faults.read()[0],
               0);
}

ASSAY_TEST_SUITE(KokkosTeamScratch, Backends);

/// A backend has one loop over the teams for kernels with a tag, and another for those without.
ASSAY_PROPERTY(KokkosTeamScratch, IsAlignedAndApart, 400) {
  go_on_with(c, "tag", {{"none", check_scratch<Exec>}, {"given", check_scratch<Exec, ScratchTag>}});
}

template <class Exec>
struct ByteScratchKernel {
  int level;
  int bytes;
  int* faults;

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    auto* const own =
        static_cast<std::uint8_t*>(team.thread_scratch(level).get_shmem_aligned(bytes, 1));
    const auto stamp = static_cast<std::uint8_t>(team.team_rank() + 1);
    for (int i = 0; i < bytes && own != nullptr; ++i) own[i] = stamp;
    team.team_barrier();
    for (int i = 0; i < bytes; ++i) {
      if (own == nullptr || own[i] != stamp) Kokkos::atomic_add(faults, 1);
    }
  }
};

ASSAY_PROPERTY(KokkosTeamScratch, OfAnyNumberOfBytesIsEachThreadsOwn, 100) {
  const int level = static_cast<int>(c.one_of("level", {0, 1}));
  const int bytes = static_cast<int>(c.between("bytes", 1, 100, {1, 7, 8, 9, 100}));
  const Array<int> faults(c, 1, 0);
  Kokkos::TeamPolicy<Exec> policy(
      2, draw_team_size(c, c.target().is_host ? std::min(Exec().concurrency(), 16) : 128));
  if (c.flag("with_team_scratch")) {
    policy.set_scratch_size(level, Kokkos::PerThread(bytes), Kokkos::PerTeam(24));
  } else {
    policy.set_scratch_size(level, Kokkos::PerThread(bytes));
  }
  Kokkos::parallel_for("assay::test::scratch", policy,
                       ByteScratchKernel<Exec>{level, bytes, faults.data()});
  expect_equal("the number of bytes that were missing or overwritten", faults.read()[0], 0);
}

}  // namespace
}  // namespace assay::test::team
