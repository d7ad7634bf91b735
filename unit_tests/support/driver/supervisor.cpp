#include "support/driver/supervisor.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <sstream>

#include "assay/format/exit_status.hpp"
#include "assay/format/stop_signals.hpp"
#include "support/driver/child_process.hpp"
#include "support/driver/last_words.hpp"
#include "support/driver/selection.hpp"
#include "support/property/refusals.hpp"

namespace assay::test {
namespace {

volatile std::sig_atomic_t stop_signal = 0;

/// Catches the signals at its first call, and returns them.
const std::vector<int>& caught_signals() {
  static const std::vector<int> caught =
      format::catch_stop_signals([](int number) { stop_signal = number; });
  return caught;
}

Progress& fresh_shared_progress() {
  static void* const memory =
      mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return *new (memory) Progress;
}

double seconds_allowed(const Options& options, const Progress& progress, const Ledger& ledger) {
  if (options.timeout_seconds) return *options.timeout_seconds;
  if (ledger.is_in_program) return 60;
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
  for (bool is_stopped = false; !child.ending() && !is_stopped &&
                                silence.count() <= seconds_allowed(options, progress, ledger);) {
    is_stopped = stop_signal != 0;  // What has finished by then must still be received.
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

/// In the child: a healthy run has crashes too, in death tests and known defects.
void leave_no_core_files() {
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
}

/// The refusal or the known defect that explains the ending, if one does.
std::optional<std::string> excuse_for(const Ending& ending, const Progress& progress) {
  std::istringstream refusable(progress.refusable_inputs.data());
  for (std::string inputs; std::getline(refusable, inputs, ',');) {
    if (ending.signal() == SIGABRT && is_refusal_of(inputs, progress.last_words())) return inputs;
  }
  if (progress.harmful_defect[0] != '\0') return progress.harmful_defect.data();
  return std::nullopt;
}

/// The run of a defect's program that has ended its process.
ProgramRun fatal_run(const Examination& examination, const Ending& ending,
                     const Progress& progress) {
  const std::string_view words = progress.last_words();
  const bool is_refused =
      examination.is_trigger_next() && ending.signal() == SIGABRT && is_any_refusal(words);
  return {is_refused ? ProgramRun::Outcome::right : ProgramRun::Outcome::crashed,
          fmt::format("It {}. {}", ending.text(), words.substr(0, words.find('\n')))};
}

/// In the child: runs the tests, or on a restart those that are left.
void work(StartKokkos start, const Options& options, const Ledger& ledger, bool is_restart,
          Progress& progress, const Send& send) {
  for (const int number : caught_signals()) std::signal(number, SIG_DFL);
  leave_no_core_files();
  keep_last_words_in(progress);
  SearchSettings& settings = search_settings();
  settings.progress = &progress;
  *settings.examinations = ledger.examinations;
  settings.leave_spoiled_process = [] {
    std::fflush(stdout);
    std::_Exit(format::exit_wrong);
  };
  if (is_restart) select_only(ledger.waiting);
  run_tests(start, options.others, send);
}

void note_accident(const Ending& ending, const Progress& progress, Ledger& ledger) {
  std::string message = "It " + ending.text() + ".";
  if (progress.replay[0] != '\0') message += fmt::format("\n  Replay: {}", progress.replay.data());
  ledger.finish(ending.wait_status ? TestStatus::crashed : TestStatus::hung, ending.silent_seconds,
                message, ledger.has_plan ? "Run.OutsideOfTests" : "Run.StartsKokkos");
  fmt::print("\n[ {} ] {}\n{}\n", ending.wait_status ? " CRASHED" : "    HUNG",
             ledger.tests.back().name, message);
}

}  // namespace

std::optional<int> supervise(StartKokkos start, const Options& options, Ledger& ledger) {
  caught_signals();
  std::map<std::string, std::set<std::string>> survived_by_test;
  for (bool is_restart = false;; is_restart = true) {
    Progress& progress = fresh_shared_progress();
    ledger.expect_new_process();
    const std::size_t tests_left = ledger.waiting.size();
    ChildProcess child([&](const Send& send) {
      work(start, options, ledger, is_restart, progress, [&](const Event& event) {
        if (event[0] == event_kind::started)
          search_settings().survived = survived_by_test[event[1]];
        send(event);
      });
    });
    const Ending ending = watch(child, options, progress, ledger);

    const bool child_was_stopped = std::ranges::count(format::stop_signals, ending.signal()) > 0;
    if (stop_signal != 0 || child_was_stopped) {
      ledger.incomplete =
          fmt::format("the run was stopped by a signal ({}){} before {} of its tests",
                      strsignal(child_was_stopped ? ending.signal() : stop_signal),
                      ledger.running ? " during " + ledger.running->name + "," : "",
                      ledger.has_plan ? std::to_string(ledger.waiting.size()) : "all");
      return std::nullopt;
    }
    if (is_restart && ledger.has_plan && ledger.tests_planned != tests_left) {
      ledger.incomplete = fmt::format("a new process took up {} of the {} tests that were left",
                                      ledger.tests_planned, tests_left);
    }
    if (ending.exited_with(format::exit_ok) && ledger.is_done) return std::nullopt;
    for (const int declined : {format::exit_ok, format::exit_usage, format::exit_slower}) {
      if (!ledger.has_plan && !is_restart && ending.exited_with(declined)) return declined;
    }

    if (ledger.is_in_program || ledger.is_spoiled_by_program) {
      Examination& examination = *ledger.examination;
      if (ledger.is_in_program)
        examination.runs.push_back(fatal_run(examination, ending, progress));
      fmt::print("\n[ EXPECTED ] The program of {} needs a new process after it.\n",
                 examination.id);
      continue;
    }

    const bool was_in_a_test = ledger.running.has_value();
    const auto excuse = was_in_a_test ? excuse_for(ending, progress) : std::nullopt;
    if (excuse && survived_by_test[ledger.running->name].insert(*excuse).second) {
      fmt::print("\n[ EXPECTED ] {} met {}, and starts again without those cases.\n  Replay: {}\n",
                 ledger.running->name, *excuse, progress.replay.data());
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
