#pragma once

#include <assay/scan.hpp>

#include <algorithm>
#include <vector>

namespace assay::test {

/// Long enough for a host to scan in one pass, and for a GPU to look back past its recent batches.
template <class Exec, class T>
std::int64_t long_scan() {
  using Shape = detail::ScanShape<T>;
  const std::size_t threads = detail::is_host<Exec> ? Exec().concurrency() : 1;
  const auto past_caches =
      static_cast<std::int64_t>(threads * backend::cpu::private_cache_bytes() / sizeof(T));
  const std::int64_t batches = detail::is_host<Exec> ? 2 : 11;
  return std::max(past_caches, batches * Shape::tile * Shape::tiles_per_batch) + Shape::tile + 5;
}

/// 0, 1, one either side of every size at which the code changes course, and a long one.
template <class Exec, class T>
std::vector<std::int64_t> scan_lengths() {
  using Shape = detail::ScanShape<T>;
  std::vector<std::int64_t> lengths{0, 1, 2, long_scan<Exec, T>()};
  for (const int size : {Shape::run, Shape::group, Shape::tile, 7 * Shape::tile,
                         Shape::tiles_per_batch * Shape::tile}) {
    lengths.insert(lengths.end(), {size - 1, size, size + 1});
  }
  return lengths;
}

}  // namespace assay::test
