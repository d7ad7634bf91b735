#pragma once

#include <functional>
#include <thread>
#include <vector>

namespace assay::bench {

/// While it lives, a signal that asks the process to stop calls `save`, and then ends the process
/// as it would have. That happens on a thread of its own and at once: mpirun sends SIGKILL a second
/// later, and a row can take longer than that. There may be one at a time.
class StopWatcher {
 public:
  explicit StopWatcher(std::function<void()> save);
  StopWatcher(const StopWatcher&) = delete;
  StopWatcher& operator=(const StopWatcher&) = delete;
  ~StopWatcher();

 private:
  std::thread thread_;
  std::vector<int> watched_;
};

}  // namespace assay::bench
