#include "support/driver/supervisor.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "assay/format/exit_status.hpp"
#include "support/driver/child_process.hpp"

namespace assay::test {
namespace {

/// How a scheduler, a user or a closed terminal asks a run to stop.
constexpr std::array stop_signals{SIGTERM, SIGINT, SIGHUP, SIGXCPU, SIGPIPE};
volatile std::sig_atomic_t stop_signal = 0;

void handle_stop_signals(void (*handler)(int)) {
  for (const int number : stop_signals) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

Progress& fresh_shared_progress() {
  static void* const memory =
      mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return *new (memory) Progress;
}

double seconds_allowed(const Options& options, const Progress& progress) {
  if (options.timeout_seconds) return *options.timeout_seconds;
  if (progress.harmful_defect[0] != '\0') return 5;
  return progress.replay[0] != '\0' ? 60 : 300;
}

struct Ending {
  std::optional<int> wait_status;  ///< None if the child hung, or was told to stop.
  double silent_seconds = 0;

  [[nodiscard]] int signal() const {
    return wait_status && WIFSIGNALED(*wait_status) ? WTERMSIG(*wait_status) : 0;
  }
  [[nodiscard]] bool exited_with(int status) const {
    return wait_status && WIFEXITED(*wait_status) && WEXITSTATUS(*wait_status) == status;
  }
  [[nodiscard]] std::string text() const {
    if (!wait_status) return fmt::format("made no progress for {:.3g} s", silent_seconds);
    if (signal() != 0) return fmt::format("was ended by a signal: {}", strsignal(signal()));
    return fmt::format("ended its process with status {}", WEXITSTATUS(*wait_status));
  }
};

Ending watch(ChildProcess& child, const Options& options, const Progress& progress,
             Ledger& ledger) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds tick(100);
  std::chrono::duration<double> silence{};
  std::uint64_t cases_seen = 0;
  while (!child.ending() && stop_signal == 0 &&
         silence.count() <= seconds_allowed(options, progress)) {
    const Clock::time_point before = Clock::now();
    const std::vector<Event> events = child.receive(tick);
    for (const Event& event : events) ledger.apply(event);
    // The time in which a scheduler has suspended the job does not count.
    silence += std::min<Clock::duration>(Clock::now() - before, 2 * tick);
    if (!events.empty() || progress.cases_begun != cases_seen) silence = {};
    cases_seen = progress.cases_begun;
  }
  return {child.ending(), silence.count()};
}

/// In the child: runs `tests` and no others, in their usual order.
void select_only(const std::deque<std::string>& tests) {
  GTEST_FLAG_SET(filter, fmt::format("{}", fmt::join(tests, ":")));
  unsetenv("GTEST_TOTAL_SHARDS");
  unsetenv("GTEST_SHARD_INDEX");
}

/// In the child: a healthy run has crashes too, in death tests and known defects.
void leave_no_core_files() {
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
}

/// The known defect or the refusal that explains the ending, if one does.
std::optional<std::string> excuse_for(const Ending& ending, const Progress& progress) {
  if (progress.harmful_defect[0] != '\0') return progress.harmful_defect.data();
  if (progress.refusable_inputs[0] != '\0' && ending.signal() == SIGABRT)
    return progress.refusable_inputs.data();
  return std::nullopt;
}

void note_accident(const Ending& ending, const Progress& progress, Ledger& ledger) {
  std::string message = "It " + ending.text() + ".";
  if (progress.replay[0] != '\0') message += fmt::format("\n  Replay: {}", progress.replay.data());
  ledger.finish(ending.wait_status ? status::crashed : status::hung, ending.silent_seconds, message,
                ledger.has_plan ? "Run.OutsideOfTests" : "Run.StartsKokkos");
  fmt::print("\n[ {} ] {}\n{}\n", ending.wait_status ? " CRASHED" : "    HUNG",
             ledger.tests.back().name, message);
}

}  // namespace

std::optional<int> supervise(StartKokkos start, const Options& options, Ledger& ledger) {
  handle_stop_signals([](int number) { stop_signal = number; });
  std::map<std::string, std::set<std::string>> survived_by_test;
  for (bool is_restart = false;; is_restart = true) {
    Progress& progress = fresh_shared_progress();
    ledger.has_plan = ledger.is_done = false;
    ChildProcess child([&](const Send& send) {
      handle_stop_signals(SIG_DFL);
      leave_no_core_files();
      search_settings().progress = &progress;
      search_settings().is_supervised = true;
      if (is_restart) select_only(ledger.waiting);
      run_tests(start, options.others, [&](const Event& event) {
        if (event[0] == event_kind::started)
          search_settings().survived = survived_by_test[event[1]];
        send(event);
      });
    });
    const Ending ending = watch(child, options, progress, ledger);

    const bool child_was_stopped = std::ranges::count(stop_signals, ending.signal()) > 0;
    if (stop_signal != 0 || child_was_stopped) {
      ledger.incomplete =
          fmt::format("the run was stopped by a signal ({}) before {} of its tests",
                      strsignal(child_was_stopped ? ending.signal() : stop_signal),
                      ledger.has_plan ? std::to_string(ledger.waiting.size()) : "all");
      return std::nullopt;
    }
    if (ending.exited_with(format::exit_ok) && ledger.is_done) return std::nullopt;
    for (const int declined : {format::exit_ok, format::exit_usage}) {
      if (!ledger.has_plan && !is_restart && ending.exited_with(declined)) return declined;
    }

    const bool was_in_a_test = ledger.running.has_value();
    const auto excuse = was_in_a_test ? excuse_for(ending, progress) : std::nullopt;
    if (excuse && survived_by_test[ledger.running->name].insert(*excuse).second) {
      fmt::print("\n[ EXPECTED ] {} met {}, and starts again without those cases.\n  Replay: {}\n",
                 ledger.running->name, *excuse, progress.replay.data());
      ledger.running.reset();
      continue;
    }
    note_accident(ending, progress, ledger);
    if (ledger.waiting.empty()) return std::nullopt;
    if (!was_in_a_test || GTEST_FLAG_GET(fail_fast)) {
      ledger.incomplete = fmt::format("{} tests did not run", ledger.waiting.size());
      return std::nullopt;
    }
  }
}

}  // namespace assay::test
