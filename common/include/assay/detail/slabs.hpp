#pragma once

#include <assay/detail/arithmetic.hpp>
#include <assay/detail/index.hpp>

namespace assay::detail {

/// A slab is the elements that share their first few indices. In LayoutLeft, slabs are interleaved:
/// an element's neighbours in memory are at the same place in other slabs.
class Slabs {
 public:
  /// Elements that are not interleaved.
  Slabs() = default;

  /// The slabs share the first index that has more than one value. Further ones are added until
  /// there are `wanted` slabs, unless those would be short.
  template <class Extent>
  Slabs(const Extent* extents, int rank, Index wanted) : length_(1) {
    constexpr Index shortest = 4096;
    for (int d = 0; d < rank; ++d) length_ *= static_cast<Index>(extents[d]);
    for (int d = 0, shared = 0; d < rank && shared < most_shared; ++d) {
      const auto extent = static_cast<Index>(extents[d]);
      if (extent <= 1) continue;
      if (shared > 0 && (count_ >= wanted || length_ / extent < shortest)) break;
      extents_[shared++] = extent;
      count_ *= extent;
      length_ /= extent;
    }
  }

  [[nodiscard]] bool are_interleaved() const { return length_ > 1; }
  [[nodiscard]] KOKKOS_FUNCTION Index length() const { return length_; }
  [[nodiscard]] KOKKOS_FUNCTION Index count() const { return count_; }

  /// The number in index order of the slab that comes at `turn` in memory.
  [[nodiscard]] KOKKOS_FUNCTION Index at(Index turn) const {
    Index number = 0;
    ASSAY_UNROLL
    for (const Index extent : extents_) {
      number = number * extent + turn % extent;
      turn /= extent;
    }
    return number;
  }

 private:
  static constexpr int most_shared = 3;

  Index length_ = 0;
  Index count_ = 1;
  Index extents_[most_shared] = {1, 1, 1};
};

}  // namespace assay::detail
