#include "harness/against/against.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <cstring>
#include <iostream>
#include <random>

#include "commands/end_of_run.hpp"
#include "harness/against/worker.hpp"
#include "harness/benchmark_flags.hpp"
#include "harness/measure/rounds.hpp"
#include "harness/output/outputs.hpp"
#include "input/read_results.hpp"

namespace assay::bench {
namespace {

/// An OpenMP runtime that binds threads has bound this one before main. Another program would take
/// that one place for all that it has, so this gives the thread every place again.
void undo_openmp_binding() {
  const auto count_places = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "omp_get_num_places"));
  const auto list_cpus =
      reinterpret_cast<void (*)(int, int*)>(dlsym(RTLD_DEFAULT, "omp_get_place_proc_ids"));
  const int places = count_places != nullptr && list_cpus != nullptr ? count_places() : 0;
  cpu_set_t all{};
  for (int place = 0; place < places; ++place) {
    std::vector<int> cpus(CPU_SETSIZE, -1);
    list_cpus(place, cpus.data());
    for (const int cpu : cpus) {
      if (cpu >= 0) CPU_SET(cpu, &all);
    }
  }
  if (places > 0) sched_setaffinity(0, sizeof(all), &all);
}

int become_the_other_program(const Options& options, int socket) {
  undo_openmp_binding();
  std::vector<std::string> arguments = options.all_arguments;
  arguments.front() = options.against;
  arguments.push_back(fmt::format("--assay_serve={}", socket));
  execvp(options.against.c_str(), as_argv(arguments).data());
  std::cerr << fmt::format("{}: cannot start {}: {}\n", options.program, options.against,
                           std::strerror(errno));
  return format::exit_usage;
}

}  // namespace

int run_against(const Options& options, const std::function<int(Options)>& run_own_rows) {
  if (is_on(options, "list_tests"))
    throw UsageError("--assay_against excludes --benchmark_list_tests");
  const Pace pace = pace_of(options);
  try {
    // The other starts first. If it were second, it would keep the first one's socket open.
    Worker other(options.against,
                 [&](int socket) { return become_the_other_program(options, socket); });
    other.await_rows();
    Worker own(options.program, [&](int socket) {
      Options serving = options;
      serving.against.clear();
      serving.socket = socket;
      return run_own_rows(serving);
    });
    own.await_rows();

    std::ostream& out = stream_for_people(options);
    measure_in_rounds({&own, &other}, pace, out);
    const std::string pair =
        fmt::format("{:08x}{:08x}", std::random_device()(), std::random_device()());
    const report::Results baseline = report::parse_results(other.finish(pair), options.against);
    const report::Results result = report::parse_results(own.finish(pair), "this program");
    const int verdict = report::print_comparison(baseline, result, out << '\n');
    out.flush();
    const int own_status = own.dismiss();
    return format::graver(verdict, format::graver(own_status, other.dismiss()));
  } catch (const WorkerEnded& ended) {
    std::cerr << options.program << ": " << ended.what() << '\n';
    return ended.status;
  }
}

}  // namespace assay::bench
