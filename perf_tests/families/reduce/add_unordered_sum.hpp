#pragma once

#include "families/add_native.hpp"
#include "native/unordered_sum.hpp"

namespace assay::bench::reduce {

/// Adds the peers' sum of the array `terms` whose bits depend on no order, if they have one. It is
/// the nearest that they come to Order::exact.
template <class Data, class Terms, class Peers = Native<Backend>>
void add_unordered_sum([[maybe_unused]] Family& family, [[maybe_unused]] const Operation<Data>& sum,
                       [[maybe_unused]] Terms Data::* terms) {
  if constexpr (native::has_unordered_sum<Peers>) {
    add_native(family, sum,
               [terms](auto& peers, const Data& d) {
                 return native::unordered_sum(peers, (d.*terms).data(), std::ssize(d.*terms));
               },
               {"native_unordered"});
  }
}

}  // namespace assay::bench::reduce
