#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <future>
#include <vector>

#include "assay/testing/thread_binding.hpp"

namespace assay::bench {

/// Calls `work(first, end)` for shares of the indices below `count`, side by side on the CPUs that
/// this thread may use. It is for references, which take seconds at a GPU's sizes and must not rely
/// on Kokkos.
inline void in_shares(std::int64_t count,
                      const std::function<void(std::int64_t, std::int64_t)>& work) {
  constexpr std::int64_t most_shares = 16;
  const auto shares =
      std::clamp<std::int64_t>(std::ssize(suite::cpus_of_this_thread()), 1, most_shares);
  std::vector<std::future<void>> others;
  for (std::int64_t share = 1; share < shares; ++share)
    others.push_back(std::async(work, count * share / shares, count * (share + 1) / shares));
  work(0, count / shares);
  for (std::future<void>& other : others) other.get();
}

}  // namespace assay::bench
