#include "support/driver/run.hpp"

#include <fmt/chrono.h>
#include <gmock/gmock.h>
#include <sys/auxv.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <iostream>

#include "assay/format/draft.hpp"
#include "assay/format/exit_status.hpp"
#include "assay/format/keys.hpp"

#include "assay/testing/launcher.hpp"
#include "generated/assay_version.hpp"
#include "support/driver/googletest_file.hpp"
#include "support/driver/outputs.hpp"
#include "support/driver/selection.hpp"
#include "support/driver/summary.hpp"
#include "support/driver/supervisor.hpp"
#include "support/driver/tests_file.hpp"
#include "support/property/known_defects.hpp"

namespace assay::test {
namespace {

/// Takes GoogleTest's flags out of `argv`.
void start_googletest(int& argc, char** argv) {
  // A death test starts the program anew: a forked child would inherit Kokkos without its threads.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  // GoogleTest starts it by argv[0], and doesn't search PATH. A path there must stay: it may be
  // that of the script that starts an installed program.
  char* const name = argv[0];
  if (!std::filesystem::path(name).has_parent_path())
    argv[0] = reinterpret_cast<char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
  testing::InitGoogleMock(&argc, argv);
  argv[0] = name;
}

/// What is known of a run even if Kokkos never starts.
std::map<std::string, std::string> context_of(const SearchSettings& settings) {
  const std::string host_and_rank = suite::host_and_rank();
  std::map<std::string, std::string> context{
      {format::key::format, format::current_format},
      {format::key::host_name, host_and_rank.substr(0, host_and_rank.rfind('-'))},
      {format::key::rank, std::to_string(suite::launcher_rank())},
      {format::key::date, fmt::format("{:%FT%T}+00:00", fmt::gmtime(std::time(nullptr)))},
      {"assay_seed", std::to_string(settings.seed)},
      {"assay_draws", std::to_string(settings.draws)},
      {"assay_strict", settings.strict ? "true" : "false"},
      {format::key::tests_in_program, std::to_string(registered_tests().size())}};
  if (GTEST_FLAG_GET(filter) != "*") context[format::key::filter] = GTEST_FLAG_GET(filter);
  const char* const shard = std::getenv("GTEST_SHARD_INDEX");
  const char* const shards = std::getenv("GTEST_TOTAL_SHARDS");
  if (shard != nullptr && shards != nullptr)
    context[format::key::shard] = fmt::format("{} of {}", shard, shards);
  return context;
}

/// Each of --gtest_repeat's rounds gets a process of its own, so that a crash costs only that one.
std::optional<int> run_all_rounds(StartKokkos start, const Options& options, Ledger& ledger) {
  const int rounds = GTEST_FLAG_GET(repeat);
  if (rounds == 0) throw format::UsageError("--gtest_repeat=0 would run no test");
  GTEST_FLAG_SET(repeat, 1);
  // These would end the child at a wrong result, as if it had crashed. The run stops there instead.
  if (GTEST_FLAG_GET(break_on_failure) || GTEST_FLAG_GET(throw_on_failure))
    GTEST_FLAG_SET(fail_fast, true);
  GTEST_FLAG_SET(break_on_failure, false);
  GTEST_FLAG_SET(throw_on_failure, false);
  for (int round = 0; round != rounds && !ledger.incomplete && !ledger.usage_error; ++round) {
    if (const auto status = supervise(start, options, ledger)) return status;
    if (GTEST_FLAG_GET(fail_fast) && ledger.exit_status() == format::exit_wrong) break;
    if (GTEST_FLAG_GET(random_seed) != 0)
      GTEST_FLAG_SET(random_seed, GTEST_FLAG_GET(random_seed) + 1);
  }
  return std::nullopt;
}

void print_or_throw(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0)
    format::cannot_write("the standard output", errno);
}

template <class Function>
int status_of(const Function& step) {
  try {
    return step();
  } catch (const std::runtime_error& error) {
    std::cerr << "assay_unit_tests: " << error.what() << '\n';
    return format::exit_usage;
  }
}

int run_and_report(StartKokkos start, const Options& options) {
  refuse_patterns_without_tests();
  std::optional<GoogletestFile> googletest_file;
  if (!GTEST_FLAG_GET(output).empty())
    googletest_file.emplace(GTEST_FLAG_GET(output), options.others[0]);
  std::optional<TestsFile> result_file;
  if (options.out_dir) result_file.emplace(*options.out_dir);

  Ledger ledger;
  ledger.context = context_of(options.search);
  if (result_file) ledger.on_change = [&] { result_file->keep_up_with(ledger); };
  std::optional<int> declined;
  if (options.in_process) {
    run_tests(start, options.others, [&](const Event& event) { ledger.apply(event); });
  } else {
    declined = run_all_rounds(start, options, ledger);
  }
  if (ledger.usage_error && ledger.exit_status() == format::exit_usage)
    throw format::UsageError(*ledger.usage_error);
  if (declined) return *declined;

  // One output that fails must not cost the others.
  int status = ledger.exit_status();
  const auto also = [&](const auto& write) {
    status = format::graver(status, status_of([&] {
                              write();
                              return format::exit_ok;
                            }));
  };
  if (result_file) also([&] { result_file->write_whole(ledger); });
  if (googletest_file) also([&] { googletest_file->write(ledger); });
  also([&] { print_or_throw(summary_of(ledger)); });
  return status;
}

}  // namespace

int run_program(int argc, char** argv, StartKokkos start) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write beyond `ulimit -f` then fails, as on a full disk.
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto has = [&](std::string_view flag) {
    return std::ranges::any_of(
        words, [&](const std::string& word) { return word.substr(0, word.find('=')) == flag; });
  };
  if (has("--help") || has("-h") || has("--version")) {
    std::cout << (has("--version") ? "assay_unit_tests " ASSAY_VERSION : help_text()) << '\n';
    return format::exit_ok;
  }
  start_googletest(argc, argv);
  if (has("--gtest_help")) return format::exit_ok;
  if (GTEST_FLAG_GET(list_tests)) {
    return status_of([] {
      refuse_patterns_without_tests();
      const int status = RUN_ALL_TESTS();
      if (std::ferror(stdout) != 0) format::cannot_write("the standard output", errno);
      return status;
    });
  }
  auto& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_xml_generator());

  return status_of([&] {
    const Options options = parse_options(argc, argv);
    search_settings() = options.search;
    if (options.list_defects) {
      print_or_throw(known_defects_as_markdown());
    } else if (has("--gtest_internal_run_death_test")) {  // The child of a death test.
      // A test of no backend needs no Kokkos, whose GPU might not admit a second process.
      if (TestRun{GTEST_FLAG_GET(filter)}.backend().empty()) return RUN_ALL_TESTS();
      run_tests(start, options.others, [](const Event& /*event*/) {});
    } else {
      return run_and_report(start, options);
    }
    return format::exit_ok;
  });
}

}  // namespace assay::test
