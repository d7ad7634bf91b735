// Several threads of the host launch at once, on one instance or each on its own. Kokkos's
// changelog promises that from 4.4 on, for every backend but Threads.

#include <thread>

#include "kokkos/support/instances.hpp"

namespace assay::test::instance {
namespace {

/// In every pattern, each index adds `weight` to the total. The weight differs between the threads,
/// so that one thread's partial results show in another's.
template <class Exec>
struct Weigh {
  using value_type = Index;
  Index weight;
  Index* total;

  KOKKOS_FUNCTION void operator()(Index /*i*/) const { Kokkos::atomic_add(total, weight); }
  KOKKOS_FUNCTION void operator()(Index /*i*/, Index& sum) const { sum += weight; }
  KOKKOS_FUNCTION void operator()(Index i, Index& sum, bool is_final) const {
    if (is_final && sum != i * weight) Kokkos::atomic_add(total, Index{1});
    sum += weight;
  }
  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    volatile auto* const cell = static_cast<Index*>(team.team_scratch(1).get_shmem(sizeof(Index)));
    *cell = weight;
    Index kept = 0;
    for (int reads = 0; reads < 20; ++reads) kept = *cell;
    Kokkos::atomic_add(total, kept);
  }
};

template <class Exec>
Index weigh(const Exec& instance, std::string_view pattern, Index length, const Weigh<Exec>& body) {
  const Range<Exec> range(instance, 0, length);
  Index sum = 0;
  if (pattern == "for") Kokkos::parallel_for("assay::test::weigh", range, body);
  if (pattern == "reduce") Kokkos::parallel_reduce("assay::test::weigh", range, body, sum);
  if (pattern == "scan") Kokkos::parallel_scan("assay::test::weigh", range, body, sum);
  if (pattern == "team") {
    Kokkos::TeamPolicy<Exec> teams(instance, static_cast<int>(length), 1);
    Kokkos::parallel_for("assay::test::weigh", teams.set_scratch_size(1, Kokkos::PerTeam(64)),
                         body);
  }
  return sum;
}

void discard_unless_thread_safe(Case& c) {
#ifdef KOKKOS_ENABLE_ATOMICS_BYPASS
  c.discard();  // Such a Kokkos takes no locks, and is for programs with one thread.
#endif
  if (c.target().backend == "Threads") c.discard();  // It serves only the main thread.
}

ASSAY_TEST_SUITE(KokkosInstanceHostThreads, Backends);

ASSAY_PROPERTY(KokkosInstanceHostThreads, DoNotDisturbEachOther, 16) {
  constexpr int threads = 2, launches = 30;
  const std::string_view pattern = c.word("pattern", {"for", "reduce", "scan", "team"});
  const bool is_shared = c.flag("one_instance");
  const Index length = c.one_of("length", {100, 3000});
  discard_unless_thread_safe(c);
  const std::vector<Exec> instances =
      is_shared ? std::vector<Exec>(threads) : partitions<Exec>(c, std::vector(threads, 1.0));
  const Array<Index> totals(c, threads, 0);
  std::vector<Index> sums(threads, 0), expected(threads);
  c.known_defect("launches-from-two-threads-overlap", true);
  c.known_defect("host-threads-mix-their-sums",
                 is_shared && (pattern == "scan" || pattern == "reduce"));
  {
    std::vector<std::jthread> running;
    for (int k = 0; k < threads; ++k) {
      const Weigh<Exec> body{1 + 1000 * Index{k}, totals.data() + k};
      expected[k] = launches * length * body.weight;
      running.emplace_back([&, k, body] {
        for (int launch = 0; launch < launches; ++launch)
          sums[k] += weigh(instances[k], pattern, length, body);
        instances[k].fence();
      });
    }
  }
  const std::vector<Index> in_memory = totals.read();
  for (int k = 0; k < threads; ++k) sums[k] += in_memory[k];
  expect_equal("the threads' totals", sums, expected);
}

/// Adds 1 to a cell, slowly and not atomically.
template <class Exec>
struct PlainIncrement {
  int* cell;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    volatile int* const shared = cell;
    const int before = *shared;
    for (int writes = 0; writes < 3000; ++writes) *shared = before + 1;
  }
  KOKKOS_FUNCTION void operator()(int /*row*/, int /*column*/) const { (*this)(0); }
  KOKKOS_FUNCTION void operator()(const Member<Exec>& /*team*/) const { (*this)(0); }
};

ASSAY_PROPERTY(KokkosInstanceHostThreads, TakeTurnsOnOneInstance, 3) {
  constexpr int launches = 100;
  const std::string_view policy = c.word("policy", {"range", "mdrange", "team"});
  discard_unless_thread_safe(c);
  c.known_defect("launches-from-two-threads-overlap", true);
  const Array<int> cell(c, 1, 0);
  const PlainIncrement<Exec> body{cell.data()};
  const auto launch_all = [&] {
    const Kokkos::MDRangePolicy<Exec, Kokkos::Rank<2>> box({0, 0}, {1, 1});
    for (int launch = 0; launch < launches; ++launch) {
      if (policy == "range") Kokkos::parallel_for("assay::test::turn", Range<Exec>(0, 1), body);
      if (policy == "mdrange") Kokkos::parallel_for("assay::test::turn", box, body);
      if (policy == "team")
        Kokkos::parallel_for("assay::test::turn", Kokkos::TeamPolicy<Exec>(1, 1), body);
    }
  };
  {
    const std::jthread other(launch_all);
    launch_all();
  }
  expect_equal("the cell", cell.read()[0], 2 * launches);
}

}  // namespace
}  // namespace assay::test::instance
