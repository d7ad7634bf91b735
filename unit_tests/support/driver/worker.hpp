#pragma once

#include <functional>
#include <map>
#include <memory>

#include "support/driver/ledger.hpp"

namespace assay::test {

/// Kokkos, for as long as `keeps_it_alive` lives, and the context of the result file.
struct StartedKokkos {
  std::shared_ptr<void> keeps_it_alive;
  std::map<std::string, std::string> context;
};

/// Takes Kokkos's flags out of the command line.
using StartKokkos = StartedKokkos (*)(int& argc, char** argv);

using Send = std::function<void(const Event&)>;

/// Starts Kokkos, runs the tests that GoogleTest's flags select, and tells `send` all that happens.
void run_tests(StartKokkos start, std::vector<std::string> command_line, const Send& send);

}  // namespace assay::test
