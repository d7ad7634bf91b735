#pragma once

namespace assay::bench {

/// Starts Kokkos, runs the registered rows as the flags say, prints the verdict and returns the
/// exit status. A program that has no main() of its own gets one that calls this.
int run(int argc, char** argv);

}  // namespace assay::bench
