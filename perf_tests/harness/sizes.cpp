#include "assay/bench/sizes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/options.hpp"

namespace assay::bench {
namespace {

/// A GPU needs more elements than a host to be busy.
constexpr Index usual_size_on_a_gpu = 100'000'000;
constexpr Index usual_size_on_a_host = Index{1} << 24;
constexpr Index smallest_swept_size = 1000;
constexpr double caches_to_touch = 4;

/// A prime, so that every tile and vector has a tail.
constexpr Index quick_size = 600'011;

/// The rest is for Kokkos, the peers' temporary memory and the system.
constexpr double usable_share_of_memory = 0.8;

}  // namespace

std::vector<Index> Sizes::beyond_cache(std::size_t element_bytes, int arrays) {
  // A health check has little time, so it is enough that its arrays together are that large.
  const double bytes_each = static_cast<double>(element_bytes) * (options_.health ? arrays : 1);
  const Index largest = out_of_cache(machine_.is_host ? usual_size_on_a_host : usual_size_on_a_gpu,
                                     bytes_each, element_bytes * arrays);
  std::vector<Index> sizes;
  for (Index size = smallest_swept_size; options_.sweep && size < largest; size *= 10) {
    sizes.push_back(size);
    if (size > largest / 10) break;
  }
  sizes.push_back(largest);
  return sizes;
}

Index Sizes::of(Index usual, std::size_t bytes_per_element) {
  if (options_.size) return *options_.size;
  Index size = options_.quick ? std::min(usual, quick_size) : usual;
  // By halves, so that runs with slightly different free memory get the same row names.
  const double room =
      usable_share_of_memory * machine_.available_bytes / static_cast<double>(bytes_per_element);
  for (; size > 1 && static_cast<double>(size) > room; size /= 2) shrunk_ = true;
  return size;
}

Index Sizes::out_of_cache(Index usual, double touched_bytes, std::size_t bytes_per_element) {
  if (!(touched_bytes > 0)) {
    throw UsageError(fmt::format("a row can't leave the cache by touching {} bytes of each element",
                                 touched_bytes));
  }
  const double past_cache = std::ceil(caches_to_touch * machine_.cache_bytes / touched_bytes);
  return of(std::max(usual, static_cast<Index>(past_cache)), bytes_per_element);
}

bool Sizes::are_given() const { return options_.size || options_.quick; }

Index Sizes::at_most(Index usual, Index quick) const {
  return std::min(options_.quick ? quick : usual, options_.size.value_or(usual));
}

std::vector<std::string> Sizes::warnings() const {
  if (!shrunk_) return {};
  return {
      fmt::format("Arrays were shrunk to fit the {:.1f} GB of memory that is available; the row "
                  "names give their sizes. Free memory, or set --assay_size.",
                  machine_.available_bytes / 1e9)};
}

}  // namespace assay::bench
