#pragma once

#include <functional>
#include <thread>

namespace assay::bench {

/// While it lives, SIGTERM and SIGINT call `save` and then end the process as they would have.
/// That happens on a thread of its own and at once: mpirun sends SIGKILL a second later, and a
/// row can take longer than that. There may be one at a time.
class StopWatcher {
 public:
  explicit StopWatcher(std::function<void()> save);
  StopWatcher(const StopWatcher&) = delete;
  StopWatcher& operator=(const StopWatcher&) = delete;
  ~StopWatcher();

 private:
  std::thread thread_;
};

}  // namespace assay::bench
