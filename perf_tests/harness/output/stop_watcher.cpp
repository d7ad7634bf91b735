#include "harness/output/stop_watcher.hpp"

#include <semaphore.h>

#include <array>
#include <atomic>
#include <csignal>
#include <exception>
#include <iostream>
#include <system_error>

namespace assay::bench {
namespace {

/// What users, terminals, closed pipes, limits and batch systems send.
constexpr std::array stop_signals{SIGTERM, SIGINT,  SIGHUP,  SIGQUIT, SIGPIPE,
                                  SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};

// A handler may do little more than post a semaphore.
sem_t wake_up;
std::atomic<int> first_signal{0};

void note_signal(int signal) {
  int none = 0;
  first_signal.compare_exchange_strong(none, signal);
  sem_post(&wake_up);
}

/// Not so if it is ignored, as under nohup, or if the program has a handler of its own.
bool would_end_the_process(int signal) {
  struct sigaction action = {};
  sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_DFL;
}

void save_when_stopped(const std::function<void()>& save) {
  while (sem_wait(&wake_up) != 0) {
  }
  if (first_signal == 0) return;
  try {
    save();
  } catch (const std::exception& error) {
    std::cerr << "Could not save the finished rows: " << error.what() << '\n';
  }
  std::signal(first_signal, SIG_DFL);
  std::raise(first_signal);
}

}  // namespace

StopWatcher::StopWatcher(std::function<void()> save) {
  sem_init(&wake_up, 0, 0);
  try {
    thread_ = std::thread(save_when_stopped, std::move(save));
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot start a thread, as under a low `ulimit -v`");
  }
  for (const int signal : stop_signals) {
    if (!would_end_the_process(signal)) continue;
    std::signal(signal, note_signal);
    watched_.push_back(signal);
  }
}

StopWatcher::~StopWatcher() {
  sem_post(&wake_up);
  thread_.join();
  for (const int signal : watched_) std::signal(signal, SIG_DFL);
}

}  // namespace assay::bench
