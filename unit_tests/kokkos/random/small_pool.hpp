#pragma once

#include <Kokkos_Random.hpp>

namespace assay::test::random {

/// A pool that is quick to make. By default a GPU's has a state for each of its 270,000 threads.
template <class Pool>
Pool small_pool(std::uint64_t seed) {
  constexpr int states = 2048;
  if constexpr (std::is_constructible_v<Pool, std::uint64_t, std::uint64_t>) {
    return Pool(seed, states);
  } else {
    Pool pool;
    pool.init(seed, states);
    return pool;
  }
}

}  // namespace assay::test::random
