#include "assay/testing/launcher.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <optional>

#include "assay/testing/host_cpu.hpp"

namespace assay::suite {
namespace {

/// The number at the start of the first of these environment variables that holds one.
std::optional<int> first_number_in(std::initializer_list<const char*> variables) {
  for (const char* variable : variables) {
    const char* text = std::getenv(variable);
    int number = 0;
    if (text != nullptr &&
        std::from_chars(text, text + std::strlen(text), number).ec == std::errc()) {
      return number;
    }
  }
  return std::nullopt;
}

}  // namespace

// Slurm's variables come last: inside a batch job, mpirun's ranks inherit those of the job script.
int launcher_rank() {
  return first_number_in({"OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK",
                          "PALS_RANKID", "FLUX_TASK_RANK", "SLURM_PROCID"})
      .value_or(0);
}

int launcher_local_ranks() {
  std::optional<int> ranks =
      first_number_in({"OMPI_COMM_WORLD_LOCAL_SIZE", "MV2_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS",
                       "PALS_LOCAL_SIZE"});
  // Flux tells only the job's size, and by default spreads that evenly.
  const std::optional<int> tasks = first_number_in({"FLUX_JOB_SIZE"});
  const int nodes = first_number_in({"FLUX_JOB_NNODES"}).value_or(0);
  if (!ranks && tasks && nodes > 0) ranks = (*tasks - 1) / nodes + 1;
  // Slurm lists the nodes' counts, as in "4(x2),3"; by default the first is the largest.
  if (!ranks) ranks = first_number_in({"SLURM_STEP_TASKS_PER_NODE"});
  return std::max(1, ranks.value_or(1));
}

// Kokkos reads Open MPI's and MVAPICH's variables first, then this one of MPICH, and then Slurm's,
// which every rank of a Flux instance inside a Slurm job inherits.
void tell_kokkos_the_local_rank() {
  if (const auto rank = first_number_in({"PALS_LOCAL_RANKID", "FLUX_TASK_LOCAL_ID"})) {
    setenv("MPI_LOCALRANKID", std::to_string(*rank).c_str(), /*replace=*/0);
  }
}

std::string host_and_rank() { return host_name() + "-" + std::to_string(launcher_rank()); }

}  // namespace assay::suite
