#include "harness/host.hpp"

#include <benchmark/benchmark.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <initializer_list>
#include <optional>

namespace assay::perf {
namespace {

namespace fs = std::filesystem;

/// What follows the colon in the first line that starts with `key`.
std::string field(const fs::path& file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(key)) continue;
    return line.substr(std::min(line.find_first_not_of(" \t:", key.size()), line.size()));
  }
  return {};
}

/// The tightest limit of a control group and its ancestors. A file that says "max" sets none.
double tightest_limit(const fs::path& mount, const fs::path& group, const char* file,
                      double limit) {
  for (fs::path folder = group.relative_path();; folder = folder.parent_path()) {
    if (double bytes = 0; std::ifstream(mount / folder / file) >> bytes)
      limit = std::min(limit, bytes);
    if (folder.empty()) return limit;
  }
}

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

std::string host_name() { return benchmark::SystemInfo::Get().name; }

std::string cpu_model() {
  const std::string model = field("/proc/cpuinfo", "model name");
  return model.empty() ? "unknown CPU" : model;
}

double host_cache_bytes() {
  const auto& cpu = benchmark::CPUInfo::Get();
  const auto last = std::ranges::max_element(cpu.caches, {}, &benchmark::CPUInfo::CacheInfo::level);
  if (last == cpu.caches.end()) return 0;
  const int copies = std::max(1, cpu.num_cpus / std::max(1, last->num_sharing));
  return static_cast<double>(last->size) * copies;
}

double host_available_bytes(const fs::path& root) {
  const std::string kibibytes = field(root / "proc/meminfo", "MemAvailable");
  double bytes = kibibytes.empty() ? static_cast<double>(sysconf(_SC_PHYS_PAGES)) * getpagesize()
                                   : 1024 * std::stod(kibibytes);
  const fs::path mount = root / "sys/fs/cgroup";
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const fs::path group = line.substr(line.find(':', line.find(':') + 1) + 1);
    if (line.starts_with("0::")) {
      bytes = tightest_limit(mount, group, "memory.max", bytes);
    } else if (line.find(":memory:") != std::string::npos) {
      bytes = tightest_limit(mount / "memory", group, "memory.limit_in_bytes", bytes);
    }
  }
  return bytes;
}

CpuSet cpus_of_this_thread() {
  cpu_set_t mask{};
  sched_getaffinity(0, sizeof(mask), &mask);
  CpuSet cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &mask)) cpus.insert(cpu);
  }
  return cpus;
}

std::string binding_of(const std::vector<CpuSet>& threads) {
  if (threads.size() == 1) return "one thread";
  CpuSet together;
  for (const CpuSet& own : threads) together.insert(own.begin(), own.end());
  if (together.size() < threads.size()) return "oversubscribed";
  return threads.front() == together ? "unbound" : "bound";
}

// Slurm's variables come last: inside a batch job, mpirun's ranks inherit those of the job script.
int launcher_rank() {
  return first_number_in({"OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK",
                          "PALS_RANKID", "FLUX_TASK_RANK", "SLURM_PROCID"})
      .value_or(0);
}

int launcher_local_ranks() {
  // Slurm lists the nodes' counts, as in "4(x2),3"; by default the first is the largest.
  return std::max(
      1, first_number_in({"OMPI_COMM_WORLD_LOCAL_SIZE", "MV2_COMM_WORLD_LOCAL_SIZE",
                          "MPI_LOCALNRANKS", "PALS_LOCAL_SIZE", "SLURM_STEP_TASKS_PER_NODE"})
             .value_or(1));
}

}  // namespace assay::perf
