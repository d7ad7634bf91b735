#pragma once

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "assay/format/exit_status.hpp"
#include "assay/testing/gpu.hpp"

namespace assay::suite {

/// Kokkos, from construction to destruction. A node with no usable GPU and a flag that Kokkos
/// rejects end the program with status 2, not with a core dump. Kokkos's flags leave argv.
class KokkosSession {
 public:
  KokkosSession(const char* program, int& argc, char** argv) {
    if (const auto cause = missing_gpu()) {
      std::cerr << program << ": this build needs a GPU, and found none to use: " << *cause << '\n';
      std::exit(format::exit_usage);
    }
    // Kokkos says what is wrong, then aborts.
    const auto before =
        std::signal(SIGABRT, [](int /*signal*/) { std::_Exit(format::exit_usage); });
    Kokkos::initialize(argc, argv);
    std::signal(SIGABRT, before);
  }

  KokkosSession(const KokkosSession&) = delete;
  KokkosSession& operator=(const KokkosSession&) = delete;
  ~KokkosSession() { Kokkos::finalize(); }
};

}  // namespace assay::suite
