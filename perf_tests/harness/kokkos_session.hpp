#pragma once

#include <assay/backend/bench/device.hpp>

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "report/exit_status.hpp"

namespace assay::perf {

/// Kokkos, from construction to destruction. A node with no usable GPU and a flag that Kokkos
/// rejects end the program with status 2, not with a core dump. Kokkos's flags leave argv.
class KokkosSession {
 public:
  KokkosSession(const char* program, int& argc, char** argv) {
    if (const auto cause = backend::bench::missing_gpu()) {
      std::cerr << program << ": this build needs a GPU, and found none to use: " << *cause << '\n';
      std::exit(report::exit_usage);
    }
    // Kokkos says what is wrong, then aborts.
    const auto before =
        std::signal(SIGABRT, [](int /*signal*/) { std::_Exit(report::exit_usage); });
    Kokkos::initialize(argc, argv);
    std::signal(SIGABRT, before);
  }

  KokkosSession(const KokkosSession&) = delete;
  KokkosSession& operator=(const KokkosSession&) = delete;
  ~KokkosSession() { Kokkos::finalize(); }
};

}  // namespace assay::perf
