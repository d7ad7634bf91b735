// A pool gives each thread a generator of its own, and keeps each one's progress.

#include <algorithm>

#include "kokkos/random/pools.hpp"
#include "kokkos/support/shape.hpp"

namespace assay::test::random {
namespace {

template <class Exec, class Pool>
std::vector<std::uint64_t> draw_words(Case& c, const Pool& pool, Index count) {
  const Array<std::uint64_t> out(c, count, 0);
  std::uint64_t* const words = out.data();
  Kokkos::parallel_for(
      "assay::test::words", Range<Exec>(0, count), KOKKOS_LAMBDA(Index i) {
        auto generator = pool.get_state();
        words[i] = generator.urand64();
        pool.free_state(generator);
      });
  return out.read();
}

/// Two of these 64-bit words are equal by chance once in 10^10 cases.
template <class Exec, class Pool>
void check_streams(Case& c) {
  const Index seed = c.one_of("seed", {1, 0, Index{1} << 32});
  const Index count = 20'000;
  const Pool pool(seed), same(seed), other(seed + (Index{1} << 40));
  std::vector<std::uint64_t> words = draw_words<Exec>(c, pool, 1);
  expect_equal("the first number of a pool with the same seed", draw_words<Exec>(c, same, 1),
               words);
  for (const Pool* source : {&pool, &pool, &other}) {
    const std::vector<std::uint64_t> more = draw_words<Exec>(c, *source, count);
    words.insert(words.end(), more.begin(), more.end());
  }
  std::ranges::sort(words);
  const Index repeats = words.end() - std::unique(words.begin(), words.end());
  expect_equal("the number of words that came again", repeats, 0);
}

ASSAY_TEST_SUITE(KokkosRandomPool, Backends);

ASSAY_PROPERTY(KokkosRandomPool, FollowsItsSeedAndNeverRepeats, 16) {
  with_pool<Exec>(
      c, [&]<class Pool>(std::type_identity<Pool> /*pool*/) { check_streams<Exec, Pool>(c); });
}

/// One thread draws, so it gets the same generator each time.
template <class Exec, class Pool>
std::vector<std::uint64_t> draw_in_turns(Case& c, const Pool& pool, int count, int per_turn) {
  const Array<std::uint64_t> out(c, count, 0);
  std::uint64_t* const words = out.data();
  Kokkos::parallel_for(
      "assay::test::turns", Range<Exec>(0, 1), KOKKOS_LAMBDA(Index /*only*/) {
        for (int i = 0; i < count;) {
          auto generator = pool.get_state();
          for (int drawn = 0; drawn < per_turn && i < count; ++drawn)
            words[i++] = generator.urand64();
          pool.free_state(generator);
        }
      });
  return out.read();
}

template <class Exec, class Pool>
void check_turns(Case& c) {
  const int per_turn = static_cast<int>(c.between("draws_per_turn", 1, 50, {1, 3, 16, 17}));
  const std::uint64_t seed = c.random_bits();
  expect_equal("the numbers", draw_in_turns<Exec>(c, small_pool<Pool>(seed), 100, per_turn),
               draw_in_turns<Exec>(c, small_pool<Pool>(seed), 100, 100));
}

ASSAY_PROPERTY(KokkosRandomPool, GoesOnWhereAGeneratorWasFreed, 12) {
  with_pool<Exec>(
      c, [&]<class Pool>(std::type_identity<Pool> /*pool*/) { check_turns<Exec, Pool>(c); });
}

#if KOKKOS_VERSION >= 50200
ASSAY_PROPERTY(KokkosRandomPool, StartsItsStreamsAtItsOffset, 4) {
  using Pool = Kokkos::Random_SFC64_Pool<Exec>;
  const std::uint64_t offset = c.between("offset", 0, 1000, {0, 1, 500});
  const Pool whole(7, 2000),
      part = c.flag("on_instance") ? Pool(Exec(), 7, offset, 100) : Pool(7, offset, 100);
  const Array<std::uint64_t> out(c, 2, 0);
  std::uint64_t* const words = out.data();
  Kokkos::parallel_for(
      "assay::test::offset", Range<Exec>(0, 1), KOKKOS_LAMBDA(Index /*only*/) {
        words[0] = part.get_state(3).urand64();
        words[1] = whole.get_state(offset + 3).urand64();
      });
  expect_equal("the first number of a stream", out.read()[0], out.read()[1]);
}
#endif

template <class Exec, int Rank>
void check_fill_random(Case& c) {
  const Shape shape = draw_strides(c, draw_extents(c, Rank, 3000), "");
  const bool has_start = c.flag("start");
  const Index start = has_start ? 1'000'000'000'000 : 0, end = start + 500'000'000'000;
  const Array<Index> memory(c, shape.span(), -1);
  const Unmanaged<typename Stars<Index, Rank>::Type, Exec, Kokkos::LayoutStride> filled(
      memory.data(), layout_of<Kokkos::LayoutStride>(shape));
  const auto pool = small_pool<Kokkos::Random_XorShift64_Pool<Exec>>(c.random_bits());
  if (has_start) {
    Kokkos::fill_random(Exec(), filled, pool, start, end);
  } else {
    Kokkos::fill_random(Exec(), filled, pool, end);
  }
  std::vector<Index> after = memory.read(), elements;
  for (const Index offset : shape.offsets()) elements.push_back(std::exchange(after[offset], -1));
  expect_equal("the memory between the elements", after, std::vector<Index>(after.size(), -1));
  for (const Index element : elements)
    c.expect(start <= element && element < end, "an element is not filled, or out of range");
  std::ranges::sort(elements);
  c.expect(elements.end() - std::unique(elements.begin(), elements.end()) <= 2,
           "the elements repeat");
}

ASSAY_PROPERTY(KokkosRandomPool, FillsEveryElementOfAView, 150) {
  go_on_with(c, "rank",
             {{"1", check_fill_random<Exec, 1>},
              {"2", check_fill_random<Exec, 2>},
              {"3", check_fill_random<Exec, 3>},
              {"7", check_fill_random<Exec, 7>}});
}

}  // namespace
}  // namespace assay::test::random
