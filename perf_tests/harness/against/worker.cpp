#include "harness/against/worker.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <iostream>
#include <sstream>
#include <system_error>
#include <utility>

#include "assay/format/exit_status.hpp"
#include "generated/assay_version.hpp"

namespace assay::bench {
namespace {

constexpr int milliseconds_to_greet = 60'000;

std::istringstream words_of(const std::string& message) {
  std::istringstream words(message);
  words.imbue(std::locale::classic());
  return words;
}

std::string describe_rows(const Stage& stage) {
  std::string text = fmt::format("{}\n", stage.available_bytes());
  for (const Row& row : stage.rows()) {
    text += fmt::format("{} {} {} {} {:d} {}\n", row.name, row.work, row.footprint, row.recipe,
                        row.takes_long, format::to_label(row.traits));
  }
  return text;
}

}  // namespace

Worker::Worker(std::string name, const std::function<int(int)>& work) : name_(std::move(name)) {
  std::array<int, 2> sockets{};
  std::cout.flush();
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot start " + name_);
  channel_ = std::make_unique<Channel>(sockets[0]);
  process_ = fork();
  if (process_ == 0) {
    channel_.reset();
    setpgid(0, 0);                     // A script that starts the program is then stopped with it.
    std::signal(SIGTTOU, SIG_IGN);     // That group may still write to the terminal.
    prctl(PR_SET_PDEATHSIG, SIGCONT);  // It wakes to find the parent gone, and saves its rows.
    std::exit(work(dup(sockets[1])));  // Unlike the original, a copy stays open in another program.
  }
  close(sockets[1]);
  if (process_ < 0)
    throw std::system_error(errno, std::generic_category(), "cannot start " + name_);
  setpgid(process_, process_);
}

Worker::~Worker() { dismiss(); }

int Worker::dismiss() {
  if (process_ <= 0) return format::exit_ok;
  resume();
  channel_.reset();
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : format::exit_slower;
}

void Worker::await_rows() {
  if (channel_->receive(milliseconds_to_greet) != greeting) {
    kill(-process_, SIGKILL);
    throw WorkerEnded(
        name_ + " did not answer. It must be a program that links Assay::bench " ASSAY_VERSION,
        format::exit_usage);
  }
  std::istringstream words = words_of(ask("rows"));
  words >> available_bytes_;
  void* recipe = nullptr;
  std::string label;
  for (Row row; words >> row.name >> row.work >> row.footprint >> recipe >> row.takes_long &&
                std::getline(words, label);) {
    row.recipe = recipe;
    row.traits = format::parse_label(label);
    rows_.push_back(row);
  }
}

// A needless SIGCONT would cancel the stop with which LeakSanitizer or a debugger attaches to it.
void Worker::resume() {
  if (std::exchange(is_stopped_, false)) kill(-process_, SIGCONT);
}

std::string Worker::exchange(const std::string& request) {
  resume();
  channel_->send(request);
  const std::optional<std::string> answer = channel_->receive();
  if (!answer) {
    const int status = dismiss();
    throw WorkerEnded(name_ + " ended before its rows were measured",
                      status == format::exit_ok ? format::exit_slower : status);
  }
  return *answer;
}

std::string Worker::ask(const std::string& request) {
  std::string answer = exchange(request);
  kill(-process_, SIGSTOP);
  is_stopped_ = true;
  siginfo_t stopped{};
  waitid(P_PID, process_, &stopped, WSTOPPED | WEXITED | WNOWAIT);
  return answer;
}

Turn Worker::take_turn(std::size_t row) {
  const std::string answer = ask(fmt::format("turn {}", row));
  if (answer.starts_with('!')) return {.fault = answer.substr(1)};
  Turn turn;
  words_of(answer) >> turn.number >> turn.seconds_per_run >> turn.seconds_spent >>
      turn.interference;
  return turn;
}

void Worker::keep(std::size_t row, const std::vector<std::size_t>& turns) {
  ask(fmt::format("keep {} {}", row, fmt::join(turns, " ")));
}

std::optional<std::string> serve(Stage& stage, const Channel& channel) {
  while (const std::optional<std::string> request = channel.receive()) {
    std::istringstream words = words_of(*request);
    std::string verb;
    words >> verb;
    if (verb == "finish") return request->substr(verb.size() + 1);
    std::vector<std::size_t> numbers;
    for (std::size_t number = 0; words >> number;) numbers.push_back(number);
    std::string answer;
    if (verb == "rows") answer = describe_rows(stage);
    if (verb == "release") {
      stage.release();
      malloc_trim(0);  // Or the C library would give the next arrays the same pages, good or bad.
    }
    if (verb == "keep") stage.keep(numbers.at(0), {numbers.begin() + 1, numbers.end()});
    if (verb == "turn") {
      const Turn turn = stage.take_turn(numbers.at(0));
      answer = turn.fault ? '!' + *turn.fault
                          : fmt::format("{} {} {} {}", turn.number, turn.seconds_per_run,
                                        turn.seconds_spent, turn.interference);
    }
    channel.send(answer);
  }
  return std::nullopt;
}

}  // namespace assay::bench
