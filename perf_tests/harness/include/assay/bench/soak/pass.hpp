#pragma once

// One pass of a soak. Each thread goes through main memory, on-chip memory, arithmetic and an
// atomic. Teams are at different stages at any moment, so all four are under load together. No
// stage builds its expectation on what another has read, so a fault shows once, where it happened.

#include <assay/backend/spaces.hpp>
#include <assay/detail/index.hpp>
#include <assay/detail/prefetch.hpp>

#include "assay/bench/soak/multiply_adds.hpp"

namespace assay::bench::soak {

/// Multiplying by it spreads consecutive numbers over all bits.
inline constexpr Word golden_ratio = 0x9E3779B97F4A7C15;

/// What a word holds after the pass that has `key`. No two words hold the same.
KOKKOS_FORCEINLINE_FUNCTION Word pattern(Index word, Word key) {
  const Word product = static_cast<Word>(word) * golden_ratio;
  return product ^ (product >> 32) ^ key;
}

/// A GPU's thread keeps little in its registers, and a core needs enough sums to fill its vectors.
template <class Exec>
struct Shape {
  static constexpr bool is_host = detail::is_host<Exec>;
  static constexpr int team_size = is_host ? 1 : 256;
  static constexpr int words_of_a_thread = is_host ? 256 : 16;
  static constexpr int words_of_a_team = team_size * words_of_a_thread;
  static constexpr int rows = is_host ? 3 : 4;
  static constexpr int columns = is_host ? 16 : 2;
  static constexpr Index cells = is_host ? 1 << 10 : 1 << 16;
};

/// The multiply-adds of each sum. They set the balance of arithmetic and memory.
struct Steps {
  int of_doubles = 64;
  int of_floats = 64;
};

template <class Exec, class Saboteur>
struct Pass {
  using Sizes = Shape<Exec>;
  using Team = typename Kokkos::TeamPolicy<Exec>::member_type;

  Word* words;
  Word* sums;
  Word earlier_key, key;
  Steps steps;
  Witness witness;
  Saboteur saboteur;

  KOKKOS_FORCEINLINE_FUNCTION void work(const Team& team) const {
    constexpr int count = Sizes::words_of_a_thread;
    constexpr int threads = Sizes::team_size;
    const int rank = team.team_rank();
    const Index first = Index{team.league_rank()} * Sizes::words_of_a_team;
    auto* const on_chip = static_cast<Word*>(team.team_scratch(0).get_shmem_aligned(
        sizeof(Word) * Sizes::words_of_a_team, alignof(Word)));

    Word read[count];
    for (int k = 0; k < count; ++k) read[k] = words[first + (k * threads + rank)];
    for (int k = 0; k < count; ++k) {
      const int place = k * threads + rank;
      witness.check(Part::main_memory, first + place, read[k], pattern(first + place, earlier_key));
      words[first + place] = on_chip[place] = pattern(first + place, key);
      saboteur(Part::on_chip_memory, first + place, 0, on_chip[place]);
    }

    team.team_barrier();
    for (int k = 0; k < count; ++k) {
      const int place = k * threads + (threads - 1 - rank);  // Another thread has written it.
      read[k] = on_chip[place];
      witness.check(Part::on_chip_memory, first + place, read[k], pattern(first + place, key));
    }

    const Index item = Index{team.league_rank()} * threads + rank;
    multiply_and_check<double, Sizes::rows, Sizes::columns>(read, steps.of_doubles, item, witness,
                                                            saboteur);
    multiply_and_check<float, Sizes::rows, Sizes::columns>(read + count / 2, steps.of_floats, item,
                                                           witness, saboteur);

    Word term = key + static_cast<Word>(item) * golden_ratio;
    saboteur(Part::atomics, item, 0, term);
    Kokkos::atomic_add(&sums[item & (Sizes::cells - 1)], term);
  }

#ifdef ASSAY_KNOWS_X86_MODELS
  // A program that runs on any x86-64 would call a function for each multiply-add.
  [[gnu::target("avx2,fma"), gnu::flatten]] void work_in_avx2(const Team& team) const {
    work(team);
  }
#endif

  KOKKOS_FUNCTION void operator()(const Team& team) const {
#ifdef ASSAY_KNOWS_X86_MODELS
    if constexpr (Sizes::is_host) {
      KOKKOS_IF_ON_HOST((if (__builtin_cpu_supports("avx2") &&
                             __builtin_cpu_supports("fma")) return work_in_avx2(team);))
    }
#endif
    work(team);
  }
};

/// Checks and clears the cells that the `items` threads of a pass have added to. A thread that did
/// not run shows here too.
struct CheckSums {
  Word* sums;
  Index cells, items;
  Word key;
  Witness witness;

  KOKKOS_FUNCTION void operator()(Index cell) const {
    const auto terms = static_cast<Word>((items - cell + cells - 1) / cells);
    const Word sum_of_items =
        terms * static_cast<Word>(cell) + static_cast<Word>(cells) * (terms * (terms - 1) / 2);
    witness.check(Part::atomics, cell, sums[cell], terms * key + sum_of_items * golden_ratio);
    sums[cell] = 0;
  }
};

struct FillWords {
  Word* words;
  Word key;

  KOKKOS_FUNCTION void operator()(Index word) const { words[word] = pattern(word, key); }
};

}  // namespace assay::bench::soak
