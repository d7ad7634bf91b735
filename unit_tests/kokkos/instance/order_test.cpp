// Work on one instance runs in the order in which it was given, and a fence waits for it.

#include <algorithm>
#include <numeric>

#include "kokkos/support/instances.hpp"
#include "kokkos/support/visits.hpp"

namespace assay::test::instance {
namespace {

using Word = std::uint64_t;

template <class Exec>
std::vector<Exec> draw_instances(Case& c) {
  const std::vector<std::vector<double>> all_weights{{}, {1}, {0.5, 0.5}, {1, 100}, {100, 1, 1}};
  const auto& weights =
      all_weights[c.choice("weights", {"default", "1", "0.5_0.5", "1_100", "100_1_1"})];
  if (weights.empty()) return {Exec()};
  const double smallest_share =
      std::ranges::min(weights) / std::reduce(weights.begin(), weights.end());
  c.known_defect("partition-leaves-no-threads", smallest_share * Exec().concurrency() < 1);
  std::vector<Exec> instances = partitions<Exec>(c, weights);
  expect_count("the number of instances", instances.size(), weights.size());
  for (const Exec& instance : instances)
    c.expect(instance.concurrency() > 0, "an instance has no threads");
  return instances;
}

ASSAY_TEST_SUITE(KokkosInstance, Backends);

/// Each instance fills, steps, copies, steps again and sums its own cells, with no fence between.
ASSAY_PROPERTY(KokkosInstance, RunsItsWorkInOrder, 60) {
  const std::vector<Exec> instances = draw_instances<Exec>(c);
  const Index length = c.between("length", 1, 30'000, {1, 1000, 30'000});
  const Index count = std::ssize(instances);
  const Array<Word> first(c, count * length, 0), second(c, count * length, 0), sums(c, count, 0);
  for (int stage = 0; stage < 5; ++stage) {
    for (Index k = 0; k < count; ++k) {
      const Unmanaged<Word*, Exec> a(first.data() + k * length, length),
          b(second.data() + k * length, length);
      const Range<Exec> range(instances[k], 0, length);
      if (stage == 0) Kokkos::deep_copy(instances[k], a, k + 1);
      if (stage == 1) Kokkos::parallel_for("assay::test::step", range, SlowStep{a.data(), 1});
      if (stage == 2) Kokkos::deep_copy(instances[k], b, a);
      if (stage == 3) Kokkos::parallel_for("assay::test::step", range, SlowStep{b.data(), 2});
      if (stage < 4) continue;
      Kokkos::parallel_reduce(
          "assay::test::sum", range, KOKKOS_LAMBDA(Index i, Word & sum) { sum += b(i); },
          Unmanaged<Word, Exec>(sums.data() + k));
    }
  }
  std::vector<Word> expected(count);
  for (Index k = 0; k < count; ++k) expected[k] = (9 * (k + 1) + 5) * length;
  expect_equal("the instances' sums", sums.read(), expected);
}

#ifdef KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
/// The host reads pinned memory directly, so nothing but the call under test waits for the kernels.
ASSAY_PROPERTY(KokkosInstance, HasEndedItsWorkAfterAFence, 40) {
  const Exec instance = draw_instances<Exec>(c).back();
  const std::string_view wait = c.word(
      "wait", {"own_fence", "global_fence", "deep_copy", "deep_copy_of_nothing", "reduction"});
  const Kokkos::View<Word*, Kokkos::SharedHostPinnedSpace> cells("assay::test::pinned", 64);
  const Array<Word> elsewhere(c, 2, 0);
  for (int step = 1; step <= 3; ++step)
    Kokkos::parallel_for("assay::test::step", Range<Exec>(instance, 0, 64),
                         SlowStep{cells.data(), step});
  if (wait == "own_fence") instance.fence();
  if (wait == "global_fence") Kokkos::fence();
  if (wait == "deep_copy")
    Kokkos::deep_copy(Unmanaged<Word*, Exec>(elsewhere.data(), 1),
                      Unmanaged<Word*, Exec>(elsewhere.data() + 1, 1));
  if (wait == "deep_copy_of_nothing")
    Kokkos::deep_copy(Unmanaged<Word*, Exec>(), Unmanaged<Word*, Exec>());
  if (wait == "reduction") {
    Word sum = 0;
    Kokkos::parallel_reduce(
        "assay::test::sum", Range<Exec>(instance, 0, 1),
        KOKKOS_LAMBDA(Index /*i*/, Word & one) { ++one; }, sum);
  }
  const std::vector<Word> seen(cells.data(), cells.data() + 64);
  expect_equal("the cells", seen, std::vector<Word>(64, 18));
}
#endif

template <class Exec, class Tokens>
void check_tokens(Case& c, const Tokens& tokens, Index length) {
  const int size = tokens.size();
  const Array<int> holders(c, size, 0);
  const Visits visits(c, length);
  const Tally tally = visits.tally();
  int* const held = holders.data();
  Kokkos::parallel_for(
      "assay::test::tokens", Range<Exec>(0, length), KOKKOS_LAMBDA(Index i) {
        const int token = tokens.acquire();
        const bool is_valid = 0 <= token && token < size;
        const bool is_alone = is_valid && Kokkos::atomic_fetch_add(&held[token], 1) == 0;
        tally.mark(is_alone ? i : -1);
        if (is_valid && Kokkos::atomic_fetch_sub(&held[token], 1) != 1) tally.mark(-1);
        Kokkos::memory_fence();
        tokens.release(token);
      });
  visits.expect_each_once();
}

ASSAY_PROPERTY(KokkosInstance, GivesNoTwoThreadsTheSameToken, 60) {
  using Kokkos::Experimental::UniqueToken, Kokkos::Experimental::UniqueTokenScope;
  using Tokens = UniqueToken<Exec, UniqueTokenScope::Instance>;
  const std::string_view kind =
      c.word("tokens", {"instance", "global", "more_than_threads", "few"});
  if (kind == "few") {
    // It has no more tokens than were asked for, so no more threads may want one at a time.
    const Index count = c.between("count", 1, 100, {1, 2, 3, 33});
    const Tokens tokens(count);
    c.expect(tokens.size() <= count, "size() is above the number that was asked for");
    return check_tokens<Exec>(c, tokens, count);
  }
  const Index length = c.length("length", 20'001);
  if (kind == "global")
    return check_tokens<Exec>(c, UniqueToken<Exec, UniqueTokenScope::Global>(), length);
  check_tokens<Exec>(c, kind == "instance" ? Tokens() : Tokens(Exec().concurrency() + 5), length);
}

}  // namespace
}  // namespace assay::test::instance
