// The load of a soak catches one flipped bit, in any of its parts, in any pass and at any place.

#include <gmock/gmock.h>

#include <random>

#include "assay/bench/soak/load.hpp"
#include "support/backends.hpp"

namespace assay::bench::soak {
namespace {

struct FlipsOneBit {
  Part part;
  Index place;
  int step;
  int bit;

  template <class T>
  KOKKOS_FUNCTION void operator()(Part part_now, Index place_now, int step_now, T& value) const {
    using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
    if (part_now == part && place_now == place && step_now == step)
      value = Kokkos::bit_cast<T>(Kokkos::bit_cast<Bits>(value) ^ (Bits{1} << bit));
  }
};

template <class Exec>
void flip_in_memory(const Load<Exec>& load, Index word, int bit) {
  const auto cell = Kokkos::subview(load.words(), word);
  Word value = 0;
  Kokkos::deep_copy(value, cell);
  Kokkos::deep_copy(cell, value ^ (Word{1} << bit));
}

/// On a GPU, there are more threads than cells and more teams than multiprocessors.
template <class Exec>
constexpr Index teams_of_a_load = detail::is_host<Exec> ? 5 : 300;

ASSAY_TEST_SUITE(SoakLoad, Backends);

TYPED_TEST(SoakLoad, IsRightInEveryPassWithTheMostSteps) {
  Load<TypeParam> load(Shape<TypeParam>::words_of_a_team * teams_of_a_load<TypeParam> - 1,
                       {most_steps, most_steps});
  for (int pass = 0; pass < 20; ++pass) load.pass();
  EXPECT_EQ(load.take_wrong_values().count, 0U);
}

TYPED_TEST(SoakLoad, CatchesEachBitOfEachPartAtARandomPassAndPlace) {
  using Sizes = Shape<TypeParam>;
  constexpr Index threads = Sizes::team_size * teams_of_a_load<TypeParam>;
  constexpr Steps steps;
  Load<TypeParam> load(threads * Sizes::words_of_a_thread, steps);
  std::mt19937_64 random(1);
  const auto below = [&](Index end) {
    return static_cast<Index>(random() % static_cast<Word>(end));
  };

  for (const auto& [part, places, step_count] :
       {std::tuple(Part::main_memory, threads * Sizes::words_of_a_thread, 1),
        {Part::on_chip_memory, threads * Sizes::words_of_a_thread, 1},
        {Part::doubles, threads * Sizes::rows * Sizes::columns, steps.of_doubles},
        {Part::floats, threads * Sizes::rows * Sizes::columns, steps.of_floats},
        {Part::atomics, threads, 1}}) {
    for (int bit = 0; bit < (part == Part::floats ? 32 : 64); ++bit) {
      const FlipsOneBit flip{part, below(places), static_cast<int>(below(step_count)), bit};
      SCOPED_TRACE(testing::Message() << "part " << static_cast<int>(part) << ", place "
                                      << flip.place << ", bit " << bit);
      for (Index pass = below(3); pass > 0; --pass) load.pass();
      ASSERT_EQ(load.take_wrong_values().count, 0U) << "The last fault has spread.";

      if (part == Part::main_memory) flip_in_memory(load, flip.place, bit);
      load.pass(flip);
      const WrongValues wrong = load.take_wrong_values();
      ASSERT_EQ(wrong.count, 1U);
      EXPECT_EQ(wrong.part, part);
      EXPECT_EQ(wrong.place, part == Part::atomics ? flip.place % Sizes::cells : flip.place);
      if (part <= Part::on_chip_memory) {
        EXPECT_EQ(wrong.got ^ wrong.expected, Word{1} << bit);
      }
#ifndef KOKKOS_ENABLE_SYCL
      EXPECT_EQ(wrong.unit >= 0, part != Part::atomics);
#endif
    }
  }
}

TEST(SoakFault, NamesThePlaceTheUnitAndTheBits) {
  EXPECT_EQ(describe({1, Part::main_memory, 17, 1000, 0xF0, 0xF4}, "multiprocessor"),
            "main memory at byte 8000 on multiprocessor 17: 0xf0, expected 0xf4 (bit 2 differs)");
  EXPECT_EQ(describe({12, Part::atomics, -1, 12, 0x13, 0x10}, "core"),
            "atomics, in cell 12: 0x13, expected 0x10 (bits 0x3 differ), and 11 more in that pass");
}

}  // namespace
}  // namespace assay::bench::soak
