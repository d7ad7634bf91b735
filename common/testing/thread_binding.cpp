#include "assay/testing/thread_binding.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <cstring>

namespace assay::suite {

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

// A thread that asks for every CPU gets those that its control group allows.
int cpus_of_this_job() {
  cpu_set_t own{};
  if (sched_getaffinity(0, sizeof(own), &own) != 0) return CPU_SETSIZE;  // It has more than that.
  cpu_set_t every{};
  std::memset(&every, 0xff, sizeof(every));
  sched_setaffinity(0, sizeof(every), &every);
  const std::size_t allowed = cpus_of_this_thread().size();
  sched_setaffinity(0, sizeof(own), &own);
  return static_cast<int>(allowed);
}

std::optional<std::string> shared_cpus_warning(int ranks, int cpus_each, int cpus) {
  if (ranks == 1 || static_cast<double>(ranks) * cpus_each <= cpus) return std::nullopt;
  return fmt::format(
      "{} ranks on this node each take {} of its {} CPUs, so they slow each other down. Start one "
      "rank per node, or have the launcher give each rank CPUs of its own.",
      ranks, cpus_each, cpus);
}

}  // namespace assay::suite
