#include "harness/machine.hpp"

#include <assay/backend/bench/device.hpp>
#include <assay/backend/spaces.hpp>
#include <assay/detail/index.hpp>

#include <sstream>

#include "build_facts.hpp"
#include "harness/backend.hpp"
#include "harness/host.hpp"

namespace assay::perf {
namespace {

using HostBackend =
    std::conditional_t<backend::is_host<Backend>, Backend, Kokkos::DefaultHostExecutionSpace>;

/// Asks the threads themselves, since OpenMP, hwloc and launchers all have their own ways to bind.
std::string thread_binding() {
  const HostBackend host;
  std::vector<CpuSet> allowed(host.concurrency());
  Kokkos::parallel_for("assay::binding", detail::task_range(host, host.concurrency()),
                       [&](detail::Index thread) { allowed[thread] = cpus_of_this_thread(); });
  host.fence();
  return binding_of(allowed);
}

std::string kokkos_version() {
  return std::to_string(KOKKOS_VERSION_MAJOR) + "." + std::to_string(KOKKOS_VERSION_MINOR) + "." +
         std::to_string(KOKKOS_VERSION_PATCH);
}

std::string kokkos_configuration() {
  std::ostringstream text;
  Kokkos::print_configuration(text);
  return text.str();
}

std::vector<std::string> warnings_about([[maybe_unused]] const std::string& binding) {
  std::vector<std::string> warnings;
#if !defined(__OPTIMIZE__) || !defined(NDEBUG) || defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
  warnings.emplace_back(
      "This is a debug build, so the rates mean little. Configure with "
      "-DCMAKE_BUILD_TYPE=Release, against a Kokkos without bounds checks.");
#endif
  if (backend::is_host<Backend> && binding == "unbound") {
    warnings.emplace_back(
        "Threads are not bound to cores, so the rates will vary. Set OMP_PROC_BIND=spread "
        "OMP_PLACES=threads; the Threads backend needs a Kokkos with hwloc.");
  }
  if (backend::is_host<Backend> && binding == "oversubscribed") {
    warnings.emplace_back(
        "There are more threads than CPUs to run them. Lower --kokkos-num-threads, or have the "
        "launcher give each rank more CPUs.");
  }
  return warnings;
}

}  // namespace

Machine describe_machine() {
  const std::string binding = thread_binding();
  Machine machine{
      .cache_bytes = host_cache_bytes(),
      .available_bytes = host_available_bytes() / launcher_local_ranks(),
      .fence = [exec = Backend(), label = std::string("assay::fence")] { exec.fence(label); },
      .context = {{"kokkos_version", kokkos_version()},
                  {"kokkos_configuration", kokkos_configuration()},
                  {"backend", Backend::name()},
                  {"compiler", build_facts::compiler},
                  {"compiler_flags", build_facts::compiler_flags},
                  {"build_type", build_facts::build_type},
                  {"threads", std::to_string(HostBackend().concurrency())},
                  {"thread_binding", binding},
                  {"cpu", cpu_model()},
                  {"device", cpu_model()}},
      .warnings = warnings_about(binding)};
  // A few cores take so long over each pass that more would keep the default run past five minutes.
  if (Backend().concurrency() < 4) machine.repetitions = 3;
  if (const auto gpu = backend::bench::describe_gpu(Backend())) {
    machine.cache_bytes = gpu->cache_bytes;
    machine.available_bytes = gpu->free_bytes;
    machine.peak_bytes_per_second = gpu->peak_bytes_per_second;
    machine.context["device"] = gpu->name;
    machine.context["device_id"] = gpu->id;
    machine.context["driver"] = gpu->driver;
  }
  return machine;
}

}  // namespace assay::perf
