#pragma once

// A hash of a view's elements, which tells whether they have changed without a copy of them.

#include <cstdint>

#include "assay/bench/trial.hpp"
#include "assay/testing/elements.hpp"
#include "assay/testing/inputs.hpp"

namespace assay::bench::validation {

template <class View, int Rank>
struct AddHashes {
  View view;
  suite::Box<Rank> box;

  KOKKOS_FUNCTION static std::uint64_t hash(std::uint64_t bits) {
    return static_cast<std::uint64_t>(suite::noise(static_cast<Index>(bits ^ bits >> 32), 0, 64));
  }

  KOKKOS_FUNCTION void operator()(Index position, std::uint64_t& sum) const {
    const suite::SplitNumber number = suite::split(suite::value_at(view, box[position]));
    const std::uint64_t place =
        2 * static_cast<std::uint64_t>(position) + (number.is_negative ? 1 : 0);
    sum += hash(hash(hash(place) + number.whole) + suite::BitsOf<double>::all(number.rest));
  }
};

template <class Exec, class View, int Rank>
std::uint64_t fingerprint(const View& view, const suite::Box<Rank>& box) {
  std::uint64_t sum = 0;
  Kokkos::parallel_reduce("assay::validate::fingerprint", detail::Range<Exec>(0, box.size()),
                          AddHashes<View, Rank>{view, box}, sum);
  return sum;
}

}  // namespace assay::bench::validation
