#pragma once

// What srun, mpirun and their like tell a process through its environment.

#include <string>

namespace assay::suite {

/// This process's rank in the whole job; 0 without a launcher.
int launcher_rank();

/// The number of ranks on this node; 1 without a launcher.
int launcher_local_ranks();

/// Kokkos gives each rank a GPU by its rank on the node, but does not know all launchers. Call this
/// before Kokkos::initialize.
void tell_kokkos_the_local_rank();

/// "<host>-<rank>", which names the result files of this rank.
std::string host_and_rank();

}  // namespace assay::suite
