#include <algorithm>

#include "assay/bench/machine.hpp"
#include "assay/bench/soak/load.hpp"
#include "assay/bench/stream/data.hpp"
#include "assay/bench/stream/tuned_host.hpp"
#include "assay/testing/describe_node.hpp"
#include "assay/testing/host_memory.hpp"
#include "assay/testing/kokkos_session.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <cub/version.cuh>
#endif

namespace assay::bench {
namespace {

/// As in a Kokkos that is built for the unified memory of a GH200 or an MI300A.
constexpr bool host_reaches_its_memory =
    Kokkos::SpaceAccessibility<Kokkos::HostSpace, Backend::memory_space>::accessible;

std::vector<std::string> warnings_about([[maybe_unused]] const std::string& binding) {
  std::vector<std::string> warnings;
#if !defined(__OPTIMIZE__) || !defined(NDEBUG) || defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
  warnings.emplace_back(
      "This is a debug build, so the rates mean little. Configure with "
      "-DCMAKE_BUILD_TYPE=Release, against a Kokkos without bounds checks.");
#endif
  if (detail::is_host<Backend> && binding == "unbound") {
    warnings.emplace_back(
        "Threads are not bound to cores, so the rates will vary. Set OMP_PROC_BIND=spread "
        "OMP_PLACES=threads; the Threads backend needs a Kokkos with hwloc.");
  }
  if (detail::is_host<Backend> && binding == "oversubscribed") {
    warnings.emplace_back(
        "There are more threads than CPUs to run them. Lower --kokkos-num-threads, or have the "
        "launcher give each rank more CPUs.");
  }
  if (detail::is_host<Backend>) {
    const int cpus_each = std::max(Backend().concurrency(), suite::cpus_that_openmp_binds_to());
    const auto shared = suite::shared_cpus_warning(suite::launcher_local_ranks(), cpus_each,
                                                   suite::cpus_of_this_job());
    if (shared) warnings.push_back(*shared);
  }
  return warnings;
}

/// Only Assay's own build names the backends that are on.
constexpr bool is_another_project = std::tuple_size_v<suite::BackendList> == 1;

/// Assay's own rows launch on one instance, and those of `launch` would notice a wider fence.
/// Another project's rows may use any instance, or streams of their own.
std::function<void()> fence_after_a_step() {
  const std::string label = "assay::fence";
  if (is_another_project) return [label] { Kokkos::fence(label); };
  return [exec = Backend(), label] { exec.fence(label); };
}

template <class Exec>
std::function<Trial(Index)> triad_on() {
  if constexpr (detail::is_host<Exec>) {
    return [](Index size) {
      const StreamData<double, Exec> data(size);
      return writing<Exec>(data.out, StreamExpected<double, Triad>(),
                           [data, tuned = TunedHostStream()]() mutable {
                             tuned.run(Exec(), data.template stream<Triad>());
                           });
    };
  } else {
    return {};
  }
}

template <class Exec>
std::function<std::vector<CoreProbe>()> core_probes_on() {
  if constexpr (detail::is_host<Exec>) {
    return [] { return suite::from_each_thread("assay::probe_cores", Exec(), probe_this_core); };
  } else {
    return {};
  }
}

// On a real machine, the threads lie where the user has put them, and a change of that is a change.
template <class Exec>
std::function<double()> handoff_timer_on() {
  if constexpr (detail::is_host<Exec>) {
    if (is_a_virtual_machine()) {
      return handoff_timer(Exec().concurrency(), [](const auto& task) {
        suite::on_each_thread("assay::handoff", Exec(), task);
      });
    }
  }
  return no_handoff;
}

Machine describe_machine() {
  Machine machine{.cache_bytes = suite::host_cache_bytes(),
                  .available_bytes = suite::host_available_bytes() / suite::launcher_local_ranks(),
                  .is_host = detail::is_host<Backend>,
                  .fence = fence_after_a_step(),
                  .context = suite::describe_node(),
                  // Assay's own rows keep no results between runs, and a host checks them slowly.
                  .checks_warm_up = is_another_project,
                  .triad = triad_on<Backend>(),
                  .probe_cores = core_probes_on<Backend>(),
                  .time_a_handoff = handoff_timer_on<Backend>()};
#ifdef KOKKOS_ENABLE_CUDA
  // It is the peer of many rows, and Kokkos scans and sorts with it.
  machine.context[format::key::cub_version] = std::to_string(CUB_MAJOR_VERSION) + "." +
                                              std::to_string(CUB_MINOR_VERSION) + "." +
                                              std::to_string(CUB_SUBMINOR_VERSION);
#endif
  machine.warnings = warnings_about(machine.context.at(format::key::thread_binding));
  if (const auto gpu = suite::describe_gpu(Backend())) {
    machine.cache_bytes = gpu->cache_bytes;
    machine.uses_host_memory = gpu->is_integrated || host_reaches_its_memory;
    machine.available_bytes = machine.uses_host_memory
                                  ? std::min(gpu->free_bytes, machine.available_bytes)
                                  : gpu->free_bytes;
    machine.peak_bytes_per_second = gpu->peak_bytes_per_second;
    machine.nvidia_uuid = gpu->nvidia_uuid;
  }
  return machine;
}

}  // namespace

void add_soak_load(Family& family) { soak::add_load<Backend>(family); }

RunningKokkos start_kokkos(const char* program, int& argc, char** argv) {
  return {std::make_shared<suite::KokkosSession>(program, argc, argv), describe_machine()};
}

}  // namespace assay::bench
