#pragma once

// Assay::bench: validated benchmarks of your own kernels. docs/own-rows.md is the guide.

#include "assay/bench/family.hpp"
#include "assay/bench/references.hpp"
#include "assay/bench/run.hpp"

namespace assay::bench {

using suite::Array;
using suite::Backend;
using suite::check_elements;
using suite::fill;
using suite::HostBackend;
using suite::make_array;
using suite::noise;
using suite::Noise;
using suite::poison;
using suite::Poison;

}  // namespace assay::bench
