// What a process learns of its place in a job, and of its CPU.

#include "assay/testing/launcher.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "assay/testing/host_cpu.hpp"
#include "support/scratch_folder.hpp"

namespace assay::suite {
namespace {

/// "rank, ranks on the node, the local rank that Kokkos is told", with only these variables set.
std::string place_under(std::vector<std::string> variables) {
  std::vector<char*> only;
  only.reserve(variables.size() + 1);
  for (std::string& variable : variables) only.push_back(variable.data());
  only.push_back(nullptr);
  // setenv may free an array that it has made, so the real one is copied.
  static std::vector<char*> real;
  std::vector<char*> copy;
  for (char** entry = environ; *entry != nullptr; ++entry) copy.push_back(*entry);
  copy.push_back(nullptr);
  real = std::move(copy);

  environ = only.data();
  tell_kokkos_the_local_rank();
  const char* const told = std::getenv("MPI_LOCALRANKID");
  std::string place = std::to_string(launcher_rank());
  place.append(", ")
      .append(std::to_string(launcher_local_ranks()))
      .append(", ")
      .append(told != nullptr ? told : "nothing");
  environ = real.data();
  return place;
}

TEST(Launchers, PalsAndFluxGiveEachRankItsNumberAndItsGpu) {
  EXPECT_EQ(place_under({"PALS_RANKID=14", "PALS_LOCAL_RANKID=2", "PALS_LOCAL_SIZE=12"}),
            "14, 12, 2");
  EXPECT_EQ(place_under({"FLUX_TASK_RANK=6", "FLUX_TASK_LOCAL_ID=2", "FLUX_JOB_SIZE=7",
                         "FLUX_JOB_NNODES=2", "SLURM_PROCID=1", "SLURM_LOCALID=0",
                         "SLURM_STEP_TASKS_PER_NODE=1(x2)"}),
            "6, 4, 2");
}

TEST(Launchers, ThatKokkosKnowsAreLeftToIt) {
  EXPECT_EQ(place_under({}), "0, 1, nothing");
  EXPECT_EQ(place_under({"SLURM_PROCID=5", "SLURM_LOCALID=1", "SLURM_STEP_TASKS_PER_NODE=4(x2),3"}),
            "5, 4, nothing");
  EXPECT_EQ(
      place_under({"PMI_RANK=3", "MPI_LOCALRANKID=3", "MPI_LOCALNRANKS=8", "FLUX_TASK_LOCAL_ID=0"}),
      "3, 8, 3");
}

TEST(CpuModel, TellsArmsApartAlthoughTheyHaveNoName) {
  const test::ScratchFolder folder;
  const auto model_in = [&](const std::string& text) {
    folder.write("cpuinfo", text);
    return cpu_model(folder.path() / "cpuinfo");
  };
  EXPECT_EQ(
      model_in("processor\t: 0\nCPU implementer\t: 0x41\nCPU variant\t: 0x0\nCPU part\t: 0xd4f\n"),
      "Arm 0x41 part 0xd4f variant 0x0");
  EXPECT_EQ(model_in("model name\t: ARMv8 Processor\nCPU implementer\t: 0x46\nCPU variant\t: "
                     "0x1\nCPU part\t: 0x001\n"),
            "Arm 0x46 part 0x001 variant 0x1");
  EXPECT_EQ(model_in("model\t\t: 1\nmodel name\t: AMD EPYC 7763\n"), "AMD EPYC 7763");
}

}  // namespace
}  // namespace assay::suite
