// A RangePolicy calls its body once for each index, whatever its traits.

#include "kokkos/support/visits.hpp"
#include "kokkos/support/property.hpp"

namespace assay::test::range {
namespace {

struct Marker {
  using value_type = Index;
  Tally tally;
  Index begin;

  /// Returns the position plus one.
  template <class I>
  KOKKOS_FUNCTION Index visit(I i, bool is_counted = true) const {
    const auto position = static_cast<Index>(static_cast<std::uint64_t>(i) - begin);
    if (is_counted) tally.mark(position);
    return 0 <= position && position < tally.positions ? position + 1 : 0;
  }
};

template <class I, class... Tag>
struct Body : Marker {
  KOKKOS_FUNCTION void operator()(Tag... /*tag*/, I i) const { visit(i); }
  KOKKOS_FUNCTION void operator()(Tag... /*tag*/, I i, Index& sum) const { sum += visit(i); }
  KOKKOS_FUNCTION void operator()(Tag... /*tag*/, I i, Index& sum, bool is_final) const {
    sum += visit(i, is_final);
  }
};

struct Loop {
  std::string_view pattern;
  Index length;
  int chunk;  ///< 0 for Kokkos's own choice.
  Marker marker;
};

template <class Policy, class... Tag>
Index run_loop(const Loop& loop) {
  using I = typename Policy::index_type;
  const Index begin = loop.marker.begin;
  Policy policy(static_cast<I>(begin), static_cast<I>(begin + loop.length));
  if (loop.chunk > 0) policy.set_chunk_size(loop.chunk);
  const Body<I, Tag...> body{loop.marker};
  Index total = unwritten;
  if (loop.pattern == "for") Kokkos::parallel_for("assay::test::range", policy, body);
  if (loop.pattern == "reduce") Kokkos::parallel_reduce("assay::test::range", policy, body, total);
  if (loop.pattern == "scan") Kokkos::parallel_scan("assay::test::range", policy, body, total);
  return total;
}

struct Traits {
  std::string_view name;
  Index lowest;
  Index highest;
  Index (*run)(const Loop&);
};

template <class Policy, class... Tag>
Traits traits(std::string_view name) {
  using Limits = std::numeric_limits<typename Policy::index_type>;
  // A dynamic schedule adds -1 to the first index, to no effect, but a sanitizer would object.
  return {name, std::max(static_cast<Index>(Limits::lowest()), INT64_MIN + 1),
          static_cast<Index>(std::min<std::uint64_t>(Limits::max(), INT64_MAX)),
          run_loop<Policy, Tag...>};
}

void check_visits(Case& c, const std::vector<Traits>& all) {
  const Traits policy = pick(c, "traits", all);
  const std::string_view pattern = c.word("pattern", {"for", "reduce", "scan"});
  const Index length = c.length("length", std::min<Index>(70'001, policy.highest));
  const Index begin =
      c.between("begin", policy.lowest, policy.highest - length,
                {0, 1, -1, 1000, -length, -length - 1000, (Index{1} << 31) - length / 2,
                 (Index{1} << 32) - length / 2, policy.highest - length, policy.lowest});
  // On SYCL a chunk is a work-group, whose size the device limits.
  const Index largest_chunk = c.target().backend == "SYCL" ? 256 : 30'000;
  const int chunk =
      static_cast<int>(c.between("chunk", 0, largest_chunk, {0, 1, 2, 3, 64, 1000, largest_chunk}));
  const Visits visits(c, length);
  // The share of each thread, or each block, is rounded up to whole chunks before it is cut.
  const Index sharers = c.target().is_host ? c.target().host_threads : length / 32 + 1;
  const Index overshoot =
      sharers * (1 + (chunk > 0 ? chunk : 512)) + (c.target().is_host ? 0 : 1024);
  if (c.known_defect("range-ends-near-the-index-limit",
                     begin + length > policy.highest - overshoot))
    c.discard();  // Many would hang, so EndsAtTheLimitOfItsIndexType shows it.
  const Index total = policy.run({pattern, length, chunk, {visits.tally(), begin}});
  visits.expect_each_once();
  c.known_defect("empty-scan-leaves-its-total",
                 pattern == "scan" && length == 0 && total == unwritten);
  if (pattern != "for") expect_equal("the total", total, triangle(length));
}

struct WorkTag {};
using Dynamic = Kokkos::Schedule<Kokkos::Dynamic>;

template <class Exec, class I, class... More>
using Indexed = Kokkos::RangePolicy<Exec, Kokkos::IndexType<I>, More...>;

ASSAY_TEST_SUITE(KokkosRange, Backends);

ASSAY_PROPERTY(KokkosRange, VisitsEachIndexOnce, 900) {
  check_visits(c,
               {traits<Kokkos::RangePolicy<Exec>>("default"), traits<Indexed<Exec, int>>("int32"),
                traits<Indexed<Exec, unsigned>>("uint32"), traits<Indexed<Exec, Index>>("int64"),
                traits<Indexed<Exec, int, WorkTag>, WorkTag>("int32_tagged")});
}

ASSAY_PROPERTY(KokkosRange, VisitsEachIndexOnceWhenScheduledDynamically, 600) {
  check_visits(c, {traits<Kokkos::RangePolicy<Exec, Dynamic>>("default"),
                   traits<Indexed<Exec, int, Dynamic>>("int32"),
                   traits<Indexed<Exec, Index, Dynamic, WorkTag>, WorkTag>("int64_tagged")});
}

/// With a pattern and a length that go wrong quickly, where they go wrong.
ASSAY_PROPERTY(KokkosRange, EndsAtTheLimitOfItsIndexType, 1) {
  const bool is_host = c.target().is_host;
  const Index length = is_host ? 1 : 70'000;
  const Visits visits(c, length);
  c.known_defect("range-ends-near-the-index-limit", true);
  run_loop<Indexed<Exec, int>>(
      {is_host ? "scan" : "for", length, 64, {visits.tally(), INT32_MAX - length}});
  visits.expect_each_once();
}

}  // namespace
}  // namespace assay::test::range
