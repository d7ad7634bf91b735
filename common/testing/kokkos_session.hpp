#pragma once

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <string>

#include "assay/format/exit_status.hpp"
#include "assay/testing/gpu.hpp"
#include "assay/testing/launcher.hpp"
#include "assay/testing/openmp.hpp"

namespace assay::suite {

/// Kokkos, from construction to destruction. Whatever keeps it from starting soundly ends the
/// program with a status, not with a core dump or a wrong result: 3 for no usable GPU, and 2 for a
/// flag that Kokkos rejects, or fewer threads than it counts on. Kokkos's flags leave argv.
class KokkosSession {
 public:
  KokkosSession(const char* program, int& argc, char** argv) {
    if (const auto cause = missing_gpu()) {
      refuse(program, "this build needs a GPU, and found none to use: " + *cause,
             format::exit_slower);
    }
    keep_thread_count_fixed();
    tell_kokkos_the_local_rank();
    initialize(argc, argv);
    if (const auto cause = missing_threads()) refuse(program, *cause, format::exit_usage);
  }

  KokkosSession(const KokkosSession&) = delete;
  KokkosSession& operator=(const KokkosSession&) = delete;
  ~KokkosSession() { Kokkos::finalize(); }

 private:
  [[noreturn]] static void refuse(const char* program, const std::string& cause, int status) {
    std::cerr << program << ": " << cause << '\n';
    std::_Exit(status);
  }

  /// Kokkos says what is wrong, then aborts. GNU's OpenMP says that it can start no thread, as
  /// under `ulimit -v`, then exits with 1. An exit with 0 is the end of --kokkos-help.
  static void initialize(int& argc, char** argv) {
    static bool is_starting = true;
    const auto as_usage_error = [](int status, void* /*argument*/) {
      if (is_starting && status != 0) std::_Exit(format::exit_usage);
    };
    on_exit(as_usage_error, nullptr);
    const auto before =
        std::signal(SIGABRT, [](int /*signal*/) { std::_Exit(format::exit_usage); });
    Kokkos::initialize(argc, argv);
    std::signal(SIGABRT, before);
    is_starting = false;
  }
};

}  // namespace assay::suite
