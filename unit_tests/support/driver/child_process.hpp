#pragma once

#include <sys/types.h>

#include <chrono>

#include "support/driver/worker.hpp"

namespace assay::test {

/// A fork of this process that sends it events. It does not outlive this object or this process.
class ChildProcess {
 public:
  /// The child runs `work` and exits. Throws a UsageError if it can't be made.
  explicit ChildProcess(const std::function<void(const Send&)>& work);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// The events that have come, after waiting at most `patience` for any.
  std::vector<Event> receive(std::chrono::milliseconds patience);

  /// The status that waitpid gave, once the child has ended and all its events are received.
  [[nodiscard]] std::optional<int> ending() const { return ending_; }

 private:
  pid_t id_ = 0;
  int pipe_ = -1;
  std::string unread_;
  std::optional<int> ending_;
};

}  // namespace assay::test
