#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "assay/bench.hpp"
#include "families/in_shares.hpp"
#include "families/remembered.hpp"

namespace assay::bench::algorithm {

/// It holds for so many `percent` of values whose lowest bits are random.
struct IsKept {
  int limit;

  explicit IsKept(int percent) : limit(1024 * percent / 100) {}
  KOKKOS_FUNCTION bool operator()(Index value) const { return (value & 1023) < limit; }
};

/// Writes what a selection should give, a block of its input at a time. The host has counted where
/// each block's values start, so no scan on the device has a part in it.
template <class T>
struct WriteSelection {
  using Starts = Kokkos::View<Index*, Kokkos::SharedHostPinnedSpace>;
  static constexpr Index block_size = 1024;
  Noise value;
  Index size;
  IsKept is_kept;
  bool gives_indices;
  Starts starts;
  Array<T> expected;

  KOKKOS_FUNCTION void operator()(Index block) const {
    Index next = starts(block);
    for (Index i = block * block_size; i < size && i < (block + 1) * block_size; ++i) {
      if (is_kept(value(i))) expected(next++) = static_cast<T>(gives_indices ? i : value(i));
    }
  }
};

template <class T>
struct Selecting {
  using Write = WriteSelection<T>;
  static constexpr Noise value{8 * sizeof(T) - 2};
  Array<T> in, out, expected;
  Index kept = 0;

  Selecting(Index size, int percent, bool gives_indices)
      : in(make_array<T>("assay::copy_if::in", size, value)),
        out(make_array<T>("assay::copy_if::out", size, Poison<T>())),
        expected(make_array<T>("assay::copy_if::expected", size, Poison<T>())) {
    const std::vector<Index>& starts = starts_of_blocks(size, percent);
    const Write write{value,
                      size,
                      IsKept(percent),
                      gives_indices,
                      typename Write::Starts("assay::copy_if::starts", starts.size()),
                      expected};
    std::ranges::copy(starts, write.starts.data());
    kept = starts.back();
    Kokkos::parallel_for("assay::copy_if::expected",
                         detail::Range<Backend>(0, std::ssize(starts) - 1), write);
    Kokkos::fence("assay::copy_if::expected");
  }

  /// How many values are kept before each block, and in all.
  static const std::vector<Index>& starts_of_blocks(Index size, int percent) {
    const auto count = [](Index length, int kept_percent) {
      const IsKept is_kept(kept_percent);
      std::vector<Index> starts(detail::ceil_div(length, Write::block_size) + 1);
      in_shares(std::ssize(starts) - 1, [&](Index first, Index end) {
        for (Index i = first * Write::block_size; i < std::min(length, end * Write::block_size);
             ++i)
          starts[i / Write::block_size + 1] += is_kept(value(i)) ? 1 : 0;
      });
      std::partial_sum(starts.begin(), starts.end(), starts.begin());
      return starts;
    };
    return remembered(count, size, percent);
  }
};

/// The count must be right, and the rest of the output must stay as it was.
template <class T>
Trial selects(Selecting<T>& data, RunVariant run) {
  const auto leaves_the_rest = [](Selecting<T>& d, RunVariant select) {
    return Trial{.poison = [&d] { poison(d.out); },
                 .run = std::move(select),
                 .check = [&d] { return check_elements(d.out, d.expected); }};
  };
  return together(returns(&Selecting<T>::kept), leaves_the_rest)(data, std::move(run));
}

/// copy_if, at several shares that are kept, and indices_if.
void add_selections(Family& family);

}  // namespace assay::bench::algorithm
