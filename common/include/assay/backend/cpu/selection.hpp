#pragma once

// A selection by host threads in one pass over memory. A thread draws a stretch, packs what it
// keeps in its own cache, and copies that out once it knows how much the earlier stretches have
// kept. Those have all been drawn by threads that are running, so none waits for ever.

#include <assay/backend/cpu/scan.hpp>
#include <assay/detail/selection.hpp>

#include <algorithm>
#include <atomic>

namespace assay::backend::cpu {

/// Returns the number of results.
template <class Selection, class T>
[[gnu::noinline]] Index pack(const Selection selection, Index begin, Index end,
                             T* __restrict__ packed) {
  constexpr Index step = 16;
  Index kept = 0;
  // A branch would be mispredicted, so the next result overwrites one that is not kept.
  const auto take = [&](Index i) {
    const typename Selection::Element element = selection.in[i];
    packed[kept] = Selection::result(i, element);
    kept += selection.keeps(element) ? 1 : 0;
  };
  for (; begin + step <= end; begin += step) {
    if constexpr (std::is_pointer_v<decltype(selection.in)>)
      detail::read_ahead<4>(selection.in + begin);
    ASSAY_UNROLL
    for (Index k = 0; k < step; ++k) take(begin + k);
  }
  for (; begin < end; ++begin) take(begin);
  return kept;
}

struct PackedResults;

template <class Exec, class Selection>
void select(const Exec& exec, const Selection& selection) {
  using T = typename Selection::Result;
  // It fits any L2 cache, and takes much longer than passing a count to another core.
  constexpr Index stretch = detail::ceil_div(128 << 10, std::max(sizeof(T), sizeof(int)));
  const Index stretches = detail::ceil_div(selection.size, stretch);
  const Index threads = lesser(stretches, exec.concurrency());
  const detail::Scratch<PackedResults, Exec> scratch(exec, threads * stretch * sizeof(T));
  struct alignas(line_bytes) {
    std::atomic<Index> stretches{0};
    Index results = 0;
  } counted;
  alignas(line_bytes) std::atomic<Index> drawn{0};

  detail::run_tasks("assay::copy_if", exec, threads, [&](Index thread) {
    T* const packed = scratch.template as<T>() + thread * stretch;
    for (Index own = 0; (own = drawn.fetch_add(1, std::memory_order_relaxed)) < stretches;) {
      const Index kept =
          pack(selection, own * stretch, lesser((own + 1) * stretch, selection.size), packed);
      wait_until([&] { return counted.stretches.load(std::memory_order_acquire) == own; });
      const Index start = std::exchange(counted.results, counted.results + kept);
      counted.stretches.store(own + 1, std::memory_order_release);
      const Index written = lesser(kept, selection.capacity - start);
      if constexpr (std::is_pointer_v<decltype(selection.out)>) {
        if (written > 0) std::copy_n(packed, written, selection.out + start);
      } else {
        for (Index k = 0; k < written; ++k) selection.out[start + k] = packed[k];
      }
    }
  });
  *selection.count = counted.results;
}

}  // namespace assay::backend::cpu
