#pragma once

// A scan by host threads in one pass over memory. A thread draws a stretch that fits its own cache,
// fetches it while it scans an earlier one, and publishes its totals. It scans that stretch from
// cache a round later, by when the totals of all earlier ones are usually there: a thread that is
// held up for a moment holds up no other.
//
// Forward progress: stretches are drawn in order by threads that are already running, a thread
// waits only for the totals of stretches that have been drawn, and it never waits between drawing
// one and publishing its totals. Nothing depends on how many threads the backend runs at once, and
// waiting threads yield their core.

#include <assay/backend/cpu/scan_access.hpp>
#include <assay/backend/cpu/scan_method.hpp>
#include <assay/detail/scan_portable.hpp>

#include <algorithm>
#include <atomic>
#include <memory>
#include <thread>
#include <utility>

namespace assay::backend::cpu {

using detail::Carry;
using detail::Index;
using detail::lesser;

/// Waits until `ready()`, giving up the core if that takes long: threads may outnumber cores.
template <class Ready>
void wait_until(const Ready& ready) {
  constexpr int spins_before_yielding = 2000;
  for (int spins = 0; !ready(); spins = std::min(spins + 1, spins_before_yielding)) {
    if (spins == spins_before_yielding) std::this_thread::yield();
  }
}

/// About 140 KiB, so that a thread's three stretches fit its L2 cache, and reading the totals of
/// hundreds of other threads takes little time beside scanning one.
inline constexpr Index tiles_per_stretch = tiles_side_by_side;

template <class T>
struct alignas(line_bytes) StretchTotals {
  std::atomic<bool> published{false};
  Carry<T> of_tile[tiles_per_stretch];
};

template <class Problem, class Access, class T = typename Problem::Value>
class OnePassScan {
 public:
  OnePassScan(const Problem& problem, StretchTotals<T>* totals, ScanMethod method)
      : problem_(problem), totals_(totals), method_(method) {}

  void work() {
    Prefix prefix{{problem_.seed, {}}};
    Access unhelped{};
    Index current = draw();
    publish_totals(current, unhelped);
    Index next = draw();
    publish_totals(next, unhelped);
    while (current * tiles_per_stretch < problem_.tiles()) {
      advance(prefix, current * tiles_per_stretch);
      const Index fetched = draw();
      Access access{{prefetcher_of(fetched)}};
      scan_stretch(current, prefix, access);
      publish_totals(fetched, access);
      current = std::exchange(next, fetched);
    }
    finish_streaming();
  }

 private:
  /// Every thread adds up all totals for itself, so no result passes from one to the next.
  struct Prefix {
    detail::TilePrefix<T> total;
    Index tile = 0;  ///< The one that `total` comes before.
  };

  Index draw() { return drawn_.fetch_add(1, std::memory_order_relaxed); }

  /// The tile after the stretch's last.
  [[nodiscard]] Index end_of(Index stretch) const {
    return lesser((stretch + 1) * tiles_per_stretch, problem_.tiles());
  }

  /// The first stretch may have nothing before it, and the last may not be whole.
  [[nodiscard]] ScanMethod method_for(Index stretch) const {
    return stretch > 0 && end_of(stretch) < problem_.tiles() ? method_ : ScanMethod::tile_by_tile;
  }

  /// What comes before each tile of a stretch that is not the first.
  OfTiles<T> before_tiles(Index first, Prefix& prefix) const {
    OfTiles<T> before;
    for (Index t = 0; t < tiles_per_stretch; ++t) {
      advance(prefix, first + t);
      before[t] = prefix.total.joined(problem_).value;
    }
    return before;
  }

  void scan_stretch(Index stretch, Prefix& prefix, Access& access) const {
    const Index first = stretch * tiles_per_stretch;
    if constexpr (fits_vectors<Problem>) {
      if (method_for(stretch) == ScanMethod::in_vectors)
        return VectorScan<Problem>::scan(problem_, first, before_tiles(first, prefix), access);
    }
    if constexpr (std::is_floating_point_v<T>) {
      if (method_for(stretch) == ScanMethod::side_by_side)
        return scan_side_by_side(problem_, first, before_tiles(first, prefix), access);
    }
    for (Index tile = first; tile < end_of(stretch); ++tile) {
      advance(prefix, tile);
      detail::scan_tile(problem_, tile, prefix.total.joined(problem_), access);
    }
  }

  [[nodiscard]] Prefetcher prefetcher_of([[maybe_unused]] Index stretch) const {
    if constexpr (std::is_pointer_v<decltype(problem_.in)>) {
      constexpr Index length = tiles_per_stretch * Problem::Shape::tile;
      const Index count = lesser(length, problem_.size - stretch * length);
      if (count > 0) return {problem_.in + stretch * length, count * sizeof(*problem_.in)};
    }
    return {};
  }

  /// Takes either kind of access: both read alike, and so share this code. To inline it, or
  /// `advance`, would only cost time to compile.
  [[gnu::noinline]] void publish_totals(Index stretch, StreamingAccess& access) {
    const Index first = stretch * tiles_per_stretch;
    if (first >= problem_.tiles()) return;
    compute_totals(stretch, access);
    totals_[stretch].published.store(true, std::memory_order_release);
  }

  void compute_totals(Index stretch, StreamingAccess& access) {
    const Index first = stretch * tiles_per_stretch;
    Carry<T>* const of_tile = totals_[stretch].of_tile;
    [[maybe_unused]] const auto keep = [of_tile](const auto& totals) {
      for (Index t = 0; t < tiles_per_stretch; ++t) of_tile[t] = Carry<T>(totals[t]);
    };
    if constexpr (fits_vectors<Problem>) {
      if (method_for(stretch) == ScanMethod::in_vectors)
        return keep(VectorScan<Problem>::totals(problem_, first));
    }
    if constexpr (std::is_floating_point_v<T>) {
      if (method_for(stretch) == ScanMethod::side_by_side)
        return keep(totals_side_by_side(problem_, first));
    }
    for (Index tile = first; tile < lesser(end_of(stretch), problem_.tiles() - 1); ++tile) {
      of_tile[tile - first] = Carry<T>(detail::total_of_whole_tile(problem_, tile, access));
    }
  }

  [[gnu::noinline]] void advance(Prefix& prefix, Index tile) const {
    for (; prefix.tile < tile; ++prefix.tile) {
      const StretchTotals<T>& totals = totals_[prefix.tile / tiles_per_stretch];
      wait_until([&] { return totals.published.load(std::memory_order_acquire); });
      prefix.total.pass(problem_, prefix.tile,
                        totals.of_tile[prefix.tile % tiles_per_stretch].value);
    }
  }

  Problem problem_;
  StretchTotals<T>* totals_;
  ScanMethod method_;
  alignas(line_bytes) std::atomic<Index> drawn_{0};
};

template <class Access, class Exec, class Problem>
void scan_in_one_pass(const Exec& exec, const Problem& problem, ScanMethod method) {
  using Totals = StretchTotals<typename Problem::Value>;
  const Index stretches = detail::ceil_div(problem.tiles(), tiles_per_stretch);
  const detail::Scratch<detail::TileTotals, Exec> scratch(exec, stretches * sizeof(Totals));
  std::uninitialized_default_construct_n(scratch.template as<Totals>(), stretches);
  OnePassScan<Problem, Access> scan(problem, scratch.template as<Totals>(), method);
  detail::run_tasks("assay::scan", exec, exec.concurrency(),
                    [&scan](Index /*thread*/) { scan.work(); });
}

template <class Exec, class Problem>
void scan(const Exec& exec, const Problem& problem, Order order) {
  // Below this many tiles, waking other threads takes longer than the scan.
  constexpr Index fewest_shared_tiles = 8;
  const Index threads = problem.tiles() < fewest_shared_tiles ? 1 : exec.concurrency();
  const std::size_t bytes = problem.size * sizeof(typename Problem::Value);
  const std::size_t caches = threads * private_cache_bytes();
  if (bytes <= caches) {
    // Each thread's share stays in its own cache between the passes, and for the next kernel.
    return threads == 1 ? detail::scan_in_this_thread(problem)
                        : detail::scan_in_two_passes(exec, problem);
  }
  const ScanMethod method = scan_method_for(problem, order);
  if constexpr (std::is_pointer_v<decltype(problem.out)>) {
    if (static_cast<const void*>(&problem.in[0]) != problem.out) {
      return scan_in_one_pass<StreamingAccess>(exec, problem, method);
    }
  }
  scan_in_one_pass<CachingAccess>(exec, problem, method);
}

}  // namespace assay::backend::cpu
