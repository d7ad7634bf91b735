#pragma once

#include <array>
#include <csignal>
#include <vector>

namespace assay::format {

/// How users, terminals, closed pipes, limits and batch systems ask a run to stop. Both the tests
/// and the benchmarks then save what has finished.
inline constexpr std::array stop_signals{SIGTERM, SIGINT,  SIGHUP,  SIGQUIT, SIGPIPE,
                                         SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};

/// Gives `handler` those that would end the process, and returns them. One that is ignored, as
/// under nohup, or that the program handles itself, stays as it is.
inline std::vector<int> catch_stop_signals(void (*handler)(int)) {
  std::vector<int> caught;
  for (const int signal : stop_signals) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;
    std::signal(signal, handler);
    caught.push_back(signal);
  }
  return caught;
}

}  // namespace assay::format
