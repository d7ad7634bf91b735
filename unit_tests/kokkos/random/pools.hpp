#pragma once

#include <Kokkos_Random.hpp>

#include "kokkos/support/property.hpp"

namespace assay::test::random {

/// Draws one of Kokkos's kinds of pool, and calls `check` with its std::type_identity.
template <class Exec, class Function>
void with_pool(Case& c, const Function& check) {
#if KOKKOS_VERSION >= 50200
  const std::string_view kind = c.word("pool", {"64", "1024", "sfc64"});
  if (kind == "sfc64") check(std::type_identity<Kokkos::Random_SFC64_Pool<Exec>>());
#else
  const std::string_view kind = c.word("pool", {"64", "1024"});
#endif
  if (kind == "64") check(std::type_identity<Kokkos::Random_XorShift64_Pool<Exec>>());
  if (kind == "1024") check(std::type_identity<Kokkos::Random_XorShift1024_Pool<Exec>>());
}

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
