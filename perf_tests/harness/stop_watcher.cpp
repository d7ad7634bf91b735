#include "harness/stop_watcher.hpp"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <exception>
#include <iostream>

namespace assay::bench {
namespace {

// A handler may do little more than post a semaphore.
sem_t wake_up;
std::atomic<int> stop_signal{0};

void note_signal(int signal) {
  stop_signal = signal;
  sem_post(&wake_up);
}

void handle_stops(void (*handler)(int)) {
  for (const int signal : {SIGTERM, SIGINT}) {
    // A shell has its background jobs ignore SIGINT.
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

StopWatcher::StopWatcher(std::function<void()> save) {
  sem_init(&wake_up, 0, 0);
  thread_ = std::thread([save = std::move(save)] {
    while (sem_wait(&wake_up) != 0) {
    }
    if (stop_signal == 0) return;
    try {
      save();
    } catch (const std::exception& error) {
      std::cerr << "Could not save the finished rows: " << error.what() << '\n';
    }
    handle_stops(SIG_DFL);
    std::raise(stop_signal);
  });
  handle_stops(note_signal);
}

StopWatcher::~StopWatcher() {
  sem_post(&wake_up);
  thread_.join();
  handle_stops(SIG_DFL);
}

}  // namespace assay::bench
