#pragma once

#include "assay/bench.hpp"
#include "native/native.hpp"

namespace assay::bench {

/// Adds the row that calls `run(peers, data)`, if the backend has peers. Take `peers` as `auto&`,
/// so that `run` is compiled only then.
template <class Data, class Run, class Peers = Native<Backend>>
void add_native([[maybe_unused]] Family& family, [[maybe_unused]] const Operation<Data>& operation,
                [[maybe_unused]] Run run,
                [[maybe_unused]] const Variant& variant = variants::native()) {
  if constexpr (Peers::exists) {
    family.add(operation, variant,
               [run, peers = Peers(Backend())](Data& data) mutable { return run(peers, data); });
  }
}

}  // namespace assay::bench
