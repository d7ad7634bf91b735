#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace assay::bench {

/// Ends the process if it still lives after some time, as it would beside a GPU that hangs.
class Deadline {
 public:
  /// When the time is up, prints a failing verdict and exits with `exit_slower`.
  explicit Deadline(double seconds);
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;
  ~Deadline();

  /// Prints the verdict, unless the time has run out. If it does later, the process just exits with
  /// `status`.
  void settle(int status, const std::function<void()>& print);

 private:
  void wait(double seconds);

  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_cancelled_ = false;
  std::optional<int> status_;
  std::thread thread_;
};

}  // namespace assay::bench
