#pragma once

#include <assay/detail/index.hpp>

#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "assay/format/keys.hpp"
#include "assay/testing/backends.hpp"
#include "assay/testing/gpu.hpp"
#include "assay/testing/host_cpu.hpp"
#include "assay/testing/launcher.hpp"
#include "assay/testing/thread_binding.hpp"
#include "assay_build_facts.hpp"

namespace assay::suite {

/// Calls `task(thread)` on each thread of a host's execution space, and waits for them.
template <class Exec, class Task>
void on_each_thread(const char* label, const Exec& host, const Task& task) {
  Kokkos::parallel_for(label, detail::task_range(host, host.concurrency()),
                       [&](detail::Index thread) { task(thread); });
  host.fence(label);
}

/// What `ask()` returns on each thread of a host's execution space.
template <class Exec, class Ask>
auto from_each_thread(const char* label, const Exec& host, const Ask& ask) {
  std::vector<decltype(ask())> answers(host.concurrency());
  on_each_thread(label, host, [&](detail::Index thread) { answers[thread] = ask(); });
  return answers;
}

/// Asks the threads themselves, since OpenMP, hwloc and launchers all have their own ways to bind.
inline std::string host_thread_binding() {
  return binding_of(from_each_thread("assay::binding", HostBackend(), cpus_of_this_thread));
}

inline std::string kokkos_version() {
  return std::to_string(KOKKOS_VERSION_MAJOR) + "." + std::to_string(KOKKOS_VERSION_MINOR) + "." +
         std::to_string(KOKKOS_VERSION_PATCH);
}

/// The node, this rank, its Kokkos and the build, as the context of a result file has them. Kokkos
/// must be initialized.
inline std::map<std::string, std::string> describe_node() {
  namespace key = format::key;
  std::ostringstream configuration;
  Kokkos::print_configuration(configuration);
  std::map<std::string, std::string> context{
      {key::format, format::current_format},
      {key::assay_version, build_facts::assay_version},
      {key::rank, std::to_string(launcher_rank())},
      {key::kokkos_version, kokkos_version()},
      {key::kokkos_configuration, configuration.str()},
      {key::backend, Backend::name()},
      {key::compiler, build_facts::compiler},
      {key::compiler_flags, build_facts::compiler_flags},
      {key::build_type, build_facts::build_type},
      {key::threads, std::to_string(HostBackend().concurrency())},
      {key::thread_binding, host_thread_binding()},
      {key::cpu, cpu_model()},
      {key::device, cpu_model()}};
  if (const auto gpu = describe_gpu(Backend())) {
    context[key::device] = gpu->name;
    context[key::device_id] = gpu->id;
    context[key::driver] = gpu->driver;
  }
  return context;
}

}  // namespace assay::suite
