#pragma once

// A Stream on host threads, with any of three kinds of store.

#include <assay/backend/cpu/memory.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "assay/bench/stream/kernel.hpp"

namespace assay::bench {

/// Streaming stores save the memory a read of each line. But some cores, such as Skylake's, can't
/// issue them as fast as ordinary ones, and gain only when enough of them share the memory.
/// Ordinary ones gain if their lines are fetched ahead, unless the cache has those already.
enum class Stores { streaming, prefetched, plain };

template <class T>
inline constexpr Index line_length = backend::cpu::line_bytes / sizeof(T);

/// Returns the index at which it stopped, a few lines before `end` at most.
template <class T, class Op>
Index store_streaming(const Stream<T, Op> stream, Index i, Index end) {
  using Vector = typename Stream<T, Op>::Vector;
  constexpr int pages = 8;  // Reading from more at once gains nothing.
  constexpr Index step = pages * line_length<T>;
  for (; i + step <= end; i += step) {
    for (int input = 0; input != Op::inputs; ++input)
      detail::read_ahead<pages>(stream.in[input] + i);
    for (Index j = i; j < i + step; j += Vector::lanes) {
      backend::cpu::stream(*reinterpret_cast<Vector*>(stream.out + j),
                           stream.template result<Vector>(j));
    }
  }
  backend::cpu::finish_streaming();
  return i;
}

/// The same with ordinary stores, whose lines are fetched ahead as the inputs' are.
template <class T, class Op>
Index store_prefetched(const Stream<T, Op> stream, Index begin, Index end) {
  using Vector = typename Stream<T, Op>::Vector;
  constexpr Index parts = 4;  // Taken in turn, to keep more lines in flight. More gain nothing.
  constexpr std::uintptr_t ahead_bytes = 1024;  // Anything from half to twice this does as well.
  const auto fetch_ahead = [](const T* at) {
    detail::prefetch(reinterpret_cast<std::uintptr_t>(at) + ahead_bytes);
  };
  const Index length = (end - begin) / (parts * line_length<T>)*line_length<T>;
  for (Index first = begin; first < begin + length; first += line_length<T>) {
    for (Index part = 0; part < parts; ++part) {
      const Index i = first + part * length;
      for (int input = 0; input != Op::inputs; ++input) fetch_ahead(stream.in[input] + i);
      fetch_ahead(stream.out + i);
      for (Index j = i; j < i + line_length<T>; j += Vector::lanes) {
        *reinterpret_cast<Vector*>(stream.out + j) = stream.template result<Vector>(j);
      }
    }
  }
  return begin + parts * length;
}

template <class T, class Op>
void stream_share(const Stream<T, Op> stream, Stores stores, Index thread, Index threads) {
  const Index share = detail::round_up(detail::ceil_div(stream.size, threads), line_length<T>);
  const Index end = detail::lesser((thread + 1) * share, stream.size);
  Index i = detail::lesser(thread * share, end);
  if ((Op::inputs + 1) * share * sizeof(T) > backend::cpu::private_cache_bytes()) {
    if (stores == Stores::streaming) i = store_streaming(stream, i, end);
    if (stores == Stores::prefetched) i = store_prefetched(stream, i, end);
  }
  for (; i < end; ++i) stream.out[i] = stream.template result<T>(i);
}

template <class Exec, class T, class Op>
void run_on_host(const Exec& exec, const Stream<T, Op>& stream, Stores stores) {
  const Index threads = exec.concurrency();
  Kokkos::parallel_for("assay::stream::tuned", detail::task_range(exec, threads),
                       [=](Index thread) { stream_share(stream, stores, thread, threads); });
}

/// The kind with the shortest `seconds_of(stores)` in a few runs, so that one disturbed run doesn't
/// decide. Each has its runs in a row: a large cache takes up to seven of them to settle after
/// another kind. Arrays that it can hold are quick to run, so only quick runs get so many.
template <class SecondsOf>
Stores fastest_stores(const SecondsOf& seconds_of) {
  constexpr int least_runs = 3;
  constexpr int most_runs = 8;
  constexpr double seconds_to_settle = 0.025;
  const auto best_of = [&](Stores stores) {
    double best = seconds_of(stores);
    for (int runs = 1; runs < least_runs || (runs < most_runs && runs * best < seconds_to_settle);
         ++runs)
      best = std::min(best, seconds_of(stores));
    return best;
  };
  std::pair<double, Stores> fastest(HUGE_VAL, Stores::plain);
  for (const Stores stores : {Stores::plain, Stores::prefetched, Stores::streaming})
    fastest = std::min(fastest, std::pair(best_of(stores), stores));
  return fastest.second;
}

/// Runs one Stream again and again. The first run times each kind of store.
class TunedHostStream {
 public:
  template <class Exec, class T, class Op>
  void run(const Exec& exec, const Stream<T, Op>& stream) {
    if (!stores_) {
      stores_ = fastest_stores([&](Stores stores) {
        const Kokkos::Timer timer;
        run_on_host(exec, stream, stores);
        exec.fence("assay::stream::tuned");
        return timer.seconds();
      });
    }
    run_on_host(exec, stream, *stores_);
  }

 private:
  std::optional<Stores> stores_;
};

}  // namespace assay::bench
