#include "support/driver/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "assay/format/exit_status.hpp"

// On the pipe, an event is its fields, each after a '+' and before a zero byte, and then one more
// zero byte.

namespace assay::test {
namespace {

void write_event(std::FILE* pipe, const Event& event) {
  for (const std::string& field : event) std::fprintf(pipe, "+%s%c", field.c_str(), '\0');
  std::fputc('\0', pipe);
  std::fflush(pipe);
}

/// Takes the whole events from the front of `bytes`.
std::vector<Event> take_events(std::string& bytes) {
  std::vector<Event> events;
  std::size_t next = 0;
  for (std::size_t end = 0; (end = bytes.find("\0\0", next, 2)) != std::string::npos; ++next) {
    Event& event = events.emplace_back();
    for (; next < end; next += event.back().size() + 2) event.emplace_back(&bytes[next + 1]);
  }
  bytes.erase(0, next);
  return events;
}

}  // namespace

ChildProcess::ChildProcess(const std::function<void(const Send&)>& work) {
  std::array<int, 2> ends{};
  std::fflush(nullptr);
  std::signal(SIGCHLD, SIG_DFL);  // Were it ignored, waitpid would tell nothing.
  id_ = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (id_ < 0)
    throw format::UsageError(std::string("cannot start a process: ") + std::strerror(errno));
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(ends[0]);
    std::FILE* const pipe = fdopen(ends[1], "w");
    try {
      work([pipe](const Event& event) { write_event(pipe, event); });
    } catch (...) {
      std::terminate();  // The parent's handlers are not the child's to run.
    }
    std::exit(format::exit_ok);
  }
  close(ends[1]);
  pipe_ = ends[0];
  fcntl(pipe_, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
  close(pipe_);
  if (ending_) return;
  kill(id_, SIGKILL);
  // A process that is stuck in a driver may never end, and the results must not wait for it.
  for (int tries = 0; tries < 1000 && waitpid(id_, nullptr, WNOHANG) == 0; ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

std::vector<Event> ChildProcess::receive(std::chrono::milliseconds patience) {
  pollfd request{pipe_, POLLIN, 0};
  poll(&request, 1, static_cast<int>(patience.count()));
  int status = 0;
  if (waitpid(id_, &status, WNOHANG) == id_) {
    ending_ = status;
  } else if (request.revents == POLLHUP) {  // It has closed the pipe, and is about to end.
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = read(pipe_, block.data(), block.size())) > 0;)
    unread_.append(block.data(), size);
  return take_events(unread_);
}

}  // namespace assay::test
