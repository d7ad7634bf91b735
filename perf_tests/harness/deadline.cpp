#include "harness/deadline.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <iostream>

#include "assay/format/exit_status.hpp"

namespace assay::bench {

Deadline::Deadline(double seconds) : thread_([this, seconds] { wait(seconds); }) {}

Deadline::~Deadline() {
  {
    const std::lock_guard lock(mutex_);
    is_cancelled_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Deadline::settle(int status, const std::function<void()>& print) {
  const std::lock_guard lock(mutex_);
  status_ = status;
  print();
}

void Deadline::wait(double seconds) {
  std::unique_lock lock(mutex_);
  const std::chrono::duration<double> limit(seconds);
  if (changed_.wait_for(lock, limit, [this] { return is_cancelled_; })) return;
  if (!status_) {
    std::cout << fmt::format(
        "FAIL: no verdict within {} s: the node hangs, or needs a longer --assay_time_limit\n",
        seconds);
  }
  std::cout.flush();
  std::_Exit(status_.value_or(format::exit_slower));
}

}  // namespace assay::bench
