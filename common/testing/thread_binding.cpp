#include "assay/testing/thread_binding.hpp"

#include <sched.h>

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

}  // namespace assay::suite
