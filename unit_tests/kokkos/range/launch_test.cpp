// What a launch must get right besides its indices: its bounds, its functor and its length.

#include "kokkos/support/property.hpp"
#include "kokkos/support/visits.hpp"

namespace assay::test::range {
namespace {

struct MarkAndCount {
  using value_type = Index;
  Tally tally;

  KOKKOS_FUNCTION void operator()(Index i) const { tally.mark(i); }
  KOKKOS_FUNCTION void operator()(Index i, Index& count) const {
    tally.mark(i);
    ++count;
  }
  KOKKOS_FUNCTION void operator()(Index i, Index& count, bool is_final) const {
    if (is_final) tally.mark(count == i ? i : -1);
    ++count;
  }
};

template <class Exec, unsigned Threads>
void check_bounded(Case& c, std::string_view pattern, Index length) {
  const Kokkos::RangePolicy<Exec, Kokkos::LaunchBounds<Threads, 1>> policy(0, length);
  const Visits visits(c, length);
  const MarkAndCount body{visits.tally()};
  c.may_be_refused("launch bounds below a block", !c.target().is_host && Threads < 128);
  c.known_defect("reduce-in-blocks-below-a-warp",
                 pattern == "reduce" && Threads < 32 && length > 0);
  c.known_defect("scan-ignores-launch-bounds", pattern == "scan" && Threads < 128 && length > 0);
  Index count = unwritten;
  if (pattern == "for") Kokkos::parallel_for("assay::test::bounded", policy, body);
  if (pattern == "reduce") Kokkos::parallel_reduce("assay::test::bounded", policy, body, count);
  if (pattern == "scan") Kokkos::parallel_scan("assay::test::bounded", policy, body, count);
  c.known_defect("empty-scan-leaves-its-total",
                 pattern == "scan" && length == 0 && count == unwritten);
  if (pattern != "for") expect_equal("the sum of ones", count, length);
  visits.expect_each_once();
}

template <class Exec, unsigned Threads>
void bounded(Case& c) {
  const std::string_view pattern = c.word("pattern", {"for", "reduce", "scan"});
  check_bounded<Exec, Threads>(c, pattern, c.length("length", 70'001));
}

ASSAY_TEST_SUITE(KokkosRangeLaunch, Backends);

ASSAY_PROPERTY(KokkosRangeLaunch, KeepsItsPromisesUnderLaunchBounds, 400) {
  if constexpr (detail::is_host<Exec>) {  // A host ignores them.
    bounded<Exec, 16>(c);
  } else {
    go_on_with(c, "bound",
               {{"1024", bounded<Exec, 1024>},
                {"100", bounded<Exec, 100>},
                {"64", bounded<Exec, 64>},
                {"32", bounded<Exec, 32>},
                {"16", bounded<Exec, 16>},
                {"1", bounded<Exec, 1>}});
  }
}

ASSAY_PROPERTY(KokkosRangeLaunch, SumsAThousandOnesInBlocksOfSixteen, 1) {
  check_bounded<Exec, 16>(c, "reduce", 1000);
}

template <class Exec>
struct MarkOn : MarkAndCount {
  using execution_space = Exec;
};

ASSAY_PROPERTY(KokkosRangeLaunch, TakesACountOrAChunkSizeInTheConstructor, 120) {
  const bool is_reduction = c.word("pattern", {"for", "reduce"}) == "reduce";
  const std::string_view policy =
      c.word("policy", {"count", "chunk_size", "instance_and_chunk_size"});
  const Index length = c.length("length", 5000);
  const Visits visits(c, length);
  const MarkOn<Exec> body{{visits.tally()}};
  Index count = length;
  const auto launch = [&](const auto& range) {
    if (is_reduction) Kokkos::parallel_reduce(range, body, count = unwritten);
    if (!is_reduction) Kokkos::parallel_for(range, body);
  };
  const Kokkos::ChunkSize chunk(7);
  if (policy == "count") launch(static_cast<std::size_t>(length));
  if (policy == "chunk_size") launch(Kokkos::RangePolicy<Exec>(0, length, chunk));
  if (policy == "instance_and_chunk_size")
    launch(Kokkos::RangePolicy<Exec>(Exec(), 0, length, chunk));
  visits.expect_each_once();
  expect_equal("the sum of ones", count, length);
}

template <int Words>
struct Carrier {
  int payload[Words];
  int* out;

  KOKKOS_FUNCTION void operator()(Index i) const { out[i] = payload[i]; }
};

/// A GPU gets a functor as a kernel's arguments, through one buffer of constant memory, or through
/// global memory, by its size. A launch must not overwrite the functor of one that is still queued.
template <class Exec, int Words>
void carries(Case& c) {
  const Index launches = c.between("launches", 1, 20, {1, 2, 20});
  const bool is_light = c.flag("hint_light_weight");
  const auto expected = random_values<int>(c, launches * Words, 100, 1'000'000);
  const Array<int> out(c, launches * Words, unwritten);
  const Range<Exec> policy(0, Words);
  Carrier<Words> carrier{};
  for (Index launch = 0; launch < launches; ++launch) {
    std::copy_n(&expected[launch * Words], Words, carrier.payload);
    carrier.out = out.data() + launch * Words;
    if (is_light) {
      const auto hint = Kokkos::Experimental::WorkItemProperty::HintLightWeight;
      Kokkos::parallel_for("assay::test::carry", Kokkos::Experimental::require(policy, hint),
                           carrier);
    } else {
      Kokkos::parallel_for("assay::test::carry", policy, carrier);
    }
  }
  expect_equal("what the kernels saw of their functors", out.read(), expected);
}

ASSAY_PROPERTY(KokkosRangeLaunch, CarriesFunctorsOfAnySize, 30) {
  go_on_with(c, "bytes",
             {{"16", carries<Exec, 2>},
              {"600", carries<Exec, 148>},
              {"4200", carries<Exec, 1048>},
              {"33000", carries<Exec, 8248>}});
}

/// Too long to count each index: it marks one in 2^20, and counts them all.
struct Sample {
  using value_type = Index;
  static constexpr int shift = 20;
  Tally tally;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if (i % (1 << shift) == 0) tally.mark(i >> shift);
  }
  KOKKOS_FUNCTION void operator()(Index /*i*/, Index& count) const { ++count; }
  KOKKOS_FUNCTION void operator()(Index i, Index& count, bool is_final) const {
    if (is_final && i % (1 << shift) == 0) tally.mark(count >> shift);
    ++count;
  }
};

ASSAY_PROPERTY(KokkosRangeLaunch, RunsMoreIndicesThanAnIntHolds, 6) {
  const std::string_view pattern = c.word("pattern", {"for", "reduce", "scan"});
  const Index length = c.one_of("length", {(Index{1} << 31) + 5, (Index{1} << 32) + 5});
  // A host would take seconds over each, but for the count, which its compiler works out.
  if (c.target().is_host && (!is_optimised || pattern != "reduce")) c.discard();
  if (c.known_defect("range-beyond-32-bits-repeats", pattern == "for" && length >= Index{1} << 32))
    c.discard();  // It would all but hang, and the defect's program has shown it.
  const Visits visits(c, (length >> Sample::shift) + 1);
  const Range<Exec> policy(0, length);
  const Sample body{visits.tally()};
  Index count = unwritten;
  if (pattern == "for") Kokkos::parallel_for("assay::test::long", policy, body);
  if (pattern == "reduce") Kokkos::parallel_reduce("assay::test::long", policy, body, count);
  if (pattern == "scan") Kokkos::parallel_scan("assay::test::long", policy, body, count);
  if (pattern != "for") expect_equal("the number of calls", count, length);
  if (pattern != "reduce") visits.expect_each_once();
}

}  // namespace
}  // namespace assay::test::range
