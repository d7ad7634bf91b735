// A pool gives each thread a generator of its own, and keeps each one's progress.

#include <algorithm>

#include "kokkos/random/small_pool.hpp"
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
  go_on_with(c, "pool",
             {{"64", check_streams<Exec, Kokkos::Random_XorShift64_Pool<Exec>>},
              {"1024", check_streams<Exec, Kokkos::Random_XorShift1024_Pool<Exec>>}});
}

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
