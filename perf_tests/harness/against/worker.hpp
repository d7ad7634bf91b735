#pragma once

// The two ends of a stage in another process.

#include <sys/types.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "harness/against/channel.hpp"
#include "harness/measure/stage.hpp"

namespace assay::bench {

struct WorkerEnded : std::runtime_error {
  WorkerEnded(const std::string& what, int exit_status)
      : std::runtime_error(what), status(exit_status) {}
  int status;
};

/// A child process whose rows are timed on request. Between requests it is stopped, because idle
/// threads spin, on the cores that the other worker needs. Every call may throw a WorkerEnded.
class Worker : public Stage {
 public:
  /// The child calls `work` with its socket, and exits with the result.
  Worker(std::string name, const std::function<int(int)>& work);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() override;

  /// Waits until it has started Kokkos, and knows its rows.
  void await_rows();

  [[nodiscard]] const Rows& rows() const override { return rows_; }
  [[nodiscard]] double available_bytes() const override { return available_bytes_; }
  Turn take_turn(std::size_t row) override;
  void release() override { ask("release"); }
  void keep(std::size_t row, const std::vector<std::size_t>& turns) override;

  /// Has it save its result, marked with the word `pair`, and returns that.
  std::string finish(const std::string& pair) { return exchange("finish " + pair); }

  /// Waits for it to end, and returns its exit status.
  int dismiss();

 private:
  void resume();
  /// Returns the answer to `request`, and leaves the child running.
  std::string exchange(const std::string& request);
  /// The same, but it stops the child.
  std::string ask(const std::string& request);

  std::string name_;
  pid_t process_ = 0;
  bool is_stopped_ = false;
  std::unique_ptr<Channel> channel_;
  Rows rows_;
  double available_bytes_ = 0;
};

/// In the child: answers requests. Returns the word for `finish`, whose answer is for the caller to
/// send, or nothing if the parent has gone.
std::optional<std::string> serve(Stage& stage, const Channel& channel);

}  // namespace assay::bench
