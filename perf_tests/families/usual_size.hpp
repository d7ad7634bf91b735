#pragma once

#include <algorithm>

#include "assay/bench.hpp"

namespace assay::bench {

inline constexpr bool on_host = detail::is_host<Backend>;

/// The size of a row that measures main memory, and touches `touched_bytes` of the `held_bytes`
/// that it has for each element. A host gets fewer elements than a GPU, which needs many to be
/// busy. These rows index with an int, as most programs do, so no flag takes them past two billion.
inline Index usual_size(Family& family, double touched_bytes, std::size_t held_bytes) {
  const Index usual = on_host ? Index{1} << 24 : Index{1} << 27;
  return std::min<Index>(family.sizes().out_of_cache(usual, touched_bytes, held_bytes),
                         2'000'000'000);
}

/// An operation that moves `moved` bytes through main memory, with arrays of `held` bytes. If
/// `Data` is not made from the size, set `inputs` afterwards.
template <class Data>
Operation<Data> through_memory(const char* name, const char* type, Index size, Index moved,
                               Index held, Reference<Data> reference) {
  Inputs<Data> inputs;
  if constexpr (std::is_constructible_v<Data, Index>) inputs = made_from_its_size<Data>();
  return {.name = name,
          .type = type,
          .size = size,
          .work = bytes(moved),
          .footprint = static_cast<double>(held),
          .inputs = inputs,
          .reference = std::move(reference),
          .should_exceed_cache = true};
}

}  // namespace assay::bench
