#include "harness/output/stop_watcher.hpp"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <exception>
#include <iostream>
#include <system_error>

#include "assay/format/stop_signals.hpp"

namespace assay::bench {
namespace {

// A handler may do little more than post a semaphore.
sem_t wake_up;
std::atomic<int> first_signal{0};

void note_signal(int signal) {
  int none = 0;
  first_signal.compare_exchange_strong(none, signal);
  sem_post(&wake_up);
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
  watched_ = format::catch_stop_signals(note_signal);
}

StopWatcher::~StopWatcher() {
  sem_post(&wake_up);
  thread_.join();
  for (const int signal : watched_) std::signal(signal, SIG_DFL);
}

}  // namespace assay::bench
