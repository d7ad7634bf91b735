#pragma once

// A scan by host threads in one pass over memory. A thread takes a stretch that fits its own cache,
// totals it, gets the prefix from the thread with the stretch before, passes it on, and scans the
// stretch from cache while it fetches its next one.
//
// Forward progress: stretches are drawn in order by threads that are already running, each thread
// works through its own in order, and it waits only for the stretch just before. So the owner of
// the lowest stretch that has not passed the prefix on never waits. Nothing depends on how many
// threads the backend runs at once, and waiting threads yield their core.

#include <assay/backend/cpu.hpp>
#include <assay/detail/scan_portable.hpp>

#include <atomic>

namespace assay::detail {

/// About 140 KiB, so that this stretch and the next fit an L2 cache, and the prefix changes hands
/// seldom enough for hundreds of cores.
inline constexpr Index tiles_per_stretch = 4;

template <class T>
struct alignas(backend::cpu::line_bytes) Handover {
  std::atomic<Index> stretch{-1};  ///< The one that `prefix` comes before.
  TilePrefix<T> prefix;
};

/// A run is a little over two cache lines: a third line for each makes sure that the whole of the
/// next stretch is fetched.
struct StreamingAccess {
  backend::cpu::Prefetcher next;

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void write([[maybe_unused]] T& to,
                                         [[maybe_unused]] const T& value) const {
    KOKKOS_IF_ON_HOST((backend::cpu::stream(to, value);))
  }
  KOKKOS_FORCEINLINE_FUNCTION void on_total_run() { KOKKOS_IF_ON_HOST((next.fetch_line();)) }
  KOKKOS_FORCEINLINE_FUNCTION void on_scan_run() {
    KOKKOS_IF_ON_HOST((next.fetch_line(); next.fetch_line();))
  }
};

/// For results that should stay in cache, overwrite cached input, or leave gaps in their lines.
struct CachingAccess : StreamingAccess {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void write(T& to, const T& value) const {
    to = value;
  }
};

template <class Problem, class Access, class T = typename Problem::Value>
class OnePassScan {
 public:
  explicit OnePassScan(const Problem& problem) : problem_(problem) {
    handovers_[0].prefix = {problem.seed, {}};
    handovers_[0].stretch = 0;
  }

  void work() {
    for (Index stretch = draw(); stretch * tiles_per_stretch < problem_.tiles();) {
      const Index next = draw();
      scan_stretch(stretch, Access{{prefetcher_of(next)}});
      stretch = next;
    }
    backend::cpu::finish_streaming();
  }

 private:
  /// A handover is read before the next is written, so two would do; more give each waiting thread
  /// a cache line of its own to watch.
  static constexpr Index handover_count = sizeof(T) <= 256 ? 64 : 2;

  Index draw() { return drawn_.fetch_add(1, std::memory_order_relaxed); }

  [[nodiscard]] backend::cpu::Prefetcher prefetcher_of([[maybe_unused]] Index stretch) const {
    if constexpr (std::is_pointer_v<decltype(problem_.in)>) {
      constexpr Index length = tiles_per_stretch * Problem::Shape::tile;
      const Index count = lesser(length, problem_.size - stretch * length);
      if (count > 0) return {problem_.in + stretch * length, count * sizeof(*problem_.in)};
    }
    return {};
  }

  void scan_stretch(Index stretch, Access access) {
    const Index first = stretch * tiles_per_stretch;
    const Index tiles = lesser(tiles_per_stretch, problem_.tiles() - first);
    Carry<T> totals[tiles_per_stretch];
    StreamingAccess& reading = access;  // Both kinds read alike, and share that code.
    for (Index i = 0; i < tiles; ++i) {
      totals[i] = Carry<T>(total_of_tile(problem_, first + i, reading));
    }

    const Handover<T>& own = handovers_[stretch % handover_count];
    backend::cpu::wait_until(
        [&] { return own.stretch.load(std::memory_order_acquire) == stretch; });
    TilePrefix<T> prefix = own.prefix;
    Carry<T> before[tiles_per_stretch];
    for (Index i = 0; i < tiles; ++i) {
      before[i] = prefix.joined(problem_);
      prefix.pass(problem_, first + i, totals[i].value);
    }
    Handover<T>& following = handovers_[(stretch + 1) % handover_count];
    following.prefix = prefix;
    following.stretch.store(stretch + 1, std::memory_order_release);

    for (Index i = 0; i < tiles; ++i) scan_tile(problem_, first + i, before[i], access);
  }

  Handover<T> handovers_[handover_count];
  alignas(backend::cpu::line_bytes) std::atomic<Index> drawn_{0};
  Problem problem_;
};

template <class Access, class Exec, class Problem>
void scan_in_one_pass(const Exec& exec, const Problem& problem) {
  OnePassScan<Problem, Access> scan(problem);
  Kokkos::parallel_for("assay::scan", task_range(exec, exec.concurrency()),
                       [&scan](Index /*thread*/) { scan.work(); });
}

template <class Exec, class Problem>
void scan_on_host(const Exec& exec, const Problem& problem) {
  // Below this many tiles, waking other threads takes longer than the scan.
  constexpr Index fewest_shared_tiles = 8;
  const Index threads = problem.tiles() < fewest_shared_tiles ? 1 : exec.concurrency();
  const std::size_t bytes = problem.size * sizeof(typename Problem::Value);
  const std::size_t caches = threads * backend::cpu::private_cache_bytes();
  if (bytes <= caches) {
    // Each thread's share stays in its own cache between the passes, and for the next kernel.
    return threads == 1 ? scan_in_this_thread(problem) : scan_in_two_passes(exec, problem);
  }
  if constexpr (std::is_pointer_v<decltype(problem.out)>) {
    if (static_cast<const void*>(&problem.in[0]) != problem.out) {
      return scan_in_one_pass<StreamingAccess>(exec, problem);
    }
  }
  scan_in_one_pass<CachingAccess>(exec, problem);
}

}  // namespace assay::detail
